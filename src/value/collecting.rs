//! Lists made from iterators, charged as they grow, so an iterator may be endless.

use itertools::{EitherOrBoth, Itertools};

use super::{List, Result, Value, meter};

impl List {
    #[inline]
    pub fn try_collect(items: impl IntoIterator<Item = Result<Value>>) -> Result<Self> {
        let items = items.into_iter();
        let mut list = Self::with_capacity(items.size_hint().0)?;
        let cells = &mut *list;
        for item in items {
            meter::spend(1)?;
            cells.push(item?)?;
        }
        Ok(list)
    }

    #[inline]
    pub fn collect(items: impl IntoIterator<Item = impl Into<Value>>) -> Result<Self> {
        Self::try_collect(items.into_iter().map(|item| Ok(item.into())))
    }
}

impl Value {
    pub fn list(items: Vec<Self>) -> Result<Self> {
        Self::collect(items)
    }

    #[inline]
    pub fn try_collect(items: impl IntoIterator<Item = Result<Self>>) -> Result<Self> {
        List::try_collect(items).map(Self::from)
    }

    #[inline]
    pub fn collect(items: impl IntoIterator<Item = impl Into<Self>>) -> Result<Self> {
        List::collect(items).map(Self::from)
    }

    /// Combines matching items, and keeps the longer list's tail.
    #[inline]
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

    /// Calls `take` on everything that is not a list, at any depth, in order.
    #[inline]
    pub fn each_leaf(&self, take: &mut impl FnMut(&Self) -> Result<()>) -> Result<()> {
        let Some(items) = self.as_list() else {
            return take(self);
        };
        items.iter().try_for_each(|item| {
            meter::spend(1)?;
            match item {
                Self::List(_) => item.each_leaf(take),
                _ => take(item),
            }
        })
    }
}
