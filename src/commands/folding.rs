//! One value from all the items. Where a number is needed, a character is its code point.

use std::iter::successors;

use itertools::Itertools;

use crate::syntax::Opcode;
use crate::value::{Cause, Fault, ItemStream, Items, List, Result, Value, meter, number};

/// The row of an arithmetic command, which also knows about strings and lists.
macro_rules! row {
    ($glyph:literal) => {
        super::by_code(const { Opcode::of($glyph) })
    };
}

#[inline]
fn numbers(sequence: &Value) -> Result<Items<'_>> {
    match sequence.as_text() {
        Some(text) => List::of_codes(&text).map(Items::Owned),
        None => sequence.items(),
    }
}

/// A sum in progress, which starts from the first item so that strings add up too.
#[derive(Default)]
pub(super) struct Total(Option<Value>);

impl Total {
    #[inline(always)]
    pub fn take(&mut self, item: &Value) -> Result<()> {
        match (&mut self.0, item) {
            (Some(Value::Int(sum)), Value::Int(more)) if let Some(it) = sum.checked_add(*more) => {
                *sum = it;
            }
            (Some(sum), _) => row!("+").onto(sum, item.clone())?,
            (None, _) => self.0 = Some(item.clone()),
        }
        Ok(())
    }

    pub fn finish(self) -> Value {
        self.0.unwrap_or(Value::Int(0))
    }
}

command! { "S" "sum" reduces(Fold(Add));
    also "total, add up, digit sum, sum of digits, sum of list, count truthy, +/";
    "d" One(sum), "add up the items, digits or code points", "[[1 2] [10 20]] sum" => "[11, 22]";
}
command! { "σ" "sums";
    also "sum each, row sums, vectorised sum";
    "d" One(|a| Value::try_collect(a.items()?.iter().map(sum))), "the sum of each item", "[[1 2] 34] sums" => "[3, 7]";
}
pub(super) fn sum(sequence: &Value) -> Result<Value> {
    if let Value::Int(number) = sequence {
        let heads = successors(Some(number.unsigned_abs()), |it| (*it > 9).then(|| it / 10));
        return Ok(Value::Int(heads.map(|it| (it % 10) as i64).sum()));
    }
    let items = numbers(sequence)?;
    let (mut sum, mut rest) = (0i64, &items[..]);
    while let [Value::Int(first), later @ ..] = rest
        && let Some(total) = sum.checked_add(*first)
    {
        (sum, rest) = (total, later);
    }
    let mut total = Total((rest.len() < items.len()).then_some(Value::Int(sum)));
    rest.iter().try_for_each(|item| total.take(item))?;
    Ok(total.finish())
}

command! { "Π" "product";
    also "prod, multiply all, product of list, digit product, ×/";
    "d" One(|a| product(&numbers(a)?)), "multiply the items, digits or code points", "234 product" => "24";
}
/// Multiplies by halves, so that big numbers meet others of their own size, which is quicker.
fn product(items: &[Value]) -> Result<Value> {
    match items {
        [] => Ok(Value::Int(1)),
        [only] => Ok(only.clone()),
        _ => {
            meter::spend(1)?;
            let (left, right) = items.split_at(items.len() / 2);
            row!("*").of_two(&product(left)?, &product(right)?)
        }
    }
}

command! { "∫" "running-sum" inverse("prepend-zero differences");
    also "cumulative sum, cumsum, prefix sums, partial sums, running total, accumulate, plus scan, +\\";
    "d" One(running_sum), "the sum up to each item", "[1 2 3] running-sum" => "[1, 3, 6]";
}
fn running_sum(sequence: &Value) -> Result<Value> {
    let (items, add) = (numbers(sequence)?, row!("+"));
    let mut sums = List::with_capacity(items.len())?;
    for item in items.iter() {
        let sum = sums.items().last().map(|sum| add.of_two(sum, item));
        sums.push(sum.unwrap_or_else(|| Ok(item.clone()))?)?;
    }
    Ok(sums.into())
}

command! { "d" "differences";
    also "deltas, increments, diff, forward differences, consecutive differences, pairwise differences, gaps, derivative, first differences";
    "d" One(differences), "each item minus the one before", "[1 4 9] differences" => "[3, 5]";
}
fn differences(sequence: &Value) -> Result<Value> {
    let (items, sub) = (numbers(sequence)?, row!("-"));
    Value::try_collect(items.windows(2).map(|pair| sub.of_two(&pair[1], &pair[0])))
}

