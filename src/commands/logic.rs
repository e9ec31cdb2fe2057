//! Comparisons, truth and bits.

use dashu_int::IBig;

use super::membership::{starts_with, unshared};
use super::text::mirrors::overlay;
use super::text::templates::zero_pad;
use crate::value::number::{floor, modulo};
use crate::value::{Result, Value};

command! { "=" "equal" deep() op(Binary(Equal));
    also "equals, eq, equality, compare, ==";
    "xx" Two(|a, b| Ok((a == b).into())), "whether equal, item by item", "[1 2 1] 1 equal" => "[1, 0, 1]";
}
command! { "╪" "unequal" deep() op(Binary(Unequal));
    also "not equal, ne, neq, inequality, different, !=, /=, ≠, <>";
    "xx" Two(|a, b| Ok((a != b).into())), "whether not equal, item by item", "[1 2 1] 1 unequal" => "[0, 1, 0]";
}
command! { "≡" "same" op(Binary(Equal));
    also "match, identical, deep equal, exactly equal, lists equal, non-vectorising equals, ==, ===";
    "aa" Two(|a, b| Ok((a == b).into())), "whether equal as wholes", "[1 2] [1 2] same" => "1";
}
command! { "<" "less" deep() op(Binary(Less));
    also "less than, lt, smaller than, below, compare";
    "nn" Two(|a, b| Ok((a < b).into())), "whether less", "1 2 less" => "1";
    "ss" Two(|a, b| Ok((a < b).into())), "whether it sorts before", r#""ab" "b" less"# => "1";
}
command! { ">" "greater" deep() op(Binary(Greater));
    also "greater than, gt, more than, larger than, above, compare";
    "nn" Two(|a, b| Ok((a > b).into())), "whether greater", "1 2 greater" => "0";
    "ss" Two(|a, b| Ok((a > b).into())), "whether it sorts after", r#""b" "ab" greater"# => "1";
}
command! { "≤" "at-most" deep() op(Binary(AtMost));
    also "less than or equal, le, leq, lte, <=";
    "nn" Two(|a, b| Ok((a <= b).into())), "whether less or equal", "2 2 at-most" => "1";
    "ss" Two(|a, b| Ok((a <= b).into())), "whether it sorts no later", r#""b" "a" at-most"# => "0";
}
command! { "≥" "at-least" deep() op(Binary(AtLeast));
    also "greater than or equal, ge, geq, gte, >=";
    "nn" Two(|a, b| Ok((a >= b).into())), "whether greater or equal", "1 2 at-least" => "0";
    "ss" Two(|a, b| Ok((a >= b).into())), "whether it sorts no earlier", r#""a" "a" at-least"# => "1";
}
command! { "▲" "larger" deep() op(Binary(Larger));
    also "max, max of two, dyadic maximum, clamp, ⌈";
    "nn" Two(|a, b| Ok(a.max(b).clone())), "the larger of two", "[1 5] 3 larger" => "[3, 5]";
    "ss" Two(|a, b| Ok(a.max(b).clone())), "the one that sorts last", r#""a" "b" larger"# => r#""b""#;
    "sn" Two(zero_pad), "as `zero-pad`", r#""7" 3 larger"# => r#""007""#;
}
command! { "▼" "smaller" deep() op(Binary(Smaller));
    also "min, min of two, dyadic minimum, clamp, ⌊";
    "nn" Two(|a, b| Ok(a.min(b).clone())), "the smaller of two", "[1 5] 3 smaller" => "[1, 3]";
    "ss" Two(|a, b| Ok(a.min(b).clone())), "the one that sorts first", r#""a" "b" smaller"# => r#""a""#;
}

command! { "¦" "divisible" deep() op(Binary(Divisible));
    also "divides, divisible by, is multiple of, divisibility, is factor";
    "nn" Two(divisible), "whether it is a multiple of the top", "15 [3 4 5] divisible" => "[1, 0, 1]";
    "ss" Two(starts_with), "whether it starts with the top", r#""abc" "ab" divisible"# => "1";
}
command! { "ε" "is-even" deep() op(Right(Divisible, 2));
    also "even";
    "n" One(|a| divisible(a, &Value::Int(2))), "whether it is even", "4 is-even" => "1";
    "s" One(|a| Ok(a.length()?.is_multiple_of(2).into())), "whether its length is even", r#""abc" is-even"# => "0";
}
fn divisible(number: &Value, divisor: &Value) -> Result<Value> {
    // The only multiple of 0 is 0.
    let rest = match divisor.is_truthy() {
        true => modulo(number, divisor)?,
        false => number.clone(),
    };
    Ok((!rest.is_truthy()).into())
}

command! { "!" "not" op(Right(Equal, 0)) inverse("not");
    also "logical not, boolean not, is zero, is empty, is falsy, null, bool, truthiness";
    "a" One(|a| Ok((!a.is_truthy()).into())), "whether it is false: 0, \"\" or []", "[] not" => "1";
}
command! { "&" "and" op(Binary(And));
    also "logical and, boolean and, conjunction, &&, ∧";
    "aa" Two(|a, b| Ok(if a.is_truthy() { b } else { a }.clone())), "the first if it is false, else the second", "2 3 and" => "3";
}
command! { "V" "or" op(Binary(Or));
    also "logical or, boolean or, disjunction, default, ||, ∨";
    "aa" Two(|a, b| Ok(if a.is_truthy() { a } else { b }.clone())), "the first if it is true, else the second", r#""" 3 or"# => "3";
}

command! { "Λ" "bit-and" deep() op(Binary(BitAnd));
    also "bitwise and, band, bitmask, &, .&.";
    "nn" Two(|a, b| bitwise(a, b, |a, b| a & b)), "bitwise and", "12 10 bit-and" => "8";
}
command! { "Ъ" "bit-or" deep() op(Binary(BitOr));
    also "bitwise or, bor, overlay, |, .|.";
    "nn" Two(|a, b| bitwise(a, b, |a, b| a | b)), "bitwise or", "12 10 bit-or" => "14";
    "ss" Two(overlay), "lay the top over it, line by line; spaces let it show", r#""abcd" "x y" bit-or"# => r#""xbyd""#;
}
command! { "¤" "xor" deep() op(Binary(Xor)) inverse("xor");
    also "bitwise xor, exclusive or, bit xor, ^, ⊕";
    "nn" Two(|a, b| bitwise(a, b, |a, b| a ^ b)), "bitwise exclusive or", "12 10 xor" => "6";
    "ss" Two(unshared), "the characters of each that are not in the other", r#""abc" "cd" xor"# => r#""abd""#;
}
fn bitwise(left: &Value, right: &Value, combine: fn(&IBig, &IBig) -> IBig) -> Result<Value> {
    let (left, right) = (floor(left)?, floor(right)?);
    Value::integer(combine(left.whole()?.as_ref(), right.whole()?.as_ref()))
}
