//! Powers, roots and logarithms.

use std::borrow::Cow;

use dashu_base::{BitTest, EstimatedLog2, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{div, floor, negate, prepare_bits, prepare_quadratic, ratio_bits};
use crate::value::{Cause, Result, Value};

/// Exact whenever the result is rational.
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
    match degree {
        2 => prepare_bits(bits as f64)?,
        _ => prepare_quadratic(bits * degree.isqrt())?,
    }
    let root = |part: &UBig| Some(part.nth_root(degree)).filter(|root| root.pow(degree) == *part);
    let parts = root(&numerator).zip(root(number.denominator()));
    Ok(parts.map(|(top, bottom)| RBig::from_parts(IBig::from_parts(sign, top), bottom)))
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
    let raised = Value::ratio(base.pow(count as isize))?;
    match *times < IBig::ZERO {
        true => div(&Value::Int(1), &raised),
        false => Ok(raised),
    }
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
        true => float.powf(times),
        false => (natural_log(base)? * times).exp(),
    };
    match fraction
        .filter(|it| it.numerator().is_one() && float > 1.0 && !matches!(base, Value::Float(_)))
    {
        Some(fraction) => inexact_root(base, fraction.denominator(), estimate),
        None => Value::float(estimate),
    }
}

/// Never rounds onto or across a whole number, so that floor and ceiling stay right.
fn inexact_root(number: &Value, degree: &UBig, estimate: f64) -> Result<Value> {
    const PLACES: usize = 10;
    let number = floor(number)?.whole()?.into_owned();
    let degree = usize::try_from(degree).unwrap_or(usize::MAX);
    let below = if degree > number.bit_len() {
        IBig::ONE
    } else {
        number.nth_root(degree)
    };
    // Beyond this a float has no room between whole numbers, so a fraction stands in.
    if below.bit_len() > 50 {
        let scale = UBig::from(10u8).pow(PLACES);
        let scaled = (number * scale.pow(degree)).nth_root(degree);
        return Value::ratio(RBig::from_parts(scaled * 10 + 5, scale * 10u8));
    }
    let below = below.to_f64().value();
    Value::float(estimate.clamp(below.next_up(), (below + 1.0).next_down()))
}

/// Works far beyond the range of a float. Not a number, unless the argument is positive.
pub fn natural_log(number: &Value) -> Result<f64> {
    number.visit()?;
    let float = number.to_f64().ok_or(Cause::Types)?;
    let exact = number.as_ratio().ok_or(Cause::Types)?;
    let log = |part: &IBig| {
        let dropped = part.bit_len().saturating_sub(64);
        (part >> dropped).to_f64().value().ln() + dropped as f64 * std::f64::consts::LN_2
    };
    Ok(match float.is_normal() {
        _ if *exact <= RBig::ZERO => f64::NAN,
        true => float.ln(),
        false => log(exact.numerator()) - log(exact.denominator().as_ibig()),
    })
}
