//! Matching files, points, and the forms of the report.

use serde_json::json;

use crate::common::run;
use crate::fixture::{FORMS, doubling};
use crate::support::{Scratch, can_run};

#[test]
fn the_example_goes_from_its_folders_to_its_page() {
    if !can_run(&["python3", "node", "perl"]) {
        return;
    }
    let folders = [
        "examples/contest/challenges",
        "examples/contest/submissions",
    ];
    let ran = run(&["contest", folders[0], folders[1], "--html"]);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    let shown = [
        ">2863.6<",
        ">An ant on a cube<",
        "7 verified, 1 failed",
        "any-facter.pl",
    ];
    assert!(shown.iter().all(|it| ran.out.contains(it)), "{}", ran.out);
}

#[test]
fn the_best_passing_entry_earns_its_share_and_an_author_with_nothing_earns_none() {
    let scratch = doubling()
        .file("c/say-hi/output.txt", "1")
        .file("s/a/Double.ant", "D")
        .file("s/a/say_hi.ant", "2")
        .file("s/b/double.ant", "2*1*")
        .file("s/b/double (2).ant", "2*")
        .file("s/b/double-v3.ant", ")")
        .file("s/b/src/SayHi/main.ant", "1")
        .file("s/c/DOUBLE.ANT.txt", "\u{feff}2*1*\r\n")
        .file("s/d/.keep", "")
        .file("s/e/README.md", "");
    let row = |author, rank, points, [double, hi]: [Option<u8>; 2]| {
        let scores = json!({"double": double, "say-hi": hi});
        json!({"author": author, "rank": rank, "points": points, "scores": scores})
    };
    let expected = [
        row("b", 1, 1500, [Some(2), Some(1)]),
        row("a", 2, 1000, [Some(1), None]),
        row("c", 3, 250, [Some(4), None]),
        row("d", 4, 0, [None, None]),
        row("e", 4, 0, [None, None]),
    ];
    assert_eq!(
        scratch.results(&["--strict"]).0["standings"],
        json!(expected)
    );
}

#[test]
fn an_empty_entry_that_passes_earns_all_the_points() {
    let results = Scratch::empty()
        .file("c/same/cases.txt", "1 -> 1\n2 -> 2\n")
        .file("s/a/same.ant", "")
        .file("s/b/same.ant", "1*")
        .results(&[]);
    assert_eq!(results.standing("a")["points"], 1000);
    assert_eq!(results.standing("b")["points"], 0);
}

#[test]
fn what_is_not_judged_is_listed_in_every_form_and_fails_only_strict() {
    let scratch = doubling()
        .file("c/triple/cases.txt", "1 -> 3\n")
        .file("s/a/double.ant", "D")
        .file("s/a/tirple.ant", "3*")
        .file("s/a/double.zip", "")
        .file("s/loose.ant", "D");
    for form in FORMS {
        let ran = scratch.contest(form);
        let listed = [
            "a/tirple.ant",
            "the nearest is triple",
            "a/double.zip",
            "loose.ant",
        ];
        assert!(listed.iter().all(|it| ran.out.contains(it)), "{}", ran.out);
        assert_eq!(ran.status, 0);
    }
    assert_eq!(scratch.contest(&["--strict"]).status, 1);
    let unknown = doubling().file("s/a/double.xyz", "D");
    assert_eq!(unknown.contest(&["--strict"]).status, 1);
    assert!(unknown.contest(&[]).out.contains("1 entry: 1 not run."));
    assert_eq!(unknown.run(&["contest", "c", "missing"]).status, 2);
}

#[test]
fn code_is_published_only_when_the_host_asks() {
    if !can_run(&["perl"]) {
        return;
    }
    let scratch = doubling()
        .file("s/a/double.pl", "print 2*readline#ownidea")
        .file("s/b/double.pl", "")
        .file("s/b/double.pl.toml", "header = 'print 2*readline#ownidea'")
        .file("s/c/double.pl", "print 2*readline;ownidea_of_mine()")
        .file("s/d/double.pl", "1")
        .file("s/d/double.pl.toml", "header = 'ownidea");
    for form in &FORMS[1..] {
        let out = scratch.contest(form).out;
        assert!(!out.contains("ownidea"), "{out}");
    }
    for form in FORMS {
        let out = scratch.contest(&[form, &["--show-code"]].concat()).out;
        assert!(out.contains("print 2*readline#ownidea"), "{out}");
    }
    assert!(
        scratch
            .contest(&[])
            .out
            .contains("main::ownidea_of_mine called")
    );
}

#[cfg(unix)]
#[test]
fn names_stay_text_and_stay_whole() {
    let authors = [
        "<b>x",
        "=1+1",
        "a|b*c*",
        "007",
        "山田 太郎",
        "שלום",
        "a\x1b[2J",
    ];
    let scratch = Scratch::empty().file("c/\"><i>|x/cases.txt", "1 -> 2\n");
    for author in authors {
        scratch.write(&format!("s/{author}/i_x.ant"), "D");
    }
    let results = scratch.results(&[]);
    assert!(
        authors
            .iter()
            .all(|it| results.standing(it)["points"] == 1000)
    );
    let [text, _, markdown, html, csv] = FORMS.map(|form| scratch.contest(form).out);
    for out in [&text, &markdown, &html, &csv] {
        assert!(out.contains("山田 太郎") && out.contains("שלום") && !out.contains('\x1b'));
    }
    assert!(html.contains("&lt;b&gt;x") && !html.contains("<b>x") && !html.contains("<i>"));
    assert!(markdown.contains(r"| a\|b\*c\* |") && markdown.contains(r"&lt;i&gt;\|x |"));
    assert!(csv.contains("\n\"'=1+1\",1,1000.00,1,") && csv.contains("\n\"'007\","));
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    assert_eq!(
        reader.records().map(Result::unwrap).count(),
        2 * authors.len() + 2
    );
}
