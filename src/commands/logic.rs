//! Comparisons, truth and bits.

use dashu_int::IBig;

use crate::value::number::{floor, modulo};
use crate::value::{Result, Value};

fn test(left: Value, right: Value, holds: fn(&Value, &Value) -> bool) -> Result<Value> {
    left.visit()?;
    Ok(holds(&left, &right).into())
}

command! { "=" "equal" deep() fast(Binary(Equal));
    "xx" Two(|a, b| test(a, b, Value::eq)), "whether equal, item by item", "[1 2 1] 1 equal" => "[1, 0, 1]";
}
command! { "╪" "unequal" deep() fast(Binary(Unequal));
    "xx" Two(|a, b| test(a, b, Value::ne)), "whether not equal, item by item", "[1 2 1] 1 unequal" => "[0, 1, 0]";
}
command! { "≡" "same" fast(Binary(Equal));
    "aa" Two(|a, b| test(a, b, Value::eq)), "whether equal as wholes", "[1 2] [1 2] same" => "1";
}
command! { "<" "less" deep() fast(Binary(Less));
    "nn" Two(|a, b| test(a, b, Value::lt)), "whether less", "1 2 less" => "1";
    "ss" Two(|a, b| test(a, b, Value::lt)), "whether it sorts before", r#""ab" "b" less"# => "1";
}
command! { ">" "greater" deep() fast(Binary(Greater));
    "nn" Two(|a, b| test(a, b, Value::gt)), "whether greater", "1 2 greater" => "0";
    "ss" Two(|a, b| test(a, b, Value::gt)), "whether it sorts after", r#""b" "ab" greater"# => "1";
}
command! { "≤" "at-most" deep() fast(Binary(AtMost));
    "nn" Two(|a, b| test(a, b, Value::le)), "whether less or equal", "2 2 at-most" => "1";
    "ss" Two(|a, b| test(a, b, Value::le)), "whether it sorts no later", r#""b" "a" at-most"# => "0";
}
command! { "≥" "at-least" deep() fast(Binary(AtLeast));
    "nn" Two(|a, b| test(a, b, Value::ge)), "whether greater or equal", "1 2 at-least" => "0";
    "ss" Two(|a, b| test(a, b, Value::ge)), "whether it sorts no earlier", r#""a" "a" at-least"# => "1";
}
command! { "▲" "larger" deep() fast(Binary(Larger));
    "nn" Two(|a, b| a.visit().map(|()| a.max(b))), "the larger of two", "[1 5] 3 larger" => "[3, 5]";
    "ss" Two(|a, b| a.visit().map(|()| a.max(b))), "the one that sorts last", r#""a" "b" larger"# => r#""b""#;
}
command! { "▼" "smaller" deep() fast(Binary(Smaller));
    "nn" Two(|a, b| a.visit().map(|()| a.min(b))), "the smaller of two", "[1 5] 3 smaller" => "[1, 3]";
    "ss" Two(|a, b| a.visit().map(|()| a.min(b))), "the one that sorts first", r#""a" "b" smaller"# => r#""a""#;
}

command! { "¦" "divisible" deep() fast(Binary(Divisible));
    "nn" Two(divisible), "whether it is a multiple of the top", "15 [3 4 5] divisible" => "[1, 0, 1]";
}
command! { "ε" "is-even" deep() fast(Right(Divisible, 2));
    "n" One(|a| divisible(a, Value::Int(2))), "whether it is even", "4 is-even" => "1";
}
fn divisible(number: Value, divisor: Value) -> Result<Value> {
    // The only multiple of 0 is 0.
    let rest = match divisor.is_truthy() {
        true => modulo(&number, &divisor)?,
        false => number,
    };
    Ok((!rest.is_truthy()).into())
}

command! { "!" "not" fast(Right(Equal, 0));
    "a" One(|a| Ok((!a.is_truthy()).into())), "whether it is false: 0, \"\" or []", "[] not" => "1";
}
command! { "&" "and" fast(Binary(And));
    "aa" Two(|a, b| Ok(if a.is_truthy() { b } else { a })), "the first if it is false, else the second", "2 3 and" => "3";
}
command! { "V" "or" fast(Binary(Or));
    "aa" Two(|a, b| Ok(if a.is_truthy() { a } else { b })), "the first if it is true, else the second", r#""" 3 or"# => "3";
}

command! { "Λ" "bit-and" deep() fast(Binary(BitAnd));
    "nn" Two(|a, b| bitwise(a, b, |a, b| a & b)), "bitwise and", "12 10 bit-and" => "8";
}
command! { "Ъ" "bit-or" deep() fast(Binary(BitOr));
    "nn" Two(|a, b| bitwise(a, b, |a, b| a | b)), "bitwise or", "12 10 bit-or" => "14";
}
command! { "¤" "xor" deep() fast(Binary(Xor));
    "nn" Two(|a, b| bitwise(a, b, |a, b| a ^ b)), "bitwise exclusive or", "12 10 xor" => "6";
}
fn bitwise(left: Value, right: Value, combine: fn(&IBig, &IBig) -> IBig) -> Result<Value> {
    left.visit()?;
    let (left, right) = (floor(&left)?, floor(&right)?);
    Value::integer(combine(left.whole()?.as_ref(), right.whole()?.as_ref()))
}
