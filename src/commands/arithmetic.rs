//! Arithmetic, which is exact wherever the result is rational.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::building::{concat_text, cycled, repeat, surround};
use super::membership::split_at_any;
use super::parts::{chunks, divide};
use super::text::case::{case_sign, swap_case};
use super::text::comparing::edit_distance;
use super::text::layout::indent;
use super::text::mirrors::{mirror_lines, turn_brackets};
use super::text::templates::fill_one;
use super::text::{replace_text, shifted};
use crate::value::number::{
    self, add, div, floor, floor_div, modulo, mul, natural_log, negate, power, sub,
};
use crate::value::{Cause, Kind, Result, Value, meter};

const ONE: Value = Value::Int(1);
const TWO: Value = Value::Int(2);

command! { "+" "add" deep() op(Binary(Add)) inverse("sub");
    also "plus, addition, sum of two";
    "nn" EditTwo(number::add_onto), "add", "[1 2 3] [10 20] add" => "[11, 22, 3]";
    "xx" EditTwo(concat_text), "join as text", r#""a" 1 add"# => r#""a1""#;
}

command! { "-" "sub" deep() op(Binary(Sub)) inverse("add");
    also "subtract, minus, subtraction, difference, remove substring, take away";
    "nn" Two(sub), "subtract", "5 2 sub" => "3";
    "ss" Two(remove_text), "delete every occurrence of the second", r#""banana" "an" sub"# => r#""ba""#;
    "sn" EditTwo(|a, b| a.keep(0..a.length()?.saturating_sub(b.count()?))), "without the last n characters", r#""abc" 2 sub"# => r#""a""#;
}
fn remove_text(text: &Value, part: &Value) -> Result<Value> {
    replace_text(text, part, &"".into())
}

command! { "*" "mul" deep() op(Binary(Mul)) inverse("div");
    also "multiply, times, multiplication, product of two, repeat string, ×";
    "nn" Two(mul), "multiply", "6 7 mul" => "42";
    "sn" Two(repeat), "repeat n times", r#""ab" 2 mul"# => r#""abab""#;
    "ss" Two(surround), "put the second at both ends", r#""ab" "|" mul"# => r#""|ab|""#;
}
command! { "/" "div" deep() op(Binary(Div)) inverse("mul");
    also "divide, division, true division, ratio, ÷";
    "nn" Two(div), "divide exactly", "[8 1] 6 div" => "[4/3, 1/6]";
    "sn" Two(divide), "cut into n pieces, longer ones first", r#""abcde" 3 div"# => r#"["ab", "cd", "e"]"#;
    "ss" Two(split_at_any), "split at any of the second's characters", r#""a,b;c" ";," div"# => r#"["a", "b", "c"]"#;
}
command! { "÷" "floor-div" deep() op(Binary(FloorDiv));
    also "integer division, floor division, integer divide, quotient, quot, idiv, right shift, //, >>";
    "nn" Two(floor_div), "divide and round down", "-7 2 floor-div" => "-4";
}
command! { "%" "mod" deep() op(Binary(Mod));
    also "modulo, modulus, remainder, rem, residue, string format";
    "nn" Two(modulo), "the remainder, with the sign of the divisor", "-7 3 mod" => "2";
    "xx" Two(fill_one), "fill the last % of the top with the other, or else the first % of the other with the top", r#"1 2 "%<%" mod mod"# => r#""1<2""#;
}
command! { "#%" "div-mod" deep();
    also "divmod, quotRem, quotient and remainder";
    "nn" Two(|a, b| Value::pair(floor_div(a, b)?, modulo(a, b)?)), "the quotient and the remainder", "17 5 div-mod" => "[3, 2]";
}
command! { "^" "power" deep() op(OfTwo(|a, b| a.checked_pow(b.try_into().ok()?)));
    also "pow, exponent, exponentiation, raise to power, nth root, cube root, cubed, **";
    "nn" Two(power), "raise to a power", "8 [2 -1 1/3] power" => "[64, 0.125, 2]";
    "sn" Two(|a, b| cycled(a, b.count()?)), "cycle or cut to n characters", r#""ab" 5 power"# => r#""ababa""#;
}
command! { ")" "inc" deep() op(Right(Add, 1)) inverse("dec");
    also "increment, successor, succ, plus one, add one, next character, +1, ++";
    "n" One(|a| add(a, &ONE)), "add 1", "4 inc" => "5";
    "s" One(|a| shifted(a, 1)), "the next character for each", r#""HAL" inc"# => r#""IBM""#;
}
command! { "(" "dec" deep() op(Right(Sub, 1)) inverse("inc");
    also "decrement, predecessor, pred, minus one, subtract one, previous character, -1, --";
    "n" One(|a| sub(a, &ONE)), "subtract 1", "4 dec" => "3";
    "s" One(|a| shifted(a, -1)), "the previous character for each", r#""IBM" dec"# => r#""HAL""#;
}
command! { "N" "negate" deep() op(Left(0, Sub)) inverse("negate");
    also "neg, negative, negation, unary minus, change sign, swap case, toggle case, invert case";
    "n" One(negate), "negate", "4 negate" => "-4";
    "s" One(swap_case), "swap upper and lower case", r#""aB" negate"# => r#""Ab""#;
}
command! { "¬" "complement" deep() op(Left(1, Sub)) inverse("complement");
    also "one minus, 1-x, flip bits, vectorised not";
    "n" One(|a| sub(&ONE, a)), "1 minus it", "[0 1 5] complement" => "[1, 0, -4]";
    "s" One(turn_brackets), "turn brackets and slashes round", r#""(a/" complement"# => r#"")a\\""#;
}
command! { "D" "double" deep() op(Twice(Add)) inverse("halve");
    also "times two, multiply by 2, unhalve";
    "n" One(|a| add(a, a)), "double", "4 double" => "8";
    "s" One(|a| repeat(a, &TWO)), "repeat twice", r#""ab" double"# => r#""abab""#;
}
command! { "H" "halve" deep() op(Right(Div, 2)) inverse("double");
    also "half, divide by 2";
    "n" One(|a| div(a, &TWO)), "halve", "5 halve" => "2.5";
    "s" One(|a| divide(a, &TWO)), "the two halves, as a pair", r#""abc" halve"# => r#"["ab", "c"]"#;
}
command! { "□" "square" deep() op(Twice(Mul)) inverse("sqrt");
    also "squared, sqr, power of 2, ²";
    "n" One(|a| mul(a, a)), "square", "5 square" => "25";
    "s" One(fold_into_square), "cut into the rows of the smallest square that holds it", r#""abcde" square"# => r#"["abc", "de"]"#;
}
fn fold_into_square(text: &Value) -> Result<Value> {
    chunks(text, &(text.length()?.saturating_sub(1).isqrt() + 1).into())
}

