//! The literals that are worth trying: small numbers, what a table's cases have in common, and those
//! of a program that is known to pass.

use itertools::Itertools;

use super::moves::Move;
use crate::judge::Check;
use crate::machine::Action;
use crate::syntax::Literal;
use crate::value::Value;

/// The numbers of several digits that golfers most often need.
const NUMBERS: [i64; 20] = [
    11, 12, 13, 14, 15, 20, 24, 26, 30, 32, 48, 60, 64, 96, 128, 255, 256, 360, 1000, -2,
];
/// How many cases are read.
const MOST_CASES: usize = 40;
/// How many literals are taken from the cases.
const MOST_LITERALS: usize = 16;
/// The longest string that is tried, in bytes.
const LONGEST: usize = 30;

pub fn literals(checks: &[Check], alphabet: &[u8], known: &[Move]) -> Vec<Move> {
    let checks = &checks[..checks.len().min(MOST_CASES)];
    let mut weights = Vec::new();
    let constants = checks.iter().flat_map(constants).sorted();
    for (cases, value) in constants.dedup_with_count() {
        // Letters and small numbers are in most cases by chance.
        let is_telling = value.to_string().chars().any(|it| !it.is_alphanumeric());
        let share = cases as f32 / checks.len() as f32;
        if cases > 1 || checks.len() < 3 {
            weights.push((value, share * share * if is_telling { 20.0 } else { 4.0 }));
        }
    }
    // A few letters as answers are often picked from a string.
    let answers = checks.iter().map(Check::example).unique().collect_vec();
    let is_letter = |answer: &&Value| answer.as_text().is_some_and(|it| it.length() == 1);
    if (2..=3).contains(&answers.len()) && answers.iter().all(is_letter) {
        for order in answers.iter().permutations(answers.len()) {
            weights.push((order.iter().join("").as_str().into(), 10.0));
        }
    }
    let common = weights
        .into_iter()
        .sorted_by_cached_key(|it| std::cmp::Reverse(it.1.to_bits()));
    let usual = (-1..10)
        .chain(NUMBERS)
        .map(|number| (Value::Int(number), 1.0));
    let pushed = known
        .iter()
        .filter_map(|it| match &it.instruction()?.action {
            Action::Push(value) => Some((value.clone(), 20.0)),
            Action::Call(_) => None,
        });
    let all = (pushed.take(MOST_LITERALS))
        .chain(common.take(MOST_LITERALS))
        .chain(usual)
        .unique_by(|it| it.0.literal());
    let spelt = all.filter_map(|(value, weight)| {
        let (made, bytes) = Move::literal(literal(&value)?);
        let is_spelt = bytes.iter().all(|byte| alphabet.contains(byte));
        // A literal that has a command of its own is already among the moves.
        let is_command = bytes.len() == 1 && !b"0123456789_.".contains(&bytes[0]);
        (is_spelt && !is_command).then_some((made, weight))
    });
    let spelt = spelt.collect_vec();
    let mut totals = [0.0_f32; 256];
    for (made, weight) in &spelt {
        totals[made.token] += weight;
    }
    let priced = |(mut made, weight): (Move, f32)| {
        made.extra = (totals[made.token] / weight).log2();
        made
    };
    spelt.into_iter().map(priced).collect()
}

/// A case's answer, and the characters and numbers in it and in the inputs.
fn constants(check: &Check) -> Vec<Value> {
    let mut found = Vec::new();
    let mut add = |leaf: &Value| {
        match leaf.as_str() {
            Some(text) => found.extend(text.chars().take(1000).map(Value::from)),
            None => found.push(leaf.clone()),
        }
        Ok(())
    };
    for value in check.inputs.iter().chain([check.example()]) {
        value.each_leaf(&mut add).unwrap_or_default();
    }
    found.push(check.example().clone());
    found.into_iter().sorted().dedup().collect()
}

fn literal(value: &Value) -> Option<Literal> {
    match value {
        Value::Int(number) => Some(Literal::Number(number.to_string())),
        _ => value
            .as_str()
            .filter(|text| text.len() <= LONGEST)
            .map(|text| Literal::Text(text.into())),
    }
}
