//! Blocks that search the integers, or that are fed their own results.

use super::blocks::{item_loop, last_match, room_for};
use crate::machine::{Call, Loop, Machine, Next};
use crate::value::{Fault, ItemStream, List, Result, Set, Value, meter, number};

/// The integers from the first on, unless none are wanted.
fn upwards(first: i64, wanted: usize) -> ItemStream {
    ItemStream::counting(first, if wanted > 0 { i64::MAX - 1 } else { 0 })
}

fn nothing_found() -> Result<Value> {
    Err(Fault::invalid("found nothing"))
}

command! { "¿" "first-where" always(ANumber);
    also "first integer such that, smallest number satisfying, find first number, brute force, count up until";
    "" Block(|_, call| nth_where(call, 0, 1)), "the first of 0, 1, 2… for which the block is true", "first-where square 50 greater end" => "8";
}
command! { "ŋ" "nth-where" always(ANumber);
    also "nth number satisfying, nth match, nth integer such that";
    "n" Block(|m, call| nth_where(call, 0, m.pop()?.count()?)), "the nth of 0, 1, 2… for which the block is true; 1 is the first", "3 nth-where parity end" => "5";
}
command! { "#ŋ" "nth-positive" always(ANumber);
    also "nth positive integer such that";
    "n" Block(|m, call| nth_where(call, 1, m.pop()?.count()?)), "as `nth-where`, of 1, 2, 3…", "3 nth-positive is-even end" => "6";
}
fn nth_where(call: &Call, first: i64, count: usize) -> Result<Next> {
    // A count beyond any list is surely a mistake, and would never be reached.
    meter::afford_list(room_for(count, call))?;
    last_match(upwards(first, count), count, nothing_found)
}

command! { "╝" "next-where" always(ANumber);
    also "next number satisfying, next integer such that";
    "n" Block(next_where), "the first integer above n for which the block is true", "20 next-where 7 divisible end" => "21";
}
fn next_where(machine: &mut Machine, _: &Call) -> Result<Next> {
    let above = match number::floor(&machine.pop()?)? {
        Value::Int(start) if start.unsigned_abs() < 1 << 62 => {
            ItemStream::counting(start + 1, 1 << 61)
        }
        start => ItemStream::lazy((1..).map(move |step| number::add(&start, &Value::Int(step)))),
    };
    last_match(above, 1, nothing_found)
}

command! { "Ŋ" "first-n-where" always(AList);
    also "first n matches, nfind, first n integers satisfying, first n truthy";
    "n" Block(|m, call| first_n_where(m, call, 0)), "the first n of 0, 1, 2… for which the block is true", "3 first-n-where parity end" => "[1, 3, 5]";
}
command! { "#Ŋ" "first-n-positive" always(AList);
    also "first n positive integers satisfying";
    "n" Block(|m, call| first_n_where(m, call, 1)), "as `first-n-where`, of 1, 2, 3…", "3 first-n-positive is-even end" => "[2, 4, 6]";
}
fn first_n_where(machine: &mut Machine, call: &Call, first: i64) -> Result<Next> {
    let count = machine.pop()?.count()?;
    let take = move |found: &mut List, item: Value, result: Value| {
        if result.is_truthy() {
            found.push(item)?;
        }
        Ok(found.len() < count)
    };
    let found = List::with_capacity(room_for(count, call))?;
    item_loop(upwards(first, count), found, take, |found| Ok(found.into()))
}

/// Runs the block on its own result for as long as `goes_on` accepts the last two results.
struct FeedbackLoop<S> {
    current: Value,
    is_done: bool,
    state: S,
    goes_on: fn(&mut S, &Value, &Value) -> Result<bool>,
    finish: fn(S, Value) -> Result<Value>,
}

impl<S: 'static> Loop for FeedbackLoop<S> {
    #[inline]
    fn start_pass(&mut self, _: &mut Vec<Value>) -> Result<Option<Value>> {
        Ok((!self.is_done).then(|| self.current.clone()))
    }

    #[inline]
    fn take(&mut self, previous: Value, result: Value) -> Result<()> {
        self.is_done = !(self.goes_on)(&mut self.state, &previous, &result)?;
        previous.discard();
        self.current.set(result);
        Ok(())
    }

    fn finish(self) -> Result<Value> {
        (self.finish)(self.state, self.current)
    }
}

