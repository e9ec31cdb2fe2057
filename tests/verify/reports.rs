//! Ranking, and the forms of the report.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::json;

use crate::support::Scratch;

const FORMS: [&[&str]; 5] = [&[], &["--markdown"], &["--html"], &["--csv"], &["--json"]];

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
    for flags in FORMS {
        let out = scratch.verify(flags).out;
        assert!(
            !out.contains(['\u{1b}', '\u{9b}', '\u{202e}']) && !out.contains("\n# z"),
            "{out}"
        );
    }
    insta::assert_snapshot!(scratch.verify(&["--markdown"]).out);
    let page = scratch.verify(&["--html"]).out;
    assert!(
        page.contains("&lt;b&gt;|") && !page.contains("<b>|"),
        "{page}"
    );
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

/// An entry of each kind, none of which needs an interpreter.
fn thread() -> Scratch {
    let post = |number: u8, rest: &str| {
        format!("url = 'https://example.com/a/{number}'\ndate = 2020-01-0{number}\n{rest}")
    };
    let footer = "print(f(int(input()))) # and a good deal more than fits";
    Scratch::with_table("1 -> 2\n5 -> 6\n")
        .file(
            "challenge.toml",
            "title = 'Add one'\nurl = 'https://example.com/q/1'",
        )
        .file(
            "config/antgolf/languages.toml",
            "[Absent]\nextensions = ['abs']\nrun = ['no-such-interpreter', '{file}']",
        )
        .entry("right.antw", "1 add")
        .entry("right.antw.toml", post(2, "author = 'A'\nclaimed = 1"))
        .entry("wrong.antw", "dec")
        .entry("wrong.antw.toml", post(3, "author = 'B'"))
        .entry("broken.antw", "no-such-word")
        .entry("half.antw", "inc")
        .entry(
            "half.antw.toml",
            post(4, "claim-only = true\nclaimed = 1.5"),
        )
        .entry("early.abs", "+1")
        .entry("early.abs.toml", post(1, "flags = ['-p']"))
        .entry("late.abs", "1+")
        .entry(
            "late.abs.toml",
            post(5, &format!("header = 'f='\nfooter = '{footer}'")),
        )
        .entry("one.unheard", "abc")
        .entry("two.unheard", "abcd")
}

fn records(text: &str) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn one_board_holds_every_entry_in_order_of_score() {
    let scratch = thread();
    let folder = scratch.path("");
    let folder = folder.file_name().unwrap().to_str().unwrap();
    let report = |flags: &[&str]| scratch.verify(flags).out.replace(folder, "add-one");
    insta::assert_snapshot!("board_text", report(&[]));
    insta::assert_snapshot!("board_markdown", report(&["--markdown"]));
    insta::assert_snapshot!("board_csv", report(&["--csv"]));
    let page = scratch.verify(&["--html"]).out;
    let (head, body) = page.split_once("<body>").unwrap();
    assert!(
        !["<script", "<link", "url(", "@import"]
            .iter()
            .any(|it| head.contains(it))
    );
    insta::assert_snapshot!("board_html", body);
}

#[test]
fn json_ranks_only_what_passes_and_is_counted() {
    let verdicts = thread().verdicts(&[]);
    let first = verdicts.0[..3].iter();
    let first: Vec<_> = first
        .map(|it| json!([it["entry"], it["status"], it["rank"]]))
        .collect();
    let expected = json!([
        ["right.antw", "pass", 1],
        ["half.antw", "pass", null],
        ["wrong.antw", "fail", null]
    ]);
    assert_eq!(json!(first), expected);
    assert_eq!(
        verdicts.get("early.abs")["uncounted"],
        json!([{"key": "flags", "text": "-p", "bytes": 2}])
    );
    verdicts.assert_is("two.unheard", "not-run", "languages.toml");
}

#[test]
fn the_forms_exclude_each_other() {
    let scratch = Scratch::with_table("1 -> 2\n").entry("a.antw", "inc");
    for pair in FORMS[1..].iter().combinations(2) {
        assert_eq!(scratch.verify(&[pair[0][0], pair[1][0]]).status, 2);
    }
}

