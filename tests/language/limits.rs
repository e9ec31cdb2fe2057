//! Each limit ends a runaway program with an error that names it.

use crate::common::{run, run_with_input};

#[track_caller]
fn stops(flags: &[&str], words: &str, message: &str) {
    let ran = run(&[&["run", "-w", words], flags].concat());
    assert_eq!(ran.status, 1, "{words}: {}", ran.err);
    assert!(ran.err.contains(message), "{words}: {}", ran.err);
}

#[test]
fn steps() {
    for words in [
        "while 1 do end",
        "10 18 power for end",
        "first-where 0",
        "10 6 power range",
    ] {
        stops(&["--max-steps", "100000"], words, "step limit of 100000");
    }
    assert_eq!(
        run(&["run", "-w", "1 2 add", "--max-steps", "10"]).out,
        "3\n"
    );
}

#[test]
fn memory() {
    for words in [
        "10 18 power range",
        "10 18 power map end",
        "\"a\" 10 18 power mul",
        "20 permutations",
    ] {
        stops(&[], words, "memory limit of 2 GiB");
    }
    for words in [
        "while 1 dup do end",
        "[] while 1 do 1 append end",
        "\"a\" while 1 do double end",
        "while 1 do 1000 range end",
        "orbit inc",
    ] {
        stops(&["--max-memory", "1M", "0"], words, "memory limit of 1 MiB");
    }
}

#[test]
fn shared_sublists_count_in_full() {
    stops(&[], "1 100 for dup pair end", "memory limit");
}

#[test]
fn memory_is_given_back() {
    let ran = run(&[
        "run",
        "--max-memory",
        "1M",
        "-w",
        "500 sum-map 5000 range length",
    ]);
    assert_eq!(ran.out, "2500000\n");
}

#[test]
fn output() {
    stops(
        &["--max-output", "1K"],
        "while 1 do 1 print",
        "output limit of 1 KiB",
    );
}

#[test]
fn integer_size() {
    for words in [
        "9 10 12 power power",
        "10 9 power factorial",
        "10 9 power fibonacci",
        "1/3 10 7 power power",
    ] {
        stops(&[], words, "integer size limit");
    }
}

#[test]
fn call_depth() {
    stops(&[], "recurse", "call depth limit");
    stops(
        &[],
        &format!("{}1 recurse", "1 map ".repeat(120)),
        "call depth limit",
    );
}

#[test]
fn value_nesting() {
    stops(&[], "1000000 for wrap", "value nesting limit of 1000");
    let deepest = run(&["run", "-w", "1 1000 for wrap end dup add dup same"]);
    assert_eq!(deepest.out, "1\n");
    let input = "[".repeat(100_000) + &"]".repeat(100_000);
    assert!(
        run_with_input(&["run", "-w", "length"], input)
            .err
            .contains("value nesting limit")
    );
}

#[test]
fn source_nesting_and_size() {
    let folder = tempfile::tempdir().unwrap();
    for (name, source, message) in [
        (
            "blocks.antw",
            "map ".repeat(100_000),
            "source nesting limit of 128",
        ),
        (
            "modifiers.ant",
            "e".repeat(100_000),
            "source nesting limit of 128",
        ),
        (
            "lists.antw",
            "[".repeat(100_000),
            "source nesting limit of 128",
        ),
        (
            "long.ant",
            ":".repeat(2_000_000),
            "source size limit of 1 MiB",
        ),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, source).unwrap();
        let ran = run(&["run", path.to_str().unwrap()]);
        assert!(
            ran.status == 1 && ran.err.contains(message) && ran.err.len() < 2000,
            "{}",
            ran.err
        );
    }
}

#[test]
fn work_inside_a_command_is_charged() {
    for words in [
        "2 1800000 power dec to-binary",
        r#""a" 100000 mul "a*b|a" matches"#,
        r#""ab" 2000000 mul store 100000 for "a" load contains pop"#,
    ] {
        stops(&["--max-steps", "1000000"], words, "step limit");
    }
    stops(
        &["--max-memory", "10M"],
        "300000 range wrap transpose",
        "memory limit",
    );
    stops(&[], r#""a" "(a?)" 5000 mul matches"#, "at most 4096 bytes");
}
