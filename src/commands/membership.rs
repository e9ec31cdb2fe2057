//! Finding, counting and replacing items.

use itertools::Itertools;

use super::ordering::reverse;
use super::text::{occurrences, replace_text};
use crate::value::meter::{self, Charge};
use crate::value::{ItemStream, Kind, List, Result, Set, Value, prefetch};

/// The distinct items in order of first appearance, and how often each occurs.
struct Tally {
    set: Set,
    counts: Vec<usize>,
    charge: Charge,
}

impl Tally {
    fn of(sequence: &Value) -> Result<Self> {
        let items = ItemStream::through(sequence)?;
        let mut tally = Self {
            set: Set::new(items.left())?,
            counts: Vec::new(),
            charge: Charge::default(),
        };
        for item in items {
            *tally.count_of(&item?)? += 1;
        }
        Ok(tally)
    }

    #[inline]
    fn count_of(&mut self, item: &Value) -> Result<&mut usize> {
        let place = self.set.insert(item)?;
        if place == self.counts.len() {
            self.charge.reach(2 * place * meter::WORD)?;
            self.counts.push(0);
        }
        Ok(&mut self.counts[place])
    }

    /// The items that `members` names when they are looked for in `sequence`.
    fn sought(sequence: &Value, members: &Value) -> Result<Self> {
        match (sequence.kind(), members.kind()) {
            (Kind::List, Kind::Digits { .. }) => Self::of(&Value::collect([members])?),
            (Kind::Text, Kind::Digits { .. }) => Self::of(&members.string()?.into()),
            // A list may hold words as well as characters.
            (Kind::List, Kind::Text) => {
                let mut tally = Self::of(members)?;
                *tally.count_of(members)? = 1;
                Ok(tally)
            }
            _ => Self::of(members),
        }
    }
}

fn distinct(sequence: &Value) -> Result<Set> {
    let items = sequence.items()?;
    let mut set = Set::new(items.len())?;
    for batch in items.chunks(32) {
        prefetch(batch);
        (batch.iter()).try_for_each(|item| set.insert(item).map(drop))?;
    }
    Ok(set)
}

command! { "c" "contains";
    also "in, member, membership, includes, has, is element of, is substring, isInfixOf, exists in, ∊, elem";
    "la" Two(|a, b| Ok(position(a, b)?.is_some().into())), "whether the list has the item", "[1 2] 2 contains" => "1";
    "xx" Two(|a, b| Ok(position(a, b)?.is_some().into())), "whether the text or digits have the part", r#""banana" "nan" contains"# => "1";
}
command! { "И" "index-of";
    also "find index, position, first index, find substring, search, locate, elemIndex, ⍳, find";
    "la" Two(index_of), "the first index of the item, or -1", "[7 8 9] 9 index-of" => "2";
    "xx" Two(index_of), "where the part first starts, or -1", r#""banana" "na" index-of"# => "2";
}
fn index_of(sequence: &Value, part: &Value) -> Result<Value> {
    Ok(position(sequence, part)?.map_or(Value::Int(-1), Value::from))
}

command! { "#И" "last-index-of";
    also "rindex, rfind, find last, last position";
    "la" Two(last_index_of), "the last index of the item, or -1", "[7 8 7] 7 last-index-of" => "2";
    "xx" Two(last_index_of), "where the part last starts, or -1", r#""banana" "an" last-index-of"# => "3";
}
fn last_index_of(sequence: &Value, part: &Value) -> Result<Value> {
    let (whole, part, size) = match sequence.is_list() {
        true => (sequence.clone(), part.clone(), 1),
        false => {
            let part = Value::from(part.string()?);
            (sequence.string()?.into(), reverse(&part)?, part.length()?)
        }
    };
    let sign = usize::from(sequence.is_negative());
    Ok(match position(&reverse(&whole)?, &part)? {
        Some(back) => (whole.length()? - back - size).saturating_sub(sign).into(),
        None => Value::Int(-1),
    })
}

