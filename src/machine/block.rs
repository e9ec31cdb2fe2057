//! What the row of a block or a modifier asks of the run loop.
//!
//! A row never runs its operands itself: it says what to run next, and returns. So the host's
//! stack does not grow with the program's, however deep that recurses.

use std::rc::Rc;

use super::{Body, Call, Instruction, IntOp, Machine, Mode, Reduction, Run, paths};
use crate::value::meter::{self, Charge};
use crate::value::{Cause, List, Result, TextBuilder, Value, Walk};

pub type BlockFn = fn(&mut Machine, &Call) -> Result<Next>;

/// A number here is an operand's place.
#[repr(usize)]
pub enum Next {
    Done,
    /// Runs it on the current stack, and then asks again if there is a function.
    Run(usize, Option<BlockFn>),
    /// Runs it on a stack of its own, which starts with so many values from the top. Pushes its
    /// result, and asks again.
    Apply(usize, Arguments, BlockFn),
    /// Runs the operand with the top set aside.
    Beneath,
    /// Runs the operand on a stack of its own, and pushes a list of all that it leaves.
    Gather,
    /// Runs the operand on the current stack for each item.
    For(Walk),
    /// Runs the first operand, and while that leaves true, the second. Says whether to push how
    /// often that was.
    While(bool),
    /// Runs the operand on a stack of its own for each pass.
    Repeat(Box<dyn Driver>),
    /// Runs the operand, or else the running function again, with the top values as its inputs.
    Function(Arguments),
    /// Runs code that it has made on the current stack.
    Inner(Rc<Body>),
}

/// How many.
pub struct Arguments(pub usize);

/// A source of passes, and a sink for their results. In a block, a pass's first argument is `item`.
pub trait Loop: 'static {
    /// Gives the next pass's first argument and pushes any others, unless there is no pass.
    fn start_pass(&mut self, others: &mut Vec<Value>) -> Result<Option<Value>>;

    fn take(&mut self, item: Value, result: Value) -> Result<()>;

    fn finish(self) -> Result<Value>;

    fn run(self) -> Result<Next>
    where
        Self: Sized,
    {
        Ok(Next::Repeat(Box::new(self)))
    }
}

/// A pure body's results for the ASCII characters that it has been given.
pub struct Known {
    pub(super) results: [Option<Value>; 128],
    /// The steps to charge for each pass.
    pub(super) cost: u16,
}

/// A [`Loop`], as the run loop and the kernels see it.
pub trait Driver {
    /// Takes the item and the result of the pass that has just run, if one has. Then puts the next
    /// pass's first argument in the item's place, and says whether there is such a pass.
    fn advance(
        &mut self,
        first: &mut Value,
        result: Option<Value>,
        others: &mut Vec<Value>,
    ) -> Result<bool>;

    /// The same, for passes of one argument. Those whose results are known are done on the way.
    fn advance_past(&mut self, known: &Known, first: &mut Value, result: Value) -> Result<bool>;

    fn finish(self: Box<Self>) -> Result<Value>;
}

impl<L: Loop> Driver for L {
    fn advance(
        &mut self,
        first: &mut Value,
        result: Option<Value>,
        others: &mut Vec<Value>,
    ) -> Result<bool> {
        if let Some(result) = result {
            self.take(first.take(), result)?;
        }
        let Some(next) = self.start_pass(others)? else {
            return Ok(false);
        };
        // Its place holds nothing to drop.
        std::mem::forget(std::mem::replace(first, next));
        Ok(true)
    }

    fn advance_past(&mut self, known: &Known, first: &mut Value, result: Value) -> Result<bool> {
        let no_others = &mut Vec::new();
        if !self.advance(first, Some(result), no_others)? {
            return Ok(false);
        }
        let mut item = first.take();
        while let Some(Some(result)) = item.as_ascii().map(|code| &known.results[code]) {
            paths::note("remembered result", true);
            self.take(item, result.clone())?;
            meter::spend(known.cost.into())?;
            match self.start_pass(no_others)? {
                Some(next) => item = next,
                None => return Ok(false),
            }
        }
        first.set(item);
        Ok(true)
    }

    fn finish(self: Box<Self>) -> Result<Value> {
        Loop::finish(*self)
    }
}

/// A loop's results: a list, or as little of one as the next instruction needs.
#[repr(usize)]
pub enum Results {
    List(List),
    /// What the machine integers so far come to.
    Folding(IntOp, Option<i64>),
    Counting(usize),
    Joining(Box<(TextBuilder, Charge)>),
}

