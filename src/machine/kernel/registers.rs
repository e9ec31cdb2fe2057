//! The registers and frames that a kernel works on.
//!
//! A register that is not in use holds nothing that needs dropping, so it is simply written over.

use std::ops::{Index, IndexMut};

use super::frames::Frame;
use super::step::{Register, Step};
use crate::value::Value;

pub(super) const COUNT: usize = Register::MAX as usize + 1;

pub(super) struct Memory {
    pub registers: [Value; COUNT],
    pub frames: Vec<Frame>,
    were_set: [bool; COUNT],
}

impl Index<Register> for Memory {
    type Output = Value;

    #[inline(always)]
    fn index(&self, register: Register) -> &Value {
        &self.registers[usize::from(register)]
    }
}

impl IndexMut<Register> for Memory {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut Value {
        &mut self.registers[usize::from(register)]
    }
}

impl Memory {
    pub fn new() -> Self {
        Self {
            registers: [const { Value::Int(0) }; COUNT],
            frames: Vec::new(),
            were_set: [false; COUNT],
        }
    }

    /// Drops the frames, and the values in the first so many registers.
    pub fn clear(&mut self, count: usize) {
        self.frames.clear();
        self.registers[..count].fill(Value::Int(0));
    }

    /// For a register that is not in use.
    #[inline(always)]
    pub fn put(&mut self, register: Register, value: Value) {
        debug_assert!(self[register].is_inline());
        std::mem::forget(std::mem::replace(&mut self[register], value));
    }

    /// For a variable.
    #[inline(always)]
    pub fn set(&mut self, register: Register, value: Value) {
        self[register].set(value);
        self.were_set[usize::from(register)] = true;
    }

    /// Whether it has been set since this was last asked.
    pub fn forget_setting(&mut self, register: Register) -> bool {
        std::mem::take(&mut self.were_set[usize::from(register)])
    }

    /// One of the step's arguments: moved if it is spent, and else a copy.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn fetch(&mut self, step: &Step, place: usize) -> Value {
        match &mut self[step.arguments[place]] {
            value if step.spent >> place & 1 == 1 => value.take(),
            value => value.clone(),
        }
    }

    /// Drops one of the step's arguments if it is spent.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn release(&mut self, step: &Step, place: usize) {
        if step.spent >> place & 1 == 1 {
            self[step.arguments[place]].set(Value::Int(0));
        }
    }

    /// Ends a step that has only borrowed its arguments.
    #[inline(always)]
    pub fn conclude(&mut self, step: &Step, result: Value) {
        self.release(step, 0);
        self.release(step, 1);
        self.put(step.result, result);
    }

    /// Whether the step's two arguments are in one of the orders, if that needs no row.
    #[inline(always)]
    pub fn compare(&self, step: &Step, orders: u8) -> Option<bool> {
        let order = match (&self[step.arguments[0]], &self[step.arguments[1]]) {
            (Value::Int(left), Value::Int(right)) => left.cmp(right),
            (Value::Short(left), Value::Short(right)) => left.rank().cmp(&right.rank()),
            _ => return None,
        };
        Some(orders >> (order as i8 + 1) & 1 == 1)
    }

    /// As [`Self::combine`], if one argument is a float, and the other that or a machine integer.
    #[inline(always)]
    pub fn combine_floats(&self, step: &Step, how: impl FnOnce(f64, f64) -> f64) -> Option<Value> {
        let (left, right) = match (&self[step.arguments[0]], &self[step.arguments[1]]) {
            (Value::Float(left), Value::Float(right)) => (left.get(), right.get()),
            (Value::Float(left), Value::Int(right)) => (left.get(), *right as f64),
            (Value::Int(left), Value::Float(right)) => (*left as f64, right.get()),
            _ => return None,
        };
        Value::float(how(left, right)).ok()
    }

    /// What a function makes of the step's first two arguments, if both are machine integers.
    #[inline(always)]
    pub fn combine<T>(&self, step: &Step, how: impl FnOnce(i64, i64) -> Option<T>) -> Option<T> {
        match (&self[step.arguments[0]], &self[step.arguments[1]]) {
            (Value::Int(left), Value::Int(right)) => how(*left, *right),
            _ => None,
        }
    }
}
