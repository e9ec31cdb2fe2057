//! Builds a string, paying for its steps and memory as it grows.

use std::cell::Cell;

use super::Text;
use super::long::Long;
use crate::value::meter::{self, Charge};
use crate::value::{Result, SIZE};

/// A buffer up to this size is free, and is kept for the next builder.
const FREE_BYTES: usize = 256;
/// Bytes between looks at the limits.
const STRETCH: usize = 4096;

thread_local! {
    static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

pub struct TextBuilder {
    /// UTF-8, after each whole push.
    bytes: Vec<u8>,
    /// The size up to which all is paid.
    paid: usize,
    charge: Charge,
}

impl TextBuilder {
    #[inline]
    pub fn new() -> Self {
        let mut bytes = SPARE.take();
        bytes.reserve_exact(FREE_BYTES);
        Self {
            bytes,
            paid: FREE_BYTES,
            charge: Charge::default(),
        }
    }

    /// Fails at once if so many bytes cannot fit.
    pub fn with_capacity(size: usize) -> Result<Self> {
        let mut builder = Self::new();
        if size > FREE_BYTES {
            builder.charge.reach(size)?;
            builder.bytes.reserve_exact(size);
        }
        Ok(builder)
    }

    #[inline(always)]
    fn prepare(&mut self, more: usize) -> Result<()> {
        match self.bytes.len() + more > self.paid {
            true => self.pay(more),
            false => Ok(()),
        }
    }

    #[cold]
    fn pay(&mut self, more: usize) -> Result<()> {
        let (size, capacity) = (self.bytes.len() + more, self.bytes.capacity());
        if size > capacity {
            let capacity = capacity + meter::growth(size - capacity, capacity / 2)?;
            self.charge.reach(capacity)?;
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        let paid = self.bytes.capacity().min(size + STRETCH);
        meter::spend((paid - std::mem::replace(&mut self.paid, paid)) / SIZE)
    }

    #[inline(always)]
    pub(super) fn push_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.prepare(bytes.len())?;
        match bytes {
            [] => {}
            [only] => self.bytes.push(*only),
            _ => self.bytes.extend_from_slice(bytes),
        }
        Ok(())
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) -> Result<()> {
        self.push_bytes(text.as_bytes())
    }

    #[inline(always)]
    pub fn push_text(&mut self, text: &Text) -> Result<()> {
        match text {
            // A whole word and then less, as a copy of any size is a call.
            Text::Short(short) if self.bytes.len() + size_of::<u64>() <= self.paid => {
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
        let (start, size) = (self.bytes.len(), text.as_bytes().len());
        let all = size.saturating_mul(times);
        meter::afford(all)?;
        self.prepare(all)?;
        self.bytes
            .extend_from_slice(&text.as_bytes()[..size.min(all)]);
        while let done = self.bytes.len() - start
            && done < all
        {
            (self.bytes).extend_from_within(start..start + done.min(all - done));
        }
        Ok(())
    }

    #[inline]
    pub fn finish(self) -> Result<Text> {
        let mut bytes = self.bytes;
        if bytes.len() > FREE_BYTES {
            bytes.shrink_to_fit();
            return Ok(Long::new(String::from_utf8(bytes).unwrap_or_default()).into());
        }
        let text = Text::copy_of(&bytes);
        meter::spend(bytes.len() / SIZE)?;
        if bytes.capacity() <= FREE_BYTES {
            bytes.clear();
            SPARE.set(bytes);
        }
        Ok(text)
    }
}
