//! A list's items, which change at both ends in constant time, and pay for their memory.

use std::ops::Range;

use crate::value::meter::{self, OVERHEAD, VALUE_SIZE};
use crate::value::types::{Cells, Slots};
use crate::value::{Limit, Result, Value, prefetch, push_onto};

/// Dropping, printing and comparing all recurse this deep.
pub const MAX_NESTING: usize = 1000;

/// Copying this many items costs no more than a step.
pub(super) const SMALL: usize = 16;

/// Fills the slots that hold no item.
const GAP: Value = Value::Int(0);

impl Slots {
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Many(slots) => OVERHEAD + slots.capacity() * VALUE_SIZE,
            _ => OVERHEAD,
        }
    }
}

impl Cells {
    /// The caller charges for the memory. Up to two items need no vector.
    pub(super) fn with_capacity(count: usize) -> Self {
        let slots = match count {
            ..=2 => Slots::Few(0, [GAP; 2]),
            _ => Slots::Many(Vec::with_capacity(count)),
        };
        Self {
            slots,
            start: 0,
            contents: 0,
            deepest: 1,
        }
    }

    /// Whether it is known, without looking, that no item owns memory.
    #[inline(always)]
    pub(super) fn is_all_inline(&self) -> bool {
        self.contents == 0 && self.deepest == 1
    }

    /// Drops the items, and gives the capacity that the cells can be reused for, if any.
    #[inline(always)]
    pub(super) fn clear(&mut self) -> Option<usize> {
        let is_all_inline = self.is_all_inline();
        (self.start, self.contents, self.deepest) = (0, 0, 1);
        match &mut self.slots {
            Slots::Many(slots) => {
                match is_all_inline {
                    true => std::mem::forget(slots.drain(..)),
                    false => drop_all(slots),
                }
                Some(slots.capacity()).filter(|&it| it > 2)
            }
            Slots::Few(count, [first, second]) => {
                *count = 0;
                first.set(GAP);
                second.set(GAP);
                Some(2)
            }
            Slots::Shared(..) => None,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn items(&self) -> &[Value] {
        match &self.slots {
            Slots::Many(slots) => &slots[self.start..],
            Slots::Few(count, slots) => &slots[..usize::from(*count)],
            Slots::Shared(_, end) => &self.storage()[self.start..*end],
        }
    }

    pub(super) fn storage(&self) -> &[Value] {
        match &self.slots {
            Slots::Many(slots) => slots,
            Slots::Few(_, slots) => slots,
            Slots::Shared(Value::List(whole), _) => whole.storage(),
            Slots::Shared(..) => &[],
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn len(&self) -> usize {
        self.items().len()
    }

    #[inline]
    pub(in crate::value) fn weight(&self) -> usize {
        self.len() * VALUE_SIZE + self.contents
    }

    /// Whether it is known, without looking, that no item is a list.
    #[inline]
    pub(in crate::value) fn is_surely_flat(&self) -> bool {
        self.deepest == 1
    }

    pub(in crate::value) fn depth(&self) -> Result<usize> {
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
    fn account_for(&mut self, item: &Value) -> Result<()> {
        match item.is_inline() {
            true => Ok(()),
            false => self.account_for_heap(item),
        }
    }

    #[inline]
    fn account_for_heap(&mut self, item: &Value) -> Result<()> {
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

    /// Makes the slots an unshared vector, changes that, and charges for its new size.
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
                let wanted = (slots.len() / 2).max(4) * VALUE_SIZE;
                slots.reserve_exact(
                    spare + meter::growth((more - spare) * VALUE_SIZE, wanted)? / VALUE_SIZE,
                );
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
        self.account_for(&item)?;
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

    /// Only the items between the index and the nearer end are moved.
    pub fn insert(&mut self, index: usize, item: Value) -> Result<()> {
        let length = self.len();
        meter::spend(index.min(length - index) / SMALL)?;
        if length <= SMALL || index >= length / 2 {
            self.push(item)?;
            self.rearrange(|items| items[index..].rotate_right(1));
            return Ok(());
        }
        self.account_for(&item)?;
        self.reshape(|slots, start| {
            if *start == 0 {
                *start = meter::growth(VALUE_SIZE, length / 2 * VALUE_SIZE)? / VALUE_SIZE;
                slots.reserve_exact(*start);
                slots.splice(..0, std::iter::repeat_n(GAP, *start));
            }
            *start -= 1;
            slots[*start] = item;
            slots[*start..=*start + index].rotate_left(1);
            Ok(())
        })
    }

    /// Only the items between the index and the nearer end are moved.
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

    #[inline]
    pub fn replace(&mut self, index: usize, item: Value) -> Result<()> {
        self.account_for(&item)?;
        let old = self.rearrange(|items| std::mem::replace(&mut items[index], item));
        self.contents -= old.weight();
        old.discard();
        Ok(())
    }

    /// The change must keep the depth and the weight as they are, as a change of order does.
    #[inline]
    pub fn rearrange<T>(&mut self, change: impl FnOnce(&mut [Value]) -> T) -> T {
        match &mut self.slots {
            Slots::Many(slots) => change(&mut slots[self.start..]),
            Slots::Few(count, slots) => change(&mut slots[..usize::from(*count)]),
            Slots::Shared(..) => self.reshape(|slots, _| change(slots)),
        }
    }

    /// The weight of the items in a range. If the other items are fewer, it weighs those instead.
    pub(super) fn contents_of(&self, range: &Range<usize>) -> Result<usize> {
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
}

#[inline(never)]
fn drop_all(slots: &mut Vec<Value>) {
    for batch in slots.chunks_mut(2 * SMALL) {
        if batch.len() > SMALL {
            prefetch(batch);
        }
        batch.iter_mut().for_each(|slot| slot.set(GAP));
    }
    std::mem::forget(slots.drain(..));
}
