//! Taking out of a reading the rows that are no cases, as the other rows show.

use itertools::Itertools;

use crate::table::cell::{Sort, clean};

use crate::table::options::Layout;
use crate::table::propose::header;
use crate::table::reading::{Reading, Row};
use crate::table::text::words;

const ABOUT: &str = "golf shortest byte win answer submission implementation";

pub fn weed(reading: &mut Reading) {
    drop_legends(reading);
    let rows = &reading.rows;
    let may_waive = |row: &Row| clean::is_waiver(&row.output, Sort::Truth);
    if !rows.iter().any(|row| row.is_tentative || may_waive(row)) {
        return;
    }
    let firm = || rows.iter().filter(|row| !row.is_tentative);
    let input = |row: &Row| Sort::of_rough(row.inputs.first().map_or("", String::as_str));
    let output = |row: &Row| Sort::of_rough(&row.output);
    let usual_input = Sort::usual(firm().map(input));
    let usual_output = Sort::usual(firm().map(output));
    let data = firm().filter(|row| output(row).is_data()).count();
    let waived = if usual_output.is_data() || data * 3 < rows.len() {
        usual_output
    } else {
        Sort::List
    };
    let has_firm = firm().next().is_some();
    let firm_lines = firm().map(|row| row.line).minmax().into_option();
    reading.rows.retain(|row| {
        if clean::is_waiver(&row.output, waived) {
            let lines = row.lines.iter();
            reading
                .frame
                .extend(lines.map(|&it| (it, "no output is asked for")));
            return false;
        }
        if !row.is_tentative || !has_firm {
            return true;
        }
        // Before or after the cases, a sentence about the challenge is none.
        let is_outside = firm_lines.is_some_and(|(first, last)| !(first..last).contains(&row.line));
        if is_outside
            && reading.layout == Layout::Groups
            && row.inputs.iter().any(|it| words::mentions(it, ABOUT))
        {
            return false;
        }
        input(row).surprise(usual_input) + output(row).surprise(usual_output) < 3
    });
}

/// A row such as `[m, n] -> D(m, n)`, above rows of numbers, says what their cells are.
fn drop_legends(reading: &mut Reading) {
    let is_named = |text: &String| {
        text.contains(char::is_alphabetic)
            && !text.contains(|it: char| it.is_numeric() || "\"\n".contains(it))
    };
    let is_legend = |row: &Row| {
        row.inputs.len() == 1
            && row.cells().all(is_named)
            && !words::mentions(
                &row.output,
                "error none invalid nan true false truthy falsy falsey",
            )
            && !row.inputs.contains(&row.output)
    };
    let named = reading
        .rows
        .iter()
        .filter(|row| words::is_in(&row.output, words::OUTPUT));
    let Some(first) = reading
        .rows
        .iter()
        .take(1)
        .chain(named)
        .find(|row| is_legend(row))
    else {
        return;
    };
    let is_numeric = |text: &String| {
        text.matches(char::is_numeric).count() > text.matches(char::is_alphabetic).count()
    };
    let is_numbers =
        |row: &&Row| row.inputs.iter().any(is_numeric) && row.output.contains(char::is_numeric);
    let numbers = reading.rows.iter().filter(is_numbers).count();
    let legends = reading.rows.iter().filter(|row| is_legend(row)).count();
    let count = if numbers > 2 * legends && numbers + legends == reading.rows.len() {
        legends
    } else {
        usize::from(header::is_unmistakable(
            &first.cells().map(String::as_str).collect_vec(),
        ))
    };
    for row in reading
        .rows
        .extract_if(.., |row| is_legend(row))
        .take(count)
    {
        reading
            .frame
            .extend(row.lines.iter().map(|&it| (it, "header")));
        // Its text costs what it would in a case.
        reading.price += row.price + 2;
    }
}
