//! One value from all the items. Where a number is needed, a character is its code point.

use std::borrow::Cow;

use super::ordering::sort;
use super::text::code_points;
use crate::machine::Command;
use crate::syntax::Code;
use crate::value::{Cause, Fault, List, Result, Value, number};

/// The row of an arithmetic command, which also knows about strings and lists.
pub(super) fn operation(glyph: &str) -> &'static Command {
    super::by_code(Code::of(glyph))
}

fn numbers(sequence: &Value) -> Result<Cow<'_, [Value]>> {
    match sequence.as_str() {
        Some(text) => code_points(text)?.into_items().map(Cow::Owned),
        None => sequence.items(),
    }
}

/// A sum in progress, which starts from the first item so that strings add up too.
pub(super) struct Total(Option<Value>, &'static Command);

impl Total {
    pub fn sum() -> Self {
        Self(None, operation("+"))
    }

    #[inline]
    pub fn take(&mut self, item: &Value) -> Result<()> {
        if let (Some(Value::Int(sum)), Value::Int(more)) = (&mut self.0, item)
            && let Some(total) = sum.checked_add(*more)
        {
            *sum = total;
            return Ok(());
        }
        self.0 = Some(match self.0.take() {
            Some(sum) => self.1.of_two(sum, item.clone())?,
            None => item.clone(),
        });
        Ok(())
    }

    pub fn finish(self) -> Value {
        self.0.unwrap_or(Value::Int(0))
    }
}

command! { "S" "sum" fast(Sum);
    "d" One(sum), "add up the items, digits or code points", "[[1 2] [10 20]] sum" => "[11, 22]";
}
command! { "σ" "sums";
    "d" One(|a| Value::try_collect(a.into_items()?.into_iter().map(sum))), "the sum of each item", "[[1 2] 34] sums" => "[3, 7]";
}
pub(super) fn sum(sequence: Value) -> Result<Value> {
    let mut total = Total::sum();
    numbers(&sequence)?
        .iter()
        .try_for_each(|item| total.take(item))?;
    Ok(total.finish())
}

command! { "Π" "product";
    "d" One(|a| product(&numbers(&a)?)), "multiply the items, digits or code points", "234 product" => "24";
}
/// By halves, so that big numbers meet others of their own size.
fn product(items: &[Value]) -> Result<Value> {
    match items {
        [] => Ok(Value::Int(1)),
        [only] => Ok(only.clone()),
        _ => {
            let (left, right) = items.split_at(items.len() / 2);
            operation("*").of_items(&product(left)?, &product(right)?)
        }
    }
}

command! { "∫" "running-sum";
    "d" One(running_sum), "the sum up to each item", "[1 2 3] running-sum" => "[1, 3, 6]";
}
fn running_sum(sequence: Value) -> Result<Value> {
    let (items, add) = (numbers(&sequence)?, operation("+"));
    let mut sums = List::with_capacity(items.len())?;
    for item in items.iter() {
        let sum = sums.items().last().map(|sum| add.of_items(sum, item));
        sums.push(sum.unwrap_or_else(|| Ok(item.clone()))?)?;
    }
    Ok(sums.into())
}

command! { "d" "differences";
    "d" One(differences), "each item minus the one before", "[1 4 9] differences" => "[3, 5]";
}
fn differences(sequence: Value) -> Result<Value> {
    let (items, sub) = (numbers(&sequence)?, operation("-"));
    Value::try_collect(
        items
            .windows(2)
            .map(|pair| sub.of_items(&pair[1], &pair[0])),
    )
}

command! { "μ" "mean";
    "d" One(mean), "the average", "[1 2] mean" => "1.5";
}
fn mean(sequence: Value) -> Result<Value> {
    match sequence.length()? {
        0 => Err(Fault::invalid("there are no items")),
        length => operation("/").of_two(sum(sequence)?, length.into()),
    }
}

command! { "#μ" "median";
    "d" One(median), "the middle item once sorted, or the mean of the middle two", "[9 1 4 2] median" => "3";
}
fn median(sequence: Value) -> Result<Value> {
    let sorted = sort(Value::list(numbers(&sequence)?.into_owned())?)?;
    let length = sorted.length()?;
    mean(sorted.slice(length.saturating_sub(1) / 2..length.min(length / 2 + 1))?)
}

command! { "G" "maximum";
    "d" One(|a| extreme(&a, |items| items.iter().max())), "the largest item, or 0 or \"\" if there is none", "[1 9 4] maximum" => "9";
}
command! { "g" "minimum";
    "d" One(|a| extreme(&a, |items| items.iter().min())), "the smallest item, or 0 or \"\" if there is none", "[4 1 9] minimum" => "1";
}
command! { "#▲" "longest";
    "d" One(|a| extreme(&a, |items| items.iter().rev().max_by_key(|item| item.length().ok()))), "the first of the longest items", r#"["a" "bc" "de"] longest"# => r#""bc""#;
}
command! { "#▼" "shortest";
    "d" One(|a| extreme(&a, |items| items.iter().min_by_key(|item| item.length().ok()))), "the first of the shortest items", r#"["ab" "c" "d"] shortest"# => r#""c""#;
}
fn extreme(sequence: &Value, pick: fn(&[Value]) -> Option<&Value>) -> Result<Value> {
    sequence.visit()?;
    Ok(pick(&sequence.items()?).map_or_else(|| sequence.blank(), Value::clone))
}

command! { "A" "all";
    "d" One(|a| Ok(a.items()?.iter().all(Value::is_truthy).into())), "whether every item is true", "[1 0] all" => "0";
}
command! { "a" "any";
    "d" One(|a| Ok(a.items()?.iter().any(Value::is_truthy).into())), "whether some item is true", "[1 0] any" => "1";
}

command! { "д" "dot";
    "dd" Two(dot), "the sum of the products of matching items", "[1 2] [3 4 5] dot" => "11";
}
pub(super) fn dot(left: Value, right: Value) -> Result<Value> {
    let (mut total, mul) = (Total::sum(), operation("*"));
    for (left, right) in numbers(&left)?.iter().zip(numbers(&right)?.iter()) {
        total.take(&mul.of_items(left, right)?)?;
    }
    Ok(total.finish())
}

command! { "#*" "convolve";
    "ll" Two(convolve), "multiply as polynomials", "[1 1] [1 2 1] convolve" => "[1, 3, 3, 1]";
}
fn convolve(left: Value, right: Value) -> Result<Value> {
    let (left, right) = left.as_list().zip(right.as_list()).ok_or(Cause::Types)?;
    let length = (left.len() + right.len()).saturating_sub(1);
    let length = if left.is_empty() || right.is_empty() {
        0
    } else {
        length
    };
    Value::try_collect((0..length).map(|degree| {
        let terms = (degree + 1).saturating_sub(right.len())..left.len().min(degree + 1);
        crate::value::meter::spend(terms.len())?;
        terms.into_iter().try_fold(Value::Int(0), |sum, place| {
            number::add(
                &sum,
                &operation("*").of_items(&left[place], &right[degree - place])?,
            )
        })
    }))
}
