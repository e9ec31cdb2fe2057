//! Moves of values in hot loops.
//!
//! A value is written as two words. Read back at once as one block, as a plain move may do, it
//! stalls the processor for longer than most commands take. These keep to words.

use std::mem::ManuallyDrop;

use super::{Text, Value};

impl Value {
    /// Itself, and the commonest kinds made again from their words. A `match` would jump by table.
    #[inline(always)]
    pub fn moved(self) -> Self {
        if let Self::Int(it) = self {
            return Self::Int(it);
        }
        if let Self::Text(Text::Short(it)) = self {
            return Self::Text(Text::Short(it));
        }
        if let Self::List(it) = self {
            return Self::List(it);
        }
        self
    }

    /// As `drop`, with no call where there is nothing to drop.
    #[inline(always)]
    pub fn discard(self) {
        if let Self::Int(_) = self {
            return std::mem::forget(self);
        }
        if let Self::Text(Text::Short(_)) = self {
            return std::mem::forget(self);
        }
        if let Self::List(list) = self {
            drop(list);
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
        #[inline(never)]
        fn of_any_kind(value: &Value) -> Value {
            match value {
                Value::Int(it) => Value::Int(*it),
                Value::Float(it) => Value::Float(*it),
                Value::Big(it) => Value::Big(it.clone()),
                Value::Ratio(it) => Value::Ratio(it.clone()),
                Value::Text(it) => Value::Text(it.clone()),
                Value::List(it) => Value::List(it.clone()),
            }
        }
        if let Self::Int(it) = self {
            return Self::Int(*it);
        }
        if let Self::Text(Text::Short(it)) = self {
            return Self::Text(Text::Short(*it));
        }
        if let Self::List(it) = self {
            return Self::List(it.clone());
        }
        of_any_kind(self)
    }
}
