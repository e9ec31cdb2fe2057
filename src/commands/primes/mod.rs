//! Primes, factors and divisors.

mod factoring;
mod sieve;

use dashu_int::UBig;
use itertools::Itertools;

use crate::value::number::{self, abs, div, gcd, mul, sub};
use crate::value::{Fault, Result, Value, meter};

/// The number, if it is whole and not negative.
fn natural(number: &Value) -> Option<UBig> {
    number.whole().ok()?.as_ubig().cloned()
}

command! { "q" "is-prime" deep();
    "n" One(|a| is_prime(&a).map(Value::from)), "whether it is prime", "[1 2 91 97] is-prime" => "[0, 1, 0, 1]";
}
fn is_prime(number: &Value) -> Result<bool> {
    natural(number).map_or(Ok(false), |number| factoring::is_prime(&number))
}

command! { "#q" "next-prime" deep();
    "n" One(next_prime), "the smallest prime above it", "13 next-prime" => "17";
}
fn next_prime(start: Value) -> Result<Value> {
    let mut candidate = number::floor(&start)?.max(Value::Int(1));
    loop {
        candidate = number::add(&candidate, &Value::Int(1))?;
        if is_prime(&candidate)? {
            return Ok(candidate);
        }
    }
}

command! { "Þ" "nth-prime" deep();
    "n" One(nth_prime), "the nth prime; 1 gives 2", "[1 5] nth-prime" => "[2, 11]";
}
fn nth_prime(position: Value) -> Result<Value> {
    let count = position.count()?;
    let index = count.checked_sub(1);
    let index = index.ok_or_else(|| Fault::invalid("primes are counted from 1"))?;
    // Rosser's bound, which holds from the sixth prime on.
    let size = count.max(6) as f64;
    let bound = size * (size.ln() + size.ln().ln());
    sieve::with_primes(bound as usize, |primes| {
        Ok(Value::Int(primes[index].into()))
    })
}

command! { "#Þ" "primes" deep();
    "n" One(|a| sieve::with_primes(a.count()?, |all| Value::collect(all.iter().map(|&p| i64::from(p))))), "the primes up to n", "12 primes" => "[2, 3, 5, 7, 11]";
}

command! { "ƒ" "prime-factors" deep();
    "n" One(|a| Value::list(factors(a)?)), "the prime factors, with repeats", "360 prime-factors" => "[2, 2, 2, 3, 3, 5]";
}
/// In ascending order. The sign is ignored, and 0 has none.
fn factors(number: Value) -> Result<Vec<Value>> {
    number.whole()?;
    let factors = factoring::factors(natural(&abs(number)?).unwrap_or_default())?;
    factors.into_iter().map(Value::integer).collect()
}

command! { "#x" "prime-exponents" deep();
    "n" One(prime_exponents), "the exponent of each prime up to its largest factor", "350 prime-exponents" => "[1, 0, 2, 1]";
}
fn prime_exponents(number: Value) -> Result<Value> {
    let factors = factors(number)?;
    sieve::with_primes(factors.last().map_or(Ok(0), Value::count)?, |primes| {
        let mut rest = factors.iter().peekable();
        Value::collect(primes.iter().map(|&prime| {
            let prime = Value::Int(prime.into());
            rest.peeking_take_while(|&factor| *factor == prime).count()
        }))
    })
}

command! { "K" "divisors" deep();
    "n" One(divisors), "the positive divisors, in order", "12 divisors" => "[1, 2, 3, 4, 6, 12]";
}
fn divisors(number: Value) -> Result<Value> {
    let mut divisors = Vec::from_iter(number.is_truthy().then_some(Value::Int(1)));
    for (repeats, prime) in factors(number)?.into_iter().dedup_with_count() {
        let known = divisors.len();
        meter::prepare_items(known.saturating_mul(repeats + 1))?;
        for index in 0..known * repeats {
            divisors.push(mul(&divisors[index], &prime)?);
        }
    }
    divisors.sort_unstable();
    Value::list(divisors)
}

command! { "#φ" "totient" deep();
    "n" One(totient), "how many of 1 to n share no factor with n", "12 totient" => "4";
}
fn totient(number: Value) -> Result<Value> {
    let mut primes = factors(number.clone())?.into_iter().dedup();
    primes.try_fold(abs(number)?, |count, prime| {
        sub(&count, &div(&count, &prime)?)
    })
}

command! { "γ" "gcd" deep();
    "nn" Two(|a, b| gcd(&a, &b)), "the greatest common divisor", "12 18 gcd" => "6";
}

command! { "#γ" "lcm" deep();
    "nn" Two(lcm), "the least common multiple", "4 6 lcm" => "12";
}
fn lcm(left: Value, right: Value) -> Result<Value> {
    let common = gcd(&left, &right)?.max(Value::Int(1));
    abs(mul(&div(&left, &common)?, &right)?)
}

command! { "#□" "is-square" deep();
    "n" One(is_square), "whether it is the square of an integer", "[8 9] is-square" => "[0, 1]";
}
fn is_square(number: Value) -> Result<Value> {
    number::prepare_bits(number.weight() as f64 * 8.0)?;
    let is_square = |number: UBig| number.nth_root(2).sqr() == number;
    Ok(natural(&number).is_some_and(is_square).into())
}
