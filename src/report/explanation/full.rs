//! The explanation that `explain` prints: every step, with whole values.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::rows::{self, StepRow, aside};
use super::{StackCell, call_note, is_staircase, lay_out, visible};
use crate::program::explain::Explanation;
use crate::report::text::{cut, printable_lines};
use crate::value::Value;

pub fn render(explanation: &Explanation, width: usize) -> String {
    let source = &explanation.glyphs;
    let steps = explanation.steps.iter().map(rows::of_step);
    let rows = rows::of_inputs(explanation).into_iter().chain(steps);
    let rows = rows.chain(output_row(explanation)).collect_vec();
    let heading = is_staircase(source, width).then(|| visible(source) + "\n");
    let calls = call_note(explanation).map(|note| note + "\n");
    let table = lay_out(source, &rows, width, whole_stacks);
    printable_lines(&heading.into_iter().chain([table]).chain(calls).join(""))
}

fn output_row(explanation: &Explanation) -> Option<StepRow> {
    let run = explanation.run.as_ref()?;
    let printed = run.output.strip_suffix('\n').unwrap_or(&run.output);
    let shown = match printed.is_empty() || printed.contains(char::is_control) {
        true => Value::from(printed).abridged(40),
        false => printed.into(),
    };
    (run.error.is_none() || !run.output.is_empty()).then(|| aside("(output)", vec![shown]))
}

/// A stack that is too wide for its column goes beneath its row.
fn whole_stacks(rows: &[StepRow], room: usize) -> Vec<StackCell> {
    const SEEN_WIDTH: usize = 12;
    let mut above: &[String] = &[];
    let mut shown = Vec::new();
    for StepRow { stack, .. } in rows {
        // A value that was just shown whole need only be recognised.
        let new = |value: &String| match above.contains(value) {
            true => cut(value, SEEN_WIDTH),
            false => value.clone(),
        };
        let (whole, shorter) = (stack.join(" "), stack.iter().map(new).join(" "));
        shown.push(if whole.width() <= room {
            (whole, String::new())
        } else if shorter.width() <= room {
            (shorter, String::new())
        } else {
            (String::new(), shorter)
        });
        above = if stack.is_empty() { above } else { stack };
    }
    shown
}
