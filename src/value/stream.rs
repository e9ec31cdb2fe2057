//! Items one at a time, with no list of them built first.

use super::{List, Result, Text, Value, meter};

#[cfg_attr(test, derive(strum::IntoStaticStr, strum::VariantNames))]
#[repr(usize)]
pub enum ItemStream {
    /// The next integer, and how many are left.
    Count(i64, u64),
    /// A list, and the index of its next item.
    List(List, usize),
    /// A string, the offset of its next character, and how many characters are left.
    Text(Text, usize, usize),
    Lazy(Box<dyn Iterator<Item = Result<Value>>>),
}

impl ItemStream {
    /// What a loop runs over: a list's items, a string's characters, or 1 to n.
    #[inline]
    pub fn looping(value: &Value) -> Result<Self> {
        Ok(match value {
            Value::List(list) => Self::List(list.clone(), 0),
            _ if let Some(text) = value.as_text() => {
                let length = text.length();
                Self::Text(text, 0, length)
            }
            _ => Self::counting(1, value.clamped()?),
        })
    }

    /// A list's items, a string's characters, or a number's digits.
    pub fn through(value: &Value) -> Result<Self> {
        match value.is_number() {
            true => Ok(Self::List(value.to_list()?, 0)),
            false => Self::looping(value),
        }
    }

    /// So many integers, or none if that is negative.
    pub fn counting(first: i64, count: i64) -> Self {
        Self::Count(first, count.max(0).unsigned_abs())
    }

    pub fn lazy(items: impl Iterator<Item = Result<Value>> + 'static) -> Self {
        Self::Lazy(Box::new(items))
    }

    /// A lower bound on the number of items left.
    #[inline]
    pub fn left(&self) -> usize {
        match self {
            Self::Count(_, left) => meter::saturated(*left),
            Self::List(list, next) => list.len() - next,
            Self::Text(_, _, left) => *left,
            Self::Lazy(items) => items.size_hint().0,
        }
    }

    /// Gives the next item and charges nothing, so the caller must charge for each pass.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn advance(&mut self) -> Result<Option<Value>> {
        Ok(Some(match self {
            Self::Count(_, 0) | Self::Text(_, _, 0) => return Ok(None),
            Self::Count(next, left) => {
                *left -= 1;
                Value::Int(std::mem::replace(next, next.wrapping_add(1)))
            }
            Self::List(list, next) => match list.items().get(*next) {
                Some(item) => {
                    *next += 1;
                    item.clone()
                }
                None => return Ok(None),
            },
            Self::Text(text, offset, left) => {
                let character = match text.as_bytes()[*offset] {
                    byte @ ..128 => char::from(byte),
                    _ => text[*offset..].chars().next().unwrap_or_default(),
                };
                (*offset, *left) = (*offset + character.len_utf8(), *left - 1);
                character.into()
            }
            Self::Lazy(items) => return items.next().transpose(),
        }))
    }

    pub fn into_list(self) -> Result<List> {
        let left = self.left();
        if let Self::Count(first, _) = self {
            return List::of_integers((0..left).map(|index| first + index as i64));
        }
        let mut list = List::with_capacity(left)?;
        for item in self {
            list.push(item?)?;
        }
        Ok(list)
    }
}

/// Charges a step for each item.
impl Iterator for ItemStream {
    type Item = Result<Value>;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn next(&mut self) -> Option<Result<Value>> {
        meter::spend(1).and_then(|()| self.advance()).transpose()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left(), None)
    }
}
