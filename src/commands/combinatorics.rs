//! Counting, listing every arrangement, and picking one by chance.

use dashu_int::UBig;
use itertools::Itertools;
use pxfm::{f_exp, f_log, f_pow};

use super::building::ranged;
use super::stack::push;
use crate::machine::Machine;
use crate::value::number::{self, floor_div, mul, negate, sub};
use crate::value::{Fault, ItemStream, Kind, Result, Slicer, Value, meter};

command! { "¡" "factorial" deep();
    also "fact, n!, !";
    "n" One(factorial), "the product of 1 to n", "5 factorial" => "120";
}
fn factorial(number: &Value) -> Result<Value> {
    if number.is_negative() {
        return Err(Fault::invalid("needs a number that is not negative"));
    }
    falling(number, number.count()?)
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
    number::prepare_bits(size * (f_log(size) - 1.0).max(0.0) * std::f64::consts::LOG2_E)?;
    by_halves(top, count)
}

command! { "Њ" "binomial" deep();
    also "n choose k, choose, nCr, comb, binomial coefficient, number of combinations, pascal's triangle";
    "nn" Two(binomial), "the ways to choose k of n", "5 2 binomial" => "10";
}
fn binomial(total: &Value, chosen: &Value) -> Result<Value> {
    total.whole().and(chosen.whole())?;
    if total.is_negative() && !chosen.is_negative() {
        let size = choose(&sub(&sub(chosen, total)?, &Value::Int(1))?, chosen)?;
        return match number::modulo(chosen, &Value::Int(2))?.is_truthy() {
            true => negate(&size),
            false => Ok(size),
        };
    }
    choose(total, chosen)
}

fn choose(total: &Value, chosen: &Value) -> Result<Value> {
    let fewer = sub(total, chosen)?.min(chosen.clone());
    match fewer.is_negative() {
        true => Ok(Value::Int(0)),
        false => floor_div(&falling(total, fewer.count()?)?, &factorial(&fewer)?),
    }
}

/// Fails at once if so many arrangements of this size cannot fit.
fn prepare(count: f64, size: usize) -> Result<()> {
    meter::afford((count * (size as f64 + 8.0) * 8.0) as usize)
}

/// A sequence's items, or 1 to n, to be picked by their indices.
struct Pool {
    list: Value,
    kind: Kind,
}

impl Pool {
    fn new(sequence: &Value) -> Result<Self> {
        let sequence = ranged(sequence)?;
        let kind = sequence.kind();
        let list = match kind {
            Kind::List => sequence,
            _ => sequence.to_list()?.into(),
        };
        Ok(Self { list, kind })
    }

    fn items(&self) -> &[Value] {
        self.list.as_list().unwrap_or_default()
    }

    fn pick(&self, indices: &[usize]) -> Result<Value> {
        let items = self.items();
        let picked = indices.iter().map(|&index| &items[index]);
        match (&self.list, self.kind) {
            (Value::List(list), Kind::List) => list.some_of(picked).map(Value::from),
            (_, kind) => kind.collect(picked),
        }
    }

    /// Picks the first indices, and then whatever `step` makes of them, until it says no more.
    fn arrangements(
        self,
        first: impl ExactSizeIterator<Item = usize>,
        mut step: impl FnMut(&mut Vec<usize>, usize) -> bool + 'static,
    ) -> Result<ItemStream> {
        meter::prepare_items(first.len())?;
        let (mut indices, count) = (Vec::from_iter(first), self.items().len());
        let mut is_left = indices.iter().all(|&index| index < count);
        Ok(ItemStream::lazy(std::iter::from_fn(move || {
            let picked = is_left.then(|| self.pick(&indices))?;
            is_left = step(&mut indices, count);
            Some(picked)
        })))
    }
}

fn next_permutation(indices: &mut [usize]) -> Option<()> {
    let pivot = indices.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let larger = indices.iter().rposition(|&index| index > indices[pivot])?;
    indices.swap(pivot, larger);
    indices[pivot + 1..].reverse();
    Some(())
}

fn next_combination(indices: &mut [usize], count: usize) -> Option<()> {
    let slack = count - indices.len();
    let place = (0..indices.len()).rposition(|place| indices[place] < place + slack)?;
    let following = indices[place] + 1..;
    (indices[place..].iter_mut().zip(following)).for_each(|(index, next)| *index = next);
    Some(())
}

command! { "π" "permutations";
    also "perms, permute, all orderings, arrangements, anagrams";
    "r" YieldOne(permutations), "every order of the items", r#""abc" permutations"# => r#"["abc", "acb", "bac", "bca", "cab", "cba"]"#;
}
fn permutations(sequence: &Value) -> Result<ItemStream> {
    let pool = Pool::new(sequence)?;
    let count = pool.items().len();
    prepare((1..=count.min(200)).map(|n| n as f64).product(), count)?;
    pool.arrangements(0..count, |indices, _| next_permutation(indices).is_some())
}

command! { "Ц" "combinations" deep();
    also "combs, subsets of size, k-subsets, combinations without replacement, unordered pairs";
    "rn" YieldTwo(combinations), "every choice of n items, in their order", "3 2 combinations" => "[[1, 2], [1, 3], [2, 3]]";
}
fn combinations(sequence: &Value, size: &Value) -> Result<ItemStream> {
    let pool = Pool::new(sequence)?;
    let total = pool.items().len();
    let size = size.count()?.min(total + 1);
    let fewer = size.min(total.saturating_sub(size)).min(200);
    prepare(
        (0..fewer)
            .map(|k| (total - k) as f64 / (k + 1) as f64)
            .product(),
        size,
    )?;
    pool.arrangements(0..size, |indices, count| {
        next_combination(indices, count).is_some()
    })
}