command! { "√" "sqrt" deep() inverse("square");
    also "square root, root, isqrt, integer square root";
    "n" One(sqrt), "the square root", "[9/4 2] sqrt" => "[1.5, 1.4142135623730951]";
}
fn sqrt(square: &Value) -> Result<Value> {
    match *square {
        Value::Int(square @ 0..0x1_0000_0000) => Value::float((square as f64).sqrt()),
        Value::Float(square) if square.get().is_normal() => Value::float(square.get().sqrt()),
        _ => power(square, &div(&ONE, &TWO)?),
    }
}

command! { "Э" "two-power" deep() op(OfOne(|a| 2i64.checked_pow(a.try_into().ok()?))) inverse("to-binary length dec");
    also "power of two, 2 to the n, exp2, left shift, bit shift, shl, <<, 2^n, 2**n";
    "n" One(|a| power(&TWO, a)), "2 to this power; with `mul` or `floor-div`, a bit shift", "10 two-power" => "1024";
}
command! { "⌐" "reciprocal" deep() inverse("reciprocal");
    also "inverse, recip, one over, 1/x, multiplicative inverse, mirror horizontally";
    "n" One(|a| div(&ONE, a)), "1 divided by it", "3 reciprocal" => "1/3";
    "s" One(mirror_lines), "follow each line with its `flip`", r#""(/" reciprocal"# => r#""(/\\)""#;
}
command! { "α" "abs" deep() op(Right(Distance, 0));
    also "absolute value, magnitude, remove whitespace, remove spaces";
    "n" One(|a| number::abs(a)), "the absolute value", "-3 abs" => "3";
    "s" One(|a| only(a, |it| !it.trim().is_empty())), "without any white space", r#"" a b" abs"# => r#""ab""#;
}
fn only(text: &Value, is_kept: fn(&str) -> bool) -> Result<Value> {
    let characters = text.items()?;
    Kind::Text.collect(
        characters
            .iter()
            .filter(|it| it.as_str().is_some_and(is_kept)),
    )
}
command! { "δ" "distance" deep() op(Binary(Distance));
    also "absolute difference, absdiff, levenshtein distance, edit distance, indent";
    "nn" Two(|a, b| number::abs(&sub(a, b)?)), "the absolute difference", "3 8 distance" => "5";
    "sn" Two(indent), "indent each line by n spaces", r#""ab" 2 distance"# => r#""  ab""#;
    "ss" Two(edit_distance), "the fewest characters to add, remove or change", r#""kitten" "sitting" distance"# => "3";
}
command! { "±" "sign" deep() op(OfOne(|a| Some(a.signum())));
    also "signum, sgn, is positive, is negative, compare, cmp, is uppercase, is lowercase";
    "n" One(|a| Ok(Value::Int(a.cmp(&Value::Int(0)) as i64))), "-1, 0 or 1", "[-4 0 2.5] sign" => "[-1, 0, 1]";
    "s" One(case_sign), "the case of its letters: -1 lower, 1 upper, else 0", r#"["a" "aB" "B!"] sign"# => "[-1, 0, 1]";
}
command! { "θ" "parity" deep() op(Right(Mod, 2));
    also "is odd, odd, mod 2, last bit, least significant bit";
    "n" One(|a| modulo(a, &TWO)), "mod 2: whether it is odd", "7 parity" => "1";
    "s" One(|a| Ok((a.length()? % 2).into())), "whether its length is odd", r#""abc" parity"# => "1";
}
command! { "└" "floor" deep() op(Right(Add, 0));
    also "round down, truncate, trunc, int, integer part, keep digits, extract digits, ⌊, is digit";
    "n" One(floor), "round down", "-2.5 floor" => "-3";
    "s" One(|a| only(a, |it| it.as_bytes()[0].is_ascii_digit())), "only the digits", r#""a1-2" floor"# => r#""12""#;
}
command! { "┌" "ceiling" deep() op(Right(Add, 0));
    also "ceil, round up, ⌈";
    "n" One(|a| negate(&floor(&negate(a)?)?)), "round up", "2.5 ceiling" => "3";
}
command! { "≈" "round" deep() op(Right(Add, 0));
    also "nearest integer, rint";
    "n" One(round), "round to the nearest integer; a half goes up", "[2.4 2.5 -2.5] round" => "[2, 3, -2]";
}
fn round(number: &Value) -> Result<Value> {
    floor_div(&add(&floor(&add(number, number)?)?, &ONE)?, &TWO)
}

