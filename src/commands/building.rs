//! Ranges, and ways to put sequences together.

use std::iter;

use itertools::Itertools;

use super::ordering::reverse;
use super::text::comparing::replace_first;
use super::text::{character, first_code};
use crate::value::{
    Fault, ItemStream, Items, Kind, List, Result, TextBuilder, Value, meter, number,
};

/// A sequence as it is, and a number n as 1 to n.
pub(super) fn ranged(value: &Value) -> Result<Value> {
    match value.is_number() {
        true => ItemStream::looping(value)?.into_list().map(Value::from),
        false => Ok(value.clone()),
    }
}

command! { "r" "range" deep() inverse("length");
    also "iota, 1 to n, one-based range, inclusive range, count up, natural numbers, seq, 1..n, ⍳";
    "n" YieldOne(ItemStream::looping), "1 to n", "3 range" => "[1, 2, 3]";
    "s" YieldOne(|a| Ok(ItemStream::counting(1, a.length()? as i64))), "1 to its length", r#""ab" range"# => "[1, 2]";
}
command! { "и" "range-from-zero" deep();
    also "0 to n, zero-based inclusive range, 0..n";
    "n" YieldOne(|a| Ok(ItemStream::counting(0, a.clamped()?.saturating_add(1)))), "0 to n", "3 range-from-zero" => "[0, 1, 2, 3]";
}
command! { "z" "indices";
    also "lowered range, zero-based range, exclusive range, range of length, 0 to n-1, iota, ⍳";
    "n" YieldOne(|a| Ok(ItemStream::counting(0, a.clamped()?))), "0 to n-1", "3 indices" => "[0, 1, 2]";
    "q" YieldOne(|a| Ok(ItemStream::counting(0, a.length()? as i64))), "the index of each item", r#""ab" indices"# => "[0, 1]";
}

command! { "↕" "between" deep();
    also "inclusive range, range from a to b, enumFromTo, interval, character range, countdown, ..";
    "nn" YieldTwo(between), "count by ones from the first to the second, up or down", "5 2 between" => "[5, 4, 3, 2]";
    "ss" Two(characters_between), "the characters from the first to the second", r#""a" "d" between"# => r#""abcd""#;
}
fn between(from: &Value, to: &Value) -> Result<ItemStream> {
    let count = number::abs(&number::sub(to, from)?)?
        .clamped()?
        .saturating_add(1);
    let (from, direction) = match (from, to) {
        (Value::Int(first), Value::Int(last)) if first <= last => {
            return Ok(ItemStream::counting(*first, count));
        }
        _ => (from.clone(), if to < from { -1 } else { 1 }),
    };
    let offsets = (0..count).map(move |step| Value::Int(direction * step));
    Ok(ItemStream::lazy(
        offsets.map(move |offset| number::add(&from, &offset)),
    ))
}

fn characters_between(from: &Value, to: &Value) -> Result<Value> {
    let mut text = TextBuilder::new();
    for code in between(&first_code(from)?, &first_code(to)?)? {
        text.push_value(&character(&code?)?)?;
    }
    text.finish().map(Value::from)
}

command! { "w" "wrap";
    also "singleton, enclose, wrap in list, enlist, pure, ⊂";
    "a" One(|a| Value::collect([a])), "a list of one", "1 wrap" => "[1]";
}
command! { "," "pair";
    also "couple, tuple, make pair, wrap two";
    "aa" Two(|a, b| Value::pair(a.clone(), b.clone())), "a list of two", "1 2 pair" => "[1, 2]";
}

command! { ";" "concat" inverse("remove-once");
    also "concatenate, catenate, merge, extend, join two lists, combine lists, chain, union, ++, <>, add lists";
    "ll" EditTwo(concat_lists), "one list after the other", "[1] [2 3] concat" => "[1, 2, 3]";
    "lx" EditTwo(append), "add an item at the end", "[1] 23 concat" => "[1, 23]";
    "xl" EditTwo(|a, b| prepend(b, a).map(|()| std::mem::swap(a, b))), "add an item at the start", "23 [1] concat" => "[23, 1]";
    "nn" Two(concat_digits), "the digits of one after those of the other", "1 23 concat" => "123";
    "xx" EditTwo(concat_text), "one text after the other", r#""a" 1 concat"# => r#""a1""#;
}
/// Grows the longer list, so that adding a little at either end takes little time.
fn concat_lists(left: &mut Value, right: &mut Value) -> Result<()> {
    if left.length()? >= right.length()? / 8 {
        return left.edit(|list| list.extend(right.as_list().unwrap_or_default()));
    }
    let items = left.items()?;
    right.edit(|list| {
        items
            .iter()
            .rev()
            .try_for_each(|it| list.insert(0, it.clone()))
    })?;
    drop(items);
    std::mem::swap(left, right);
    Ok(())
}

