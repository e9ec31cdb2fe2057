//! Finding, counting and replacing items.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::text::replace_text;
use crate::value::{Kind, Result, Value, meter};

type Tally = IndexMap<Value, usize, FxBuildHasher>;

/// How often each item occurs, in order of first appearance.
fn tally(sequence: &Value) -> Result<Tally> {
    sequence.visit()?;
    let mut tally = Tally::default();
    for item in sequence.items()?.iter() {
        meter::afford(tally.len() * 4 * size_of::<Value>())?;
        *tally.entry(item.clone()).or_default() += 1;
    }
    Ok(tally)
}

/// The items that `members` names when they are looked for in `sequence`.
fn tally_for(sequence: &Value, members: Value) -> Result<Tally> {
    sequence.visit()?;
    match (sequence.kind(), members.kind()) {
        (Kind::List, Kind::Digits { .. }) => Ok(Tally::from_iter([(members, 1)])),
        (Kind::Text, Kind::Digits { .. }) => tally(&members.string()?.as_ref().into()),
        // A list may hold words as well as characters.
        (Kind::List, Kind::Text) => {
            let mut tally = tally(&members)?;
            tally.insert(members, 1);
            Ok(tally)
        }
        _ => tally(&members),
    }
}

command! { "c" "contains";
    "la" Two(|a, b| Ok(position(&a, &b)?.is_some().into())), "whether the list has the item", "[1 2] 2 contains" => "1";
    "xx" Two(|a, b| Ok(position(&a, &b)?.is_some().into())), "whether the text or digits have the part", r#""banana" "nan" contains"# => "1";
}
command! { "И" "index-of";
    "la" Two(index_of), "the first index of the item, or -1", "[7 8 9] 9 index-of" => "2";
    "xx" Two(index_of), "where the part first starts, or -1", r#""banana" "na" index-of"# => "2";
}
fn index_of(sequence: Value, part: Value) -> Result<Value> {
    Ok(position(&sequence, &part)?.map_or(Value::Int(-1), Value::from))
}

pub(super) fn position(sequence: &Value, part: &Value) -> Result<Option<usize>> {
    sequence.visit().and(part.visit())?;
    if let Some(items) = sequence.as_list() {
        return Ok(items.iter().position(|item| item == part));
    }
    let (text, part) = (sequence.string()?, part.string()?);
    // A number's sign is none of its digits, so it has no index.
    let is_signed = sequence.is_number() && !part.starts_with('-');
    let text = text
        .strip_prefix('-')
        .filter(|_| is_signed)
        .unwrap_or(&text);
    Ok((text.find(&*part)).map(|offset| text[..offset].chars().count()))
}

command! { "Ч" "count";
    "la" Two(count), "how often the item occurs", "[1 2 1] 1 count" => "2";
    "xx" Two(count), "how often the part occurs, without overlaps", r#""banana" "an" count"# => "2";
}
fn count(sequence: Value, part: Value) -> Result<Value> {
    sequence.visit().and(part.visit())?;
    Ok(Value::from(match sequence.as_list() {
        Some(items) => items.iter().filter(|&item| *item == part).count(),
        None => sequence.string()?.matches(&*part.string()?).count(),
    }))
}

command! { "Є" "is-in";
    "qa" Two(is_in), "for each item, whether it is among the others", r#""hello" "aeiou" is-in"# => "[0, 1, 0, 0, 1]";
    "dx" Two(is_in), "for each digit, whether it is among the others", "123 13 is-in" => "[1, 0, 1]";
}
fn is_in(sequence: Value, members: Value) -> Result<Value> {
    let members = tally_for(&sequence, members)?;
    Value::collect(
        sequence
            .items()?
            .iter()
            .map(|item| members.contains_key(item)),
    )
}

command! { "k" "keep-in";
    "qa" Two(|a, b| sift(a, b, true)), "the items that are among the others", "[1 2 3 2] [2 3] keep-in" => "[2, 3, 2]";
    "dx" Two(|a, b| sift(a, b, true)), "the digits that are among the others", "1232 2 keep-in" => "22";
}
command! { "o" "remove";
    "qa" Two(|a, b| sift(a, b, false)), "the items that are not among the others: set difference", r#""banana" "ab" remove"# => r#""nn""#;
    "dx" Two(|a, b| sift(a, b, false)), "the digits that are not among the others", "1232 2 remove" => "13";
}
fn sift(sequence: Value, members: Value, wanted: bool) -> Result<Value> {
    let members = tally_for(&sequence, members)?;
    sequence.rearranged(|items| items.retain(|item| members.contains_key(item) == wanted))
}

