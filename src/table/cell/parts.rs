//! The parts of one cell: a value, a note after it, a wrapper around it, alternatives.

use super::memo::Memo;
use super::notation;
use crate::table::text::{html, mask, words};
use crate::value;

pub fn is_value(text: &str) -> bool {
    value::read(text).is_some()
}

/// One value, or several with commas between.
pub fn is_values(text: &str) -> bool {
    value::read_several(text).is_some()
}

/// As [`is_values`], allowing what [`notation`] does.
pub fn is_data(text: &str) -> bool {
    let is_respelled = || notation::rewritten(text).is_some_and(|it| is_values(&it));
    let is_foreign =
        |it: char| it.is_ascii_alphabetic() && !"eEx".contains(it) || "=>|:#".contains(it);
    let unquoted = text.split(['"', '\'']).next().unwrap_or_default();
    !text.starts_with(char::is_alphabetic)
        && !unquoted.contains(is_foreign)
        && (is_values(text) || is_respelled())
}

/// The name and the arguments of `f(1, 2)` or `f[1]`.
pub fn call(text: &str) -> Option<(&str, &str)> {
    let printed = text
        .strip_prefix("print(")
        .and_then(|it| it.strip_suffix(')'));
    let text = printed
        .filter(|it| it.starts_with(char::is_alphabetic))
        .unwrap_or(text);
    let (name, rest) = text.split_at(text.find(['(', '['])?);
    let closer = if rest.starts_with('(') { ')' } else { ']' };
    let arguments = rest[1..].strip_suffix(closer)?.trim();
    let is_called =
        || name == "f" || arguments.is_empty() || is_data(arguments) || named(arguments).is_some();
    let is_whole = || mask::nested(rest).bytes().all(|it| it == 0);
    (is_name(name) && is_called() && is_whole()).then_some((name, arguments))
}

fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|it| it.is_alphanumeric() || it == '_')
}

/// The names and the values of `size = 3, mark = *`.
pub fn named(text: &str) -> Option<Vec<(&str, &str)>> {
    text.split_once('=')
        .filter(|(name, _)| is_name(name.trim()))?;
    let masked = mask::nested(text);
    // Each value ends at the name before the next `=`.
    let signs: Vec<usize> = masked.match_indices('=').map(|(at, _)| at).collect();
    let name_start = |sign: usize| {
        let is_letter = |it: char| it.is_alphanumeric() || it == '_';
        text[..sign].trim_end().trim_end_matches(is_letter).len()
    };
    let pair = |(index, &sign): (usize, &usize)| {
        let end = signs
            .get(index + 1)
            .map_or(text.len(), |&it| name_start(it));
        let value = text.get(sign + 1..end)?.trim();
        let value = value.trim_end_matches([',', ';']).trim_end();
        let name = text[name_start(sign)..sign].trim();
        let is_word = !value.is_empty() && !value.contains(char::is_whitespace);
        (is_name(name) && (is_word || is_data(value))).then_some((name, value))
    };
    let pairs: Vec<_> = signs.iter().enumerate().map(pair).collect::<Option<_>>()?;
    // `y=2x+1` is an equation.
    pairs.iter().any(|pair| is_data(pair.1)).then_some(pairs)
}

/// The parts that spaces separate, without a comma after any.
pub fn spaced(text: &str) -> impl Iterator<Item = &str> {
    let parts = mask::runs(&mask::nested(text), |it| !it.is_whitespace());
    parts.into_iter().map(|part| match &text[part] {
        "," => ",",
        part => part.strip_suffix(',').unwrap_or(part),
    })
}

/// What `[empty string]` and its like stand for.
pub fn placeholder(cell: &str) -> Option<&'static str> {
    if cell.len() > 40 || !cell.contains(['e', 'n', 'E', 'N']) {
        return None;
    }
    let name = cell.trim_matches(['[', ']', '(', ')', '<', '>', '{', '}', '*', '_', '.', ' ']);
    let is_marked = name.len() + 2 <= cell.len() && !cell.starts_with(['.', ' ']);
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

