//! An entry's answer, found where its `.toml` says and rewritten as Antgolf would print it.

use itertools::Itertools;

use super::forms::{list, text};
use super::{notation, tokens};
use crate::challenge::Facts;
use crate::challenge::calling::{Output, Source};
use crate::challenge::languages::Language;
use crate::judge::reading::{chomp, is_separator, is_truthy, number_or_list, trimmed, unix_lines};
use crate::judge::verdict::{Cause, Ending, Printed};
use crate::value::Value;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    /// `None` for Antgolf.
    pub language: Option<&'a Language>,
    /// A harness has added what the function returned.
    pub is_function: bool,
    /// Truth goes by the language's rules alone, so that Ruby's 0 is truthy.
    pub is_strict: bool,
    pub has_spare: bool,
    /// The output is terms that were cut off anywhere, so it is not read as one value.
    pub is_endless: bool,
    pub source: Option<Source>,
    pub output: Option<Output>,
    pub is_inverted: bool,
}

impl<'a> Reader<'a> {
    pub fn new(facts: &Facts, language: Option<&'a Language>, is_function: bool) -> Self {
        Self {
            language,
            is_function,
            is_strict: false,
            is_endless: false,
            has_spare: facts.spare.is_some(),
            source: facts.result,
            output: facts.output,
            is_inverted: facts.inverted,
        }
    }

    /// `like` is an answer, of which only the shape is used: whether `12` is text, say.
    pub fn read(&self, mut printed: Printed, like: &Value, wants_truth: bool) -> Printed {
        let whole = std::mem::take(&mut printed.output);
        let (shown, records) = match whole.split_once(tokens::MARK).filter(|_| self.is_function) {
            Some((shown, records)) => (shown, Some(records)),
            None => (whole.as_str(), None),
        };
        let mut own_truth = None;
        let answer = match (self.source, printed.exit) {
            (Some(Source::ExitStatus), Some(exit)) => {
                printed.ending = Ending::Clean;
                own_truth = Some(exit.code == 0);
                Some(text(exit.code))
            }
            (None | Some(Source::Returned | Source::Changed), _) if self.is_function => {
                let (truth, value) = self.returned(records.unwrap_or_default());
                own_truth = truth.filter(|_| self.output.is_none());
                if records.is_none() && matches!(printed.ending, Ending::Clean) {
                    printed.ending =
                        Ending::Refused(Cause::Error, "the function did not return".into());
                }
                records.map(|_| value.unwrap_or_else(|| text("")))
            }
            (_, exit) => {
                // A shell's or C's status is whatever was left over, unless an error is printed too.
                if self.output.is_some() && exit.is_some_and(|exit| exit.is_quiet) {
                    printed.ending = Ending::Clean;
                }
                let is_crash = shown.trim().is_empty() && !matches!(printed.ending, Ending::Clean);
                let noise = self.language.and_then(|language| language.noise.as_ref());
                let noise = noise.filter(|_| self.output.is_some());
                printed.output = noise.map_or_else(|| shown.to_owned(), |it| it.remove_from(shown));
                let is_read = self.output.is_some() && !is_crash && !self.is_endless;
                is_read.then(|| text(chomp(&unix_lines(&printed.output))))
            }
        };
        if let Some(answer) = answer {
            let value = match answer.as_str() {
                Some(written) => self.parse(written, like).unwrap_or(answer.clone()),
                None => answer,
            };
            printed.output = self.shaped(&value, like).to_string();
            // A returned text may end in a newline, as a printed one may.
            if !(self.is_function
                && self.source != Some(Source::Printed)
                && printed.output.ends_with('\n'))
            {
                printed.output.push('\n');
            }
        }
        if wants_truth {
            let truth = own_truth.unwrap_or_else(|| self.is_truthy(&printed.output));
            printed.truth = Some(truth != self.is_inverted);
        }
        printed
    }

    /// The function's own truth, if its language has one, and its answer.
    fn returned(&self, records: &str) -> (Option<bool>, Option<Value>) {
        let (result, arguments) = records.split_once(tokens::MARK).unwrap_or((records, ""));
        if self.source != Some(Source::Changed) {
            let mut values = tokens::read(result).into_iter();
            let truth = values.next().flatten().map(|truth| truth.is_truthy());
            return (truth, values.next().flatten());
        }
        let arguments = tokens::read(arguments).pop().flatten();
        let arguments = arguments
            .as_ref()
            .and_then(Value::as_list)
            .unwrap_or_default();
        let changed = match self.has_spare {
            true => arguments.last(),
            false => arguments
                .iter()
                .find(|it| !it.is_number())
                .or(arguments.first()),
        };
        (None, changed.cloned())
    }

