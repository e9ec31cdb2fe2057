//! Bad input gets one error, which names the cause and the place.

use crate::common::{run, run_with_input};

#[test]
fn errors_point_at_their_place() {
    let deep = "(".repeat(100_000);
    for (size, moves, place, message) in [
        ("3", "R U Q", "1:5", "`Q` is not a move"),
        ("3", "R’\r\nU \u{1b}", "2:3", "U+001B is not a move"),
        ("3", "R В", "1:3", "`В` (U+0412) is not a move"),
        ("3", "F (R U", "1:3", "this `(` is never closed"),
        ("3", "(R U]", "1:5", "`]` cannot close `(`"),
        ("3", "[R, U, F]", "1:6", "a comma belongs only between"),
        ("3", "R /* U", "1:3", "this comment is never closed"),
        ("3", "R\" U\"", "1:2", "`\"` is not a move"),
        ("3", "R2'3Rw", "1:1", "this has two amounts"),
        ("3", "0R", "1:1", "layers are numbered from 1"),
        ("3", "U (4Rw)0", "1:4", "a 3×3×3 cube has only 3"),
        ("1", "r", "1:1", "a 1×1×1 cube has only 1"),
        ("4", "R M", "1:3", "a 4×4×4 cube has none"),
        ("3", &deep, "1:129", "nested more than 128 deep"),
        ("1000", &"x ".repeat(9999), "1:1", "too long or too deep"),
    ] {
        let ran = run_with_input(&["cube", "--size", size, "-"], moves);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{message}");
        assert!(ran.err.contains(message), "{}", ran.err);
        assert!(ran.err.contains(&format!("moves:{place} ")), "{}", ran.err);
    }
}

#[test]
fn a_stray_character_in_a_path_is_named() {
    let ran = run(&["cube", "--walk", "^\u{a0}^v"]);
    assert_eq!(ran.status, 2);
    assert!(ran.err.contains("character 4 of the path is `v`"));
}

#[test]
fn an_unknown_encoding_is_not_guessed() {
    let ran = run_with_input(&["cube", "-"], b"R U\r\nR\x92");
    assert_eq!(ran.status, 2);
    assert!(ran.err.contains("save the file as UTF-8"), "{}", ran.err);
}

#[test]
fn wrong_usage_is_refused() {
    for (args, message) in [
        (&["--size", "0"][..], "from 1 to 1000"),
        (&["--size", "-3"], "from 1 to 1000"),
        (&["--size", "1001"], "from 1 to 1000"),
        (&["--size", "101", "--svg", "-"], "up to size 100"),
        (&["-", "--walk", "-"], "not both"),
        (&["--svg", "-", "--json"], "not both"),
        (&["--svg", "src"], "cannot write src"),
    ] {
        let ran = run(&[&["cube"], args].concat());
        assert_eq!(ran.status, 2);
        assert!(ran.err.contains(message), "{}", ran.err);
    }
}
