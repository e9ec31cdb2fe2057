//! Every comparison, on an entry that prints whatever the case's input says.

use serde_json::{Value, json};

use crate::support::Scratch;

/// Each row is an expected value, an output before its final newline, and whether it passes.
#[track_caller]
fn assert_judged(flags: &[&str], rows: &[(Value, &str, bool)]) {
    let line = |(expected, output, _): &(Value, &str, bool)| {
        json!({"input": [output], "output": expected}).to_string() + "\n"
    };
    let scratch = Scratch::empty().file("cases.jsonl", rows.iter().map(line).collect::<String>());
    let verdicts = scratch.entry("echo.antw", "input").verdicts(flags);
    let failures = verdicts.get("echo.antw")["failures"].as_array().unwrap();
    for (line, (expected, output, passes)) in (1..).zip(rows) {
        let has_failed = failures.iter().any(|failure| failure["line"] == line);
        assert_eq!(!has_failed, *passes, "{output:?} for {expected}");
    }
}

#[test]
fn values_are_read_back_and_text_is_not() {
    assert_judged(
        &[],
        &[
            (json!(7), "7", true),
            (json!(7), "7\r", true),
            (json!(10), "10.0", true),
            (json!(10_000_000_000_u64), "1.0E10", true),
            (json!(0.5), ".5", true),
            (json!(0.0000001), "1e-07", true),
            (json!([1, 2]), "[1,2]", true),
            (json!([100, "1e2"]), "[ 1e2, '1e2' ]", true),
            (json!("25"), "25", true),
            (json!("a\nb"), "a\r\nb\r", true),
            (json!(""), "", true),
            (json!("25"), "25.0", false),
            (json!("2 4 6"), "2", false),
            (json!(2), "2 4 6", false),
            (json!(7), "\n7", false),
            (json!([7]), "\n[7]", false),
            (json!(7), "7\n", false),
            (json!(7), "007", false),
            (json!(7), "\"7\"", false),
            (json!(0), "", false),
            (json!(1), "1e999999999", false),
            (json!("  *"), "*", false),
            (json!("a"), "a ", false),
            (json!([1, 2]), "[2, 1]", false),
            (json!([1, 2]), "[1, \"2\"]", false),
            (json!(9_007_199_254_740_993_u64), "9007199254740992", false),
        ],
    );
}

#[test]
fn exact_takes_only_the_cell() {
    let rows = [
        (json!(10), "10", true),
        (json!(10), "10.0", false),
        (json!("a"), "a ", false),
    ];
    assert_judged(&["--compare", "exact"], &rows);
}

#[test]
fn trimmed_forgives_only_what_trails() {
    assert_judged(
        &["--compare", "trimmed"],
        &[
            (json!(" *\n**"), " *  \n** \n\n", true),
            (json!(7), "7 ", true),
            (json!(" *\n**"), "*\n**", false),
            (json!("a"), "\na", false),
            (json!("a\nb"), "a\n\nb", false),
        ],
    );
}

#[test]
fn unordered_counts_each_item() {
    assert_judged(
        &["--compare", "unordered"],
        &[
            (json!([1, 2, 2]), "[2,1,2]", true),
            (json!([1, 2]), "2\n1", true),
            (json!("12 34"), "34 12", true),
            (json!("a b\nc"), "c\na b", true),
            (json!([1, 2, 2]), "[1, 1, 2]", false),
            (json!([1, 2]), "[1, 2, 2]", false),
            (json!([[1, 2]]), "[[2, 1]]", false),
            (json!([]), "", false),
            (json!("12 34"), "21 43", false),
            (json!("stop"), "pots", false),
            (json!(12), "21", false),
        ],
    );
    assert_judged(
        &["--compare", "unordered"],
        &[
            (json!("stop"), "pots", true),
            (json!("stop"), "post!", false),
        ],
    );
}

#[test]
fn truth_is_the_same_in_every_language() {
    let falsy = ["", "0", "0.0", "[]", "False", "NIL", "none"];
    let truthy = ["1", "-1", "[0]", "True", "no"];
    let mut rows = Vec::new();
    for (outputs, truth) in [(&falsy[..], false), (&truthy[..], true)] {
        rows.extend(
            outputs
                .iter()
                .flat_map(|&output| [(json!(truth), output, true), (json!(!truth), output, false)]),
        );
    }
    assert_judged(&[], &rows);
}

#[test]
fn a_tolerance_loosens_only_numbers() {
    assert_judged(
        &["--tolerance", "0.01"],
        &[
            (json!(1.5), "1.509", true),
            (json!(1.5), "1.49", true),
            (json!([1, [2]]), "[1.001, [1.999]]", true),
            (json!("1.5 m, 2"), "1.501 m, 2.0", true),
            (json!(1.5), "1.52", false),
            (json!(1000), "1001", false),
            (json!(1.5), "nan", false),
            (json!(1.5), "NaN", false),
            (json!(1.5), "inf", false),
            (json!([1, 2]), "[1]", false),
            (json!("2 4 6"), "2", false),
            (json!("1.5 m"), "1.5 s", false),
        ],
    );
}

#[test]
fn any_alternative_passes() {
    let scratch =
        Scratch::with_table("1 -> 1 or 2\n2 -> 1 or 2\n3 -> 1 or 2\n").entry("a.antw", "input");
    let verdicts = scratch.verdicts(&[]);
    assert_eq!(verdicts.get("a.antw")["passed"], 2);
    verdicts.assert_is("a.antw", "fail", "none of the alternatives");
}

#[test]
fn a_checker_gets_the_inputs_the_expected_value_and_the_output() {
    let scratch = Scratch::with_table("4 -> 5\n9 -> 10\n")
        .file("challenge.toml", "checker = 'above.antw'")
        .file("above.antw", "input input pop input less")
        .entry("other.antw", "100 add")
        .entry("same.antw", "input");
    let verdicts = scratch.verdicts(&[]);
    verdicts.assert_passes("other.antw");
    verdicts.assert_is("same.antw", "fail", "the checker refuses it");

    scratch.write("above.antw", "1 0 div");
    scratch
        .verdicts(&[])
        .assert_is("other.antw", "fail", "the checker met an error");
    scratch.write("above.antw", "no-such-word");
    let ran = scratch.verify(&[]);
    assert!(
        ran.status == 2 && ran.err.contains("above.antw"),
        "{}",
        ran.err
    );
}

#[test]
fn an_error_is_forgiven_only_after_the_right_output() {
    let verdicts = Scratch::empty()
        .file("cases.jsonl", r#"{"input": [1], "output": false}"#)
        .entry("late.antw", "0 print 1 0 div")
        .entry("silent.antw", "1 0 div")
        .entry("endless.antw", "0 print while 1 do end")
        .entry("broken.antw", "no-such-word")
        .verdicts(&["--timeout", "0.2"]);
    verdicts.assert_passes("late.antw");
    assert!(
        verdicts.get("late.antw")["notes"][0]
            .as_str()
            .unwrap()
            .contains("ends in an error")
    );
    verdicts.assert_is("silent.antw", "fail", "zero");
    verdicts.assert_is("endless.antw", "fail", "time-out");
    verdicts.assert_is("broken.antw", "error", "no-such-word");
}
