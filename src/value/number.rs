//! Exact arithmetic. A call into dashu cannot be interrupted, so sizes are bounded first.

use std::borrow::Cow;
use std::rc::Rc;

use dashu_base::{BitTest, DivRem, EstimatedLog2, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::meter::{self, Charged};
use super::{Cause, Fault, Float, Limit, Result, Value};

/// About 2.5 million decimal digits.
pub const MAX_BITS: usize = 1 << 23;
/// For what takes quadratic time: a greatest common divisor, and so every fraction.
pub const MAX_QUADRATIC_BITS: usize = 1 << 19;

/// Checks the limit and charges the steps for multiplying out a number of this size.
pub fn prepare_bits(bits: f64) -> Result<()> {
    if bits > MAX_BITS as f64 {
        return Err(Limit::IntegerSize(MAX_BITS).into());
    }
    let words = bits as usize / 64;
    meter::spend(words * words.min(256) / 16)
}

pub fn prepare_quadratic(bits: usize) -> Result<()> {
    if bits > MAX_QUADRATIC_BITS {
        return Err(Limit::IntegerSize(MAX_QUADRATIC_BITS).into());
    }
    meter::spend(bits / 4 + (bits / 128).pow(2))
}

impl Value {
    pub fn integer(number: impl Into<IBig>) -> Result<Self> {
        let number = number.into();
        if let Ok(small) = i64::try_from(&number) {
            return Ok(Self::Int(small));
        }
        let bits = number.bit_len();
        if bits > MAX_BITS {
            return Err(Limit::IntegerSize(MAX_BITS).into());
        }
        Ok(Self::Big(Rc::new(Charged::new(number, bits / 8)?)))
    }

    pub fn ratio(number: RBig) -> Result<Self> {
        if number.is_int() {
            return Self::integer(number.into_parts().0);
        }
        let bytes = ratio_bits(&number) / 8;
        Ok(Self::Ratio(Rc::new(Charged::new(number, bytes)?)))
    }

    pub fn float(number: f64) -> Result<Self> {
        const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        if number.is_nan() {
            Err(Fault::invalid("the result is not a real number"))
        } else if number.is_infinite() {
            Err(Fault::invalid("the result is too large for a float"))
        } else if number.fract() == 0.0 && number.abs() < EXACT {
            Ok(Self::Int(number as i64))
        } else {
            Ok(Self::Float(Float(number.to_bits())))
        }
    }

    pub fn as_integer(&self) -> Option<Cow<'_, IBig>> {
        match self {
            Self::Int(number) => Some(Cow::Owned((*number).into())),
            Self::Big(number) => Some(Cow::Borrowed(number)),
            _ => None,
        }
    }

    /// Any number, exactly.
    pub fn as_ratio(&self) -> Option<Cow<'_, RBig>> {
        match self {
            Self::Ratio(number) => Some(Cow::Borrowed(number)),
            Self::Float(number) => RBig::try_from(number.get()).ok().map(Cow::Owned),
            _ => Some(Cow::Owned(self.as_integer()?.into_owned().into())),
        }
    }

    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Big(number) => Some(number.to_f64().value()),
            Self::Ratio(number) => Some(number.to_f64().value()),
            Self::Float(number) => Some(number.get()),
            Self::Text(_) | Self::List(_) => None,
        }
    }

    /// The number, which must be whole.
    pub fn whole(&self) -> Result<Cow<'_, IBig>> {
        self.as_integer().ok_or_else(|| match self.is_number() {
            true => Fault::invalid("needs a whole number"),
            false => Cause::Types.into(),
        })
    }

    /// The number rounded down, and held to what an `i64` can count.
    pub fn clamped(&self) -> Result<i64> {
        Ok(match self {
            Self::Int(number) => *number,
            Self::Big(_) if self.is_negative() => i64::MIN,
            Self::Big(_) => i64::MAX,
            _ => floor(self)?.clamped()?,
        })
    }

    /// The number as a count of things: rounded down, and 0 if it is negative.
    pub fn count(&self) -> Result<usize> {
        Ok(usize::try_from(self.clamped()?.max(0)).unwrap_or(usize::MAX))
    }

    pub fn is_negative(&self) -> bool {
        *self < Self::Int(0)
    }
}

fn ratio_bits(number: &RBig) -> usize {
    number.numerator().bit_len() + number.denominator().bit_len()
}

/// Does one operation in the narrowest kind of number that holds both arguments.
fn widen(
    (left, right): (&Value, &Value),
    integers: impl FnOnce(&IBig, &IBig) -> Result<Value>,
    ratios: impl FnOnce(&RBig, &RBig) -> RBig,
    floats: impl FnOnce(f64, f64) -> f64,
) -> Result<Value> {
    if let (Some(left), Some(right)) = (left.as_integer(), right.as_integer()) {
        return integers(&left, &right);
    }
    if matches!(left, Value::Float(_)) || matches!(right, Value::Float(_)) {
        let (left, right) = left.to_f64().zip(right.to_f64()).ok_or(Cause::Types)?;
        return Value::float(floats(left, right));
    }
    let (left, right) = left.as_ratio().zip(right.as_ratio()).ok_or(Cause::Types)?;
    prepare_quadratic(ratio_bits(&left) + ratio_bits(&right))?;
    Value::ratio(ratios(&left, &right))
}

