//! Numbers as digits in other bases.

use dashu_base::{BitTest, UnsignedAbs};

use super::membership::position;
use crate::value::number::{self, abs, add, floor_div, modulo, mul, power, sub};
use crate::value::{Fault, List, Result, TextBuilder, Value, meter};

command! { "b" "to-binary" deep() inverse("from-binary");
    also "bin, binary, bits, base 2, decimal to binary, number to binary, popcount, count set bits, bit length, hamming weight";
    "n" One(|a| to_base(a, &Value::Int(2))), "the binary digits", "6 to-binary" => "[1, 1, 0]";
    "s" One(|a| Value::try_collect(List::of_codes(&a.string()?)?.items().iter().map(|it| to_base(it, &Value::Int(2))))), "the binary digits of each code point", r#""!" to-binary"# => "[[1, 0, 0, 0, 0, 1]]";
}
command! { "#ħ" "to-hex" deep() inverse("from-hex");
    also "hex, hexadecimal, base 16, decimal to hex, number to hex";
    "n" One(|a| to_alphabet(a, &"0123456789ABCDEF".into())), "as hexadecimal text", "255 to-hex" => r#""FF""#;
}
command! { "б" "to-base" deep() inverse("from-base");
    also "base conversion, convert to base, radix, encode, change base, octal, ternary, custom base, antibase, ⊤";
    "nn" Two(to_base), "the digits in a base, which may be negative", "11 [3 -2] to-base" => "[[1, 0, 2], [1, 1, 1, 1, 1]]";
    "ns" Two(to_alphabet), "written with the string's characters as digits", r#"6 "ab" to-base"# => r#""bba""#;
}
/// In a positive base, a negative number has negative digits.
fn to_base(number: &Value, base: &Value) -> Result<Value> {
    if let (&Value::Int(size @ 1..), &Value::Int(base @ 2..)) = (number, base) {
        return List::of_digits(size.unsigned_abs(), base.unsigned_abs()).map(Value::from);
    }
    let size = number.whole()?.as_ref().unsigned_abs();
    let sign = if number.is_negative() { -1 } else { 1 };
    base.whole()?;
    match *base {
        Value::Int(-1 | 0) => Err(Fault::invalid("there is no such base")),
        Value::Int(1) => Value::collect(std::iter::repeat_n(sign, abs(number)?.count()?)),
        _ if size.is_zero() => Value::collect([number]),
        Value::Int(base @ 2..) => {
            let mut digits = List::with_capacity(size.bit_len() / (base.ilog2() as usize + 1))?;
            number::each_digit(size, base.unsigned_abs(), |digit| {
                meter::spend(1).and_then(|()| digits.push(Value::Int(sign * digit as i64)))
            })?;
            Ok(digits.into())
        }
        _ if sign < 0 && !base.is_negative() => {
            to_base(&abs(number)?, base)?.map_leaves(&mut number::negate)
        }
        _ => to_base_by_division(number.clone(), base),
    }
}

/// This slower way is for a negative base, or one too large for a machine word.
fn to_base_by_division(mut number: Value, base: &Value) -> Result<Value> {
    let size = abs(base)?;
    let mut digits = List::new();
    while number.is_truthy() {
        meter::spend(1)?;
        let digit = modulo(&number, &size)?;
        number = floor_div(&sub(&number, &digit)?, base)?;
        digits.push(digit)?;
    }
    digits.rearrange(<[Value]>::reverse);
    Ok(digits.into())
}

fn to_alphabet(number: &Value, alphabet: &Value) -> Result<Value> {
    if number.is_negative() {
        return Err(Fault::invalid("needs a number that is not negative"));
    }
    let symbols = alphabet.items()?;
    let (digits, mut text) = (to_base(number, &symbols.len().into())?, TextBuilder::new());
    for digit in digits.items()?.iter() {
        text.push_value(&symbols[digit.wrapped(symbols.len())?])?;
    }
    text.finish().map(Value::from)
}

