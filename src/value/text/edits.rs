//! Changes to a string.

use std::ops::Range;
use std::rc::Rc;

use super::builder::TextBuilder;
use super::long::Long;
use super::short::Short;
use super::string::Text;
use crate::value::Result;
use crate::value::meter::{self, VALUE_SIZE};

impl Text {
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
        if let Self::Long(long) = self
            && Rc::get_mut(long).is_some_and(|long| long.append(more, more.length()))
        {
            return meter::spend(more.as_bytes().len() / VALUE_SIZE);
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

    /// Copies an ASCII string and changes its bytes, which must stay ASCII.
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
