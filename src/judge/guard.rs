//! The guard against a way of calling that does the task itself.

use itertools::Itertools;

use super::calling::AnswerReader;
use super::calling::arguments::arguments;
use super::check::Check;
use super::limits::CaseLimits;
use super::output_text::is_separator;
use super::printed::{Ending, Printed};
use crate::challenge::Facts;
use crate::challenge::calling::OutputFormat;
use crate::challenge::forms::text;
use crate::value::Value;

/// An imaginary entry that does no work.
#[derive(Clone, Copy)]
enum TrivialEntry<'a> {
    /// Gives back the argument in this place.
    Echo(usize),
    /// Prints all of its input.
    Copy,
    Constant(&'a Value),
}

/// Whether an entry that only echoes an input, or gives a constant, passes when it is called in
/// this way, though none does when called plainly.
pub fn does_the_task(checks: &[Check], facts: &Facts, limits: &CaseLimits) -> bool {
    let plain = facts.unformed();
    *facts != plain
        && (hides_separators(checks, facts)
            || lets_a_trivial_entry_pass(checks, facts, limits)
                && !lets_a_trivial_entry_pass(checks, &plain, limits))
}

fn lets_a_trivial_entry_pass(checks: &[Check], facts: &Facts, limits: &CaseLimits) -> bool {
    let reader = AnswerReader {
        source: None,
        ..AnswerReader::new(facts, None, false)
    };
    let given = |check: &Check| arguments(&check.inputs, facts).unwrap_or_default().concat();
    let constants = [checks[0].example().clone(), text(""), Value::from(0_i64)];
    let echoes = (0..given(&checks[0]).len().min(MOST_PLACES)).map(TrivialEntry::Echo);
    let mut trivial_entries = echoes
        .chain([TrivialEntry::Copy])
        .chain(constants.iter().map(TrivialEntry::Constant));
    let passes = |trivial: TrivialEntry, check: &Check| {
        let between = facts.separator.as_deref().unwrap_or("\n");
        let value = match trivial {
            TrivialEntry::Echo(place) => given(check).get(place).cloned(),
            TrivialEntry::Copy => Some(text(given(check).iter().join(between))),
            TrivialEntry::Constant(value) => Some(value.clone()),
        };
        let is_right = |reader: &AnswerReader, output: String| {
            let printed = Printed::new(output + "\n", Ending::Clean);
            let read = reader.read(printed, check.example(), check.wants_truth());
            check.failure(&read, limits).is_none()
        };
        // It may print the value, or return it.
        let as_it_is = AnswerReader {
            output: None,
            ..reader.clone()
        };
        value.is_some_and(|value| {
            is_right(&reader, value.to_string())
                || is_right(&as_it_is, reader.rewritten(&value, check.example()))
        })
    };
    trivial_entries.any(|trivial| checks.iter().all(|check| passes(trivial, check)))
}

/// A list may be spread into any number of arguments.
const MOST_PLACES: usize = 16;

/// Whether `output = "words"`, which accepts any separators, would hide the task. It would if
/// separators are all that the answers add to the inputs, or if the table puts them in quotes.
fn hides_separators(checks: &[Check], facts: &Facts) -> bool {
    let bare = |value: &Value| value.to_string().replace(is_separator, "");
    let adds_nothing = |check: &Check| {
        check
            .inputs
            .iter()
            .any(|input| bare(input) == bare(check.example()))
    };
    let is_quoted =
        |check: &Check| check.expected.starts_with(['"', '\'']) && check.expected.contains(',');
    facts.output == Some(OutputFormat::Words)
        && checks.iter().all(|check| !check.example().is_list())
        && checks
            .iter()
            .any(|check| check.expected.contains(is_separator))
        && (checks.iter().all(adds_nothing) || checks.iter().any(is_quoted))
}
