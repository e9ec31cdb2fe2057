//! Moves of values in hot loops.
//!
//! A value is written as two words. Read back at once as one block, as a plain move may do, it
//! stalls the processor for longer than most commands take. These keep to words.

use std::mem::ManuallyDrop;

use super::{Text, Value};

impl Value {
    /// Itself, made again from its words.
    #[inline(always)]
    pub fn moved(self) -> Self {
        match self {
            Self::Int(it) => Self::Int(it),
            Self::Big(it) => Self::Big(it),
            Self::Ratio(it) => Self::Ratio(it),
            Self::Float(it) => Self::Float(it),
            Self::Text(Text::Short(it)) => Self::Text(Text::Short(it)),
            Self::Text(Text::Long(it)) => Self::Text(Text::Long(it)),
            Self::List(it) => Self::List(it),
        }
    }

    /// As `drop`, with no call where there is nothing to drop.
    #[inline(always)]
    pub fn discard(self) {
        match self.is_inline() {
            true => std::mem::forget(self),
            false => drop(self.moved()),
        }
    }

    /// As `=`.
    #[inline(always)]
    pub fn set(&mut self, new: Self) {
        std::mem::replace(self, new.moved()).discard();
    }

    /// Leaves 0 in its place.
    #[inline(always)]
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::Int(0)).moved()
    }
}

/// As `Vec::push`, which would first put the item in memory to drop it if growing panics.
#[inline(always)]
pub fn push_onto<T>(vector: &mut Vec<T>, item: T) {
    let item = ManuallyDrop::new(item);
    while vector.len() == vector.capacity() {
        std::hint::cold_path();
        vector.reserve(1);
    }
    vector.push(ManuallyDrop::into_inner(item));
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        match self {
            Self::Int(it) => Self::Int(*it),
            Self::Text(Text::Short(it)) => Self::Text(Text::Short(*it)),
            Self::Float(it) => Self::Float(*it),
            Self::Big(it) => Self::Big(it.clone()),
            Self::Ratio(it) => Self::Ratio(it.clone()),
            Self::Text(Text::Long(it)) => Self::Text(Text::Long(it.clone())),
            Self::List(it) => Self::List(it.clone()),
        }
    }
}
