//! Values common enough to have a short name. In words, writing the value gives the same byte.

use super::stack::push;
use crate::value::Value;

command! { "Ŧ" "ten";
    also "10";
    "" Constant("10"), "10", "ten" => "10";
}
command! { "ħ" "sixteen";
    also "16";
    "" Constant("16"), "16", "sixteen" => "16";
}
command! { "¢" "hundred";
    also "100";
    "" Constant("100"), "100", "hundred" => "100";
}
command! { "#π" "pi";
    also "π, tau, circle constant";
    "" Stack(1, |m| push(m, Value::float(std::f64::consts::PI))), "π as a float", "pi" => "3.141592653589793";
}
command! { "Ø" "empty-list";
    also "nil, zilde, [], ⍬";
    "" Constant("[]"), "the empty list", "empty-list" => "[]";
}
command! { "ø" "empty-string";
    also "blank string, \"\", ''";
    "" Constant(r#""""#), "the empty string", "empty-string" => r#""""#;
}
command! { "·" "space";
    also "space character, blank";
    "" Constant(r#"" ""#), "a space", "space" => r#"" ""#;
}
command! { "¶" "newline";
    also "line feed, line break, newline character, \\n";
    "" Constant(r#""\n""#), "a newline", "newline" => r#""\n""#;
}
command! { "ð" "alphabet";
    also "lowercase alphabet, uppercase alphabet, letters, a-z, ascii_lowercase, abc, ⎕A";
    "" Constant(r#""abcdefghijklmnopqrstuvwxyz""#), "the letters a to z", "alphabet 3 take" => r#""abc""#;
}
command! { "#v" "vowels";
    also "aeiou";
    "" Constant(r#""aeiou""#), "the vowels", "vowels" => r#""aeiou""#;
}
command! { "#0" "digit-string";
    also "digit characters, 0-9, 0123456789, ⎕D";
    "" Constant(r#""0123456789""#), "the digits 0 to 9", "digit-string" => r#""0123456789""#;
}
command! { "#ð" "alphanumerics";
    also "alnum, letters and digits, base 62 digits, word characters";
    "" Constant(r#""0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz""#), "the digits, then A to Z, then a to z", "alphanumerics length" => "62";
}
command! { "#~" "printable";
    also "printable ascii, ascii characters, ascii table";
    "" Constant(r##"" !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~""##), "printable ASCII, from the space to ~", "printable length" => "95";
}
