//! Sorting that the limits can stop.
//!
//! The standard sorts cannot be stopped, and may panic once comparisons stop early. So they get
//! only bounded pieces, and keys whose comparison is free.

use std::cmp::Ordering;

use super::meter::{self, Charge};
use super::text::Short;
use super::{List, Result, Value};

/// The keys must compare in a few instructions, because comparisons are not charged one by one.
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
pub fn grade(keys: &[Value], is_descending: bool) -> Result<Grade> {
    let charge = Charge::of(keys.len(), meter::WORD)?;
    let mut indices: Vec<usize> = (0..keys.len()).collect();
    sort_from(0, &mut indices, keys, is_descending)?;
    Ok(Grade {
        indices,
        _charge: charge,
    })
}

/// Sorts the indices of keys that are equal before a column. If there are many, they are sorted by
/// that column's ranks, and each tie by the next column. This reads each key once a column, and not
/// once a comparison.
fn sort_from(
    column: usize,
    indices: &mut [usize],
    keys: &[Value],
    is_descending: bool,
) -> Result<()> {
    const FEW: usize = 32;
    const COLUMNS: usize = 8;
    const INDEX_BITS: u32 = 56;
    let entry = |&index: &usize| {
        let rank = rank(&keys[index], column)?;
        Some(if is_descending { !rank } else { rank } << INDEX_BITS | index as u128)
    };
    if indices.len() > FEW
        && column < COLUMNS
        && let Ok(_room) = Charge::of(indices.len(), size_of::<u128>())
    {
        meter::spend(indices.len() / 4)?;
        let mut entries = Vec::with_capacity(indices.len());
        entries.extend(indices.iter().map_while(entry));
        if entries.len() == indices.len() {
            if !entries.is_sorted() {
                sort_by_plain_key(&mut entries, |&entry| entry)?;
            }
            let mut start = 0;
            for tie in entries.chunk_by(|a, b| a >> INDEX_BITS == b >> INDEX_BITS) {
                let indices = &mut indices[start..start + tie.len()];
                for (index, entry) in indices.iter_mut().zip(tie) {
                    *index = (entry % (1 << INDEX_BITS)) as usize;
                }
                let first = &keys[indices[0]];
                if !indices[1..].iter().all(|&index| keys[index] == *first) {
                    sort_from(column + 1, indices, keys, is_descending)?;
                }
                start += tie.len();
            }
            return Ok(());
        }
    }
    let _scratch = Charge::of(indices.len() / 2, meter::WORD)?;
    let wanted = if is_descending {
        Ordering::Greater
    } else {
        Ordering::Less
    };
    let is_before = |one: usize, other: usize| keys[one].cmp(&keys[other]) == wanted;
    merge_sort(
        indices,
        &mut Vec::with_capacity(indices.len() / 2),
        &is_before,
    )
}

/// Where a key stands among those that are alike before a column, if a small number can say.
/// A column is eight bytes of a string, or an item of a list.
fn rank(key: &Value, column: usize) -> Option<u128> {
    let (class, rank) = match key {
        Value::Int(number) => (0u8, number.abs_diff(i64::MIN)),
        Value::List(list) => match list.items().get(column) {
            None => (2, 0),
            Some(Value::Int(number)) => (3, number.abs_diff(i64::MIN)),
            Some(Value::Short(short)) => (4, short.rank()),
            Some(_) => return None,
        },
        _ => {
            let bytes = key.as_bytes()?.chunks(Short::MOST).nth(column);
            (1, Short::new(bytes.unwrap_or_default())?.rank())
        }
    };
    Some(u128::from(class) << 64 | u128::from(rank))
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
                Value::Short(short) => Some(short.rank()),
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
            let mut order = grade(items, false)?;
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
