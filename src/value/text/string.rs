//! A string in either of its forms.

use std::ops::{Deref, Range};
use std::rc::Rc;

use super::long::Long;
use super::offsets;
use super::short::Short;
use crate::value::{Result, meter};

/// A string is always `Short` if it fits.
#[derive(Clone)]
pub enum Text {
    Short(Short),
    Long(Rc<Long>),
}

impl Text {
    /// Copies the text, and charges for that.
    #[inline]
    pub fn new(text: &str) -> Result<Self> {
        meter::prepare_bytes(text.len()).map(|()| text.into())
    }

    /// The bytes must be UTF-8.
    #[inline]
    pub(super) fn copy_of(bytes: &[u8]) -> Self {
        match Short::new(bytes) {
            Some(short) => Self::Short(short),
            None => Long::new(str::from_utf8(bytes).unwrap_or_default().into()).into(),
        }
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        match self {
            Self::Short(short) => short.as_str(),
            Self::Long(long) => long.as_str(),
        }
    }

    /// Quicker than [`Self::as_str`].
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Short(short) => short.as_bytes(),
            Self::Long(long) => long.as_bytes(),
        }
    }

    /// The number of characters.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn length(&self) -> usize {
        match self {
            Self::Short(short) => short.length(),
            Self::Long(long) => long.length(),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_ascii(&self) -> bool {
        self.length() == self.as_bytes().len()
    }

    /// The characters, charged for as they are read.
    pub fn characters(&self) -> impl DoubleEndedIterator<Item = Result<char>> + Clone {
        let characters = self.as_str().char_indices();
        characters.map(|(at, it)| meter::spend(usize::from(at % 16 < 4)).map(|()| it))
    }

    /// Where the characters in a range, which must lie within the string, are among its bytes.
    #[inline]
    pub(super) fn bytes_of(&self, range: &Range<usize>) -> Result<Range<usize>> {
        Ok(match self {
            _ if self.is_ascii() => range.clone(),
            Self::Long(long) => long.offset(range.start)?..long.offset(range.end)?,
            Self::Short(_) => offsets::ahead(self, range.start)..offsets::ahead(self, range.end),
        })
    }

    /// The character at an index that lies within the string.
    #[inline]
    pub fn character(&self, index: usize) -> Result<Self> {
        match self.is_ascii() {
            true => Ok(Self::Short(char::from(self.as_bytes()[index] & 127).into())),
            false => self.slice(index..index + 1),
        }
    }

    /// Unless they are few, the characters are shared, and keep all the string alive.
    #[inline]
    pub fn slice(&self, range: Range<usize>) -> Result<Self> {
        let bytes = self.bytes_of(&range)?;
        Ok(match self {
            Self::Long(long) if bytes.len() > Short::MOST => Long::slice(long, range, bytes).into(),
            _ => Self::copy_of(&self.as_bytes()[bytes]),
        })
    }

    /// As [`Self::slice`], for a range of bytes.
    #[inline]
    pub fn between(&self, bytes: Range<usize>) -> Result<Self> {
        match Short::new(&self.as_bytes()[bytes.clone()]) {
            Some(short) => Ok(Self::Short(short)),
            None if self.is_ascii() => self.slice(bytes),
            None => Self::new(&self[bytes]),
        }
    }

    /// Leaves only the characters in a range, and keeps alive at most four times as many.
    pub fn keep(&mut self, range: Range<usize>) -> Result<()> {
        let bytes = self.bytes_of(&range)?;
        match self {
            Self::Long(long) if bytes.len() > Short::MOST => Long::keep(long, range, bytes)?,
            _ => *self = Self::copy_of(&self.as_bytes()[bytes]),
        }
        Ok(())
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl From<Long> for Text {
    #[inline]
    fn from(long: Long) -> Self {
        Self::Long(Rc::new(long))
    }
}

impl From<i64> for Text {
    #[inline]
    fn from(number: i64) -> Self {
        match Short::of_natural(number) {
            Some(short) => Self::Short(short),
            None => itoa::Buffer::new().format(number).into(),
        }
    }
}

impl From<&str> for Text {
    #[inline]
    fn from(text: &str) -> Self {
        match Short::new(text.as_bytes()) {
            Some(short) => Self::Short(short),
            None => Long::new(text.into()).into(),
        }
    }
}
