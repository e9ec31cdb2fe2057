//! Finds an entry's answer where its `.toml` says, and rewrites it as Antgolf would print it.

use std::rc::Rc;

use super::harness_output;
use super::parser::OutputParser;
use crate::challenge::Facts;
use crate::challenge::calling::{AnswerSource, OutputFormat};
use crate::challenge::forms::{shifted, text};
use crate::challenge::languages::Language;
use crate::error::excerpt;
use crate::judge::output_text::{chomp, is_truthy, names_nothing, number_or_list, unix_lines};
use crate::judge::printed::{Ending, Printed};
use crate::judge::tally::FailureCause;
use crate::value::Value;

#[derive(Clone)]
pub struct AnswerReader<'a> {
    /// `None` for Antgolf.
    pub language: Option<&'a Language>,
    /// A harness has added what the function returned.
    pub is_function: bool,
    /// Truth goes by the language's rules alone, in which 0 may be truthy.
    pub is_strict: bool,
    pub has_spare: bool,
    /// The output is terms that were cut off anywhere, so it is not read as one value.
    pub is_endless: bool,
    pub source: Option<AnswerSource>,
    pub output: Option<OutputFormat>,
    pub is_inverted: bool,
    /// What is added to each number, where the answer is positions that are counted otherwise.
    pub shift: i64,
    /// What stands for yes and for no.
    pub truth: Option<Rc<[String; 2]>>,
}

impl<'a> AnswerReader<'a> {
    pub fn new(facts: &Facts, language: Option<&'a Language>, is_function: bool) -> Self {
        Self {
            language,
            is_function,
            is_strict: false,
            is_endless: false,
            has_spare: facts.spare.is_some(),
            source: facts.result,
            output: facts.output,
            is_inverted: facts.inverted,
            shift: -facts.shift(0),
            truth: facts.truth.clone().map(Rc::new),
        }
    }

    pub fn is_plain(&self) -> bool {
        self.output.is_none() && !self.is_inverted && self.truth.is_none()
    }

    /// Rewrites what was printed as a plain answer. `like` is an expected answer, of which only the
    /// shape is used: whether `12` is text, say.
    pub fn read(&self, mut printed: Printed, like: &Value, wants_truth: bool) -> Printed {
        let whole = std::mem::take(&mut printed.output);
        let (shown, records) = match whole
            .split_once(harness_output::MARK)
            .filter(|_| self.is_function)
        {
            Some((before, rest)) => {
                let (records, after) = rest.split_once('\n').unwrap_or((rest, ""));
                ([before, after].concat(), Some(records))
            }
            None => (whole.clone(), None),
        };
        let mut own_truth = None;
        match (self.source, printed.exit) {
            (Some(AnswerSource::ExitStatus), Some(exit)) => {
                // A crash may be meant, but is worth a note.
                if !exit.is_crash {
                    printed.ending = Ending::Clean;
                }
                own_truth = Some(exit.code == 0);
                printed.output = self.rewritten(&text(exit.code), like) + "\n";
            }
            (None | Some(AnswerSource::Returned | AnswerSource::Changed), _)
                if self.is_function =>
            {
                if let Some(records) = records {
                    let (truth, value) = self.returned(records);
                    own_truth = truth.filter(|_| self.output.is_none());
                    printed.output = match value {
                        Some(value) => self.rewritten(&value, like),
                        None if wants_truth => String::new(),
                        None => nothing(like).into(),
                    };
                    // A returned text may end in a newline, as a printed one may.
                    if !printed.output.ends_with('\n') {
                        printed.output.push('\n');
                    }
                } else if matches!(printed.ending, Ending::Clean) {
                    printed.ending =
                        Ending::Refused(FailureCause::Error, "the function did not return".into());
                }
            }
            _ => self.read_printed(&mut printed, shown, like),
        }
        if self.shift != 0
            && let Some(positions) = number_or_list(printed.output.trim())
        {
            printed.output = format!("{}\n", shifted(&positions, self.shift));
        }
        if wants_truth {
            self.read_truth(&mut printed, own_truth);
        }
        printed
    }