    fn is_truthy(&self, output: &str) -> bool {
        let is_among = |forms: &[String]| forms.iter().any(|form| form == output.trim());
        match self.language {
            Some(language) if is_among(&language.falsy) => false,
            Some(language) if self.is_strict && is_among(&language.truthy) => true,
            _ => is_truthy(output),
        }
    }

    /// `None` where the text is to be taken as it is.
    fn parse(&self, written: &str, like: &Value) -> Option<Value> {
        let words = |line: &str| {
            list(
                line.split(is_separator)
                    .filter(|it| !it.is_empty())
                    .map(text),
            )
        };
        let lines = || {
            written
                .trim_matches('\n')
                .split('\n')
                .filter(|_| !written.trim().is_empty())
        };
        match (self.output?, depth(like)) {
            (Output::Trimmed, _) => Some(text(trimmed(written).trim_start_matches('\n'))),
            (Output::Words, 0 | 1) => Some(words(written)),
            (Output::Words, _) => Some(list(lines().map(words))),
            (Output::Lines, 0) => None,
            (Output::Lines, 1) => Some(list(lines().map(text))),
            (Output::Lines, _) => {
                let row = |line| Some(only(notation::read(line)?, 1));
                Some(list(lines().map(row).collect::<Option<Vec<_>>>()?))
            }
            (Output::Characters, 1..) => None,
            (Output::Value, 0) if like.as_str().is_some() && !written.starts_with(['"', '\'']) => {
                None
            }
            (Output::Value, 0) if written.trim().is_empty() => None,
            (Output::Characters | Output::Codes, 0) => {
                let items = only(notation::read(written)?, 0);
                (items.is_list()
                    || scalar(&items.to_string()).is_some() && self.output == Some(Output::Codes))
                .then_some(items)
            }
            (Output::Value | Output::Codes, depth) => Some(only(notation::read(written)?, depth)),
        }
    }

    fn shaped(&self, value: &Value, like: &Value) -> Value {
        let is_character = |item: &Value| item.to_string().chars().count() == 1;
        match (value.as_list(), like.as_list(), self.output) {
            (Some(items), Some(likes), _) => list(items.iter().enumerate().map(|(place, item)| {
                likes
                    .get(place)
                    .or(likes.last())
                    .map_or(item.clone(), |like| self.shaped(item, like))
            })),
            (Some([item]), None, Some(Output::Value)) => self.shaped(item, like),
            (Some(items), None, Some(Output::Characters)) if items.iter().all(is_character) => {
                self.shaped(&text(items.iter().join("")), like)
            }
            (Some(rows), None, Some(Output::Lines)) => {
                let line = |row: &Value| {
                    row.as_list()
                        .map_or(row.to_string(), |it| it.iter().join(""))
                };
                let lines = rows.iter().map(line).join("\n");
                // Rows are mostly padded to one width, which only an answer with padding can mind.
                let is_bare = like.as_str().is_some_and(|like| trimmed(like) == like);
                text(if is_bare { trimmed(&lines) } else { lines })
            }
            (Some(items), None, Some(Output::Words)) => {
                let wanted = like.to_string();
                let words = wanted.split(is_separator).filter(|word| !word.is_empty());
                match items.iter().map(Value::to_string).eq(words) {
                    true => like.clone(),
                    false => text(items.iter().join(" ")),
                }
            }
            (_, None, Some(Output::Codes)) if like.as_str().is_some() => {
                let codes = value.as_list().unwrap_or(std::slice::from_ref(value));
                let character = |code: &Value| char::from_u32(code.to_string().parse().ok()?);
                let characters: Option<String> = codes.iter().map(character).collect();
                characters.map_or(value.clone(), text)
            }
            (None, Some(_), Some(Output::Value)) => self.shaped(&list([value.clone()]), like),
            (None, Some(_), Some(Output::Characters)) => {
                self.shaped(&list(value.to_string().chars().map(text)), like)
            }
            (None, None, _) if like.as_str().is_some() => text(value),
            (None, None, _) => value.as_str().and_then(scalar).unwrap_or(value.clone()),
            _ => value.clone(),
        }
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

/// Beyond 2 it makes no difference.
fn depth(value: &Value) -> usize {
    usize::from(value.is_list()) + usize::from(value.is_nested())
}

fn scalar(word: &str) -> Option<Value> {
    let truth = word.to_ascii_lowercase().parse::<bool>().ok();
    number_or_list(word).or(truth.map(Value::from))
}
