//! Finds the cells of the winning reading that deserve a warning.

use itertools::{Itertools, izip};

use super::cells::{self, TypedCell};
use crate::table::cell::{CellKind, alternatives, parts, unmarked_note};
use crate::table::notes::Doubt;
use crate::table::options::{Layout, Options};
use crate::table::reading::Reading;
use crate::table::text::words;

/// These usually separate cells or start notes, and so are odd inside a cell.
const SIGNS: [&str; 8] = ["->", "=>", "→", "=", ":", "//", "<-", "<--"];

pub fn of(reading: &Reading, options: &Options) -> Vec<(usize, Doubt)> {
    let own = reading.rows.iter().map(|row| Some((row.line, row.doubt?)));
    let mut doubts = own.flatten().collect_vec();
    for (place, cells) in cells::columns(&reading.rows).iter().enumerate() {
        let is_output = place == 0;
        // The user has said how these cells are read.
        let is_settled = options.spaces.is_some()
            || is_output && options.alternatives.is_some()
            || !is_output && options.text;
        let usual = CellKind::usual(cells.iter().map(|cell| cell.kind));
        let data = cells.iter().filter(|cell| cell.kind.is_data()).count();
        let has_values = cells.iter().any(|cell| parts::is_data(cell.text));
        let sides = cells.iter().map(|it| match is_output {
            true => (it.text, it.row.inputs.concat().into()),
            false => (it.text, it.row.output.as_str().into()),
        });
        let sides = sides.collect_vec();
        let notes = unmarked_note::starts(&sides);
        let strays = izip!(cells, &sides).map(|(cell, it)| strays(cell, &it.1));
        let strays = strays.collect_vec();
        let counts = strays.iter().flatten().counts();
        for (at, (cell, strays)) in cells.iter().zip(&strays).enumerate() {
            let is_alone = data + 1 == cells.len();
            let is_wordy = match cell.kind {
                // `error` is a fine output, but a word as an input or on top may be a heading.
                CellKind::Word => {
                    !is_output && data + 2 >= cells.len()
                        || at == 0 && is_alone
                        || usual == CellKind::Truth
                }
                CellKind::Picture => is_output && is_alone,
                kind => matches!(kind, CellKind::Text | CellKind::Sentence),
            };
            let is_total =
                !is_output && at > 1 && at + 1 == cells.len() && words::of(cell.text).eq(["total"]);
            // Text that nearly every cell has is more likely the table's syntax than data.
            let is_syntax = |stray: &&str| {
                is_output && SIGNS.contains(stray)
                    || cells.len() > 2 && counts[stray] * 5 > cells.len() * 4
            };
            let doubt = match oddity(cell, usual, has_values, is_output) {
                _ if cell.kind == CellKind::Picture
                    && reading.layout != Layout::Pattern
                    && cells::picture(cell.text).1 =>
                {
                    Doubt::RunsOn
                }
                _ if is_settled => continue,
                Some(doubt) => doubt,
                _ if is_wordy && data * 2 > cells.len() && usual != CellKind::Spaced
                    || is_total =>
                {
                    Doubt::Unlike
                }
                _ if options.has_shape() => continue,
                _ if notes[at].is_some() && is_output || strays.iter().any(is_syntax) => {
                    Doubt::Leftover
                }
                _ => continue,
            };
            doubts.push((cell.row.line, doubt));
        }
    }
    doubts
}

/// The words and signs in a cell of text that cannot have come from the other side of its case.
fn strays<'a>(&TypedCell { text, kind, .. }: &TypedCell<'a>, opposite: &str) -> Vec<&'a str> {
    let is_written = |line: &&str| match kind {
        CellKind::Picture => line.trim_start().starts_with(char::is_alphanumeric),
        _ => matches!(kind, CellKind::Text | CellKind::Sentence),
    };
    let tokens = text.lines().filter(is_written).flat_map(parts::spaced);
    let tokens = tokens.map(|it| if it.ends_with(':') { ":" } else { it });
    let is_word =
        |it: &str| it.len() > 1 && it.starts_with(char::is_alphabetic) && kind != CellKind::Picture;
    let tokens = tokens.filter(|it| SIGNS.contains(it) || is_word(it));
    let has_sign = || SIGNS.iter().any(|it| opposite.contains(it));
    let is_stray = |it: &&str| !(opposite.contains(it) || SIGNS.contains(it) && has_sign());
    tokens.unique().take(16).filter(is_stray).collect()
}

/// Says why a cell was probably not meant as it was read.
fn oddity(
    &TypedCell { text, kind, row }: &TypedCell,
    usual: CellKind,
    has_values: bool,
    is_output: bool,
) -> Option<Doubt> {
    const UNSEEN: &str = "\u{200b}\u{200c}\u{2060}\u{feff}\u{ad}０１２３４５６７８９";
    const DESCRIPTIONS: &str = "space newline empty nothing error undefined anything null byte";
    let is_unseen =
        |it: char| it.is_control() && !it.is_whitespace() || !it.is_ascii() && UNSEEN.contains(it);
    let is_byte = |it: &str| it.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    let has_escape = || text.replace("\\\\", "").split("\\x").skip(1).any(is_byte);
    let is_abbreviated =
        text.contains("...") && text.contains(char::is_numeric) || text.contains('…');
    let is_closed = |part: &str| part.starts_with(['[', '"']);
    let is_one_word = || !row.inputs.concat().contains([',', ' ']);
    Some(match kind {
        _ if text.contains(is_unseen) => Doubt::Unseen,
        CellKind::Quoted | CellKind::List | CellKind::Values if has_escape() => Doubt::Escape,
        CellKind::Word | CellKind::Text | CellKind::Sentence if text.contains("\\n") => {
            Doubt::Escape
        }
        CellKind::Number | CellKind::Empty | CellKind::Truth | CellKind::Picture => return None,
        _ if parts::is_data(text) || is_output && alternatives::split(text).is_some() => {
            return None;
        }
        _ if is_abbreviated => Doubt::Described,
        CellKind::List if !is_output && has_values => Doubt::Broken,
        CellKind::Spaced if is_output && parts::spaced(text).all(is_closed) => Doubt::Several,
        _ if kind.is_data() => return None,
        _ if is_closed(text) && (usual.is_data() || text.contains(',')) => Doubt::Broken,
        _ if text.starts_with(['<', '(', '[']) && words::mentions(text, DESCRIPTIONS) => {
            Doubt::Described
        }
        _ if is_output && usual == CellKind::Word && text.contains(", ") && is_one_word() => {
            Doubt::Several
        }
        _ => return None,
    })
}
