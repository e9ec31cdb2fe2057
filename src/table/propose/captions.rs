//! Lines that recur with only their values changed: prompts, captions such as `Width 4:`, last
//! lines such as `total = 6`, and sentences that hold a whole case.

use itertools::Itertools;

use super::marked::{self, Mark, Side};
use crate::table::cell::{CellKind, parts, trailing_note};
use crate::table::options::Layout;
use crate::table::reading::{CaseRow, Reading, Sink};
use crate::table::text::{Line, LineKind, mask, words};

/// A line's fixed text, and the values in it.
struct Caption<'a> {
    at: usize,
    fixed: String,
    values: Vec<&'a str>,
    /// The line is only a value, with no word or sign.
    is_bare: bool,
}

fn caption((at, line): (usize, &Line)) -> Option<Caption<'_>> {
    let text = trailing_note::split(line.trimmed()).map_or(line.trimmed(), |it| it.cell);
    let bare = words::undecorated(text).trim_end_matches(':');
    let kind = CellKind::of(bare);
    let (fixed, values) = if kind.is_data() {
        let name = parts::named(bare).map_or("", |pairs| pairs[0].0);
        (format!("{kind:?} {name}"), vec![bare])
    } else {
        let is_inside = |it: char| it.is_alphanumeric() || "\0.-/".contains(it);
        let mut holes = mask::runs(&mask::nested(text), is_inside);
        holes.retain_mut(|hole| {
            let word = text[hole.clone()].trim_end_matches('.');
            hole.end = hole.start + word.len();
            word.starts_with('`') || parts::is_datum(word)
        });
        let fixed = mask::between(text, holes.clone()).into_iter();
        let fixed = fixed
            .map(|it| text[it].trim_matches([' ', '.', ',']))
            .join("\0");
        // `y - 3` is all data, and `Example 3` only numbers a case, so neither is a caption.
        let is_worded = fixed.contains([':', '=']) || words::of(&fixed).any(|word| word.len() > 2);
        let is_title = words::of(text).all(|word| words::is_in(&word, words::TITLE));
        (is_worded && !is_title && !holes.is_empty()).then_some(())?;
        let values = holes.into_iter().map(|hole| &text[hole]);
        (fixed.to_lowercase().replace('s', ""), values.collect())
    };
    let is_bare = kind.is_data() && kind != CellKind::Named && !line.trimmed().ends_with(':');
    Some(Caption {
        at,
        fixed,
        values,
        is_bare,
    })
}

/// For each of the first few captions, returns all the captions with the same fixed text.
fn families<'a, 'b>(
    captions: impl Iterator<Item = &'b Caption<'a>> + Clone,
) -> impl Iterator<Item = Vec<&'b Caption<'a>>>
where
    'a: 'b,
{
    let seeds = captions.clone().take(3).map(|it| &it.fixed).unique();
    seeds.map(move |fixed| captions.clone().filter(|it| it.fixed == *fixed).collect())
}

/// A caption gives the input of the picture below it, or the output of the one above.
pub fn above_and_below(lines: &[Line], offer: Sink) {
    let captions = lines.iter().enumerate().filter_map(caption).collect_vec();
    let above = families(captions.iter()).map(|it| (Side::Input, it));
    let below = families(captions.iter().rev()).map(|it| (Side::Output, it));
    for (side, mut family) in above.chain(below) {
        family.sort_by_cached_key(|it| it.at);
        let is_bare = family[0].is_bare;
        let mark = |caption: &&Caption| {
            let rest = caption.values.join(", ");
            match parts::named(&rest).as_deref() {
                Some([(_, value)]) if side == Side::Output => Mark::new(caption.at, side, value),
                _ => Mark::new(caption.at, side, &rest),
            }
        };
        let marks = family.iter().map(mark).collect_vec();
        let price = if marks.len() > 1 {
            3
        } else {
            12 + 6 * lines.len()
        };
        let mut reading = marked::read(lines, &marks, Layout::Alternating, price);
        // A caption with no words is no evidence, so each line costs what it does in `stacked`.
        if is_bare {
            let price = |row: &CaseRow| 2 * row.lines.len() - 1;
            reading.price += 3 + reading.rows.iter().map(price).sum::<usize>();
            reading.is_bare = true;
        }
        offer(reading);
    }
}

/// `For 3 and 4, print 12.` The last value is the output.
pub fn sentences(lines: &[Line], offer: Sink) {
    let mut captions = lines.iter().enumerate().filter_map(caption).collect_vec();
    captions.retain(|it| it.values.len() > 1 && it.fixed.contains(char::is_alphabetic));
    for family in families(captions.iter()).filter(|it| it.len() > 1) {
        let mut reading = Reading::new(Layout::Sentences, 2);
        for Caption { at, values, .. } in family {
            let (inputs, output) = values.split_at(values.len() - 1);
            let row = CaseRow::new(&lines[*at], &[&inputs.join(", ")], output[0], 5);
            reading.rows.push(row);
        }
        offer(reading);
    }
}

/// A session in a shell or a REPL.
pub fn prompts(lines: &[Line], offer: Sink) {
    let mark = |(at, line): (usize, &Line)| {
        let text = line.trimmed();
        let prompts = [">>> ", ">> ", "$ ", ">>", "> ", "% ", "?- ", "ghci> "];
        let program = Some(text.trim_start_matches(['>', '$'])).filter(|it| it.starts_with("./"));
        let prompted = prompts.iter().find_map(|it| text.strip_prefix(it));
        let typed = prompted.or(program)?;
        let is_shell = text.starts_with(['$', '%']) || typed.starts_with("./");
        let rest = if is_shell { arguments(typed) } else { typed };
        (line.kind() != LineKind::Rule).then(|| Mark::new(at, Side::Input, rest))
    };
    let mut marks = lines.iter().enumerate().filter_map(mark).collect_vec();
    offer(marked::read(lines, &marks, Layout::Transcript, 0));
    // The `>` may instead point to each output.
    marks.iter_mut().for_each(|mark| mark.side = Side::Output);
    let price = 4 + 2 * marks.len();
    offer(marked::read(lines, &marks, Layout::Transcript, price));
}

/// Returns what a shell command gives its program: `3 4` in `./sum 3 4`, `python sum.py 3 4` and
/// `echo 3 4 | sum`.
fn arguments(command: &str) -> &str {
    let (program, rest) = command.split_once(' ').unwrap_or((command, ""));
    let (script, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let extension = script.split_once('.').map_or("", |it| it.1);
    match rest.rsplit_once('|') {
        Some((echoed, _)) if program == "echo" => echoed.trim(),
        _ if extension.starts_with(char::is_alphabetic) && !program.starts_with("./") => {
            after.trim()
        }
        _ => rest.trim(),
    }
}
