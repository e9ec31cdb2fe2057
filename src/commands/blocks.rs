//! Blocks that run on a stack of their own, which starts with the item.

use super::folding::Total;
use crate::machine::{Call, Loop, Machine, Next, Results};
use crate::value::sorting::grade;
use crate::value::{ItemStream, Kind, List, Result, Set, Value, meter};

/// A loop over items. `take` sees each with the block's result, and says whether to go on.
struct ItemLoop<S, T, F> {
    items: ItemStream,
    state: S,
    take: T,
    finish: F,
}

impl<S: 'static, T, F> Loop for ItemLoop<S, T, F>
where
    T: Fn(&mut S, Value, Value) -> Result<bool> + 'static,
    F: FnOnce(S) -> Result<Value> + 'static,
{
    #[inline(always)]
    fn start_pass(&mut self, _: &mut Vec<Value>) -> Result<Option<Value>> {
        self.items.advance()
    }

    #[inline(always)]
    fn take(&mut self, item: Value, result: Value) -> Result<()> {
        if !(self.take)(&mut self.state, item, result)? {
            self.items = ItemStream::counting(0, 0);
        }
        Ok(())
    }

    fn finish(self) -> Result<Value> {
        (self.finish)(self.state)
    }
}

pub(super) fn item_loop<S: 'static>(
    items: ItemStream,
    state: S,
    take: impl Fn(&mut S, Value, Value) -> Result<bool> + 'static,
    finish: impl FnOnce(S) -> Result<Value> + 'static,
) -> Result<Next> {
    Ok(Next::repeat(ItemLoop {
        items,
        state,
        take,
        finish,
    }))
}

/// Joins the items again if they came from a string.
pub(super) fn rebuilt(is_text: bool, items: Value) -> Result<Value> {
    match items.as_list() {
        Some(characters) if is_text => Kind::Text.collect(characters),
        _ => Ok(items),
    }
}

/// How many results to make room for. A block that can break may never reach most of its items.
pub(super) fn room_for(count: usize, call: &Call) -> usize {
    if call.operands[0].may_break { 0 } else { count }
}

command! { "[" "list" op(Open(Form::List)) always(AList);
    also "list literal, make list, array, brackets, build list";
    "" Block(|_, _| Ok(Next::Gather)), "a list of all that the block leaves; `[` and `]` in words too", "[1 2 add 4]" => "[3, 4]";
}

command! { "M" "map" gathers() always(AList);
    also "for each, list comprehension, apply to each, transform, fmap, collect, loop, ¨";
    "r" Block(map), "the block's result for each item", "3 map dup mul end" => "[1, 4, 9]";
}
fn map(machine: &mut Machine, call: &Call) -> Result<Next> {
    let (items, _) = machine.pop_items()?;
    let results = machine.results(call, room_for(items.left(), call))?;
    item_loop(
        items,
        results,
        #[cfg_attr(not(target_family = "wasm"), inline(always))]
        |results: &mut Results, item: Value, result| {
            item.discard();
            results.push(result).map(|()| true)
        },
        Results::finish,
    )
}

command! { "λ" "flat-map" always(AList);
    also "concatMap, map and flatten, bind, mapcat, >>=";
    "r" Block(flat_map), "map, then flatten", "3 flat-map range end" => "[1, 1, 2, 1, 2, 3]";
}
fn flat_map(machine: &mut Machine, call: &Call) -> Result<Next> {
    let (items, _) = machine.pop_items()?;
    meter::afford_list(room_for(items.left(), call))?;
    let take = |leaves: &mut List, _, result: Value| {
        (result.each_leaf(&mut |leaf| leaves.push(leaf.clone()))).map(|()| true)
    };
    item_loop(items, List::new(), take, |leaves| Ok(leaves.into()))
}

command! { "Σ" "sum-map";
    also "sum over, summation, sigma, sum by, count if, count where, count matching, sum of squares";
    "r" Block(sum_map), "map, then sum", "3 sum-map dup mul end" => "14";
}
fn sum_map(machine: &mut Machine, _: &Call) -> Result<Next> {
    item_loop(
        machine.pop_items()?.0,
        Total::default(),
        #[cfg_attr(not(target_family = "wasm"), inline(always))]
        |total: &mut Total, item: Value, result: Value| {
            item.discard();
            total.take(&result)?;
            result.discard();
            Ok(true)
        },
        |it| Ok(it.finish()),
    )
}