command! { "B" "from-binary" inverse("to-binary");
    also "unbinary, binary to decimal, binary to number, bits to number, parse binary";
    "d" One(|a| from_base(a, &Value::Int(2))), "the number with these binary digits", r#"[[1 1 0] "101"] from-binary"# => "[6, 5]";
}
command! { "Ђ" "from-digits" inverse("flatten");
    also "undigits, undecimal, digits to number, join digits, list to number, from decimal";
    "d" One(|a| from_base(a, &Value::Int(10))), "the number with these decimal digits", "[[1 2 3] [4 0]] from-digits" => "[123, 40]";
}
command! { "Ħ" "from-hex";
    also "unhex, hex to decimal, hex to number, parse hexadecimal";
    "d" One(|a| from_base(a, &Value::Int(16))), "the number with these hexadecimal digits", r#""fF" from-hex"# => "255";
}
command! { "Б" "from-base" deep() inverse("to-base");
    also "unbase, base conversion, convert from base, decode, base to decimal, evaluate polynomial, horner, radix, ⊥";
    "dn" Two(from_base), "the number with these digits; in a string, a to z count 10 to 35", "[1 0 2] 3 from-base" => "11";
    "ss" Two(from_alphabet), "the number written with the second string's characters as digits", r#""bba" "ab" from-base"# => "6";
}
/// A list of lists or strings gives a list of numbers.
fn from_base(digits: &Value, base: &Value) -> Result<Value> {
    if let Some(text) = digits.as_str() {
        let digit = |character: char| match character.to_digit(36) {
            Some(digit) => Ok(Value::Int(digit.into())),
            None => Err(Fault::invalid(format!("{character:?} is not a digit"))),
        };
        return from_base(&Value::try_collect(text.chars().map(digit))?, base);
    }
    let items = digits.items()?;
    if !items.iter().all(Value::is_number) {
        return Value::try_collect(items.iter().map(|item| from_base(item, base)));
    }
    let value = polynomial(&items, base)?;
    match digits.is_negative() {
        true => number::negate(&value),
        false => Ok(value),
    }
}

/// Works by halves, because one digit at a time takes quadratic time.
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

fn from_alphabet(text: &Value, alphabet: &Value) -> Result<Value> {
    let digits = text.items()?;
    let digits = digits
        .iter()
        .map(|symbol| match position(alphabet, symbol)? {
            Some(digit) => Ok(digit.into()),
            None => Err(Fault::invalid(format!("{symbol:?} is not a digit"))),
        });
    from_base(&Value::try_collect(digits)?, &alphabet.length()?.into())
}

command! { "#r" "roman" deep();
    also "roman numerals, to roman, from roman";
    "n" One(to_roman), "in Roman numerals", "1994 roman" => r#""MCMXCIV""#;
    "s" One(from_roman), "the number in these Roman numerals", r#""xlii" roman"# => "42";
}
const NUMERALS: [(&str, u64); 13] = [
    ("M", 1000),
    ("CM", 900),
    ("D", 500),
    ("CD", 400),
    ("C", 100),
    ("XC", 90),
    ("L", 50),
    ("XL", 40),
    ("X", 10),
    ("IX", 9),
    ("V", 5),
    ("IV", 4),
    ("I", 1),
];

fn to_roman(number: &Value) -> Result<Value> {
    if number.is_negative() {
        return Err(Fault::invalid("needs a number that is not negative"));
    }
    let (mut rest, mut numerals) = (number.clamped()?.unsigned_abs(), TextBuilder::new());
    for (numeral, worth) in NUMERALS {
        numerals.repeat(&numeral.into(), meter::saturated(rest / worth))?;
        rest %= worth;
    }
    numerals.finish().map(Value::from)
}

/// A numeral that comes before a larger one is taken away.
fn from_roman(text: &Value) -> Result<Value> {
    let (mut total, mut largest) = (0, 0);
    for letter in text.string()?.chars().rev() {
        meter::spend(1)?;
        let is_it = |it: &&(&str, _)| it.0.chars().eq([letter.to_ascii_uppercase()]);
        let Some(&(_, worth)) = NUMERALS.iter().find(is_it) else {
            return Err(Fault::invalid(format!("{letter:?} is not a Roman numeral")));
        };
        largest = worth.max(largest);
        total += worth as i64 * if worth < largest { -1 } else { 1 };
    }
    Ok(Value::Int(total))
}
