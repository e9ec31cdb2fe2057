//! What one command hands on to the next.
//!
//! Each function here names every field, so a new field cannot be left out by mistake.

use crate::value::{Value, push_onto};

/// How a numbered register is reached. Only words have names.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Name,
    Number,
}

#[derive(Clone)]
pub struct State {
    pub stack: Vec<Value>,
    pub register: Value,
    /// The numbered registers, up to the last that has been set.
    pub numbered: Vec<Value>,
    /// Whether each numbered register was last set by name or by number.
    pub owners: Vec<Option<Owner>>,
    /// How many inputs have been taken.
    pub cursor: usize,
    pub printed: bool,
}

impl Default for State {
    fn default() -> Self {
        Self {
            stack: Vec::new(),
            register: Value::Int(0),
            numbered: Vec::new(),
            owners: Vec::new(),
            cursor: 0,
            printed: false,
        }
    }
}

impl State {
    /// A numbered register that is about to be set.
    pub fn own(&mut self, number: usize, owner: Owner) -> &mut Value {
        if number >= self.numbered.len() {
            self.numbered.resize(number + 1, Value::Int(0));
            self.owners.resize(number + 1, None);
        }
        self.owners[number] = Some(owner);
        &mut self.numbered[number]
    }

    /// Whether a numbered register was last set in the other way.
    pub fn clashes(&self, number: usize, reader: Owner) -> bool {
        matches!(self.owners.get(number), Some(Some(owner)) if *owner != reader)
    }

    /// All that later code can see of it: the stack, the other values, and the counts.
    pub fn parts(&self) -> (&[Value], [&[Value]; 2], [usize; 2]) {
        let Self {
            stack,
            register,
            numbered,
            // Owners matter only to names, which bytes do not have.
            owners: _,
            cursor,
            printed,
        } = self;
        let counts = [*cursor, usize::from(*printed)];
        (stack, [std::slice::from_ref(register), numbered], counts)
    }

    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        let Self {
            stack,
            register,
            numbered,
            owners,
            cursor,
            printed,
        } = self;
        while let Some(top) = stack.pop() {
            top.discard();
        }
        (other.stack.iter()).for_each(|value| push_onto(stack, value.clone()));
        register.set(other.register.clone());
        if !(numbered.is_empty() && other.numbered.is_empty()) {
            numbered.clone_from(&other.numbered);
            owners.clone_from(&other.owners);
        }
        (*cursor, *printed) = (other.cursor, other.printed);
    }
}
