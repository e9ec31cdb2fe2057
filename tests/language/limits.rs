//! Each limit ends a runaway program with an error that names it.

use antgolf::Limits;

use crate::common::{run, run_with_input};
use crate::{check, compile};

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

/// Every charge also looks at the clock, so what stops on steps stops on time and at Ctrl-C.
#[test]
fn work_on_large_values_is_charged_where_it_is_done() {
    let fractions = "3 8000 power 7 4500 power div dup 1 add pair";
    for words in [
        &format!("{fractions} 500 repeat maximum"),
        &format!("{fractions} 500 repeat sort"),
        "2000 range reciprocal running-sum shuffle sort",
        "10000 range 0.5 add 80000 two-power less",
        r#""a" 6000 mul "(a?)" 300 mul "b" add matches"#,
        "40000 range 80000 two-power dec gcd",
        "100000000 scramble",
    ] {
        stops(&["--max-steps", "3000000"], words, "step limit");
    }
}

#[test]
fn a_commands_scratch_space_counts_as_memory() {
    for words in [
        r#""é" 400000 mul maximum"#,
        "200000 range unique",
        r#""ab" 200000 mul wrap transpose"#,
        r#""a" 100000 mul "(a?)" 500 mul matches"#,
    ] {
        stops(&["--max-memory", "4M"], words, "memory limit of 4 MiB");
    }
}

#[test]
fn a_run_that_ends_past_its_time_limit_is_a_time_out() {
    let mut limits = Limits::default();
    limits.time = Some(std::time::Duration::from_nanos(1));
    for words in ["6", "break", "1 0 div"] {
        let error = antgolf::run(&compile(words), &[], &limits).error.unwrap();
        assert!(error.to_string().contains("time limit"), "{words}: {error}");
    }
}

#[test]
fn recursion_through_any_block_needs_no_room_on_the_hosts_stack() {
    let deep = || {
        check(
            r#"
            if item dec recurse item add else 0 | 9000 => 40504500
            if item dec wrap map recurse end sum inc else "" length | 9000 => 9000
            if item dec both-pair recurse length first inc else "" length | 9000 => 9000
            "#,
        );
    };
    let small = std::thread::Builder::new().stack_size(512 << 10);
    small.spawn(deep).unwrap().join().unwrap();
}

/// A square would take hundreds of times these steps.
#[test]
fn changes_at_either_end_take_constant_work() {
    let mut limits = Limits::default();
    limits.steps = Some(2_000_000);
    for sequence in [
        "40000 range",
        "40000 range to-string 40000 take",
        r#""é€" 20000 mul"#,
    ] {
        for (change, left) in [
            ("while dup do drop-last end", 0),
            ("while dup do drop-first end", 0),
            ("while dup do -1 drop end", 0),
            ("while dup do 2 drop end", 0),
            ("while dup do split-first swap pop end", 0),
            ("while dup do dup drop-first swap first pop end", 0),
            (
                "store while load do load if load drop-last store end end load",
                0,
            ),
            (
                "=l 0 =a 0 =a 0 =a 0 =a while l do a l drop-last =l =a end l",
                0,
            ),
            ("wrap 40000 for 0 apply-at drop-last end first", 0),
            ("converge drop-last end", 0),
            ("40000 for rotate-left end", 40000),
            ("40000 for -2 rotate end", 40000),
            ("40000 for 1 prepend end", 80000),
            ("40000 for 1 swap concat end", 80000),
            ("40000 for 1 prepend 2 append drop-first end", 80000),
            ("40000 for dup drop-first swap first append end", 40000),
            ("40000 for dup 20000 at prepend drop-last end", 40000),
        ] {
            let words = format!("{sequence} {change} length");
            let outcome = antgolf::run(&compile(&words), &[], &limits);
            assert_eq!(
                (outcome.error, outcome.output),
                (None, format!("{left}\n")),
                "{words}"
            );
        }
    }
}
