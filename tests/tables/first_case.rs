//! `--first-input` and `--first-output`.

use std::fs;

use crate::{assert_refused, cases, common, folder, run_in};

#[test]
fn the_first_case_settles_the_shape() {
    for (table, input, output, right) in [
        ("2 ~ 4 ~ even\n3 ~ 9 ~ odd", "2", "4", ["2 -> 4", "3 -> 9"]),
        ("4 <= 2\n9 <= 3", "2", "4", ["2 -> 4", "3 -> 9"]),
        (
            "1\t2\t3\t4\n5\t6\t11\t8",
            "1\t2",
            "3",
            ["1, 2 -> 3", "5, 6 -> 11"],
        ),
        (
            "1 -> [1]  [2]\n2 -> [3]  [4]",
            "1",
            "[1]",
            ["1 -> [1]", "2 -> [3]"],
        ),
        (
            "In: 23\nOut: 2 + 3 = 5\nIn: 11\nOut: 1 + 1 = 2",
            "23",
            "5",
            ["23 -> 5", "11 -> 2"],
        ),
        (
            "x -> y (z)\nw -> v (u)",
            "x",
            "y (z)",
            [r#""x" -> y (z)"#, r#""w" -> v (u)"#],
        ),
        (
            "one -> many\ncat -> cats\nox -> oxen",
            "cat",
            "cats",
            [r#""cat" -> cats"#, r#""ox" -> oxen"#],
        ),
        (
            "a\nb\nc\n\nd\ne\nf",
            "a",
            r"b\nc",
            ["\"a\" -> b\nc", "\"d\" -> e\nf"],
        ),
    ] {
        let flags = ["--first-input", input, "--first-output", output];
        assert_eq!(cases(table, &flags), right, "{table}");
    }
}

#[test]
fn what_stands_around_the_first_case_is_taken_off_the_later_ones_that_have_it() {
    for (table, input, output, right) in [
        (
            "k = 1 -> 2 moves: UD\nk = 20 -> 11 moves: LR\n3 -> X",
            "1",
            "UD",
            &["1 -> UD", "20 -> LR", "3 -> X"][..],
        ),
        (
            "show(size([1, 2]))\n2\nsize([7])\n1",
            "[1, 2]",
            "2",
            &["[1, 2] -> 2", "[7] -> 1"],
        ),
        (
            "Truthy\n12 = 3*4\n6 = 2*3\n\nFalsy\n7",
            "12",
            "Truthy",
            &["12 -> truthy", "6 -> truthy", "7 -> falsy"],
        ),
        (
            "pairs = [\n  (3, 9),\n  (12, 144),\n  (0, 0)\n]",
            "3",
            "9",
            &["3 -> 9", "12 -> 144", "0 -> 0"],
        ),
        (
            "Take ab and you get\n*\n**\nTake cde and you get\n*\n**\n***",
            "ab",
            "*\n**",
            &["\"ab\" -> *\n**", "\"cde\" -> *\n**\n***"],
        ),
        (
            "4, 5 -> 9\n7 -> 7\n1, 2, 3 -> 6",
            "4, 5",
            "9",
            &["[4, 5] -> 9", "[7] -> 7", "[1, 2, 3] -> 6"],
        ),
        (
            "[1,4) -> 3\n[2,3] -> 2\n[0,0] -> 1",
            "[1,4)",
            "3",
            &[r#""[1,4)" -> 3"#, r#""[2,3]" -> 2"#, r#""[0,0]" -> 1"#],
        ),
        (
            "ab\ncd\nef\nBA\nDC\nFE",
            "ab",
            "BA",
            &[r#""ab" -> BA"#, r#""cd" -> DC"#, r#""ef" -> FE"#],
        ),
    ] {
        let flags = ["--first-input", input, "--first-output", output];
        assert_eq!(cases(table, &flags), right, "{table}");
    }
}

#[test]
fn what_is_foreign_to_the_first_case_is_no_part_of_the_later_ones() {
    for table in [
        "1 -> 1\n2 -> 4 as it doubles\n3 -> 9",
        "1 -> 1\n2 -> 4 = 2*2\n3 -> 9",
        "1 -> 1\n2 -> 4 [see above]\n3 -> 9",
        "1 -> 1\n2 the even prime -> 4\n3 -> 9",
        "1 -> 1\n2 -> 4\nside -> area\n3 -> 9",
        "1\n1\n\n2\n4\nthat one doubles\n\n3\n9",
        "1;2;3\n1;4;9",
    ] {
        let found = cases(table, &["--first-input=1", "--first-output=1"]);
        assert_eq!(found, ["1 -> 1", "2 -> 4", "3 -> 9"], "{table}");
    }
}

#[test]
fn words_that_come_from_the_input_stay_in_a_later_output() {
    let table = "7 -> 7\n8 -> 8\nred fox 2 -> 2 red fox";
    let found = cases(table, &["--first-input=7", "--first-output=7"]);
    assert_eq!(found[2], r#""red fox 2" -> 2 red fox"#);
}

#[test]
fn a_case_that_the_table_lacks_is_refused() {
    let args = ["cases", "-", "--first-input=7", "--first-output=8"];
    assert_refused(
        &common::run_with_input(&args, "1 -> 2"),
        "no reading starts with",
    );
    assert_refused(
        &common::run_with_input(&args[..3], "1 -> 2"),
        "--first-output",
    );
}

#[test]
fn new_writes_the_shape_down() {
    let root = folder(&[]);
    let settings = |name: &str| fs::read_to_string(root.path().join(name).join("challenge.toml"));
    run_in(root.path(), &["new", "plain"], "1: 2\n3: 4\n");
    assert!(
        settings("plain")
            .unwrap()
            .starts_with("layout = \"colon\"\n")
    );

    let args = ["new", "shown", "--first-input=2", "--first-output=4"];
    run_in(root.path(), &args, "4 <= 2\n9 <= 3\n");
    assert!(settings("shown").unwrap().contains("first-input = \"2\"\n"));
    let reading = run_in(root.path(), &["cases", "shown", "--json"], "").json();
    assert_eq!(reading["cases"][1]["output"], "9");
}

#[test]
fn a_heading_that_is_shown_as_the_output_has_its_opposite_in_the_other() {
    let table = "Lucky ones:\n7\n77\n\nThe rest:\n8\n13\n";
    let root = folder(&[]);
    let args = [
        "new",
        "luck",
        "--first-input=7",
        "--first-output=Lucky ones",
    ];
    run_in(root.path(), &args, table);
    let reading = run_in(root.path(), &["cases", "luck", "--json"], "").json();
    assert_eq!(reading["compare"], "truthy");
    assert_eq!(
        cases(table, &args[2..]),
        ["7 -> truthy", "77 -> truthy", "8 -> falsy", "13 -> falsy"]
    );
}
