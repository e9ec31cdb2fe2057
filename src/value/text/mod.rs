//! Strings. A short one lives inside its value, and allocates nothing.

mod builder;
mod long;
mod marks;
mod short;

use std::ops::{Deref, Range};
use std::rc::Rc;

pub use self::builder::TextBuilder;
use self::long::Long;
use self::short::Short;
use super::{Result, Value, meter};

/// Always `Short` if it fits.
#[derive(Clone)]
pub enum Text {
    Short(Short),
    Long(Rc<Long>),
}

impl Text {
    /// A copy, paid for.
    #[inline]
    pub fn new(text: &str) -> Result<Self> {
        meter::prepare_bytes(text.len()).map(|()| text.into())
    }

    /// From bytes that are UTF-8.
    #[inline]
    fn copy_of(bytes: &[u8]) -> Self {
        match Short::new(bytes) {
            Some(short) => Self::Short(short),
            None => Long::new(str::from_utf8(bytes).unwrap_or_default().into()).into(),
        }
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        match self {
            Self::Short(short) => str::from_utf8(short.as_bytes()).unwrap_or_default(),
            Self::Long(long) => long.as_str(),
        }
    }

    /// Quicker than [`Self::as_str`].
    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Short(short) => short.as_bytes(),
            Self::Long(long) => long.as_str().as_bytes(),
        }
    }

    /// In characters.
    #[inline(always)]
    pub fn length(&self) -> usize {
        match self {
            Self::Short(short) => short.length(),
            Self::Long(long) => long.length(),
        }
    }

    #[inline(always)]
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
    fn bytes_of(&self, range: &Range<usize>) -> Result<Range<usize>> {
        Ok(match self {
            _ if self.is_ascii() => range.clone(),
            Self::Long(long) => long.offset(range.start)?..long.offset(range.end)?,
            Self::Short(_) => marks::ahead(self, range.start)..marks::ahead(self, range.end),
        })
    }

    /// The character at an index that lies within the string.
    #[inline]
    pub fn character(&self, index: usize) -> Result<Self> {
        match self.is_ascii() {
            true => Ok(Self::Short(char::from(self.as_bytes()[index]).into())),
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

    /// Leaves only the characters in a range, and keeps alive at most four times as many.
    pub fn keep(&mut self, range: Range<usize>) -> Result<()> {
        let bytes = self.bytes_of(&range)?;
        match self {
            Self::Long(long) if bytes.len() > Short::MOST => Long::keep(long, range, bytes)?,
            _ => *self = Self::copy_of(&self.as_bytes()[bytes]),
        }
        Ok(())
    }

    /// Puts other text in the place of some characters. At either end, or if the bytes are as
    /// many, only the new text is written.
    #[inline]
    pub fn splice(&mut self, range: Range<usize>, new: &Self) -> Result<()> {
        let bytes = self.bytes_of(&range)?;
        let size = self.as_bytes().len() - bytes.len() + new.as_bytes().len();
        match self {
            Self::Long(long) if size > Short::MOST => {
                Long::splice(long, range, bytes, new, new.length())
            }
            _ => {
                let old = self.as_bytes();
                let parts = [&old[..bytes.start], new.as_bytes(), &old[bytes.end..]];
                let mut built = TextBuilder::new();
                parts.iter().try_for_each(|part| built.push_bytes(part))?;
                *self = built.finish()?;
                Ok(())
            }
        }
    }

    #[inline]
    pub fn append(&mut self, more: &Self) -> Result<()> {
        if let (Self::Short(short), Self::Short(more)) = (&mut *self, more)
            && let Some(both) = short.followed_by(*more)
        {
            *short = both;
            return Ok(());
        }
        self.splice(self.length()..self.length(), more)
    }

    pub fn reversed(&self) -> Result<Self> {
        match self {
            Self::Short(short) if self.is_ascii() => Ok(Self::Short(short.reversed())),
            _ if self.is_ascii() => self.with_ascii(|bytes| {
                bytes.reverse();
                Ok(())
            }),
            _ => {
                let mut reversed = TextBuilder::with_capacity(self.len())?;
                self.chars().rev().try_for_each(|it| reversed.push(it))?;
                reversed.finish()
            }
        }
    }

    /// An ASCII string with its bytes changed, into ASCII again.
    #[inline]
    pub fn with_ascii(&self, change: impl FnOnce(&mut [u8]) -> Result<()>) -> Result<Self> {
        if let &Self::Short(mut short) = self {
            change(short.as_bytes_mut())?;
            return Ok(Self::Short(short));
        }
        meter::prepare_bytes(self.length())?;
        let mut bytes = Vec::with_capacity(self.length());
        for piece in self.as_bytes().chunks(1 << 20) {
            bytes.extend_from_slice(piece);
            meter::spend(piece.len() / 64)?;
        }
        change(&mut bytes)?;
        let string = String::from_utf8(bytes).unwrap_or_default();
        Ok(Long::counted(string, self.length()).into())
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

impl Value {
    /// For a string that was built elsewhere. Commands build theirs with a [`TextBuilder`].
    pub fn text(mut string: String) -> Result<Self> {
        meter::prepare_bytes(string.len())?;
        if string.len() <= Short::MOST {
            return Ok(string.as_str().into());
        }
        string.shrink_to_fit();
        Ok(Self::Text(Long::new(string).into()))
    }
}

impl From<Text> for Value {
    #[inline]
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<char> for Value {
    #[inline(always)]
    fn from(character: char) -> Self {
        Self::Text(Text::Short(character.into()))
    }
}

impl From<&str> for Value {
    #[inline]
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
