//! Blocks that run on a stack of their own, which starts with the item.

use super::folding::Total;
use crate::machine::{Call, Loop, Machine, Next, Results};
use crate::value::sorting::grade;
use crate::value::{Fault, Kind, List, Result, Set, Value, Walk, meter, push_onto};

/// A loop over items. `take` sees each with the block's result, and says whether to go on.
struct Over<S, T, F> {
    items: Walk,
    state: S,
    take: T,
    finish: F,
}

impl<S: 'static, T, F> Loop for Over<S, T, F>
where
    T: Fn(&mut S, Value, Value) -> Result<bool> + 'static,
    F: FnOnce(S) -> Result<Value> + 'static,
{
    const HAS_ITEM: bool = true;

    #[inline(always)]
    fn start_pass(&mut self, stack: &mut Vec<Value>) -> Result<bool> {
        match self.items.advance()? {
            Some(item) => push_onto(stack, item.moved()),
            None => return Ok(false),
        }
        Ok(true)
    }

    #[inline(always)]
    fn take(&mut self, item: Value, result: Value) -> Result<()> {
        if !(self.take)(&mut self.state, item, result)? {
            self.items = Walk::counting(0, 0);
        }
        Ok(())
    }

    fn finish(self) -> Result<Value> {
        (self.finish)(self.state)
    }
}

fn over<S: 'static>(
    items: Walk,
    state: S,
    take: impl Fn(&mut S, Value, Value) -> Result<bool> + 'static,
    finish: impl FnOnce(S) -> Result<Value> + 'static,
) -> Result<Next> {
    Over {
        items,
        state,
        take,
        finish,
    }
    .run()
}

/// What some of a looped sequence's items make: a string stays a string.
fn rebuilt(is_text: bool, items: Value) -> Result<Value> {
    match items.as_list() {
        Some(characters) if is_text => Kind::Text.collect(characters),
        _ => Ok(items),
    }
}

/// A block that can break may well be given more items than would fit.
fn room_for(count: usize, call: &Call) -> usize {
    if call.operands[0].may_break { 0 } else { count }
}

command! { "[" "list" always(AList);
    "" Block(|_, _| Ok(Next::Gather)), "a list of all that the block leaves; `[` and `]` in words too", "[1 2 add 4]" => "[3, 4]";
}

command! { "M" "map" op(Map) gathers() always(AList);
    "r" Block(map), "the block's result for each item", "3 map dup mul end" => "[1, 4, 9]";
}
fn map(machine: &mut Machine, call: &Call) -> Result<Next> {
    let (items, _) = machine.pop_items()?;
    let results = machine.results(call, room_for(items.left(), call))?;
    let take = |results: &mut Results, item: Value, result| {
        item.discard();
        results.push(result).map(|()| true)
    };
    over(items, results, take, Results::finish)
}

command! { "λ" "flat-map" always(AList);
    "r" Block(flat_map), "map, then flatten", "3 flat-map range end" => "[1, 1, 2, 1, 2, 3]";
}
fn flat_map(machine: &mut Machine, call: &Call) -> Result<Next> {
    let (items, _) = machine.pop_items()?;
    meter::afford_list(room_for(items.left(), call))?;
    let take = |leaves: &mut List, _, result: Value| {
        (result.each_leaf(&mut |leaf| leaves.push(leaf.clone()))).map(|()| true)
    };
    over(items, List::new(), take, |leaves| Ok(leaves.into()))
}

command! { "Σ" "sum-map" op(SumMap);
    "r" Block(sum_map), "map, then sum", "3 sum-map dup mul end" => "14";
}
fn sum_map(machine: &mut Machine, _: &Call) -> Result<Next> {
    let take = |total: &mut Total, item: Value, result: Value| {
        item.discard();
        total.take(&result)?;
        result.discard();
        Ok(true)
    };
    over(machine.pop_items()?.0, Total::default(), take, |it| {
        Ok(it.finish())
    })
}

