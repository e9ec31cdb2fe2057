//! Removes the rows that are not cases: prose with a separator in it, and inputs that need no
//! output.

use crate::table::cell::CellKind;
use crate::table::notes::Skip;
use crate::table::reading::{CaseRow, Reading};
use crate::table::text::words;

pub fn remove(Reading { rows, frame, .. }: &mut Reading) {
    let is_suspect = |row: &CaseRow| row.is_tentative || is_waiver(&row.output);
    if !rows.iter().any(is_suspect) {
        return;
    }
    let firm = || rows.iter().filter(|row| !row.is_tentative);
    let input = |row: &CaseRow| CellKind::of_rough(row.inputs.first().map_or("", String::as_str));
    let output = |row: &CaseRow| CellKind::of_rough(&row.output);
    let usual_input = CellKind::usual(firm().map(input));
    let usual_output = CellKind::usual(firm().map(output));
    let has_values = firm().filter(|row| output(row).is_data()).count() * 3 >= rows.len();
    let has_firm = firm().next().is_some();
    rows.retain(|row| {
        // A bare `undefined` is a fine output, except among truths.
        let is_bare =
            row.output.starts_with(char::is_alphabetic) && usual_output != CellKind::Truth;
        if has_values && !is_bare && is_waiver(&row.output) {
            frame.extend(row.lines.iter().map(|&it| (it, Skip::NoOutput)));
            return false;
        }
        let surprise = || input(row).surprise(usual_input) + output(row).surprise(usual_output);
        !row.is_tentative || !has_firm || surprise() < 3
    });
}

/// Whether an output cell says that any output will do, as `(need not be handled)` does.
fn is_waiver(output: &str) -> bool {
    const WAIVERS: &str =
        "need undefined unspecified any anything whatever optional supported handle handled care";
    let is_remark = output.starts_with(['(', '[', '<']) && words::prose(&output[1..]) > 0;
    is_remark && !output.contains([',', '"']) && words::mentions(output, WAIVERS)
        || output.eq_ignore_ascii_case("undefined")
}
