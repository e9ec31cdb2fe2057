//! Finds a note at the end of one cell, as in `4 # why` or `4 (why)`.

use std::ops::Range;

use super::alternatives;
use super::cache::CellCache;
use super::parts::{is_data, is_datum, is_values, named, placeholder, unwrapped};
use crate::table::text::{mask, words};

const NOTE_MARKS: [&str; 9] = ["#", "//", "/*", "<--", "<-", "←", "--", ";", "%"];

/// Whether text that follows a cell is marked as a note.
pub fn is_note(text: &str) -> bool {
    let is_words = |rest: &str| rest.starts_with(|it: char| it == ' ' || it.is_alphabetic());
    let mut rests = NOTE_MARKS.iter().filter_map(|it| text.strip_prefix(it));
    rests.any(is_words) && text.contains(char::is_alphanumeric)
        || text.starts_with('(') && words::prose(text) > 1
}

/// A cell, and what may be a note at its end.
pub struct Noted<'a> {
    pub cell: &'a str,
    pub note: &'a str,
    /// The note could not be data.
    pub is_certain: bool,
}

/// Splits a cell from the note that it seems to end in.
pub fn split(cell: &str) -> Option<Noted<'_>> {
    thread_local!(static KNOWN: CellCache<Option<(usize, bool)>> = CellCache::default());
    cell.find([' ', '\t'])?;
    let (end, is_certain) = KNOWN.with(|known| known.get(cell, find_note))?;
    Some(Noted {
        cell: &cell[..end],
        note: cell[end..].trim_start(),
        is_certain,
    })
}

/// Returns the offset at which a note starts, and whether it is certainly a note.
fn find_note(cell: &str) -> Option<(usize, bool)> {
    if is_data(cell) {
        return None;
    }
    let gaps = mask::runs(&mask::nested(cell), char::is_whitespace);
    let mut gaps = gaps.into_iter().filter(|gap| gap.start > 0).peekable();
    // A note may have no mark, as in `[] nothing is left`. After a number it needs a wide gap,
    // since `3 days ago` is text.
    let is_unmarked = |gap: &Range<usize>| {
        let (before, note) = (&cell[..gap.start], &cell[gap.end..]);
        let is_apart =
            gap.len() > 2 || is_datum(before) && (gap.len() > 1 || before.starts_with(['[', '"']));
        is_apart
            && words::prose(note) > 1
            && words::of(note).take(3).any(|it| it.len() > 1)
            && alternatives::split(cell).is_none()
    };
    let is_marked = |gap: &Range<usize>| {
        let note = &cell[gap.end..cell.floor_char_boundary(gap.end + 200)];
        match note.chars().next() {
            Some('(') if note.starts_with("(or ") => words::prose(note) > 3,
            Some('(') => !cell[..gap.start].ends_with(','),
            // `5 #2+3` has a note, but `#ff0000` is a colour.
            Some('#') if !note.contains(char::is_alphabetic) => note.contains(char::is_numeric),
            _ => is_note(note),
        }
    };
    let gap = gaps.next_if(is_unmarked).or_else(|| gaps.find(is_marked))?;
    let (before, note) = (&cell[..gap.start], &cell[gap.end..]);
    let is_datum = is_datum(before)
        || named(before).is_some()
        || unwrapped(before).or(placeholder(before)).is_some();
    let is_worded = note.contains(|it: char| it.is_alphabetic() || "=*+^<>".contains(it));
    let is_closed = before.ends_with(['"', '\'', ']', '`']) && !is_values(note);
    let is_comment = note.starts_with(['#', '/']);
    let is_certain = is_datum && (is_worded || is_closed)
        || gap.len() > 1 && (is_comment || is_note(note) && is_worded);
    let is_possible = match note.chars().next()? {
        '(' => note.ends_with(')') && note.contains(char::is_alphanumeric) && !before.contains('('),
        '-' | ';' | '%' => false,
        _ => is_comment && is_datum || words::prose(note) > usize::from(!is_comment),
    };
    let is_one_line = (!before.contains('\n') || is_datum) && !note.contains('\n');
    ((is_certain || is_possible) && is_one_line).then_some((gap.start, is_certain))
}
