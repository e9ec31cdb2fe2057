//! Cases for a challenge with no generator: inputs like the table's, answered by an entry.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;
use web_time::Instant;

use crate::challenge::{Challenge, Error, Facts};
use crate::judge::{CaseLimits, Judge, RandomCase, arguments};
use crate::machine::{Limits, Random};
use crate::program::Program;
use crate::value::{self, Value};

/// An entry that is slow on most inputs gets fewer cases.
const MOST_TIME: Duration = Duration::from_secs(2);
const MOST_STEPS: u64 = 1_000_000;

/// Up to `count` new inputs on which the program ends well, with what it printed.
pub fn varied_cases(
    challenge: &Challenge,
    program: &Program,
    calling: &Facts,
    count: usize,
) -> Result<Vec<RandomCase>, Error> {
    let judge = Judge::new(challenge, CaseLimits::of(&challenge.settings))?.called(calling)?;
    let rows: Vec<Vec<Value>> = challenge.table.cases.iter().map(|c| c.inputs()).collect();
    let written = |row: &Vec<Value>| row.iter().map(Value::literal).collect_vec();
    let mut known: BTreeSet<_> = rows.iter().map(written).collect();
    let limits = Limits {
        steps: Some(MOST_STEPS),
        memory: 16 << 20,
        output: 1 << 16,
        ..Limits::default()
    };
    let (mut random, started) = (Random::new(0), Instant::now());
    let attempts = rows.iter().cycle().take(10 * count).enumerate();
    let attempts = attempts.take_while(|_| started.elapsed() < MOST_TIME);
    let cases = attempts.filter_map(|(attempt, row)| {
        let place = random.below(row.len().max(1));
        let column = rows.iter().filter_map(|row| row.get(place)).collect_vec();
        let mut inputs = row.clone();
        // Every third round of the rows, as mixing the table's own parts may give nothing new.
        inputs[place] = match attempt / rows.len() % 3 {
            1 => with_one_character_changed(row.get(place)?, &mut random),
            _ => vary(row.get(place)?, &column, &mut random),
        }?;
        let given = arguments(&inputs, calling).ok()?.concat();
        let run = known
            .insert(written(&inputs))
            .then(|| program.run(&given, &limits))?;
        run.error
            .is_none()
            .then(|| RandomCase::new(&inputs, judge.checks[0].answer_in(run.output)))
    });
    Ok(cases.take(count).collect())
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
        Value::Text(_) => {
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

/// With one digit of a number, or one character of a string, at any depth, made another of its kind.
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
