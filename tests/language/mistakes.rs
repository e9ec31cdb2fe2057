//! What golfers have reported as wrong in other languages.

use antgolf::{Limits, Program, Spelling};

use crate::common::run;
use crate::{check, compile};

#[test]
fn big_numbers_stay_exact() {
    check(
        "
        9999999999999999 sqrt floor => 99999999
        100000000000000000000001 3 div 3 mul => 100000000000000000000001
        ",
    );
}

#[test]
fn a_whole_quotient_is_an_integer() {
    check(
        "
        8 2 div is-square => 1
        [0 1 2 3 9] 8 2 div at => 9
        ",
    );
}

#[test]
fn a_computed_list_sorts_as_the_literal_does() {
    check(
        r#"
        "ca" each wrap sort => [["a"], ["c"]]
        [["c"] ["a"]] sort => [["a"], ["c"]]
        "#,
    );
}

#[test]
fn rotating_and_appending_take_linear_work() {
    let mut limits = Limits::default();
    limits.steps = Some(2_000_000);
    let output = |words| antgolf::run(&compile(words), &[], &limits).output;
    assert_eq!(
        output("9 range 100000 for rotate-left"),
        "[2, 3, 4, 5, 6, 7, 8, 9, 1]\n"
    );
    assert_eq!(
        output("[] store 50000 for load item append store end load length"),
        "50000\n"
    );
    assert_eq!(
        output(r#""a" 50000 mul 50000 for item "b" assign end unique"#),
        "b\n"
    );
    assert_eq!(output("[] 100000 for item append end length"), "100000\n");
    assert_eq!(output(r#""" 100000 for "ab" add end length"#), "200000\n");
    assert_eq!(
        output("50000 range 50000 for index 0 assign end sum"),
        "0\n"
    );
}

#[test]
fn every_loop_reads_a_number_as_one_to_n() {
    check(
        "
        5 map end => [1, 2, 3, 4, 5]
        5 filter end => [1, 2, 3, 4, 5]
        5 sort-by end => [1, 2, 3, 4, 5]
        ",
    );
}

#[test]
fn a_modifier_takes_a_block_or_another_modifier() {
    check(
        "
        [2 3] each map square end => [[1, 4], [1, 4, 9]]
        [[1 2] [3 4]] each fold sub => [-1, -1]
        [[[1 2]] [[3 4]]] each each reverse => [[[2, 1]], [[4, 3]]]
        ",
    );
}

#[test]
fn errors_are_short_and_give_the_position() {
    let ran = run(&["run", "-w", "1 0 div"]);
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
    assert!(
        ran.err.contains("division by zero") && ran.err.contains("-w:1:5"),
        "{}",
        ran.err
    );
    assert!(ran.err.lines().count() < 10);

    let ran = run(&["run", "-w", "dup revrse"]);
    assert!(
        ran.err.contains("-w:1:5") && ran.err.contains("did you mean `reverse`?"),
        "{}",
        ran.err
    );
}

#[test]
fn a_glyph_outside_the_code_page_is_an_error() {
    let error = Program::compile("Ж\"é\"", Spelling::Glyphs)
        .err()
        .unwrap()
        .to_string();
    assert!(
        error.starts_with("`é` (U+00E9) is not in the code page at 1:3"),
        "{error}"
    );
}

#[test]
fn words_come_back_from_their_bytes() {
    let words =
        r#"[1, -2, 300] each block 2.5 mul "Hello, World" add end while dup do 1000 10 pop end"#;
    let back = Program::compile(compile(words).bytes(), Spelling::Bytes).unwrap();
    assert_eq!(back.words(), words);
}

#[test]
fn floor_and_ceiling_of_a_power_are_right() {
    check(
        "
        627327789329 3/2 power floor => 496868871649466360
        10 27 power 1 sub 2/3 power floor => 999999999999999999
        10 27 power 1 add 2/3 power ceiling => 1000000000000000001
        10 27 power 1 sub reciprocal -2/3 power floor => 999999999999999999
        1 10 30 power reciprocal sub sqrt floor => 0
        1 10 30 power reciprocal add 1/3 power ceiling => 2
        10 40 power 1 sub 1/20 power floor => 99
        ",
    );
}

#[test]
fn floats_are_rounded_correctly_and_so_alike_everywhere() {
    check(
        "
        0.259 sin => 0.2561140335348204
        1 exp => 2.718281828459045
        ",
    );
}

#[test]
fn no_command_swallows_an_error() {
    check(
        "
        [100.125 2] longest => error: needs a whole number, in `longest` of [100.125, 2]
        [100.125 2] shortest => error: needs a whole number, in `shortest` of [100.125, 2]
        ",
    );
}

#[test]
fn a_group_number_ends_at_its_last_digit() {
    check(r#""ab" "(a)" "$1x" replace-matches => axb"#);
}

#[test]
fn a_repetition_reaches_back_past_flags() {
    check(r#""aab" "a(?i)*B" matches => ["aab"]"#);
}

#[test]
fn arguments_are_swapped_before_going_into_a_list() {
    check(
        r#"
        [0 1] "12" drop => ["12", "2"]
        [0 1] "12" take => ["", "1"]
        "#,
    );
}
