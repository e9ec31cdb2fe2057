//! The ant challenge as it ships.

use crate::common::run;
use crate::support::{Verdicts, can_run};

#[test]
fn the_builtin_wins_at_one_byte() {
    let ran = run(&[
        "verify",
        "golf/ant-cube",
        "golf/ant-cube/entries/builtin.ant",
        "--json",
    ]);
    let verdicts = Verdicts::of(&ran);
    let builtin = verdicts.get("builtin.ant");
    assert_eq!(ran.status, 0);
    assert_eq!(
        [&builtin["bytes"], &builtin["passed"], &builtin["rank"]],
        [1, 15, 1]
    );
}

#[test]
fn the_entries_in_other_languages_pass() {
    let programs = [
        ("pl", "perl"),
        ("rb", "ruby"),
        ("tcl", "tclsh"),
        ("java", "javac"),
        ("ps1", "pwsh"),
        ("pro", "swipl"),
    ];
    for (extension, _) in programs.iter().filter(|(_, program)| can_run(&[program])) {
        let entry = format!("golf/ant-cube/entries/walk.{extension}");
        let ran = run(&[
            "verify",
            "golf/ant-cube",
            &entry,
            "--timeout=60",
            "--strict",
        ]);
        assert!(
            ran.status == 0 && ran.out.contains("15 of 15"),
            "{}{}",
            ran.out,
            ran.err
        );
    }
}

#[test]
fn a_crossing_that_the_table_misses_is_caught_and_shrunk() {
    if !can_run(&["perl"]) {
        return;
    }
    let args = [
        "verify",
        "golf/ant-cube",
        "tests/data/verify/one-wrong-crossing.pl",
        "--json",
    ];
    assert_eq!(run(&args).status, 0);

    let ran = run(&[&args[..], &["--random", "200", "--seed", "1"]].concat());
    let verdicts = Verdicts::of(&ran);
    let verdict = verdicts.get("one-wrong-crossing.pl");
    assert_eq!((ran.status, &verdict["passed"]), (1, &15.into()));
    assert!(verdict["failures"][0]["line"].is_null());
    assert!(
        verdict["failures"][0]["input"].as_str().unwrap().len() <= 20,
        "{verdict}"
    );
}
