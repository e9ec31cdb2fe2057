//! Counting, listing every arrangement, and picking one by chance.

use dashu_int::UBig;
use itertools::Itertools;

use super::parts::slices;
use super::stack::push;
use crate::machine::Machine;
use crate::value::number::{self, floor_div, mul, negate, sub};
use crate::value::{Fault, Kind, List, Result, Value, meter};

command! { "¡" "factorial" deep();
    "n" One(factorial), "the product of 1 to n", "5 factorial" => "120";
}
fn factorial(number: Value) -> Result<Value> {
    if number.is_negative() {
        return Err(Fault::invalid("needs a number that is not negative"));
    }
    falling(&number, number.count()?)
}

/// The product of so many whole numbers, counting down from the top.
fn falling(top: &Value, count: usize) -> Result<Value> {
    fn by_halves(top: &Value, count: usize) -> Result<Value> {
        meter::spend(1)?;
        match count {
            0 => Ok(Value::Int(1)),
            1 => Ok(top.clone()),
            _ => {
                let middle = sub(top, &(count / 2).into())?;
                mul(
                    &by_halves(top, count / 2)?,
                    &by_halves(&middle, count - count / 2)?,
                )
            }
        }
    }
    top.whole()?;
    // Stirling's bound on the factorial, which the product is at least.
    let size = count as f64;
    number::prepare_bits(size * (size / std::f64::consts::E).log2().max(0.0))?;
    by_halves(top, count)
}

command! { "Њ" "binomial" deep();
    "nn" Two(binomial), "the ways to choose k of n", "5 2 binomial" => "10";
}
fn binomial(total: Value, chosen: Value) -> Result<Value> {
    total.whole().and(chosen.whole())?;
    if total.is_negative() && !chosen.is_negative() {
        let size = choose(sub(&sub(&chosen, &total)?, &Value::Int(1))?, chosen.clone())?;
        return match number::modulo(&chosen, &Value::Int(2))?.is_truthy() {
            true => negate(&size),
            false => Ok(size),
        };
    }
    choose(total, chosen)
}

fn choose(total: Value, chosen: Value) -> Result<Value> {
    let fewer = sub(&total, &chosen)?.min(chosen);
    match fewer.is_negative() {
        true => Ok(Value::Int(0)),
        false => floor_div(&falling(&total, fewer.count()?)?, &factorial(fewer)?),
    }
}

/// Fails at once if so many arrangements of this size cannot fit.
fn prepare(count: f64, size: usize) -> Result<()> {
    meter::afford((count * (size + 8) as f64 * 8.0) as usize)
}

fn arrangements<'a>(kind: Kind, all: impl Iterator<Item = Vec<&'a Value>>) -> Result<Value> {
    let mut list = List::new();
    for items in all {
        meter::spend(1)?;
        list.push(kind.collect(items)?)?;
    }
    Ok(list.into())
}

command! { "π" "permutations";
    "r" One(permutations), "every order of the items", r#""abc" permutations"# => r#"["abc", "acb", "bac", "bca", "cab", "cba"]"#;
}
fn permutations(sequence: Value) -> Result<Value> {
    let items = sequence.items()?;
    prepare((1..=items.len()).map(|n| n as f64).product(), items.len())?;
    arrangements(sequence.kind(), items.iter().permutations(items.len()))
}

command! { "Ц" "combinations" deep();
    "rn" Two(combinations), "every choice of n items, in their order", "3 2 combinations" => "[[1, 2], [1, 3], [2, 3]]";
}
fn combinations(sequence: Value, size: Value) -> Result<Value> {
    let items = sequence.items()?;
    let (total, size) = (items.len(), size.count()?.min(items.len() + 1));
    let ratios =
        (0..size.min(total.saturating_sub(size))).map(|k| (total - k) as f64 / (k + 1) as f64);
    prepare(ratios.product(), size)?;
    arrangements(sequence.kind(), items.iter().combinations(size))
}

command! { "Щ" "powerset";
    "r" One(powerset), "every choice of items, smallest first", "2 powerset" => "[[], [1], [2], [1, 2]]";
}
fn powerset(sequence: Value) -> Result<Value> {
    let items = sequence.items()?;
    prepare((items.len() as f64).exp2(), items.len() / 2)?;
    arrangements(sequence.kind(), items.iter().powerset())
}

