//! Whether an output is the expected one, and where it first is not.

use itertools::{EitherOrBoth, Itertools};

use super::output_text::{
    chomp, is_separator, is_truthy, number_or_list, trim_line, trimmed, words,
};
use crate::challenge::Compare;
use crate::value::{Value, number};

/// One acceptable output, in each form that a comparison needs.
pub struct ExpectedOutput {
    pub value: Value,
    /// What an entry would print.
    pub text: String,
    pub truth: Option<bool>,
}

impl ExpectedOutput {
    pub fn new(cell: &str, value: Value, truth: Option<bool>, compare: Compare) -> Self {
        let text = match compare {
            Compare::Exact => cell,
            _ => value.as_str().unwrap_or(cell),
        };
        let truth = truth.or_else(|| (compare == Compare::Truthy).then(|| is_truthy(text)));
        Self {
            text: text.to_owned(),
            value,
            truth,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Comparison {
    pub compare: Compare,
    pub tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    /// Each answer is held to its own digits, where that is stricter than the tolerance.
    pub rounded: bool,
    /// For `unordered`: no expected text has words or lines, so the items are characters.
    pub has_character_items: bool,
}

impl Comparison {
    /// `output` has LF line ends. `meant` is its truth, where the entry's language decides that.
    pub fn accepts(&self, answer: &ExpectedOutput, output: &str, meant: Option<bool>) -> bool {
        if let Some(truth) = answer.truth {
            return meant.unwrap_or_else(|| is_truthy(output)) == truth;
        }
        let (wanted, line) = (answer.text.as_str(), chomp(output));
        if line == wanted || output == wanted || (wanted.ends_with('\n') && output == chomp(wanted))
        {
            return true;
        }
        let own = self.for_answer(answer);
        match self.compare {
            Compare::Exact | Compare::Truthy => false,
            Compare::Value => own.is_same_value(answer, line),
            Compare::Trimmed => {
                own.is_same_text(&trimmed(wanted), &trimmed(output))
                    || own.is_same_value(answer, &trimmed(output))
            }
            Compare::Unordered => own.has_same_items(answer, line),
        }
    }

    /// The comparison with the tolerance that one answer gets.
    fn for_answer(&self, answer: &ExpectedOutput) -> Self {
        /// A number with fewer decimal places than this is taken to be exact, apart from
        /// floating-point error.
        const LEAST_PLACES: usize = 4;
        const NOISE: f64 = 1e-9;
        if !self.rounded {
            return *self;
        }
        let places = |after: &str| after.bytes().take_while(u8::is_ascii_digit).count();
        let all = answer.text.split('.').skip(1).map(places);
        let is_approximate = answer.text.contains(['≈', '~', '…']) || answer.text.ends_with("...");
        let fewest = all
            .filter(|&it| it >= LEAST_PLACES || is_approximate && it > 0)
            .min();
        let unit = fewest.map_or(NOISE, |places| {
            0.1_f64.powi(places.min(300) as i32) * (1.0 + NOISE)
        });
        // An exponent moves the decimal point, so only the relative tolerance applies.
        let unit = if answer.text.contains("e-") || answer.text.contains("E-") {
            0.0
        } else {
            unit
        };
        let is_whole = !answer.text.contains(['.', 'e', 'E']);
        Self {
            tolerance: Some(self.tolerance.map_or(unit, |most| most.min(unit))),
            relative_tolerance: self
                .relative_tolerance
                .map(|share| if is_whole { share.min(1e-14) } else { share }),
            rounded: false,
            ..*self
        }
    }

    /// Whether a value is certainly wrong, judged without printing it. False where that cannot be
    /// told.
    pub fn rules_out(&self, answer: &ExpectedOutput, value: &Value) -> bool {
        if let Some(text) = value.as_str() {
            if answer.truth.is_some() || self.compare == Compare::Unordered {
                return false;
            }
            if answer.value.is_number() && !text.contains(|it: char| it.is_ascii_digit()) {
                return text.trim() != answer.text.trim();
            }
            let is_literal = answer.value.as_str().is_some() && !self.has_tolerance();
            let is_shown = |character: &char| !character.is_whitespace();
            let [wanted, given] = [&answer.text, text].map(|it| it.chars().filter(is_shown));
            return is_literal && wanted.ne(given);
        }
        if let Some(truth) = answer.truth {
            return value.is_truthy() != truth;
        }
        let count = |value: &Value| value.as_list().map_or(1, <[Value]>::len);
        match (&answer.value, self.compare) {
            (Value::Short(_) | Value::Long(_), Compare::Unordered) => false,
            (Value::Short(_) | Value::Long(_), _) if value.is_number() => {
                !(answer.text).starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '.'))
            }
            (Value::Short(_) | Value::Long(_), _) => !answer.text.starts_with('['),
            (wanted, Compare::Unordered) => count(wanted) != count(value),
            (wanted, _) => self.for_answer(answer).plainly_differ(wanted, value),
        }
    }

    /// Whether [`Self::rules_out`] holds for every list, or else for every number.
    pub fn rules_out_all(&self, answer: &ExpectedOutput, lists: bool) -> bool {
        match &answer.value {
            _ if answer.truth.is_some() || self.compare == Compare::Unordered => false,
            Value::Short(_) | Value::Long(_) if lists => !answer.text.starts_with('['),
            Value::Short(_) | Value::Long(_) => self.rules_out(answer, &Value::Int(0)),
            wanted => wanted.is_list() != lists,
        }
    }

    fn plainly_differ(&self, wanted: &Value, actual: &Value) -> bool {
        match (wanted, actual) {
            (Value::List(wanted), Value::List(actual)) => {
                let mut pairs = wanted.items().iter().zip(actual.items());
                wanted.items().len() != actual.items().len()
                    || pairs.any(|(a, b)| self.plainly_differ(a, b))
            }
            // A float is read back as the decimal that it prints as, which is close but not equal.
            (Value::Int(wanted), Value::Float(actual)) => {
                (*wanted as f64 - actual.get()).abs() > 1.0 + self.tolerance.unwrap_or(0.0) * 2.0
                    && self.relative_tolerance.is_none()
                    && wanted.unsigned_abs() < 1 << 50
            }
            (_, Value::Float(_)) => !wanted.is_number(),
            _ => !self.is_close(wanted, actual),
        }
    }

    fn is_same_value(&self, answer: &ExpectedOutput, output: &str) -> bool {
        match answer.value.as_str() {
            Some(wanted) => self.is_same_text(chomp(wanted), output),
            None => {
                number_or_list(output).is_some_and(|actual| self.is_close(&answer.value, &actual))
            }
        }
    }

    /// A tolerance also applies to the numbers among a text's words.
    fn is_same_text(&self, wanted: &str, actual: &str) -> bool {
        if !self.has_tolerance() {
            return wanted == actual;
        }
        let is_gap = |c: char| is_separator(c) || "()[]{};:=".contains(c);
        let gaps_match = wanted.matches(is_gap).eq(actual.matches(is_gap));
        gaps_match
            && wanted
                .split(is_gap)
                .zip(actual.split(is_gap))
                .all(|(wanted, actual)| {
                    wanted == actual || self.is_close(&word_value(wanted), &word_value(actual))
                })
    }

    fn has_tolerance(&self) -> bool {
        self.rounded || self.tolerance.or(self.relative_tolerance).is_some()
    }

    fn is_close(&self, wanted: &Value, actual: &Value) -> bool {
        if !self.has_tolerance() {
            return wanted == actual;
        }
        match (wanted.as_list(), actual.as_list()) {
            (Some(wanted), Some(actual)) => self.are_close(wanted, actual),
            _ if wanted.is_number() && actual.is_number() => {
                let Ok(gap) = number::sub(wanted, actual) else {
                    return false;
                };
                let is_within = |gap: &Value, most: Option<f64>| {
                    gap.to_f64()
                        .zip(most)
                        .is_some_and(|(gap, most)| gap.abs() <= most)
                };
                !gap.is_truthy()
                    || is_within(&gap, self.tolerance)
                    || number::div(&gap, wanted)
                        .is_ok_and(|share| is_within(&share, self.relative_tolerance))
            }
            _ => wanted == actual,
        }
    }

    fn are_close(&self, wanted: &[Value], actual: &[Value]) -> bool {
        wanted.len() == actual.len() && wanted.iter().zip(actual).all(|(a, b)| self.is_close(a, b))
    }

    fn has_same_items(&self, answer: &ExpectedOutput, output: &str) -> bool {
        let words = |text: &str| words(text).map(word_value).collect_vec();
        let (mut wanted, mut actual) = match (answer.value.as_list(), answer.value.as_str()) {
            (Some(items), _) => {
                let list = number_or_list(output).and_then(|list| Some(list.as_list()?.to_vec()));
                // Empty output does not stand for the empty list, since a crash looks the same.
                match list.or_else(|| (!items.is_empty()).then(|| words(output))) {
                    Some(actual) => (items.to_vec(), actual),
                    None => return false,
                }
            }
            (_, Some(text)) if self.has_character_items => {
                return text.chars().sorted().eq(output.chars().sorted());
            }
            (_, Some(text)) if chomp(text).contains('\n') => {
                let lines = |text: &str| text.split('\n').map(word_value).collect();
                (lines(chomp(text)), lines(output))
            }
            (_, Some(text)) => (words(text), words(output)),
            _ => return self.is_same_value(answer, output),
        };
        wanted.sort();
        actual.sort();
        self.are_close(&wanted, &actual)
    }

    /// Says what is wrong with a refused output, with the byte offset of the first difference if
    /// that is the reason.
    pub fn difference(&self, answer: &ExpectedOutput, output: &str) -> (String, Option<usize>) {
        let actual = chomp(output);
        let said = |words: &str| (words.to_owned(), None);
        match (answer.truth, self.compare) {
            (Some(true), _) => return said("falsy, not truthy"),
            (Some(false), _) => return said("truthy, not falsy"),
            _ if actual.is_empty() => return said("nothing was printed"),
            (_, Compare::Unordered) => return said("not the same items"),
            _ => {}
        }
        if let Some(read) = number_or_list(actual).filter(|_| self.compare != Compare::Exact) {
            let lenient = Self {
                relative_tolerance: Some(1e-4),
                ..*self
            };
            let has_decimals = answer.text.contains('.') || actual.contains('.');
            if !self.has_tolerance() && has_decimals && lenient.is_close(&answer.value, &read) {
                return said("close, but no --tolerance is set");
            }
            if let (Some(wanted), Some(items)) = (answer.value.as_list(), read.as_list()) {
                let same = wanted
                    .iter()
                    .zip(items)
                    .take_while(|(a, b)| self.is_close(a, b));
                return said(&format!("first differs at item {}", same.count() + 1));
            }
            match (self.tolerance, self.relative_tolerance) {
                _ if !answer.value.is_number() => {}
                _ if self.rounded => return said("not the same to its last digit"),
                (Some(tolerance), _) => return said(&format!("not within {tolerance}")),
                (_, Some(share)) => return said(&format!("not within {share} of its size")),
                _ => {}
            }
        }
        let offset = match self.compare {
            Compare::Trimmed => first_difference_past_trailing_spaces(&answer.text, actual),
            _ => common_length(&answer.text, actual),
        };
        let before = &actual[..offset];
        let column = before
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .chars()
            .count()
            + 1;
        let place = match before.matches('\n').count() {
            0 => format!("first differs at character {column}"),
            breaks => format!("first differs at line {}, column {column}", breaks + 1),
        };
        (place, answer.text.starts_with(before).then_some(offset))
    }
}

fn word_value(word: &str) -> Value {
    number_or_list(word).unwrap_or_else(|| Value::from(word))
}

fn common_length(left: &str, right: &str) -> usize {
    let same = left.chars().zip(right.chars()).take_while(|(a, b)| a == b);
    same.map(|(character, _)| character.len_utf8()).sum()
}

fn first_difference_past_trailing_spaces(wanted: &str, actual: &str) -> usize {
    let mut offset = 0;
    for pair in wanted.split('\n').zip_longest(actual.split('\n')) {
        let (wanted, actual) = EitherOrBoth::or(pair, "", "");
        if trim_line(wanted) != trim_line(actual) {
            offset += common_length(wanted, actual);
            break;
        }
        offset += actual.len() + 1;
    }
    offset.min(actual.len())
}
