//! Taking sequences apart.

use std::ops::Range;

use super::text::comparing::around_first;
use super::text::patterns::matches;
use crate::value::{Fault, ItemStream, Kind, List, Result, Slicer, Value, meter, number};

command! { "L" "length" reduces(Count);
    also "len, size, count, tally, number of items, number of digits, how many, strlen, ≢, ⍴";
    "d" One(length), "how many items", "[7 8 9] length" => "3";
}
command! { "Л" "lengths";
    also "length of each, map length, vectorised length, sizes";
    "d" One(|a| Value::try_collect(a.items()?.iter().map(length))), "the length of each item", r#"["ab" [1] 100] lengths"# => "[2, 1, 3]";
}
fn length(sequence: &Value) -> Result<Value> {
    sequence.length().map(Value::from)
}

command! { "h" "first";
    also "head, first item, front, car, fst, first character, first digit, ⊃";
    "d" One(|a| end(a, 0)), "the first item, or 0 or \"\" if there is none", "[7 8] first" => "7";
}
command! { "t" "last";
    also "last item, final item, tail, back, snd, last character, last digit";
    "d" One(|a| end(a, -1)), "the last item, or 0 or \"\" if there is none", "[7 8] last" => "8";
}
#[inline]
fn end(sequence: &Value, index: i64) -> Result<Value> {
    match sequence.length()? {
        0 => Ok(sequence.blank()),
        length => sequence.item(Value::Int(index).wrapped(length)?),
    }
}

command! { "@" "at" op(At) inverse("index-of");
    also "index into, item at index, nth item, get item, subscript, lookup, pick, character at, indexing, getitem, !!, ⌷";
    "dn" Two(|a, b| a.item(b.wrapped(a.length()?)?)), "the item at an index, from 0 and wrapping", "[7 8 9] 4 at" => "8";
    "ql" Two(|a, b| select(&a.items()?, a.kind(), b)), "the items at the indices", r#""abc" [2 0] at"# => r#""ca""#;
    "ss" Two(matches), "as `matches`", r#""a12b3" "\\d+" at"# => r#"["12", "3"]"#;
}
fn select(items: &[Value], kind: Kind, indices: &Value) -> Result<Value> {
    let selected = List::try_collect(indices.items()?.iter().map(|index| match index {
        Value::List(_) => select(items, kind, index),
        _ => Ok(items[index.wrapped(items.len())?].clone()),
    }))?;
    match kind {
        Kind::Text if !indices.is_nested() => kind.build(selected),
        _ => Ok(selected.into()),
    }
}

command! { "#@" "remove-at";
    also "delete at index, remove index, remove nth item, del, pop at index";
    "dn" EditTwo(|a, b| remove_at(a, b)), "without the item at an index", "[7 8 9] 1 remove-at" => "[7, 9]";
    "ql" Two(remove_at_several), "without the items at the indices", r#""abcd" [0 2] remove-at"# => r#""bd""#;
}
fn remove_at_several(sequence: &Value, indices: &Value) -> Result<Value> {
    let items = sequence.items()?;
    let _scratch = meter::Charge::of(items.len(), meter::WORD)?;
    let mut kept: Vec<Option<&Value>> = items.iter().map(Some).collect();
    for index in indices.items()?.iter().filter(|_| !items.is_empty()) {
        kept[index.wrapped(items.len())?] = None;
    }
    sequence.kind().collect(kept.into_iter().flatten())
}

