//! A string on the heap, which changes at both ends in constant time and shares its slices.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::offsets::{CharOffsets, STRIDE, ahead, behind};
use crate::value::Result;
use crate::value::meter::{self, OVERHEAD, VALUE_SIZE};

pub struct Long {
    store: Store,
    /// Where the text starts in the buffer. In an `Own` buffer, earlier bytes are room to grow
    /// into.
    start: usize,
    /// The number of characters.
    length: usize,
}

enum Store {
    Own(String, OnceCell<Box<RefCell<CharOffsets>>>),
    /// Part of a string with its own buffer.
    Shared {
        whole: Rc<Long>,
        end: usize,
        /// How many characters of the whole come before it.
        skipped: usize,
    },
}

impl Long {
    #[inline]
    fn of(store: Store, start: usize, length: usize) -> Self {
        let long = Self {
            store,
            start,
            length,
        };
        meter::resize(0, long.bytes());
        long
    }

    pub fn new(string: String) -> Self {
        let length = string.chars().count();
        Self::counted(string, length)
    }

    pub fn counted(string: String, length: usize) -> Self {
        Self::of(Store::Own(string, OnceCell::new()), 0, length)
    }

    #[inline]
    fn bytes(&self) -> usize {
        match &self.store {
            Store::Own(buffer, _) => OVERHEAD + buffer.capacity(),
            Store::Shared { .. } => OVERHEAD,
        }
    }

    fn buffer(&self) -> &str {
        match &self.store {
            Store::Own(buffer, _) => buffer,
            Store::Shared { whole, .. } => whole.buffer(),
        }
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.store {
            Store::Own(buffer, _) => &buffer[self.start..],
            Store::Shared { whole, end, .. } => &whole.buffer()[self.start..*end],
        }
    }

