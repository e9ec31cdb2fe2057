//! Taking out of a reading the rows that are no cases, as the other rows show.

use crate::table::cell::Sort;
use crate::table::reading::{Reading, Row};
use crate::table::text::words;

pub fn weed(Reading { rows, frame, .. }: &mut Reading) {
    if !rows
        .iter()
        .any(|row| row.is_tentative || is_waiver(&row.output))
    {
        return;
    }
    let firm = || rows.iter().filter(|row| !row.is_tentative);
    let input = |row: &Row| Sort::of_rough(row.inputs.first().map_or("", String::as_str));
    let output = |row: &Row| Sort::of_rough(&row.output);
    let usual_input = Sort::usual(firm().map(input));
    let usual_output = Sort::usual(firm().map(output));
    let has_values = firm().filter(|row| output(row).is_data()).count() * 3 >= rows.len();
    let has_firm = firm().next().is_some();
    rows.retain(|row| {
        // A bare `undefined` is a fine output, except among truths.
        let is_bare = row.output.starts_with(char::is_alphabetic) && usual_output != Sort::Truth;
        if has_values && !is_bare && is_waiver(&row.output) {
            frame.extend(row.lines.iter().map(|&it| (it, "no output is asked for")));
            return false;
        }
        let surprise = || input(row).surprise(usual_input) + output(row).surprise(usual_output);
        !row.is_tentative || !has_firm || surprise() < 3
    });
}

/// Whether an output only says that none is asked for.
fn is_waiver(output: &str) -> bool {
    const WAIVERS: &str =
        "need undefined unspecified any anything whatever optional supported handle handled care";
    let is_remark = output.starts_with(['(', '[', '<']) && words::prose(&output[1..]) > 0;
    is_remark && !output.contains([',', '"']) && words::mentions(output, WAIVERS)
        || output.eq_ignore_ascii_case("undefined")
}
