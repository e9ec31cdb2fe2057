//! Sorting that the limits can stop.
//!
//! The standard sorts cannot be stopped, and may panic once comparisons stop early. So they get
//! only bounded pieces, and keys whose comparison is free.

use std::cmp::Ordering;

use super::meter::{self, Charge};
use super::{List, Result, Text, Value};

/// For keys that compare in a few instructions.
pub fn sort_by_plain_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K + Copy) -> Result<()> {
    const PIECE: usize = 1 << 21;
    if items.len() <= PIECE {
        meter::spend(items.len() * items.len().max(1).ilog2() as usize / 4)?;
        items.sort_unstable_by_key(key);
        return Ok(());
    }
    meter::spend(items.len())?;
    let (low, _, high) = items.select_nth_unstable_by_key(items.len() / 2, key);
    sort_by_plain_key(low, key)?;
    sort_by_plain_key(high, key)
}

/// The keys' indices, in the order that sorts them. Ties keep their order.
pub fn grade(keys: &[Value], order: impl Fn(&Value, &Value) -> Ordering) -> Result<Grade> {
    let _scratch = Charge::of(keys.len() / 2, meter::WORD)?;
    let charge = Charge::of(keys.len(), meter::WORD)?;
    let mut indices: Vec<usize> = (0..keys.len()).collect();
    let is_before = |one: usize, other: usize| order(&keys[one], &keys[other]).is_lt();
    let mut scratch = Vec::with_capacity(keys.len() / 2);
    merge_sort(&mut indices, &mut scratch, &is_before)?;
    Ok(Grade {
        indices,
        _charge: charge,
    })
}

pub struct Grade {
    pub indices: Vec<usize>,
    _charge: Charge,
}

fn merge_sort(
    indices: &mut [usize],
    low: &mut Vec<usize>,
    is_before: &impl Fn(usize, usize) -> bool,
) -> Result<()> {
    let middle = indices.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    merge_sort(&mut indices[..middle], low, is_before)?;
    merge_sort(&mut indices[middle..], low, is_before)?;
    if !is_before(indices[middle], indices[middle - 1]) {
        return Ok(());
    }
    low.clear();
    low.extend_from_slice(&indices[..middle]);
    let (mut left, mut right) = (0, middle);
    while left < middle && right < indices.len() {
        let place = left + right - middle;
        meter::spend(usize::from(place.is_multiple_of(4)))?;
        let is_right = is_before(indices[right], low[left]);
        indices[place] = if is_right { indices[right] } else { low[left] };
        (left, right) = (left + usize::from(!is_right), right + usize::from(is_right));
    }
    indices[left + right - middle..right].copy_from_slice(&low[left..]);
    Ok(())
}

impl List {
    pub fn sort(&mut self) -> Result<()> {
        self.rearrange(|items| {
            meter::spend(items.len())?;
            let integer = |item: &Value| match item {
                Value::Int(number) => Some(*number),
                _ => None,
            };
            let rank = |item: &Value| match item {
                Value::Text(Text::Short(short)) => Some(short.rank()),
                _ => None,
            };
            if items.iter().all(|item| integer(item).is_some()) {
                // Bare integers sort several times faster, if there is room for them.
                let room = (items.len() > 32).then(|| Charge::of(items.len(), meter::WORD));
                let Some(Ok(_room)) = room else {
                    return sort_by_plain_key(items, integer);
                };
                let mut numbers = Vec::with_capacity(items.len());
                numbers.extend(items.iter().filter_map(integer));
                sort_by_plain_key(&mut numbers, |&number| number)?;
                (items.iter_mut().zip(numbers)).for_each(|(item, it)| *item = Value::Int(it));
                return Ok(());
            }
            if items.iter().all(|item| rank(item).is_some()) {
                return sort_by_plain_key(items, rank);
            }
            let mut order = grade(items, Value::cmp)?;
            permute(items, &mut order.indices)
        })
    }
}

/// Puts in each place the item from the index there, following each cycle round.
fn permute(items: &mut [Value], indices: &mut [usize]) -> Result<()> {
    for start in 0..items.len() {
        let mut place = start;
        while let from = std::mem::replace(&mut indices[place], place)
            && from != start
            && from != place
        {
            meter::spend(1)?;
            items.swap(place, from);
            place = from;
        }
    }
    Ok(())
}
