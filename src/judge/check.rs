//! One case, prepared so that many outputs can be judged against it.

use std::borrow::Cow;
use std::rc::Rc;

use itertools::Itertools;

use super::calling::{AnswerReader, arguments};
use super::compare::{Comparison, ExpectedOutput};
use super::limits::{CaseLimits, StopReason};
use super::output_text::{chomp, is_separator, is_truthy, number_or_list, unix_lines};
use super::printed::{Ending, Printed};
use super::tally::{FailedCase, FailureCause};
use crate::challenge::{Case, Challenge, Facts};
use crate::machine::Limits;
use crate::program::Program;
use crate::value::Value;

/// How many bytes of a wrong output are kept beyond the expected length.
const SURPLUS: usize = 1000;

/// A challenge's own program for judging outputs.
pub(super) trait Checker {
    /// Takes a case's inputs, its answer and an output. Fails with the checker's own error.
    fn accepts(&self, values: &[Value]) -> Result<bool, String>;

    /// Why it could not be run, if that has happened since this was last asked.
    #[cfg(feature = "native")]
    fn take_outage(&self) -> Option<String> {
        None
    }
}

impl Checker for (Program, Limits) {
    fn accepts(&self, values: &[Value]) -> Result<bool, String> {
        let run = self.0.run(values, &self.1);
        match run.error {
            Some(error) => Err(error.to_string()),
            None => Ok(is_truthy(&run.output)),
        }
    }
}

/// What the cases of a challenge share.
pub(super) struct Rules {
    comparison: Comparison,
    pub checker: Option<Rc<dyn Checker>>,
    /// Every answer in the table is text, so a reference's output is too, even if it looks like a
    /// number.
    expects_text: bool,
    /// An answer holds a carriage return, so CRLF is not read as LF.
    keeps_returns: bool,
    pub expects_truth: bool,
}

impl Rules {
    /// Makes the rules for these cases, and a check for each case.
    pub fn prepare(
        challenge: &Challenge,
        cases: &[Case],
        checker: Option<Rc<dyn Checker>>,
    ) -> (Rc<Self>, Vec<Check>) {
        let answers_of = |case: &Case| -> Vec<ExpectedOutput> {
            let expected = case.expected().into_iter();
            expected
                .map(|one| ExpectedOutput::new(&one.text, one.value, one.truth, challenge.compare))
                .collect()
        };
        let answers: Vec<Vec<ExpectedOutput>> = cases.iter().map(answers_of).collect();
        let all = || answers.iter().flatten();
        let rules = Rc::new(Self {
            comparison: Comparison {
                compare: challenge.compare,
                tolerance: challenge.settings.options.tolerance,
                relative_tolerance: challenge.settings.options.relative_tolerance,
                rounded: challenge.settings.options.rounded,
                has_character_items: !all().any(|answer| answer.text.contains(is_separator)),
            },
            checker,
            expects_text: all().all(|answer| answer.value.as_str().is_some()),
            keeps_returns: all().any(|answer| answer.text.contains('\r')),
            expects_truth: all().all(|answer| answer.truth.is_some()),
        });
        let check = |((case, answers), number): ((&Case, Vec<ExpectedOutput>), usize)| Check {
            case: Some(number),
            line: Some(case.line),
            input: case.input.clone(),
            expected: case.output.clone(),
            inputs: case.inputs(),
            literals: case.arguments.clone(),
            written: case.written.clone(),
            answers,
            rules: Rc::clone(&rules),
            uncalled: None,
            reader: None,
        };
        let checks = cases.iter().zip(answers).zip(1..).map(check).collect();
        (rules, checks)
    }

    /// A case whose answer is what the reference printed.
    pub fn check(self: &Rc<Self>, inputs: Vec<Value>, output: &str) -> Check {
        let output = unix_lines(output, self.keeps_returns);
        let expected = chomp(&output);
        let value = number_or_list(expected).filter(|_| !self.expects_text);
        let truth = self.expects_truth.then(|| is_truthy(expected));
        self.check_for(
            inputs,
            expected,
            value.unwrap_or_else(|| Value::from(expected)),
            truth,
        )
    }

    /// A case whose answer is a list of the table's answers.
    pub fn check_list(self: &Rc<Self>, inputs: Vec<Value>, literal: &str) -> Check {
        self.check_for(inputs, literal, Value::from_input(literal), None)
    }