fn concat_digits(left: &Value, right: &Value) -> Result<Value> {
    (left.kind()).collect(left.items()?.iter().chain(&*right.items()?))
}

/// Grows the longer string, so that adding a little at either end takes little time.
#[inline]
pub(super) fn concat_text(left: &mut Value, right: &mut Value) -> Result<()> {
    if let (Value::Short(one), Value::Short(other)) = (&mut *left, &*right)
        && let Some(both) = one.followed_by(*other)
    {
        *one = both;
        return Ok(());
    }
    if right.is_text() && left.weight() + 16 < right.weight() / 8 {
        prepend(right, left)?;
        std::mem::swap(left, right);
        return Ok(());
    }
    let more = right.string()?;
    left.edit_text(|text| text.append(&more))
}

command! { "→" "append" inverse("drop-last");
    also "push, snoc, tack, add to end, add item to list";
    "la" EditTwo(append), "add an item at the end, even a list", "[1] [2] append" => "[1, [2]]";
    "xx" EditTwo(concat_text), "add text at the end", "1 2 append" => r#""12""#;
}
fn append(list: &mut Value, item: &mut Value) -> Result<()> {
    list.edit(|list| list.push(item.clone()))
}

command! { "p" "prepend" inverse("drop-first");
    also "cons, unshift, add to front, insert at start";
    "la" EditTwo(|a, b| prepend(a, b)), "add an item at the start, even a list", "[1] [2] prepend" => "[[2], 1]";
    "nn" Two(|a, b| concat_digits(b, a)), "add digits at the start", "1 23 prepend" => "231";
    "xx" EditTwo(|a, b| prepend(a, b)), "add text at the start", r#""a" "b" prepend"# => r#""ba""#;
}
command! { "Θ" "prepend-zero" inverse("drop-first");
    also "leading zero, cons zero";
    "q" EditOne(|a| prepend(a, &Value::Int(0))), "add 0 at the start", "[1] prepend-zero" => "[0, 1]";
    "n" One(|a| Value::collect([&Value::Int(0), a])), "0 and it, as a pair", "5 prepend-zero" => "[0, 5]";
}
fn prepend(sequence: &mut Value, item: &Value) -> Result<()> {
    match sequence {
        Value::List(list) => list.unshare()?.insert(0, item.clone()),
        _ => sequence.edit_text(|text| text.splice(0..0, &item.string()?)),
    }
}

command! { "#S" "surround";
    also "enclose with, wrap with, sandwich, both sides";
    "la" Two(surround), "add an item at both ends", "[1 2] 0 surround" => "[0, 1, 2, 0]";
    "xx" Two(surround), "add text at both ends", r#""ab" 1 surround"# => r#""1ab1""#;
}
pub(super) fn surround(middle: &Value, end: &Value) -> Result<Value> {
    match middle.is_list() {
        true => Value::collect([end].into_iter().chain(&*middle.items()?).chain([end])),
        false => Value::join([end, middle, end], "").map(Value::from),
    }
}

command! { "#w" "copies" always(AList);
    also "replicate, repeat item, fill list, list of n copies, list of zeros, constant list";
    "an" Two(|a, b| Value::collect(iter::repeat_n(a, b.count()?))), "a list of n copies", r#""ab" 2 copies"# => r#"["ab", "ab"]"#;
}

