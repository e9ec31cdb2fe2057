//! Where a loop gets its items, and where it puts its results.

use super::{Call, IntOp, Machine, Mode, Reduction, coverage};
use crate::value::meter::{self, Charge};
use crate::value::{ItemStream, List, Result, TextBuilder, Value};

/// A loop's results: a list, or as little of one as the next instruction needs.
#[repr(usize)]
pub enum Results {
    List(List),
    /// The results so far, combined. This lasts only while they are machine integers.
    Folding(IntOp, Option<i64>),
    Counting(usize),
    Joining(Box<(TextBuilder, Charge)>),
}

impl Results {
    /// Fewer results than this are quicker and smaller in a list than in a text builder.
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
        coverage::record("unfolded results", so_far.is_some());
        *self = Self::List(List::collect(
            so_far.map(Value::Int).into_iter().chain([item]),
        )?);
        Ok(())
    }

    pub fn finish(self) -> Result<Value> {
        coverage::record("folded results", matches!(self, Self::Folding(_, Some(_))));
        coverage::record("counted results", matches!(self, Self::Counting(1..)));
        match self {
            Self::List(list) => Ok(list.into()),
            Self::Folding(_, so_far) => Value::collect(so_far),
            Self::Counting(count) => Ok(count.into()),
            Self::Joining(joined) => {
                coverage::record("joined results", true);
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
    /// Chooses where a row that `gathers` puts its results. Fails if a list of `count` would not
    /// fit.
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

    /// As [`Self::results`], for a filter over `count` characters. The result may be a string
    /// already.
    pub fn kept_characters(&self, call: &Call, count: usize) -> Result<Results> {
        match call.reduction {
            _ if self.mode == Mode::Plain => self.results(call, 0),
            None | Some(Reduction::Join) if count >= Results::LEAST_JOINED => Results::joining(),
            _ => self.results(call, 0),
        }
    }

    /// Pops what a loop runs over, and says whether that is a string.
    #[inline]
    pub fn pop_items(&mut self) -> Result<(ItemStream, bool)> {
        let top = self.pop()?;
        let (items, is_text) = match self.streamed.take() {
            Some(items) => (items, false),
            None => (ItemStream::looping(&top)?, top.is_text()),
        };
        #[cfg(test)]
        coverage::record((&items).into(), self.mode == Mode::Tuned);
        Ok((items, is_text))
    }
}
