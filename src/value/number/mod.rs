//! Exact arithmetic. A call into dashu cannot be interrupted, so sizes are bounded first.
//!
//! Every way to look inside a big number charges for one pass over it.

mod digits;
mod powers;

use std::borrow::{Borrow, Cow};
use std::cmp::Ordering;
use std::rc::Rc;

use dashu_base::{BitTest, DivRem, Gcd, Sign};
use dashu_int::IBig;
use dashu_ratio::RBig;

pub use self::digits::{each_digit, write_decimal};
pub use self::powers::{natural_log, power, root};
use super::meter::{self, Charged, VALUE_SIZE};
use super::types::Float;
use super::{Cause, Fault, Limit, Result, Value};

/// About 2.5 million decimal digits.
pub const MAX_BITS: usize = 1 << 23;
/// The limit for work that takes quadratic time: a greatest common divisor, and so every fraction.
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
    #[inline]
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
        let bytes = ratio_bits(&number).div_ceil(8);
        Ok(Self::Ratio(Rc::new(Charged::new(number, bytes)?)))
    }

    #[inline]
    pub fn float(number: f64) -> Result<Self> {
        // A larger float that looks whole has probably been rounded, so it stays a float.
        const EXACT: f64 = (1u64 << 32) as f64;
        if number.is_nan() {
            Err(Fault::invalid("the result is not a real number"))
        } else if number.is_infinite() {
            Err(Fault::invalid("the result is too large for a float"))
        } else if number.abs() < EXACT && number as i64 as f64 == number {
            Ok(Self::Int(number as i64))
        } else {
            Ok(Self::Float(Float(number.to_bits())))
        }
    }

    #[inline]
    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Big(_))
    }

    #[inline]
    pub fn as_integer(&self) -> Option<Cow<'_, IBig>> {
        match self {
            Self::Int(number) => Some(Cow::Owned((*number).into())),
            Self::Big(number) => Some(Cow::Borrowed(number.read())),
            _ => None,
        }
    }

    /// Any number, exactly.
    pub fn as_ratio(&self) -> Option<Cow<'_, RBig>> {
        match self {
            Self::Ratio(number) => Some(Cow::Borrowed(number.read())),
            Self::Float(number) => RBig::try_from(number.get()).ok().map(Cow::Owned),
            _ => Some(Cow::Owned(self.as_integer()?.into_owned().into())),
        }
    }

    #[inline]
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Big(number) => Some(number.read().to_f64().value()),
            Self::Ratio(number) => Some(number.read().to_f64().value()),
            Self::Float(number) => Some(number.get()),
            Self::Short(_) | Self::Long(_) | Self::List(_) => None,
        }
    }

    /// The number as a float, which it must fit.
    #[inline]
    pub fn approximate(&self) -> Result<f64> {
        let float = Some(self.to_f64().ok_or(Cause::Types)?).filter(|float| float.is_finite());
        float.ok_or_else(|| Fault::invalid("an argument is too large for a float"))
    }

    /// The number, which must be whole.
    pub fn whole(&self) -> Result<Cow<'_, IBig>> {
        let rounded = || match self {
            Self::Float(_) => self.as_ratio().filter(|exact| exact.is_int()),
            _ => None,
        };
        let rounded = || rounded().map(|exact| Cow::Owned(exact.numerator().clone()));
        self.as_integer()
            .or_else(rounded)
            .ok_or_else(|| match self.is_number() {
                true => Fault::invalid("needs a whole number"),
                false => Cause::Types.into(),
            })
    }

    /// The number rounded down, and held to what an `i64` can count.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn clamped(&self) -> Result<i64> {
        match self {
            Self::Int(number) => Ok(*number),
            _ => self.clamped_otherwise(),
        }
    }

    fn clamped_otherwise(&self) -> Result<i64> {
        Ok(match self {
            Self::Big(_) if self.is_negative() => i64::MIN,
            Self::Big(_) => i64::MAX,
            _ => floor(self)?.clamped()?,
        })
    }

    /// The number as a count of things: rounded down, and 0 if it is negative.
    ///
    /// In wasm it stops at 2^32 - 1, which is more than memory holds. So compare it with a length,
    /// or multiply it with saturation; any other arithmetic needs [`Self::clamped`].
    #[inline]
    pub fn count(&self) -> Result<usize> {
        Ok(usize::try_from(self.clamped()?.max(0)).unwrap_or(usize::MAX))
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        match self {
            Self::Int(number) => *number < 0,
            Self::Big(number) => number.sign() == Sign::Negative,
            Self::Ratio(number) => number.sign() == Sign::Negative,
            Self::Float(number) => number.get() < 0.0,
            Self::Short(_) | Self::Long(_) | Self::List(_) => false,
        }
    }
}

impl<T> Charged<T> {
    #[inline]
    fn read(&self) -> &T {
        meter::spend_or_stop(self.bytes() / VALUE_SIZE);
        self
    }
}

