//! Picks the overload for a command's arguments: as they are, swapped, or inside their lists.

use super::{Command, Overload, Run};
use crate::value::{Cause, ItemStream, List, Result, Value, meter};

/// An error names a longer list by its length alone.
pub(super) const SHOWN_ITEMS: usize = 16;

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
            (None, Some(items)) if self.deep => self.of_each(items),
            _ => Err(Cause::Types.into()),
        }
    }

    #[inline(never)]
    fn of_each(&self, items: &[Value]) -> Result<Value> {
        each(items, |item| match item {
            Value::Int(it) if let Some(it) = self.op.of_one(*it) => Ok(Value::Int(it)),
            _ => self.of_one(item),
        })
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

    /// Runs a command with one result, which takes the place of its first argument.
    pub(super) fn apply(&self, arguments: &mut [Value]) -> Result<()> {
        let run = self.overload(&*arguments).map(|it| &it.run);
        let result = match (run, &mut *arguments) {
            (Some(Run::EditOne(edit)), [only]) => return meter::if_paid(edit(only)),
            (Some(Run::EditTwo(edit)), [left, right]) => return meter::if_paid(edit(left, right)),
            (Some(Run::EditThree(edit)), [a, b, c]) => return meter::if_paid(edit(a, b, c)),
            (Some(Run::Three(run)), [a, b, c]) => run(a, b, c),
            (None, [only]) if self.may_change(only) => return self.apply_to_items(only, None),
            (_, [only]) => self.of_one(only),
            (None, [left, right]) => match self.overload([&*right, left]).map(|it| &it.run) {
                // The arguments fit the other way round, and the edit can still be in place.
                Some(Run::EditTwo(edit)) => {
                    return meter::if_paid(edit(right, left)).map(|()| std::mem::swap(left, right));
                }
                None if self.may_change(left) => return self.apply_to_items(left, Some(right)),
                _ => self.of_two_by_row(left, right),
            },
            (_, [left, right]) => self.of_two(left, right),
            _ => Err(Cause::Types.into()),
        };
        put(result, &mut arguments[0])
    }

    #[inline]
    pub(super) fn may_change(&self, first: &Value) -> bool {
        matches!(first, Value::List(list) if list.len() > SHOWN_ITEMS && list.is_own())
            && self.entered(0, first).is_some()
    }

    /// Runs a deep command in place on an unshared list. The list must be too long for an error to
    /// show its items, because some will have changed by then.
    fn apply_to_items(&self, left: &mut Value, mut right: Option<&mut Value>) -> Result<()> {
        let Value::List(list) = left else {
            return Err(Cause::Types.into());
        };
        let rights = right.as_deref().and_then(|it| self.entered(1, it));
        let count = rights.map_or(list.len(), |it| it.len().min(list.len()));
        let integer =
            |place: usize, item: i64| match rights.map(|it| &it[place]).or(right.as_deref()) {
                None => self.op.of_one(item),
                Some(Value::Int(other)) => self.op.of_two(item, *other),
                Some(_) => None,
            };
        let done = list.rearrange(|items| {
            for (place, item) in items[..count].iter_mut().enumerate() {
                meter::spend(1)?;
                match item {
                    Value::Int(it) if let Some(result) = integer(place, *it) => *it = result,
                    _ => return Ok(place),
                }
            }
            Result::Ok(count)
        })?;
        let is_zipped = rights.is_some();
        for place in done..count {
            meter::spend(1)?;
            let mut item = list.take(place);
            match &mut right {
                None => item.set(self.of_one(&item)?),
                Some(Value::List(rights)) if is_zipped => {
                    // An item that the two lists shared can then be changed in place too.
                    let other = match rights.is_own() && rights.len() > SHOWN_ITEMS {
                        true => rights.take(place),
                        false => rights.items()[place].clone(),
                    };
                    self.onto(&mut item, other)?;
                }
                Some(right) => item.set(self.of_two(&item, right)?),
            }
            list.replace(place, item)?;
        }
        let tail = right
            .as_deref()
            .and_then(Value::as_list)
            .filter(|_| is_zipped);
        meter::if_paid(list.extend(tail.map_or(&[], |it| &it[count..])))
    }

    /// As [`Self::of_two`], with the result in place of the left argument.
    pub fn onto(&self, left: &mut Value, mut right: Value) -> Result<()> {
        match self.overload([&*left, &right]).map(|it| &it.run) {
            Some(Run::EditTwo(edit)) => edit(left, &mut right),
            _ => self.of_two(left, &right).map(|result| left.set(result)),
        }
    }

    /// The items of its result, if they can be had one at a time.
    pub(super) fn item_stream(&self, arguments: &[Value]) -> Option<Result<ItemStream>> {
        match (self.overload(arguments)?.run, arguments) {
            (Run::YieldOne(run), [only]) => Some(run(only)),
            (Run::YieldTwo(run), [left, right]) => Some(run(left, right)),
            _ => None,
        }
    }

    /// The argument's items, if this is a deep command and no overload takes a list in that place.
    fn entered<'a>(&self, place: usize, argument: &'a Value) -> Option<&'a [Value]> {
        argument
            .as_list()
            .filter(|_| self.deep && !self.takes_list(place))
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
    let cells = &mut *results;
    for item in items {
        meter::spend(1)?;
        cells.push(change(item)?)?;
    }
    Ok(results.into())
}

#[inline(always)]
pub(super) fn put(result: Result<Value>, place: &mut Value) -> Result<()> {
    match result {
        Ok(value) if meter::is_paid_up() => place.set(value),
        other => place.set(meter::if_paid(other)?),
    }
    Ok(())
}
