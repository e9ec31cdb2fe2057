//! What the row of a block or a modifier asks of the run loop.
//!
//! A row never runs its operands itself: it says what to run next, and returns. So the host's
//! stack does not grow with the program's, however deep that recurses.

use super::paths::Path;
use super::{Body, Call, IntOp, Machine, Mode, Reduction};
use crate::value::{List, Result, Value, Walk, meter};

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
}

/// How many.
pub struct Arguments(pub usize);

/// The passes of a block or modifier, and what it makes of their results.
pub trait Loop: 'static {
    /// Whether a pass's one argument is `item`. Then `break` ends this loop, not one outside it.
    const HAS_ITEM: bool = false;

    /// Pushes the next pass's arguments, or says that there is none.
    fn start_pass(&mut self, stack: &mut Vec<Value>) -> Result<bool>;

    fn take(&mut self, item: Value, result: Value) -> Result<()>;

    fn finish(self) -> Result<Value>;

    fn run(self) -> Result<Next>
    where
        Self: Sized,
    {
        Ok(Next::Repeat(Box::new(self)))
    }
}

/// A [`Loop`], as the run loop sees it.
pub trait Driver {
    fn has_item(&self) -> bool;

    /// Takes the result of the pass that has just run, if one has, and does all the passes that
    /// a kernel can. Says whether the body must run for the next.
    fn advance(&mut self, machine: &mut Machine, body: &Body, has_run: bool) -> Result<bool>;

    fn finish(self: Box<Self>) -> Result<Value>;
}

impl<L: Loop> Driver for L {
    fn has_item(&self) -> bool {
        L::HAS_ITEM
    }

    fn advance(&mut self, machine: &mut Machine, body: &Body, has_run: bool) -> Result<bool> {
        if has_run {
            let result = machine.pop()?;
            machine.clear_own_stack();
            let item = if L::HAS_ITEM {
                machine.end_pass()
            } else {
                Value::Int(0)
            };
            self.take(item, result)?;
        }
        while self.start_pass(&mut machine.state.stack)? {
            let Some(result) = machine.try_kernel_on_own_stack(body, L::HAS_ITEM) else {
                if L::HAS_ITEM {
                    machine.bind_item(machine.stack()[0].clone());
                }
                return Ok(true);
            };
            let item = machine.pop()?;
            match L::HAS_ITEM {
                true => machine.end_pass().discard(),
                false => machine.clear_own_stack(),
            }
            self.take(item, Value::Int(result))?;
        }
        Ok(false)
    }

    fn finish(self: Box<Self>) -> Result<Value> {
        Loop::finish(*self)
    }
}

/// A loop's results: a list, or as little of one as the next instruction needs.
pub enum Results {
    List(List),
    /// What the machine integers so far come to.
    Folding(IntOp, Option<i64>),
    Counting(usize),
}

impl Results {
    #[inline(always)]
    pub fn push(&mut self, item: Value) -> Result<()> {
        match self {
            Self::List(list) => return list.push(item),
            Self::Counting(count) => *count += 1,
            Self::Folding(operation, so_far) => match (*so_far, &item) {
                (None, Value::Int(first)) => *so_far = Some(*first),
                (Some(left), Value::Int(right)) if let Some(it) = operation.apply(left, *right) => {
                    *so_far = Some(it);
                }
                (so_far, _) => return self.stop_folding(so_far, item.moved()),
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
        Path::UnfoldedResults.note(so_far.is_some());
        *self = Self::List(List::collect(
            so_far.map(Value::Int).into_iter().chain([item]),
        )?);
        Ok(())
    }

    pub fn finish(self) -> Result<Value> {
        Path::FoldedResults.note(matches!(self, Self::Folding(_, Some(_))));
        Path::CountedResults.note(matches!(self, Self::Counting(1..)));
        match self {
            Self::List(list) => Ok(list.into()),
            Self::Folding(_, so_far) => Value::collect(so_far),
            Self::Counting(count) => Ok(count.into()),
        }
    }
}

impl Machine {
    /// For a row that `gathers`. It fails at once if so many results could not fit in a list.
    #[inline]
    pub fn results(&self, call: &Call, count: usize) -> Result<Results> {
        meter::afford_list(count)?;
        Ok(match call.reduction.filter(|_| self.mode != Mode::Plain) {
            None => Results::List(List::with_capacity(count)?),
            Some(Reduction::Fold(operation)) => Results::Folding(operation, None),
            Some(Reduction::Count) => Results::Counting(0),
        })
    }

    /// Pops what a loop runs over, and says whether that is a string.
    #[inline]
    pub fn pop_items(&mut self) -> Result<(Walk, bool)> {
        let top = self.pop()?;
        match self.streamed.take() {
            Some(items) => Ok((items, false)),
            None => Ok((Walk::looping(&top)?, top.as_text().is_some())),
        }
    }
}
