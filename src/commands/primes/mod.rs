//! Primes, factors and divisors.

mod factoring;
mod sieve;

use dashu_base::{Gcd, UnsignedAbs};
use dashu_int::UBig;
use itertools::Itertools;
use pxfm::f_log;

use super::text::comparing::common_start;
use crate::value::number::{self, abs, div, gcd, mul, sub};
use crate::value::{Fault, List, Result, Value, meter};

/// The number, if it is whole and not negative.
fn natural(number: &Value) -> Option<UBig> {
    number.whole().ok()?.as_ubig().cloned()
}

command! { "q" "is-prime" deep() op(OfOne(|a| factoring::is_small_prime(a.max(0).unsigned_abs()).ok().map(i64::from)));
    also "primality test, prime, isprime, prime check, composite";
    "n" One(|a| is_prime(a).map(Value::from)), "whether it is prime", "[1 2 91 97] is-prime" => "[0, 1, 0, 1]";
}
fn is_prime(number: &Value) -> Result<bool> {
    natural(number).map_or(Ok(false), |number| factoring::is_prime(&number))
}

command! { "#q" "next-prime" deep();
    also "prime after, following prime";
    "n" One(next_prime), "the smallest prime above it", "13 next-prime" => "17";
}
fn next_prime(start: &Value) -> Result<Value> {
    let mut candidate = number::floor(start)?.max(Value::Int(1));
    loop {
        meter::spend(1)?;
        candidate = number::add(&candidate, &Value::Int(1))?;
        if is_prime(&candidate)? {
            return Ok(candidate);
        }
    }
}

command! { "Þ" "nth-prime" deep();
    also "prime at index, kth prime, first n primes";
    "n" One(nth_prime), "the nth prime; 1 gives 2", "[1 5] nth-prime" => "[2, 11]";
}
fn nth_prime(position: &Value) -> Result<Value> {
    let count = position.count()?;
    let index = count.checked_sub(1);
    let index = index.ok_or_else(|| Fault::invalid("primes are counted from 1"))?;
    // Rosser's bound, which holds from the sixth prime on.
    let size = count.max(6) as f64;
    let bound = size * (f_log(size) + f_log(f_log(size)));
    sieve::with_primes(bound as usize, |primes| {
        Ok(Value::Int(primes[index].into()))
    })
}

command! { "#Þ" "primes" deep();
    also "primes up to, primes below, sieve of eratosthenes, list of primes, prime range";
    "n" One(|a| sieve::with_primes(a.count()?, |all| Value::collect(all.iter().map(|&p| i64::from(p))))), "the primes up to n", "12 primes" => "[2, 3, 5, 7, 11]";
}

command! { "ƒ" "prime-factors" deep();
    also "factorise, prime factorisation, factor, prime decomposition, prime divisors";
    "n" One(|a| factors(a).map(Value::from)), "the prime factors, with repeats", "360 prime-factors" => "[2, 2, 2, 3, 3, 5]";
}
/// The factors come in ascending order. The sign is ignored, and 0 has no factors.
fn factors(number: &Value) -> Result<List> {
    let size = number.whole()?.as_ref().unsigned_abs();
    let mut found = List::new();
    factoring::each_factor(size, &mut |factor| found.push(Value::integer(factor)?))?;
    found.sort().map(|()| found)
}

command! { "#x" "prime-exponents" deep();
    also "factorisation exponents, prime powers, prime signature";
    "n" One(prime_exponents), "the exponent of each prime up to its largest factor", "350 prime-exponents" => "[1, 0, 2, 1]";
}
fn prime_exponents(number: &Value) -> Result<Value> {
    let factors = factors(number)?;
    let factors = factors.items();
    sieve::with_primes(factors.last().map_or(Ok(0), Value::count)?, |primes| {
        let mut rest = factors.iter().peekable();
        Value::collect(primes.iter().map(|&prime| {
            let prime = Value::Int(prime.into());
            rest.peeking_take_while(|&factor| *factor == prime).count()
        }))
    })
}

