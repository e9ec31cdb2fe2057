//! A list that changes at both ends in constant time, shares its slices, and pays for its memory.

use std::ops::Range;
use std::rc::Rc;

use super::meter::{self, OVERHEAD};
use super::{Limit, Result, SIZE, SMALL, Text, Value, push_onto};

/// Dropping, printing and comparing all recurse this deep.
pub const MAX_NESTING: usize = 1000;

/// Items written between looks at the limits.
const PIECE: usize = 1 << 20;

const GAP: Value = Value::Int(0);

pub struct List {
    slots: Slots,
    /// Where the first item is. Any slots of its own before that are room to grow into.
    start: usize,
    /// The sum of the items' weights.
    contents: usize,
    /// The depth or more: taking an item out does not lower it.
    deepest: usize,
}

#[repr(u8)]
enum Slots {
    /// This many of them are in use.
    Few(u8, [Value; 2]),
    Many(Vec<Value>),
    /// Those of a list with `Many`, up to this one.
    Shared(Rc<List>, usize),
}

impl Slots {
    #[inline]
    fn bytes(&self) -> usize {
        match self {
            Self::Many(slots) => OVERHEAD + slots.capacity() * SIZE,
            _ => OVERHEAD,
        }
    }
}

impl List {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn of(slots: Slots) -> Self {
        meter::resize(0, slots.bytes());
        Self {
            slots,
            start: 0,
            contents: 0,
            deepest: 1,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new() -> Self {
        Self::of(Slots::Few(0, [GAP; 2]))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn with_capacity(count: usize) -> Result<Self> {
        if count <= 2 {
            return Ok(Self::new());
        }
        meter::afford_list(count)?;
        Ok(Self::of(Slots::Many(Vec::with_capacity(count))))
    }

    #[inline]
    pub fn of_integers(numbers: impl ExactSizeIterator<Item = i64>) -> Result<Self> {
        Self::of_inline(numbers.map(Value::Int))
    }

    /// The digits of a number in a base from 2 up. 0 has one.
    #[inline]
    pub fn of_digits(mut number: u64, base: u64) -> Result<Self> {
        if base == 2 {
            let places = (0..number.max(1).ilog2() + 1).rev();
            return Self::of_integers(places.map(|place| (number >> place & 1) as i64));
        }
        let count = match base {
            10 => number.max(1).ilog10(),
            _ => number.max(1).ilog(base),
        };
        let mut digits = Self::of_integers((0..count + 1).map(|_| {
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

    /// Several times quicker than pushing each, for items that own nothing.
    #[inline]
    pub(super) fn of_inline(mut items: impl ExactSizeIterator<Item = Value>) -> Result<Self> {
        meter::afford_list(items.len())?;
        meter::spend(items.len())?;
        Ok(Self::of(match items.len() {
            count @ ..=2 => {
let mut next = || items.next().unwrap_or(GAP);
Slots::Few(count as u8, [next(), next()])
},
            ..PIECE => Slots::Many(items.collect()),
            count => {
                let mut slots = Vec::with_capacity(count);
                while items.len() > 0 {
                    slots.extend(items.by_ref().take(PIECE));
                    meter::poll()?;
                }
                Slots::Many(slots)
            }
        }))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn items(&self) -> &[Value] {
        match &self.slots {
            Slots::Many(slots) => &slots[self.start..],
            Slots::Few(count, slots) => &slots[..usize::from(*count)],
            Slots::Shared(whole, end) => &whole.storage()[self.start..*end],
        }
    }

    fn storage(&self) -> &[Value] {
        match &self.slots {
            Slots::Many(slots) => slots,
            Slots::Few(_, slots) => slots,
            Slots::Shared(whole, _) => whole.storage(),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn len(&self) -> usize {
        self.items().len()
    }

    #[inline]
    pub(super) fn weight(&self) -> usize {
        self.len() * SIZE + self.contents
    }

    /// Whether it is known, without looking, that no item is a list.
    #[inline]
    pub(super) fn is_surely_flat(&self) -> bool {
        self.deepest == 1
    }

    pub(super) fn depth(&self) -> Result<usize> {
        let mut depth = 1;
        for item in self.items() {
            if depth == self.deepest {
                break;
            }
            meter::spend(1)?;
            match item {
                Value::List(list) if list.deepest >= depth => depth = depth.max(list.depth()? + 1),
                _ => {}
            }
        }
        Ok(depth)
    }

    /// Accounts for an item that is about to be put in.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn admit(&mut self, item: &Value) -> Result<()> {
        match item.is_inline() {
            true => Ok(()),
            false => self.admit_heavy(item),
        }
    }

    fn admit_heavy(&mut self, item: &Value) -> Result<()> {
        if let Value::List(list) = item {
            let depth = match list.deepest {
                MAX_NESTING.. => list.depth()?,
                bound => bound,
            };
            if depth >= MAX_NESTING {
                return Err(Limit::ValueNesting(MAX_NESTING).into());
            }
            self.deepest = self.deepest.max(depth + 1);
        }
        let weight = item.weight();
        meter::afford_alone(self.weight() + weight)?;
        meter::afford(0)?;
        self.contents += weight;
        Ok(())
    }

    /// Changes the slots, which are first made a vector of its own, and counts their new size.
    fn reshape<T>(&mut self, change: impl FnOnce(&mut Vec<Value>, &mut usize) -> T) -> T {
        let before = self.slots.bytes();
        let mut slots = match &mut self.slots {
            Slots::Many(slots) => std::mem::take(slots),
            _ => {
                let mut slots = Vec::with_capacity(self.len().max(4));
                slots.extend_from_slice(self.items());
                self.start = 0;
                slots
            }
        };
        let result = change(&mut slots, &mut self.start);
        self.slots = Slots::Many(slots);
        meter::resize(before, self.slots.bytes());
        result
    }

    /// Makes room at the end.
    fn reserve(&mut self, more: usize) -> Result<()> {
        self.reshape(|slots, start| {
            if slots.capacity() - slots.len() < more && *start > slots.len() / 2 {
                slots.drain(..std::mem::take(start));
            }
            let spare = slots.capacity() - slots.len();
            if spare < more {
                let wanted = (slots.len() / 2).max(4) * SIZE;
                slots.reserve_exact(spare + meter::growth((more - spare) * SIZE, wanted)? / SIZE);
            }
            Ok(())
        })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push(&mut self, item: Value) -> Result<()> {
        match &mut self.slots {
            Slots::Many(slots) if item.is_inline() && slots.len() < slots.capacity() => {
                push_onto(slots, item);
                Ok(())
            }
            Slots::Few(count @ ..2, slots) if item.is_inline() => {
                std::mem::forget(std::mem::replace(&mut slots[usize::from(*count)], item));
                *count += 1;
                Ok(())
            }
            _ => self.push_otherwise(item),
        }
    }

    #[inline(never)]
    fn push_otherwise(&mut self, item: Value) -> Result<()> {
        self.admit(&item)?;
        match &mut self.slots {
            Slots::Many(slots) if slots.len() < slots.capacity() => push_onto(slots, item),
            Slots::Few(count @ ..2, slots) => {
                slots[usize::from(*count)].set(item);
                *count += 1;
            }
            _ => {
                self.reserve(1)?;
                self.reshape(|slots, _| slots.push(item));
            }
        }
        Ok(())
    }

    /// Takes an item out, and leaves 0 in its place.
    #[inline]
    pub fn take(&mut self, index: usize) -> Value {
        let item = self.rearrange(|items| items[index].take());
        self.contents -= item.weight();
        item
    }

    pub fn extend(&mut self, items: &[Value]) -> Result<()> {
        meter::spend(items.len())?;
        if self.len() + items.len() > 2 && items.len() > 1 {
            self.reserve(items.len())?;
        }
        items.iter().try_for_each(|item| self.push(item.clone()))
    }

    /// Moves the items on the nearer side.
    pub fn insert(&mut self, index: usize, item: Value) -> Result<()> {
        let length = self.len();
        meter::spend(index.min(length - index) / SMALL)?;
        if length <= SMALL || index >= length / 2 {
            self.push(item)?;
            self.rearrange(|items| items[index..].rotate_right(1));
            return Ok(());
        }
        self.admit(&item)?;
        self.reshape(|slots, start| {
            if *start == 0 {
                *start = meter::growth(SIZE, length / 2 * SIZE)? / SIZE;
                slots.reserve_exact(*start);
                slots.splice(..0, std::iter::repeat_n(GAP, *start));
            }
            *start -= 1;
            slots[*start] = item;
            slots[*start..=*start + index].rotate_left(1);
            Ok(())
        })
    }

    /// Moves the items on the nearer side.
    pub fn remove(&mut self, index: usize) -> Result<()> {
        let length = self.len();
        meter::spend(index.min(length - index) / SMALL)?;
        if index < length / 2 {
            self.rearrange(|items| items[..=index].rotate_right(1));
            self.cut(1..length)
        } else {
            self.rearrange(|items| items[index..].rotate_left(1));
            self.cut(0..length - 1)
        }
    }

    /// Moves the first items to the end, at a cost that follows the shorter part.
    pub fn rotate(&mut self, places: usize) -> Result<()> {
        let length = self.len();
        let fewer = places.min(length - places);
        meter::spend(fewer)?;
        if length <= SMALL * fewer.max(4) {
            self.rearrange(|items| items.rotate_left(places));
        } else if fewer == places {
            (0..fewer).try_for_each(|place| self.push(self.items()[place].clone()))?;
            self.cut(fewer..length + fewer)?;
        } else {
            (0..fewer).try_for_each(|_| self.insert(0, self.items()[length - 1].clone()))?;
            self.cut(0..length)?;
        }
        Ok(())
    }

    pub fn replace(&mut self, index: usize, item: Value) -> Result<()> {
        self.admit(&item)?;
        let old = self.rearrange(|items| std::mem::replace(&mut items[index], item));
        self.contents -= old.weight();
        old.discard();
        Ok(())
    }

    /// For changes of order, which leave the depth and the weight as they are.
    #[inline]
    pub fn rearrange<T>(&mut self, change: impl FnOnce(&mut [Value]) -> T) -> T {
        match &mut self.slots {
            Slots::Many(slots) => change(&mut slots[self.start..]),
            Slots::Few(count, slots) => change(&mut slots[..usize::from(*count)]),
            Slots::Shared(..) => self.reshape(|slots, _| change(slots)),
        }
    }

    /// The weight of the items in a range, from whichever are fewer: those or the others.
    fn contents_of(&self, range: &Range<usize>) -> Result<usize> {
        let items = self.items();
        let weigh = |items: &[Value]| {
            meter::spend(items.len() / 4).map(|()| items.iter().map(Value::weight).sum())
        };
        Ok(match self.contents {
            0 => 0,
            _ if range.len() < items.len() / 2 => weigh(&items[range.clone()])?,
            all => all - weigh(&items[..range.start])? - weigh(&items[range.end..])?,
        })
    }

    /// Drops the items outside a range.
    pub fn cut(&mut self, range: Range<usize>) -> Result<()> {
        self.contents = self.contents_of(&range)?;
        self.reshape(|slots, start| {
            slots.truncate(*start + range.end);
            slots[*start..*start + range.start].fill(GAP);
            *start += range.start;
            if slots.capacity() > 4 * (range.len() + SMALL) {
                slots.drain(..std::mem::take(start));
                slots.shrink_to(2 * range.len());
            }
        });
        Ok(())
    }

    /// A copy of some items, with room for so many more.
    fn copy(&self, range: Range<usize>, room: usize) -> Result<Self> {
        if room == 0 && self.contents == 0 && self.deepest == 1 {
            return Self::of_inline(self.items()[range].iter().cloned());
        }
        meter::spend(range.len())?;
        let mut copy = Self::with_capacity(range.len() + room)?;
        let items = &self.items()[range.clone()];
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
    pub fn slice(list: &Rc<Self>, range: Range<usize>) -> Result<Self> {
        if range.len() <= SMALL {
            return list.copy(range, 0);
        }
        let whole = match &list.slots {
            Slots::Shared(whole, _) => whole,
            _ => list,
        };
        let mut slice = Self::of(Slots::Shared(Rc::clone(whole), list.start + range.end));
        (slice.contents, slice.deepest) = (list.contents_of(&range)?, list.deepest);
        slice.start = list.start + range.start;
        Ok(slice)
    }

    /// Leaves only the items in a range, and keeps alive at most four times as many.
    pub fn keep(list: &mut Rc<Self>, range: Range<usize>) -> Result<()> {
        let kept = match Rc::get_mut(list) {
            Some(own) if matches!(own.slots, Slots::Many(_)) => return own.cut(range),
            _ => match range.len() < list.storage().len() / 4 {
                true => list.copy(range, 0)?,
                false => Self::slice(list, range)?,
            },
        };
        *list = Rc::new(kept);
        Ok(())
    }

    /// The list behind a reference, copied first if anything else can see its items.
    #[inline]
    pub fn unshare(list: &mut Rc<Self>) -> Result<&mut Self> {
        if Rc::strong_count(list) > 1 || matches!(list.slots, Slots::Shared(..)) {
            *list = Self::own_items(list)?;
        }
        Ok(Rc::get_mut(list).expect("nothing else holds it"))
    }

    /// A slice that has outlived all the other users of its items takes them over.
    fn own_items(list: &mut Rc<Self>) -> Result<Rc<Self>> {
        let (start, length) = (list.start, list.len());
        if let Some(slice) = Rc::get_mut(list)
            && let Slots::Shared(shared, _) = &mut slice.slots
            && let Some(whole) = Rc::get_mut(shared)
        {
            let skipped = start - whole.start;
            whole.cut(skipped..skipped + length)?;
            return Ok(Rc::clone(shared));
        }
        list.copy(0..length, usize::from(length > 2)).map(Rc::new)
    }
}

impl Drop for List {
    #[inline]
    fn drop(&mut self) {
        meter::resize(self.slots.bytes(), 0);
        // If no item owns anything, none need be looked at.
        let is_light = self.contents == 0 && self.deepest == 1;
        match &mut self.slots {
            Slots::Many(slots) if is_light => std::mem::forget(slots.drain(..)),
            Slots::Many(slots) => slots.drain(..).for_each(Value::discard),
            Slots::Few(..) if is_light => {
                std::mem::forget(std::mem::replace(&mut self.slots, Slots::Many(Vec::new())));
            }
            _ => {}
        }
    }
}

impl Value {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn pair(first: Self, second: Self) -> Result<Self> {
        let mut pair = List::new();
        meter::spend(2)
            .and(pair.admit(&first))
            .and(pair.admit(&second))?;
        pair.slots = Slots::Few(2, [first, second]);
        Ok(pair.into())
    }
}

impl From<List> for Value {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn from(list: List) -> Self {
        Self::List(Rc::new(list))
    }
}
