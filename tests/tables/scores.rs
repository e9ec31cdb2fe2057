//! Entries, their `.toml` files and their scores.

use serde_json::{Value, json};

use crate::{assert_refused, folder, run_in};

fn scores(files: &[(&str, &[u8])], keys: &[&str]) -> (i32, Value) {
    let ran = run_in(folder(files).path(), &["score", ".", "--json"], "");
    let pick = |entry: &Value| keys.iter().map(|key| entry[key].clone()).collect::<Value>();
    (
        ran.status,
        ran.json().as_array().unwrap().iter().map(pick).collect(),
    )
}

#[test]
fn what_an_editor_adds_is_not_counted() {
    for (name, saved, bytes) in [
        ("a.py", &b"a\nb"[..], 3),
        ("a.py", b"\xef\xbb\xbfa\r\nb\r\n", 3),
        ("a.py", b"\xff\xfea\0\r\0\n\0b\0\r\0\n\0", 3),
        ("a.py", b"a\n\n", 2),
        ("a.py", b"a\rb", 3),
        ("a.py", "é".as_bytes(), 2),
        ("a.pl", b"\xe9\xff", 2),
        ("a.antb", b"1\r\n", 3),
        ("A.ANT", b"\xef\xbb\xbf1 2\r\n", 3),
        ("empty.ant", b"", 0),
        ("a.ant", "\"†‡\n".as_bytes(), 3),
        ("a.antw", b"# squares\r\nmap dup mul end sum\r\n", 5),
    ] {
        assert_eq!(
            scores(&[(name, saved)], &["bytes"]),
            (0, json!([[bytes]])),
            "{saved:?}"
        );
    }
}

#[test]
fn facts_cost_nothing_but_their_penalty() {
    let files: [(&str, &[u8]); 5] = [
        ("a.pl", b"1234\n"),
        (
            "a.pl.toml",
            b"flags = '-p'\npenalty = 1\nclaimed = 4\nheader = 'x'\ndate = 2016-03-14",
        ),
        ("b.txt", b"1\r\n"),
        (
            "b.txt.toml",
            b"language = 'Jelly'\nraw = true\narguments = [2, 1]",
        ),
        ("c d\u{e9}.RB", b"1"),
    ];
    let right = json!([
        ["a.pl", "Perl", 4, 5],
        ["b.txt", "Jelly", 3, 3],
        ["c dé.RB", "Ruby", 1, 1]
    ]);
    assert_eq!(
        scores(&files, &["entry", "language", "bytes", "score"]),
        (0, right)
    );
    let listing = run_in(folder(&files).path(), &["score", "a.pl", "a.pl.toml"], "").out;
    assert_eq!(
        listing,
        "score  entry  language\n    5  a.pl   Perl      4 + 1 penalty, claimed 4\n"
    );
}

#[test]
fn stray_files_are_passed_over() {
    let names = [
        "x.ant",
        ".DS_Store",
        "x.ant~",
        "#x.ant#",
        "README",
        "Readme.md",
        "Thumbs.db",
        "x.ant.bak",
        "old/y.ant",
    ];
    let files = names.map(|name| (name, &b"1"[..]));
    assert_eq!(scores(&files, &["entry"]), (0, json!([["x.ant"]])));
}

#[test]
fn a_broken_entry_is_reported_and_the_rest_are_scored() {
    for (facts, message) in [
        (
            "penalti = 1",
            "a.pl.toml, line 1: unknown key `penalti`; did you mean `penalty`?",
        ),
        ("penalty = -1", "from 0 up"),
        ("claimed = '9'", "expected a number"),
        ("input = 'argv'", "did you mean `args`?"),
        ("date = '14/03/2016'", "such as 2016-03-14"),
        ("arguments = [0, 1]", "counting from 1"),
    ] {
        let files: [(&str, &[u8]); 3] = [
            ("a.pl", b"1"),
            ("a.pl.toml", facts.as_bytes()),
            ("b.pl", b"12"),
        ];
        let (status, found) = scores(&files, &["score", "error"]);
        assert_eq!(
            (status, &found[0][0], &found[1]),
            (1, &Value::Null, &json!([2, null]))
        );
        assert!(found[0][1].as_str().unwrap().contains(message), "{found}");
    }
}

#[test]
fn a_missing_entry_is_wrong_usage() {
    assert_refused(
        &run_in(folder(&[]).path(), &["score", "x.ant"], ""),
        "x.ant: no such file",
    );
}

#[test]
fn facts_named_without_the_extension_are_reported() {
    let (status, found) = scores(&[("a.pl", b"1"), ("a.toml", b"penalty = 1")], &["error"]);
    assert_eq!(status, 1);
    assert!(
        found[1][0]
            .as_str()
            .unwrap()
            .ends_with("did you mean a.pl.toml?")
    );
}

#[test]
fn white_space_at_the_end_is_counted_and_pointed_out() {
    let listing = run_in(folder(&[("a.pl", b"1\n\n")]).path(), &["score", "."], "").out;
    assert!(
        listing.ends_with("2  a.pl   Perl      ends in white space\n"),
        "{listing}"
    );
}

#[test]
fn antgolf_with_no_spelling_in_bytes_has_no_score() {
    let files: [(&str, &[u8]); 2] = [("a.ant", "\"漢".as_bytes()), ("b.antw", b"summ")];
    let (status, found) = scores(&files, &["score", "error"]);
    assert_eq!(status, 1);
    for (index, cause) in ["not in the code page", "summ"].into_iter().enumerate() {
        assert_eq!(found[index][0], Value::Null);
        assert!(found[index][1].as_str().unwrap().contains(cause), "{found}");
    }
}