    /// `own_truth` is what the entry's language or exit status says, if either does.
    fn read_truth(&self, printed: &mut Printed, own_truth: Option<bool>) {
        let answer = printed.output.trim();
        let truth = match self.truth.as_deref() {
            Some([yes, no]) if answer != yes && answer != no => {
                if !matches!(printed.ending, Ending::Stopped(_)) {
                    let why = format!(
                        "wrong output: neither `{}` nor `{}`",
                        excerpt(yes),
                        excerpt(no)
                    );
                    printed.ending = Ending::Refused(FailureCause::Wrong, why);
                }
                false
            }
            Some([yes, _]) => answer == yes,
            None => own_truth.unwrap_or_else(|| self.is_truthy(answer)),
        };
        printed.truth = Some(truth != self.is_inverted);
    }

    fn read_printed(&self, printed: &mut Printed, shown: String, like: &Value) {
        // Many programs exit with an arbitrary status, so it is an error only if a message comes
        // with it.
        if self.output.is_some() && printed.exit.is_some_and(|exit| exit.is_quiet) {
            printed.ending = Ending::Clean;
        }
        let is_crash = shown.trim().is_empty() && !matches!(printed.ending, Ending::Clean);
        let has_notation = self.language.is_some_and(|it| it.lists.prints.is_some());
        let output = self
            .output
            .or((has_notation && like.is_list()).then_some(OutputFormat::Value));
        let noise = self.language.and_then(|language| language.noise.as_ref());
        printed.output = match noise.filter(|_| output.is_some()) {
            Some(noise) => noise.remove_from(&shown),
            None => shown,
        };
        if output.is_some() && !is_crash && !self.is_endless {
            let has_return = like.as_str().is_some_and(|it| it.contains('\r'));
            let whole = unix_lines(&printed.output, has_return);
            printed.output = self.parser(output).rewritten(&text(chomp(&whole)), like) + "\n";
        }
    }

    /// A value that an entry gave, as the answer that it stands for.
    pub fn rewritten(&self, value: &Value, like: &Value) -> String {
        self.parser(self.output).rewritten(value, like)
    }

    fn parser(&self, output: Option<OutputFormat>) -> OutputParser<'a> {
        let lists = self.language.map(|language| &language.lists);
        OutputParser { output, lists }
    }

    /// The function's own truth, if its language has one, and its answer.
    fn returned(&self, records: &str) -> (Option<bool>, Option<Value>) {
        let (result, arguments) = records
            .split_once(harness_output::MARK)
            .unwrap_or((records, ""));
        if self.source != Some(AnswerSource::Changed) {
            let mut values = harness_output::read(result).into_iter();
            let truth = values.next().flatten().map(|truth| truth.is_truthy());
            return (truth, values.next().flatten());
        }
        let arguments = harness_output::read(arguments).pop().flatten();
        let arguments = arguments
            .as_ref()
            .and_then(Value::as_list)
            .unwrap_or_default();
        let changed = match self.has_spare {
            true => arguments.last(),
            false => arguments
                .iter()
                .find(|it| !it.is_number())
                .or(arguments.first()),
        };
        (None, changed.cloned())
    }

    fn is_truthy(&self, output: &str) -> bool {
        let is_among = |forms: &[String]| forms.iter().any(|form| form == output);
        match self.language {
            Some(language) if is_among(&language.falsy) => false,
            Some(language) if self.is_strict && is_among(&language.truthy) => true,
            Some(language)
                if self.is_strict
                    && let Some(only) = &language.only_truthy =>
            {
                only == output
            }
            _ => is_truthy(output),
        }
    }
}

/// How a returned `null` is printed. It never equals empty text or an empty list, but it does equal
/// a table's word for it, such as `None`.
fn nothing(like: &Value) -> &str {
    let name = like.as_str().filter(|it| names_nothing(it));
    name.unwrap_or("null")
}
