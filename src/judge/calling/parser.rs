//! Parses an answer in the format that the key `output` names.

use itertools::Itertools;

use super::notation;
use crate::challenge::calling::OutputFormat;
use crate::challenge::forms::{list, text};
use crate::challenge::languages::Lists;
use crate::judge::output_text::{is_separator, number_or_list, trimmed, words};
use crate::value::Value;

pub struct OutputParser<'a> {
    pub output: Option<OutputFormat>,
    /// `None` for Antgolf.
    pub lists: Option<&'a Lists>,
}

impl OutputParser<'_> {
    /// Gives the answer as Antgolf would print it. Only the shape of `like` is used.
    pub fn rewritten(&self, given: &Value, like: &Value) -> String {
        let parsed = given.as_str().and_then(|written| self.parse(written, like));
        self.shaped(parsed.as_ref().unwrap_or(given), like, true)
            .to_string()
    }

    fn values(&self, written: &str) -> Option<Vec<Value>> {
        match self.lists {
            Some(lists) => notation::read(&notation::translated(written, lists)),
            None => notation::read(written),
        }
    }

    /// The list that is the whole text, in brackets.
    fn bracketed(&self, written: &str) -> Option<Value> {
        let only = self.values(written)?.into_iter().exactly_one().ok();
        only.filter(Value::is_list)
    }

    /// `None` where the text is to be taken as it is.
    fn parse(&self, written: &str, like: &Value) -> Option<Value> {
        let word_list = |line: &str| list(words(line).map(text));
        let parts = |between| {
            let parts = written.trim_matches('\n').split(between);
            parts.filter(|_| !written.trim().is_empty())
        };
        let is_one_text = matches!(like.as_list(), Some([only]) if only.as_str() == Some(written));
        match (self.output?, depth(like)) {
            (OutputFormat::Trimmed, _) => Some(text(trimmed(written).trim_start_matches('\n'))),
            (OutputFormat::Words, 0) => self.bracketed(written),
            (OutputFormat::Words, 1) => Some(word_list(written)),
            (OutputFormat::Words, _) => Some(list(parts("\n").map(word_list))),
            (OutputFormat::Lines, 0) => self.bracketed(written),
            (OutputFormat::Lines, 1) => Some(list(parts("\n").map(text))),
            (OutputFormat::Lines, _) => {
                let row = |line| Some(only(self.values(line)?, 1));
                Some(list(parts("\n").map(row).collect::<Option<Vec<_>>>()?))
            }
            (OutputFormat::Paragraphs, _) => {
                let whole = trimmed(written);
                let rows = whole.split("\n\n").map(|row| list(row.lines().map(text)));
                Some(list(rows.filter(|_| !whole.is_empty())))
            }
            (OutputFormat::Characters, 1..) => self.bracketed(written),
            (OutputFormat::Value, 0) if written.trim().is_empty() => None,
            (OutputFormat::Value, 0)
                if like.as_str().is_some() && !written.starts_with(['"', '\'']) =>
            {
                None
            }
            (OutputFormat::Value, _) if is_one_text && self.has_lone_items() => None,
            (OutputFormat::Characters, 0) => {
                Some(only(self.values(written)?, 0)).filter(Value::is_list)
            }
            (OutputFormat::Value | OutputFormat::Codes, depth) => {
                Some(only(self.values(written)?, depth))
            }
        }
    }

    fn has_lone_items(&self) -> bool {
        self.lists.is_some_and(|lists| lists.lone)
    }

    fn shaped(&self, value: &Value, like: &Value, is_whole: bool) -> Value {
        let is_character = |item: &Value| item.to_string().chars().count() == 1;
        let inner = |item: &Value, like: &Value| self.shaped(item, like, false);
        match (value.as_list(), like.as_list(), self.output) {
            (Some(items), Some(likes), _) => list(items.iter().enumerate().map(|(place, item)| {
                let like = likes.get(place).or(likes.last());
                like.map_or(item.clone(), |like| inner(item, like))
            })),
            // Within a list, nesting is part of the answer.
            (Some([item]), None, Some(OutputFormat::Value)) if is_whole => inner(item, like),
            (None, Some(_), Some(OutputFormat::Value)) if is_whole || self.has_lone_items() => {
                inner(&list([value.clone()]), like)
            }
            (Some([]), None, _) if self.has_lone_items() && like.as_str() == Some("") => {
                like.clone()
            }
            // A list of one digit is no number within a list.
            (Some(items), None, Some(OutputFormat::Characters))
                if items.iter().all(is_character) && (is_whole || like.as_str().is_some()) =>
            {
                inner(&text(items.iter().join("")), like)
            }
            (Some(rows), None, Some(OutputFormat::Lines)) if is_whole => {
                let line = |row: &Value| {
                    row.as_list()
                        .map_or(row.to_string(), |it| it.iter().join(""))
                };
                let lines = rows.iter().map(line).join("\n");
                // Rows are often padded to one width. That matters only if the expected answer has
                // padding too.
                let is_bare = like.as_str().is_some_and(|like| trimmed(like) == like);
                text(if is_bare { trimmed(&lines) } else { lines })
            }
            (_, None, Some(OutputFormat::Words))
                if is_whole && has_same_words(value, &like.to_string()) =>
            {
                like.clone()
            }
            (_, None, Some(OutputFormat::Codes)) if like.as_str().is_some() => {
                let codes = value.as_list().unwrap_or(std::slice::from_ref(value));
                let character = |code: &Value| char::from_u32(code.to_string().parse().ok()?);
                let characters: Option<String> = codes.iter().map(character).collect();
                characters.map_or(value.clone(), text)
            }
            (None, Some(_), Some(OutputFormat::Characters)) => {
                inner(&list(value.to_string().chars().map(text)), like)
            }
            (None, None, _) if like.as_str().is_some() => text(value),
            (None, None, output) => {
                let read = value
                    .as_str()
                    .and_then(|word| scalar(word, output.is_some()));
                read.unwrap_or(value.clone())
            }
            _ => value.clone(),
        }
    }
}

