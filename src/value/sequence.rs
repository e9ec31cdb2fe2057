//! Lists, strings and the digits of numbers, all seen as sequences of items.

use std::borrow::Cow;
use std::ops::Range;

use dashu_base::{BitTest, UnsignedAbs};

use super::{Fault, List, Result, Value, meter, number};

/// What a sequence was, so that its items can be put back together.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    List,
    Text,
    Digits { negative: bool },
}

impl Kind {
    /// The kind of a sequence made from the items of two others.
    pub fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::List, _) | (_, Self::List) => Self::List,
            (Self::Text, _) | (_, Self::Text) => Self::Text,
            _ => self,
        }
    }

    /// Items that do not fit the kind, such as a list among characters, give a list.
    pub fn build(self, items: Vec<Value>) -> Result<Value> {
        let is_natural = |item: &Value| item.as_integer().is_some() && !item.is_negative();
        match self {
            Self::Text if items.iter().all(|item| item.depth() == 0) => Value::join(&items, ""),
            Self::Digits { negative } if items.iter().all(is_natural) => {
                let size = Value::from_digits(&Value::join(&items, "")?.string()?)?;
                match negative {
                    true => number::negate(&size),
                    false => Ok(size),
                }
            }
            _ => Value::list(items),
        }
    }

    pub fn collect<'a>(self, items: impl IntoIterator<Item = &'a Value>) -> Result<Value> {
        self.build(items.into_iter().cloned().collect())
    }
}

impl Value {
    pub fn kind(&self) -> Kind {
        match self {
            Self::List(_) => Kind::List,
            Self::Text(_) => Kind::Text,
            _ => Kind::Digits {
                negative: self.is_negative(),
            },
        }
    }

    /// What stands in for the item of a sequence that has none.
    pub fn blank(&self) -> Self {
        self.as_str().map_or(Self::Int(0), |_| "".into())
    }

    /// The items, characters or digits. Charges a step for each.
    pub fn items(&self) -> Result<Cow<'_, [Self]>> {
        match self {
            Self::List(list) => {
                meter::spend(list.items().len())?;
                Ok(Cow::Borrowed(list.items()))
            }
            Self::Text(text) => {
                meter::prepare_items(text.length())?;
                Ok(text.as_str().chars().map(Self::from).collect())
            }
            Self::Int(number) => {
                let mut rest = number.unsigned_abs();
                let mut digits = vec![Self::Int(0); self.length()?];
                for digit in digits.iter_mut().rev() {
                    (*digit, rest) = (Self::Int((rest % 10) as i64), rest / 10);
                }
                meter::prepare_items(digits.len()).map(|()| Cow::Owned(digits))
            }
            _ => {
                let digits = self.digits()?;
                meter::prepare_items(digits.len())?;
                let digits = digits.bytes().map(|digit| i64::from(digit - b'0'));
                Ok(digits.map(Self::Int).collect())
            }
        }
    }

    pub fn into_items(self) -> Result<Vec<Self>> {
        match self {
            Self::List(list) => List::into_items(list),
            _ => self.items().map(Cow::into_owned),
        }
    }

    fn digits(&self) -> Result<String> {
        let number = self.whole()?;
        number::prepare_bits(number.bit_len() as f64)?;
        Ok(number.as_ref().unsigned_abs().to_string())
    }

    pub fn length(&self) -> Result<usize> {
        Ok(match self {
            Self::List(list) => list.items().len(),
            Self::Text(text) => text.length(),
            Self::Int(number) => number.unsigned_abs().max(1).ilog10() as usize + 1,
            _ => self.digits()?.len(),
        })
    }

    /// The item at an index that lies within the sequence.
    pub fn item(&self, index: usize) -> Result<Self> {
        Ok(match self {
            Self::List(list) => list.items()[index].clone(),
            Self::Text(text) => text.slice(index..index + 1)?.into(),
            _ => self.items()?[index].clone(),
        })
    }

    /// The part in a range that lies within the sequence.
    pub fn slice(&self, range: Range<usize>) -> Result<Self> {
        match self {
            Self::List(list) => Self::list(list.items()[range].to_vec()),
            Self::Text(text) => Self::text(text.slice(range)?.into()),
            _ => self.kind().collect(&self.items()?[range]),
        }
    }

    /// This number as an index, rounded down and wrapped into a sequence of the given length.
    pub fn wrapped(&self, length: usize) -> Result<usize> {
        match self {
            _ if length == 0 => Err(Fault::invalid("there are no items")),
            Self::Int(index) => Ok(index.rem_euclid(length as i64) as usize),
            _ => number::modulo(self, &length.into())?.count(),
        }
    }

    /// Changes the order of a sequence's items, or drops some.
    pub fn rearranged(self, change: impl FnOnce(&mut Vec<Self>)) -> Result<Self> {
        let kind = self.kind();
        let mut items = self.into_items()?;
        change(&mut items);
        kind.build(items)
    }

    /// The items as they print, with a separator between them.
    pub fn join(items: &[Self], separator: &str) -> Result<Self> {
        meter::spend(items.len())?;
        let mut joined = String::new();
        for (index, item) in items.iter().enumerate() {
            let item = item.string()?;
            meter::afford(joined.len() + separator.len() + item.len())?;
            if index > 0 {
                joined.push_str(separator);
            }
            joined.push_str(&item);
        }
        Self::text(joined)
    }

    /// Everything that is not a list, at any depth, in order.
    pub fn leaves(&self) -> Result<Vec<Self>> {
        fn gather(value: &Value, leaves: &mut Vec<Value>) {
            match value.as_list() {
                Some(items) => items.iter().for_each(|item| gather(item, leaves)),
                None => leaves.push(value.clone()),
            }
        }
        meter::prepare_bytes(self.weight())?;
        let mut leaves = Vec::new();
        gather(self, &mut leaves);
        Ok(leaves)
    }
}
