//! Each shape of table is read rightly, or with a warning.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::{assert_refused, common, read};

fn tables(kind: &str) -> Vec<PathBuf> {
    let folder = format!("{}/tests/data/tables/{kind}", env!("CARGO_MANIFEST_DIR"));
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    paths
        .filter(|path| path.extension().unwrap() == "txt")
        .collect()
}

fn list(json: &Value) -> &[Value] {
    json.as_array().unwrap()
}

#[test]
fn every_sample_reads_as_its_json_and_the_plain_ones_without_a_warning() {
    for (kind, count) in [("plain", 21), ("ambiguous", 11)] {
        assert_eq!(tables(kind).len(), count);
        for path in tables(kind) {
            let reading = read(fs::read(&path).unwrap()).json();
            let cells = list(&reading["cases"]).iter().map(|case| {
                let mut cells = json!({"input": case["input"], "output": case["output"]});
                if case["accept"] != json!([]) {
                    cells["accept"] = case["accept"].clone();
                }
                cells
            });
            let right = fs::read(path.with_extension("json")).unwrap();
            let right: Value = serde_json::from_slice(&right).unwrap();
            assert_eq!(cells.collect::<Value>(), right, "{path:?}");
            if kind == "plain" {
                assert_eq!(reading["warnings"], json!([]), "{path:?}");
            }
        }
    }
}

/// A reading in the notation of `shapes.txt`.
fn described(reading: &Value) -> String {
    let joined = |texts: &Value, joint| {
        let texts: Vec<&str> = list(texts).iter().map(|it| it.as_str().unwrap()).collect();
        texts.join(joint)
    };
    let cases = list(&reading["cases"]).iter().map(|case| {
        let output = match joined(&case["accept"], " ~ ") {
            none if none.is_empty() => case["output"].as_str().unwrap().replace('\n', "\\n"),
            alternatives => alternatives,
        };
        format!("{} ==> {output}", joined(&case["arguments"], ", "))
    });
    let warnings = list(&reading["warnings"]).iter().map(|warning| {
        let (place, _) = warning.as_str().unwrap().split_once(':').unwrap();
        place.replace("line", "warns")
    });
    cases
        .chain(warnings)
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}

#[test]
fn every_shape_gets_its_reading_and_just_its_warnings() {
    let shapes = include_str!("../data/tables/shapes.txt").replace("\n==== ", "\n\0");
    let mut wrong = String::new();
    for shape in shapes.split('\0').skip(1) {
        let (name, rest) = shape.split_once('\n').unwrap();
        let (table, right) = rest.split_once("\n====\n").unwrap();
        let flags = name.split(' ').skip_while(|word| !word.starts_with("--"));
        let args: Vec<&str> = ["cases", "-", "--json"].into_iter().chain(flags).collect();
        let ran = common::run_with_input(&args, table);
        if ran.status != 0 || described(&ran.json()) != right {
            let shown = common::run_with_input(&[&args[..2], &args[3..]].concat(), table);
            wrong += &format!("\n==== {name}\n{}{}", shown.out, shown.err);
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn the_listing_shows_values_skipped_lines_and_warnings() {
    let ran = common::run_with_input(
        &["cases", "-"],
        "in -> out\n1, \"a\" -> 25\n7\n2, \"\u{1b}\" -> \"25\" or x\n",
    );
    assert!(
        ran.out
            .starts_with("2 cases (layout: arrow, compare: value)\n"),
        "{}",
        ran.out
    );
    assert!(
        ran.out
            .contains("   1  skipped (header): in -> out\n   2  1, \"a\"  "),
        "{}",
        ran.out
    );
    assert!(!ran.out.contains('\u{1b}'));
    assert!(
        ran.err.starts_with("Warning: line 3: skipped"),
        "{}",
        ran.err
    );
}

#[test]
fn a_table_of_truths_chooses_its_comparison() {
    let compare = |table| read(table).json()["compare"].clone();
    assert_eq!(compare("1 -> True\n2 -> False"), "truthy");
    assert_eq!(compare("Truthy:\n1 -> 1\nFalsy:\n2 -> 0"), "truthy");
    assert_eq!(compare(r#"{"input": [1], "output": false}"#), "truthy");
    assert_eq!(compare("1 -> 1\n2 -> 0"), "value");
    assert_eq!(compare("eurt -> true\nab -> ba"), "value");
    assert_eq!(compare(r#"{"input": [1], "output": "false"}"#), "value");
}

#[test]
fn what_cannot_be_read_is_an_error_with_its_line() {
    for (table, message) in [
        ("", "no cases"),
        (
            "[\n {\n  \"input\": [1],\n  \"output\": 2\n }\n]",
            "line 1: not JSON",
        ),
        ("input -> output\n", "no cases"),
        ("\nabc\ndef\nghi\n", "line 2: no cases found"),
        (
            "Input: 1\nOutput: 2\nInput: 3\n",
            "line 3: this input has no output",
        ),
        (
            "{\"input\": [1], \"output\": 1}\n{\"input\": [1",
            "line 2: not JSON",
        ),
        (r#"{"input": 1, "output": 1}"#, "put even one in [ ]"),
        (r#"{"input": [1], "ouptut": 1}"#, "did you mean `output`?"),
        (r#"{"input": [null], "output": 1}"#, "not null"),
        (r#"{"input": [1e999999999], "output": 1}"#, "too large"),
    ] {
        assert_refused(&read(table), message);
    }
}
