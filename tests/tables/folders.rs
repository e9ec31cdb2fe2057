//! Challenge folders, `challenge.toml` and `antgolf new`.

use std::fs;

use serde_json::json;

use crate::common::Ran;
use crate::{assert_refused, folder, run_in};

fn with_settings(settings: &str, flags: &[&str]) -> Ran {
    let folder = folder(&[
        ("cases.txt", b"1 2 -> 3\n"),
        ("challenge.toml", settings.as_bytes()),
    ]);
    run_in(
        folder.path(),
        &[&["cases", ".", "--json"], flags].concat(),
        "",
    )
}

#[test]
fn flags_override_the_settings() {
    let settings = "\u{feff}spaces = 'args'\r\ncompare = 'exact'\r\ntimeout = 2\r\nmax-memory = '64 MiB'\r\nloose = ['Nibbles']\r\n[records]\r\nNibbles = 4.5\r\nJelly = 2\r\n";
    let plain = with_settings(settings, &[]).json();
    assert_eq!(plain["cases"][0]["arguments"], json!(["1", "2"]));
    assert_eq!(plain["compare"], "exact");
    let flagged = with_settings(settings, &["--text", "--compare", "trimmed"]).json();
    assert_eq!(flagged["cases"][0]["arguments"], json!(["\"1 2\""]));
    assert_eq!(flagged["compare"], "trimmed");
}

#[test]
fn a_mistake_in_the_settings_names_its_cause() {
    for (settings, message) in [
        (
            "\ntolerence = 1",
            "challenge.toml, line 2: unknown key `tolerence`; did you mean `tolerance`?",
        ),
        ("Title = 'a'", "did you mean `title`?"),
        ("max_steps = 5", "did you mean `max-steps`?"),
        ("compare = 'trimed'", "did you mean `trimmed`?"),
        ("layout = 'zzz'", "choose from arrow, colon"),
        ("title = “Sum”", "curly"),
        ("title\u{a0}= 'Sum'", "non-breaking"),
        ("timeout = -1", "expected seconds"),
        ("tolerance = nan", "from 0 up"),
        ("max-memory = 'lots'", "64 MiB"),
        ("text = true\nspaces = 'list'", "cannot both"),
        (
            "[records]\nJelly = 2\ntimeout = 5",
            "`timeout` must come before [records]",
        ),
        (
            "[records]\nJelly = 2\nloose = ['Jelly']",
            "`loose` must come before [records]",
        ),
        (
            "loose = ['Jely']\n[records]\nJelly = 2",
            "did you mean `Jelly`?",
        ),
    ] {
        assert_refused(&with_settings(settings, &[]), message);
    }
}

#[test]
fn a_challenge_is_found_or_its_absence_explained() {
    let table: &[u8] = b"1 -> 2";
    let root = folder(&[
        ("all/défi un/CASES.TXT", table),
        ("all/two/cases.txt", table),
        ("all/two/cases.jsonl", table),
        ("sheet/cases.txt", table),
        ("sheet/cases.csv", table),
        ("bare/challenge.toml", b""),
        ("none/notes.txt", table),
    ]);
    let cases = |path| run_in(root.path(), &["cases", path], "");
    assert!(cases("all/défi un").out.starts_with("1 case "));
    assert!(cases("none/notes.txt").out.starts_with("1 case "));
    assert_refused(&cases("all"), "2 challenges; name one");
    assert_refused(&cases("all/two"), "two tables");
    assert_refused(&cases("sheet"), "two tables");
    assert_refused(&cases("bare"), "no table");
    assert_refused(&cases("none"), "no cases.txt");
    assert_refused(&cases("missing"), "missing: no such file");
}

#[test]
fn new_keeps_the_table_and_its_options() {
    let root = folder(&[]);
    let table = "Input -> Output\n1 2 -> 3\n";
    let title = "A \"sum\"\ncompare = 'exact'";
    let args = [
        "new",
        "golf/sum",
        "--spaces",
        "list",
        "--tolerance",
        "1e-9",
        "--title",
        title,
    ];
    assert_eq!(run_in(root.path(), &args, table).status, 0);
    let made = root.path().join("golf/sum");
    assert_eq!(fs::read_to_string(made.join("cases.txt")).unwrap(), table);
    assert!(made.join("entries").is_dir());
    let reading = run_in(&made, &["cases", ".", "--json"], "").json();
    assert_eq!(reading["cases"][0]["arguments"], json!(["[1, 2]"]));
    assert_eq!(reading["compare"], "value");

    run_in(
        root.path(),
        &["new", "typed"],
        r#"{"input": [], "output": 1}"#,
    );
    assert!(root.path().join("typed/cases.jsonl").is_file());
}

#[test]
fn new_overwrites_nothing_and_leaves_nothing_after_an_error() {
    let root = folder(&[("old/cases.txt", b"mine"), ("file", b"mine")]);
    let new = |name, table| run_in(root.path(), &["new", name], table);
    assert_refused(&new("old", "1 -> 2"), "already holds a challenge");
    assert_refused(&new("file", "1 -> 2"), "cannot be written");
    assert_refused(&new("empty", ""), "no cases");
    for kept in ["old/cases.txt", "file"] {
        assert_eq!(fs::read(root.path().join(kept)).unwrap(), b"mine");
    }
    assert!(!root.path().join("old/challenge.toml").exists());
    assert!(!root.path().join("empty").exists());
}

#[test]
fn a_folder_parts_an_input_only_if_its_settings_say_so() {
    for (table, whole, parted) in [
        (
            "NW, SE -> 4\nN, E -> 2\n",
            json!(["\"NW, SE\""]),
            json!(["\"NW\"", "\"SE\""]),
        ),
        (
            "12, 3 -> 2\n2i, 4 -> 1\n",
            json!(["\"12, 3\""]),
            json!(["\"12\"", "3"]),
        ),
        (
            "[1] [2] -> 3\n[4] [] -> 4\n",
            json!(["\"[1] [2]\""]),
            json!(["[1]", "[2]"]),
        ),
    ] {
        let root = folder(&[
            ("bare/cases.txt", table.as_bytes()),
            ("named/cases.txt", table.as_bytes()),
            ("named/challenge.toml", b"layout = 'arrow'"),
        ]);
        let cases = |name| run_in(root.path(), &["cases", name, "--json"], "").json();
        for name in ["bare", "named"] {
            assert_eq!(cases(name)["cases"][0]["arguments"], whole, "{table}");
            let warnings = cases(name)["warnings"].to_string();
            assert!(warnings.contains("--spaces args settles it"), "{warnings}");
        }
        run_in(root.path(), &["new", "made"], table);
        assert_eq!(cases("made")["cases"][0]["arguments"], parted, "{table}");
        assert_eq!(cases("made")["warnings"], json!([]), "{table}");
    }
}
