//! Picks the overload for a command's arguments: as they are, swapped, or inside their lists.

use super::{Command, Fast, Overload, Run, Type, looping_items};
use crate::value::{Cause, Result, Value};

impl Fast {
    #[inline(always)]
    pub(super) fn of_one(self, number: i64) -> Option<i64> {
        match self {
            Self::Right(operation, right) => operation.apply(number, right),
            Self::Left(left, operation) => operation.apply(left, number),
            Self::Twice(operation) => operation.apply(number, number),
            _ => None,
        }
    }
}

impl Overload {
    /// The argument at a place in the signature, as the overload's function expects it.
    #[inline]
    pub(super) fn coerce(&self, place: usize, argument: Value) -> Result<Value> {
        if argument.is_number() && self.types().nth(place) == Some(Type::RANGE) {
            return Value::collect(looping_items(&argument)?);
        }
        Ok(argument)
    }
}

impl Command {
    /// Runs a command of one argument and one result.
    pub fn of_one(&self, argument: Value) -> Result<Value> {
        match (self.overload([&argument]), argument.as_list()) {
            (
                Some(
                    overload @ Overload {
                        run: Run::One(run), ..
                    },
                ),
                _,
            ) => run(overload.coerce(0, argument)?),
            (None, Some(items)) if self.deep => Value::try_collect(items.iter().map(|item| {
                match item {
                    Value::Int(number) => self.fast.of_one(*number).map(Value::Int),
                    _ => None,
                }
                .map_or_else(|| self.of_one(item.clone()), Ok)
            })),
            _ => Err(Cause::Types.into()),
        }
    }

    /// Runs a command of two arguments and one result.
    pub fn of_two(&self, left: Value, right: Value) -> Result<Value> {
        let run = |overload: &Overload, left: Value, right: Value| match overload.run {
            Run::Two(run) => run(overload.coerce(0, left)?, overload.coerce(1, right)?),
            _ => Err(Cause::Types.into()),
        };
        if let Some(overload) = self.overload([&left, &right]) {
            return run(overload, left, right);
        }
        if let Some(overload) = self.overload([&right, &left]) {
            return run(overload, right, left);
        }
        match (self.entered(0, &left), self.entered(1, &right)) {
            (Some(lefts), Some(rights)) => {
                Value::zip_with(lefts, rights, |a, b| self.of_items(a, b))
            }
            (Some(lefts), None) => {
                Value::try_collect(lefts.iter().map(|a| self.of_items(a, &right)))
            }
            (None, Some(rights)) => {
                Value::try_collect(rights.iter().map(|b| self.of_items(&left, b)))
            }
            (None, None) => Err(Cause::Types.into()),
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

    /// As [`Self::of_two`], but quick on machine integers.
    #[inline]
    pub fn of_items(&self, left: &Value, right: &Value) -> Result<Value> {
        if let (Fast::Binary(operation), Value::Int(left), Value::Int(right)) =
            (self.fast, left, right)
            && let Some(result) = operation.apply(*left, *right)
        {
            return Ok(Value::Int(result));
        }
        self.of_two(left.clone(), right.clone())
    }

    /// The overload that runs for these arguments, or for their first items.
    pub fn overload_reached(&self, arguments: &[Value]) -> Option<&'static Overload> {
        let direct = self.overload(arguments);
        let found = direct.or_else(|| {
            self.overload(arguments.iter().rev())
                .filter(|_| self.takes == 2)
        });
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
