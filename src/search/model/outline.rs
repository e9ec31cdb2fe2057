//! A summary of a value, which is quick to compare with an answer's.

use crate::search::digest::{mixed, of_value};
use crate::value::Value;

/// At most this many of a value's numbers and characters are read.
const MOST_LEAVES: usize = 200;

/// The range of the numbers in a value. Each range includes those before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Numbers {
    #[default]
    None,
    Bits,
    Digits,
    UnderHundred,
    Natural,
    Whole,
    Any,
}

#[derive(Default)]
pub struct Outline {
    pub digest: u64,
    /// A number itself, or how many items a sequence has.
    pub size: f64,
    pub is_sequence: bool,
    pub numbers: Numbers,
    /// The digests of its numbers and characters.
    pub leaves: Vec<u64>,
    /// A digest of the leaves that ignores their order.
    pub bag: u64,
    /// A Bloom filter of the leaves.
    set: u128,
}

impl Outline {
    pub fn of(value: &Value) -> Self {
        let mut outline = Self::default();
        outline.read(value);
        outline
    }

    /// Does as [`Self::of`], but reuses this outline's memory.
    pub fn read(&mut self, value: &Value) {
        self.leaves.clear();
        (self.bag, self.set, self.numbers) = Default::default();
        self.add(value);
        self.is_sequence = !value.is_number();
        self.size = match value {
            _ if self.is_sequence => value.length().unwrap_or_default() as f64,
            number => number.to_f64().unwrap_or_default(),
        };
        self.digest = self
            .leaves
            .iter()
            .fold(self.size.to_bits(), |all, &leaf| mixed(all, leaf));
    }

    /// Whether it seems to have every number and character of the other.
    pub fn covers(&self, other: &Self) -> bool {
        other.set & !self.set == 0
    }

    fn add(&mut self, value: &Value) {
        let room = MOST_LEAVES - self.leaves.len();
        match value {
            Value::List(list) => list.items().iter().take(room).for_each(|it| self.add(it)),
            _ if let Some(text) = value.as_str() => text.chars().take(room).for_each(|character| {
                let digit = character.to_digit(10).map(|digit| Value::Int(digit.into()));
                self.leaf(digit.map_or(mixed(0, character.into()), |it| of_value(&it)));
            }),
            _ if room == 0 => {}
            number => {
                self.leaf(of_value(number));
                self.numbers = self.numbers.max(match number {
                    Value::Int(0..=1) => Numbers::Bits,
                    Value::Int(2..=9) => Numbers::Digits,
                    Value::Int(10..=99) => Numbers::UnderHundred,
                    _ if !number.is_integer() => Numbers::Any,
                    _ if number.is_negative() => Numbers::Whole,
                    _ => Numbers::Natural,
                });
            }
        }
    }

    fn leaf(&mut self, digest: u64) {
        self.leaves.push(digest);
        self.bag = self.bag.wrapping_add(digest);
        self.set |= 1 << (digest >> 57);
    }
}