command! { "μ" "mean";
    also "average, avg, arithmetic mean";
    "d" One(mean), "the average", "[1 2] mean" => "1.5";
}
fn mean(sequence: &Value) -> Result<Value> {
    match sequence.length()? {
        0 => Err(Fault::no_items()),
        length => row!("/").of_two(&sum(sequence)?, &length.into()),
    }
}

command! { "#μ" "median";
    also "middle value";
    "d" One(median), "the middle item once sorted, or the mean of the middle two", "[9 1 4 2] median" => "3";
}
fn median(sequence: &Value) -> Result<Value> {
    let mut sorted = List::collect(numbers(sequence)?.iter())?;
    sorted.sort()?;
    let length = sorted.len();
    sorted.cut(length.saturating_sub(1) / 2..length.min(length / 2 + 1))?;
    mean(&sorted.into())
}

command! { "G" "maximum" reduces(Fold(Larger));
    also "max, largest item, max of list, ⌈/";
    "d" One(|a| extreme(a, |it| Ok(it.clone()), Value::ge)), "the largest item, or 0 or \"\" if there is none", "[1 9 4] maximum" => "9";
}
command! { "g" "minimum" reduces(Fold(Smaller));
    also "min, smallest item, min of list, ⌊/";
    "d" One(|a| extreme(a, |it| Ok(it.clone()), Value::lt)), "the smallest item, or 0 or \"\" if there is none", "[4 1 9] minimum" => "1";
}
command! { "#▲" "longest";
    also "longest string, longest word, max by length";
    "d" One(|a| extreme(a, Value::length, usize::gt)), "the first of the longest items", r#"["a" "bc" "de"] longest"# => r#""bc""#;
}
command! { "#▼" "shortest";
    also "shortest string, shortest word, min by length";
    "d" One(|a| extreme(a, Value::length, usize::lt)), "the first of the shortest items", r#"["ab" "c" "d"] shortest"# => r#""c""#;
}
/// The last item whose key beats that of the best before it.
fn extreme<K>(
    sequence: &Value,
    key: impl Fn(&Value) -> Result<K>,
    beats: impl Fn(&K, &K) -> bool,
) -> Result<Value> {
    let (items, mut best) = (sequence.items()?, None);
    for item in items.iter() {
        let key = key(item)?;
        if best.as_ref().is_none_or(|(best, _)| beats(&key, best)) {
            best = Some((key, item));
        }
    }
    Ok(best.map_or_else(|| sequence.blank(), |(_, item)| item.clone()))
}

command! { "A" "all";
    also "all truthy, all true, every, for all, ∧/";
    "d" One(|a| has(a, false).map(|it| (!it).into())), "whether every item is true", "[1 0] all" => "0";
}
command! { "a" "any";
    also "any truthy, any true, some, exists, ∨/";
    "d" One(|a| has(a, true).map(Value::from)), "whether some item is true", "[1 0] any" => "1";
}
fn has(sequence: &Value, truth: bool) -> Result<bool> {
    ItemStream::through(sequence)?
        .process_results(|mut items| items.any(|it| it.is_truthy() == truth))
}

command! { "д" "dot";
    also "dot product, inner product, scalar product, weighted sum, +.×";
    "dd" Two(dot), "the sum of the products of matching items", "[1 2] [3 4 5] dot" => "11";
}
pub(super) fn dot(left: &Value, right: &Value) -> Result<Value> {
    let (mut total, mul) = (Total::default(), row!("*"));
    for (left, right) in numbers(left)?.iter().zip(numbers(right)?.iter()) {
        total.take(&mul.of_two(left, right)?)?;
    }
    Ok(total.finish())
}

command! { "#*" "convolve";
    also "convolution, polynomial multiplication";
    "ll" Two(convolve), "multiply as polynomials", "[1 1] [1 2 1] convolve" => "[1, 3, 3, 1]";
}
fn convolve(left: &Value, right: &Value) -> Result<Value> {
    let (left, right) = left.as_list().zip(right.as_list()).ok_or(Cause::Types)?;
    let length = (left.len() + right.len()).saturating_sub(1);
    let length = if left.is_empty() || right.is_empty() {
        0
    } else {
        length
    };
    Value::try_collect((0..length).map(|degree| {
        let terms = (degree + 1).saturating_sub(right.len())..left.len().min(degree + 1);
        meter::spend(terms.len())?;
        terms.into_iter().try_fold(Value::Int(0), |sum, place| {
            number::add(
                &sum,
                &row!("*").of_two(&left[place], &right[degree - place])?,
            )
        })
    }))
}
