//! `antgolf post`.

use insta::assert_snapshot;
use itertools::Itertools;

use crate::Desk;
use crate::common::{Ran, has, run};

#[test]
fn a_passing_entry_gets_its_heading_code_and_explanation() {
    let desk = Desk::new();
    desk.write("a.antw", "map dup mul end sum # words cost nothing\n");
    assert_snapshot!(desk.run(&["post", "squares.txt", "a.antw"]).out);
    let chosen = desk.run(&["post", "squares.txt", "a.antw", "--case", "4"]);
    assert!(chosen.out.contains(" 385\n"));
}

#[test]
fn glyphs_beyond_ascii_get_a_hex_dump() {
    let entry = "golf/ant-cube/entries/builtin.ant";
    let byte = run(&["convert", entry, "--to", "glyphs"]).out;
    let post = run(&["post", "golf/ant-cube", entry]).out;
    assert!(post.starts_with(&format!("# Antgolf, 1 byte\n\n```text\n{byte}```\n")));
    let mut convert = crate::antgolf();
    let raw = convert
        .args(["convert", entry, "--to", "bytes"])
        .output()
        .unwrap()
        .stdout;
    assert!(post.contains(&format!("\n00000000: {:02x}  ", raw[0])));
}

#[test]
fn a_failing_or_broken_entry_is_refused() {
    let desk = Desk::new();
    for (code, why) in [("range sum", "passes 1 of 4"), ("bogus", "unknown word")] {
        desk.write("a.antw", code);
        let ran = desk.run(&["post", "squares.txt", "a.antw"]);
        assert_eq!((ran.status, ran.out.as_str()), (1, ""));
        assert!(ran.err.contains(why), "{}", ran.err);
    }
}

#[test]
fn backticks_in_the_code_cannot_end_its_fence() {
    let desk = Desk::new();
    desk.write("a.ant", "M:*]S\"\n````\n</pre>\"x");
    let post = desk.run(&["post", "squares.txt", "a.ant"]).out;
    assert!(
        post.contains("\n`````text\nM:*]S\"\n````\n</pre>\"x\n`````\n"),
        "{post}"
    );
    assert_eq!(post.matches("`````").count(), 8);
}

#[test]
fn another_language_gets_its_flags_penalty_and_true_bytes() {
    if !has(&["perl"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("a.pl", b"$_*=($_+1)*(2*$_+1)/6#\xe9\x1b\n");
    desk.write("a.pl.toml", "flags = \"-p\"\npenalty = 1\n");
    assert_snapshot!(
        desk.run(&["post", "squares.txt", "a.pl", "--no-sandbox"])
            .out
    );
}

/// The text of the first code block after these words, as a page that trims its lines gives it.
fn copied(post: &str, after: &str) -> String {
    let block = post
        .split_once(after)
        .unwrap()
        .1
        .split("```")
        .nth(1)
        .unwrap();
    block.lines().skip(1).map(str::trim_end).join("\n")
}

#[cfg(unix)]
#[test]
fn the_command_and_the_words_of_a_post_give_the_answer_when_copied() {
    let long = "Zq'x ~".repeat(11);
    let answers = [
        ("\"was be his\"".to_owned(), "", "was be his".to_owned(), ""),
        ("\" \"".into(), "", " ".into(), ""),
        ("\"\\n\" add".into(), "a", "a\n".into(), ""),
        (
            "\"█ \\n~ \\n\\n█\" add".into(),
            "-a'",
            "-a'█ \n~ \n\n█".into(),
            "",
        ),
        ("dup add".into(), "12", "1212".into(), "--text"),
        ("length".into(), "\t\u{200b}$x", "4".into(), ""),
        (format!("{long:?} dup add add"), &long, long.repeat(3), ""),
    ];
    for (words, input, output, flag) in answers {
        let desk = Desk::new();
        desk.write("a.antw", &words);
        let case = serde_json::json!({"input": [input], "output": output});
        desk.write("t.jsonl", case.to_string());
        let ran = desk.run(&["post", "t.jsonl", "a.antw"]);
        assert_eq!(ran.status, 0, "{}", ran.err);
        let command = copied(&ran.out, "To run it");
        assert_eq!(command.contains("--text"), flag == "--text", "{command}");
        let script = command.replacen("antgolf", env!("CARGO_BIN_EXE_antgolf"), 1);
        let printed = Ran::of(assert_cmd::Command::new("sh").args(["-c", &script]));
        assert_eq!(printed.out, format!("{output}\n"), "{command}");
        let again = run(&[
            "run",
            "--text",
            "-w",
            &copied(&ran.out, "In words"),
            "--",
            input,
        ]);
        assert_eq!(again.out, printed.out);
        assert!(
            command.lines().all(|line| line.chars().count() <= 80),
            "{command}"
        );
    }
}

#[test]
fn white_space_that_matters_gets_a_warning_and_a_hex_dump() {
    let desk = Desk::new();
    desk.write("t.txt", "a -> 2\n");
    for (glyphs, is_fragile) in [("L 1+ ", false), ("x2P' ", true), ("x2P'\n\n", true)] {
        desk.write("a.ant", glyphs);
        let post = desk.run(&["post", "t.txt", "a.ant"]).out;
        assert!(post.starts_with("# Antgolf"));
        assert_eq!(
            post.contains("that matters.") && post.contains("Hex dump"),
            is_fragile,
            "{post}"
        );
    }
}

#[test]
fn a_post_fits_80_columns_and_a_huge_one_is_warned_of() {
    let ran = run(&[
        "post",
        "golf/ant-cube",
        "golf/ant-cube/entries/no-builtin.antw",
    ]);
    assert!(ran.out.lines().count() > 40 && ran.err.is_empty());
    assert!(
        ran.out.lines().all(|line| line.chars().count() <= 80),
        "{}",
        ran.out
    );
    let desk = Desk::new();
    desk.write(
        "a.antw",
        "map dup mul end sum".to_owned() + &" inc dec".repeat(500),
    );
    let ran = desk.run(&["post", "squares.txt", "a.antw"]);
    assert!(ran.status == 0 && ran.err.contains("30,000"), "{}", ran.err);
}

#[test]
fn a_flag_with_a_comma_stays_out_of_the_heading() {
    if !has(&["perl"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("a.pl", "$_*=($_+1)*(2*$_+1)/6");
    desk.write("a.pl.toml", "flags = \"-pF,\"\n");
    let post = desk
        .run(&["post", "squares.txt", "a.pl", "--no-sandbox"])
        .out;
    assert!(
        post.starts_with("# Perl, 21 bytes\n") && post.contains("Run with `-pF,`."),
        "{post}"
    );
}

#[test]
fn dollars_in_a_report_are_code_which_mathjax_leaves_alone() {
    let desk = Desk::new();
    desk.write("$$x$$.antw", "map dup mul end sum");
    let report = desk
        .run(&["verify", "squares.txt", "$$x$$.antw", "--markdown"])
        .out;
    assert!(report.contains("| `$$`x`$$`.antw |"), "{report}");
}
