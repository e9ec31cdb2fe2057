//! Fixed output, sequences and random output.

use crate::common::Ran;
use crate::support::{Scratch, can_run, run};

fn made(kind: &str, text: &str) -> Scratch {
    let scratch = Scratch::empty();
    let mut new = assert_cmd::Command::from_std(scratch.antgolf(&["new", ".", "--kind", kind]));
    assert_eq!(Ran::of(new.write_stdin(text)).status, 0);
    scratch
}

#[test]
fn a_fixed_output_is_a_file() {
    let by_name = Scratch::empty().file("output.txt", "Hello, World!\r\n");
    for scratch in [made("fixed", "Hello, World!\n"), by_name] {
        let scratch = scratch
            .entry("right.antw", r#""Hello, World!""#)
            .entry("wrong.antw", r#""World!""#);
        let verdicts = scratch.verdicts(&[]);
        verdicts.assert_passes("right.antw");
        verdicts.assert_is("wrong.antw", "fail", "character 1");
        assert!(
            run(scratch.antgolf(&["post", ".", "entries/right.antw"]))
                .out
                .starts_with("# Antgolf")
        );
    }
}

#[test]
fn a_file_beside_a_stored_table_changes_nothing() {
    let scratch = Scratch::with_table("1 -> 2\n").file("output.txt", "log");
    scratch
        .entry("a.antw", "inc")
        .verdicts(&[])
        .assert_passes("a.antw");
    let scratch = Scratch::empty().file("cases.csv", "Input,Output\n1,2\n5,6\n");
    scratch
        .entry("a.antw", "inc")
        .verdicts(&[])
        .assert_passes("a.antw");
}

const FOREVER: &str = "0 while 1 do inc dup square print end";

#[test]
fn a_sequence_may_be_given_in_any_one_of_four_ways() {
    let ways = [
        ("square", "from-1"),
        ("inc square", "from-0"),
        ("range square", "first-n"),
        (FOREVER, "forever"),
    ];
    let scratch = made("sequence", "1, 4, 9, 16, 25, ...");
    for (code, way) in ways {
        scratch.write(&format!("entries/{way}.antw"), code);
    }
    let scratch = scratch
        .entry("wrong.antw", "inc square 20 smaller")
        .entry("list.antw", "5 range square")
        .entry("named.antw", "square")
        .entry("named.antw.toml", "sequence = 'from-0'");
    let verdicts = scratch.verdicts(&[]);
    for (_, way) in ways {
        verdicts.assert_passes(&format!("{way}.antw"));
        assert_eq!(verdicts.get(&format!("{way}.antw"))["sequence"], way);
    }
    assert_eq!(verdicts.get("wrong.antw")["passed"], 4);
    verdicts.assert_is("list.antw", "fail", "for ever");
    verdicts.assert_is("named.antw", "fail", "wrong output");
    let post = run(scratch.antgolf(&["post", ".", "entries/from-0.antw"])).out;
    assert!(post.contains("counting from 0"), "{post}");
    let search = run(scratch.antgolf(&["search", ".", "--max-bytes=1"]));
    assert!(
        search.out.contains("square") && search.err.contains("from 1"),
        "{}",
        search.err
    );
}

#[test]
fn an_endless_program_need_not_flush_its_output() {
    if can_run(&["cc"]) {
        let scratch = made("sequence", "1 4 9 16").entry(
            "a.c",
            r#"main(i){for(;i<9;i++)printf("%d\n",i*i);pause();}"#,
        );
        scratch.write("entries/a.c.toml", "sequence = 'forever'");
        scratch.verdicts(&["--timeout=60"]).assert_passes("a.c");
    }
}

#[test]
fn every_allowed_answer_must_turn_up_and_no_other() {
    let scratch = made("random", "1\n2\n3\n4\n5\n6\n")
        .entry("die.antw", "6 range random")
        .entry("four.antw", "4")
        .entry("five.antw", "5 range random")
        .entry("seven.antw", "7 range random");
    let verdicts = scratch.verdicts(&[]);
    verdicts.assert_passes("die.antw");
    verdicts.assert_is("four.antw", "fail", "never gave 1, 2, 3, 5, 6");
    verdicts.assert_is("five.antw", "fail", "never gave 6");
    assert_eq!(verdicts.get("seven.antw")["failures"][0]["actual"], "7");
    assert_eq!(
        run(scratch.antgolf(&["post", ".", "entries/four.antw"])).status,
        1
    );
    for arguments in [&["search", "."][..], &["shorten", ".", "entries/die.antw"]] {
        let ran = run(scratch.antgolf(arguments));
        assert!(
            ran.status == 2 && ran.err.contains("random output"),
            "{}",
            ran.err
        );
    }
    let mut repl = assert_cmd::Command::from_std(scratch.antgolf(&[]));
    let shown = Ran::of(repl.write_stdin(":challenge .\n4\n:verify\n")).out;
    assert!(shown.contains("never gave"), "{shown}");
}

#[test]
fn seeding_with_the_time_is_allowed() {
    if can_run(&["perl"]) {
        made("random", "0\n1\n")
            .entry("a.pl", "print time%2")
            .verdicts(&[])
            .assert_passes("a.pl");
    }
}
