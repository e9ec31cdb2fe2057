//! Ranking, and the three forms of the report.

use serde_json::json;

use crate::support::Scratch;

#[test]
fn the_lowest_score_wins_then_the_earliest_date() {
    let verdicts = Scratch::with_table("1 -> 2\n5 -> 6\n")
        .entry("a.antw", "inc")
        .entry("b.antw", "inc")
        .entry("c.antw", "inc")
        .entry("c.antw.toml", "date = 2020-01-02")
        .entry("d.antw", "inc")
        .entry("d.antw.toml", "date = 2020-01-01")
        .entry("e.antw", "inc")
        .entry("e.antw.toml", "date = 2001-01-01\npenalty = 1\nclaimed = 1")
        .entry("f.antw", "dec")
        .entry("g.antw", "inc")
        .entry("g.antw.toml", "date = ")
        .verdicts(&[]);
    let ranks: Vec<_> = verdicts
        .0
        .iter()
        .map(|verdict| json!([verdict["entry"], verdict["rank"]]))
        .collect();
    let expected = json!([
        ["d.antw", 1],
        ["c.antw", 2],
        ["a.antw", 3],
        ["b.antw", 3],
        ["e.antw", 5],
        ["f.antw", null],
        ["g.antw", null]
    ]);
    assert_eq!(json!(ranks), expected);
    assert_eq!(
        verdicts.get("e.antw")["notes"],
        json!(["claimed 1, but scores 2"])
    );
    verdicts.assert_is("g.antw", "error", "g.antw.toml");
}

#[test]
fn an_endless_loop_is_given_up_and_the_rest_are_judged() {
    let table: String = (1..=50).map(|n| format!("{n} -> {n}\n")).collect();
    let verdicts = Scratch::with_table(&table)
        .entry("always.antw", "while 1 do end")
        .entry("once.antw", "input while dup 7 equal do end")
        .entry("right.antw", "input")
        .verdicts(&["--timeout", "0.2"]);
    verdicts.assert_is("always.antw", "fail", "time-out");
    assert_eq!(
        [
            &verdicts.get("always.antw")["untried"],
            &verdicts.get("once.antw")["passed"]
        ],
        [48, 49]
    );
    verdicts.assert_passes("right.antw");
}

#[test]
fn failures_show_where_and_what_cannot_be_seen() {
    let long = "x".repeat(100);
    let rows = [
        ("wrg", "wrb"),
        ("a ", "a"),
        ("a\u{a0}b", "a b"),
        ("\u{430}", "a"),
        ("1\n2\n3\n4\n5\n*\n7", "1\n2\n3\n4\n5\n6\n7"),
        (&format!("{long}a{long}"), &format!("{long}b{long}")),
    ];
    let table = rows
        .map(|(input, output)| json!({"input": [input], "output": output}).to_string())
        .join("\n");
    let scratch = Scratch::empty()
        .file("echo/cases.jsonl", table)
        .file("echo/entries/a.antw", "input");
    let ran = scratch.verify(&["--all-failures"]);
    assert_eq!(ran.status, 1);
    insta::assert_snapshot!(ran.out);
}

#[cfg(unix)]
#[test]
fn names_and_output_stay_text() {
    let nasty = "\u{1b}[2J\u{9b}\u{202e}<b>|`*[x](y)\n# z";
    let scratch = Scratch::empty()
        .file(
            "post/cases.jsonl",
            json!({"input": [nasty], "output": "ok"}).to_string(),
        )
        .file(&format!("post/entries/{nasty}.antw"), "input")
        .file("post/entries/b.antw", "\"ok\"")
        .file(
            "post/entries/b.antw.toml",
            format!("author = {}", json!(nasty)),
        )
        .file("post/entries/c.x", "")
        .file(
            "post/entries/c.x.toml",
            format!("language = {}", json!(nasty)),
        )
        .file("post/challenge.toml", format!("title = {}", json!(nasty)));
    for flags in [&[][..], &["--markdown"], &["--json"]] {
        let out = scratch.verify(flags).out;
        assert!(
            !out.contains(['\u{1b}', '\u{9b}', '\u{202e}']) && !out.contains("\n# z"),
            "{out}"
        );
    }
    insta::assert_snapshot!(scratch.verify(&["--markdown"]).out);
    scratch
        .verdicts(&[])
        .assert_is(&format!("{nasty}.antw"), "fail", "wrong output");
}

#[test]
fn entries_of_one_name_are_told_apart() {
    let scratch = Scratch::with_table("1 -> 2\n")
        .file("x/a.antw", "inc")
        .file("y/a.antw", "dec");
    let ran = scratch.verify(&["x", "y"]);
    assert!(
        ran.out.contains(&format!(
            "y{}a.antw fails 1 of 1",
            std::path::MAIN_SEPARATOR
        )),
        "{}",
        ran.out
    );
}

#[test]
fn no_entries_is_a_failure_and_no_table_is_wrong_usage() {
    let ran = Scratch::with_table("1 -> 2\n").verify(&[]);
    assert!(
        ran.status == 1 && ran.out.contains("No entries"),
        "{}",
        ran.out
    );
    assert_eq!(Scratch::empty().verify(&[]).status, 2);
    assert_eq!(
        Scratch::with_table("1 -> 2\n")
            .verify(&["absent.pl"])
            .status,
        2
    );
}

#[test]
fn totals_stand_beside_each_peers_records() {
    let scratch = Scratch::empty()
        .file("a/cases.txt", "1 -> 2\n")
        .file("a/challenge.toml", "[records]\nJelly = 3\nNibbles = 1.5")
        .file("a/entries/best.antw", "inc")
        .file("a/entries/long.antw", "inc inc dec")
        .file("a/entries/wrong.ant", "")
        .file("b/cases.txt", "1 -> 3\n")
        .file(
            "b/challenge.toml",
            "loose = ['Jelly']\n[records]\nJelly = 1",
        )
        .file("b/entries/best.antw", "inc inc")
        .file("c/cases.txt", "1 -> 4\n")
        .file("c/challenge.toml", "[records]\nJelly = 9");
    assert_eq!(
        scratch.verify(&["--json"]).json()["peers"][0],
        json!({
            "peer": "Jelly", "challenges": 2, "antgolf": 3, "record": 4, "unsolved": 1,
            "without_loose": {"challenges": 1, "antgolf": 1, "record": 3},
        })
    );
    insta::assert_snapshot!(scratch.verify(&[]).out);
}
