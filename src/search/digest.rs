//! A 64-bit hash that stands for a machine's state, so that no values need be kept or shared.

use std::hash::{Hash, Hasher};

use crate::machine::State;
use crate::value::Value;

#[derive(Clone, Copy, Default)]
pub struct Digest(u64);

impl Digest {
    #[inline]
    pub fn number(&mut self, number: u64) {
        let product = u128::from(self.0 ^ number ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product as u64 ^ (product >> 64) as u64).wrapping_add(self.0.rotate_left(23));
    }

    /// Adds a state. With a `reach`, only that many values from the top of the stack count.
    pub fn state(&mut self, state: &State, reach: Option<usize>) {
        let (stack, others, counts) = state.parts();
        let start = reach.and_then(|reach| stack.len().checked_sub(reach));
        self.values(&stack[start.unwrap_or(0)..]);
        others.into_iter().for_each(|values| self.values(values));
        counts.iter().for_each(|&count| self.number(count as u64));
    }

    /// Unlike `Value::hash`, this tells a float from an equal fraction, as some commands do.
    pub fn values(&mut self, values: &[Value]) {
        self.number(values.len() as u64);
        values.iter().for_each(|value| self.value(value));
    }

    #[inline]
    pub fn value(&mut self, value: &Value) {
        if let Value::Int(number) = value {
            return self.number(*number as u64 ^ 0x5bd1_e995_0000_0000);
        }
        std::mem::discriminant(value).hash(self);
        match value {
            Value::Float(number) => self.number(number.get().to_bits()),
            Value::List(list) => self.values(list.items()),
            _ => value.hash(self),
        }
    }
}

/// The digest of two numbers.
pub fn mixed(first: u64, second: u64) -> u64 {
    let mut digest = Digest::default();
    digest.number(first);
    digest.number(second);
    digest.0
}

pub fn of_value(value: &Value) -> u64 {
    let mut digest = Digest::default();
    digest.value(value);
    digest.0
}

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        for chunk in bytes.chunks(8) {
            let word = |word: u64, &byte: &u8| word << 8 | u64::from(byte);
            self.number(chunk.iter().fold(0, word));
        }
    }

    fn write_u64(&mut self, number: u64) {
        self.number(number);
    }

    fn write_usize(&mut self, number: usize) {
        self.number(number as u64);
    }
}
