//! A string that knows its length, so that ASCII is indexed in constant time.

use std::ops::Range;
use std::rc::Rc;

use super::meter::{self, Charge};
use super::{Result, SIZE, SMALL, Value};

pub struct Text {
    string: String,
    length: usize,
    charge: Charge,
}

thread_local! {
    /// Shared, so that taking a string apart allocates nothing for each character.
    static ASCII: [Rc<Text>; 128] =
        std::array::from_fn(|code| Rc::new(Text::new(char::from(code as u8).into())));
}

impl Text {
    fn new(string: String) -> Self {
        Self {
            length: string.chars().count(),
            charge: Charge::record(string.len()),
            string,
        }
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// In characters.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The characters in a range, which must lie within the string.
    pub fn slice(&self, range: Range<usize>) -> Result<&str> {
        if self.length == self.string.len() {
            return Ok(&self.string[range]);
        }
        meter::spend(range.end / SIZE)?;
        let skip = |text: &str, count: usize| {
            let offset = text.char_indices().nth(count);
            offset.map_or(text.len(), |(offset, _)| offset)
        };
        let rest = &self.string[skip(&self.string, range.start)..];
        Ok(&rest[..skip(rest, range.len())])
    }

    /// In place, unless the string is shared.
    pub fn append(text: &mut Rc<Self>, more: &str) -> Result<()> {
        let end = text.string.len();
        Self::splice(text, end..end, more)
    }

    /// Puts a string in the place of the character at an index that lies within the text.
    pub fn replace(text: &mut Rc<Self>, index: usize, new: &str) -> Result<()> {
        let start = text.slice(0..index)?.len();
        Self::splice(text, start..text.string.ceil_char_boundary(start + 1), new)
    }

    fn splice(text: &mut Rc<Self>, bytes: Range<usize>, new: &str) -> Result<()> {
        if Rc::strong_count(text) > 1 && text.string.len() > SMALL * SIZE {
            meter::prepare_bytes(text.string.len())?;
        }
        let moved = if new.len() == bytes.len() {
            0
        } else {
            text.string.len() - bytes.end
        };
        meter::spend((new.len() + moved) / SIZE)?;
        let text = Rc::make_mut(text);
        text.charge.grow(new.len().saturating_sub(bytes.len()))?;
        text.length =
            text.length + new.chars().count() - text.string[bytes.clone()].chars().count();
        match bytes.start == text.string.len() {
            true => text.string.push_str(new),
            false => text.string.replace_range(bytes, new),
        }
        Ok(())
    }
}

impl Clone for Text {
    fn clone(&self) -> Self {
        Self::new(self.string.clone())
    }
}

impl Value {
    /// A string that a command has made. One far larger than the command's arguments must be
    /// checked with [`meter::afford`] before it is built.
    pub fn text(string: String) -> Result<Self> {
        meter::prepare_bytes(string.len())?;
        Ok(Self::Text(Rc::new(Text::new(string))))
    }
}

impl From<char> for Value {
    #[inline]
    fn from(character: char) -> Self {
        Self::Text(if character.is_ascii() {
            ASCII.with(|ascii| Rc::clone(&ascii[character as usize]))
        } else {
            Rc::new(Text::new(character.into()))
        })
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        match text.as_bytes() {
            [byte] => char::from(*byte).into(),
            _ => Self::Text(Rc::new(Text::new(text.into()))),
        }
    }
}