command! { "u" "drop-first";
    also "tail, behead, rest, remove first, cdr, dequeue, head remove, all but first, [1:]";
    "d" EditOne(|a| remove_at(a, &Value::Int(0))), "without the first item", "[7 8 9] drop-first" => "[8, 9]";
}
command! { "v" "drop-last";
    also "init, curtail, remove last, pop last, chop, tail remove, all but last, butlast, [:-1]";
    "d" EditOne(|a| remove_at(a, &Value::Int(-1))), "without the last item", "[7 8 9] drop-last" => "[7, 8]";
}
command! { "├" "split-first";
    also "uncons, head extract, head and tail, shift";
    "d" Split(|a| take_end(a, 0).map(|first| std::mem::replace(a, first))), "the first item, and the rest", "[7 8 9] split-first" => "7 [8, 9]";
}
command! { "┤" "split-last";
    also "unsnoc, tail extract, init and last";
    "d" Split(|a| take_end(a, -1)), "the rest, and the last item", "[7 8 9] split-last" => "[7, 8] 9";
}
fn take_end(sequence: &mut Value, index: i64) -> Result<Value> {
    let item = end(sequence, index)?;
    remove_at(sequence, &Value::Int(index)).map(|()| item)
}

#[inline]
fn remove_at(sequence: &mut Value, index: &Value) -> Result<()> {
    let length = sequence.length()?;
    if length == 0 {
        return Ok(());
    }
    match (index.wrapped(length)?, sequence) {
        (0, sequence) => sequence.keep(1..length),
        (index, sequence) if index + 1 == length => sequence.keep(0..index),
        (index, text) if text.is_text() => {
            text.edit_text(|it| it.splice(index..index + 1, &"".into()))
        }
        (index, sequence) => sequence.edit(|list| list.remove(index)),
    }
}

command! { "↑" "take" deep();
    also "first n items, last n items, head n, slice, substring, truncate list, limit, before, [:n], split at index";
    "dn" EditTwo(|a, b| a.keep(cut(a, b)?.0)), "the first n items, or the last if n is negative", "[7 8 9] 2 take" => "[7, 8]";
    "ss" Two(|a, b| Ok(around_first(a, b)?.0)), "the text before the first occurrence", r#""a=b=c" "=" take"# => r#""a""#;
}
command! { "↓" "drop" deep();
    also "skip, remove first n, remove last n, slice from, substring, after, tail n, [n:], split at index";
    "dn" EditTwo(|a, b| a.keep(cut(a, b)?.1)), "without the first n items, or the last if n is negative", "[7 8 9] -2 drop" => "[7]";
    "ss" Two(|a, b| Ok(around_first(a, b)?.1.unwrap_or_else(|| "".into()))), "the text after the first occurrence", r#""a=b=c" "=" drop"# => r#""b=c""#;
}
/// The ranges taken and left.
fn cut(sequence: &Value, count: &Value) -> Result<(Range<usize>, Range<usize>)> {
    let (length, count) = (sequence.length()?, count.clamped()?);
    let size = meter::saturated(count.unsigned_abs()).min(length);
    Ok(match count {
        0.. => (0..size, size..length),
        _ => (length - size..length, 0..length - size),
    })
}

command! { "#t" "trim";
    also "strip, lstrip, rstrip, strip whitespace, remove leading zeros, remove trailing spaces, chomp";
    "d" One(trim), "without white space or false items at either end", "[0 1 0 2 0 0] trim" => "[1, 0, 2]";
}
fn trim(sequence: &Value) -> Result<Value> {
    let is_kept = |item: &Value| {
        item.as_str()
            .map_or(item.is_truthy(), |text| !text.trim().is_empty())
    };
    sequence.visit()?;
    let items = sequence.items()?;
    let start = items.iter().position(is_kept).unwrap_or(0);
    let end = items.iter().rposition(is_kept).map_or(0, |last| last + 1);
    sequence.kind().collect(&items[start..end])
}

command! { "▌" "halves";
    also "split in half, bisect, cut in two, first half, second half";
    "d" Split(halves), "the two halves; the first is never the shorter", "[7 8 9] halves" => "[7, 8] [9]";
}
fn halves(sequence: &mut Value) -> Result<Value> {
    let (length, mut second) = (sequence.length()?, sequence.clone());
    second.keep(length.div_ceil(2)..length)?;
    sequence.keep(0..length.div_ceil(2)).map(|()| second)
}