    /// Quicker than [`Self::as_str`].
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.store {
            Store::Own(buffer, _) => &buffer.as_bytes()[self.start..],
            Store::Shared { .. } => self.as_str().as_bytes(),
        }
    }

    #[inline]
    pub fn length(&self) -> usize {
        self.length
    }

    /// How many bytes come before the character at an index, which may be the length.
    pub fn offset(&self, index: usize) -> Result<usize> {
        Ok(match &self.store {
            _ if index <= STRIDE => ahead(self.as_str(), index),
            _ if self.length - index <= STRIDE => behind(self.as_str(), self.length - index),
            Store::Shared { whole, skipped, .. } => {
                whole.start + whole.offset(skipped + index)? - self.start
            }
            Store::Own(buffer, offsets) => {
                let mut offsets = offsets.get_or_init(Box::default).borrow_mut();
                offsets.offset(buffer, self.start, index)? - self.start
            }
        })
    }

    /// Here and below, a range is given both in characters and in bytes.
    #[inline]
    pub fn slice(long: &Rc<Self>, range: Range<usize>, bytes: Range<usize>) -> Self {
        let (whole, skipped) = match &long.store {
            Store::Shared { whole, skipped, .. } => (whole, *skipped),
            Store::Own(..) => (long, 0),
        };
        let store = Store::Shared {
            whole: Rc::clone(whole),
            end: long.start + bytes.end,
            skipped: skipped + range.start,
        };
        Self::of(store, long.start + bytes.start, range.len())
    }

    fn copy(text: &str, length: usize, room: usize) -> Result<Rc<Self>> {
        meter::prepare_bytes(text.len() + room)?;
        let mut buffer = String::with_capacity(text.len() + room);
        buffer.push_str(text);
        let store = Store::Own(buffer, OnceCell::new());
        Ok(Rc::new(Self::of(store, 0, length)))
    }

    pub fn keep(long: &mut Rc<Self>, range: Range<usize>, bytes: Range<usize>) -> Result<()> {
        if bytes.len() < long.buffer().len() / 4 {
            *long = Self::copy(&long.as_str()[bytes], range.len(), 0)?;
        } else if let Some(own) = Rc::get_mut(long).filter(|it| it.is_own()) {
            own.cut(range, bytes);
        } else {
            *long = Rc::new(Self::slice(long, range, bytes));
        }
        Ok(())
    }

    fn is_own(&self) -> bool {
        matches!(self.store, Store::Own(..))
    }

    /// Drops the text outside a range. The string must have its own buffer.
    fn cut(&mut self, range: Range<usize>, bytes: Range<usize>) {
        let before = self.bytes();
        if let Store::Own(buffer, offsets) = &mut self.store {
            buffer.truncate(self.start + bytes.end);
            if buffer.capacity() / 4 > buffer.len() {
                buffer.shrink_to(2 * buffer.len());
            }
            if let Some(offsets) = offsets.get_mut() {
                offsets.get_mut().cut(range.start, buffer.len());
            }
        }
        (self.start, self.length) = (self.start + bytes.start, range.len());
        meter::resize(before, self.bytes());
    }

    /// A slice that has outlived all the other users of its buffer takes that over.
    fn unshared(long: &mut Rc<Self>, room: usize) -> Result<Rc<Self>> {
        let (start, length) = (long.start, long.length);
        if let Some(slice) = Rc::get_mut(long)
            && let Store::Shared {
                whole: shared,
                end,
                skipped,
            } = &mut slice.store
            && let Some(whole) = Rc::get_mut(shared)
        {
            let bytes = start - whole.start..*end - whole.start;
            whole.cut(*skipped..*skipped + length, bytes);
            return Ok(Rc::clone(shared));
        }
        Self::copy(long.as_str(), length, room)
    }

    /// Appends text of `added` characters if the buffer has room, and says whether it had.
    #[inline]
    pub fn append(&mut self, new: &str, added: usize) -> bool {
        match &mut self.store {
            Store::Own(buffer, _) if buffer.capacity() - buffer.len() >= new.len() => {
                buffer.push_str(new);
                self.length += added;
                true
            }
            _ => false,
        }
    }

    /// `added` is the length of the new text.
    pub fn splice(
        long: &mut Rc<Self>,
        range: Range<usize>,
        bytes: Range<usize>,
        new: &str,
        added: usize,
    ) -> Result<()> {
        if Rc::strong_count(long) > 1 || !long.is_own() {
            *long = Self::unshared(long, new.len())?;
        }
        meter::spend(new.len() / VALUE_SIZE)?;
        let long = Rc::get_mut(long).expect("nothing else holds it");
        let before = long.bytes();
        let written = long.write(range.len(), bytes, new, added);
        meter::resize(before, long.bytes());
        written.map(|()| long.length = long.length - range.len() + added)
    }

    fn write(&mut self, gone: usize, bytes: Range<usize>, new: &str, added: usize) -> Result<()> {
        let Self { store, start, .. } = self;
        let Store::Own(buffer, offsets) = store else {
            unreachable!("it was unshared")
        };
        let size = buffer.len() - *start;
        if bytes.end == 0 && size > 0 {
            if *start < new.len() {
                let gap = meter::growth(new.len(), size / 2)?;
                buffer.reserve_exact(gap);
                buffer.insert_str(0, &" ".repeat(gap));
                (*start, *offsets) = (*start + gap, OnceCell::new());
            }
            // The unused bytes must stay whole characters.
            let from = buffer.floor_char_boundary(*start - new.len());
            let filler = &"   "[..*start - new.len() - from];
            buffer.replace_range(from..*start, &[filler, new].concat());
            *start -= new.len();
            if let Some(offsets) = offsets.get_mut() {
                offsets.get_mut().shift(added);
            }
            return Ok(());
        }
        let more = new.len().saturating_sub(bytes.len());
        if buffer.capacity() - buffer.len() < more && *start > size {
            buffer.drain(..std::mem::take(start));
            offsets.take();
        }
        if buffer.capacity() - buffer.len() < more {
            buffer.reserve_exact(meter::growth(more, size / 2)?);
        }
        if bytes.start == size {
            buffer.push_str(new);
            return Ok(());
        }
        if bytes.len() != new.len() || gone != added {
            meter::spend((size - bytes.end) / VALUE_SIZE)?;
            if let Some(offsets) = offsets.get_mut() {
                offsets.get_mut().cut(0, *start + bytes.start);
            }
        }
        buffer.replace_range(*start + bytes.start..*start + bytes.end, new);
        Ok(())
    }
}

impl Drop for Long {
    #[inline]
    fn drop(&mut self) {
        meter::resize(self.bytes(), 0);
    }
}