command! { "#h" "starts-with" always(ANumber);
    also "is prefix, has prefix, begins with, isPrefixOf";
    "dd" Two(starts_with), "whether its first items are the second's", "[1 2 3] [1 2] starts-with" => "1";
}
pub(super) fn starts_with(whole: &Value, start: &Value) -> Result<Value> {
    let (whole, start) = match (whole.kind(), start.kind()) {
        (Kind::Text, Kind::Digits { .. }) => (whole.clone(), start.string()?.into()),
        (Kind::Digits { .. }, Kind::Text) => (whole.string()?.into(), start.clone()),
        _ => (whole.clone(), start.clone()),
    };
    let mut items = ItemStream::through(&whole)?;
    for wanted in ItemStream::through(&start)? {
        if items.advance()? != Some(wanted?) {
            return Ok(false.into());
        }
    }
    Ok(true.into())
}

/// As `==`, but quicker in a loop, because the wanted value's kind is checked only once.
#[inline(always)]
fn is_integer(item: &Value, wanted: i64) -> bool {
    match item {
        Value::Int(number) => *number == wanted,
        _ => *item == Value::Int(wanted),
    }
}

pub(super) fn position(sequence: &Value, part: &Value) -> Result<Option<usize>> {
    if let Some(items) = sequence.as_list() {
        let place = match *part {
            Value::Int(wanted) => items.iter().position(|item| is_integer(item, wanted)),
            _ => items.iter().position(|item| item == part),
        };
        return meter::spend(place.unwrap_or(items.len())).map(|()| place);
    }
    if let (Some(text), Some(code)) = (sequence.as_text(), part.as_ascii())
        && text.length() < 256
        && text.is_ascii()
    {
        return Ok(text
            .as_bytes()
            .iter()
            .position(|&it| usize::from(it) == code));
    }
    let (text, part) = (sequence.string()?, part.string()?);
    // A number's sign is none of its digits, so it has no index.
    let sign = usize::from(sequence.is_negative() && part.as_bytes().first() != Some(&b'-'));
    let offset = occurrences(&text, &part).next().transpose()?;
    Ok(offset.map(|offset| match text.is_ascii() {
        true => offset.saturating_sub(sign),
        false => text[..offset].chars().count(),
    }))
}

command! { "Ч" "count";
    also "count occurrences, occurrences, how many times, number of occurrences, count substring, frequency of item";
    "la" Two(count), "how often the item occurs", "[1 2 1] 1 count" => "2";
    "xx" Two(count), "how often the part occurs, without overlaps", r#""banana" "an" count"# => "2";
}
fn count(sequence: &Value, part: &Value) -> Result<Value> {
    Ok(Value::from(match (sequence.is_list(), part) {
        (true, &Value::Int(wanted)) => {
            let is_it = |item: &&Value| is_integer(item, wanted);
            sequence.items()?.iter().filter(is_it).count()
        }
        (true, _) => sequence.items()?.iter().filter(|&it| it == part).count(),
        (false, _) => {
            occurrences(&sequence.string()?, &part.string()?).process_results(|it| it.count())?
        }
    }))
}

command! { "Є" "is-in";
    also "membership mask, each in, is vowel, ∊";
    "qa" Two(is_in), "for each item, whether it is among the others", r#""hello" "aeiou" is-in"# => "[0, 1, 0, 0, 1]";
    "dx" Two(is_in), "for each digit, whether it is among the others", "123 13 is-in" => "[1, 0, 1]";
}
fn is_in(sequence: &Value, members: &Value) -> Result<Value> {
    let members = Tally::sought(sequence, members)?.set;
    let items = ItemStream::through(sequence)?;
    Value::try_collect(items.map(|item| Ok(members.place(&item?).is_some().into())))
}