command! { "f" "flatten";
    also "flat, deep flatten, ravel, enlist, digits, number to digits, to digits, decimal digits, characters, string to characters, split into characters, string to list, explode, ∊";
    "l" One(flatten), "one flat list", "[1 [2 [3]]] flatten" => "[1, 2, 3]";
    "d" One(|a| a.to_list().map(Value::from)), "the digits or characters", "120 flatten" => "[1, 2, 0]";
}
fn flatten(list: &Value) -> Result<Value> {
    let mut leaves = List::with_capacity(if list.is_nested() { 0 } else { list.length()? })?;
    list.each_leaf(&mut |leaf| leaves.push(leaf.clone()))?;
    Ok(leaves.into())
}

command! { "ш" "flatten-once";
    also "flatten one level, shallow flatten, tighten, concat lists, chain, raze";
    "d" One(flatten_once), "flatten by one level; strings give their characters", r#"[[1 [2]] 34 "ab"] flatten-once"# => r#"[1, [2], 34, "a", "b"]"#;
}
fn flatten_once(sequence: &Value) -> Result<Value> {
    let mut flat = List::new();
    for item in sequence.items()?.iter() {
        match item.is_number() {
            true => flat.push(item.clone())?,
            false => flat.extend(&item.items()?)?,
        }
    }
    Ok(flat.into())
}

command! { "ю" "repeat" deep();
    also "tile, repeat list, repeat string, repeat n times, multiply list";
    "dn" Two(repeat), "the whole, n times over", "[1 2] 2 repeat" => "[1, 2, 1, 2]";
}
pub(super) fn repeat(sequence: &Value, times: &Value) -> Result<Value> {
    match (sequence, times.count()?) {
        (Value::Short(_) | Value::Long(_), 0) => Ok("".into()),
        (Value::Short(_) | Value::Long(_), 1) => Ok(sequence.clone()),
        (_, times) if let Some(text) = sequence.as_text() => {
            let mut repeated = TextBuilder::new();
            repeated.repeat(&text, times)?;
            repeated.finish().map(Value::from)
        }
        (_, times) => cycled(sequence, sequence.length()?.saturating_mul(times)),
    }
}

pub(super) fn cycled(sequence: &Value, length: usize) -> Result<Value> {
    meter::afford_list(length)?;
    (sequence.kind()).collect(sequence.items()?.iter().cycle().take(length))
}

command! { "#ю" "reshape";
    also "mold, mould, shape, resize, extend to length, cycle to length, ⍴, cycle list";
    "dn" Two(|a, b| cycled(a, b.count()?)), "cycle or cut to n items", "[1 2] 5 reshape" => "[1, 2, 1, 2, 1]";
    "ql" Two(reshape), "cycle the items into the shape of the list", "[1 2 3] [0 [0 0] 0] reshape" => "[1, [2, 3], 1]";
}
fn reshape(sequence: &Value, shape: &Value) -> Result<Value> {
    let items = sequence.items()?;
    let mut items = items.iter().cycle().cloned();
    shape.map_leaves(&mut |_| items.next().ok_or_else(Fault::no_items))
}

command! { "ж" "replicate";
    also "repeat each, compress, run-length decode, stretch, mask, filter by mask, duplicate each item, ⌿";
    "dn" Two(|a, b| replicate(a, iter::repeat(b))), "each item n times", r#""ab" 2 replicate"# => r#""aabb""#;
    "ql" Two(|a, b| replicate(a, b.items()?.iter().cycle())), "each item as often as the matching count; the counts cycle", "[7 8 9] [2 0 1] replicate" => "[7, 7, 9]";
}
fn replicate<'a>(sequence: &Value, counts: impl Iterator<Item = &'a Value>) -> Result<Value> {
    let mut repeated = List::new();
    for (item, count) in sequence.items()?.iter().zip(counts) {
        let count = count.count()?;
        meter::afford_list(count)?;
        (0..count).try_for_each(|_| repeated.extend(std::slice::from_ref(item)))?;
    }
    sequence.kind().build(repeated)
}

command! { "Y" "interleave";
    also "intertwine, alternate, weave, riffle, round robin, merge alternately";
    "dd" Two(interleave), "take items from each in turn", "[1 2 3] [8 9] interleave" => "[1, 8, 2, 9, 3]";
}
fn interleave(left: &Value, right: &Value) -> Result<Value> {
    let kind = left.kind().with(right.kind());
    kind.collect(left.items()?.iter().interleave(&*right.items()?))
}

