//! `antgolf post`.

use insta::assert_snapshot;
use itertools::Itertools;

use crate::Desk;
use crate::common::{has, run};

#[test]
fn a_passing_entry_gets_its_heading_code_and_explanation() {
    let desk = Desk::new();
    desk.write("a.antw", "map dup mul end sum # words cost nothing\n");
    assert_snapshot!(desk.run(&["post", "squares.txt", "a.antw"]).out);
    let chosen = desk.run(&["post", "squares.txt", "a.antw", "--case", "4"]);
    assert!(chosen.out.contains(" 385\n"));
}

#[test]
fn glyphs_beyond_ascii_are_said_to_be_a_byte_each() {
    let entry = "golf/ant-cube/entries/builtin.ant";
    let byte = run(&["convert", entry, "--to", "glyphs"]).out;
    let post = run(&["post", "golf/ant-cube", entry]).out;
    assert!(post.starts_with(&format!("# Antgolf, 1 byte\n\n```text\n{byte}```\n")));
    assert!(post.contains("Each glyph is one byte") && !post.contains("00000000"));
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
    assert_eq!(post.matches("`````").count(), 4);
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

#[test]
fn every_post_has_its_code_once_and_each_glyph_explained_once() {
    let golf = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("golf");
    for name in [
        "luhn",
        "deadfish",
        "spiral-matrix",
        "pad-with-sums",
        "van-eck",
    ] {
        let folder = golf.join(name).display().to_string();
        let entry = format!("{folder}/entries/golfed.antw");
        let glyphs = run(&["convert", &entry, "--to", "glyphs"]).out;
        let post = run(&["post", &folder, &entry]).out;
        assert_eq!(post.matches(glyphs.trim_end()).count(), 1, "{post}");
        let steps = post.split_once("## Explanation").unwrap().1.lines();
        let explained = steps
            .skip(3)
            .filter_map(|line| line.split_whitespace().next());
        let mut wanted = glyphs.chars().filter(|it| !it.is_whitespace()).peekable();
        for glyph in explained.flat_map(str::chars) {
            wanted.next_if_eq(&glyph);
        }
        assert_eq!(wanted.next(), None, "{post}");
    }
}

#[test]
fn a_long_program_has_several_steps_to_a_line_and_its_own_names() {
    let desk = Desk::new();
    let words = "=n 0 =total n for item dup mul total add =total total 0 less if 0 =total end end
        total 7 add 7 sub 3 mul 3 div";
    desk.write("a.antw", words);
    assert_snapshot!(desk.run(&["post", "squares.txt", "a.antw"]).out);
}

#[test]
fn an_entry_is_explained_as_it_is_called() {
    let desk = Desk::new();
    desk.write("t.txt", "0\n1\n4\n9\n");
    desk.write("a.antw", "square");
    let post = desk
        .run(&[
            "post", "t.txt", "a.antw", "--kind", "sequence", "--case", "4",
        ])
        .out;
    assert!(post.contains("counting from 0"), "{post}");
    let stacks = post
        .lines()
        .filter(|it| it.contains("(input)") || it.contains("square"));
    assert_eq!(
        stacks
            .filter_map(|it| it.split(' ').next_back())
            .collect_vec(),
        ["3", "9"]
    );
}

#[test]
fn a_link_without_its_table_is_warned_of() {
    let desk = Desk::new();
    let cases = (0..2000_u64).map(|n| format!("{} -> {}", n * 7919, n * 7919 + 1));
    desk.write("t.txt", cases.collect_vec().join("\n"));
    desk.write("a.antw", "inc");
    let ran = desk.run(&["post", "t.txt", "a.antw", "--site", "http://localhost/"]);
    assert!(ran.out.contains("Try it online") && ran.out.len() < 500);
    assert!(ran.err.contains("leaves the table out"), "{}", ran.err);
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
            post.contains("that matters.") && post.contains("00000000: "),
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
    assert!(ran.out.lines().count() < 30 && ran.err.is_empty());
    assert!(
        ran.out.lines().all(|line| line.chars().count() <= 80),
        "{}",
        ran.out
    );
    let desk = Desk::new();
    desk.write(
        "a.antw",
        "map dup mul end sum".to_owned() + &" inc dec".repeat(3000),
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