command! { "F" "filter" gathers() always(ItsItems);
    also "keep if, where, grep, reject, remove if, filter by, keep matching, predicate, keep truthy";
    "r" Block(|m, call| keep_true(m, call, false)), "the items for which the block is true", "5 filter parity end" => "[1, 3, 5]";
}
command! { "#F" "take-while" gathers() always(ItsItems);
    also "takewhile, take until, prefix while, span";
    "r" Block(|m, call| keep_true(m, call, true)), "the items before the first for which the block is false", "[1 3 4 5] take-while parity end" => "[1, 3]";
}
fn keep_true(machine: &mut Machine, call: &Call, stops_at_false: bool) -> Result<Next> {
    let (items, is_text) = machine.pop_items()?;
    let finish = move |kept: Results| rebuilt(is_text, kept.finish()?);
    let kept = match is_text {
        true => machine.kept_characters(call, items.left())?,
        false => machine.results(call, 0)?,
    };
    item_loop(
        items,
        kept,
        #[cfg_attr(not(target_family = "wasm"), inline(always))]
        move |kept: &mut Results, item: Value, result: Value| {
            let is_true = result.is_truthy();
            result.discard();
            match is_true {
                true => kept.push(item)?,
                false => item.discard(),
            }
            Ok(is_true || !stops_at_false)
        },
        finish,
    )
}

command! { "Ю" "find";
    also "first match, find first, detect, first item satisfying, search";
    "r" Block(find), "the first item for which the block is true, or 0", "[4 5 7] find parity end" => "5";
}
fn find(machine: &mut Machine, _: &Call) -> Result<Next> {
    last_match(machine.pop_items()?.0, 1, || Ok(Value::Int(0)))
}

/// The last of the first so many items for which the block is true.
pub(super) fn last_match(
    items: ItemStream,
    count: usize,
    otherwise: fn() -> Result<Value>,
) -> Result<Next> {
    let take = |(last, left): &mut (Option<Value>, usize), item: Value, result: Value| {
        if result.is_truthy() {
            (*last, *left) = (Some(item), *left - 1);
        }
        Ok(*left > 0)
    };
    item_loop(items, (None, count), take, move |it| {
        it.0.map_or_else(otherwise, Ok)
    })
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
    item_loop(items, lists, take, move |[items, keys]| {
        finish(items.items(), keys.items(), is_text)
    })
}

command! { "§" "sort-by" always(ItsItems);
    also "sort by key, sortOn, order by, sorted with key, custom sort, sort by length";
    "r" Block(|m, _| keyed(m, sort_by)), "sort by the block's results, keeping the order of ties", "4 sort-by parity end" => "[2, 4, 1, 3]";
}
fn sort_by(items: &[Value], keys: &[Value], is_text: bool) -> Result<Value> {
    let order = grade(keys, false)?;
    rebuilt(
        is_text,
        Value::collect(order.indices.iter().map(|&index| &items[index]))?,
    )
}

command! { "Γ" "group-by" always(AList);
    also "classify, bucket, key, partition by predicate, group by key, categorise, ⌸";
    "r" Block(|m, _| keyed(m, group_by)), "group the items with equal results, in ascending order of result", "5 group-by parity end" => "[[2, 4], [1, 3, 5]]";
}
pub(super) fn group_by(items: &[Value], keys: &[Value], is_text: bool) -> Result<Value> {
    let (mut distinct, mut groups) = (Set::new(keys.len())?, Vec::new());
    for (key, item) in keys.iter().zip(items) {
        let place = distinct.insert(key)?;
        groups.resize_with(groups.len().max(place + 1), List::new);
        groups[place].push(item.clone())?;
    }
    let order = grade(distinct.members(), false)?;
    Value::try_collect(order.indices.iter().map(|&place| {
        rebuilt(
            is_text,
            std::mem::replace(&mut groups[place], List::new()).into(),
        )
    }))
}

command! { "#Ð" "runs-by" always(AList);
    also "chunk by, group consecutive by, split when, itertools groupby";
    "r" Block(|m, _| keyed(m, runs_by)), "the runs of items with equal results", "[1 3 2 5 7] runs-by parity end" => "[[1, 3], [2], [5, 7]]";
}
fn runs_by(items: &[Value], keys: &[Value], is_text: bool) -> Result<Value> {
    let mut end = 0;
    Value::try_collect(keys.chunk_by(Value::eq).map(|run| {
        end += run.len();
        rebuilt(is_text, Value::collect(&items[end - run.len()..end])?)
    }))
}

command! { "#G" "maximum-by";
    also "max by, max with key, argmax, maximumOn, best by";
    "r" Block(|m, call| best_by(m, call, Value::gt)), "the first item with the largest result", "[1 -3 2] maximum-by abs end" => "-3";
}
command! { "#g" "minimum-by";
    also "min by, min with key, argmin, minimumOn";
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
    item_loop(items, (blank, None), take, |best| Ok(best.0))
}