command! { "×" "cartesian-product";
    "rr" Two(cartesian_product), "every pair of a left item and a right item", "2 [8 9] cartesian-product" => "[[1, 8], [1, 9], [2, 8], [2, 9]]";
}
fn cartesian_product(left: Value, right: Value) -> Result<Value> {
    let (lefts, rights) = (left.items()?, right.items()?);
    prepare(lefts.len() as f64 * rights.len() as f64, 2)?;
    let pairs = lefts.iter().cartesian_product(rights.iter());
    arrangements(
        left.kind().with(right.kind()),
        pairs.map(|(a, b)| vec![a, b]),
    )
}

command! { "ц" "cartesian-power" deep();
    "rn" Two(cartesian_power), "every sequence of n items, with repeats", r#""ab" 2 cartesian-power"# => r#"["aa", "ab", "ba", "bb"]"#;
}
fn cartesian_power(sequence: Value, size: Value) -> Result<Value> {
    let (items, size) = (sequence.items()?, size.count()?);
    meter::prepare_items(size.saturating_mul(4))?;
    prepare((items.len() as f64).powf(size as f64), size)?;
    let all = std::iter::repeat_n(items.iter(), size).multi_cartesian_product();
    arrangements(sequence.kind(), all)
}

command! { "#P" "partitions";
    "n" One(integer_partitions), "every way to write it as a sum, largest parts first", "3 partitions" => "[[3], [2, 1], [1, 1, 1]]";
    "q" One(cuttings), "every way to cut it into pieces", r#""ab" partitions"# => r#"[["ab"], ["a", "b"]]"#;
}
fn integer_partitions(number: Value) -> Result<Value> {
    let total = number.count()?;
    // A lower bound on how many there are.
    prepare((2.0 * (total as f64).sqrt()).exp() / 14.0, 1)?;
    let first = Vec::from_iter((total > 0).then_some(total));
    let all = std::iter::successors(Some(first), |parts: &Vec<usize>| {
        let place = parts.iter().rposition(|&part| part > 1)?;
        let (size, freed) = (parts[place] - 1, parts[place..].iter().sum::<usize>());
        let rest =
            std::iter::repeat_n(size, freed / size).chain(Some(freed % size).filter(|&r| r > 0));
        Some(parts[..place].iter().copied().chain(rest).collect())
    });
    Value::try_collect(all.map(Value::collect))
}

fn cuttings(sequence: Value) -> Result<Value> {
    let length = sequence.length()?;
    prepare((length as f64 - 1.0).exp2(), length)?;
    Value::try_collect((1..length).powerset().map(|cuts| {
        let ends = [0].into_iter().chain(cuts).chain([length]).dedup();
        slices(&sequence, |_| {
            ends.tuple_windows().map(|(start, end)| start..end)
        })
    }))
}

command! { "ξ" "random" random();
    "r" Stack(1, random), "one of the items, by chance", "[7 7] random" => "7";
}
fn random(machine: &mut Machine) -> Result<()> {
    let sequence = machine.pop()?;
    let count = match sequence.is_number() {
        true => number::floor(&sequence)?,
        false => sequence.length()?.into(),
    };
    let count = count
        .whole()?
        .as_ubig()
        .filter(|count| !count.is_zero())
        .cloned();
    let count: UBig = count.ok_or_else(|| Fault::invalid("there are no items"))?;
    let index = machine.random.below_big(&count);
    let chosen = match sequence.is_number() {
        true => Value::integer(index + 1u8),
        false => sequence.item(Value::integer(index)?.count()?),
    };
    push(machine, chosen)
}

command! { "#ξ" "shuffle" random();
    "r" Stack(1, shuffle), "the items in a random order", "3 shuffle sort" => "[1, 2, 3]";
}
fn shuffle(machine: &mut Machine) -> Result<()> {
    let sequence = match machine.pop()? {
        count if count.is_number() => Value::collect(crate::machine::looping_items(&count)?)?,
        sequence => sequence,
    };
    let shuffled = sequence.rearranged(|items| {
        (1..items.len()).for_each(|place| items.swap(place, machine.random.below(place + 1)));
    });
    push(machine, shuffled)
}
