//! The parts of one cell: a value, a comment after it, a wrapper around it, alternatives.

use super::{mask, notation, words};
use crate::value;

pub fn is_value(text: &str) -> bool {
    value::read(text).is_some()
}

/// One value, or several with commas between.
pub fn is_values(text: &str) -> bool {
    value::read_several(text).is_some()
}

/// As [`is_values`], allowing what [`notation`] does.
pub fn is_values_in_any_notation(text: &str) -> bool {
    is_values(text) || notation::rewritten(text).is_some_and(|it| is_values(&it))
}

/// The name and the arguments of `f(1, 2)`.
pub fn call(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once('(')?;
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|it| it.is_alphanumeric() || it == '_');
    let arguments = rest.strip_suffix(')')?.trim();
    (is_name && (arguments.is_empty() || is_values_in_any_notation(arguments)))
        .then_some((name, arguments))
}

pub fn ends_in_data(text: &str) -> bool {
    text.ends_with(|it: char| it.is_alphanumeric() || "\"')]}".contains(it))
}

/// The value before the words of `[] nothing is left`.
/// A number needs a wide gap after it, as `3 days ago` is text.
pub fn before_words(cell: &str) -> Option<&str> {
    let gap = mask::runs(&mask::nested(cell), char::is_whitespace)
        .into_iter()
        .next()?;
    let (before, after) = (&cell[..gap.start], &cell[gap.end..]);
    let is_apart = before.starts_with(['[', '"']) || gap.len() > 1;
    let is_note =
        words::is_prose(after, 2) && !after.contains('\n') && alternatives(cell).is_none();
    (is_apart && is_note && is_value(before)).then_some(before)
}

/// Whether a cell starts as data does, and a column's name does not.
pub fn starts_with_value(cell: &str) -> bool {
    let cell = cell.trim_start_matches(['`', '*', '(', '≈', ' ']);
    let masked = mask::nested(cell);
    let first = &cell[..masked.find([' ', ',', ')', '`', '*']).unwrap_or(cell.len())];
    is_values_in_any_notation(first) || first.starts_with(|it: char| it.is_ascii_digit())
}

/// What `[empty string]` and its like stand for.
pub fn placeholder(cell: &str) -> Option<&'static str> {
    if cell.len() > 40 {
        return None;
    }
    let name = cell.trim_matches(['[', ']', '(', ')', '<', '>', '{', '}', '*', '_']);
    let is_marked = name.len() + 2 <= cell.len();
    let name = name.to_lowercase().replace(['-', '_'], " ");
    match name.trim_start_matches("the ").trim_start_matches("an ") {
        "empty string" | "no output" if is_marked || cell.contains(' ') => Some(""),
        "empty" | "empty input" | "empty output" | "empty line" | "blank" | "blank line"
        | "nothing" | "no input" | "none"
            if is_marked =>
        {
            Some("")
        }
        "empty list" | "empty array" if is_marked => Some("[]"),
        _ => None,
    }
}

const COMMENT_MARKS: [&str; 9] = ["#", "//", "/*", "<-", "<--", "←", "--", ";", "%"];

/// Whether text that follows a cell is marked as a comment.
pub fn is_comment(text: &str) -> bool {
    let after = |mark: &&str| text.strip_prefix(*mark);
    let is_words = |rest: &str| rest.starts_with(' ') || rest.starts_with(char::is_alphabetic);
    let is_marked = COMMENT_MARKS.iter().filter_map(after).any(is_words);
    is_marked && text.contains(char::is_alphanumeric)
        || text.starts_with('(') && words::is_prose(text, 2)
}

pub struct Commented<'a> {
    pub cell: &'a str,
    /// The comment can be nothing else.
    pub is_certain: bool,
}

