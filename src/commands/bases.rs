//! Numbers as digits in other bases.

use dashu_base::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{UBig, Word};

use super::membership::position;
use crate::value::number::{self, abs, add, floor_div, modulo, mul, power, sub};
use crate::value::{Fault, Kind, List, Result, Value, meter};

command! { "b" "to-binary" deep();
    "n" One(|a| to_base(a, Value::Int(2))), "the binary digits", "6 to-binary" => "[1, 1, 0]";
}
command! { "#ħ" "to-hex" deep();
    "n" One(|a| to_alphabet(a, "0123456789ABCDEF".into())), "as hexadecimal text", "255 to-hex" => r#""FF""#;
}
command! { "б" "to-base" deep();
    "nn" Two(to_base), "the digits in a base, which may be negative", "11 [3 -2] to-base" => "[[1, 0, 2], [1, 1, 1, 1, 1]]";
    "ns" Two(to_alphabet), "written with the string's characters as digits", r#"6 "ab" to-base"# => r#""bba""#;
}
/// In a positive base, a negative number has negative digits.
fn to_base(number: Value, base: Value) -> Result<Value> {
    let size = number.whole()?.as_ref().unsigned_abs();
    let sign = if number.is_negative() { -1 } else { 1 };
    base.whole()?;
    match base {
        Value::Int(-1 | 0) => Err(Fault::invalid("there is no such base")),
        Value::Int(1) => Value::collect(std::iter::repeat_n(sign, abs(number)?.count()?)),
        _ if size.is_zero() => Value::list(vec![number]),
        Value::Int(base @ 2..) => {
            meter::prepare_items(size.bit_len() / base.ilog2() as usize)?;
            let mut digits = Vec::new();
            push_digits(size, base as Word, 0, &mut digits)?;
            Value::collect(digits.into_iter().map(|digit| sign * digit as i64))
        }
        _ if sign < 0 && !base.is_negative() => {
            to_base(abs(number)?, base)?.map_leaves(&mut number::negate)
        }
        _ => to_awkward_base(number, base),
    }
}

/// Pads with zeros to a width. By halves, as dashu's own way takes quadratic time.
fn push_digits(number: UBig, base: Word, width: usize, digits: &mut Vec<Word>) -> Result<()> {
    if number.bit_len() < 2048 {
        let own = number.to_digits(base);
        digits.extend(std::iter::repeat_n(0, width.saturating_sub(own.len())).chain(own));
        return Ok(());
    }
    number::prepare_bits(number.bit_len() as f64)?;
    let half = number.bit_len() / (base.ilog2() as usize + 1) / 2;
    let (high, low) = number.div_rem(UBig::from(base).pow(half));
    push_digits(high, base, width.saturating_sub(half), digits)?;
    push_digits(low, base, half, digits)
}

/// A negative base, or one too large for a machine word.
fn to_awkward_base(mut number: Value, base: Value) -> Result<Value> {
    let size = abs(base.clone())?;
    let mut digits = List::new();
    while number.is_truthy() {
        let digit = modulo(&number, &size)?;
        number = floor_div(&sub(&number, &digit)?, &base)?;
        digits.push(digit)?;
    }
    digits.rearrange(<[Value]>::reverse);
    Ok(digits.into())
}

fn to_alphabet(number: Value, alphabet: Value) -> Result<Value> {
    if number.is_negative() {
        return Err(Fault::invalid("needs a number that is not negative"));
    }
    let symbols = alphabet.items()?;
    let digits = to_base(number, symbols.len().into())?.into_items()?;
    let symbol = |digit: &Value| Ok(symbols[digit.wrapped(symbols.len())?].clone());
    Kind::Text.build(digits.iter().map(symbol).collect::<Result<_>>()?)
}

command! { "B" "from-binary";
    "d" One(|a| from_base(a, Value::Int(2))), "the number with these binary digits", r#"[[1 1 0] "101"] from-binary"# => "[6, 5]";
}
command! { "Ħ" "from-hex";
    "d" One(|a| from_base(a, Value::Int(16))), "the number with these hexadecimal digits", r#""fF" from-hex"# => "255";
}
command! { "Б" "from-base" deep();
    "dn" Two(from_base), "the number with these digits; in a string, a to z count 10 to 35", "[1 0 2] 3 from-base" => "11";
    "ss" Two(from_alphabet), "the number written with the second string's characters as digits", r#""bba" "ab" from-base"# => "6";
}
/// A list of lists or strings gives a list of numbers.
fn from_base(digits: Value, base: Value) -> Result<Value> {
    if let Some(text) = digits.as_str() {
        let digit = |character: char| match character.to_digit(36) {
            Some(digit) => Ok(Value::Int(digit.into())),
            None => Err(Fault::invalid(format!("{character:?} is not a digit"))),
        };
        return from_base(Value::try_collect(text.chars().map(digit))?, base);
    }
    let items = digits.items()?;
    if !items.iter().all(Value::is_number) {
        return Value::try_collect(
            items
                .iter()
                .map(|item| from_base(item.clone(), base.clone())),
        );
    }
    let value = polynomial(&items, &base)?;
    match digits.is_negative() {
        true => number::negate(&value),
        false => Ok(value),
    }
}

/// By halves, as one digit at a time takes quadratic time.
fn polynomial(digits: &[Value], base: &Value) -> Result<Value> {
    if digits.len() <= 64 {
        return (digits.iter()).try_fold(Value::Int(0), |sum, digit| add(&mul(&sum, base)?, digit));
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    let scale = power(base, &low.len().into())?;
    add(
        &mul(&polynomial(high, base)?, &scale)?,
        &polynomial(low, base)?,
    )
}

fn from_alphabet(text: Value, alphabet: Value) -> Result<Value> {
    let digits = text.items()?;
    let digits = digits
        .iter()
        .map(|symbol| match position(&alphabet, symbol)? {
            Some(digit) => Ok(digit.into()),
            None => Err(Fault::invalid(format!("{symbol:?} is not a digit"))),
        });
    from_base(Value::try_collect(digits)?, alphabet.length()?.into())
}