/// A passing entry for each value of a key of its `.toml`, in order.
fn with_each(key: &str, values: &[&str]) -> Scratch {
    let scratch = Scratch::with_table("1 -> 2\n");
    for (place, value) in values.iter().enumerate() {
        scratch.write(&format!("entries/{place}.antw"), "inc");
        scratch.write(
            &format!("entries/{place}.antw.toml"),
            format!("{key} = {}", json!(value)),
        );
    }
    scratch
}

#[test]
fn names_in_any_script_are_shown_as_they_are() {
    let names = [
        "👩\u{200d}💻",
        "a\u{200d}b",
        "می\u{200c}رود",
        "שם\u{200f}",
        "名前",
    ];
    let scratch = with_each("author", &names);
    for flags in &FORMS[..4] {
        let out = scratch.verify(flags).out;
        assert!(names.iter().all(|name| out.contains(name)), "{out}");
    }
    assert!(scratch.verify(&["--csv"]).out.starts_with('\u{feff}'));
}

#[test]
fn no_cell_is_a_formula_and_names_stay_whole() {
    let formulas = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\u{200b}=1", "＝1"];
    let names = ["a, \"b\"; c", "a-b=c"];
    let scratch = with_each("author", &[&formulas[..], &names, &["\t=1"]].concat());
    let rows = records(&scratch.verify(&["--csv"]).out);
    let expected = [
        &formulas.map(|it| format!("'{it}"))[..],
        &names.map(String::from),
        &["\\t=1".into()],
    ];
    let authors = rows.iter().map(|row| row["author"].clone());
    assert_eq!(authors.collect_vec(), expected.concat());
}

#[test]
fn only_a_web_address_becomes_a_link() {
    let addresses = [
        "javascript:alert(1)//://",
        "data:text/html,x",
        "//example.com",
        "HTTPS://example.com/a_(b)|\"><i> c?d&e",
    ];
    let scratch = with_each("url", &addresses);
    let link = "HTTPS://example.com/a_%28b%29%7C%22%3E%3Ci%3E%20c?d&";
    let post = scratch.verify(&["--markdown"]).out;
    assert!(
        post.matches("](").count() == 1 && post.contains(&format!("[3.antw]({link}e)")),
        "{post}"
    );
    let page = scratch.verify(&["--html"]).out;
    assert!(
        page.matches("href").count() == 1 && page.contains(&format!("\"{link}amp;e\"")),
        "{page}"
    );
}

#[test]
fn what_may_be_an_entry_is_listed_as_passed_over() {
    let scratch = Scratch::with_table("1 -> 2\n")
        .entry("a.antw", "inc")
        .entry("a.antw.toml", "");
    for litter in [
        ".git/config",
        "__pycache__/a.pyc",
        ".DS_Store",
        "#a.antw#",
        "a.antw~",
        "a.bak",
        "README.md",
    ] {
        scratch.write(&format!("entries/{litter}"), "");
    }
    assert_eq!(scratch.verify(&["--strict"]).status, 0);

    scratch.write("entries/alice/a.antw", "inc");
    assert_eq!(scratch.verify(&["--strict"]).status, 1);
    assert_eq!(
        scratch
            .verify(&["--strict", "entries", "./entries/alice/"])
            .status,
        0
    );

    let others = ["bob.zip", "carol.md", "lost.py.toml", "piet.png"];
    for name in others {
        scratch.write(&format!("entries/{name}"), "");
    }
    for flags in FORMS {
        let ran = scratch.verify(flags);
        let is_listed = |name: &&str| ran.out.contains(name);
        assert!(
            ran.status == 0 && is_listed(&"alice") && others.iter().all(is_listed),
            "{}",
            ran.out
        );
    }
    let report = scratch.verify(&["--json"]).json();
    assert_eq!(
        report["challenges"][0]["passed_over"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
}