    fn check_for(
        self: &Rc<Self>,
        inputs: Vec<Value>,
        expected: &str,
        value: Value,
        truth: Option<bool>,
    ) -> Check {
        Check {
            case: None,
            line: None,
            input: cell(&inputs),
            expected: expected.to_owned(),
            literals: inputs.iter().map(Value::literal).collect(),
            inputs,
            written: Vec::new(),
            answers: vec![ExpectedOutput::new(
                expected,
                value,
                truth,
                self.comparison.compare,
            )],
            rules: Rc::clone(self),
            uncalled: None,
            reader: None,
        }
    }
}

/// Inputs as a table would give them: text is bare if it would be read back as itself.
pub(super) fn cell(inputs: &[Value]) -> String {
    let is_plain = |text: &&str| {
        text.trim() == *text && !text.contains('\n') && crate::value::read_several(text).is_none()
    };
    match inputs {
        [only] if let Some(text) = only.as_str().filter(is_plain) => text.to_owned(),
        _ => inputs.iter().map(Value::literal).join(", "),
    }
}

/// A case beyond the table. It is held as text, so that threads can share it.
#[derive(Clone, Debug)]
pub struct RandomCase {
    literals: Vec<String>,
    /// What the reference printed.
    pub output: String,
}

impl RandomCase {
    pub fn new(inputs: &[Value], output: String) -> Self {
        let literals = inputs.iter().map(Value::literal).collect();
        Self { literals, output }
    }

    pub fn inputs(&self) -> Vec<Value> {
        self.literals
            .iter()
            .map(|literal| Value::from_input(literal))
            .collect()
    }
}

pub struct Check {
    /// The case's place in the table, from 1. This and `line` are `None` for a random case.
    pub case: Option<usize>,
    pub line: Option<usize>,
    /// The input cell's text.
    pub input: String,
    /// The output cell's text.
    pub expected: String,
    pub inputs: Vec<Value>,
    /// The inputs as literals, which is how they are sent to a worker.
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub(super) literals: Vec<String>,
    /// The text of each input whose numbers print otherwise.
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub(super) written: Vec<Option<String>>,
    /// The acceptable outputs, of which there is at least one.
    pub(super) answers: Vec<ExpectedOutput>,
    rules: Rc<Rules>,
    /// [`Self::call`] sets these two: the inputs as the table gives them, and the reader for an
    /// unusual form of answer.
    uncalled: Option<Vec<Value>>,
    reader: Option<AnswerReader<'static>>,
}

impl Check {
    /// Adapts this case to programs that are called as `facts` say.
    pub(super) fn call(
        &mut self,
        facts: &Facts,
        reader: &AnswerReader<'static>,
    ) -> Result<(), String> {
        let given = arguments::arguments(&self.inputs, facts)?.concat();
        self.uncalled = Some(std::mem::replace(&mut self.inputs, given));
        self.reader = (!reader.is_plain()).then(|| reader.clone());
        Ok(())
    }