const NOTE_MARKS: [&str; 10] = ["#", "//", "/*", "<--", "<-", "←", "--", ";", "%", "*"];

/// Whether text that follows a cell is marked as a note.
pub fn is_note(text: &str) -> bool {
    let after = |mark: &&str| text.strip_prefix(*mark);
    let is_words = |rest: &str| rest.starts_with(' ') || rest.starts_with(char::is_alphabetic);
    let is_marked = NOTE_MARKS[..9].iter().filter_map(after).any(is_words);
    is_marked && text.contains(char::is_alphanumeric)
        || text.starts_with('(') && words::prose(text) > 1
}

/// What may be a note at a cell's end.
pub struct Noted<'a> {
    pub cell: &'a str,
    pub note: &'a str,
    /// The note can be nothing else.
    pub is_certain: bool,
}

/// The cell without a note that it seems to end in.
pub fn before_note(cell: &str) -> Option<Noted<'_>> {
    thread_local!(static KNOWN: Memo<Option<(usize, bool)>> = Memo::default());
    cell.find([' ', '\t'])?;
    let (end, is_certain) = KNOWN.with(|known| known.get(cell, find_note))?;
    Some(Noted {
        cell: &cell[..end],
        note: cell[end..].trim_start(),
        is_certain,
    })
}

/// Where a note starts, and whether it can be nothing else.
fn find_note(cell: &str) -> Option<(usize, bool)> {
    if is_data(cell) {
        return None;
    }
    let gaps = mask::runs(&mask::nested(cell), char::is_whitespace);
    let mut gaps = gaps.into_iter().filter(|gap| gap.start > 0);
    let is_marked = |rest: &str| {
        let rest = &rest[..rest.floor_char_boundary(200)];
        let is_mark = |mark: &&str| {
            rest.starts_with(mark)
                && (*mark != "*"
                    || words::prose(rest) > 2
                        && rest[1..].trim_start().starts_with(char::is_alphabetic))
        };
        rest.starts_with('(') && (!rest.starts_with("(or ") || words::prose(rest) > 3)
            || NOTE_MARKS.iter().any(is_mark)
    };
    let first = gaps.clone().next()?;
    // `[] nothing is left`. A number needs a wide gap after it, as `3 days ago` is text.
    let (value, words) = (&cell[..first.start], &cell[first.end..]);
    let is_apart = value.starts_with(['[', '"']) || first.len() > 1;
    let is_worded = words.starts_with(|it: char| it.is_alphabetic() || "-*".contains(it))
        && words::prose(words) > 1
        && alternatives(cell).is_none();
    let is_datum = |text: &str| {
        is_data(text)
            || call(text).is_some()
            || words::truth(text)
                .or(placeholder(text).map(|_| true))
                .is_some()
    };
    // One word and then a phrase may well be a single text.
    let is_phrase = words
        .split(' ')
        .take(3)
        .any(|it| it.len() > 1 && it.contains(char::is_alphabetic));
    let is_unmarked = is_apart && is_worded && is_phrase && (is_datum(value) || first.len() > 2);
    let gap = match is_unmarked {
        true => first,
        false => gaps.find(|gap| {
            is_marked(&cell[gap.end..])
                && !(cell[..gap.start].ends_with(',') && cell[gap.end..].starts_with('('))
        })?,
    };
    let (before, note) = (&cell[..gap.start], &cell[gap.end..]);
    let is_datum = is_datum(before) || unwrapped(before).is_some() || named(before).is_some();
    let is_closed = is_datum && before.ends_with(['"', '\'', ']', '`']);
    let is_worded =
        note.contains(char::is_alphabetic) || note.contains(['=', '*', '+', '^', '<', '>']);
    let (is_certain, is_possible) = if is_unmarked {
        (is_datum, true)
    } else if note.starts_with('(') {
        let is_whole = note.ends_with(')') && note.contains(char::is_alphanumeric);
        let is_wide = gap.len() > 1 && is_whole && words::prose(note) > 1;
        let is_certain = is_closed && !is_values(note) || is_datum && is_worded || is_wide;
        (is_certain, is_whole && !before.contains('('))
    } else {
        // `5 #2+3`, but not a colour.
        if is_datum
            && note.starts_with('#')
            && note.trim_start_matches('#').parse::<u8>().is_ok() | note.contains(['+', '='])
        {
            return Some((gap.start, false));
        }
        let is_operand = note.split_once(' ').is_some_and(|it| is_values(it.1));
        if !(is_note(note) || note.starts_with('*')) || is_operand && !note.starts_with(['#', '/'])
        {
            return None;
        }
        let is_wide = gap.len() > 1 && (words::prose(note) > 0 || note.starts_with(['#', '/']));
        let least = if note.starts_with(['#', '/']) { 1 } else { 2 };
        let is_possible = note.starts_with(['#', '/', '<', '←']) && words::prose(note) >= least;
        let is_comment = is_wide && note.starts_with(['#', '/']);
        (
            is_closed || is_comment || is_worded && (is_datum || is_wide),
            is_possible,
        )
    };
    let is_one_line = (!before.contains('\n') || is_datum) && !note.contains('\n');
    ((is_certain || is_possible) && is_one_line).then_some((gap.start, is_certain))
}

