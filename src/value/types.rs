//! [`Value`] and [`List`], which hold one another, and the simplest questions about a value.

use std::rc::Rc;

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::Result;
use super::meter::{self, Charged, VALUE_SIZE};
use super::text::{Long, Short, Text};

/// A value is sixteen bytes and cheap to clone. Shared contents are copied only when changed.
///
/// A number always has its simplest form, so `8 2 div` is the integer 4, and a string that fits
/// is `Short`. Each variant is one integer or pointer, which lets a value travel in two of the
/// processor's registers, and those that own nothing come first, so one test tells them apart.
pub enum Value {
    Int(i64),
    Float(Float),
    Short(Short),
    Big(Rc<Charged<IBig>>),
    Ratio(Rc<Charged<RBig>>),
    Long(Rc<Long>),
    List(List),
}

const _: () = assert!(size_of::<Value>() == VALUE_SIZE);

/// A list shares its items with its copies, so call [`List::unshare`] before changing it.
#[derive(Clone)]
pub struct List(pub(super) Rc<Cells>);

pub struct Cells {
    pub(super) slots: Slots,
    /// The slot of the first item. In `Many`, the slots before it are room to grow into.
    pub(super) start: usize,
    /// The sum of the items' weights.
    pub(super) contents: usize,
    /// An upper bound on the depth, because taking an item out does not lower it.
    pub(super) deepest: usize,
}

#[repr(u8)]
pub(super) enum Slots {
    /// Up to two items, and how many of them are in use.
    Few(u8, [Value; 2]),
    Many(Vec<Value>),
    /// A slice of a list that has `Many`, and the slot at which the slice ends.
    Shared(Value, usize),
}

/// The bits of a finite float.
#[derive(Clone, Copy)]
pub struct Float(pub(super) u64);

impl Float {
    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Value {
    #[inline]
    pub fn is_number(&self) -> bool {
        !matches!(self, Self::Short(_) | Self::Long(_) | Self::List(_))
    }

    #[inline]
    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    /// Whether it owns nothing outside its sixteen bytes.
    #[inline(always)]
    pub fn is_inline(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Float(_) | Self::Short(_))
    }

    #[inline]
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Short(_) | Self::Long(_))
    }

    #[inline]
    pub fn as_text(&self) -> Option<Text> {
        match self {
            Self::Short(short) => Some(Text::Short(*short)),
            Self::Long(long) => Some(Text::Long(Rc::clone(long))),
            _ => None,
        }
    }

    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Short(short) => Some(short.as_str()),
            Self::Long(long) => Some(long.as_str()),
            _ => None,
        }
    }

    /// This is quicker than [`Self::as_str`], which must check a short string's UTF-8.
    #[inline]
    pub fn as_bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Short(short) => Some(short.as_bytes()),
            Self::Long(long) => Some(long.as_bytes()),
            _ => None,
        }
    }

    /// The code of a string that is one ASCII character.
    #[inline(always)]
    pub fn as_ascii(&self) -> Option<usize> {
        match self {
            Self::Short(short) => short.as_ascii(),
            _ => None,
        }
    }

    #[inline]
    pub fn as_list(&self) -> Option<&[Self]> {
        match self {
            Self::List(list) => Some(list.items()),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn is_truthy(&self) -> bool {
        if let Self::Int(number) = self {
            return *number != 0;
        }
        match self {
            Self::Short(short) => !short.as_bytes().is_empty(),
            Self::List(list) => !list.items().is_empty(),
            _ => true,
        }
    }

    /// The bytes that the value would own if none of its parts were shared.
    /// Printing, comparing and flattening take time in proportion to this.
    #[inline(always)]
    pub fn weight(&self) -> usize {
        match self {
            Self::Int(_) | Self::Float(_) | Self::Short(_) => 0,
            Self::Big(number) => number.bytes(),
            Self::Ratio(number) => number.bytes(),
            Self::Long(long) => long.as_bytes().len(),
            Self::List(list) => list.weight(),
        }
    }

    /// Charges the steps for one pass over the whole value.
    #[inline]
    pub fn visit(&self) -> Result<()> {
        meter::spend(self.weight() / VALUE_SIZE)
    }

    /// How many lists deep the value goes.
    pub fn depth(&self) -> Result<usize> {
        match self {
            Self::List(list) => list.depth(),
            _ => Ok(0),
        }
    }

    /// Whether it is a list with a list in it.
    pub fn is_nested(&self) -> bool {
        matches!(self, Self::List(list)
            if !list.is_surely_flat() && list.items().iter().any(Self::is_list))
    }

    /// Charges for a string that was built elsewhere. Commands use a [`super::TextBuilder`].
    pub fn text(mut string: String) -> Result<Self> {
        meter::prepare_bytes(string.len())?;
        if string.len() <= Short::MOST {
            return Ok(string.as_str().into());
        }
        string.shrink_to_fit();
        Ok(Self::Long(Rc::new(Long::new(string))))
    }

    /// Changes a string: in place, if it is not shared.
    #[inline]
    pub fn edit_text(&mut self, change: impl FnOnce(&mut Text) -> Result<()>) -> Result<()> {
        let mut text = self.string()?;
        self.take().discard();
        let changed = change(&mut text);
        self.set(text.into());
        changed
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl From<Text> for Value {
    #[inline]
    fn from(text: Text) -> Self {
        match text {
            Text::Short(short) => Self::Short(short),
            Text::Long(long) => Self::Long(long),
        }
    }
}

impl From<char> for Value {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn from(character: char) -> Self {
        Self::Short(character.into())
    }
}

impl From<&str> for Value {
    #[inline]
    fn from(text: &str) -> Self {
        Text::from(text).into()
    }
}

impl From<List> for Value {
    #[inline(always)]
    fn from(list: List) -> Self {
        Self::List(list)
    }
}

impl From<&Value> for Value {
    #[inline]
    fn from(value: &Value) -> Self {
        value.clone()
    }
}
