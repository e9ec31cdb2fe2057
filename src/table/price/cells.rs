//! The price of the cases: each cell by itself, and against its column.

use std::collections::HashMap;

use itertools::Itertools;

use crate::table::cell::{Sort, clean, parts};
use crate::table::notes::Doubt;
use crate::table::options::{Layout, Options};
use crate::table::reading::{Price, Reading, Row};
use crate::table::text::{Look, mask, words};

/// Drops the tentative rows that are unlike the others, and those that ask for no output.
pub fn weed(reading: &mut Reading) {
    let rows = &reading.rows;
    let may_waive = |row: &Row| clean::is_waiver(&row.output, Sort::Truth);
    if !rows.iter().any(|row| row.is_tentative || may_waive(row)) {
        return;
    }
    let firm = || rows.iter().filter(|row| !row.is_tentative);
    let input = |row: &Row| Sort::of_rough(row.inputs.first().map_or("", String::as_str));
    let usual_input = Sort::usual(firm().map(input));
    let usual_output = Sort::usual(firm().map(|row| Sort::of_rough(&row.output)));
    let data = firm()
        .filter(|row| Sort::of_rough(&row.output).is_data())
        .count();
    let waived = if usual_output.is_data() || data * 3 < rows.len() {
        usual_output
    } else {
        Sort::List
    };
    let has_firm = firm().next().is_some();
    reading.rows.retain(|row| {
        if clean::is_waiver(&row.output, waived) {
            reading
                .frame
                .extend(row.lines.iter().map(|&it| (it, "no output is asked for")));
            return false;
        }
        let surprise = || {
            input(row).surprise(usual_input) + Sort::of_rough(&row.output).surprise(usual_output)
        };
        // Among texts, a sentence with a plain arrow or a like output in it is a case.
        let is_marked = || {
            reading.layout == Layout::Arrow && row.price < 1 + row.lines.len()
                || usual_output.is_data() && Sort::of_rough(&row.output) == usual_output
        };
        let is_plain = || !usual_input.is_data() && !input(row).is_data() && is_marked();
        !row.is_tentative || !has_firm || is_plain() || surprise() < 3
    });
}

pub fn price(reading: &Reading, options: &Options, doubts: &mut Vec<(usize, Doubt)>) -> Price {
    let rows = &reading.rows;
    // Any text at all can be read as one case.
    let mut price = if rows.len() == 1 { 6 } else { 0 };
    let counts = rows.iter().map(|row| row.inputs.len()).counts();
    let count = counts
        .into_iter()
        .max_by_key(|&(count, rows)| (rows, count))
        .map_or(0, |it| it.0);
    let mut outputs = HashMap::new();
    for row in rows {
        let contradicts = *outputs.entry(&row.inputs).or_insert(&row.output) != &row.output;
        let denies_group = row.group.is_some() && words::yes_or_no(&row.output) != row.group;
        let is_hollow = !row.cells().any(|it| it.contains(char::is_alphanumeric));
        price +=
            row.price + 5 * Price::from(row.inputs.len() != count) + 5 * Price::from(contradicts);
        price += 4 * Price::from(denies_group) + 3 * Price::from(is_hollow);
        doubts.extend(row.doubt.map(|doubt| (row.line, doubt)));
    }
    let mut columns = vec![
        Vec::new();
        rows.iter()
            .map(|row| row.inputs.len() + 1)
            .max()
            .unwrap_or(0)
    ];
    for row in rows {
        let cells = [&row.output].into_iter().chain(&row.inputs);
        columns
            .iter_mut()
            .zip(cells)
            .for_each(|(column, text)| column.push((row, text.as_str())));
    }
    for (place, column) in columns.iter().enumerate() {
        let is_output = place == 0;
        let sort = |(row, text): &(&Row, &str)| {
            let first = || {
                parts::alternatives(text)
                    .map(|all| all[0])
                    .or(row.accept.first().map(String::as_str))
            };
            Sort::of(first().filter(|_| is_output).unwrap_or(text))
        };
        let sorts = column.iter().map(sort).collect_vec();
        let usual = Sort::usual(sorts.iter().copied());
        let data = sorts.iter().filter(|sort| sort.is_data()).count();
        // The user has said how these cells are read.
        let is_settled = match is_output {
            true => options.alternatives.is_some() || options.spaces.is_some(),
            false => options.text || options.spaces.is_some(),
        };
        for (&(row, text), &sort) in column.iter().zip(&sorts) {
            let surprise = sort.surprise(usual);
            let (own, runs_on) = match sort {
                Sort::Picture => picture(text),
                _ => (alone(text, sort), false),
            };
            let is_label = matches!(reading.layout, Layout::Colon | Layout::Alternating)
                && !is_output
                && sort == Sort::Word
                && words::mentions(text, "input output in out");
            price += own + surprise + 6 * Price::from(is_label);
            let doubt = (runs_on && reading.layout != Layout::Pattern).then_some(Doubt::RunsOn);
            // A word such as `error` is a fine output, but as an input or on top it may be a heading.
            let may_head = !is_output || row.line == rows[0].line;
            let is_total = !is_output
                && rows.len() > 2
                && rows.last().is_some_and(|it| it.line == row.line)
                && text.trim_end_matches(':').eq_ignore_ascii_case("total");
            let is_wordy = match sort {
                Sort::Word => {
                    may_head
                        && (!text.chars().all(|it| it.is_ascii_hexdigit())
                            || data + 1 == column.len() && data > 3)
                }
                sort => matches!(sort, Sort::Text | Sort::Sentence),
            };
            let is_unlike =
                is_wordy && data * 2 > column.len() && usual != Sort::Spaced || is_total;
            let odd =
                oddity(row, text, sort, usual, is_output).or(is_unlike.then_some(Doubt::Unlike));
            doubts.extend(
                doubt
                    .or(odd.filter(|_| !is_settled))
                    .map(|doubt| (row.line, doubt)),
            );
        }
    }
    price
}

