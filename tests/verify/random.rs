//! `--random`: generators, references and shrinking.

use crate::support::{Scratch, can_run};

const SETTINGS: &str = "generator = 'generator.antw'\nreference = 'right.antw'";

/// Doubling, with an entry that is wrong from 30 up.
fn doubling() -> Scratch {
    Scratch::with_table("1 -> 2\n2 -> 4\n")
        .file("challenge.toml", SETTINGS)
        .file("generator.antw", "100 mul random")
        .entry("right.antw", "2 mul")
        .entry("wrong.antw", "30 mod 2 mul")
}

#[test]
fn a_number_shrinks_to_a_small_one_that_fails() {
    let verdicts = doubling().verdicts(&["--random", "50", "--seed", "3"]);
    let (right, wrong) = (verdicts.get("right.antw"), verdicts.get("wrong.antw"));
    assert_eq!(
        [&right["passed"], &right["random_passed"], &wrong["passed"]],
        [2, 50, 2]
    );
    let failure = &wrong["failures"][0];
    assert_eq!(
        [&failure["input"], &failure["expected"], &failure["actual"]],
        ["30", "60", "0"]
    );
    assert!(failure["line"].is_null() && wrong["rank"].is_null());
}

#[test]
fn shrinking_stays_within_what_the_known_inputs_show() {
    let verdicts = Scratch::with_table("[1, 2, 3] -> 6\n[3, 2, 1] -> 6\n")
        .file("challenge.toml", SETTINGS)
        .file("generator.antw", "3 add map 90 random end")
        .entry("right.antw", "sum")
        .entry("wrong.antw", "6")
        .verdicts(&["--random", "20", "--seed", "3"]);
    // Neither the table nor the generator has a zero, or a list of under three.
    assert_eq!(
        verdicts.get("wrong.antw")["failures"][0]["input"],
        "[1, 1, 1]"
    );
}

#[test]
fn the_seed_is_printed_and_repeats_the_run() {
    let scratch = doubling();
    let first = scratch.verify(&["--random", "20"]).out;
    let seed = first
        .split_once("--seed ")
        .unwrap()
        .1
        .lines()
        .next()
        .unwrap();
    assert_eq!(
        scratch.verify(&["--random", "20", "--seed", seed]).out,
        first
    );

    let original = |seed| {
        scratch
            .verdicts(&["--random", "20", "--seed", seed])
            .get("wrong.antw")["failures"]
            .clone()
    };
    assert!(
        ["2", "3", "4"]
            .into_iter()
            .any(|seed| original(seed) != original("1"))
    );
}

#[test]
fn the_reference_may_be_in_any_language() {
    if can_run(&["perl"]) {
        let scratch = doubling().file("challenge.toml", SETTINGS.replace("right.antw", "right.pl"));
        let verdicts = scratch
            .file("right.pl", "print 2*<>")
            .verdicts(&["--random", "10"]);
        verdicts.assert_passes("right.antw");
        assert_eq!(verdicts.get("wrong.antw")["failures"][0]["input"], "30");
    }
}

#[test]
fn a_fault_in_the_challenge_is_not_blamed_on_an_entry() {
    let faults = [
        ("challenge.toml", "", "has no generator"),
        (
            "challenge.toml",
            "generator = 'generator.antw'",
            "no `reference`",
        ),
        (
            "generator.antw",
            "1 0 div",
            "at size 1, the generator met an error",
        ),
        ("generator.antw", "print", "left no inputs"),
        (
            "entries/right.antw",
            "0 div",
            "the reference fails on the random input",
        ),
    ];
    for (file, content, why) in faults {
        let ran = doubling().file(file, content).verify(&["--random", "5"]);
        assert!(ran.status == 2 && ran.err.contains(why), "{}", ran.err);
    }
}

#[test]
fn among_several_challenges_some_may_lack_a_generator() {
    let ran = Scratch::empty()
        .file("a/cases.txt", "1 -> 2\n")
        .file("a/entries/right.antw", "inc")
        .file("b/cases.txt", "1 -> 2\n")
        .file("b/entries/right.antw", "inc")
        .file("b/challenge.toml", SETTINGS)
        .file("b/generator.antw", "input")
        .verify(&["--random", "7", "--json"]);
    let challenges = &ran.json()["challenges"];
    assert_eq!(
        [
            &challenges[0]["random_cases"],
            &challenges[1]["random_cases"]
        ],
        [0, 7]
    );
    assert!(
        ran.status == 0 && ran.err.contains("1 of the 2 challenges have no generator"),
        "{}",
        ran.err
    );
}
