//! Picks the overload for a command's arguments: as they are, swapped, or inside their lists.

use super::{Command, Overload, Run, Type};
use crate::value::{Cause, List, Result, Value, Walk, meter};

impl Run {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn of_one(self, only: &Value) -> Result<Value> {
        match self {
            Self::One(run) => run(only),
            Self::YieldOne(run) => run(only)?.into_list().map(Value::from),
            Self::EditOne(edit) => {
                let mut copy = only.clone();
                edit(&mut copy).map(|()| copy)
            }
            _ => Err(Cause::Types.into()),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn of_two(self, left: &Value, right: &Value) -> Result<Value> {
        match self {
            Self::Two(run) => run(left, right),
            Self::YieldTwo(run) => run(left, right)?.into_list().map(Value::from),
            Self::EditTwo(edit) => {
                let mut copy = left.clone();
                edit(&mut copy, &mut right.clone()).map(|()| copy)
            }
            _ => Err(Cause::Types.into()),
        }
    }
}

impl Command {
    /// Runs a command of one argument and one result.
    pub fn of_one(&self, only: &Value) -> Result<Value> {
        match (self.overload([only]), only.as_list()) {
            (Some(overload), _) => overload.run.of_one(only),
            (None, Some(items)) if self.deep => each(items, |item| match item {
                Value::Int(it) if let Some(it) = self.op.of_one(*it) => Ok(Value::Int(it)),
                _ => self.of_one(item),
            }),
            _ => Err(Cause::Types.into()),
        }
    }

    /// Runs a command of two arguments and one result.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of_two(&self, left: &Value, right: &Value) -> Result<Value> {
        match (left, right) {
            (Value::Int(a), Value::Int(b)) if let Some(it) = self.op.of_two(*a, *b) => {
                Ok(Value::Int(it))
            }
            _ => self.of_two_by_row(left, right),
        }
    }

    fn of_two_by_row(&self, left: &Value, right: &Value) -> Result<Value> {
        if let Some(overload) = self.overload([left, right]) {
            return overload.run.of_two(left, right);
        }
        if let Some(overload) = self.overload([right, left]) {
            return overload.run.of_two(right, left);
        }
        match (self.entered(0, left), self.entered(1, right)) {
            (Some(lefts), Some(rights)) => Value::zip_with(lefts, rights, |a, b| self.of_two(a, b)),
            (Some(lefts), None) => each(lefts, |a| self.of_two(a, right)),
            (None, Some(rights)) => each(rights, |b| self.of_two(left, b)),
            (None, None) if self.entered(1, left).is_some() => self.of_two_by_row(right, left),
            (None, None) => Err(Cause::Types.into()),
        }
    }

    /// As [`Self::of_two`], with the result in place of the left argument.
    pub fn onto(&self, left: &mut Value, mut right: Value) -> Result<()> {
        match self.overload([&*left, &right]).map(|it| &it.run) {
            Some(Run::EditTwo(edit)) => edit(left, &mut right),
            _ => self.of_two(left, &right).map(|result| left.set(result)),
        }
    }

    /// The items of its result, if they can be had one at a time.
    pub(super) fn walk(&self, arguments: &[Value]) -> Option<Result<Walk>> {
        match (self.overload(arguments)?.run, arguments) {
            (Run::YieldOne(run), [only]) => Some(run(only)),
            (Run::YieldTwo(run), [left, right]) => Some(run(left, right)),
            _ => None,
        }
    }

    /// The items of an argument that a deep command goes into: a list where it never takes one.
    fn entered<'a>(&self, place: usize, argument: &'a Value) -> Option<&'a [Value]> {
        let takes_list =
            |overload: &Overload| overload.types().nth(place).is_some_and(Type::takes_list);
        argument
            .as_list()
            .filter(|_| self.deep && !self.overloads.iter().any(takes_list))
    }

    /// The overload that runs for these arguments, or for their first items.
    pub fn overload_reached(&self, arguments: &[Value]) -> Option<&'static Overload> {
        let direct = self.overload(arguments);
        let found = direct.or_else(|| {
            self.overload(arguments.iter().rev())
                .filter(|_| self.takes == 2)
        });
        if let (None, [left, right]) = (found, arguments)
            && self.entered(1, left).is_some()
            && self.entered(0, left).or(self.entered(1, right)).is_none()
        {
            return self.overload_reached(&[right.clone(), left.clone()]);
        }
        let entered = |(place, value)| self.entered(place, value);
        if found.is_some()
            || arguments
                .iter()
                .enumerate()
                .all(|each| entered(each).is_none())
        {
            return found;
        }
        let first = |each: (usize, _)| {
            entered(each)
                .map_or(Some(each.1), <[Value]>::first)
                .cloned()
        };
        let firsts: Option<Vec<Value>> = arguments.iter().enumerate().map(first).collect();
        self.overload_reached(&firsts?)
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn each(items: &[Value], mut change: impl FnMut(&Value) -> Result<Value>) -> Result<Value> {
    let mut results = List::with_capacity(items.len())?;
    for piece in items.chunks(256) {
        meter::spend(piece.len())?;
        for item in piece {
            results.push(change(item)?)?;
        }
    }
    Ok(results.into())
}
