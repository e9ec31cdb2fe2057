//! Cases for a challenge with no generator: inputs like the table's, answered by an entry.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use itertools::Itertools;
use web_time::Instant;

use super::calling::arguments::arguments;
use super::check::RandomCase;
use super::limits::CaseLimits;
use super::table_judge::Judge;
use crate::challenge::{Challenge, Facts};
use crate::error::Error;
use crate::machine::{Limits, Random};
use crate::program::Program;
use crate::value::{self, Value};

/// An entry that is slow on most inputs gets fewer cases.
const MOST_TIME: Duration = Duration::from_secs(2);
const MOST_STEPS: u64 = 1_000_000;
/// A table with no more different answers than this sorts its inputs into classes, as one of truths does.
const MOST_CLASSES: usize = 4;

/// Up to `count` new inputs on which the program ends well, with what it printed.
pub fn varied_cases(
    challenge: &Challenge,
    program: &Program,
    calling: &Facts,
    count: usize,
) -> Result<Vec<RandomCase>, Error> {
    let judge = Judge::new(challenge, CaseLimits::of(&challenge.settings))?.called(calling)?;
    let limits = Limits {
        steps: Some(MOST_STEPS),
        memory: 16 << 20,
        output: 1 << 16,
        ..Limits::default()
    };
    let run = |inputs: &[Value]| {
        let run = program.run(&arguments(inputs, calling).ok()?.concat(), &limits);
        run.error.is_none().then_some(run.output)
    };
    let started = Instant::now();
    let may_go_on = || started.elapsed() < MOST_TIME;
    Ok(answered_by(&run, &judge, count, 0, &may_go_on))
}

/// Up to `count` new inputs to which `run` gives an answer.
///
/// Most changes to a truthy input make it falsy. So the classes take turns to be varied, each new
/// input joins its class to be varied in turn, and a class gets over half of the cases only if the
/// others run out.
pub(super) fn answered_by(
    run: &dyn Fn(&[Value]) -> Option<String>,
    judge: &Judge,
    count: usize,
    seed: u64,
    may_go_on: &dyn Fn() -> bool,
) -> Vec<RandomCase> {
    let table = &judge.challenge.table;
    let rows: Vec<Vec<Value>> = table.cases.iter().map(|c| c.inputs()).collect();
    let written = |row: &Vec<Value>| row.iter().map(Value::literal).collect_vec();
    let mut known: BTreeSet<_> = rows.iter().map(written).collect();
    let mut classes = judge
        .checks
        .iter()
        .unique_by(|it| &it.expected)
        .collect_vec();
    if classes.len() > MOST_CLASSES {
        classes.clear();
    }
    let class_of = |output: &str| classes.iter().position(|it| it.accepts(output));
    let mut parents: BTreeMap<_, Vec<Vec<Value>>> = BTreeMap::new();
    for (row, check) in rows.iter().zip(&judge.checks) {
        let class = classes.iter().position(|it| it.expected == check.expected);
        parents.entry(class).or_default().push(row.clone());
    }
    let mut random = Random::new(seed);
    let attempts = (0..30 * count).take_while(|_| may_go_on());
    let (mut given, mut spare) = ([0; MOST_CLASSES], Vec::new());
    let cases = attempts.filter_map(|attempt| {
        let group = parents.values().nth(attempt % parents.len().max(1))?;
        let inputs = varied_row(&group[random.below(group.len())], &rows, &mut random)?;
        let output = known.insert(written(&inputs)).then(|| run(&inputs))??;
        let class = class_of(&output);
        let case = RandomCase::new(&inputs, judge.checks[0].answer_in(output));
        if let Some(class) = class {
            given[class] += 1;
            if given[class] > count.div_ceil(2) && classes.len() > 1 {
                spare.push(case);
                return None;
            }
            parents.entry(Some(class)).or_default().push(inputs);
        }
        Some(case)
    });
    let cases = cases.take(count).collect_vec();
    cases.into_iter().chain(spare).take(count).collect()
}

fn varied_row(row: &[Value], rows: &[Vec<Value>], random: &mut Random) -> Option<Vec<Value>> {
    let place = random.below(row.len().max(1));
    let column = rows.iter().filter_map(|row| row.get(place)).collect_vec();
    let (mut inputs, old) = (row.to_vec(), row.get(place)?);
    inputs[place] = match random.below(5) {
        // Mixing the table's own parts may give nothing new.
        0 => with_one_character_changed(old, random)?,
        // The same change everywhere keeps a pattern, such as a palindrome's or two anagrams'.
        1 => {
            let mut part = || {
                let parts = parts(column[random.below(column.len())]);
                parts.get(random.below(parts.len())).cloned()
            };
            let (new, own) = (part()?, parts(old));
            let old = own.get(random.below(own.len()))?;
            return row.iter().map(|it| replaced(it, old, &new)).collect();
        }
        _ => vary(old, &column, random)?,
    };
    Some(inputs)
}

