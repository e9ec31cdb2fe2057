//! Ranges, and ways to put sequences together.

use std::iter;

use itertools::Itertools;

use super::matrices::transpose;
use super::ordering::reverse;
use super::text::{character, first_code};
use crate::machine::looping_items;
use crate::value::{Fault, Kind, List, Result, Text, Value, meter, number};

command! { "r" "range" deep();
    "n" One(|a| Value::collect(looping_items(&a)?)), "1 to n", "3 range" => "[1, 2, 3]";
    "s" One(|a| Value::collect(1..a.length()? + 1)), "1 to its length", r#""ab" range"# => "[1, 2]";
}
command! { "и" "range-from-zero" deep();
    "n" One(|a| Value::collect(0..a.clamped()?.saturating_add(1))), "0 to n", "3 range-from-zero" => "[0, 1, 2, 3]";
}
command! { "z" "indices";
    "n" One(|a| Value::collect(0..a.count()?)), "0 to n-1", "3 indices" => "[0, 1, 2]";
    "q" One(|a| Value::collect(0..a.length()?)), "the index of each item", r#""ab" indices"# => "[0, 1]";
}

command! { "↕" "between" deep();
    "nn" Two(between), "count by ones from the first to the second, up or down", "5 2 between" => "[5, 4, 3, 2]";
    "ss" Two(characters_between), "the characters from the first to the second", r#""a" "d" between"# => r#""abcd""#;
}
fn between(from: Value, to: Value) -> Result<Value> {
    let steps = number::abs(number::sub(&to, &from)?)?.count()?;
    let direction = if to < from { -1 } else { 1 };
    let offsets = (0..steps.saturating_add(1)).map(|step| Value::Int(direction * step as i64));
    Value::try_collect(offsets.map(|offset| number::add(&from, &offset)))
}

fn characters_between(from: Value, to: Value) -> Result<Value> {
    let codes = between(first_code(from)?, first_code(to)?)?;
    Kind::Text.build(codes.map_leaves(&mut character)?.into_items()?)
}

command! { "w" "wrap";
    "a" One(|a| Value::list(vec![a])), "a list of one", "1 wrap" => "[1]";
}
command! { "," "pair";
    "aa" Two(|a, b| Value::list(vec![a, b])), "a list of two", "1 2 pair" => "[1, 2]";
}

command! { ";" "concat";
    "ll" Two(concat), "one list after the other", "[1] [2 3] concat" => "[1, 2, 3]";
    "lx" Two(append), "add an item at the end", "[1] 23 concat" => "[1, 23]";
    "xl" Two(|a, b| prepend(b, a)), "add an item at the start", "23 [1] concat" => "[23, 1]";
    "nn" Two(concat), "the digits of one after those of the other", "1 23 concat" => "123";
    "xx" Two(concat_text), "one text after the other", r#""a" 1 concat"# => r#""a1""#;
}
pub(super) fn concat(left: Value, right: Value) -> Result<Value> {
    match left {
        Value::List(mut list) => {
            let items = List::unshare(&mut list)?;
            right
                .items()?
                .iter()
                .try_for_each(|item| items.push(item.clone()))?;
            Ok(Value::List(list))
        }
        Value::Text(_) => concat_text(left, right),
        _ => left
            .kind()
            .collect(left.items()?.iter().chain(&*right.items()?)),
    }
}

pub(super) fn concat_text(left: Value, right: Value) -> Result<Value> {
    let Value::Text(mut text) = left else {
        return Value::join(&[left, right], "");
    };
    Text::append(&mut text, &right.string()?)?;
    Ok(Value::Text(text))
}

command! { "→" "append";
    "la" Two(append), "add an item at the end, even a list", "[1] [2] append" => "[1, [2]]";
    "xx" Two(concat_text), "add text at the end", "1 2 append" => r#""12""#;
}
fn append(sequence: Value, item: Value) -> Result<Value> {
    let Value::List(mut list) = sequence else {
        return concat(sequence, item);
    };
    List::unshare(&mut list)?.push(item)?;
    Ok(Value::List(list))
}

command! { "p" "prepend";
    "la" Two(prepend), "add an item at the start, even a list", "[1] [2] prepend" => "[[2], 1]";
    "nn" Two(prepend), "add digits at the start", "1 23 prepend" => "231";
    "xx" Two(prepend), "add text at the start", r#""a" "b" prepend"# => r#""ba""#;
}
command! { "Θ" "prepend-zero";
    "q" One(|a| prepend(a, Value::Int(0))), "add 0 at the start", "[1] prepend-zero" => "[0, 1]";
    "n" One(|a| Value::list(vec![Value::Int(0), a])), "0 and it, as a pair", "5 prepend-zero" => "[0, 5]";
}
fn prepend(sequence: Value, item: Value) -> Result<Value> {
    match sequence {
        Value::List(_) => concat(Value::list(vec![item])?, sequence),
        Value::Text(_) => concat_text(item, sequence),
        _ => concat(item, sequence),
    }
}

command! { "f" "flatten";
    "l" One(|a| Value::list(a.leaves()?)), "one flat list", "[1 [2 [3]]] flatten" => "[1, 2, 3]";
    "d" One(|a| Value::list(a.into_items()?)), "the digits or characters", "120 flatten" => "[1, 2, 0]";
}

command! { "ш" "flatten-once";
    "d" One(flatten_once), "flatten by one level; strings give their characters", r#"[[1 [2]] 34 "ab"] flatten-once"# => r#"[1, [2], 34, "a", "b"]"#;
}
fn flatten_once(sequence: Value) -> Result<Value> {
    let add = |flat: Value, item: &Value| match item.is_number() {
        true => append(flat, item.clone()),
        false => concat(flat, item.clone()),
    };
    sequence.items()?.iter().try_fold(List::new().into(), add)
}

