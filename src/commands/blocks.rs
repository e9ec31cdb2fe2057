//! Blocks that run on a stack of their own, which starts with the item.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::folding::Total;
use super::ordering::sorted_by_keys;
use super::stack::push;
use crate::machine::{Body, Machine, Operands, looping_items, stopping_at_break};
use crate::value::{Cause, Fault, Kind, List, Result, Value, meter};

/// Hands each item and the block's result for it to `take`, until one of them breaks.
#[inline]
fn each_pass(
    machine: &mut Machine,
    body: &Body,
    items: impl Iterator<Item = Value>,
    mut take: impl FnMut(Value, Value) -> Result<()>,
) -> Result<()> {
    stopping_at_break(items.enumerate().try_for_each(|(index, item)| {
        let result = machine.apply_to_item(body, &item, index)?;
        take(item, result)
    }))
}

fn stop_if(is_done: bool) -> Result<()> {
    match is_done {
        true => Err(Cause::Break.into()),
        false => Ok(()),
    }
}

/// What some of a looped sequence's items make: a string stays a string.
fn rebuilt(sequence: &Value, items: Value) -> Result<Value> {
    match sequence.kind() {
        Kind::Text => Kind::Text.build(items.into_items()?),
        _ => Ok(items),
    }
}

command! { "[" "list";
    "" Block(list), "a list of all that the block leaves; `[` and `]` in words too", "[1 2 add 4]" => "[3, 4]";
}
fn list(machine: &mut Machine, body: &Operands) -> Result<()> {
    let list = machine.on_own_stack(|machine| {
        machine.run(&body[0])?;
        Value::list(machine.pop_several(machine.stack().len())?)
    });
    push(machine, list)
}

command! { "M" "map" fast(Map);
    "r" Block(map), "the block's result for each item", "3 map dup mul end" => "[1, 4, 9]";
}
fn map(machine: &mut Machine, body: &Operands) -> Result<()> {
    let sequence = machine.pop()?;
    let items = looping_items(&sequence)?;
    // A block that can break may well be given more items than would fit.
    let mut results = List::with_capacity(if body[0].may_break { 0 } else { items.len() })?;
    each_pass(machine, &body[0], items, |_, result| results.push(result))?;
    push(machine, Ok(results.into()))
}

command! { "λ" "flat-map";
    "r" Block(flat_map), "map, then flatten", "3 flat-map range end" => "[1, 1, 2, 1, 2, 3]";
}
fn flat_map(machine: &mut Machine, body: &Operands) -> Result<()> {
    map(machine, body)?;
    let leaves = machine.pop()?.leaves()?;
    push(machine, Value::list(leaves))
}

command! { "Σ" "sum-map" fast(SumMap);
    "r" Block(sum_map), "map, then sum", "3 sum-map dup mul end" => "14";
}
fn sum_map(machine: &mut Machine, body: &Operands) -> Result<()> {
    let sequence = machine.pop()?;
    let mut total = Total::sum();
    each_pass(machine, &body[0], looping_items(&sequence)?, |_, result| {
        total.take(&result)
    })?;
    push(machine, Ok(total.finish()))
}

command! { "F" "filter";
    "r" Block(|m, body| keep_true(m, body, false)), "the items for which the block is true", "5 filter parity end" => "[1, 3, 5]";
}
command! { "#F" "take-while";
    "r" Block(|m, body| keep_true(m, body, true)), "the items before the first for which the block is false", "[1 3 4 5] take-while parity end" => "[1, 3]";
}
fn keep_true(machine: &mut Machine, body: &Operands, stops_at_false: bool) -> Result<()> {
    let sequence = machine.pop()?;
    let mut kept = List::new();
    let take = |item: Value, result: Value| match result.is_truthy() {
        true => kept.push(item),
        false => stop_if(stops_at_false),
    };
    each_pass(machine, &body[0], looping_items(&sequence)?, take)?;
    push(machine, rebuilt(&sequence, kept.into()))
}

command! { "Ю" "find";
    "r" Block(find), "the first item for which the block is true, or 0", "[4 5 7] find parity end" => "5";
}
fn find(machine: &mut Machine, body: &Operands) -> Result<()> {
    let sequence = machine.pop()?;
    let found = matches(machine, &body[0], looping_items(&sequence)?, 1)?;
    push(
        machine,
        Ok(found.items().first().cloned().unwrap_or(Value::Int(0))),
    )
}

command! { "¿" "first-where";
    "" Block(|m, body| nth_where(m, body, 1)), "the first of 0, 1, 2… for which the block is true", "first-where square 50 greater end" => "8";
}
command! { "ŋ" "nth-where";
    "n" Block(|m, body| m.pop()?.count().and_then(|n| nth_where(m, body, n))), "the nth of 0, 1, 2… for which the block is true; 1 is the first", "3 nth-where parity end" => "5";
}
fn nth_where(machine: &mut Machine, body: &Operands, count: usize) -> Result<()> {
    let found = matches(machine, &body[0], (0..=i64::MAX).map(Value::Int), count)?;
    let last = found.items().last().cloned();
    push(machine, last.ok_or_else(|| Fault::invalid("found nothing")))
}

command! { "Ŋ" "first-n-where";
    "n" Block(first_n_where), "the first n of 0, 1, 2… for which the block is true", "3 first-n-where parity end" => "[1, 3, 5]";
}
fn first_n_where(machine: &mut Machine, body: &Operands) -> Result<()> {
    let count = machine.pop()?.count()?;
    let found = matches(machine, &body[0], (0..=i64::MAX).map(Value::Int), count)?;
    push(machine, Ok(found.into()))
}