/// What text costs wherever a reading puts it, so that none gains by hiding it in a big cell.
fn alone(text: &str, sort: Sort) -> Price {
    let price = match sort {
        Sort::Empty | Sort::Sentence => 3,
        Sort::Text | Sort::Picture => 2,
        Sort::Word | Sort::Spaced => 1,
        _ => return 0,
    };
    let masked = mask::nested(text.trim());
    let is_cut = masked.contains(['(', ')', '[', ']', '{', '}', '"'])
        || masked.ends_with([',', ':', '|'])
        || masked.len() > 2 && masked.starts_with([',', ':', '=', '>', '|']);
    #[rustfmt::skip]
    const SEPARATORS: [(&str, Price); 16] = [
        (" -> ", 7), (" => ", 7), ("--> ", 7), ("==> ", 7), (" → ", 7), ("\t", 5), (" | ", 4), (" : ", 4),
        ("->", 3), ("  ", 3), (" = ", 3), (": ", 3), (" >> ", 3), (" - ", 2), (" > ", 2), ("\0=", 2),
    ];
    let separator = SEPARATORS.iter().find(|it| masked.contains(it.0));
    price + 2 * Price::from(is_cut) + separator.map_or(0, |it| it.1)
}

/// The price of a cell of several lines, and whether it seems to run on past its end.
fn picture(text: &str) -> (Price, bool) {
    let lines = text.lines().collect_vec();
    let is_even = lines.iter().map(|line| line.chars().count()).all_equal();
    let is_text = words::prose(lines[0]) > 1
        || lines.len() > 2 && lines[1..].iter().all(|it| words::prose(it) > 1);
    let is_drawn = |text: &str| !text.contains(char::is_alphanumeric);
    let (is_choice, is_all_drawn) = (lines.iter().any(|line| words::is_or(line)), is_drawn(text));
    let (mut price, mut runs_on, mut closed) = (Price::from(!is_even), false, 0);
    for line in &lines {
        let odd = match Look::of(line) {
            _ if is_choice => 0,
            Look::Blank => 3,
            Look::Heading | Look::Sentence | Look::Comment
                if !is_text && words::prose(line) > 1 =>
            {
                6
            }
            Look::Rule if !is_all_drawn && !is_even && line.chars().all_equal() => 4,
            Look::Heading => 2,
            _ => 0,
        };
        runs_on |=
            odd == 6 || odd == 3 && !is_all_drawn && !lines.iter().any(|it| it.starts_with(' '));
        // Pictures are full of gaps and strokes, but seldom hold a whole row.
        let sort = if is_drawn(line) {
            Sort::Word
        } else {
            Sort::of(line)
        };
        let own = if is_drawn(line) { 1 } else { alone(line, sort) };
        closed += usize::from(matches!(sort, Sort::Quoted | Sort::List | Sort::Call));
        let is_laid_out = (is_even || line.starts_with(' ')) && own < 7;
        price += 2 + odd + if is_laid_out { own.min(2) } else { own };
    }
    // A whole value is seldom one line of a picture.
    (
        price
            + if closed < lines.len() && !is_choice {
                4 * closed.min(2)
            } else {
                0
            },
        runs_on,
    )
}

/// Why a cell was probably meant as something else than it reads as.
fn oddity(row: &Row, text: &str, sort: Sort, usual: Sort, is_output: bool) -> Option<Doubt> {
    let is_unseen = |it: char| {
        it.is_control() && !it.is_whitespace()
            || matches!(
                it,
                '\u{200b}' | '\u{200c}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '０'..='９'
            )
    };
    let input = || row.inputs.concat();
    let has_escape = |text: &str| {
        text.replace("\\\\", "")
            .split("\\x")
            .skip(1)
            .any(|it| it.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2)
    };
    if text.contains(is_unseen) {
        return Some(Doubt::Unseen);
    }
    match sort {
        Sort::Quoted | Sort::List | Sort::Values if has_escape(text) => Some(Doubt::Escape),
        Sort::Word | Sort::Text | Sort::Sentence if text.contains("\\n") => Some(Doubt::Escape),
        Sort::Number | Sort::Quoted | Sort::Empty | Sort::Truth => None,
        _ if parts::is_data(text) || parts::alternatives(text).is_some() && is_output => None,
        _ if (text.contains("...") && text.contains(char::is_numeric) || text.contains('…'))
            && sort != Sort::Picture =>
        {
            Some(Doubt::Described)
        }
        Sort::List => (!is_output).then_some(Doubt::Broken),
        Sort::Spaced
            if is_output
                && parts::spaced(text).all(|it| it.starts_with(['[', '"']))
                && !text.contains('\n') =>
        {
            Some(Doubt::Several)
        }
        _ if sort.is_data() || sort == Sort::Picture => None,
        _ if text.starts_with(['"', '[']) && (usual.is_data() || text.contains(',')) => {
            Some(Doubt::Broken)
        }
        _ if text.starts_with(['<', '(', '['])
            && words::mentions(text, "space newline empty nothing error undefined anything") =>
        {
            Some(Doubt::Described)
        }
        _ if !is_output => None,
        _ if matches!(mask::split(text, " = ")[..], [_, .., last] if parts::is_value(last))
            && !input().contains('=') =>
        {
            Some(Doubt::Leftover)
        }
        _ if usual == Sort::Word && text.contains(", ") && !input().contains([',', ' ']) => {
            Some(Doubt::Several)
        }
        Sort::Word if usual == Sort::Truth => Some(Doubt::Unlike),
        _ => None,
    }
}