/// Lists a value's numbers and characters, at any depth.
fn parts(value: &Value) -> Vec<Value> {
    match (value.as_list(), value.as_str()) {
        (Some(items), _) => items.iter().flat_map(parts).collect(),
        (_, Some(text)) => text
            .chars()
            .map(|it| it.to_string().as_str().into())
            .collect(),
        _ => vec![value.clone()],
    }
}

/// Replaces every `old` in the value by `new`, if they are of one kind.
fn replaced(value: &Value, old: &Value, new: &Value) -> Option<Value> {
    if let Some(items) = value.as_list() {
        let items = items.iter().map(|item| replaced(item, old, new));
        return Value::list(items.collect::<Option<Vec<_>>>()?).ok();
    }
    match (value.as_str(), old.as_str()) {
        (Some(text), Some(old)) => Some(text.replace(old, new.as_str()?).as_str().into()),
        _ if value.literal() == old.literal() => new.is_number().then(|| new.clone()),
        _ => Some(value.clone()),
    }
}

/// A value like this one and its peers, which stand in the same place in other cases. Numbers stay
/// within the peers' range and sequences keep their lengths, to stay a valid input if possible.
fn vary(value: &Value, peers: &[&Value], random: &mut Random) -> Option<Value> {
    match value {
        Value::Int(number) => {
            let numbers = peers.iter().filter_map(|peer| match peer {
                Value::Int(number) => Some(*number),
                _ => None,
            });
            let (least, most) = numbers.minmax().into_option()?;
            let spread = (number.unsigned_abs() / 2).clamp(4, 1 << 30) as usize;
            let change = random.below(2 * spread + 1) as i64 - spread as i64;
            Some(Value::Int(number.saturating_add(change).clamp(least, most)))
        }
        Value::Short(_) | Value::Long(_) => {
            let texts = peers.iter().filter_map(|peer| peer.as_str());
            let pool = texts.flat_map(str::chars).collect_vec();
            let mut characters = value.as_str()?.chars().collect_vec();
            change(&mut characters, random, |_, random| {
                pool.get(random.below(pool.len())).copied()
            })?;
            Some(String::from_iter(characters).as_str().into())
        }
        Value::List(list) => {
            let lists = peers.iter().filter_map(|peer| peer.as_list());
            let pool = lists.flatten().collect_vec();
            let mut items = list.items().to_vec();
            change(&mut items, random, |item, random| vary(item, &pool, random))?;
            Value::list(items).ok()
        }
        _ => Some(peers[random.below(peers.len())].clone()),
    }
}

/// Changes one digit of a number, or one character of a string, at any depth, to another of its
/// kind.
fn with_one_character_changed(value: &Value, random: &mut Random) -> Option<Value> {
    if let Some(items) = value.as_list() {
        let (mut items, place) = (items.to_vec(), random.below(items.len()));
        items[place] = with_one_character_changed(items.get(place)?, random)?;
        return Value::list(items).ok();
    }
    let mut characters = value.to_string().chars().collect_vec();
    let place = random.below(characters.len());
    let old = *characters.get(place)?;
    let kinds = ['0'..='9', 'a'..='z', 'A'..='Z', ' '..='/'];
    let kind = kinds.iter().find(|kind| kind.contains(&old));
    let others = kind.unwrap_or(&kinds[3]).clone().filter(|&new| new != old);
    let others = others.collect_vec();
    characters[place] = others[random.below(others.len())];
    let changed = String::from_iter(characters);
    match value.is_number() {
        true => value::read(&changed).filter(Value::is_number),
        false => Some(changed.as_str().into()),
    }
}

/// Swaps, copies or replaces a few items. `None` if there are none.
fn change<T: Clone>(
    items: &mut [T],
    random: &mut Random,
    replace: impl Fn(&T, &mut Random) -> Option<T>,
) -> Option<()> {
    for _ in 0..=random.below(3) {
        let (one, other) = (random.below(items.len()), random.below(items.len()));
        let item = items.get(one)?.clone();
        match random.below(4) {
            0 => items.swap(one, other),
            1 => items[other] = item,
            _ => items[one] = replace(&item, random)?,
        }
    }
    Some(())
}