fn matches(
    machine: &mut Machine,
    body: &Body,
    items: impl Iterator<Item = Value>,
    count: usize,
) -> Result<List> {
    let mut found = List::with_capacity(if body.may_break { 0 } else { count })?;
    if count > 0 {
        each_pass(machine, body, items, |item, result| {
            if result.is_truthy() {
                found.push(item)?;
            }
            stop_if(found.items().len() == count)
        })?;
    }
    Ok(found)
}

/// The sequence on top of the stack, its items, and the block's result for each.
fn keyed(machine: &mut Machine, body: &Operands) -> Result<(Value, List, List)> {
    let sequence = machine.pop()?;
    let mut items = List::new();
    let mut keys = List::with_capacity(looping_items(&sequence)?.len())?;
    each_pass(machine, &body[0], looping_items(&sequence)?, |item, key| {
        key.visit()?;
        items.push(item).and_then(|()| keys.push(key))
    })?;
    Ok((sequence, items, keys))
}

command! { "§" "sort-by";
    "r" Block(sort_by), "sort by the block's results, keeping the order of ties", "4 sort-by parity end" => "[2, 4, 1, 3]";
}
fn sort_by(machine: &mut Machine, body: &Operands) -> Result<()> {
    let (sequence, items, keys) = keyed(machine, body)?;
    let order = sorted_by_keys(keys.items(), Value::cmp)?;
    let sorted = Value::collect(order.into_iter().map(|index| items.items()[index].clone()))?;
    push(machine, rebuilt(&sequence, sorted))
}

command! { "Γ" "group-by";
    "r" Block(group_by), "group the items with equal results, in ascending order of result", "5 group-by parity end" => "[[2, 4], [1, 3, 5]]";
}
fn group_by(machine: &mut Machine, body: &Operands) -> Result<()> {
    let (sequence, items, keys) = keyed(machine, body)?;
    let mut groups = IndexMap::<&Value, List, FxBuildHasher>::default();
    for (key, item) in keys.items().iter().zip(items.items()) {
        groups
            .entry(key)
            .or_insert_with(List::new)
            .push(item.clone())?;
    }
    groups.sort_unstable_keys();
    let groups = groups
        .into_values()
        .map(|group| rebuilt(&sequence, group.into()));
    push(machine, Value::try_collect(groups))
}

command! { "#G" "maximum-by";
    "r" Block(|m, body| best_by(m, body, Value::gt)), "the first item with the largest result", "[1 -3 2] maximum-by abs end" => "-3";
}
command! { "#g" "minimum-by";
    "r" Block(|m, body| best_by(m, body, Value::lt)), "the first item with the smallest result", "[4 -3 2] minimum-by abs end" => "2";
}
fn best_by(
    machine: &mut Machine,
    body: &Operands,
    beats: fn(&Value, &Value) -> bool,
) -> Result<()> {
    let (sequence, items, keys) = keyed(machine, body)?;
    let pairs = keys.items().iter().zip(items.items());
    let best = pairs.reduce(|best, next| if beats(next.0, best.0) { next } else { best });
    push(
        machine,
        Ok(best.map_or_else(|| sequence.blank(), |best| best.1.clone())),
    )
}

/// Feeds the block its own result for as long as `goes_on` accepts that, and gives the last one.
fn iterate(
    machine: &mut Machine,
    body: &Body,
    mut goes_on: impl FnMut(&Value, &Value) -> Result<bool>,
) -> Result<Value> {
    let mut current = machine.pop()?;
    stopping_at_break((0..usize::MAX).try_for_each(|index| {
        let next = machine.apply_to_item(body, &current, index)?;
        next.visit()?;
        let previous = std::mem::replace(&mut current, next);
        stop_if(!goes_on(&previous, &current)?)
    }))?;
    Ok(current)
}

command! { "∞" "converge";
    "a" Block(converge), "repeat the block until its result stops changing: a fixed point", "987 converge sum end" => "6";
}
fn converge(machine: &mut Machine, body: &Operands) -> Result<()> {
    let fixed = iterate(machine, &body[0], |previous, next| Ok(previous != next));
    push(machine, fixed)
}

command! { "Ω" "orbit";
    "a" Block(|m, body| orbit(m, body, false)), "the start and the repeated block's results, until one comes again", "987 orbit sum end" => "[987, 24, 6]";
}
command! { "#Ω" "cycle";
    "a" Block(|m, body| orbit(m, body, true)), "as `orbit`, but only the results that keep coming", "5 cycle double 6 mod end" => "[4, 2]";
}
fn orbit(machine: &mut Machine, body: &Operands, only_cycle: bool) -> Result<()> {
    let mut seen = IndexSet::<Value, FxBuildHasher>::default();
    seen.extend(machine.stack().last().cloned());
    let last = iterate(machine, &body[0], |_, next| {
        meter::afford(seen.len() * 4 * size_of::<Value>())?;
        Ok(seen.insert(next.clone()))
    })?;
    let start = seen.get_index_of(&last).filter(|_| only_cycle);
    push(
        machine,
        Value::collect(seen.into_iter().skip(start.unwrap_or(0))),
    )
}

command! { "#∞" "iterate";
    "an" Block(first_iterates), "the start and the repeated block's results, n in all", "1 4 iterate double end" => "[1, 2, 4, 8]";
}
fn first_iterates(machine: &mut Machine, body: &Operands) -> Result<()> {
    let count = machine.pop()?.count()?;
    let mut all = List::with_capacity(count)?;
    let mut take = |value: &Value| all.push(value.clone()).map(|()| all.items().len() < count);
    if count > 0 && machine.stack().last().map_or(Ok(false), &mut take)? {
        iterate(machine, &body[0], |_, next| take(next))?;
    } else {
        machine.pop()?;
    }
    push(machine, Ok(all.into()))
}
