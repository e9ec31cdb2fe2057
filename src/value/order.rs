//! One total order over all values: numbers by size, then strings, then lists.
//!
//! Comparing and hashing charge for what they read, and stop early once a limit is passed.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use dashu_ratio::RBig;

use super::meter::{VALUE_SIZE, spend_or_stop};
use super::{Value, number};

/// This many items are charged for at a time.
const CHUNK: usize = 64;

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => left.cmp(right),
            (Self::Short(left), Self::Short(right)) => left.rank().cmp(&right.rank()),
            _ => compare(self, other).unwrap_or(Ordering::Equal),
        }
    }
}

/// Gives `None` if a limit has stopped the comparison.
fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    Some(match (left, right) {
        _ if let (Some(left), Some(right)) = (left.as_bytes(), right.as_bytes()) => {
            compare_bytes(left, right)?
        }
        (Value::List(left), Value::List(right)) => {
            let (left, right) = (left.items(), right.items());
            for (left, right) in left.iter().zip(right) {
                spend_or_stop(1).then_some(())?;
                if let order @ (Ordering::Less | Ordering::Greater) = left.cmp(right) {
                    return Some(order);
                }
            }
            left.len().cmp(&right.len())
        }
        (Value::List(_), _) => Ordering::Greater,
        (_, Value::List(_)) => Ordering::Less,
        (Value::Short(_) | Value::Long(_), _) => Ordering::Greater,
        (_, Value::Short(_) | Value::Long(_)) => Ordering::Less,
        _ => number::compare(left, right)?,
    })
}

fn compare_bytes(left: &[u8], right: &[u8]) -> Option<Ordering> {
    const PIECE: usize = CHUNK * VALUE_SIZE;
    for (left, right) in left.chunks(PIECE).zip(right.chunks(PIECE)) {
        spend_or_stop(1 + left.len().min(right.len()) / VALUE_SIZE).then_some(())?;
        if let order @ (Ordering::Less | Ordering::Greater) = left.cmp(right) {
            return Some(order);
        }
    }
    Some(left.len().cmp(&right.len()))
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => left == right,
            (Self::Short(left), Self::Short(right)) => left == right,
            (Self::Int(_), Self::Short(_)) | (Self::Short(_), Self::Int(_)) => false,
            _ => are_equal(self, other),
        }
    }
}

fn are_equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Long(left), Value::Long(right)) => {
            let (left, right) = (left.as_bytes(), right.as_bytes());
            left.len() == right.len() && compare_bytes(left, right) == Some(Ordering::Equal)
        }
        (Value::List(left), Value::List(right)) if left.is_copy_of(right) => true,
        (Value::List(left), Value::List(right)) => {
            let (left, right) = (left.items(), right.items());
            left.len() == right.len()
                && left
                    .iter()
                    .zip(right)
                    .all(|(a, b)| spend_or_stop(1) && a == b)
        }
        (Value::Big(a), Value::Big(b)) => {
            spend_or_stop(1 + left.weight() / VALUE_SIZE) && ***a == ***b
        }
        (Value::Ratio(a), Value::Ratio(b)) => {
            spend_or_stop(1 + left.weight() / VALUE_SIZE) && ***a == ***b
        }
        // Only a float can equal a number of another variant.
        (Value::Float(_), other) | (other, Value::Float(_)) if other.is_number() => {
            number::compare(left, right) == Some(Ordering::Equal)
        }
        _ => false,
    }
}

impl Eq for Value {}

impl Hash for Value {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Int(number) => number.hash(state),
            Self::Short(short) => state.write_u64(short.bits()),
            _ => hash(self, state),
        }
    }
}

fn hash(value: &Value, state: &mut impl Hasher) {
    match value {
        Value::List(list) => {
            // Keeps `[]` apart from 0.
            state.write_usize(!list.len());
            let pieces = list.items().chunks(CHUNK);
            (pieces.take_while(|piece| spend_or_stop(piece.len())))
                .for_each(|it| Value::hash_slice(it, state));
        }
        _ if !spend_or_stop(1 + value.weight() / VALUE_SIZE) => {}
        Value::Int(number) => number.hash(state),
        Value::Big(number) => number.hash(state),
        Value::Ratio(number) => number.hash(state),
        // A float hashes as the exact number that it equals.
        Value::Float(number) => match RBig::try_from(number.get()).unwrap_or_default() {
            exact if !exact.is_int() => exact.hash(state),
            exact => match i64::try_from(exact.numerator()) {
                Ok(small) => small.hash(state),
                Err(_) => exact.numerator().hash(state),
            },
        },
        Value::Short(short) => state.write_u64(short.bits()),
        Value::Long(long) => state.write(long.as_bytes()),
    }
}
