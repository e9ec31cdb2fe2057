//! Words the warnings. A warning suggests an option only if reading the table with it helps.

use itertools::Itertools;
use serde_json::Value as Json;

use super::case::Case;
use super::notes::{Doubt, Warning};
use super::options::{Compare, Kind, Layout, LineRange, Named, Options, Spaces};
use super::pipeline::{self, Parsed};
use super::reading::Reading;
use super::text::Line;
use crate::error::excerpt;

/// Trying an option reads the table again, so none is tried on a table with more bytes than this.
const MAX_RETRIED_BYTES: usize = 200_000;

pub struct Advisor<'a> {
    lines: Option<Vec<Line>>,
    options: &'a Options,
}

fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

impl<'a> Advisor<'a> {
    pub fn new(lines: &[Line], options: &'a Options) -> Self {
        let size: usize = lines.iter().map(|line| line.text().len() + 1).sum();
        let lines = (size <= MAX_RETRIED_BYTES).then(|| lines.to_vec());
        Self { lines, options }
    }

    fn read(&self, remedy: &Options) -> Option<Parsed> {
        pipeline::run(self.lines.clone()?, &remedy.or(self.options)).ok()
    }

    /// Returns a hint to add to a message if the text reads as a list of numbers, or else nothing.
    pub fn sequence_hint(&self) -> &'static str {
        let is_number = |case: &Case| case.expected()[0].value.is_number();
        let is_terms = |it: Parsed| {
            it.layout == Layout::Plain && it.cases.len() > 4 && it.cases.iter().all(is_number)
        };
        let is_guessed = self.options.kind.is_none() && !self.options.has_shape();
        let sequence = with(|it| it.kind = Some(Kind::Sequence));
        match is_guessed && self.read(&sequence).is_some_and(is_terms) {
            true => "; as the terms of a sequence it reads with --kind sequence",
            false => "",
        }
    }

    /// The warnings, and the options that select a close rival.
    pub fn warnings(&self, parsed: &Parsed) -> (Vec<Warning>, Option<Options>) {
        let doubts = parsed.notes.doubts.iter();
        let mut warnings = doubts
            .map(|(&doubt, lines)| self.warning(doubt, lines, parsed.layout))
            .collect_vec();
        let rival = parsed.rival.as_ref().and_then(|it| self.selecting(it));
        let (line, message) = match (&parsed.reading, &parsed.rival, parsed.layout.name()) {
            (Some(ours), Some(theirs), _) => describe_rival(ours, theirs, rival.as_ref()),
            (.., name) if parsed.is_guess => (
                parsed.cases[0].line,
                format!("the `{name}` layout is a guess, which --layout {name} confirms"),
            ),
            _ => return (warnings, rival),
        };
        let message = message + self.sequence_hint();
        warnings.push(Warning { line, message });
        (warnings, rival)
    }

    fn warning(&self, doubt: Doubt, lines: &[usize], layout: Layout) -> Warning {
        let mut warning = doubt.warning(lines);
        let line = warning.line;
        let alternatives = |joint: &str| with(|it| it.alternatives = Some(joint.into()));
        let remedies = match doubt {
            Doubt::Columns | Doubt::Joined => vec![with(|it| it.layout = Some(layout))],
            Doubt::Whole => vec![with(|it| it.spaces = Some(Spaces::Args))],
            Doubt::Count => vec![with(|it| it.spaces = Some(Spaces::List))],
            Doubt::Parted | Doubt::Dropped | Doubt::Leftover => vec![with(|it| it.text = true)],
            Doubt::Several => [" or ", " | ", ", ", " "].map(alternatives).into(),
            Doubt::SecondTable => vec![with(|it| it.lines = Some(LineRange::new(1, line - 1)))],
            Doubt::FinalZeros => vec![with(|it| it.compare = Some(Compare::Exact))],
            Doubt::SameNumber => vec![with(|it| {
                (it.text, it.compare) = (true, Some(Compare::Exact))
            })],
            Doubt::Approximate => vec![with(|it| it.rounded = true)],
            _ => Vec::new(),
        };
        let is_parted = |case: &Case| case.line == line && case.accept.len() > 1;
        let is_settled = |it: Parsed| {
            !it.notes.doubts.contains_key(&doubt)
                && it.layout == layout
                && (doubt != Doubt::Several || it.cases.iter().any(is_parted))
        };
        let helps = |remedy: &&Options| self.read(remedy).is_some_and(is_settled);
        if let Some(remedy) = remedies.iter().find(helps) {
            warning.message += &format!("; {} settles it", flags(remedy));
        }
        warning
    }

    /// Finds the simplest options that select a reading.
    fn selecting(&self, reading: &Reading) -> Option<Options> {
        let escaped = |text: &str| {
            text.replace('\\', r"\\")
                .replace('\n', r"\n")
                .replace('\t', r"\t")
        };
        let shown = with(|it| {
            it.first_input = Some(escaped(&reading.rows[0].inputs.join(", ")));
            it.first_output = Some(escaped(&reading.rows[0].output));
        });
        let selects = |remedy: &Options| {
            let selected = self.read(remedy).and_then(|it| it.reading);
            selected.is_some_and(|it| it.has_same_cases(reading))
        };
        let layout = with(|it| it.layout = Some(reading.layout));
        [layout, shown].into_iter().find(selects)
    }
}

/// The line on which a close rival first differs, and a message that says how.
fn describe_rival(ours: &Reading, theirs: &Reading, remedy: Option<&Options>) -> (usize, String) {
    let pairs = ours.rows.iter().zip(&theirs.rows);
    let at = pairs.take_while(|(a, b)| a.case() == b.case()).count();
    let rows = ours.rows.get(at).into_iter().chain(theirs.rows.get(at));
    let line = rows.map(|row| row.line).min().unwrap_or(1);
    let other = match theirs.rows.get(at).filter(|row| row.line == line) {
        Some(row) => {
            let inputs = row.inputs.iter().map(|it| excerpt(it)).join("` and `");
            format!("`{inputs}` giving `{}`", excerpt(&row.output))
        }
        None => "no case".to_owned(),
    };
    let is_short = |flags: &String| flags.len() < 200 && !flags.contains(char::is_control);
    let flags = remedy.map(flags).filter(is_short);
    let advice = flags.map_or(String::new(), |it| format!("; {it} reads it so"));
    (line, format!("this could also be {other}{advice}"))
}

/// Options as they are typed in a shell.
fn flags(options: &Options) -> String {
    let keys = serde_json::to_value(options).unwrap_or_default();
    let flag = |(key, value): (&String, &Json)| {
        let Some(text) = value.as_str() else {
            return (*value == true).then(|| format!("--{key}"));
        };
        let quoted = text.replace('\'', r"'\''");
        Some(match key.as_str() {
            "first-input" | "first-output" => format!("--{key}='{quoted}'"),
            "alternatives" => format!("--{key} '{quoted}'"),
            _ => format!("--{key} {text}"),
        })
    };
    let keys = keys.as_object().into_iter().flatten();
    keys.filter_map(flag).join(" ")
}