command! { "k" "keep-in";
    also "intersection, set intersection, intersect, keep only, common items, filter keep, ∩";
    "qa" Two(|a, b| filter_members(a, b, true)), "the items that are among the others", "[1 2 3 2] [2 3] keep-in" => "[2, 3, 2]";
    "dx" Two(|a, b| filter_members(a, b, true)), "the digits that are among the others", "1232 2 keep-in" => "22";
}
command! { "o" "remove";
    also "without, set difference, setdiff, filter out, remove all occurrences, remove characters, ~";
    "qa" Two(|a, b| filter_members(a, b, false)), "the items that are not among the others: set difference", r#""banana" "ab" remove"# => r#""nn""#;
    "dx" Two(|a, b| filter_members(a, b, false)), "the digits that are not among the others", "1232 2 remove" => "13";
}
fn filter_members(sequence: &Value, members: &Value, wanted: bool) -> Result<Value> {
    let members = Tally::sought(sequence, members)?.set;
    let is_kept = |item: &&Value| members.place(item).is_some() == wanted;
    (sequence.kind()).collect(sequence.items()?.iter().filter(is_kept))
}

command! { "#¤" "unshared";
    also "symmetric difference, set xor";
    "qq" Two(unshared), "the items of each that are not in the other: symmetric difference", "[1 2 3] [3 4] unshared" => "[1, 2, 4]";
}
pub(super) fn unshared(left: &Value, right: &Value) -> Result<Value> {
    let (ours, theirs) = (
        filter_members(left, right, false)?,
        filter_members(right, left, false)?,
    );
    let kind = left.kind().with(right.kind());
    kind.collect(ours.items()?.iter().chain(&*theirs.items()?))
}

pub(super) fn split_at_any(text: &Value, separators: &Value) -> Result<Value> {
    let (characters, separators) = (text.items()?, distinct(separators)?);
    let pieces = characters.split(|it| separators.place(it).is_some());
    Value::try_collect(pieces.map(|piece| Kind::Text.collect(piece)))
}

command! { "œ" "remove-once";
    also "multiset difference, remove first occurrence, list difference, \\\\";
    "qa" Two(remove_once), "remove one occurrence for each of the others: multiset difference", "[1 2 1 1] [1 1] remove-once" => "[2, 1]";
    "dx" Two(remove_once), "remove one digit for each of the others", "1211 11 remove-once" => "21";
}
fn remove_once(sequence: &Value, members: &Value) -> Result<Value> {
    let mut owed = Tally::sought(sequence, members)?;
    let is_kept = |item: &&Value| {
        let count = owed.set.place(item).map(|place| &mut owed.counts[place]);
        count
            .filter(|count| **count > 0)
            .map(|it| *it -= 1)
            .is_none()
    };
    (sequence.kind()).collect(sequence.items()?.iter().filter(is_kept))
}

command! { "U" "unique";
    also "uniquify, deduplicate, dedupe, distinct, nub, uniq, remove duplicates, set, ∪";
    "d" One(|a| a.kind().build(distinct(a)?.into_list())), "the first of each item", "[2 1 2] unique" => "[2, 1]";
}
command! { "ч" "counts";
    also "frequencies, histogram, occurrences of each, count each";
    "d" One(|a| Value::collect(Tally::of(a)?.counts.iter().copied())), "how often each item of `unique` occurs", r#""banana" counts"# => "[1, 3, 2]";
}
command! { "#ч" "tally" always(AList);
    also "counter, frequency table, histogram, value counts, item counts, letter frequency";
    "d" One(tally), "each distinct item with how often it occurs", "[7 8 7] tally" => "[[7, 2], [8, 1]]";
}
fn tally(sequence: &Value) -> Result<Value> {
    let Tally { set, counts, .. } = Tally::of(sequence)?;
    let pairs = set.members().iter().zip(counts);
    Value::try_collect(pairs.map(|(item, count)| Value::pair(item.clone(), count.into())))
}

