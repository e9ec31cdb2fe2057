//! Each shape of table is read rightly, or with a warning.

use std::fs;
use std::path::{Path, PathBuf};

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

/// Whether the cases are those of the table's `.json`, whose `arguments` are optional.
fn is_right(reading: &Value, table: &Path) -> bool {
    let right = fs::read(table.with_extension("json")).unwrap();
    let right: Value = serde_json::from_slice(&right).unwrap();
    let is_same = |(case, right): (&Value, &Value)| {
        ["input", "output"]
            .iter()
            .all(|key| case[key] == right[key])
            && case["accept"] == *right.get("accept").unwrap_or(&json!([]))
            && right
                .get("arguments")
                .is_none_or(|it| *it == case["arguments"])
    };
    let (cases, right) = (list(&reading["cases"]), list(&right));
    cases.len() == right.len() && cases.iter().zip(right).all(is_same)
}

#[test]
fn every_sample_reads_as_its_json_and_the_plain_ones_without_a_warning() {
    for (kind, count) in [("plain", 21), ("ambiguous", 11), ("clear", 23)] {
        assert_eq!(tables(kind).len(), count);
        for path in tables(kind) {
            let reading = read(fs::read(&path).unwrap()).json();
            assert!(is_right(&reading, &path), "{path:?}: {reading}");
            if kind == "plain" {
                assert_eq!(reading["warnings"], json!([]), "{path:?}");
            }
        }
    }
}

#[test]
fn a_doubtful_table_is_right_or_gets_its_cause_and_one_option_or_edit_settles_it() {
    const AS_IT_IS: (&str, &str) = ("", "");
    #[rustfmt::skip]
    let doubtful = [
        ("alternatives-comma", "--alternatives ', '", &["--alternatives", ", "][..], AS_IT_IS),
        ("alternatives-in-input", "this input was read as several", &[], AS_IT_IS),
        ("alternatives-spaced-lists", "--alternatives ' '", &["--alternatives", " "], AS_IT_IS),
        ("answer-between-inputs", "", &["--pattern", "{input} {output} {input}"], AS_IT_IS),
        ("matrices-side-by-side", "line 1", &["--pattern", "{input} + {input} = {output}"], AS_IT_IS),
        ("named-character", "abbreviated or described", &[], ("(space)", "\" \"")),
        ("output-in-prose", "unlike the others", &[], ("prints 1, then prints 1", "1\n       1")),
        ("output-shows-working", "holds a separator", &["--pattern", r"Input: {input}\nOutput: {_} = {output}"], AS_IT_IS),
        ("pictures-lost-gaps", "line ", &[], ("xyz", "\nxyz")),
        ("prose-labels", "", &["--pattern", r"This text:\n{input...}\nIs turned into:\n{output...}"], AS_IT_IS),
        ("sequence-terms", "--kind sequence", &["--kind", "sequence"], AS_IT_IS),
        ("two-indexings", "a second table", &["--lines", "1-8"], AS_IT_IS),
        ("two-output-columns", "holds several values", &["--pattern", "{input} -> {output}  {_}"], AS_IT_IS),
    ];
    let paths = tables("doubtful");
    assert_eq!(paths.len(), doubtful.len());
    for (name, cause, flags, (old, new)) in doubtful {
        let path = paths
            .iter()
            .find(|it| it.file_stem().unwrap() == name)
            .unwrap();
        let table = fs::read_to_string(path).unwrap();
        let said = common::run_with_input(&["cases", "-"], table.clone()).err;
        match cause {
            "" => assert!(is_right(&read(table.clone()).json(), path), "{name}"),
            cause => assert!(said.contains(cause), "{name}: {said}"),
        }
        let args = [&["cases", "-", "--json"], flags].concat();
        let mut reading = common::run_with_input(&args, table.replacen(old, new, 1)).json();
        if name == "named-character" {
            assert_eq!(reading["cases"][1]["arguments"], json!(["\" \""]));
            reading["cases"][1]["input"] = json!(" ");
        }
        assert!(is_right(&reading, path), "{name}: {reading}");
    }
}