/// Whether a value holds the items of a list or a grid that the table spells out as text.
fn has_same_words(value: &Value, wanted: &str) -> bool {
    let words = |line: &str| words(line).map(str::to_owned).collect_vec();
    let rows = wanted.lines().map(words).collect_vec();
    // Padded rows are a picture, and the separators between words of text are part of the answer.
    let is_picture = wanted.contains("  ") || wanted.lines().any(|line| line.starts_with(' '));
    if is_picture && rows.len() > 1 || !value.is_list() && wanted.contains(char::is_alphabetic) {
        return false;
    }
    let spelt = |item: &Value| match item.as_list() {
        Some(letters) if letters.iter().all(|it| it.as_str().is_some()) || letters.len() == 1 => {
            letters.iter().join("")
        }
        _ => item.to_string(),
    };
    let is_bits = rows
        .iter()
        .flatten()
        .all(|word| ["0", "1"].contains(&word.as_str()));
    let row = |row: &Value| match (row.as_list(), row.to_string()) {
        (Some(items), _) => items.iter().map(spelt).collect(),
        (None, line) if is_bits && rows.len() > 1 => line
            .chars()
            .filter(|c| !is_separator(*c))
            .map(String::from)
            .collect(),
        (None, line) => words(&line),
    };
    match (rows.len(), value.as_list()) {
        (0 | 1, _) => row(value) == rows.concat(),
        (_, Some(items)) => items.iter().map(row).eq(rows.iter().cloned()),
        (_, None) => value
            .to_string()
            .trim()
            .lines()
            .map(|line| row(&text(line)))
            .eq(rows.iter().cloned()),
    }
}

/// The one value that was printed, or else the list of them.
fn only(values: Vec<Value>, depth: usize) -> Value {
    match values.as_slice() {
        [one] if self::depth(one) >= depth || one.as_list().is_some_and(<[Value]>::is_empty) => {
            one.clone()
        }
        _ => list(values),
    }
}

/// How deeply a value is nested, up to 2. Deeper nesting makes no difference here.
fn depth(value: &Value) -> usize {
    usize::from(value.is_list()) + usize::from(value.is_nested())
}

/// A number or a truth. `may_be_padded` allows spaces around it, and zeros before it.
fn scalar(word: &str, may_be_padded: bool) -> Option<Value> {
    let truth = word.to_ascii_lowercase().parse::<bool>().ok();
    let unpadded = || {
        let word = word.trim();
        let zeros = word.len() - word.trim_start_matches('0').len();
        let has_digit_after = word[zeros..].starts_with(|c: char| c.is_ascii_digit());
        number_or_list(&word[zeros.saturating_sub(usize::from(!has_digit_after))..])
    };
    let number = number_or_list(word).or_else(|| unpadded().filter(|_| may_be_padded));
    number.or(truth.map(Value::from))
}
