//! One total order over all values: numbers by size, then strings, then lists.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use dashu_ratio::RBig;

use super::Value;

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => left.cmp(right),
            _ => compare(self, other),
        }
    }
}

fn compare(left: &Value, right: &Value) -> Ordering {
    match (left, right) {
        (Value::Text(left), Value::Text(right)) => left.as_str().cmp(right.as_str()),
        (Value::List(left), Value::List(right)) => left.items().cmp(right.items()),
        (Value::Float(left), Value::Float(right)) => left.get().total_cmp(&right.get()),
        (Value::List(_), _) => Ordering::Greater,
        (_, Value::List(_)) => Ordering::Less,
        (Value::Text(_), _) => Ordering::Greater,
        (_, Value::Text(_)) => Ordering::Less,
        _ => match (left.as_integer(), right.as_integer()) {
            (Some(left), Some(right)) => left.cmp(&right),
            _ => left.as_ratio().cmp(&right.as_ratio()),
        },
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => left == right,
            (Self::Text(left), Self::Text(right)) => left.as_str() == right.as_str(),
            (Self::List(left), Self::List(right)) => left.items() == right.items(),
            _ => compare(self, other).is_eq(),
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Int(number) => number.hash(state),
            Self::Big(number) => number.hash(state),
            Self::Ratio(number) => number.hash(state),
            // A float hashes as the exact number that it equals.
            Self::Float(number) => match RBig::try_from(number.get()).unwrap_or_default() {
                exact if !exact.is_int() => exact.hash(state),
                exact => match i64::try_from(exact.numerator()) {
                    Ok(small) => small.hash(state),
                    Err(_) => exact.numerator().hash(state),
                },
            },
            Self::Text(text) => text.as_str().hash(state),
            Self::List(list) => {
                // Keeps `[]` apart from 0.
                state.write_u8(b'[');
                list.items().hash(state);
            }
        }
    }
}