command! { "Z" "zip";
    also "pair up, zip two lists, laminate, combine two lists";
    "rr" YieldTwo(zip), "pair the matching items", "[1 2] [8 9] zip" => "[[1, 8], [2, 9]]";
}
fn zip(left: &Value, right: &Value) -> Result<ItemStream> {
    let are_text = left.is_text() && right.is_text();
    let kind = if are_text { Kind::Text } else { Kind::List };
    let (mut lefts, mut rights) = (ItemStream::looping(left)?, ItemStream::looping(right)?);
    Ok(ItemStream::lazy((0..lefts.left().max(rights.left())).map(
        move |_| match (lefts.advance()?, rights.advance()?) {
            (Some(left), Some(right)) if !are_text => Value::pair(left, right),
            (left, right) => kind.collect(left.iter().chain(&right)),
        },
    )))
}

command! { "є" "enumerate";
    also "with index, zip with index, index value pairs, indexed";
    "d" YieldOne(enumerate), "pair each index with its item", "[8 9] enumerate" => "[[0, 8], [1, 9]]";
}
fn enumerate(sequence: &Value) -> Result<ItemStream> {
    let items = ItemStream::through(sequence)?.enumerate();
    Ok(ItemStream::lazy(
        items.map(|(index, item)| Value::pair(index.into(), item?)),
    ))
}

command! { "m" "mirror";
    also "append reverse, reflect, concatenate with reverse";
    "d" One(|a| reflect(a, 0)), "follow with its reverse", "[1 2] mirror" => "[1, 2, 2, 1]";
}
command! { "⌂" "palindromise";
    also "bounce, make palindrome, palindromify";
    "d" One(|a| reflect(a, 1)), "follow with its reverse, sharing the last item", "120 palindromise" => "12021";
}
fn reflect(sequence: &Value, shared: usize) -> Result<Value> {
    let items = sequence.items()?;
    (sequence.kind()).collect(items.iter().chain(items.iter().rev().skip(shared)))
}

command! { "↔" "with-reverse";
    also "bifurcate, duplicate and reverse";
    "d" Split(|a| reverse(a)), "itself and its reverse", "12 with-reverse" => "12 21";
}

command! { "←" "assign" op(Assign);
    also "set item, set at index, replace at index, update, amend, setitem, replace first occurrence";
    "dna" EditThree(assign), "replace the item at an index", "[7 8 9] -1 0 assign" => "[7, 8, 0]";
    "dla" EditThree(assign_several), "replace the items at the indices, cycling through a sequence of new ones", r#""abcd" [0 1 3] "xy" assign"# => r#""xycx""#;
    "ssx" EditThree(replace_first), "replace the first occurrence of the second by the third", r#""banana" "an" "o" assign"# => r#""boana""#;
}
pub(super) fn assign(sequence: &mut Value, index: &Value, item: &Value) -> Result<()> {
    let index = index.wrapped(sequence.length()?)?;
    match sequence.is_text() && !item.is_list() {
        true => sequence.edit_text(|text| text.splice(index..index + 1, &item.string()?)),
        false => sequence.edit(|list| list.replace(index, item.clone())),
    }
}

fn assign_several(sequence: &mut Value, indices: &Value, new: &Value) -> Result<()> {
    let (indices, new) = match new.is_number() {
        true => (indices.items()?, Items::Borrowed(std::slice::from_ref(new))),
        false => (indices.items()?, new.items()?),
    };
    let pairs = || indices.iter().zip(new.iter().cycle());
    let length = sequence.length()?;
    pairs().try_for_each(|(index, _)| index.wrapped(length).map(drop))?;
    sequence.edit(|list| {
        pairs().try_for_each(|(index, item)| list.replace(index.wrapped(length)?, item.clone()))
    })
}

command! { "#←" "insert";
    also "insert at index, splice";
    "dna" EditThree(insert), "add an item before an index; -1 is the very end", "[7 8] 1 0 insert" => "[7, 0, 8]";
}
fn insert(sequence: &mut Value, index: &Value, item: &Value) -> Result<()> {
    let index = index.wrapped(sequence.length()? + 1)?;
    match sequence.is_text() && !item.is_list() {
        true => sequence.edit_text(|text| text.splice(index..index, &item.string()?)),
        false => sequence.edit(|list| list.insert(index, item.clone())),
    }
}
