//! The registers and frames that a kernel works on.
//!
//! A register that is not in use holds nothing that needs dropping, so it is simply written over.

use std::ops::{Index, IndexMut};

use super::memo::Memo;
use super::step::{KernelStep, Register};
use crate::machine::frames::{Function, Outer};
use crate::machine::loops::Driver;
use crate::value::{ItemStream, Value};

pub(super) const REGISTER_COUNT: usize = Register::MAX as usize + 1;

pub(super) struct Workspace {
    pub registers: [Value; REGISTER_COUNT],
    pub frames: Vec<KernelFrame>,
    were_set: [bool; REGISTER_COUNT],
}

/// A loop or call that a kernel is inside.
#[repr(usize)]
pub(super) enum KernelFrame {
    For(ItemStream),
    Repeat(Outer, Box<dyn Driver>, Memo),
    Own(Outer),
    /// A call, with its caller and the place of the step that called.
    Call(Outer, Function, usize),
}

impl Index<Register> for Workspace {
    type Output = Value;

    #[inline(always)]
    fn index(&self, register: Register) -> &Value {
        &self.registers[usize::from(register)]
    }
}

impl IndexMut<Register> for Workspace {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut Value {
        &mut self.registers[usize::from(register)]
    }
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            registers: [const { Value::Int(0) }; REGISTER_COUNT],
            frames: Vec::new(),
            were_set: [false; REGISTER_COUNT],
        }
    }

    /// Drops the frames, and the values in the first so many registers.
    pub fn clear(&mut self, count: usize) {
        self.frames.clear();
        self.registers[..count].fill(Value::Int(0));
    }

    /// Writes to a register that is not in use.
    #[inline(always)]
    pub fn put(&mut self, register: Register, value: Value) {
        debug_assert!(self[register].is_inline());
        std::mem::forget(std::mem::replace(&mut self[register], value));
    }

    /// Writes to a variable's register, and drops its old value.
    #[inline(always)]
    pub fn set(&mut self, register: Register, value: Value) {
        self[register].set(value);
        self.were_set[usize::from(register)] = true;
    }

    /// Whether the variable has been set since this was last asked.
    pub fn take_was_set(&mut self, register: Register) -> bool {
        std::mem::take(&mut self.were_set[usize::from(register)])
    }

    /// One of the step's arguments: moved if it is spent, and else a copy.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn fetch(&mut self, step: &KernelStep, place: usize) -> Value {
        match &mut self[step.arguments[place]] {
            value if step.spent >> place & 1 == 1 => value.take(),
            value => value.clone(),
        }
    }

    /// Drops one of the step's arguments if it is spent.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn release(&mut self, step: &KernelStep, place: usize) {
        if step.spent >> place & 1 == 1 {
            self[step.arguments[place]].set(Value::Int(0));
        }
    }

    /// Ends a step that has only borrowed its arguments.
    #[inline(always)]
    pub fn conclude(&mut self, step: &KernelStep, result: Value) {
        self.release(step, 0);
        self.release(step, 1);
        self.put(step.result, result);
    }

    /// Whether the step's two arguments are in one of the orders, if that needs no row.
    #[inline(always)]
    pub fn compare(&self, step: &KernelStep, orders: u8) -> Option<bool> {
        let order = match (&self[step.arguments[0]], &self[step.arguments[1]]) {
            (Value::Int(left), Value::Int(right)) => left.cmp(right),
            (Value::Short(left), Value::Short(right)) => left.rank().cmp(&right.rank()),
            _ => return None,
        };
        Some(orders >> (order as i8 + 1) & 1 == 1)
    }

    /// As [`Self::combine`], if one argument is a float, and the other that or a machine integer.
    #[inline(always)]
    pub fn combine_floats(
        &self,
        step: &KernelStep,
        how: impl FnOnce(f64, f64) -> f64,
    ) -> Option<Value> {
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
    pub fn combine<T>(
        &self,
        step: &KernelStep,
        how: impl FnOnce(i64, i64) -> Option<T>,
    ) -> Option<T> {
        match (&self[step.arguments[0]], &self[step.arguments[1]]) {
            (Value::Int(left), Value::Int(right)) => how(*left, *right),
            _ => None,
        }
    }
}