command! { "F" "filter" op(Filter) gathers() always(ItsItems);
    "r" Block(|m, call| keep_true(m, call, false)), "the items for which the block is true", "5 filter parity end" => "[1, 3, 5]";
}
command! { "#F" "take-while" gathers() always(ItsItems);
    "r" Block(|m, call| keep_true(m, call, true)), "the items before the first for which the block is false", "[1 3 4 5] take-while parity end" => "[1, 3]";
}
fn keep_true(machine: &mut Machine, call: &Call, stops_at_false: bool) -> Result<Next> {
    let (items, is_text) = machine.pop_items()?;
    let take = move |kept: &mut Results, item: Value, result: Value| {
        let is_true = result.is_truthy();
        result.discard();
        match is_true {
            true => kept.push(item)?,
            false => item.discard(),
        }
        Ok(is_true || !stops_at_false)
    };
    let finish = move |kept: Results| rebuilt(is_text, kept.finish()?);
    over(items, machine.results(call, 0)?, take, finish)
}

command! { "Ю" "find";
    "r" Block(find), "the first item for which the block is true, or 0", "[4 5 7] find parity end" => "5";
}
fn find(machine: &mut Machine, _: &Call) -> Result<Next> {
    last_match(machine.pop_items()?.0, 1, || Ok(Value::Int(0)))
}

/// The last of the first so many items for which the block is true.
fn last_match(items: Walk, count: usize, otherwise: fn() -> Result<Value>) -> Result<Next> {
    let take = |(last, left): &mut (Option<Value>, usize), item: Value, result: Value| {
        if result.is_truthy() {
            (*last, *left) = (Some(item), *left - 1);
        }
        Ok(*left > 0)
    };
    over(items, (None, count), take, move |it| {
        it.0.map_or_else(otherwise, Ok)
    })
}

/// 0, 1, 2 and so on, unless none are wanted.
fn naturals(wanted: usize) -> Walk {
    Walk::counting(0, if wanted > 0 { i64::MAX } else { 0 })
}

command! { "¿" "first-where" always(ANumber);
    "" Block(|_, call| nth_where(call, 1)), "the first of 0, 1, 2… for which the block is true", "first-where square 50 greater end" => "8";
}
command! { "ŋ" "nth-where" always(ANumber);
    "n" Block(|m, call| nth_where(call, m.pop()?.count()?)), "the nth of 0, 1, 2… for which the block is true; 1 is the first", "3 nth-where parity end" => "5";
}
fn nth_where(call: &Call, count: usize) -> Result<Next> {
    // A count beyond any list is surely a mistake, and would never be reached.
    meter::afford_list(room_for(count, call))?;
    last_match(naturals(count), count, || {
        Err(Fault::invalid("found nothing"))
    })
}

command! { "Ŋ" "first-n-where" always(AList);
    "n" Block(first_n_where), "the first n of 0, 1, 2… for which the block is true", "3 first-n-where parity end" => "[1, 3, 5]";
}
fn first_n_where(machine: &mut Machine, call: &Call) -> Result<Next> {
    let count = machine.pop()?.count()?;
    let take = move |found: &mut List, item: Value, result: Value| {
        if result.is_truthy() {
            found.push(item)?;
        }
        Ok(found.len() < count)
    };
    let found = List::with_capacity(room_for(count, call))?;
    over(naturals(count), found, take, |found| Ok(found.into()))
}

/// Hands `finish` the items, the block's result for each, and whether they are a string's.
fn keyed(
    machine: &mut Machine,
    finish: fn(&[Value], &[Value], bool) -> Result<Value>,
) -> Result<Next> {
    let (items, is_text) = machine.pop_items()?;
    let lists = [
        List::with_capacity(items.left())?,
        List::with_capacity(items.left())?,
    ];
    let take = |[items, keys]: &mut [List; 2], item: Value, key| {
        (items.push(item).and_then(|()| keys.push(key))).map(|()| true)
    };
    over(items, lists, take, move |[items, keys]| {
        finish(items.items(), keys.items(), is_text)
    })
}

command! { "§" "sort-by" always(ItsItems);
    "r" Block(|m, _| keyed(m, sort_by)), "sort by the block's results, keeping the order of ties", "4 sort-by parity end" => "[2, 4, 1, 3]";
}
fn sort_by(items: &[Value], keys: &[Value], is_text: bool) -> Result<Value> {
    let order = grade(keys, Value::cmp)?;
    rebuilt(
        is_text,
        Value::collect(order.indices.iter().map(|&index| &items[index]))?,
    )
}