command! { "♫" "every" deep();
    also "every nth, step, stride, every other, slice with step, modular, [::n]";
    "dn" Two(every), "every nth item from the first, or from the last if n is negative", "[1 2 3 4 5] 2 every" => "[1, 3, 5]";
}
fn every(sequence: &Value, step: &Value) -> Result<Value> {
    let (items, kind) = (sequence.items()?, sequence.kind());
    match number::abs(number::floor(step)?)?.count()? {
        0 => Err(Fault::invalid("the step is 0")),
        size if step.is_negative() => kind.collect(items.iter().rev().step_by(size)),
        size => kind.collect(items.iter().step_by(size)),
    }
}

command! { "y" "uninterleave";
    also "deinterleave, unzip, unweave, even and odd indices, alternate items, every other, [::2]";
    "d" Split(uninterleave), "the items at even indices, and those at odd ones", "[1 2 3 4 5] uninterleave" => "[1, 3, 5] [2, 4]";
}
fn uninterleave(sequence: &mut Value) -> Result<Value> {
    let (items, kind) = (sequence.items()?, sequence.kind());
    let [even, odd] = [0, 1].map(|start| kind.collect(items.iter().skip(start).step_by(2)));
    drop(items);
    odd.and_then(|odd| even.map(|even| *sequence = even).map(|()| odd))
}

/// A list of the parts in the ranges that are given for the sequence's length.
fn slices<I>(sequence: &Value, ranges: impl FnOnce(usize) -> I) -> Result<Value>
where
    I: Iterator<Item = Range<usize>>,
{
    let slicer = Slicer::new(sequence)?;
    Value::try_collect(ranges(slicer.length()?).map(|range| slicer.slice(range)))
}

fn size(count: &Value) -> Result<usize> {
    let size = Some(count.count()?).filter(|&size| size > 0);
    size.ok_or_else(|| Fault::invalid("the size must be at least 1"))
}

command! { "l" "chunks" inverse("flatten-once");
    also "split into chunks, chunksOf, batch, groups of n, slices of length, split every, pieces of size, wrap text, chunked";
    "dn" Two(chunks), "cut into pieces of n items, from the end if n is negative", "[1 2 3 4 5] 2 chunks" => "[[1, 2], [3, 4], [5]]";
    "ql" Two(chunks_of_sizes), "cut into pieces of these sizes", r#""abcdef" [1 2 3] chunks"# => r#"["a", "bc", "def"]"#;
}
command! { "ы" "twos" inverse("flatten-once");
    also "split into pairs, chunks of two, pair off";
    "d" One(|a| chunks(a, &Value::Int(2))), "cut into pieces of 2 items", r#""abcde" twos"# => r#"["ab", "cd", "e"]"#;
}
pub(super) fn chunks(sequence: &Value, count: &Value) -> Result<Value> {
    let size = size(&number::abs(count)?)?;
    slices(sequence, |length| {
        let (pieces, size) = (length.div_ceil(size), size.min(length));
        let shortfall = if count.is_negative() {
            pieces * size - length
        } else {
            0
        };
        let edge = move |piece: usize| (piece * size).saturating_sub(shortfall).min(length);
        (0..pieces).map(move |piece| edge(piece)..edge(piece + 1))
    })
}

command! { "#▌" "divide" deep();
    also "split into n pieces, equal parts, split evenly, array_split";
    "dn" Two(divide), "cut into n pieces, longer ones first", "[1 2 3 4 5] 2 divide" => "[[1, 2, 3], [4, 5]]";
}
pub(super) fn divide(sequence: &Value, count: &Value) -> Result<Value> {
    let pieces = size(count)?;
    slices(sequence, |length| {
        let edge = move |piece: usize| piece * (length / pieces) + piece.min(length % pieces);
        (0..pieces).map(move |piece| edge(piece)..edge(piece + 1))
    })
}

fn chunks_of_sizes(sequence: &Value, sizes: &Value) -> Result<Value> {
    let (slicer, mut end) = (Slicer::new(sequence)?, 0usize);
    Value::try_collect(sizes.items()?.iter().map(|size| {
        let start = end;
        end = start.saturating_add(size.count()?).min(slicer.length()?);
        slicer.slice(start..end)
    }))
}

