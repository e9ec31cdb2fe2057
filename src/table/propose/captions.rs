//! Lines that recur with only their values changed: prompts, captions such as `Width 4:`, last
//! lines such as `total = 6`, and sentences that hold a whole case.

use itertools::Itertools;

use super::marked::{self, Mark, Side};
use crate::table::cell::{Sort, parts};
use crate::table::options::Layout;
use crate::table::reading::{Offer, Reading, Row};
use crate::table::text::{Line, Look, mask, words};

/// A line's fixed text, and the values in it.
struct Caption<'a> {
    fixed: String,
    values: Vec<&'a str>,
}

fn caption(line: &Line) -> Option<Caption<'_>> {
    let text = line.text().trim();
    let text = parts::before_note(text).map_or(text, |it| it.cell);
    let bare = words::undecorated(text).trim_end_matches(':');
    let sort = Sort::of(bare);
    if sort.is_data() {
        let name = parts::named(bare).map_or("", |pairs| pairs[0].0);
        let fixed = format!("\0{sort:?}{name}");
        return Some(Caption {
            fixed,
            values: vec![bare],
        });
    }
    if words::prose(text) > 60
        || words::of(text).all(|word| words::is_in(&word, words::TITLE) || word == "step")
    {
        return None;
    }
    let is_inside = |it: char| it.is_alphanumeric() || "\0.-/".contains(it);
    let mut holes = mask::runs(&mask::nested(text), is_inside);
    for hole in &mut holes {
        hole.end = hole.start + text[hole.clone()].trim_end_matches('.').len();
    }
    holes.retain(|hole| {
        let word = &text[hole.clone()];
        parts::is_data(word)
            || word.starts_with('`')
            || parts::call(word).is_some()
            || words::truth(word).is_some()
    });
    let fixed = mask::between(text, holes.clone()).into_iter().map(|it| {
        text[it]
            .trim_matches([' ', '.', ','])
            .to_lowercase()
            .replace('s', "")
    });
    let values = holes.into_iter().map(|hole| &text[hole]).collect_vec();
    let fixed = fixed.collect_vec().join("\0");
    // In `y - 3` the rest of the line is data too.
    let is_worded = fixed.contains([':', '=']) || words::of(&fixed).any(|word| word.len() > 2);
    (!values.is_empty() && is_worded).then_some(Caption { fixed, values })
}

/// The captions with the same fixed text as each of the first few at one end of the table.
fn families<'a, 'b>(
    captions: &'b [(usize, Caption<'a>)],
    from_end: bool,
) -> impl Iterator<Item = Vec<&'b (usize, Caption<'a>)>> {
    let seeds = match from_end {
        true => captions.iter().rev().take(2).collect_vec(),
        false => captions.iter().take(3).collect_vec(),
    };
    let family = |fixed: &String| captions.iter().filter(|it| it.1.fixed == *fixed).collect();
    seeds.into_iter().map(|it| &it.1.fixed).unique().map(family)
}

fn captions(lines: &[Line]) -> Vec<(usize, Caption<'_>)> {
    lines
        .iter()
        .enumerate()
        .filter_map(|(at, line)| Some((at, caption(line)?)))
        .collect()
}

