//! Names for values, and the numbered registers that they stand for.

use antgolf::{Program, Spelling};
use itertools::Itertools;

use crate::{compile, result};

fn error(words: &str) -> String {
    let error = Program::compile(words, Spelling::Words).err();
    error.unwrap().to_string()
}

#[test]
fn the_most_used_name_takes_the_register_unless_the_program_does() {
    for (words, plain) in [
        ("=a =b b b a", "0 store-at store load load 0 load-at"),
        ("=a load a", "0 store-at load 0 load-at"),
        ("=a a =b 0 load-at", "store load 1 store-at 0 load-at"),
        (
            "=a a =b each b",
            "store load 0 store-at each block 0 load-at end",
        ),
    ] {
        assert_eq!(compile(words).bytes(), compile(plain).bytes(), "{words}");
    }
}

#[test]
fn a_name_holds_through_loops_blocks_and_calls() {
    let fibonacci = "0 =a 1 =b for a b add b =a =b end a";
    assert_eq!(result(fibonacci, &["100"]), "354224848179261915075");
    assert_eq!(
        result("=n 2 =k 3 map k mul n add end", &["10"]),
        "[12, 14, 16]"
    );
    let calls =
        "0 =x 0 =calls 3 function calls inc =calls if item dec recurse end end x x x x calls";
    assert_eq!(result(calls, &[]), "4");
    assert_eq!(result("0 if 1 =a 2 =b end [a b]", &[]), "[0, 0]");
}

#[test]
fn a_name_hides_a_command_only_from_where_it_is_set() {
    assert_eq!(result("[1 2] sum =sum sum sum mul", &[]), "9");
    assert!(error("total 1 =total").starts_with("unknown word `total`"));
    assert!(error("1 =total totl").ends_with("did you mean `total`?"));
    assert_eq!(error("1 =end"), "`end` cannot be a name at 1:3");
}

#[test]
fn there_are_256_numbered_registers() {
    let set = |count: usize| (0..count).map(|it| format!("{it} =n{it} ")).join("");
    let all = (0..257).map(|it| format!("n{it}")).join(" ");
    assert_eq!(result(&format!("{}[{all}] sum", set(257)), &[]), "32896");
    assert!(error(&set(258)).starts_with("there are more names than registers"));
    for number in ["256", "-1"] {
        assert!(result(&format!("{number} load-at"), &[]).contains("from 0 to 255"));
    }
}

#[test]
fn a_computed_register_never_passes_for_a_name() {
    let stores = "1 =a 2 =b 99 input store-at a a add b add";
    let loads = "1 =a 2 =b a a input load-at";
    let runs = r#"1 =a "9 0#►" run a"#;
    for words in [stores, loads, runs] {
        let clash = result(words, &["0"]);
        assert!(
            clash.starts_with("error: a name clashes with a computed number in register 0"),
            "{clash}"
        );
    }
    assert_eq!(result(stores, &["1"]), "4");
    assert_eq!(compile(stores).glyphs(), "1£2 0#►99I#►¥¥+0#◄+");
    let in_turn = "1 =a 2 =b a a b 7 input store-at input load-at add";
    assert_eq!(result(in_turn, &["0"]), "9");
}