command! { "#≈" "round-to" deep();
    also "decimal places, precision, toFixed, round to n digits";
    "nn" Two(round_to), "round to n decimal places", "2 sqrt 3 round-to" => "1.414";
}
fn round_to(number: &Value, places: &Value) -> Result<Value> {
    let scale = power(&Value::Int(10), &floor(places)?)?;
    div(&round(&mul(number, &scale)?)?, &scale)
}

command! { "#/" "fraction" deep();
    also "numerator, denominator, rational, as_integer_ratio, simplify fraction, lowest terms";
    "n" One(fraction), "the numerator and the denominator", "0.75 fraction" => "[3, 4]";
}
fn fraction(number: &Value) -> Result<Value> {
    let (top, bottom) = number
        .as_ratio()
        .ok_or(Cause::Types)?
        .into_owned()
        .into_parts();
    Value::collect([Value::integer(top)?, Value::integer(bottom)?])
}

command! { "#l" "log" deep();
    also "logarithm, log2, log10, log base, ⍟";
    "nn" Two(log), "the logarithm to the base on top, exact for a whole result", "[1000 2] 10 log" => "[3, 0.30102999566398114]";
}
fn log(number: &Value, base: &Value) -> Result<Value> {
    let estimate = Value::float(natural_log(number)? / natural_log(base)?)?;
    let whole = round(&estimate)?;
    let is_close = sub(&estimate, &whole)?
        .to_f64()
        .is_some_and(|gap| gap.abs() < 1e-6);
    if !is_close {
        return Ok(estimate);
    }
    // So close to a whole number, rounding must not decide which side the result is on.
    let is_above = match number.cmp(&power(base, &whole)?) {
        std::cmp::Ordering::Equal => return Ok(whole),
        order => order.is_gt() == (*base > ONE),
    };
    let (estimate, whole) = estimate.to_f64().zip(whole.to_f64()).ok_or(Cause::Types)?;
    Value::float(match is_above {
        true => estimate.max(whole.next_up()),
        false => estimate.min(whole.next_down()),
    })
}

command! { "#L" "ln" deep();
    also "natural logarithm, natural log, ⍟";
    "n" One(|a| Value::float(natural_log(a)?)), "the natural logarithm", "2 ln" => "0.6931471805599453";
}

command! { "#e" "exp" deep();
    also "exponential, e, euler's number, e^x";
    "n" One(|a| float(a, pxfm::f_exp)), "e to this power", "1 exp" => "2.718281828459045";
}
command! { "#s" "sin" deep();
    also "sine, trigonometry, trig";
    "n" One(|a| float(a, pxfm::f_sin)), "the sine, in radians", "pi halve sin" => "1";
}
command! { "#c" "cos" deep();
    also "cosine, trigonometry, trig";
    "n" One(|a| float(a, pxfm::f_cos)), "the cosine, in radians", "pi cos" => "-1";
}
fn float(number: &Value, function: fn(f64) -> f64) -> Result<Value> {
    Value::float(function(number.approximate()?))
}

command! { "φ" "fibonacci" deep();
    also "fib, nth fibonacci number";
    "n" One(fibonacci), "the nth of 1, 1, 2, 3, 5…", "[0 1 10] fibonacci" => "[0, 1, 55]";
}
fn fibonacci(position: &Value) -> Result<Value> {
    position.whole()?;
    let size = position.clamped()?.unsigned_abs();
    number::prepare_bits(size as f64 * 0.6942)?;
    let (mut this, mut next) = (UBig::ZERO, UBig::ONE);
    for bit in (0..u64::BITS - size.leading_zeros()).rev() {
        number::prepare_bits(next.bit_len() as f64)?;
        meter::spend(1)?;
        (this, next) = (&this * (&next * 2u8 - &this), this.sqr() + next.sqr());
        if size >> bit & 1 == 1 {
            (this, next) = (next.clone(), this + next);
        }
    }
    let result = Value::integer(this)?;
    match position.is_negative() && size.is_multiple_of(2) {
        true => negate(&result),
        false => Ok(result),
    }
}
