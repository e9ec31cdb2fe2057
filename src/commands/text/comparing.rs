//! What two strings have in common, and where one lies in the other.

use super::occurrences;
use crate::value::meter::{self, Charge};
use crate::value::{Result, Text, TextBuilder, Value};

/// The text before the first occurrence, and after it. Without one, all of it is before.
pub fn around_first(text: &Value, part: &Value) -> Result<(Value, Option<Value>)> {
    let (whole, part) = (text.string()?, part.string()?);
    Ok(match occurrences(&whole, &part).next().transpose()? {
        Some(start) => {
            let after = Text::new(&whole[start + part.len()..])?;
            (Text::new(&whole[..start])?.into(), Some(after.into()))
        }
        None => (text.clone(), None),
    })
}

pub fn replace_first(text: &mut Value, old: &Value, new: &Value) -> Result<()> {
    if let (before, Some(after)) = around_first(text, old)? {
        *text = Value::join([&before, new, &after], "")?.into();
    }
    Ok(())
}

pub fn common_start(left: &Value, right: &Value) -> Result<Value> {
    let (left, right, mut common) = (left.string()?, right.string()?, TextBuilder::new());
    let pairs = left.chars().zip(right.chars());
    (pairs.take_while(|(a, b)| a == b)).try_for_each(|(shared, _)| common.push(shared))?;
    common.finish().map(Value::from)
}

/// The Levenshtein distance, worked out a row at a time.
pub fn edit_distance(left: &Value, right: &Value) -> Result<Value> {
    let (left, right) = (left.string()?, right.string()?);
    let _scratch = Charge::of(right.length() + 1, meter::WORD)?;
    meter::spend(right.length())?;
    let mut row = Vec::from_iter(0..=right.length());
    for ours in left.chars() {
        meter::spend(row.len())?;
        let mut diagonal = row[0];
        row[0] += 1;
        for (place, theirs) in right.chars().enumerate() {
            let changed = diagonal + usize::from(ours != theirs);
            diagonal = row[place + 1];
            row[place + 1] = changed.min(diagonal + 1).min(row[place] + 1);
        }
    }
    Ok(row[right.length()].into())
}
