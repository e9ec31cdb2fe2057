//! Makes a failing input smaller, for as long as it keeps failing.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use rustc_hash::FxBuildHasher;

use crate::judge::limits::CaseLimits;
use crate::value::{Value, number};

const MAX_TRIES: usize = 1500;
/// This stops shrinking for a slow entry, or one whose failure is a time-out.
const MAX_TIME: Duration = Duration::from_secs(20);
/// Up to this length every run of items is tried for removal; beyond it, only halves, quarters…
const SHORT: usize = 40;

/// Calls `fails` on ever smaller inputs; the last that it accepts is the smallest.
///
/// The task's own rules are unknown here, so a candidate stays within what the `known` inputs
/// show: no empty list, zero or ragged matrix, say, unless one of them has it.
pub fn shrink<'a>(
    inputs: &[Value],
    known: impl Iterator<Item = &'a [Value]>,
    limits: &CaseLimits,
    mut fails: impl FnMut(&[Value]) -> bool,
) {
    let seen: HashSet<Feature> = known.flat_map(features).collect();
    let started = Instant::now();
    let mut tried = HashSet::new();
    let mut best = inputs.to_vec();
    loop {
        let before = best.clone();
        for place in 0..best.len() {
            // After a success the same edit is often good again, and the earlier ones seldom are.
            let mut index = 0;
            let mut edits = edits_of(&best[place]);
            while let Some(edit) = edits.get(index) {
                if tried.len() >= MAX_TRIES
                    || started.elapsed() > MAX_TIME
                    || limits.is_interrupted()
                {
                    return;
                }
                let mut candidate = best.clone();
                candidate[place] = edit
                    .apply(&best[place])
                    .unwrap_or_else(|| best[place].clone());
                let is_new = candidate != best
                    && features(&candidate).is_subset(&seen)
                    && tried.insert(FxBuildHasher.hash_one(&candidate));
                if is_new && fails(&candidate) {
                    best = candidate;
                    edits = edits_of(&best[place]);
                } else {
                    index += 1;
                }
            }
        }
        if best == before {
            return;
        }
    }
}

enum Edit {
    Remove {
        start: usize,
        size: usize,
    },
    /// Replace a number by this one.
    Become(Value),
    Within(usize, Box<Edit>),
}

/// Lists the ways to make a value smaller, the largest change first.
fn edits_of(value: &Value) -> Vec<Edit> {
    let Some(length) = length(value) else {
        return smaller_numbers(value)
            .into_iter()
            .map(Edit::Become)
            .collect();
    };
    let mut edits = Vec::new();
    let halves =
        std::iter::successors(Some(length), |size| Some(size / 2)).take_while(|&size| size > 0);
    for size in halves.take(10) {
        let starts = (0..length / size).map(|count| length - (count + 1) * size);
        edits.extend(starts.map(|start| Edit::Remove { start, size }));
    }
    for size in (2..length).filter(|_| length <= SHORT) {
        edits.extend((0..=length - size).map(|start| Edit::Remove { start, size }));
    }
    for (index, item) in value.as_list().unwrap_or_default().iter().enumerate() {
        if edits.len() < MAX_TRIES {
            edits.extend(
                edits_of(item)
                    .into_iter()
                    .map(|edit| Edit::Within(index, Box::new(edit))),
            );
        }
    }
    edits
}

/// Whole numbers between 0 and this one: 0, a half of it, three quarters… and the next.
fn smaller_numbers(value: &Value) -> Vec<Value> {
    let two = Value::Int(2);
    let Ok(size) = number::abs(value.clone()).and_then(|size| number::floor(&size)) else {
        return Vec::new();
    };
    let gaps = std::iter::successors(Some(size.clone()), |gap| {
        gap.is_truthy().then(|| number::floor_div(gap, &two).ok())?
    });
    let smaller = |gap: Value| match value.is_negative() {
        true => number::sub(&gap, &size).ok(),
        false => number::sub(&size, &gap).ok(),
    };
    gaps.take(64).filter_map(smaller).collect()
}

impl Edit {
    fn apply(&self, value: &Value) -> Option<Value> {
        let mut items = value.as_list().unwrap_or_default().to_vec();
        match (self, value.as_str()) {
            (Self::Become(number), _) => return Some(number.clone()),
            (&Self::Remove { start, size }, Some(text)) => {
                let kept: String = text
                    .chars()
                    .take(start)
                    .chain(text.chars().skip(start + size))
                    .collect();
                return Value::text(kept).ok();
            }
            (&Self::Remove { start, size }, None) => drop(items.drain(start..start + size)),
            (Self::Within(index, edit), _) => items[*index] = edit.apply(&items[*index])?,
        }
        Value::list(items).ok()
    }
}

fn length(value: &Value) -> Option<usize> {
    value
        .as_str()
        .map(|text| text.chars().count())
        .or(value.as_list().map(<[Value]>::len))
}

/// Something that a task often rules out: in which input, how deep, and what.
type Feature = (usize, usize, Oddity);

#[derive(PartialEq, Eq, Hash)]
enum Oddity {
    /// A length or a whole number below 3.
    Small(i64),
    Ragged,
    NotSquare,
    Repeats,
    Unsorted,
    /// Not as long as the input before it.
    OtherLength,
}

fn features(inputs: &[Value]) -> HashSet<Feature> {
    let mut found = HashSet::new();
    for (place, input) in inputs.iter().enumerate() {
        oddities(input, 0, &mut |depth, oddity| {
            found.extend([(place, depth, oddity)])
        });
        if place > 0 && length(input) != length(&inputs[place - 1]) {
            found.insert((place, 0, Oddity::OtherLength));
        }
    }
    found
}

fn oddities(value: &Value, depth: usize, found: &mut impl FnMut(usize, Oddity)) {
    let size = match value {
        Value::Int(number) => Some(*number),
        _ => length(value).map(|length| length as i64),
    };
    let items = value.as_list().unwrap_or_default();
    let widths = || items.iter().filter_map(length);
    let candidates = [
        size.filter(|size| (0..3).contains(size)).map(Oddity::Small),
        (widths().min() != widths().max()).then_some(Oddity::Ragged),
        widths()
            .any(|width| width != items.len())
            .then_some(Oddity::NotSquare),
        (items.iter().collect::<HashSet<_>>().len() < items.len()).then_some(Oddity::Repeats),
        (!items.is_sorted()).then_some(Oddity::Unsorted),
    ];
    for oddity in candidates.into_iter().flatten() {
        found(depth, oddity);
    }
    for item in items {
        oddities(item, depth + 1, found);
    }
}