command! { "☼" "all-unique";
    also "all distinct, all different, no duplicates, has duplicates, is unique, isogram";
    "d" One(all_unique), "whether no item occurs twice", "[1 2 1] all-unique" => "0";
}
fn all_unique(sequence: &Value) -> Result<Value> {
    const FEW: usize = 16;
    let items = sequence.items()?;
    Ok(Value::from(match items.len() {
        count @ ..=FEW => (1..count).all(|place| !items[..place].contains(&items[place])),
        count => distinct(sequence)?.members().len() == count,
    }))
}

command! { "Q" "all-equal";
    also "all same, all identical, is constant, uniform";
    "d" One(|a| Ok(a.items()?.iter().all_equal().into())), "whether all the items are equal", "777 all-equal" => "1";
}

command! { "#M" "mode";
    also "most common, most frequent, majority";
    "d" One(mode), "the first of the commonest items", r#""banana" mode"# => r#""a""#;
}
fn mode(sequence: &Value) -> Result<Value> {
    let Tally { set, counts, .. } = Tally::of(sequence)?;
    let commonest = set.members().iter().zip(counts).rev().max_by_key(|it| it.1);
    Ok(commonest.map_or_else(|| sequence.blank(), |(item, _)| item.clone()))
}

command! { "τ" "true-indices";
    also "where, truthy indices, nonzero indices, find all indices, findIndices, positions of ones, ⍸";
    "d" One(|a| Value::collect(a.items()?.iter().positions(Value::is_truthy))), "the indices of the true items", "[0 5 0 1] true-indices" => "[1, 3]";
}

command! { "я" "replace";
    also "substitute, replace all, find and replace, string replace, replace substring";
    "laa" Three(replace_inside), "replace the second by the third at any depth, and within strings", r#"[1 ["a-b" "-"]] "-" 0 replace"# => r#"[1, ["a0b", 0]]"#;
    "xxx" Three(replace_text), "replace each occurrence of the second by the third", r#""banana" "an" "o" replace"# => r#""booa""#;
}
fn replace_inside(whole: &Value, old: &Value, new: &Value) -> Result<Value> {
    Value::try_collect(whole.items()?.iter().map(|item| match item {
        _ if item == old => Ok(new.clone()),
        Value::List(_) => replace_inside(item, old, new),
        _ if item.is_text() && old.is_text() && old.is_truthy() => replace_text(item, old, new),
        _ => Ok(item.clone()),
    }))
}

command! { "ŧ" "transliterate";
    also "translate, tr, map characters, character mapping, substitution cipher, maketrans";
    "ddd" Three(transliterate), "replace each item of the second by the matching one of the third, which cycles, at any depth", r#""banana" "an" "ol" transliterate"# => r#""bololo""#;
}
fn transliterate(sequence: &Value, old: &Value, new: &Value) -> Result<Value> {
    let (old, new) = (old.items()?, new.items()?);
    let (mut keys, mut values) = (Set::new(old.len())?, List::new());
    for (old, new) in old.iter().zip(new.iter().cycle()) {
        if keys.insert(old)? == values.len() {
            values.push(new.clone())?;
        }
    }
    substitute(sequence, &keys, values.items())
}

fn substitute(sequence: &Value, keys: &Set, values: &[Value]) -> Result<Value> {
    let is_flat = || meter::spend(values.len()).map(|()| !values.iter().any(Value::is_list));
    if let Some(text) = sequence.as_text()
        && text.length() > values.len().max(128)
        && text.is_ascii()
        && is_flat()?
    {
        let new = |byte: u8| {
            let old = Value::from(char::from(byte));
            keys.place(&old).map_or(old, |place| values[place].clone())
        };
        let table = Vec::from_iter((0..128).map(new));
        return Kind::Text.collect(text.as_bytes().iter().map(|&it| &table[usize::from(it)]));
    }
    let items = ItemStream::through(sequence)?.map(|item| {
        item.and_then(|item| match keys.place(&item) {
            Some(place) => Ok(values[place].clone()),
            None if sequence.is_list() && !item.is_number() => substitute(&item, keys, values),
            None => Ok(item),
        })
    });
    sequence.kind().build(List::try_collect(items)?)
}
