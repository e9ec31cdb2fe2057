//! Builds a string, paying for its steps and memory as it grows.

use std::cell::Cell;

use super::long::Long;
use super::string::Text;
use crate::value::Result;
use crate::value::meter::{self, Charge, VALUE_SIZE};

/// The limits are checked after this many bytes. A buffer of this size is kept for the next
/// builder.
const CHUNK: usize = 2048;

thread_local! {
    static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

pub struct TextBuilder {
    /// The latest chunk of text, which is UTF-8 after each whole push.
    bytes: Vec<u8>,
    /// The text before that chunk.
    earlier: String,
    /// The length of `earlier`, in characters.
    earlier_length: usize,
    charge: Charge,
}

impl TextBuilder {
    #[inline]
    pub fn new() -> Self {
        let mut bytes = SPARE.take();
        bytes.reserve_exact(CHUNK);
        Self {
            bytes,
            earlier: String::new(),
            earlier_length: 0,
            charge: Charge::default(),
        }
    }

    /// Fails at once if so many bytes cannot fit.
    pub fn with_capacity(size: usize) -> Result<Self> {
        let mut builder = Self::new();
        builder.reserve(size, 0).map(|()| builder)
    }

    fn reserve(&mut self, more: usize, wanted: usize) -> Result<()> {
        let earlier = &mut self.earlier;
        let spare = earlier.capacity() - earlier.len();
        if more > spare && earlier.len().saturating_add(more) > CHUNK / 2 {
            let capacity = earlier.capacity() + meter::growth(more - spare, wanted)?;
            self.charge.reach(capacity)?;
            earlier.reserve_exact(capacity - earlier.len());
        }
        Ok(())
    }

    /// Moves the latest chunk, and then `more`, to the end of the earlier text.
    #[cold]
    fn flush(&mut self, more: &[u8]) -> Result<()> {
        self.reserve(self.bytes.len() + more.len(), self.earlier.len() / 2)?;
        for mut rest in [&self.bytes, more] {
            while !rest.is_empty() {
                let is_start = |place: &usize| rest.get(*place).is_none_or(|it| it >> 6 != 2);
                let end = (rest.len().min(1 << 16)..).find(is_start).unwrap_or(0);
                let piece = str::from_utf8(&rest[..end]).unwrap_or_default();
                meter::spend(end / VALUE_SIZE)?;
                self.earlier.push_str(piece);
                self.earlier_length += piece.chars().count();
                rest = &rest[end..];
            }
        }
        self.bytes.clear();
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn push_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        match bytes {
            _ if self.bytes.len() + bytes.len() > CHUNK => return self.flush(bytes),
            [] => {}
            [only] => self.bytes.push(*only),
            _ => self.bytes.extend_from_slice(bytes),
        }
        Ok(())
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) -> Result<()> {
        self.push_bytes(text.as_bytes())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push_text(&mut self, text: &Text) -> Result<()> {
        match text {
            // Copying a whole word and truncating avoids the call that a variable size needs.
            Text::Short(short) if self.bytes.len() + size_of::<u64>() <= CHUNK => {
                let end = self.bytes.len() + short.as_bytes().len();
                self.bytes.extend_from_slice(&short.bits().to_le_bytes());
                self.bytes.truncate(end);
                Ok(())
            }
            _ => self.push_bytes(text.as_bytes()),
        }
    }

    #[inline]
    pub fn push(&mut self, character: char) -> Result<()> {
        match u8::try_from(character) {
            Ok(byte @ ..128) => self.push_bytes(&[byte]),
            _ => self.push_str(character.encode_utf8(&mut [0; 4])),
        }
    }

    /// Adds some text so many times over.
    pub fn repeat(&mut self, text: &Text, times: usize) -> Result<()> {
        let text = text.as_bytes();
        let size = text.len().saturating_mul(times);
        if size <= CHUNK / 16 {
            return (0..times.min(size)).try_for_each(|_| self.push_bytes(text));
        }
        meter::afford(size)?;
        self.reserve(self.bytes.len() + size, 0)?;
        let batch = (CHUNK / text.len()).clamp(1, times);
        let several = if batch > 1 { &text.repeat(batch) } else { text };
        (0..times / batch).try_for_each(|_| self.push_bytes(several))?;
        self.push_bytes(&several[..times % batch * text.len()])
    }

    #[inline]
    pub fn finish(mut self) -> Result<Text> {
        let text = if self.earlier.is_empty() {
            meter::spend(self.bytes.len() / VALUE_SIZE)?;
            Text::copy_of(&self.bytes)
        } else {
            self.flush(&[])?;
            self.earlier.shrink_to_fit();
            Long::counted(self.earlier, self.earlier_length).into()
        };
        self.bytes.clear();
        SPARE.set(self.bytes);
        Ok(text)
    }
}