pub fn add(left: &Value, right: &Value) -> Result<Value> {
    if let (Value::Int(left), Value::Int(right)) = (left, right)
        && let Some(sum) = left.checked_add(*right)
    {
        return Ok(Value::Int(sum));
    }
    let integers = |a: &IBig, b: &IBig| Value::integer(a + b);
    widen((left, right), integers, |a, b| a + b, |a, b| a + b)
}

pub fn sub(left: &Value, right: &Value) -> Result<Value> {
    let integers = |a: &IBig, b: &IBig| Value::integer(a - b);
    widen((left, right), integers, |a, b| a - b, |a, b| a - b)
}

pub fn mul(left: &Value, right: &Value) -> Result<Value> {
    let integers = |a: &IBig, b: &IBig| {
        prepare_product(a, b)?;
        Value::integer(a * b)
    };
    widen((left, right), integers, |a, b| a * b, |a, b| a * b)
}

fn prepare_product(left: &IBig, right: &IBig) -> Result<()> {
    let (left, right) = (left.bit_len() / 64, right.bit_len() / 64);
    meter::spend(left.max(right) * left.min(right).min(256) / 4)
}

fn divisor(number: &Value) -> Result<&Value> {
    match number {
        Value::Int(0) => Err(Fault::invalid("division by zero")),
        _ => Ok(number),
    }
}

pub fn div(left: &Value, right: &Value) -> Result<Value> {
    let integers = |a: &IBig, b: &IBig| {
        let (quotient, remainder) = floored(a, b)?;
        if remainder.is_zero() {
            return Value::integer(quotient);
        }
        prepare_quadratic(a.bit_len() + b.bit_len())?;
        Value::ratio(RBig::from_parts_signed(a.clone(), b.clone()))
    };
    widen(
        (left, divisor(right)?),
        integers,
        |a, b| a / b,
        |a, b| a / b,
    )
}

/// dashu's division truncates, and ours floors.
fn floored(left: &IBig, right: &IBig) -> Result<(IBig, IBig)> {
    prepare_product(left, right)?;
    meter::spend(left.bit_len() / 64)?;
    let (quotient, remainder) = left.div_rem(right);
    if !remainder.is_zero() && remainder.sign() != right.sign() {
        return Ok((quotient - 1, remainder + right));
    }
    Ok((quotient, remainder))
}

pub fn floor_div(left: &Value, right: &Value) -> Result<Value> {
    widen(
        (left, divisor(right)?),
        |a, b| Value::integer(floored(a, b)?.0),
        |a, b| (a / b).floor().into(),
        |a, b| (a / b).floor(),
    )
}

pub fn modulo(left: &Value, right: &Value) -> Result<Value> {
    widen(
        (left, divisor(right)?),
        |a, b| Value::integer(floored(a, b)?.1),
        |a, b| a - b * (a / b).floor(),
        |a, b| match a % b {
            rest if rest != 0.0 && (rest < 0.0) != (b < 0.0) => rest + b,
            rest => rest,
        },
    )
}

pub fn negate(number: &Value) -> Result<Value> {
    sub(&Value::Int(0), number)
}

pub fn abs(number: Value) -> Result<Value> {
    match number.is_negative() {
        true => negate(&number),
        false => Ok(number),
    }
}

pub fn floor(number: &Value) -> Result<Value> {
    if number.as_integer().is_some() {
        return Ok(number.clone());
    }
    number.visit()?;
    Value::integer(number.as_ratio().ok_or(Cause::Types)?.floor())
}

pub fn gcd(left: &Value, right: &Value) -> Result<Value> {
    let (left, right) = (left.whole()?, right.whole()?);
    if left.is_zero() && right.is_zero() {
        return Ok(Value::Int(0));
    }
    prepare_product(&left, &right)?;
    prepare_quadratic(left.bit_len().min(right.bit_len()))?;
    Value::integer(left.as_ref().gcd(right.as_ref()))
}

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
    if let Value::Ratio(exponent) = exponent {
        // An odd root of a negative number is real.
        if float < 0.0 && exponent.denominator().bit(0) {
            let size = power(&negate(base)?, &Value::ratio((***exponent).clone())?)?;
            return match exponent.numerator().bit(0) {
                true => negate(&size),
                false => Ok(size),
            };
        }
        if times == 0.5 && float > 0.0 && !matches!(base, Value::Float(_)) {
            return inexact_square_root(base, float);
        }
    }
    Value::float(float.powf(times))
}

/// Never rounds onto or across a whole number, so that floor and ceiling stay right.
fn inexact_square_root(number: &Value, float: f64) -> Result<Value> {
    let below = floor(number)?.whole()?.nth_root(2);
    // Beyond this a float has no room between whole numbers, so a fraction stands in.
    if below.bit_len() > 50 {
        const PLACES: usize = 10;
        let scale = UBig::from(10u8).pow(PLACES);
        let scaled = (floor(number)?.whole()?.as_ref() * scale.sqr()).nth_root(2);
        return Value::ratio(RBig::from_parts(scaled * 10 + 5, scale * 10u8));
    }
    let below = below.to_f64().value();
    let root = float
        .sqrt()
        .clamp(below.next_up(), (below + 1.0).next_down());
    Value::float(root)
}