command! { "ю" "repeat" deep();
    "dn" Two(repeat), "the whole, n times over", "[1 2] 2 repeat" => "[1, 2, 1, 2]";
}
pub(super) fn repeat(sequence: Value, times: Value) -> Result<Value> {
    let times = times.count()?;
    if let Some(text) = sequence.as_str() {
        meter::afford(text.len().saturating_mul(times))?;
        meter::spend(text.len() * times / 16)?;
        return Value::text(text.repeat(times));
    }
    cycled(&sequence, sequence.length()?.saturating_mul(times))
}

fn cycled(sequence: &Value, length: usize) -> Result<Value> {
    meter::prepare_items(length)?;
    let mut items = Vec::with_capacity(length);
    items.extend(sequence.items()?.iter().cycle().take(length).cloned());
    sequence.kind().build(items)
}

command! { "#ю" "reshape";
    "dn" Two(|a, b| cycled(&a, b.count()?)), "cycle or cut to n items", "[1 2] 5 reshape" => "[1, 2, 1, 2, 1]";
    "ql" Two(reshape), "cycle the items into the shape of the list", "[1 2 3] [0 [0 0] 0] reshape" => "[1, [2, 3], 1]";
}
fn reshape(sequence: Value, shape: Value) -> Result<Value> {
    let items = sequence.items()?;
    let mut items = items.iter().cycle().cloned();
    shape.map_leaves(&mut |_| {
        items
            .next()
            .ok_or_else(|| Fault::invalid("there are no items"))
    })
}

command! { "ж" "replicate";
    "dn" Two(|a, b| replicate(a, iter::repeat(&b))), "each item n times", r#""ab" 2 replicate"# => r#""aabb""#;
    "ql" Two(|a, b| replicate(a, b.items()?.iter().cycle())), "each item as often as the matching count; the counts cycle", "[7 8 9] [2 0 1] replicate" => "[7, 7, 9]";
}
fn replicate<'a>(sequence: Value, counts: impl Iterator<Item = &'a Value>) -> Result<Value> {
    let mut repeated = Vec::new();
    for (item, count) in sequence.items()?.iter().zip(counts) {
        let count = count.count()?;
        meter::afford(
            repeated
                .len()
                .saturating_add(count)
                .saturating_mul(size_of::<Value>()),
        )?;
        meter::spend(count)?;
        repeated.extend(iter::repeat_n(item, count).cloned());
    }
    sequence.kind().build(repeated)
}

command! { "Y" "interleave";
    "dd" Two(interleave), "take items from each in turn", "[1 2 3] [8 9] interleave" => "[1, 8, 2, 9, 3]";
}
fn interleave(left: Value, right: Value) -> Result<Value> {
    let kind = left.kind().with(right.kind());
    kind.collect(left.items()?.iter().interleave(&*right.items()?))
}

command! { "Z" "zip";
    "rr" Two(|a, b| transpose(Value::list(vec![a, b])?)), "pair the matching items", "[1 2] [8 9] zip" => "[[1, 8], [2, 9]]";
}

command! { "є" "enumerate";
    "d" One(enumerate), "pair each index with its item", "[8 9] enumerate" => "[[0, 8], [1, 9]]";
}
fn enumerate(sequence: Value) -> Result<Value> {
    let items = sequence.into_items()?.into_iter().enumerate();
    Value::try_collect(items.map(|(index, item)| Value::list(vec![index.into(), item])))
}

command! { "m" "mirror";
    "d" One(|a| reflect(a, 0)), "follow with its reverse", "[1 2] mirror" => "[1, 2, 2, 1]";
}
command! { "⌂" "palindromise";
    "d" One(|a| reflect(a, 1)), "follow with its reverse, sharing the last item", "120 palindromise" => "12021";
}
fn reflect(sequence: Value, shared: usize) -> Result<Value> {
    let items = sequence.items()?;
    (sequence.kind()).collect(items.iter().chain(items.iter().rev().skip(shared)))
}

command! { "↔" "with-reverse";
    "d" Split(|a| Ok([a.clone(), reverse(a)?])), "itself and its reverse", "12 with-reverse" => "12 21";
}

command! { "←" "assign";
    "dna" Three(assign), "replace the item at an index", "[7 8 9] -1 0 assign" => "[7, 8, 0]";
    "dla" Three(assign_several), "replace the items at the indices, cycling through a sequence of new ones", r#""abcd" [0 1 3] "xy" assign"# => r#""xycx""#;
}
fn assign(mut sequence: Value, index: Value, item: Value) -> Result<Value> {
    let index = index.wrapped(sequence.length()?)?;
    match &mut sequence {
        Value::List(list) => List::unshare(list)?.replace(index, item)?,
        Value::Text(text) if item.depth() == 0 => Text::replace(text, index, &item.string()?)?,
        _ => return sequence.rearranged(|items| items[index] = item),
    }
    Ok(sequence)
}

fn assign_several(sequence: Value, indices: Value, new: Value) -> Result<Value> {
    let new = if new.is_number() {
        vec![new]
    } else {
        new.into_items()?
    };
    let kind = sequence.kind();
    let mut items = sequence.into_items()?;
    for (index, item) in indices.items()?.iter().zip(new.iter().cycle()) {
        let index = index.wrapped(items.len())?;
        items[index] = item.clone();
    }
    kind.build(items)
}

command! { "#←" "insert";
    "dna" Three(insert), "add an item before an index; -1 is the very end", "[7 8] 1 0 insert" => "[7, 0, 8]";
}
fn insert(sequence: Value, index: Value, item: Value) -> Result<Value> {
    let index = index.wrapped(sequence.length()? + 1)?;
    sequence.rearranged(|items| items.insert(index, item))
}