impl Results {
    /// Fewer results are quicker in a list, and smaller than a builder's buffer.
    const LEAST_JOINED: usize = 128;

    fn joining() -> Result<Self> {
        let buffer = Charge::of(Self::LEAST_JOINED, size_of::<Value>())?;
        Ok(Self::Joining(Box::new((TextBuilder::new(), buffer))))
    }

    #[inline(always)]
    pub fn push(&mut self, item: Value) -> Result<()> {
        match self {
            Self::List(list) => return list.push(item),
            Self::Counting(count) => *count += 1,
            Self::Joining(joined) => join(&mut joined.0, &item)?,
            Self::Folding(operation, so_far) => match (*so_far, &item) {
                (None, Value::Int(first)) => *so_far = Some(*first),
                (Some(left), Value::Int(right)) if let Some(it) = operation.apply(left, *right) => {
                    *so_far = Some(it);
                }
                (so_far, _) => return self.stop_folding(so_far, item),
            },
        }
        item.discard();
        Ok(())
    }

    pub fn last(&self) -> Option<&Value> {
        match self {
            Self::List(list) => list.items().last(),
            _ => None,
        }
    }

    #[cold]
    fn stop_folding(&mut self, so_far: Option<i64>, item: Value) -> Result<()> {
        paths::note("unfolded results", so_far.is_some());
        *self = Self::List(List::collect(
            so_far.map(Value::Int).into_iter().chain([item]),
        )?);
        Ok(())
    }

    pub fn finish(self) -> Result<Value> {
        paths::note("folded results", matches!(self, Self::Folding(_, Some(_))));
        paths::note("counted results", matches!(self, Self::Counting(1..)));
        match self {
            Self::List(list) => Ok(list.into()),
            Self::Folding(_, so_far) => Value::collect(so_far),
            Self::Counting(count) => Ok(count.into()),
            Self::Joining(joined) => {
                paths::note("joined results", true);
                joined.0.finish().map(Value::from)
            }
        }
    }
}

#[inline(never)]
fn join(text: &mut TextBuilder, item: &Value) -> Result<()> {
    item.each_leaf(&mut |leaf| text.push_value(leaf))
}

impl Machine {
    /// Asks the row of an instruction that opens a block what to run.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn open(&mut self, opener: &Instruction) -> Result<Next> {
        let Some(call) = opener.call() else {
            return Ok(Next::Done);
        };
        let takes = call.command.takes;
        self.fill(takes)?;
        let arguments = &self.state.stack[self.state.stack.len() - takes..];
        match call.command.overload(arguments).map(|it| &it.run) {
            Some(Run::Block(start) | Run::Control(.., start) | Run::Modifier(.., start)) => {
                start(self, call)
            }
            Some(Run::Compile(compile)) => {
                let body = compile(&arguments[0]).map_err(|it| self.blame(opener, it, 1))?;
                self.drop_top();
                Ok(Next::Inner(body))
            }
            Some(Run::Recursion) => Ok(Next::Function(Arguments(takes))),
            _ => Err(self.blame(opener, Cause::Types.into(), takes)),
        }
    }

    /// For a row that `gathers`. It fails at once if so many results could not fit in a list.
    #[inline]
    pub fn results(&self, call: &Call, count: usize) -> Result<Results> {
        meter::afford_list(count)?;
        Ok(match call.reduction.filter(|_| self.mode != Mode::Plain) {
            Some(Reduction::Join) if count >= Results::LEAST_JOINED => Results::joining()?,
            None | Some(Reduction::Join) => Results::List(List::with_capacity(count)?),
            Some(Reduction::Fold(operation)) => Results::Folding(operation, None),
            Some(Reduction::Count) => Results::Counting(0),
        })
    }

    /// As [`Self::results`], for some of a string's so many characters. They may give a string.
    pub fn kept_characters(&self, call: &Call, count: usize) -> Result<Results> {
        match call.reduction {
            _ if self.mode == Mode::Plain => self.results(call, 0),
            None | Some(Reduction::Join) if count >= Results::LEAST_JOINED => Results::joining(),
            _ => self.results(call, 0),
        }
    }

    /// Pops what a loop runs over, and says whether that is a string.
    #[inline]
    pub fn pop_items(&mut self) -> Result<(Walk, bool)> {
        let top = self.pop()?;
        let (items, is_text) = match self.streamed.take() {
            Some(items) => (items, false),
            None => (Walk::looping(&top)?, top.is_text()),
        };
        #[cfg(test)]
        paths::note((&items).into(), self.mode == Mode::Tuned);
        Ok((items, is_text))
    }
}
