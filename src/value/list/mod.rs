//! A list, which shares its items with its copies and its slices until one of them changes.

mod cells;

use std::cell::Cell;
use std::ops::{Deref, DerefMut, Range};
use std::rc::Rc;

pub use self::cells::MAX_NESTING;
use self::cells::SMALL;
use super::types::{Cells, List, Slots};
use super::{Result, Text, Value, meter};

/// The limits are checked each time this many items have been written.
const PIECE: usize = 1 << 20;

type Spare = Cell<Option<Rc<Cells>>>;

thread_local! {
    /// The last two dropped lists of each small capacity. A loop that makes a short list in every
    /// pass would otherwise spend most of its time in the allocator.
    static SPARES: [[Spare; 2]; 33] = const { [const { [Cell::new(None), Cell::new(None)] }; 33] };
}

impl Deref for List {
    type Target = Cells;

    #[inline(always)]
    fn deref(&self) -> &Cells {
        &self.0
    }
}

impl DerefMut for List {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Cells {
        Rc::get_mut(&mut self.0).expect("nothing else holds it")
    }
}

impl Drop for List {
    #[inline]
    fn drop(&mut self) {
        if !self.is_shared() {
            self.recycle();
        }
    }
}

impl List {
    pub fn new() -> Self {
        Self::empty(2)
    }

    #[inline]
    pub fn with_capacity(count: usize) -> Result<Self> {
        if count > 2 {
            meter::afford_list(count)?;
        }
        Ok(Self::empty(count.max(2)))
    }

    #[inline(never)]
    fn empty(capacity: usize) -> Self {
        let spare = SPARES.try_with(|spares| {
            let [last, earlier] = spares.get(capacity)?;
            last.replace(earlier.take())
        });
        let new = || Rc::new(Cells::with_capacity(capacity));
        let cells = spare.ok().flatten().unwrap_or_else(new);
        meter::resize(0, cells.slots.bytes());
        Self(cells)
    }

    #[inline(never)]
    fn recycle(&mut self) {
        meter::resize(self.slots.bytes(), 0);
        if let Some(capacity) = self.clear() {
            _ = SPARES.try_with(|spares| {
                if let Some([last, earlier]) = spares.get(capacity) {
                    earlier.set(last.replace(Some(Rc::clone(&self.0))));
                }
            });
        }
    }

