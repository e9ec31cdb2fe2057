//! Moves of values in hot loops, with no call where there is nothing to drop.

use std::mem::ManuallyDrop;

use super::Value;

impl Value {
    /// Drops the value, with no call if it owns no memory.
    #[inline(always)]
    pub fn discard(self) {
        #[inline(never)]
        fn free(value: Value) {
            match value {
                Value::List(list) => drop(list),
                other => drop(other),
            }
        }
        match self.is_inline() {
            true => std::mem::forget(self),
            false => free(self),
        }
    }

    /// Assigns a new value, with no call if the old one owns no memory.
    #[inline(always)]
    pub fn set(&mut self, new: Self) {
        std::mem::replace(self, new).discard();
    }

    /// Moves the value out, and leaves 0 in its place.
    #[inline(always)]
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::Int(0))
    }
}

/// Pushes an item straight from the processor's registers. `Vec::push` first stores it in memory,
/// in order to drop it if growing panics.
#[inline(always)]
pub fn push_onto<T>(vector: &mut Vec<T>, item: T) {
    let item = ManuallyDrop::new(item);
    while vector.len() == vector.capacity() {
        std::hint::cold_path();
        vector.reserve(1);
    }
    vector.push(ManuallyDrop::into_inner(item));
}

/// Reads a little of each of some values that are about to be used. If they are scattered, as after
/// a sort, the processor then waits for them all together, and not for each in turn.
#[inline]
pub fn prefetch(values: &[Value]) {
    std::hint::black_box(values.iter().fold(0, |sum, value| sum ^ value.weight()));
}

impl Clone for Value {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn clone(&self) -> Self {
        #[inline(never)]
        fn of_any_kind(value: &Value) -> Value {
            match value {
                Value::Int(it) => Value::Int(*it),
                Value::Float(it) => Value::Float(*it),
                Value::Short(it) => Value::Short(*it),
                Value::Big(it) => Value::Big(it.clone()),
                Value::Ratio(it) => Value::Ratio(it.clone()),
                Value::Long(it) => Value::Long(it.clone()),
                Value::List(it) => Value::List(it.clone()),
            }
        }
        // A `match` with more arms would become a jump table, which is slower.
        match self {
            Self::Int(it) => Self::Int(*it),
            Self::Short(it) => Self::Short(*it),
            _ => of_any_kind(self),
        }
    }
}