command! { "∞" "converge";
    also "fixed point, fixpoint, fix, until stable, repeat until no change, loop until unchanged, apply until same, ⍣≡, ⍣=, repeat until convergence";
    "a" Block(converge), "repeat the block until its result stops changing: a fixed point", "987 converge sum end" => "6";
}
fn converge(machine: &mut Machine, _: &Call) -> Result<Next> {
    Ok(Next::repeat(FeedbackLoop {
        current: machine.pop()?,
        is_done: false,
        state: (),
        goes_on: |(), previous, next| Ok(previous != next),
        finish: |(), fixed| Ok(fixed),
    }))
}

command! { "Ω" "orbit" always(AList);
    also "collect until repeat, collect while unique, cumulative fixed point, trajectory, intermediate results, loop until repeat";
    "a" Block(|m, _| orbit(m, |seen, _| Ok(seen.into_list().into()))), "the start and the repeated block's results, until one comes again", "987 orbit sum end" => "[987, 24, 6]";
}
command! { "#Ω" "cycle" always(AList);
    also "cycle detection, find cycle, period, limit cycle";
    "a" Block(|m, _| orbit(m, cycle)), "as `orbit`, but only the results that keep coming", "5 cycle double 6 mod end" => "[4, 2]";
}
fn orbit(machine: &mut Machine, finish: fn(Set, Value) -> Result<Value>) -> Result<Next> {
    let (current, mut seen) = (machine.pop()?, Set::new(usize::MAX)?);
    seen.insert(&current)?;
    Ok(Next::repeat(FeedbackLoop {
        current,
        is_done: false,
        state: seen,
        goes_on: |seen, _, next| Ok(seen.members().len() == seen.insert(next)?),
        finish,
    }))
}

fn cycle(seen: Set, last: Value) -> Result<Value> {
    Value::collect(&seen.members()[seen.place(&last).unwrap_or(0)..])
}

command! { "#∞" "iterate" op(Open(Form::Seeded)) always(AList);
    also "apply n times, repeated application, power operator, nest, unfold, recurrence, generate sequence, infinite list, ⍣";
    "an" Block(first_iterates), "the start and the repeated block's results, n in all", "1 4 iterate double end" => "[1, 2, 4, 8]";
    "nl" Block(|m, call| m.pop().and_then(|seeds| grow(m, call, seeds))), "as `grow` from these seeds, with as many of the last terms on top", "7 [1 1] iterate add end" => "[1, 1, 2, 3, 5, 8, 13]";
}
fn first_iterates(machine: &mut Machine, _: &Call) -> Result<Next> {
    let (count, current) = (machine.pop()?.count()?, machine.pop()?);
    let mut all = List::with_capacity(count)?;
    if count > 0 {
        all.push(current.clone())?;
    }
    Ok(Next::repeat(FeedbackLoop {
        current,
        is_done: count <= 1,
        state: (all, count),
        goes_on: |(all, count), _, next| all.push(next.clone()).map(|()| all.len() < *count),
        finish: |(all, _), _| Ok(all.into()),
    }))
}

command! { "╚" "grow" always(AList);
    also "recurrence relation, generator, recursive sequence, recursive list, previous terms";
    "n" Block(|m, call| grow(m, call, List::new().into())), "n terms, each the block's result for the list of those before it", "5 grow sum inc end" => "[1, 2, 4, 8, 16]";
}
fn grow(machine: &mut Machine, call: &Call, mut terms: Value) -> Result<Next> {
    let (count, seeds) = (machine.pop()?.count()?, terms.length()?);
    meter::afford_list(room_for(count, call))?;
    terms.keep(0..seeds.min(count))?;
    Ok(Next::repeat(Growing {
        terms,
        count,
        seeds,
    }))
}

struct Growing {
    terms: Value,
    count: usize,
    seeds: usize,
}

impl Loop for Growing {
    fn start_pass(&mut self, others: &mut Vec<Value>) -> Result<Option<Value>> {
        let terms = self.terms.as_list().unwrap_or_default();
        if terms.len() >= self.count {
            return Ok(None);
        }
        meter::spend(self.seeds)?;
        others.extend_from_slice(&terms[terms.len() - self.seeds..]);
        Ok(Some(self.terms.clone()))
    }

    fn take(&mut self, shown: Value, term: Value) -> Result<()> {
        // The block's copy is dropped first, so that the list grows in place.
        drop(shown);
        self.terms.edit(|terms| terms.push(term))
    }

    fn finish(self) -> Result<Value> {
        Ok(self.terms)
    }
}