    #[inline(always)]
    fn is_shared(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    /// Whether no other list shares these items.
    #[inline]
    pub fn is_own(&self) -> bool {
        !self.is_shared() && !matches!(self.slots, Slots::Shared(..))
    }

    pub(super) fn is_copy_of(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    #[inline]
    pub fn of_integers(numbers: impl ExactSizeIterator<Item = i64>) -> Result<Self> {
        Self::of_inline(numbers.map(Value::Int))
    }

    /// The digits of a number in a base from 2 up. 0 has one.
    #[inline]
    pub fn of_digits(mut number: u64, base: u64) -> Result<Self> {
        let count = match base {
            2 => number.max(1).ilog2(),
            10 => number.max(1).ilog10(),
            _ => number.max(1).ilog(base),
        };
        if base == 2 {
            number <<= u64::BITS - 1 - count;
            return Self::of_integers((0..count + 1).map(move |_| {
                number = number.rotate_left(1);
                (number & 1) as i64
            }));
        }
        let mut digits = Self::of_integers((0..count + 1).map(move |_| {
            let digit = number % base;
            number /= base;
            digit as i64
        }))?;
        digits.rearrange(<[Value]>::reverse);
        Ok(digits)
    }

    pub fn of_codes(text: &Text) -> Result<Self> {
        match text.is_ascii() {
            true => Self::of_integers(text.as_bytes().iter().map(|&byte| byte.into())),
            false => Self::collect(text.chars().map(|character| character as i64)),
        }
    }

    /// The items must own no memory. This is several times quicker than pushing each.
    #[inline]
    pub(super) fn of_inline(mut items: impl ExactSizeIterator<Item = Value>) -> Result<Self> {
        meter::afford_list(items.len())?;
        meter::spend(items.len())?;
        let mut list = Self::empty(items.len().max(2));
        match &mut list.slots {
            Slots::Few(count, slots) => {
                *count = items.len() as u8;
                for slot in slots {
                    std::mem::forget(items.next().map(|item| std::mem::replace(slot, item)));
                }
            }
            Slots::Many(slots) if items.len() < PIECE => slots.extend(items),
            Slots::Many(slots) => {
                while items.len() > 0 {
                    slots.extend(items.by_ref().take(PIECE));
                    meter::poll()?;
                }
            }
            Slots::Shared(..) => {}
        }
        Ok(list)
    }

    /// Makes a list of items that all come from this list.
    #[inline]
    pub fn some_of<'a>(&self, items: impl ExactSizeIterator<Item = &'a Value>) -> Result<Self> {
        match self.is_all_inline() {
            true => Self::of_inline(items.cloned()),
            false => Self::collect(items),
        }
    }

    /// A copy of some items, with room for so many more.
    fn copy(&self, range: Range<usize>, room: usize) -> Result<Self> {
        let items = &self.items()[range.clone()];
        if room == 0 && self.is_all_inline() {
            return Self::of_inline(items.iter().cloned());
        }
        meter::spend(range.len())?;
        let mut copy = Self::with_capacity(range.len() + room)?;
        match &mut copy.slots {
            Slots::Many(slots) => {
                for piece in items.chunks(PIECE) {
                    slots.extend_from_slice(piece);
                    meter::spend(piece.len() / SMALL)?;
                }
                (copy.contents, copy.deepest) = (self.contents_of(&range)?, self.deepest);
            }
            _ => copy.extend(items)?,
        }
        Ok(copy)
    }

    /// The items in a range. Unless they are few, they are shared, and keep all the list alive.
    #[inline]
    pub fn slice(&self, range: Range<usize>) -> Result<Self> {
        if range.len() <= SMALL {
            return self.copy(range, 0);
        }
        let whole = match &self.slots {
            Slots::Shared(Value::List(whole), _) => whole,
            _ => self,
        };
        let (contents, mut slice) = (self.contents_of(&range)?, Self::new());
        *slice = Cells {
            slots: Slots::Shared(whole.clone().into(), self.start + range.end),
            start: self.start + range.start,
            contents,
            deepest: self.deepest,
        };
        Ok(slice)
    }

    /// Leaves only the items in a range, and keeps alive at most four times as many.
    pub fn keep(&mut self, range: Range<usize>) -> Result<()> {
        *self = match self.slots {
            Slots::Many(_) if !self.is_shared() => return self.cut(range),
            _ if range.len() < self.storage().len() / 4 => self.copy(range, 0)?,
            _ => self.slice(range)?,
        };
        Ok(())
    }

    /// Makes the list safe to change, by copying its items if they are shared.
    #[inline]
    pub fn unshare(&mut self) -> Result<&mut Self> {
        if !self.is_own() {
            *self = self.own_items()?;
        }
        Ok(self)
    }

    /// A slice that has outlived all the other users of its items takes them over.
    fn own_items(&mut self) -> Result<Self> {
        let (start, length) = (self.start, self.len());
        if !self.is_shared()
            && let Slots::Shared(Value::List(whole), _) = &mut self.slots
            && !whole.is_shared()
        {
            let skipped = start - whole.start;
            whole.cut(skipped..skipped + length)?;
            return Ok(whole.clone());
        }
        self.copy(0..length, usize::from(length > 2))
    }
}

impl Value {
    pub fn pair(first: Self, second: Self) -> Result<Self> {
        let mut pair = List::new();
        meter::spend(2)?;
        pair.push(first)?;
        pair.push(second).map(|()| pair.into())
    }
}