#[test]
fn the_shapes_of_real_posts_are_right_and_the_clear_ones_get_no_warning() {
    for line in include_str!("../data/tables/posted.jsonl").lines() {
        let table: Value = serde_json::from_str(line).unwrap();
        let reading = read(table["text"].as_str().unwrap()).json();
        let (cases, right) = (list(&reading["cases"]), list(&table["cases"]));
        assert_eq!(cases.len(), right.len(), "{}: {reading}", table["name"]);
        for (case, right) in cases.iter().zip(right) {
            for (key, value) in right.as_object().unwrap() {
                assert_eq!(case[key], *value, "{}", table["name"]);
            }
        }
        if table["kind"] == "clear" {
            assert_eq!(reading["warnings"], json!([]), "{}", table["name"]);
        }
    }
}

#[test]
fn every_option_that_a_warning_suggests_settles_it() {
    let shapes = include_str!("../data/tables/shapes.txt")
        .split("\n==== ")
        .skip(1);
    let plain = shapes.filter_map(|it| it.split_once('\n').filter(|it| !it.0.contains(" --")));
    let plain = plain.map(|it| it.1.split("\n====\n").next().unwrap().to_owned());
    let doubtful = tables("doubtful")
        .into_iter()
        .map(|it| fs::read_to_string(it).unwrap());
    let mut count = 0;
    for table in plain.chain(doubtful) {
        for warning in crate::warnings(&table).lines() {
            let suggested = [" settles it", " reads it so"]
                .iter()
                .find_map(|it| warning.strip_suffix(it));
            let Some((doubt, flags)) = suggested.and_then(|it| it.split_once("; --")) else {
                continue;
            };
            let flags = shlex::split(&format!("cases - --{flags}")).unwrap();
            let args: Vec<&str> = flags.iter().map(String::as_str).collect();
            let ran = common::run_with_input(&args, table.clone());
            assert!(
                ran.status == 0 && !ran.err.contains(doubt),
                "{warning}\n{}",
                ran.err
            );
            count += 1;
        }
    }
    assert!(count > 10);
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
        let flags = name.find(" --").map_or("", |at| &name[at..]);
        let flags = shlex::split(flags).unwrap();
        let flags = flags.iter().map(String::as_str);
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

#[test]
fn a_wrong_option_is_an_error_with_its_cause() {
    for (flags, message) in [
        (["--pattern", "{inptu} {output}"], "did you mean `input`?"),
        (["--pattern", "{input}"], "expected one {output}"),
        (["--pattern", "{input}{output}"], "something between"),
        (
            ["--pattern", "{input} ~ {output}"],
            "line 1: no cases: nothing",
        ),
        (["--layout", "pattern"], "needs a pattern"),
        (["--lines", "5-2"], "a range of lines"),
        (
            ["--kind", "sequence"],
            "line 2: a sequence's inputs count up",
        ),
    ] {
        let args = [&["cases", "-"], &flags[..]].concat();
        assert_refused(&common::run_with_input(&args, "1 -> 1\n3 -> 9"), message);
    }
}

#[test]
fn an_output_in_a_posts_notation_is_its_value() {
    let shown = |table| common::run_with_input(&["cases", "-"], table).out;
    assert!(shown("1 -> 1e-5").ends_with(" 0.00001\n"));
    assert!(shown("1 -> 2^31-1").ends_with(" 2147483647\n"));
    assert!(shown("1 -> {(1, 2)}").ends_with(" [[1, 2]] or \"{(1, 2)}\"\n"));
    assert!(shown("255 -> ff\n485 -> 1e5").ends_with(" \"1e5\"\n"));
    assert!(shown("7 -> 7\n8 -> 2^3").ends_with(" \"2^3\"\n"));
    assert!(shown("1 -> 9^9999").ends_with(" \"9^9999\"\n"));
}
