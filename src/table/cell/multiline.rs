//! Joins the lines of a quoted string or a list that is written over several.

use super::parts;
use crate::table::text::{Line, mask, words};

pub fn join(lines: &[Line]) -> Vec<Line> {
    let mut joined = Vec::new();
    let mut next = 0;
    // No attempt starts on a line that a failed attempt has read, which keeps this linear.
    let mut tried = 0;
    while let Some(line) = lines.get(next) {
        let mut text = line.text().to_owned();
        let mut settled = 0;
        next += 1;
        while next >= tried
            && let Some(start) = opener(&text[settled..])
        {
            match rest_of_value(&text[settled + start..], &lines[next..]) {
                Ok((count, length)) => {
                    settled += start + length;
                    for more in &lines[next..next + count] {
                        text.extend(["\n", more.text()]);
                    }
                    next += count;
                }
                Err(count) => tried = next + count.max(1),
            }
        }
        joined.push(line.with(text));
    }
    joined
}

/// Undoes [`join`].
pub fn unjoin(lines: &[Line]) -> Vec<Line> {
    let parts = |line: &Line| -> Vec<Line> {
        let part = |(down, text): (usize, &str)| {
            let mut part = line.with(text);
            (part.index, part.number) = (line.index + down, line.number + down);
            part
        };
        line.text().split('\n').enumerate().map(part).collect()
    };
    lines.iter().flat_map(parts).collect()
}

/// Where a quote or bracket opens that the line does not close.
fn opener(text: &str) -> Option<usize> {
    if !text.contains(['"', '[']) {
        return None;
    }
    let start = mask::nested(text).find(['"', '['])?;
    let before = &text[..start];
    let is_stray =
        before.ends_with(|it: char| it.is_alphanumeric() || it == ')') || words::prose(before) > 4;
    (!is_stray).then_some(start)
}

/// Returns how many more lines the value takes, and its length in bytes. If there is no value, the
/// error is the number of lines that were read.
fn rest_of_value(opening: &str, following: &[Line]) -> Result<(usize, usize), usize> {
    let mut value = String::new();
    let mut nesting = Nesting::default();
    let texts = following.iter().map(Line::text);
    for (count, text) in std::iter::once(opening).chain(texts).enumerate() {
        let end = nesting.follow(text).map_err(|()| count)?;
        let inside = &text[..end.unwrap_or(text.len())];
        // Two rows that each hold a lone quote are not one string.
        if words::has_arrow(inside) && (count == 0 || end.is_some()) {
            return Err(count);
        }
        value.push_str(inside);
        if end.is_some() {
            // Two rows that each hold a lone bracket are not one list either.
            let has_items =
                value.contains(|it: char| it.is_ascii_digit() || it == '"' || it == '\'');
            let is_whole = count > 0 && has_items && parts::is_data(&value);
            return is_whole.then_some((count, value.len())).ok_or(count);
        }
        value.push('\n');
    }
    Err(following.len())
}

#[derive(Default)]
struct Nesting {
    depth: usize,
    quote: Option<char>,
}

impl Nesting {
    /// Reads a line, and returns the offset at which the value ends, if it does. Fails if the line
    /// cannot be part of a value.
    fn follow(&mut self, text: &str) -> Result<Option<usize>, ()> {
        let mut characters = text.char_indices();
        while let Some((at, character)) = characters.next() {
            match (self.quote, character) {
                (Some(_), '\\') => drop(characters.next()),
                (Some(quote), _) if quote == character => self.quote = None,
                (Some(_), _) => {}
                (None, '"' | '\'') => self.quote = Some(character),
                (None, '[') => self.depth += 1,
                (None, ']') => self.depth = self.depth.saturating_sub(1),
                (None, '>' | ':' | '|') => return Err(()),
                (None, _) => {}
            }
            if self.depth == 0 && self.quote.is_none() {
                return Ok(Some(at + character.len_utf8()));
            }
        }
        Ok(None)
    }
}
