//! Lists, strings and the digits of numbers, all seen as sequences of items.

use std::ops::{Deref, Range};

use super::{Fault, ItemStream, List, Result, Text, TextBuilder, Value, meter, number};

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
    pub fn build(self, list: List) -> Result<Value> {
        let is_natural = |item: &Value| item.is_integer() && !item.is_negative();
        let items = list.items();
        match self {
            Self::Text if !items.iter().any(Value::is_list) => self.collect(items),
            Self::Digits { .. } if items.iter().all(is_natural) => self.collect(items),
            _ => Ok(list.into()),
        }
    }

    /// Builds a sequence of this kind. Unlike [`Self::build`], it assumes that the items fit.
    #[inline]
    pub fn collect<'a>(self, items: impl IntoIterator<Item = &'a Value>) -> Result<Value> {
        let negative = match self {
            Self::List => return Value::collect(items),
            Self::Text => return Value::join(items, "").map(Value::from),
            Self::Digits { negative } => negative,
        };
        let mut items = items.into_iter();
        let mut size = 0;
        while let Some(item) = items.next() {
            meter::spend(1)?;
            match item {
                Value::Int(digit @ 0..10) if size < i64::MAX / 10 => size = size * 10 + digit,
                _ => {
                    let mut digits = TextBuilder::new();
                    digits.push_str(if negative { "-" } else { "" })?;
                    digits.push_value(&Value::Int(size))?;
                    (std::iter::once(item).chain(items))
                        .try_for_each(|it| digits.push_value(it))?;
                    return Value::from_digits(&digits.finish()?);
                }
            }
        }
        Ok(Value::Int(if negative { -size } else { size }))
    }
}

/// A sequence's items, paid for.
pub enum Items<'a> {
    Borrowed(&'a [Value]),
    Owned(List),
}

impl Deref for Items<'_> {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        match self {
            Self::Borrowed(items) => items,
            Self::Owned(list) => list.items(),
        }
    }
}

/// A sequence made ready to give many slices.
pub struct Slicer(Value, Kind);

impl Slicer {
    pub fn new(sequence: &Value) -> Result<Self> {
        Ok(match sequence.kind() {
            kind @ Kind::Digits { .. } => Self(sequence.to_list()?.into(), kind),
            kind => Self(sequence.clone(), kind),
        })
    }

    pub fn length(&self) -> Result<usize> {
        self.0.length()
    }

    /// Shares the items in a range that lies within the sequence.
    #[inline]
    pub fn slice(&self, range: Range<usize>) -> Result<Value> {
        match (&self.0, self.1) {
            (text, Kind::Text) => text.string()?.slice(range).map(Value::from),
            (Value::List(list), Kind::List) => list.slice(range).map(Value::from),
            (digits, kind) => kind.collect(&digits.as_list().unwrap_or_default()[range]),
        }
    }
}

impl Value {
    #[inline]
    pub fn kind(&self) -> Kind {
        match self {
            Self::List(_) => Kind::List,
            Self::Short(_) | Self::Long(_) => Kind::Text,
            _ => Kind::Digits {
                negative: self.is_negative(),
            },
        }
    }

    /// What stands in for the item of a sequence that has none.
    pub fn blank(&self) -> Self {
        match self {
            Self::Short(_) | Self::Long(_) => "".into(),
            _ => Self::Int(0),
        }
    }

    /// The items, characters or digits. Charges a step for each.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn items(&self) -> Result<Items<'_>> {
        match self.as_list() {
            Some(items) => meter::spend(items.len()).map(|()| Items::Borrowed(items)),
            None => self.to_list().map(Items::Owned),
        }
    }

    /// A new list of the items, characters or digits.
    pub fn to_list(&self) -> Result<List> {
        match self {
            Self::Int(number) => List::of_digits(number.unsigned_abs(), 10),
            _ if let Some(text) = self.as_text().filter(Text::is_ascii) => List::of_inline(
                text.as_bytes()
                    .iter()
                    .map(|&byte| char::from(byte & 127).into()),
            ),
            Self::List(_) | Self::Short(_) | Self::Long(_) => {
                ItemStream::looping(self)?.into_list()
            }
            _ => {
                let digits = self.digits()?;
                let digits = digits.as_bytes()[self.is_negative().into()..].iter();
                List::of_integers(digits.map(|digit| i64::from(digit - b'0')))
            }
        }
    }

    /// The digits of a whole number, with its sign.
    fn digits(&self) -> Result<Text> {
        Self::integer(self.whole()?.into_owned())?.string()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn length(&self) -> Result<usize> {
        Ok(match self {
            Self::List(list) => list.len(),
            Self::Short(short) => short.length(),
            Self::Long(long) => long.length(),
            Self::Int(number) => number.unsigned_abs().max(1).ilog10() as usize + 1,
            _ => self.digits()?.length() - usize::from(self.is_negative()),
        })
    }

    /// The item at an index that lies within the sequence.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn item(&self, index: usize) -> Result<Self> {
        Ok(match self {
            Self::List(list) => list.items()[index].clone(),
            _ if let Some(text) = self.as_text() => text.character(index)?.into(),
            Self::Int(number) => {
                let scale = 10u64.pow((self.length()? - 1 - index) as u32);
                Self::Int((number.unsigned_abs() / scale % 10) as i64)
            }
            _ => self.items()?[index].clone(),
        })
    }

    /// Leaves only the part in a range that lies within the sequence.
    #[inline]
    pub fn keep(&mut self, range: Range<usize>) -> Result<()> {
        match self {
            Self::List(list) => list.keep(range),
            Self::Short(_) | Self::Long(_) => self.edit_text(|text| text.keep(range)),
            _ => Slicer::new(self)?.slice(range).map(|part| *self = part),
        }
    }

    /// This number as an index, rounded down and wrapped into a sequence of the given length.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn wrapped(&self, length: usize) -> Result<usize> {
        match *self {
            Self::Int(index) if (index as u64) < length as u64 => Ok(index as usize),
            _ if length == 0 => Err(Fault::no_items()),
            Self::Int(-1) => Ok(length - 1),
            Self::Int(index) => Ok(index.rem_euclid(length as i64) as usize),
            // Rounded first, as a float's remainder can itself round up to the length.
            _ => number::modulo(&number::floor(self)?, &length.into())?.count(),
        }
    }

    /// Changes a sequence as a list of its items: in place, if it is a list that is not shared.
    #[inline]
    pub fn edit(&mut self, change: impl FnOnce(&mut List) -> Result<()>) -> Result<()> {
        if let Self::List(list) = self {
            return change(list.unshare()?);
        }
        let mut items = self.to_list()?;
        change(&mut items)?;
        *self = self.kind().build(items)?;
        Ok(())
    }

    /// The items as they print, with a separator between them.
    #[inline]
    pub fn join<'a>(items: impl IntoIterator<Item = &'a Self>, separator: &str) -> Result<Text> {
        let (mut joined, mut before) = (TextBuilder::new(), "");
        for item in items {
            meter::spend(1)?;
            if !before.is_empty() {
                joined.push_str(before)?;
            }
            joined.push_value(item)?;
            before = separator;
        }
        joined.finish()
    }
}