/// The cell without a comment that it seems to end in.
pub fn before_comment(cell: &str) -> Option<Commented<'_>> {
    let masked = mask::nested(cell);
    let gaps = mask::runs(&masked, char::is_whitespace);
    let is_marked = |rest: &str| {
        let is_choice = rest.starts_with("(or ");
        rest.starts_with('(') && !is_choice || COMMENT_MARKS.iter().any(|it| rest.starts_with(it))
    };
    let gap = gaps
        .iter()
        .find(|gap| gap.start > 0 && is_marked(&cell[gap.end..]))?;
    if is_values_in_any_notation(cell) {
        return None;
    }
    let (before, comment) = (&cell[..gap.start], &cell[gap.end..]);
    let is_round = comment.starts_with('(');
    let is_worded = comment.contains(char::is_alphabetic) || comment.contains(['=', '*', '+', '^']);
    let is_closed = before.ends_with(['"', '\'', ']', '`']) && starts_with_value(before)
        || unwrapped(before).is_some();
    let is_datum = is_values_in_any_notation(before)
        || call(before).is_some()
        || words::truth(before).is_some()
        || placeholder(before).is_some();
    let is_certain = match is_round {
        true => is_closed && !is_values(comment) || is_datum && is_worded,
        false if !is_comment(comment) => return None,
        false
            if comment
                .split_once(' ')
                .is_some_and(|(_, rest)| is_values(rest) && !comment.starts_with(['#', '/'])) =>
        {
            return None;
        }
        false => {
            is_closed || is_worded && (is_datum || gap.len() > 1 && words::is_prose(comment, 1))
        }
    };
    let is_possible = match is_round {
        true => {
            comment.ends_with(')')
                && comment.contains(char::is_alphanumeric)
                && !before.contains('(')
        }
        false => {
            comment.starts_with(['#', '/']) && words::is_prose(comment, 1)
                || comment.starts_with(['<', '←']) && words::is_prose(comment, 2)
        }
    };
    let is_one_line = !before.contains('\n') || is_datum;
    ((is_certain || is_possible) && is_one_line && !comment.contains('\n')).then_some(Commented {
        cell: before,
        is_certain,
    })
}

/// The text inside a Markdown code span or bold marks.
pub fn unwrapped(cell: &str) -> Option<&str> {
    let wrappers = [
        ("``", "``"),
        ("`", "`"),
        ("<code>", "</code>"),
        ("**", "**"),
    ];
    wrappers.into_iter().find_map(|(open, close)| {
        let inside = cell.strip_prefix(open)?.strip_suffix(close)?;
        let is_stars = open == "**" && !inside.contains(char::is_alphanumeric);
        let padded = inside.strip_prefix(' ').and_then(|it| it.strip_suffix(' '));
        let is_whole = !inside.contains(close) && !is_stars && (!inside.is_empty() || open == "`");
        is_whole.then_some(padded.filter(|it| !it.trim().is_empty()).unwrap_or(inside))
    })
}

/// The parts of `a or b`, `a (or b)` or `a | b`.
pub fn alternatives(cell: &str) -> Option<Vec<&str>> {
    if cell.contains('\n') {
        let mut start = 0;
        let lines = cell.split_inclusive('\n').map(|line| {
            start += line.len();
            start - line.len()..start
        });
        let joints = lines.filter(|line| words::is_or(&cell[line.clone()]));
        let parts = mask::between(cell, joints).into_iter();
        let parts: Vec<&str> = parts.map(|it| cell[it].trim_matches('\n')).collect();
        return (parts.len() > 1 && !parts.contains(&"")).then_some(parts);
    }
    let aside = mask::quotes(cell)
        .find(" (or ")
        .filter(|_| cell.ends_with(')'));
    let halves = match aside {
        Some(at) => vec![cell[..at].trim(), &cell[at + " (or ".len()..cell.len() - 1]],
        None => vec![cell],
    };
    let mut parts = halves;
    for joint in [", or ", " or ", " OR ", " | "] {
        parts = parts
            .into_iter()
            .flat_map(|part| mask::split(part, joint))
            .collect();
    }
    (parts.len() > 1 && !parts.contains(&"")).then_some(parts)
}

/// `1.33` for `≈ 1.33`, `~1.33` or `1.33...`.
pub fn approximation(cell: &str) -> Option<&str> {
    let number = cell
        .trim_start_matches(['≈', '~', ' '])
        .trim_end_matches(['…', '.']);
    let is_marked = cell.starts_with('≈')
        || cell.starts_with('~')
        || cell.ends_with("...")
        || cell.ends_with('…');
    let is_decimal = number.contains('.') || cell.starts_with('≈');
    (is_marked && is_decimal && is_value(number)).then_some(number)
}