command! { "Γ" "group-by" always(AList);
    "r" Block(|m, _| keyed(m, group_by)), "group the items with equal results, in ascending order of result", "5 group-by parity end" => "[[2, 4], [1, 3, 5]]";
}
fn group_by(items: &[Value], keys: &[Value], is_text: bool) -> Result<Value> {
    let (mut distinct, mut groups) = (Set::new(keys.len())?, Vec::new());
    for (key, item) in keys.iter().zip(items) {
        let place = distinct.insert(key)?;
        groups.resize_with(groups.len().max(place + 1), List::new);
        groups[place].push(item.clone())?;
    }
    let order = grade(distinct.members(), Value::cmp)?;
    Value::try_collect(order.indices.iter().map(|&place| {
        rebuilt(
            is_text,
            std::mem::replace(&mut groups[place], List::new()).into(),
        )
    }))
}

command! { "#G" "maximum-by";
    "r" Block(|m, call| best_by(m, call, Value::gt)), "the first item with the largest result", "[1 -3 2] maximum-by abs end" => "-3";
}
command! { "#g" "minimum-by";
    "r" Block(|m, call| best_by(m, call, Value::lt)), "the first item with the smallest result", "[4 -3 2] minimum-by abs end" => "2";
}
fn best_by(machine: &mut Machine, call: &Call, beats: fn(&Value, &Value) -> bool) -> Result<Next> {
    let (items, is_text) = machine.pop_items()?;
    meter::afford_list(room_for(items.left(), call))?;
    let take = move |best: &mut (Value, Option<Value>), item: Value, key: Value| {
        if best.1.as_ref().is_none_or(|best| beats(&key, best)) {
            *best = (item, Some(key));
        }
        Ok(true)
    };
    let blank = if is_text { "".into() } else { Value::Int(0) };
    over(items, (blank, None), take, |best| Ok(best.0))
}

/// Feeds the block its own result for as long as `goes_on` accepts that beside the one before.
struct Feeding<S> {
    current: Value,
    is_done: bool,
    state: S,
    goes_on: fn(&mut S, &Value, &Value) -> Result<bool>,
    finish: fn(S, Value) -> Result<Value>,
}

impl<S: 'static> Loop for Feeding<S> {
    const HAS_ITEM: bool = true;

    #[inline]
    fn start_pass(&mut self, stack: &mut Vec<Value>) -> Result<bool> {
        if !self.is_done {
            push_onto(stack, self.current.clone());
        }
        Ok(!self.is_done)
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
    "a" Block(converge), "repeat the block until its result stops changing: a fixed point", "987 converge sum end" => "6";
}
fn converge(machine: &mut Machine, _: &Call) -> Result<Next> {
    Loop::run(Feeding {
        current: machine.pop()?,
        is_done: false,
        state: (),
        goes_on: |(), previous, next| Ok(previous != next),
        finish: |(), fixed| Ok(fixed),
    })
}

command! { "Ω" "orbit" always(AList);
    "a" Block(|m, _| orbit(m, |seen, _| Ok(seen.into_list().into()))), "the start and the repeated block's results, until one comes again", "987 orbit sum end" => "[987, 24, 6]";
}
command! { "#Ω" "cycle" always(AList);
    "a" Block(|m, _| orbit(m, cycle)), "as `orbit`, but only the results that keep coming", "5 cycle double 6 mod end" => "[4, 2]";
}
fn orbit(machine: &mut Machine, finish: fn(Set, Value) -> Result<Value>) -> Result<Next> {
    let (current, mut seen) = (machine.pop()?, Set::new(usize::MAX)?);
    seen.insert(&current)?;
    Loop::run(Feeding {
        current,
        is_done: false,
        state: seen,
        goes_on: |seen, _, next| Ok(seen.members().len() == seen.insert(next)?),
        finish,
    })
}

fn cycle(seen: Set, last: Value) -> Result<Value> {
    Value::collect(&seen.members()[seen.place(&last).unwrap_or(0)..])
}

command! { "#∞" "iterate" always(AList);
    "an" Block(first_iterates), "the start and the repeated block's results, n in all", "1 4 iterate double end" => "[1, 2, 4, 8]";
}
fn first_iterates(machine: &mut Machine, _: &Call) -> Result<Next> {
    let (count, current) = (machine.pop()?.count()?, machine.pop()?);
    let mut all = List::with_capacity(count)?;
    if count > 0 {
        all.push(current.clone())?;
    }
    Loop::run(Feeding {
        current,
        is_done: count <= 1,
        state: (all, count),
        goes_on: |(all, count), _, next| all.push(next.clone()).map(|()| all.len() < *count),
        finish: |(all, _), _| Ok(all.into()),
    })
}
