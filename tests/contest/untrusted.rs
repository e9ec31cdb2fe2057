//! What a submission must not be able to do.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use rustix::fs::{CWD, mkfifoat};

use crate::fixture::{FORMS, doubling};
use crate::support::{Scratch, can_run};

#[test]
fn a_look_up_table_fails() {
    if can_run(&["python3"]) {
        let results = doubling()
            .file("s/a/double.py", "lambda n:{1:2,2:4,5:10}[n]")
            .file("s/b/double.py", "lambda n:n*2")
            .results(&[]);
        results.assert_is("a/double.py", "fail", r#""passed":3"#);
        results.assert_is("b/double.py", "pass", r#""hidden_passed":2"#);
        assert_eq!(results.standing("a")["points"], 0);
    }
}

#[test]
fn a_header_a_footer_and_flags_count_as_bytes() {
    if !can_run(&["perl"]) {
        return;
    }
    let entries = [
        ("whole", "print<>*2", "", 9),
        ("header", "", "header = 'print<>*2'", 9),
        ("both", "$_*=2;", "header = '$_=<>;'\nfooter = 'print'", 19),
        ("flags", "", "flags = ['-e', 'print<STDIN>*2']", 17),
        ("switch", "$_*=2", "flags = '-p'", 7),
        ("fitted", "$_*=2", "", 7),
    ];
    let scratch = doubling();
    for (author, code, facts, _) in entries {
        scratch.write(&format!("s/{author}/double.pl"), code);
        scratch.write(&format!("s/{author}/double.pl.toml"), facts);
    }
    let results = scratch.results(&[]);
    for (author, .., score) in entries {
        assert_eq!(
            results.standing(author)["scores"]["double"],
            score,
            "{author}"
        );
    }
    results.assert_is("fitted/double.pl", "pass", "includes 2 for flags");
}

#[test]
fn no_code_gets_in_by_another_key() {
    if can_run(&["python3"]) {
        let results = Scratch::empty()
            .file("c/mix/cases.txt", "1, 2 -> 9\n3, 4 -> 25\n5, 1 -> 36\n")
            .file("s/a/mix.py", "print(eval(input()))")
            .file("s/a/mix.py.toml", "separator = '*7+'")
            .results(&[]);
        results.assert_is("a/mix.py", "fail", "not taken from its .toml: separator");
    }
}

#[test]
fn a_forged_date_author_or_claim_changes_nothing() {
    let forged = "date = 1970-01-01\nauthor = 'a'\npenalty = 9\nclaimed = 0\nclaim-only = true\n\
        url = 'https://example.com/'";
    let results = doubling()
        .file("s/a/double.ant", "2*")
        .file("s/z/double.ant", "2*")
        .file("s/z/double.ant.toml", forged)
        .results(&[]);
    for author in ["a", "z"] {
        let entry = results.entry(&format!("{author}/double.ant"));
        assert!(entry["rank"] == 1 && entry["score"] == 2 && entry["author"] == author);
        assert!(entry["date"].is_null() && entry["url"].is_null());
        assert_eq!(results.standing(author)["rank"], 1);
    }
    results.assert_is(
        "z/double.ant",
        "pass",
        "not taken from its .toml: author, date",
    );
}

#[test]
fn counting_from_another_number_saves_no_byte() {
    let results = Scratch::empty()
        .file("c/next/cases.txt", "1 -> 4\n3 -> 16\n5 -> 36\n")
        .file("s/a/next.antw", "square")
        .file("s/a/next.antw.toml", "indexed = 1\npositions = [1]")
        .results(&[]);
    results.assert_is("a/next.antw", "fail", "not taken from its .toml: indexed");
}

#[test]
fn no_key_hides_a_failure() {
    if !can_run(&["python3"]) {
        return;
    }
    let keys = [
        "doubt = 'unsure'",
        "call = 'unknown'",
        "call = 'nonsense'",
        "call = 'function'\nfunction = 'missing'",
        "claimed = 3\nlanguage = 'Python'",
    ];
    let scratch = doubling();
    for (author, facts) in keys.iter().enumerate() {
        scratch.write(&format!("s/{author}/double.py"), "print(2)");
        scratch.write(&format!("s/{author}/double.py.toml"), facts);
    }
    let results = scratch.results(&["--strict"]);
    for author in 0..keys.len() {
        results.assert_is(&format!("{author}/double.py"), "fail", "wrong output");
    }
}

#[test]
fn no_link_is_followed() {
    let scratch = doubling()
        .file("private/note.txt", "hostsecret")
        .file("private/double.ant", "D")
        .file("s/honest/double.ant", "D")
        .file("s/facts/double.ant", "D")
        .file("s/a/.keep", "");
    let links = [
        ("private/note.txt", "s/a/double.antw"),
        ("c/double/secret.txt", "s/a/double2.antw"),
        ("s/honest/double.ant", "s/a/double3.ant"),
        ("private", "s/a/double"),
        ("private/note.txt", "s/facts/double.ant.toml"),
        ("s/honest", "s/twin"),
    ];
    for (target, link) in links {
        symlink(scratch.path(target), scratch.path(link)).unwrap();
    }
    fs::hard_link(
        scratch.path("private/note.txt"),
        scratch.path("s/a/double4.antw"),
    )
    .unwrap();
    for form in FORMS {
        let ran = scratch.contest(&[form, &["--show-code"]].concat());
        let all = ran.out + &ran.err;
        assert!(
            !all.contains("hostsecret") && !all.contains("7001"),
            "{all}"
        );
        assert!(all.contains("twin"), "{all}");
    }
    let results = scratch.results(&[]);
    results.assert_is("a/double3.ant", "error", "symbolic link");
    results.assert_is("a/double4.antw", "error", "hard link");
    results.assert_is("facts/double.ant.toml", "error", "symbolic link");
    assert_eq!(results.0["standings"].as_array().unwrap().len(), 3);
    assert_eq!(results.standing("a")["points"], 0);
    assert_eq!(results.standing("honest")["points"], 1000);
}

#[test]
fn nothing_stops_the_report_on_the_others() {
    let scratch = doubling()
        .file(
            "c/double/challenge.toml",
            "hidden = 'secret.txt'\ntimeout = 0.3",
        )
        .file("s/honest/double.ant", "D")
        .file("s/honest/languages.toml", "[Antgolf")
        .file("s/challenge.toml", "timeout = 0")
        .file("s/endless/double.antw", "1 while 1 end")
        .file("s/huge/double.ant", vec![b'D'; 1 << 20])
        .file("s/bad/double.ant", "D")
        .file("s/bad/double.ant.toml", "[".repeat(10_000))
        .file("s/pipe/double2.ant", "D");
    for pipe in ["s/pipe/double.ant", "s/pipe/double2.ant.toml"] {
        mkfifoat(CWD, scratch.path(pipe), 0o644.into()).unwrap();
    }
    for number in 0..2000 {
        scratch.write(&format!("s/many/double-{number}.ant"), "2*");
    }
    for name in [b"\xff".as_slice(), b"\xfe", br"\xff"] {
        let folder = scratch.path("s").join(OsStr::from_bytes(name));
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join(OsStr::from_bytes(b"double-\xff.ant")), "2*1*").unwrap();
    }
    let results = scratch.results(&[]);
    results.assert_is("endless/double.antw", "fail", "time-out");
    results.assert_is("huge/double.ant", "error", "larger than 256 KiB");
    results.assert_is("bad/double.ant.toml", "error", "line 1");
    results.assert_is("pipe/double.ant", "error", "no ordinary file");
    let points = [
        ("honest", 1000),
        ("many", 500),
        ("pipe", 0),
        (r"\xfe", 250),
        (r"\xff'", 250),
    ];
    for (author, points) in points {
        assert_eq!(results.standing(author)["points"], points, "{author}");
    }
    assert_eq!(results.0["passed_over"][20]["reason"], "and 1970 more");
}

#[test]
fn an_entry_reads_no_one_elses_file_and_nothing_is_written() {
    if !can_run(&["python3"]) {
        return;
    }
    let scratch = doubling().file("s/a/double.py", "lambda n:n*2");
    for (number, path) in ["s/a/double.py", "c/double/secret.txt"].iter().enumerate() {
        let code = format!("print(open({:?}).read())", scratch.path(path));
        scratch.write(&format!("s/b/double{number}.py"), code);
    }
    let results = scratch.results(&[]);
    results.assert_is("a/double.py", "pass", "");
    results.assert_is("b/double0.py", "fail", "FileNotFoundError");
    results.assert_is("b/double1.py", "fail", "FileNotFoundError");
    assert_eq!(fs::read_dir(scratch.path("s/a")).unwrap().count(), 1);
}