command! { "#÷" "multiplicity" deep();
    also "valuation, p-adic order, times divisible, trailing zeros";
    "nn" Two(multiplicity), "how often the top divides it", "48 2 multiplicity" => "4";
}
fn multiplicity(number: &Value, divisor: &Value) -> Result<Value> {
    number.whole().and(divisor.whole())?;
    if !number.is_truthy() || number::abs(divisor)? < Value::Int(2) {
        return Err(Fault::invalid(
            "needs a number other than 0, and a divisor beyond 1",
        ));
    }
    // Divides by repeated squares, because one division at a time takes quadratic time.
    let (mut rest, mut count) = (number.clone(), 0usize);
    let (mut power, mut exponent) = (divisor.clone(), 1);
    loop {
        meter::spend(1)?;
        if !number::modulo(&rest, &power)?.is_truthy() {
            (rest, count) = (number::floor_div(&rest, &power)?, count + exponent);
            if power.weight() * 2 <= rest.weight() {
                (power, exponent) = (number::mul(&power, &power)?, exponent * 2);
            }
        } else if exponent > 1 {
            (power, exponent) = (divisor.clone(), 1);
        } else {
            return Ok(count.into());
        }
    }
}

command! { "K" "divisors" deep();
    also "factors, all divisors, proper divisors, divisor count";
    "n" One(divisors), "the positive divisors, in order", "12 divisors" => "[1, 2, 3, 4, 6, 12]";
}
fn divisors(number: &Value) -> Result<Value> {
    let factors = factors(number)?;
    let powers = || factors.items().chunk_by(Value::eq);
    let count = powers().fold(1usize, |count, power| count.saturating_mul(power.len() + 1));
    let mut divisors = List::with_capacity(count)?;
    if number.is_truthy() {
        divisors.push(Value::Int(1))?;
    }
    for power in powers() {
        for index in 0..divisors.len() * power.len() {
            meter::spend(1)?;
            let divisor = mul(&divisors.items()[index], &power[0])?;
            divisors.push(divisor)?;
        }
    }
    divisors.sort().map(|()| divisors.into())
}

command! { "#φ" "totient" deep();
    also "euler's totient, euler phi, phi, count coprimes";
    "n" One(totient), "how many of 1 to n share no factor with n", "12 totient" => "4";
}
fn totient(number: &Value) -> Result<Value> {
    let factors = factors(number)?;
    let mut primes = factors.items().iter().dedup();
    primes.try_fold(abs(number)?, |count, prime| {
        sub(&count, &div(&count, prime)?)
    })
}

command! { "γ" "gcd" deep() op(OfTwo(small_gcd));
    also "greatest common divisor, highest common factor, hcf, gcf, coprime, longest common prefix, ∨";
    "nn" Two(gcd), "the greatest common divisor", "12 18 gcd" => "6";
    "ss" Two(common_start), "the longest start that they share", r#""flow" "flat" gcd"# => r#""fl""#;
}
fn small_gcd(left: i64, right: i64) -> Option<i64> {
    match (left.unsigned_abs(), right.unsigned_abs()) {
        (0, 0) => Some(0),
        (left, right) => Gcd::gcd(left, right).try_into().ok(),
    }
}

command! { "#γ" "lcm" deep() op(OfTwo(|a, b| (a / small_gcd(a, b)?.max(1)).checked_mul(b)?.checked_abs()));
    also "least common multiple, lowest common multiple, ∧";
    "nn" Two(lcm), "the least common multiple", "4 6 lcm" => "12";
}
fn lcm(left: &Value, right: &Value) -> Result<Value> {
    let common = gcd(left, right)?.max(Value::Int(1));
    abs(&mul(&div(left, &common)?, right)?)
}

command! { "#□" "is-square" deep() op(OfOne(|a| Some((a.checked_isqrt().is_some_and(|root| root * root == a)).into())));
    also "perfect square, square number";
    "n" One(is_square), "whether it is the square of an integer", "[8 9] is-square" => "[0, 1]";
}
fn is_square(number: &Value) -> Result<Value> {
    let Some(number) = natural(number) else {
        return Ok(false.into());
    };
    Ok((number::root(&number, 2)?.sqr() == number).into())
}
