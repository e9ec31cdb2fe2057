//! Powers, roots and logarithms. Floats come from pxfm, so they are the same on every machine.

use std::borrow::Cow;

use dashu_base::{BitTest, EstimatedLog2, PowerOfTwo, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use pxfm::{f_exp, f_log, f_pow};

use super::{div, negate, prepare_bits, prepare_quadratic, product_steps, ratio_bits};
use crate::value::{Cause, Result, Value, meter};

/// The result is exact whenever it is rational.
pub fn power(base: &Value, exponent: &Value) -> Result<Value> {
    let exact = |number: &Value| match number {
        Value::Float(_) => None,
        _ => number.as_ratio().map(Cow::into_owned),
    };
    if let (Some(base), Some(exponent)) = (exact(base), exact(exponent)) {
        let (times, degree) = exponent.into_parts();
        if let Some(root) = exact_root(&base, &degree)? {
            return whole_power(&root, &times);
        }
    }
    inexact_power(base, exponent)
}

fn exact_root(number: &RBig, degree: &UBig) -> Result<Option<RBig>> {
    if degree.is_one() || number.is_zero() || number.is_one() {
        return Ok(Some(number.clone()));
    }
    let (sign, numerator) = number.numerator().clone().into_parts();
    let bits = ratio_bits(number);
    let degree = usize::try_from(degree).unwrap_or(usize::MAX);
    if degree > bits.max(3) || (degree % 2 == 0 && *number < RBig::ZERO) {
        return Ok(None);
    }
    let exact = |part: &UBig| -> Result<Option<UBig>> {
        Ok(Some(root(part, degree)?).filter(|root| root.pow(degree) == *part))
    };
    let parts = exact(&numerator)?.zip(exact(number.denominator())?);
    Ok(parts.map(|(top, bottom)| RBig::from_parts(IBig::from_parts(sign, top), bottom)))
}

/// The root, rounded down. Newton's method starts from a close guess, so it needs few rounds.
pub fn root(number: &UBig, degree: usize) -> Result<UBig> {
    let steps = 2 * product_steps(number.bit_len(), number.bit_len() / 2) + number.bit_len() / 64;
    meter::spend(steps)?;
    let mut guess = match number.bit_len().div_ceil(degree) {
        bits @ (0 | 1) => return Ok(bits.into()),
        _ if degree == 2 => return Ok(number.nth_root(2)),
        ..=40 => {
            let estimate = f_exp(integer_log(number.as_ibig()) / degree as f64);
            UBig::from((estimate * (1.0 + 1e-13)) as u64 + 1)
        }
        bits => (root(&(number >> (bits / 2 * degree)), degree)? + 1u8) << (bits / 2),
    };
    loop {
        meter::spend(steps + 16)?;
        let next = (&guess * (degree - 1) + number / guess.pow(degree - 1)) / degree;
        if next >= guess {
            return Ok(guess);
        }
        guess = next;
    }
}

fn whole_power(base: &RBig, times: &IBig) -> Result<Value> {
    let (top, bottom) = (base.numerator(), base.denominator());
    let is_unit = top.bit_len() <= 1 && bottom.is_one();
    let count = times.unsigned_abs();
    let count = match is_unit && !count.is_zero() {
        // Powers of 0, 1 and -1 depend only on the parity.
        true => 2 - usize::from(count.bit(0)),
        false => usize::try_from(count).unwrap_or(usize::MAX),
    };
    if !top.is_zero() {
        let bits = f64::from(top.log2_bounds().0 + bottom.log2_bounds().0) * count as f64;
        prepare_bits(bits)?;
        if !bottom.is_one() {
            prepare_quadratic(bits as usize)?;
        }
    }
    let raised = match base.is_int() {
        true => Value::integer(integer_power(top, count)?)?,
        false => Value::ratio(base.pow(count as isize))?,
    };
    match *times < IBig::ZERO {
        true => div(&Value::Int(1), &raised),
        false => Ok(raised),
    }
}

/// The last squarings take nearly all the time, so the limits are checked between them.
fn integer_power(base: &IBig, times: usize) -> Result<IBig> {
    if times < 2
        || base.bit_len().saturating_mul(times) < 1 << 20
        || base.unsigned_abs().is_power_of_two()
    {
        return Ok(base.pow(times));
    }
    let half = integer_power(base, times / 2)?;
    meter::poll()?;
    let even = IBig::from(half.sqr());
    Ok(if times % 2 == 1 { even * base } else { even })
}

fn inexact_power(base: &Value, exponent: &Value) -> Result<Value> {
    let (float, times) = base.to_f64().zip(exponent.to_f64()).ok_or(Cause::Types)?;
    let fraction = exponent
        .as_ratio()
        .filter(|_| matches!(exponent, Value::Ratio(_)));
    // An odd root of a negative number is real.
    if let Some(fraction) = fraction
        .as_ref()
        .filter(|it| base.is_negative() && it.denominator().bit(0))
    {
        let size = power(&negate(base)?, exponent)?;
        return if fraction.numerator().bit(0) {
            negate(&size)
        } else {
            Ok(size)
        };
    }
    let estimate = match float.is_normal() || !base.is_truthy() {
        true if times == 0.5 => float.sqrt(),
        true => f_pow(float, times),
        false => f_exp(natural_log(base)? * times),
    };
    let exact = base.as_ratio().filter(|_| !matches!(base, Value::Float(_)));
    match exact.zip(fraction).filter(|_| estimate > 0.0) {
        Some((base, exponent)) => irrational_power(&base, &exponent, estimate),
        None => Value::float(estimate),
    }
}

/// Never rounds onto or across a whole number, so that floor and ceiling stay right.
fn irrational_power(base: &RBig, exponent: &RBig, estimate: f64) -> Result<Value> {
    const PLACES: usize = 10;
    /// Beyond this a float has no room between whole numbers, so a fraction stands in.
    const FLOAT_BITS: usize = 50;
    /// The exact root of a larger number would take too long, so the estimate is used.
    const MOST_BITS: usize = 1 << 21;
    let times = exponent.to_f64().value().abs();
    let error = estimate * (f_log(estimate).abs() + times + 4.0) * 4.0 * f64::EPSILON;
    if (estimate - estimate.round()).abs() > error {
        return Value::float(estimate);
    }
    let size = |count: UBig| usize::try_from(count).unwrap_or(usize::MAX);
    let times = size(exponent.numerator().unsigned_abs());
    let degree = size(exponent.denominator().clone());
    let bits = ratio_bits(base).saturating_mul(times);
    let (mut top, mut bottom) = (base.numerator().unsigned_abs(), base.denominator().clone());
    if *exponent < RBig::ZERO {
        std::mem::swap(&mut top, &mut bottom);
    }
    if times > 1 && bits > MOST_BITS {
        return match estimate.round() {
            1.0 if top > bottom => Value::float(estimate.max(1f64.next_up())),
            1.0 => Value::float(estimate.min(1f64.next_down())),
            _ => Value::float(estimate),
        };
    }
    meter::spend(product_steps(bits, bits))?;
    let (top, bottom) = (top.pow(times), bottom.pow(times));
    let below = root(&(&top / &bottom), degree)?;
    if below.bit_len() > FLOAT_BITS {
        let scale = UBig::from(10u8).pow(PLACES);
        let scaled = root(&(top * scale.pow(degree) / bottom), degree)?;
        return Value::ratio(RBig::from_parts((scaled * 10u8 + 5u8).into(), scale * 10u8));
    }
    let below = below.to_f64().value();
    Value::float(estimate.clamp(below.next_up(), (below + 1.0).next_down()))
}

fn integer_log(number: &IBig) -> f64 {
    let dropped = number.bit_len().saturating_sub(64);
    f_log((number >> dropped).to_f64().value()) + dropped as f64 * std::f64::consts::LN_2
}

/// This works far beyond the range of a float. It gives NaN unless the argument is positive.
pub fn natural_log(number: &Value) -> Result<f64> {
    let float = number.to_f64().ok_or(Cause::Types)?;
    if number.is_negative() || !number.is_truthy() {
        return Ok(f64::NAN);
    }
    if float.is_normal() {
        return Ok(f_log(float));
    }
    let exact = number.as_ratio().ok_or(Cause::Types)?;
    Ok(integer_log(exact.numerator()) - integer_log(exact.denominator().as_ibig()))
}