    fn lines<'a>(&self, output: &'a str) -> Cow<'a, str> {
        unix_lines(output, self.rules.keeps_returns)
    }

    pub(super) fn read(&self, printed: Printed) -> Printed {
        match &self.reader {
            Some(reader) => reader.read(printed, self.example(), self.wants_truth()),
            None => printed,
        }
    }

    /// What a program's output says, as a plainly called one would print it.
    pub fn answer_in(&self, output: String) -> String {
        let read = self.read(Printed::new(output, Ending::Clean));
        read.truth
            .map_or(read.output, |truth| u8::from(truth).to_string())
    }

    /// Whether a program that printed this and ended well would pass.
    pub fn accepts(&self, output: &str) -> bool {
        if self.reader.is_none() {
            return self.decide(&self.lines(output), None).unwrap_or(false);
        }
        let read = self.read(Printed::new(output.into(), Ending::Clean));
        self.decide(&self.lines(&read.output), read.truth)
            .unwrap_or(false)
    }

    /// As [`Self::accepts`], for a program that ends with this value on top. Most wrong values are
    /// refused without being printed.
    pub fn accepts_value(&self, top: &Value) -> bool {
        let comparison = &self.rules.comparison;
        let is_ruled_out = |answer| comparison.rules_out(answer, top);
        if self.is_compared_as_printed() && self.answers.iter().all(is_ruled_out) {
            return false;
        }
        self.accepts(&format!("{top}\n"))
    }

    /// False only if every list is certain to fail.
    pub fn may_accept_a_list(&self) -> bool {
        self.may_accept_some(true)
    }

    pub fn may_accept_a_number(&self) -> bool {
        self.may_accept_some(false)
    }

    fn may_accept_some(&self, lists: bool) -> bool {
        let is_ruled_out = |answer| self.rules.comparison.rules_out_all(answer, lists);
        !self.is_compared_as_printed() || !self.answers.iter().all(is_ruled_out)
    }

    fn is_compared_as_printed(&self) -> bool {
        self.rules.checker.is_none() && self.reader.is_none()
    }

    /// The first acceptable answer. Readers use it for its shape.
    pub fn example(&self) -> &Value {
        &self.answers[0].value
    }

    pub fn wants_truth(&self) -> bool {
        self.answers.iter().all(|answer| answer.truth.is_some())
    }

    /// For each of the answers, whether it is the one that was printed.
    pub(super) fn answers_given(&self, printed: &Printed) -> Vec<bool> {
        let (comparison, output) = (&self.rules.comparison, self.lines(&printed.output));
        let is_given = |answer| comparison.accepts(answer, &output, printed.truth);
        self.answers.iter().map(is_given).collect()
    }

    /// Whether the output is acceptable. Fails if the checker meets an error.
    pub(super) fn decide(&self, output: &str, truth: Option<bool>) -> Result<bool, String> {
        let Some(checker) = &self.rules.checker else {
            return Ok(self
                .answers
                .iter()
                .any(|answer| self.rules.comparison.accepts(answer, output, truth)));
        };
        for answer in &self.answers {
            let read = number_or_list(chomp(output)).filter(|_| answer.value.as_str().is_none());
            let actual = read.unwrap_or_else(|| Value::from(chomp(output)));
            let inputs = self.uncalled.as_ref().unwrap_or(&self.inputs);
            if checker.accepts(&[&inputs[..], &[answer.value.clone(), actual]].concat())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What is wrong with an output, and any byte offset at fault. `None` if it is acceptable.
    fn mismatch(&self, output: &str, truth: Option<bool>) -> Option<(String, Option<usize>)> {
        Some(
            match (self.decide(output, truth), self.answers.as_slice()) {
                (Ok(true), _) => return None,
                (Err(error), _) => (format!("the checker met an error: {error}"), None),
                _ if self.rules.checker.is_some() => ("the checker refuses it".into(), None),
                (_, [only]) => self.rules.comparison.difference(only, output),
                _ => ("none of the alternatives".into(), None),
            },
        )
    }

    /// `None` if the entry passes this case.
    pub(super) fn failure(&self, printed: &Printed, limits: &CaseLimits) -> Option<FailedCase> {
        let output = self.lines(&printed.output);
        let (cause, reason, differs_at) = match &printed.ending {
            Ending::Stopped(StopReason::Time)
                if !output.is_empty() && self.decide(&output, printed.truth) == Ok(true) =>
            {
                let reason = limits.reason(StopReason::Time);
                (
                    FailureCause::Time,
                    format!("{reason}: the output was right, but it did not stop"),
                    None,
                )
            }
            Ending::Stopped(limit) => (FailureCause::from(*limit), limits.reason(*limit), None),
            Ending::Refused(cause, why) => (*cause, why.clone(), None),
            // Blank output is falsy, but is no answer when an error follows it.
            Ending::Error(error)
                if output.is_empty() || output.trim().is_empty() && self.rules.expects_truth =>
            {
                (FailureCause::Error, format!("error: {error}"), None)
            }
            ending => {
                let (fault, differs_at) = self.mismatch(&output, printed.truth)?;
                let reason = match ending {
                    Ending::Error(error) => {
                        format!("wrong output: {fault}; then an error: {error}")
                    }
                    _ => format!("wrong output: {fault}"),
                };
                (FailureCause::Wrong, reason, differs_at)
            }
        };
        let wanted = match self.answers.as_slice() {
            [only] => &only.text,
            _ => &self.expected,
        };
        let mut actual = chomp(&output).to_owned();
        if actual.len() > wanted.len() + SURPLUS {
            actual = format!(
                "{}…",
                &actual[..actual.floor_char_boundary(wanted.len() + SURPLUS)]
            );
        }
        Some(FailedCase {
            case: self.case,
            line: self.line,
            input: self.input.clone(),
            expected: self.expected.clone(),
            actual,
            cause,
            reason,
            shrunk_from: None,
            wanted: wanted.clone(),
            differs_at,
        })
    }
}