command! { "Щ" "powerset";
    also "power set, subsets, all subsets, subsequences";
    "r" YieldOne(powerset), "every choice of items, smallest first", "2 powerset" => "[[], [1], [2], [1, 2]]";
}
fn powerset(sequence: &Value) -> Result<ItemStream> {
    let pool = Pool::new(sequence)?;
    prepare(
        f_pow(2.0, pool.items().len() as f64),
        pool.items().len() / 2,
    )?;
    pool.arrangements(0..0, |indices, count| {
        next_combination(indices, count).is_some() || {
            *indices = Vec::from_iter(0..=indices.len());
            indices.len() <= count
        }
    })
}

command! { "×" "cartesian-product";
    also "cross product, all pairs, itertools product, cross join";
    "rr" YieldTwo(cartesian_product), "every pair of a left item and a right item", "2 [8 9] cartesian-product" => "[[1, 8], [1, 9], [2, 8], [2, 9]]";
}
fn cartesian_product(left: &Value, right: &Value) -> Result<ItemStream> {
    let (lefts, rights) = (Pool::new(left)?, Pool::new(right)?);
    let (count, width) = (lefts.items().len(), rights.items().len());
    prepare(count as f64 * width as f64, 2)?;
    Ok(ItemStream::lazy((0..count * width).map(move |place| {
        let pair = [
            &lefts.items()[place / width],
            &rights.items()[place % width],
        ];
        lefts.kind.with(rights.kind).collect(pair)
    })))
}

command! { "#×" "cartesian-all" always(AList);
    also "cartesian product of lists, n-ary product, one from each";
    "l" One(cartesian_all), "every way to take one item from each", r#"["ab" "xy" "!"] cartesian-all"# => r#"["ax!", "ay!", "bx!", "by!"]"#;
}
fn cartesian_all(sequences: &Value) -> Result<Value> {
    let sequences = sequences.items()?;
    let _scratch = meter::Charge::of(sequences.len(), 12 * meter::WORD)?;
    let pools: Vec<Pool> = sequences.iter().map(Pool::new).try_collect()?;
    let kind = pools.iter().map(|pool| pool.kind).reduce(Kind::with);
    prepare(
        pools.iter().map(|pool| pool.items().len() as f64).product(),
        pools.len(),
    )?;
    let choices = pools.iter().map(Pool::items).multi_cartesian_product();
    Value::try_collect(choices.map(|choice| kind.unwrap_or(Kind::List).collect(choice)))
}

command! { "ц" "cartesian-power" deep();
    also "product with repeat, replicateM, tuples, combinations with replacement, all strings of length";
    "rn" YieldTwo(cartesian_power), "every sequence of n items, with repeats", r#""ab" 2 cartesian-power"# => r#"["aa", "ab", "ba", "bb"]"#;
}
fn cartesian_power(sequence: &Value, size: &Value) -> Result<ItemStream> {
    let (pool, size) = (Pool::new(sequence)?, size.count()?);
    prepare(f_pow(pool.items().len() as f64, size as f64), size)?;
    pool.arrangements(std::iter::repeat_n(0, size), |indices, count| {
        indices.iter_mut().rev().any(|index| {
            *index = (*index + 1) % count;
            *index > 0
        })
    })
}

command! { "#P" "partitions";
    also "integer partitions, list partitions, all splits, compositions";
    "n" One(integer_partitions), "every way to write it as a sum, largest parts first", "3 partitions" => "[[3], [2, 1], [1, 1, 1]]";
    "q" One(cuttings), "every way to cut it into pieces", r#""ab" partitions"# => r#"[["ab"], ["a", "b"]]"#;
}
fn integer_partitions(number: &Value) -> Result<Value> {
    let total = number.count()?;
    // A lower bound on how many there are.
    prepare(f_exp(2.0 * (total as f64).sqrt()) / 14.0, 1)?;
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

fn cuttings(sequence: &Value) -> Result<Value> {
    let slicer = Slicer::new(sequence)?;
    let length = slicer.length()?;
    prepare(f_pow(2.0, length as f64 - 1.0), length)?;
    Value::try_collect((1..length).powerset().map(|cuts| {
        let ends = [0].into_iter().chain(cuts).chain([length]).dedup();
        Value::try_collect(
            ends.tuple_windows()
                .map(|(start, end)| slicer.slice(start..end)),
        )
    }))
}

command! { "ξ" "random" random();
    also "random choice, random item, random number, rand, randint, pick random, sample, roll dice, ?";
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
    let count: UBig = count.ok_or_else(Fault::no_items)?;
    let index = machine.random.below_big(&count);
    let chosen = match sequence.is_number() {
        true => Value::integer(index + 1u8),
        false => sequence.item(Value::integer(index)?.count()?),
    };
    push(machine, chosen)
}

command! { "#ξ" "shuffle" random();
    also "random permutation, randomise, random order";
    "r" Stack(1, shuffle), "the items in a random order", "3 shuffle sort" => "[1, 2, 3]";
}
fn shuffle(machine: &mut Machine) -> Result<()> {
    let mut sequence = ranged(&machine.pop()?)?;
    sequence.edit(|list| {
        list.rearrange(|items| {
            (1..items.len()).try_for_each(|place| {
                meter::spend(1).map(|()| items.swap(place, machine.random.below(place + 1)))
            })
        })
    })?;
    push(machine, Ok(sequence))
}
