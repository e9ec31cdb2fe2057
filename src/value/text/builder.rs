//! Builds a string, paying for its steps and memory as it grows.

use std::cell::Cell;

use super::long::Long;
use super::string::Text;
use crate::value::Result;
use crate::value::meter::{self, Charge, SIZE};

/// Bytes between looks at the limits. A buffer of this size is kept for the next builder.
const STRETCH: usize = 2048;

thread_local! {
    static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

pub struct TextBuilder {
    /// The last stretch, which is UTF-8 after each whole push.
    bytes: Vec<u8>,
    /// All before that, and its length in characters.
    earlier: (String, usize),
    charge: Charge,
}

impl TextBuilder {
    #[inline]
    pub fn new() -> Self {
        let mut bytes = SPARE.take();
        bytes.reserve_exact(STRETCH);
        Self {
            bytes,
            earlier: Default::default(),
            charge: Charge::default(),
        }
    }

    /// Fails at once if so many bytes cannot fit.
    pub fn with_capacity(size: usize) -> Result<Self> {
        let mut builder = Self::new();
        builder.reserve(size, 0).map(|()| builder)
    }

    fn reserve(&mut self, more: usize, wanted: usize) -> Result<()> {
        let earlier = &mut self.earlier.0;
        let spare = earlier.capacity() - earlier.len();
        if more > spare && earlier.len().saturating_add(more) > STRETCH / 2 {
            let capacity = earlier.capacity() + meter::growth(more - spare, wanted)?;
            self.charge.reach(capacity)?;
            earlier.reserve_exact(capacity - earlier.len());
        }
        Ok(())
    }

    /// Adds the last stretch, and then some bytes, to all before them.
    #[cold]
    fn settle(&mut self, more: &[u8]) -> Result<()> {
        self.reserve(self.bytes.len() + more.len(), self.earlier.0.len() / 2)?;
        for mut rest in [&self.bytes, more] {
            while !rest.is_empty() {
                let is_start = |place: &usize| rest.get(*place).is_none_or(|it| it >> 6 != 2);
                let end = (rest.len().min(1 << 16)..).find(is_start).unwrap_or(0);
                let piece = str::from_utf8(&rest[..end]).unwrap_or_default();
                meter::spend(end / SIZE)?;
                self.earlier.0.push_str(piece);
                self.earlier.1 += piece.chars().count();
                rest = &rest[end..];
            }
        }
        self.bytes.clear();
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn push_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        match bytes {
            _ if self.bytes.len() + bytes.len() > STRETCH => return self.settle(bytes),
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
            // A whole word and then less, as a copy of any size is a call.
            Text::Short(short) if self.bytes.len() + size_of::<u64>() <= STRETCH => {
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
        if size <= STRETCH / 16 {
            return (0..times.min(size)).try_for_each(|_| self.push_bytes(text));
        }
        meter::afford(size)?;
        self.reserve(self.bytes.len() + size, 0)?;
        let batch = (STRETCH / text.len()).clamp(1, times);
        let several = if batch > 1 { &text.repeat(batch) } else { text };
        (0..times / batch).try_for_each(|_| self.push_bytes(several))?;
        self.push_bytes(&several[..times % batch * text.len()])
    }

    #[inline]
    pub fn finish(mut self) -> Result<Text> {
        let text = if self.earlier.0.is_empty() {
            meter::spend(self.bytes.len() / SIZE)?;
            Text::copy_of(&self.bytes)
        } else {
            self.settle(&[])?;
            self.earlier.0.shrink_to_fit();
            Long::counted(self.earlier.0, self.earlier.1).into()
        };
        self.bytes.clear();
        SPARE.set(self.bytes);
        Ok(text)
    }
}