/// Gives `None` if a limit has stopped the comparison.
pub(super) fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    let exact_float = |number: &Value| match *number {
        Value::Float(number) => Some(number.get()),
        Value::Int(number) if number.unsigned_abs() < 1 << 53 => Some(number as f64),
        _ => None,
    };
    if let (Some(left), Some(right)) = (exact_float(left), exact_float(right)) {
        return left.partial_cmp(&right);
    }
    meter::spend_or_stop(1).then_some(())?;
    if let (Some(left), Some(right)) = (left.as_integer(), right.as_integer()) {
        return Some(left.cmp(&right));
    }
    let (left, right) = (left.as_ratio()?, right.as_ratio()?);
    if left == right {
        return Some(Ordering::Equal);
    }
    // Fractions are compared by multiplying across.
    let cost = product_steps(left.numerator().bit_len(), right.denominator().bit_len())
        + product_steps(right.numerator().bit_len(), left.denominator().bit_len());
    meter::spend_or_stop(4 + cost).then(|| left.cmp(&right))
}

fn ratio_bits(number: &RBig) -> usize {
    number.numerator().bit_len() + number.denominator().bit_len()
}

/// Does one operation in the narrowest kind of number that holds both arguments.
#[inline]
fn widen(
    (left, right): (&Value, &Value),
    integers: impl FnOnce(&IBig, &IBig) -> Result<Value>,
    ratios: impl FnOnce(&RBig, &RBig) -> RBig,
    floats: impl FnOnce(f64, f64) -> f64,
) -> Result<Value> {
    if matches!(left, Value::Float(_)) || matches!(right, Value::Float(_)) {
        return Value::float(floats(left.approximate()?, right.approximate()?));
    }
    if let (Some(left), Some(right)) = (left.as_integer(), right.as_integer()) {
        return integers(&left, &right);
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

/// Adds the right to the left. An unshared big number is changed in place.
#[inline]
pub fn add_onto(left: &mut Value, right: &mut Value) -> Result<()> {
    if let (Value::Big(one), Value::Big(other)) = (&mut *left, &mut *right)
        && one.sign() == other.sign()
        && one.bytes().max(other.bytes()) < MAX_BITS / 8 - 1
    {
        if Rc::strong_count(one) > 1 {
            std::mem::swap(one, other);
        }
        if let Some(sum) = Rc::get_mut(one) {
            return sum.change(|sum| {
                *sum += other.read();
                sum.bit_len() / 8
            });
        }
    }
    add(left, right).map(|sum| left.set(sum))
}

pub fn sub(left: &Value, right: &Value) -> Result<Value> {
    let integers = |a: &IBig, b: &IBig| Value::integer(a - b);
    widen((left, right), integers, |a, b| a - b, |a, b| a - b)
}

pub fn mul(left: &Value, right: &Value) -> Result<Value> {
    if let (Value::Int(left), Value::Int(right)) = (left, right)
        && let Some(product) = left.checked_mul(*right)
    {
        return Ok(Value::Int(product));
    }
    let integers = |a: &IBig, b: &IBig| {
        prepare_product(a, b)?;
        Value::integer(a * b)
    };
    widen((left, right), integers, |a, b| a * b, |a, b| a * b)
}

fn product_steps(left_bits: usize, right_bits: usize) -> usize {
    let (left, right) = (left_bits / 64, right_bits / 64);
    left.max(right) * left.min(right).min(256) / 4
}

fn prepare_product(left: &IBig, right: &IBig) -> Result<()> {
    meter::spend(product_steps(left.bit_len(), right.bit_len()))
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
    let (quotient, remainder) = left.div_rem(right);
    if !remainder.is_zero() && remainder.sign() != right.sign() {
        return Ok((quotient - 1, remainder + right));
    }
    Ok((quotient, remainder))
}

pub fn floor_div(left: &Value, right: &Value) -> Result<Value> {
    if let (Value::Int(left), Value::Int(right @ 1..)) = (left, right) {
        return Ok(Value::Int(left.div_euclid(*right)));
    }
    widen(
        (left, divisor(right)?),
        |a, b| Value::integer(floored(a, b)?.0),
        |a, b| (a / b).floor().into(),
        |a, b| (a / b).floor(),
    )
}

pub fn modulo(left: &Value, right: &Value) -> Result<Value> {
    if let (Value::Int(left), Value::Int(right @ 1..)) = (left, right) {
        return Ok(Value::Int(left.rem_euclid(*right)));
    }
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

pub fn abs(number: impl Borrow<Value>) -> Result<Value> {
    let number = number.borrow();
    match number.is_negative() {
        true => negate(number),
        false => Ok(number.clone()),
    }
}

pub fn floor(number: &Value) -> Result<Value> {
    match number {
        Value::Int(_) | Value::Big(_) => Ok(number.clone()),
        Value::Float(it) if it.get().abs() < 1e18 => Ok(Value::Int(it.get().floor() as i64)),
        _ => {
            let exact = number.as_ratio().ok_or(Cause::Types)?;
            Value::integer(floored(exact.numerator(), exact.denominator().as_ibig())?.0)
        }
    }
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
