//! Hiding what stands in quotes and brackets, so that data is not taken for the table's syntax.
//!
//! A mask is as long as its text, in bytes, so an offset in one is an offset in the other.

use std::ops::Range;

use itertools::Itertools;

/// Stands for each hidden byte.
pub const HIDDEN: char = '\0';

/// The text with its quoted strings and code spans hidden.
pub fn quotes(text: &str) -> String {
    let bytes = text.as_bytes();
    let mut spans = Vec::new();
    // A quote that never closes is not sought again, which keeps this linear.
    let mut live = vec![b'"', b'\'', b'`'];
    let mut at = 0;
    while at < bytes.len() {
        let follows_word = at > 0 && bytes[at - 1].is_ascii_alphanumeric();
        if live.contains(&bytes[at]) && !follows_word {
            if let Some(end) = closing(bytes, at) {
                spans.push(at..end);
                at = end;
                continue;
            }
            live.retain(|&quote| quote != bytes[at]);
        }
        at += 1;
    }
    hide(text, &spans)
}

/// Returns the offset just past the quote that closes the one at `start`.
fn closing(bytes: &[u8], start: usize) -> Option<usize> {
    let quote = bytes[start];
    let is_double_tick = bytes[start..].starts_with(b"``");
    let mark = &bytes[start..=start + usize::from(is_double_tick)];
    let mut at = start + mark.len();
    while at < bytes.len() {
        let end = at + mark.len();
        if bytes[at..].starts_with(mark) && !bytes.get(end).is_some_and(u8::is_ascii_alphanumeric) {
            return Some(end);
        }
        at += 1 + usize::from(bytes[at] == b'\\' && quote != b'`');
    }
    None
}

/// The text with its quoted strings, code spans and matched brackets hidden.
pub fn nested(text: &str) -> String {
    if !text.bytes().any(|it| b"\"'`([{".contains(&it)) {
        return text.to_owned();
    }
    let masked = quotes(text);
    let mut open = Vec::new();
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (at, byte) in masked.bytes().enumerate() {
        match byte {
            b'(' => open.push((at, b')')),
            b'[' => open.push((at, b']')),
            b'{' => open.push((at, b'}')),
            _ => {
                if let Some((start, _)) = open.pop_if(|(_, closer)| *closer == byte) {
                    while spans.pop_if(|inner| inner.start > start).is_some() {}
                    spans.push(start..at + 1);
                }
            }
        }
    }
    hide(&masked, &spans)
}

/// Whether a text is all in quotes or brackets.
pub fn is_whole(text: &str) -> bool {
    nested(text).chars().all(|it| it == HIDDEN)
}

/// Reduces a text to its punctuation, with `a` for each run of letters and `0` for each run of
/// digits.
pub fn outline(text: &str) -> String {
    let class = |it: char| match it {
        ' ' | '-' | '.' => None,
        _ if it.is_numeric() => Some('0'),
        _ if it.is_alphabetic() => Some('a'),
        _ => Some(it),
    };
    nested(text).chars().filter_map(class).dedup().collect()
}

fn hide(text: &str, spans: &[Range<usize>]) -> String {
    let mut masked = String::with_capacity(text.len());
    for span in spans {
        masked.push_str(&text[masked.len()..span.start]);
        masked.extend(std::iter::repeat_n(HIDDEN, span.len()));
    }
    masked.push_str(&text[masked.len()..]);
    masked
}

/// Splits at each `separator` outside quotes and brackets, and trims the parts.
pub fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let masked = nested(text);
    let found = masked.match_indices(separator);
    let parts = between(text, found.map(|(at, _)| at..at + separator.len()));
    parts.into_iter().map(|part| text[part].trim()).collect()
}

/// The ranges before, between and after some marks.
pub fn between(text: &str, marks: impl IntoIterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    for mark in marks {
        parts.push(start..mark.start);
        start = mark.end;
    }
    parts.push(start..text.len());
    parts
}

/// Each longest run of characters that pass a test.
pub fn runs(text: &str, test: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, character) in text.char_indices().filter(|(_, it)| test(*it)) {
        let end = at + character.len_utf8();
        match runs.last_mut() {
            Some(run) if run.end == at => run.end = end,
            _ => runs.push(at..end),
        }
    }
    runs
}
