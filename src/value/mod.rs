//! Numbers, strings and lists.

mod fault;
mod list;
pub mod meter;
pub mod number;
mod order;
mod print;
mod reader;
mod sequence;
mod size;
mod text;

use std::rc::Rc;

use dashu_int::IBig;
use dashu_ratio::RBig;

pub use fault::{Cause, Fault, Limit, Result, Site};
pub use list::{List, MAX_NESTING};
use meter::Charged;
pub use reader::{read, read_several};
pub use sequence::Kind;
pub use size::ByteSize;
pub use text::Text;

/// Sixteen bytes, cheap to clone, and copied only when a shared one is changed.
///
/// A number is always in the first variant that can hold it, so `8 2 div` is the integer 4.
#[derive(Clone)]
pub enum Value {
    Int(i64),
    Big(Rc<Charged<IBig>>),
    Ratio(Rc<Charged<RBig>>),
    Float(Float),
    Text(Rc<Text>),
    List(Rc<List>),
}

/// A finite float, kept as its bits. With nothing but integers and pointers in it, a value
/// travels in two registers instead of through memory.
#[derive(Clone, Copy)]
pub struct Float(u64);

impl Float {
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
        reader::read_within_limits(&text)?.map_or_else(|| Self::text(text), Ok)
    }

    pub fn is_number(&self) -> bool {
        !matches!(self, Self::Text(_) | Self::List(_))
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text.as_str()),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        match self {
            Self::List(list) => Some(list.items()),
            _ => None,
        }
    }

    #[inline]
    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Int(number) => *number != 0,
            Self::Text(text) => !text.as_str().is_empty(),
            Self::List(list) => !list.items().is_empty(),
            Self::Big(_) | Self::Ratio(_) | Self::Float(_) => true,
        }
    }

    /// The bytes that the value would own if none of its parts were shared.
    /// Printing, comparing and flattening take time in proportion to this.
    #[inline]
    pub fn weight(&self) -> usize {
        match self {
            Self::Int(_) | Self::Float(_) => 0,
            Self::Big(number) => number.bytes(),
            Self::Ratio(number) => number.bytes(),
            Self::Text(text) => text.as_str().len(),
            Self::List(list) => list.weight(),
        }
    }

    /// Charges the steps for one pass over the whole value.
    pub fn visit(&self) -> Result<()> {
        meter::spend(self.weight() / SIZE)
    }

    /// How many lists deep the value goes.
    #[inline]
    pub fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.depth(),
            _ => 0,
        }
    }

    /// Whether holding a second reference would turn a change in place into a long copy.
    pub fn is_large_and_unshared(&self) -> bool {
        match self {
            Self::Text(text) => text.as_str().len() > SMALL * SIZE && Rc::strong_count(text) == 1,
            Self::List(list) => list.items().len() > SMALL && Rc::strong_count(list) == 1,
            _ => false,
        }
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