/// A caption gives the input of the picture below it, or the output of the one above.
pub fn above_and_below(lines: &[Line], offer: Offer) {
    let captions = captions(lines);
    for side in [Side::Input, Side::Output] {
        for family in families(&captions, side == Side::Output) {
            let is_bare = !lines[family[0].0].text().trim_end().ends_with(':')
                && !family[0].1.values[0].contains('=')
                && family[0]
                    .1
                    .fixed
                    .strip_prefix('\0')
                    .is_some_and(|it| it.starts_with(char::is_uppercase));
            let mut marks: Vec<Mark> = Vec::new();
            for (at, caption) in &family {
                // A value right below its input is the output.
                let since = marks.last().map(|last| &lines[last.at + 1..*at]);
                if since.is_some_and(|run| {
                    run.is_empty()
                        || run.iter().all(Line::is_blank)
                            && !caption.values[0].starts_with(['"', '\''])
                }) && is_bare
                {
                    continue;
                }
                let rest = caption.values.join(", ");
                let rest = match parts::named(&rest)
                    .filter(|_| side == Side::Output)
                    .as_deref()
                {
                    Some([(_, value)]) => (*value).to_owned(),
                    _ => rest,
                };
                marks.push(Mark {
                    at: *at,
                    side,
                    rest,
                });
            }
            // A caption seldom holds a whole row.
            let rows = marks
                .iter()
                .filter(|it| {
                    ["->", "=>", "→", "\t", "  "]
                        .iter()
                        .any(|sign| lines[it.at].text().trim().contains(sign))
                })
                .count();
            let price = if marks.len() > 1 {
                3
            } else {
                12 + 6 * lines.len()
            } + if is_bare { 3 + 2 * marks.len() } else { 0 };
            let mut reading = marked::read(
                lines,
                &marks,
                Reading::new(Layout::Alternating, price + 6 * rows),
            );
            reading.is_bare = is_bare;
            // With no words to go by, each line costs as much as in any other stack.
            reading
                .rows
                .iter_mut()
                .filter(|_| is_bare)
                .for_each(|row| row.price += 2 * row.lines.len() - 3.min(2 * row.lines.len()));
            offer(reading);
        }
    }
}

/// `For 3 and 4, print 12.` The last value is the output.
pub fn sentences(lines: &[Line], offer: Offer) {
    let mut captions = captions(lines);
    captions.retain(|(_, it)| it.values.len() > 1 && it.fixed.contains(char::is_alphabetic));
    for family in families(&captions, false).filter(|it| it.len() > 1) {
        let mut reading = Reading::new(Layout::Sentences, 2);
        for (at, Caption { values, .. }) in family {
            let mut inputs = values.iter().map(|it| it.to_string()).collect_vec();
            let output = inputs.pop().unwrap_or_default();
            reading.rows.push(Row {
                price: 5,
                ..Row::new(&lines[*at], vec![inputs.join(", ")], output)
            });
        }
        offer(reading);
    }
}

/// A session in a shell or a REPL.
pub fn prompts(lines: &[Line], offer: Offer) {
    let mark = |(at, line): (usize, &Line)| {
        let text = line.text().trim();
        let prompts = [">>> ", ">> ", "$ ", "> ", "% ", "?- ", "ghci> "];
        let program = Some(text.trim_start_matches(['>', '$'])).filter(|it| it.starts_with("./"));
        let pointed = text
            .strip_prefix(">>")
            .filter(|it| it.starts_with(char::is_numeric));
        let typed = prompts
            .iter()
            .find_map(|prompt| text.strip_prefix(prompt))
            .or(program)
            .or(pointed)?;
        let is_shell = text.starts_with(['$', '%']) || typed.starts_with("./");
        let rest = if is_shell { arguments(typed) } else { typed }.to_owned();
        (line.look() != Look::Rule).then_some(Mark {
            at,
            side: Side::Input,
            rest,
        })
    };
    let mut marks = lines.iter().enumerate().filter_map(mark).collect_vec();
    if !marks.is_empty() {
        offer(marked::read(
            lines,
            &marks,
            Reading::new(Layout::Transcript, 0),
        ));
        // Or the sign points to each answer.
        marks.iter_mut().for_each(|mark| mark.side = Side::Output);
        offer(marked::read(
            lines,
            &marks,
            Reading::new(Layout::Transcript, 4 + 2 * marks.len()),
        ));
    }
}

/// What a shell command gives its program: `3 4` in `./sum 3 4`, `python sum.py 3 4` and `echo 3 4 | sum`.
fn arguments(command: &str) -> &str {
    if let Some((echoed, _)) = command
        .strip_prefix("echo ")
        .and_then(|it| it.rsplit_once('|'))
    {
        return echoed.trim();
    }
    let (program, rest) = command.split_once(' ').unwrap_or((command, ""));
    let (script, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let is_script = script
        .split_once('.')
        .is_some_and(|(_, it)| it.starts_with(char::is_alphabetic));
    if is_script && !program.starts_with("./") {
        after.trim()
    } else {
        rest.trim()
    }
}
