//! What one command hands on to the next, and copies of it.
//!
//! Each function here names every field, so a new one cannot be left out.

use super::{Machine, Random};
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
    /// What has last set each of those.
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
            // They make no difference to bytes.
            owners: _,
            cursor,
            printed,
        } = self;
        let counts = [*cursor, usize::from(*printed)];
        (stack, [std::slice::from_ref(register), numbered], counts)
    }

    #[inline]
    fn copy_from(&mut self, other: &Self) {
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

/// A machine between two pieces of a program.
#[derive(Clone)]
pub struct Saved {
    pub state: State,
    pub output: String,
    random: Random,
}

impl Saved {
    pub fn stack(&self) -> &[Value] {
        &self.state.stack
    }

    /// The bytes that it would hold if nothing were shared.
    pub fn weight(&self) -> usize {
        let (stack, others, _) = self.state.parts();
        let weights = stack
            .iter()
            .chain(others.into_iter().flatten())
            .map(Value::weight);
        weights.fold(self.output.len(), |sum, weight| {
            sum.saturating_add(weight + size_of::<Value>())
        })
    }
}

impl Machine {
    pub fn save(&self) -> Saved {
        let mut saved = Saved {
            state: State::default(),
            output: String::new(),
            random: self.random.clone(),
        };
        self.save_into(&mut saved);
        saved
    }

    /// As [`Self::save`], into memory that is there already.
    #[inline]
    pub fn save_into(&self, saved: &mut Saved) {
        let Self {
            state,
            output,
            random,
            // Settings, which no program changes.
            inputs: _,
            mode: _,
            sink: _,
            trace: _,
            output_limit: _,
            // Counts for the limits.
            written: _,
            charged: _,
            // Empty whenever no code is running.
            floor: _,
            held: _,
            passes: _,
            function: _,
            streamed: _,
            outside: _,
            spare_frames: _,
        } = self;
        saved.state.copy_from(state);
        saved.output.clone_from(output);
        saved.random.clone_from(random);
    }

    #[inline]
    pub fn restore(&mut self, saved: &Saved) {
        let Saved {
            state,
            output,
            random,
        } = saved;
        self.state.copy_from(state);
        self.random.clone_from(random);
        if !(output.is_empty() && self.output.is_empty()) {
            self.output.clone_from(output);
        }
    }
}