command! { "œ" "remove-once";
    "qa" Two(remove_once), "remove one occurrence for each of the others: multiset difference", "[1 2 1 1] [1 1] remove-once" => "[2, 1]";
    "dx" Two(remove_once), "remove one digit for each of the others", "1211 11 remove-once" => "21";
}
fn remove_once(sequence: Value, members: Value) -> Result<Value> {
    let mut owed = tally_for(&sequence, members)?;
    let mut is_removed = |item: &Value| {
        let count = owed.get_mut(item).filter(|count| **count > 0);
        count.map(|count| *count -= 1).is_some()
    };
    sequence.rearranged(|items| items.retain(|item| !is_removed(item)))
}

command! { "U" "unique";
    "d" One(|a| a.kind().build(tally(&a)?.into_keys().collect())), "the first of each item", "[2 1 2] unique" => "[2, 1]";
}
command! { "ч" "counts";
    "d" One(|a| Value::collect(tally(&a)?.into_values())), "how often each item of `unique` occurs", r#""banana" counts"# => "[1, 3, 2]";
}
command! { "☼" "all-unique";
    "d" One(|a| Ok((tally(&a)?.len() == a.length()?).into())), "whether no item occurs twice", "[1 2 1] all-unique" => "0";
}
command! { "Q" "all-equal";
    "d" One(|a| a.visit().and(a.items()).map(|all| all.iter().all(|item| *item == all[0]).into())), "whether all the items are equal", "777 all-equal" => "1";
}

command! { "#M" "mode";
    "d" One(mode), "the first of the commonest items", r#""banana" mode"# => r#""a""#;
}
fn mode(sequence: Value) -> Result<Value> {
    let commonest = tally(&sequence)?
        .into_iter()
        .rev()
        .max_by_key(|&(_, count)| count);
    Ok(commonest.map_or_else(|| sequence.blank(), |(item, _)| item))
}

command! { "τ" "true-indices";
    "d" One(|a| Value::collect(itertools::Itertools::positions(a.items()?.iter(), Value::is_truthy))), "the indices of the true items", "[0 5 0 1] true-indices" => "[1, 3]";
}

command! { "я" "replace";
    "laa" Three(|a, b, c| a.visit().and_then(|()| replace_inside(&a, &b, &c))), "replace the second by the third at any depth, and within strings", r#"[1 ["a-b" "-"]] "-" 0 replace"# => r#"[1, ["a0b", 0]]"#;
    "xxx" Three(replace_text), "replace each occurrence of the second by the third", r#""banana" "an" "o" replace"# => r#""booa""#;
}
fn replace_inside(whole: &Value, old: &Value, new: &Value) -> Result<Value> {
    Value::try_collect(whole.items()?.iter().map(|item| match (item, old) {
        _ if item == old => Ok(new.clone()),
        (Value::List(_), _) => replace_inside(item, old, new),
        (Value::Text(_), Value::Text(part)) if part.length() > 0 => {
            replace_text(item.clone(), old.clone(), new.clone())
        }
        _ => Ok(item.clone()),
    }))
}

command! { "ŧ" "transliterate";
    "ddd" Three(transliterate), "replace each item of the second by the matching one of the third, which cycles, at any depth", r#""banana" "an" "ol" transliterate"# => r#""bololo""#;
}
fn transliterate(sequence: Value, old: Value, new: Value) -> Result<Value> {
    sequence.visit().and(old.visit())?;
    let (old, new) = (old.items()?, new.items()?);
    let mut table = FxHashMap::default();
    for (old, new) in old.iter().zip(new.iter().cycle()) {
        table.entry(old).or_insert(new);
    }
    substitute(&sequence, &table)
}

fn substitute(sequence: &Value, table: &FxHashMap<&Value, &Value>) -> Result<Value> {
    let items = sequence.items()?;
    let substituted = Value::try_collect(items.iter().map(|item| match table.get(item) {
        Some(&new) => Ok(new.clone()),
        None if sequence.depth() > 0 && !item.is_number() => substitute(item, table),
        None => Ok(item.clone()),
    }));
    sequence.kind().build(substituted?.into_items()?)
}
