//! `antgolf post`.

use insta::assert_snapshot;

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
