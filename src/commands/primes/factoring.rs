//! The Miller–Rabin test and Pollard's rho.

use dashu_base::{BitTest, Gcd};
use dashu_int::UBig;

use crate::machine::Random;
use crate::value::number::prepare_quadratic;
use crate::value::{Result, meter};

/// As witnesses, these settle every number below 2^81.
const SMALL_PRIMES: [u64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
/// Above that, a composite passes so many more with a chance under 4^-20.
const RANDOM_WITNESSES: usize = 20;
const TRIAL_BOUND: u64 = 1 << 10;

pub fn is_prime(number: &UBig) -> Result<bool> {
    if let Ok(small) = u64::try_from(number) {
        return is_small_prime(small);
    }
    prepare_quadratic(number.bit_len())?;
    if SMALL_PRIMES.iter().any(|&prime| number % prime == 0) {
        return Ok(false);
    }
    let mut random = Random::new(0);
    let extra = if number.bit_len() > 81 {
        RANDOM_WITNESSES
    } else {
        0
    };
    let extra = (0..extra).map(|_| random.below_big(&(number - 3u8)) + 2u8);
    let last = number - 1u8;
    let bits = (0..last.bit_len())
        .map(|place| last.bit(place))
        .collect::<Vec<_>>();
    for witness in SMALL_PRIMES.map(UBig::from).into_iter().chain(extra) {
        let multiply = |a: &UBig, b: &UBig| multiply(a, b, number);
        if !passes(witness, &last, bits.iter().copied(), multiply)? {
            return Ok(false);
        }
    }
    Ok(true)
}

pub fn is_small_prime(number: u64) -> Result<bool> {
    if let Some(&factor) = SMALL_PRIMES.iter().find(|&&p| number.is_multiple_of(p)) {
        return Ok(factor == number);
    }
    if number < 43 * 43 {
        return Ok(number > 1);
    }
    type Multiply = fn(u64, u64, u64) -> u64;
    let (witnesses, multiply): (&[u64], Multiply) = match number >> 32 {
        0 => (&[2, 7, 61], |a, b, modulus| a * b % modulus),
        _ => (&SMALL_PRIMES, |a, b, modulus| {
            (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
        }),
    };
    let last = number - 1;
    for &witness in witnesses {
        meter::spend(16)?;
        let bits = (0..last.ilog2() + 1).map(|place| last >> place & 1 == 1);
        if !passes(witness, &last, bits, |a, b| Ok(multiply(*a, *b, number)))? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Raises the witness to `last`, the modulus less 1, whose bits are given from the lowest.
/// Modulo a prime that gives 1, and no square but that of 1 or -1 is 1 on the way.
fn passes<N: PartialEq + From<u8>>(
    witness: N,
    last: &N,
    bits: impl DoubleEndedIterator<Item = bool>,
    multiply: impl Fn(&N, &N) -> Result<N>,
) -> Result<bool> {
    let one = N::from(1);
    let mut power = N::from(1);
    for bit in bits.rev() {
        let square = multiply(&power, &power)?;
        if square == one && power != one && power != *last {
            return Ok(false);
        }
        power = if bit {
            multiply(&square, &witness)?
        } else {
            square
        };
    }
    Ok(power == one)
}

fn multiply(left: &UBig, right: &UBig, modulus: &UBig) -> Result<UBig> {
    meter::spend(4 + (modulus.bit_len() / 128).pow(2))?;
    Ok(left * right % modulus)
}

/// Calls `take` on each prime factor, with repeats, in no certain order.
pub fn each_factor(mut number: UBig, take: &mut impl FnMut(UBig) -> Result<()>) -> Result<()> {
    let mut divisors = [2]
        .into_iter()
        .chain((3..TRIAL_BOUND).step_by(2))
        .peekable();
    while u64::try_from(&number).is_err()
        && let Some(&divisor) = divisors.peek()
    {
        meter::spend(1 + number.bit_len() / 128)?;
        if &number % divisor == 0 {
            number /= divisor;
            take(divisor.into())?;
        } else {
            divisors.next();
        }
    }
    // Trial division is many times quicker once the number fits a machine word.
    if let Ok(mut small) = u64::try_from(&number) {
        for divisor in divisors {
            meter::spend(1)?;
            while small > 1 && small.is_multiple_of(divisor) {
                small /= divisor;
                take(divisor.into())?;
            }
            if small < divisor * divisor {
                return if small > 1 {
                    take(small.into())
                } else {
                    Ok(())
                };
            }
        }
        number = small.into();
    }
    let mut unsplit = vec![number];
    while let Some(number) = unsplit.pop() {
        if is_prime(&number)? {
            take(number)?;
        } else {
            let factor = split(&number)?;
            unsplit.extend([number / &factor, factor]);
        }
    }
    Ok(())
}

/// A proper factor of a composite number.
fn split(number: &UBig) -> Result<UBig> {
    let root = number.nth_root(2);
    if root.sqr() == *number {
        return Ok(root);
    }
    let mut shift = 0u64;
    loop {
        shift += 1;
        let advance = |x: &UBig| Ok::<_, crate::value::Fault>(multiply(x, x, number)? + shift);
        let (mut slow, mut fast) = (UBig::from(2u8), UBig::from(2u8));
        // One gcd serves a batch of steps. Short batches at first keep small factors apart.
        for round in 1usize.. {
            let mut product = UBig::ONE;
            for _ in 0..round.div_ceil(16).min(128) {
                (slow, fast) = (advance(&slow)?, advance(&advance(&fast)?)?);
                let gap = (&slow).max(&fast) - (&slow).min(&fast);
                product = multiply(&product, &gap, number)?;
            }
            prepare_quadratic(number.bit_len())?;
            match (&product).gcd(number) {
                common if common == *number => break,
                common if !common.is_one() => return Ok(common),
                _ => {}
            }
        }
    }
}
