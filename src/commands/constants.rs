//! Values common enough to have a short name. In words, writing the value gives the same byte.

use super::stack::push;
use crate::value::Value;

command! { "Ŧ" "ten";
    "" Constant("10"), "10", "ten" => "10";
}
command! { "ħ" "sixteen";
    "" Constant("16"), "16", "sixteen" => "16";
}
command! { "¢" "hundred";
    "" Constant("100"), "100", "hundred" => "100";
}
command! { "#π" "pi";
    "" Stack(1, |m| push(m, Value::float(std::f64::consts::PI))), "π as a float", "pi" => "3.141592653589793";
}
command! { "Ø" "empty-list";
    "" Constant("[]"), "the empty list", "empty-list" => "[]";
}
command! { "ø" "empty-string";
    "" Constant(r#""""#), "the empty string", "empty-string" => r#""""#;
}
command! { "·" "space";
    "" Constant(r#"" ""#), "a space", "space" => r#"" ""#;
}
command! { "¶" "newline";
    "" Constant(r#""\n""#), "a newline", "newline" => r#""\n""#;
}
command! { "ð" "alphabet";
    "" Constant(r#""abcdefghijklmnopqrstuvwxyz""#), "the letters a to z", "alphabet 3 take" => r#""abc""#;
}
command! { "#v" "vowels";
    "" Constant(r#""aeiou""#), "the vowels", "vowels" => r#""aeiou""#;
}
command! { "#0" "digit-string";
    "" Constant(r#""0123456789""#), "the digits 0 to 9", "digit-string" => r#""0123456789""#;
}
command! { "#ð" "alphanumerics";
    "" Constant(r#""0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz""#), "the digits, then A to Z, then a to z", "alphanumerics length" => "62";
}
command! { "#~" "printable";
    "" Constant(r##"" !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~""##), "printable ASCII, from the space to ~", "printable length" => "95";
}
