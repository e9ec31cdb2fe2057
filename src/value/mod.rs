//! Numbers, strings and lists.
//!
//! What every command calls is not forced inline for wasm, where each visitor downloads the copies.

mod collecting;
mod fault;
mod list;
pub mod meter;
mod moving;
pub mod number;
mod order;
mod print;
mod reader;
mod sequence;
mod set;
mod size;
pub mod sorting;
#[cfg(test)]
mod tests;
mod text;
mod walk;

use std::rc::Rc;

use dashu_int::IBig;
use dashu_ratio::RBig;

pub use fault::{Cause, Fault, Limit, Result, Site};
pub use list::{List, MAX_NESTING};
use meter::Charged;
pub use moving::{push_onto, warm};
pub use reader::{read, read_several, read_within_limits};
pub use sequence::{Items, Kind, Slicer};
pub use set::Set;
pub use size::ByteSize;
use text::{Long, Short};
pub use text::{Text, TextBuilder};
pub use walk::Walk;

/// Sixteen bytes, cheap to clone, and copied only when a shared one is changed.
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

/// The bits of a finite float.
#[derive(Clone, Copy)]
pub struct Float(u64);

impl Float {
    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

const SIZE: usize = size_of::<Value>();
const _: () = assert!(SIZE == 16);

impl Value {
    /// A number, a quoted string or a list if the text reads wholly as one, else the text.
    pub fn from_input(text: &str) -> Self {
        read(text).unwrap_or_else(|| Self::from(text))
    }

    /// As [`Self::from_input`], but a value beyond the limits is an error, and text is not copied.
    pub fn from_owned_input(text: String) -> Result<Self> {
        read_within_limits(&text)?.map_or_else(|| Self::text(text), Ok)
    }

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

    /// Quicker than [`Self::as_str`].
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
        meter::spend(self.weight() / SIZE)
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
}

/// Copying this many items costs no more than a step.
const SMALL: usize = 16;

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