command! { "ω" "windows" deep();
    also "sliding window, overlapping slices, n-grams, rolling, moving window, sublists of length, n-wise, consecutive items";
    "dn" YieldTwo(|a, b| windows(a, size(b)?)), "every stretch of n items", "[1 2 3 4] 3 windows" => "[[1, 2, 3], [2, 3, 4]]";
}
command! { "Δ" "neighbours";
    also "overlapping pairs, adjacent pairs, pairwise, bigrams, zip with next";
    "d" YieldOne(|a| windows(a, 2)), "every stretch of 2 items", r#""abc" neighbours"# => r#"["ab", "bc"]"#;
}
fn windows(sequence: &Value, size: usize) -> Result<ItemStream> {
    let slicer = Slicer::new(sequence)?;
    let ends = size..slicer.length()? + 1;
    Ok(ItemStream::lazy(
        ends.map(move |end| slicer.slice(end - size..end)),
    ))
}

command! { "щ" "prefixes";
    also "inits, all prefixes, heads, cumulative slices";
    "d" One(|a| slices(a, |length| (0..length).map(|last| 0..last + 1))), "every start, shortest first", r#""abc" prefixes"# => r#"["a", "ab", "abc"]"#;
}
command! { "#щ" "suffixes";
    also "tails, all suffixes, postfixes";
    "d" One(|a| slices(a, |length| (0..length).map(move |start| start..length))), "every ending, longest first", r#""abc" suffixes"# => r#"["abc", "bc", "c"]"#;
}

command! { "Ы" "sublists";
    also "substrings, all substrings, contiguous subsequences, subarrays, all slices, infixes, segments";
    "d" YieldOne(sublists), "every stretch, shortest first", r#""abc" sublists"# => r#"["a", "b", "c", "ab", "bc", "abc"]"#;
}
fn sublists(sequence: &Value) -> Result<ItemStream> {
    let slicer = Slicer::new(sequence)?;
    let length = slicer.length()?;
    meter::afford(meter::saturated((length as u64).saturating_pow(3) / 6))?;
    let ranges = (1..=length).flat_map(move |size| (size..=length).map(move |end| end - size..end));
    Ok(ItemStream::lazy(
        ranges.map(move |range| slicer.slice(range)),
    ))
}

command! { "Ð" "runs" inverse("flatten-once");
    also "group, group consecutive, group equal adjacent items, split into runs, remove consecutive duplicates, streaks";
    "d" One(|a| each_run(a, Slicer::slice)), "the runs of equal items", r#""aabccc" runs"# => r#"["aa", "b", "ccc"]"#;
}
command! { "Ł" "run-lengths";
    also "group lengths, consecutive counts, streak lengths";
    "d" One(|a| each_run(a, |_, run| Ok(run.len().into()))), "the length of each run of equal items", r#""aabccc" run-lengths"# => "[2, 1, 3]";
}
command! { "#Ł" "run-pairs" always(AList);
    also "run-length encoding, run-length encode, rle";
    "d" One(|a| each_run(a, |all, run| Value::pair(all.slice(run.clone())?.item(0)?, run.len().into()))), "each run of equal items as its item and its length", r#""aab" run-pairs"# => r#"[["a", 2], ["b", 1]]"#;
}
fn each_run(sequence: &Value, make: fn(&Slicer, Range<usize>) -> Result<Value>) -> Result<Value> {
    let (slicer, mut end) = (Slicer::new(sequence)?, 0);
    let next = |length: usize| {
        end += length;
        make(&slicer, end - length..end)
    };
    match sequence.as_text() {
        Some(text) if text.is_ascii() => {
            sequence.visit()?;
            Value::try_collect(text.as_bytes().chunk_by(u8::eq).map(<[_]>::len).map(next))
        }
        _ => Value::try_collect(
            sequence
                .items()?
                .chunk_by(Value::eq)
                .map(<[_]>::len)
                .map(next),
        ),
    }
}
