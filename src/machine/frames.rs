//! Blocks with their own stacks, the passes of loops, and calls.

use std::rc::Rc;

use super::{Body, Machine, Mode};
use crate::value::{Cause, Limit, Result, Value};

/// Counts every block that is running, as each takes room on the host's stack.
const MAX_CALL_DEPTH: usize = 100_000;

/// One pass of a loop. A `while` has no item.
pub(super) struct Pass {
    pub item: Option<Value>,
    pub index: usize,
}

/// The program, or the `function` block being run.
#[derive(Default)]
pub(super) struct Function {
    body: Option<Rc<Body>>,
    /// These stand in for the first inputs.
    pub arguments: [Option<Value>; 2],
    /// The callers' loops are out of sight.
    pub loop_floor: usize,
}

impl Function {
    pub fn program(body: &Rc<Body>) -> Self {
        Self {
            body: Some(Rc::clone(body)),
            ..Self::default()
        }
    }
}

/// What a loop runs over: a list's items, a string's characters or 1 to n, none built first.
pub fn looping_items(value: &Value) -> Result<impl ExactSizeIterator<Item = Value>> {
    let count = match value.is_number() {
        true => value.count()?,
        false => value.length()?,
    };
    let items = value.as_list();
    let mut characters = value.as_str().unwrap_or_default().chars();
    Ok((0..count).map(move |index| match items {
        Some(items) => items[index].clone(),
        None => characters
            .next()
            .map_or(Value::from(index + 1), Value::from),
    }))
}

/// The end of a loop, for which a break is no error.
pub fn stopping_at_break(result: Result<()>) -> Result<()> {
    match result {
        Err(fault) if *fault.cause() == Cause::Break => Ok(()),
        other => other,
    }
}

impl Machine {
    /// Does some work on a stack of its own, and leaves the input cursor where it was.
    #[inline]
    pub fn on_own_stack<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let cursor = self.state.cursor;
        let floor = std::mem::replace(&mut self.floor, self.state.stack.len());
        let result = work(self);
        self.state.stack.truncate(self.floor);
        (self.floor, self.state.cursor) = (floor, cursor);
        result
    }

    /// What a body leaves on top of its own stack, which starts with the arguments.
    #[inline]
    pub fn apply<A>(&mut self, body: &Body, arguments: A) -> Result<Value>
    where
        A: AsRef<[Value]> + IntoIterator<Item = Value>,
    {
        if self.mode == Mode::Tuned
            && let Some(result) = self.try_kernel_on_own_stack(body, arguments.as_ref(), None)
        {
            return Ok(Value::Int(result));
        }
        self.apply_plainly(body, arguments)
    }

    fn apply_plainly(
        &mut self,
        body: &Body,
        arguments: impl IntoIterator<Item = Value>,
    ) -> Result<Value> {
        self.on_own_stack(|machine| {
            machine.state.stack.extend(arguments);
            machine.run(body)?;
            machine.pop()
        })
    }

    /// As [`Self::apply`], for one pass of a loop.
    #[inline]
    pub fn apply_to_item(&mut self, body: &Body, item: &Value, index: usize) -> Result<Value> {
        if self.mode == Mode::Tuned
            && let Some(result) =
                self.try_kernel_on_own_stack(body, std::slice::from_ref(item), Some(index))
        {
            return Ok(Value::Int(result));
        }
        self.in_pass(Some(item.clone()), index, |machine| {
            machine.apply_plainly(body, [item.clone()])
        })
    }

    /// Does some work with `item` and `index` bound.
    #[inline]
    pub fn in_pass<T>(
        &mut self,
        item: Option<Value>,
        index: usize,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.loops.push(Pass { item, index });
        let result = work(self);
        self.loops.pop();
        result
    }

    #[inline]
    fn passes(&self) -> impl Iterator<Item = &Pass> {
        self.loops[self.function.loop_floor..].iter().rev()
    }

    /// As [`Self::item`], short of reading an input.
    #[inline]
    pub(super) fn bound_item(&self, outwards: usize) -> Option<&Value> {
        let mut items = self.passes().filter_map(|pass| pass.item.as_ref());
        items.nth(outwards).or(self.function.arguments[0].as_ref())
    }

    /// The item of the loop this many out from the innermost, or else the first input.
    pub fn item(&mut self, outwards: usize) -> Result<Value> {
        match self.bound_item(outwards) {
            Some(item) => Ok(item.clone()),
            None => self.input(0),
        }
    }

    pub fn index(&self) -> usize {
        self.passes().next().map_or(0, |pass| pass.index)
    }

    pub fn input(&mut self, position: usize) -> Result<Value> {
        if let Some(Some(argument)) = self.function.arguments.get(position) {
            return Ok(argument.clone());
        }
        let count = self.function.arguments.iter().flatten().count();
        // The arguments count as inputs even where the program was given fewer.
        let index = match count == 0 || self.inputs.locate(count)? == count {
            true => self.inputs.locate(position)?,
            false => position % count,
        };
        match self.function.arguments.get(index) {
            Some(Some(argument)) => Ok(argument.clone()),
            _ => self.inputs.get(index),
        }
    }

    /// Runs a body, or else the running function again, with the arguments as its first inputs.
    pub fn call_function(
        &mut self,
        body: Option<&Rc<Body>>,
        arguments: [Option<Value>; 2],
    ) -> Result<Value> {
        /// Room for the deepest source and the deepest value, even in a debug build.
        const RED_ZONE: usize = 4 << 20;
        let body = body.or(self.function.body.as_ref()).cloned();
        let Some(body) = body.filter(|_| self.depth < MAX_CALL_DEPTH) else {
            return Err(Limit::CallDepth(MAX_CALL_DEPTH).into());
        };
        let function = Function {
            body: Some(Rc::clone(&body)),
            arguments,
            loop_floor: self.loops.len(),
        };
        let caller = std::mem::replace(&mut self.function, function);
        let result = stacker::maybe_grow(RED_ZONE, 4 * RED_ZONE, || {
            self.on_own_stack(|machine| {
                machine.state.cursor = 0;
                stopping_at_break(machine.run(&body))?;
                machine.pop()
            })
        });
        self.function = caller;
        result
    }
}
