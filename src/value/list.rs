//! A list that knows its depth and weight, so that nothing done to it can run away.

use std::rc::Rc;

use itertools::{EitherOrBoth, Itertools};

use super::meter::{self, Charge};
use super::{Limit, Result, SIZE, SMALL, Value};

/// Dropping, printing and comparing all recurse this deep.
pub const MAX_NESTING: usize = 1000;

pub struct List {
    items: Vec<Value>,
    weight: usize,
    depth: usize,
    charge: Charge,
}

impl List {
    pub fn new() -> Self {
        Self {
            items: Vec::new(),
            weight: 0,
            depth: 1,
            charge: Charge::record(0),
        }
    }

    pub fn with_capacity(count: usize) -> Result<Self> {
        let mut list = Self::new();
        list.reserve(count)?;
        Ok(list)
    }

    #[inline]
    pub fn items(&self) -> &[Value] {
        &self.items
    }

    pub(super) fn weight(&self) -> usize {
        self.weight
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    #[inline(never)]
    fn reserve(&mut self, more: usize) -> Result<()> {
        let spare = self.items.capacity() - self.items.len();
        (self.charge).grow(more.saturating_sub(spare).saturating_mul(SIZE))?;
        self.items.reserve_exact(more);
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, item: Value) -> Result<()> {
        if self.items.len() == self.items.capacity() {
            self.reserve((self.items.len() / 2).max(4))?;
        }
        if !matches!(item, Value::Int(_)) {
            self.admit(&item)?;
        }
        self.weight += SIZE;
        self.items.push(item);
        Ok(())
    }

    fn admit(&mut self, item: &Value) -> Result<()> {
        if item.depth() >= MAX_NESTING {
            return Err(Limit::ValueNesting(MAX_NESTING).into());
        }
        meter::afford_alone(self.weight + item.weight())?;
        meter::afford(0)?;
        self.depth = self.depth.max(item.depth() + 1);
        self.weight += item.weight();
        Ok(())
    }

    /// Accounts for an item that has been taken out.
    fn release(&mut self, item: &Value) -> Result<()> {
        self.weight -= item.weight();
        let is_deepest = |other: &Value| other.depth() + 1 == self.depth;
        if self.depth > 1 && is_deepest(item) {
            let peer = self.items.iter().rev().position(is_deepest);
            meter::spend(peer.unwrap_or(self.items.len()))?;
            if peer.is_none() {
                self.depth = 1 + self.items.iter().map(Value::depth).max().unwrap_or(0);
            }
        }
        Ok(())
    }

    pub fn remove(&mut self, index: usize) -> Result<Value> {
        meter::spend((self.items.len() - index) / SMALL)?;
        let item = self.items.remove(index);
        self.weight -= SIZE;
        self.release(&item)?;
        Ok(item)
    }

    pub fn replace(&mut self, index: usize, item: Value) -> Result<()> {
        self.admit(&item)?;
        let old = std::mem::replace(&mut self.items[index], item);
        self.release(&old)
    }

    /// For rearranging, which changes neither depth nor weight.
    pub fn rearrange(&mut self, change: impl FnOnce(&mut [Value])) {
        change(&mut self.items);
    }

    /// The list behind a reference, copied first if it is shared.
    #[inline]
    pub fn unshare(list: &mut Rc<Self>) -> Result<&mut Self> {
        if Rc::strong_count(list) > 1 && list.items.len() > SMALL {
            meter::prepare_items(list.items.len())?;
        }
        Ok(Rc::make_mut(list))
    }

    pub(super) fn into_items(mut list: Rc<Self>) -> Result<Vec<Value>> {
        Ok(std::mem::take(&mut Self::unshare(&mut list)?.items))
    }
}

impl Clone for List {
    fn clone(&self) -> Self {
        Self {
            items: self.items.clone(),
            charge: Charge::record(self.items.len() * SIZE),
            ..*self
        }
    }
}

impl From<List> for Value {
    fn from(list: List) -> Self {
        Self::List(Rc::new(list))
    }
}

impl Value {
    pub fn list(items: Vec<Self>) -> Result<Self> {
        meter::spend(items.len())?;
        let mut list = List::new();
        list.charge.grow(items.capacity() * SIZE)?;
        for item in items.iter().filter(|item| !matches!(item, Self::Int(_))) {
            list.admit(item)?;
        }
        list.weight += items.len() * SIZE;
        list.items = items;
        Ok(list.into())
    }

    /// A list of the results, charged as it grows, so the iterator may be endless.
    pub fn try_collect(items: impl IntoIterator<Item = Result<Self>>) -> Result<Self> {
        let items = items.into_iter();
        let mut list = List::with_capacity(items.size_hint().0)?;
        for item in items {
            meter::spend(1)?;
            list.push(item?)?;
        }
        Ok(list.into())
    }

    pub fn collect(items: impl IntoIterator<Item = impl Into<Self>>) -> Result<Self> {
        Self::try_collect(items.into_iter().map(|item| Ok(item.into())))
    }

    /// Combines matching items, and keeps the longer list's tail.
    pub fn zip_with(
        lefts: &[Self],
        rights: &[Self],
        mut combine: impl FnMut(&Self, &Self) -> Result<Self>,
    ) -> Result<Self> {
        Self::try_collect(lefts.iter().zip_longest(rights).map(|pair| match pair {
            EitherOrBoth::Both(left, right) => combine(left, right),
            EitherOrBoth::Left(only) | EitherOrBoth::Right(only) => Ok(only.clone()),
        }))
    }

    /// The same shape, with everything that is not a list changed.
    pub fn map_leaves(&self, change: &mut impl FnMut(&Self) -> Result<Self>) -> Result<Self> {
        match self.as_list() {
            Some(items) => Self::try_collect(items.iter().map(|item| item.map_leaves(change))),
            None => change(self),
        }
    }
}