/// The text inside a Markdown code span, bold marks or MathJax.
pub fn unwrapped(cell: &str) -> Option<&str> {
    let wrappers = [
        ("``", "``"),
        ("`", "`"),
        ("<code>", "</code>"),
        ("**", "**"),
        ("\\$", "\\$"),
    ];
    wrappers.into_iter().find_map(|(open, close)| {
        let inside = cell.strip_prefix(open)?.strip_suffix(close)?;
        let is_stars = open == "**" && !inside.contains(char::is_alphanumeric);
        let padded = inside.strip_prefix(' ').and_then(|it| it.strip_suffix(' '));
        let is_whole = !inside.contains(close) && !is_stars && (!inside.is_empty() || open == "`");
        is_whole.then_some(padded.filter(|it| !it.trim().is_empty()).unwrap_or(inside))
    })
}

/// A cell without its Markdown.
pub fn without_markdown(text: &str) -> String {
    let line = |text: &str| match unwrapped(text) {
        Some(inside) if text.starts_with('`') => inside.to_owned(),
        Some(inside) => html::unescaped(unwrapped(inside).unwrap_or(inside)),
        // Several spans, as in "`1` or `2`".
        None if text.starts_with('`') && text.matches('`').count().is_multiple_of(2) => {
            text.replace('`', "")
        }
        None if text.starts_with('"') => text.to_owned(),
        None => html::unescaped(text),
    };
    match text.contains('\n') {
        true => text.to_owned(),
        false => (mask::split(text, "<br>")
            .into_iter()
            .map(line)
            .collect::<Vec<_>>())
        .join("\n"),
    }
}

/// The parts of `a or b`, `a (or b)` or `a | b`.
pub fn alternatives(cell: &str) -> Option<Vec<&str>> {
    if cell.contains('\n') {
        let mut start = 0;
        let lines = cell.split_inclusive('\n').map(|line| {
            start += line.len();
            start - line.len()..start
        });
        // A line may also start with `or`, and go on with a value.
        let joint = |line: std::ops::Range<usize>| {
            let text = &cell[line.clone()];
            let value = text
                .trim_start()
                .strip_prefix("or ")
                .filter(|it| is_data(it.trim()));
            let start = value.map(|it| line.start..line.end - it.len());
            start.or(words::is_or(text).then_some(line))
        };
        let joints = lines.filter_map(joint);
        let parts = mask::between(cell, joints).into_iter();
        let parts: Vec<&str> = parts.map(|it| cell[it].trim_matches('\n')).collect();
        return (parts.len() > 1 && !parts.contains(&"")).then_some(parts);
    }
    if ![" or ", "(or ", " OR ", " | "]
        .iter()
        .any(|it| cell.contains(it))
    {
        return None;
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
