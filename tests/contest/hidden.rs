//! Hidden cases, in every subcommand. Each holds 7001, 7003 or 14002, so that a leak is easy to find.

use crate::common::Ran;
use crate::fixture::{FORMS, doubling};
use crate::support::{Scratch, Verdicts, can_run};

#[track_caller]
fn assert_leaks_nothing(ran: &Ran) {
    let all = [ran.out.as_str(), &ran.err].concat();
    assert!(
        !["7001", "14002", "7003"].iter().any(|it| all.contains(it)),
        "{all}"
    );
}

#[test]
fn nothing_that_an_entry_does_on_one_is_reported() {
    if !can_run(&["perl"]) {
        return;
    }
    let entries = [
        "$n=<>;print$n<9?$n*2:$n",
        "$n=<>;$n<9||die qq(before $n);print$n*2",
        "$n=<>;print$n*2;$n<9||die qq(after $n)",
    ];
    let scratch = doubling().file("echo.pl", "print<>");
    for (number, code) in entries.iter().enumerate() {
        scratch.write(&format!("s/a/double{number}.pl"), code);
    }
    for form in FORMS {
        let ran =
            scratch.run(&[&["verify", "c", "s/a", "echo.pl", "--all-failures"], form].concat());
        assert_leaks_nothing(&ran);
        assert_eq!(ran.status, 1);
        assert_leaks_nothing(&scratch.contest(&[form, &["--all-failures"]].concat()));
    }
    let results = scratch.results(&[]);
    results.assert_is("a/double0.pl", "fail", r#""hidden_passed":0"#);
    results.assert_is("a/double2.pl", "pass", r#""hidden_passed":2"#);
    let shown = scratch.contest(&["--show-hidden"]).out;
    let told = ["hidden line 2", "14006", "before 7001", "after 7001"];
    assert!(told.iter().all(|it| shown.contains(it)), "{shown}");
}

#[test]
fn a_function_cannot_carry_one_over_to_a_random_case() {
    if !can_run(&["python3"]) {
        return;
    }
    // It keeps its inputs in a module and in a file, and gives them all away on a new one.
    let code = "import sys\ndef f(n):\n s=sys.__dict__.setdefault('seen',[]);s+=n,\n \
        print(n,file=open('/tmp/seen','a'))\n return n*2 if n<9 or n>99 else[s,open('/tmp/seen').read()]";
    let hidden: String = (7001..7007)
        .map(|n| format!("{n} -> {}\n", n * 2))
        .collect();
    let settings = "hidden = 'secret.txt'\ngenerator = 'g.antw'\nreference = 'r.ant'";
    let ran = doubling()
        .file(
            "c/double/cases.txt",
            "1 -> 2\n2 -> 4\n3 -> 6\n4 -> 8\n5 -> 10\n",
        )
        .file("c/double/secret.txt", hidden)
        .file("c/double/challenge.toml", settings)
        .file("c/double/g.antw", "pop 50")
        .file("c/double/r.ant", "D")
        .file("s/a/double.py", code)
        .contest(&["--random", "2", "--seed", "1"]);
    assert_leaks_nothing(&ran);
    assert!(ran.out.contains("6 of 6  failed (random)"), "{}", ran.out);
}

#[test]
fn no_other_subcommand_shows_one() {
    let scratch = doubling()
        .file(
            "c/double/challenge.toml",
            "hidden = 'secret.txt'\nreference = 'right.ant'",
        )
        .file("c/double/right.ant", "2*")
        .file("look-up.antw", "100 mod 2 mul");
    let commands = [
        ("cases c --json", 0),
        ("fit c look-up.antw", 0),
        ("post c c/double/right.ant", 0),
        ("post c look-up.antw", 1),
        ("verify c look-up.antw --random 20 --seed 1 --json", 1),
        ("search c --max-bytes 1 --json", 0),
        // It would refuse an entry that failed a case.
        ("shorten c look-up.antw --seconds 1", 0),
    ];
    for (command, status) in commands {
        let ran = scratch.run(&Vec::from_iter(command.split(' ')));
        assert_leaks_nothing(&ran);
        assert_eq!(ran.status, status, "{command}: {}", ran.err);
    }
    let refusal = scratch.run(&["post", "c", "look-up.antw"]).err;
    assert!(refusal.contains("0 of 2 hidden cases"), "{refusal}");
    let mut repl = assert_cmd::Command::from_std(scratch.antgolf(&["repl"]));
    let repl = repl.env("XDG_STATE_HOME", scratch.path("state"));
    let ran = Ran::of(repl.write_stdin(":challenge c\n100 mod 2 mul\n:verify\n:post\n"));
    assert_leaks_nothing(&ran);
    assert!(ran.out.contains("3 of 3"), "{}{}", ran.out, ran.err);

    // A post's link is compressed, so it is compared with one made without the file.
    let post = [
        "post",
        "c",
        "c/double/right.ant",
        "--site",
        "https://example.com/",
    ];
    let with_file = scratch.run(&post).out;
    std::fs::remove_file(scratch.path("c/double/secret.txt")).unwrap();
    let without = scratch.run(&[&post[..], &["--skip-hidden"]].concat()).out;
    assert!(with_file.contains("example.com") && with_file == without);
    let missing = scratch.run(&["verify", "c", "look-up.antw"]);
    assert!(missing.status == 2 && missing.err.contains("--skip-hidden"));
    assert_eq!(
        scratch
            .run(&["verify", "c", "look-up.antw", "--skip-hidden"])
            .status,
        0
    );
}

#[test]
fn a_fault_in_the_table_is_quoted_only_to_the_host() {
    let tables = [
        "{\"input\": [1], \"output7001\": 2}",
        "7001 -> 14002\n7001 -> 3\n",
        "7001 -> 14002\nx7003 -> 1\n",
    ];
    for table in tables {
        let scratch = doubling()
            .file("c/double/secret.txt", table)
            .file("a.ant", "D");
        let ran = scratch.run(&["verify", "c", "a.ant", "--json"]);
        assert_leaks_nothing(&ran);
        assert!(ran.err.contains("--show-hidden says why") && !ran.err.contains("line"));
        let shown = scratch.run(&["verify", "c", "a.ant", "--show-hidden"]).err;
        assert!(shown.contains("secret.txt, line"), "{shown}");
    }
}

#[cfg(unix)]
#[test]
fn an_entry_that_links_to_the_table_is_not_read() {
    let scratch = doubling().file("c/double/entries/b.ant", "D");
    let (table, entries) = (
        scratch.path("c/double/secret.txt"),
        scratch.path("c/double/entries"),
    );
    std::os::unix::fs::symlink(&table, entries.join("a.antw")).unwrap();
    std::fs::hard_link(&table, entries.join("b.ant.toml")).unwrap();
    let ran = scratch.run(&["verify", "c", "--json"]);
    assert_leaks_nothing(&ran);
    for name in ["a.antw", "b.ant"] {
        Verdicts::of(&ran).assert_is(name, "error", "the hidden table");
    }
}

#[test]
fn they_are_read_as_the_public_ones_are() {
    let challenges = [
        // Alone, `120` would be a number, whose reverse has no zero.
        (
            "cases.txt",
            "ab -> ba\n007 -> 700\n",
            "120 -> 021\n34 -> 43\n",
        ),
        (
            "cases.txt",
            "input : output\nab : ba\n007 : 700",
            "input : output\n120 : 021\n34 : 43",
        ),
        (
            "cases.txt",
            "a b -> b a\nc -> c\n",
            "1 2 -> 2 1\n10 -> 01\n",
        ),
        ("cases.txt", "ab -> ba\n", "\u{feff}cd\tdc\r\nxyz\tzyx\r\n"),
        (
            "cases.txt",
            "ab : ba\ncd : dc\n",
            &"{\"input\": [\"10\"], \"output\": \"01\"}\n".repeat(2),
        ),
        ("terms.txt", "1\n2\n3\n", "4\n5\n"),
        ("terms.txt", "1, 2, 3", "1, 2, 3, 4, 5"),
    ];
    for (name, public, hidden) in challenges {
        let verdicts = Scratch::empty()
            .file(name, public)
            .file("cases.tsv", hidden)
            .file("challenge.toml", "hidden = 'cases.tsv'")
            .entry("a.antw", "reverse")
            .verdicts(&["--show-hidden"]);
        verdicts.assert_passes("a.antw");
        assert_eq!(verdicts.get("a.antw")["hidden_passed"], 2, "{hidden}");
    }
}

#[test]
fn a_sequence_is_held_to_its_hidden_terms_in_its_own_way() {
    let verdicts = Scratch::empty()
        .file("terms.txt", "1\n2\n3\n")
        .file("later.txt", "4\n5\n6\n")
        .file("challenge.toml", "hidden = 'later.txt'")
        .entry("from-0.antw", "inc")
        .entry("first-n.antw", "map item end")
        .entry("short.antw", "5 mod")
        .verdicts(&[]);
    for (name, passed) in [("from-0.antw", 3), ("first-n.antw", 3), ("short.antw", 1)] {
        assert_eq!(verdicts.get(name)["hidden_passed"], passed, "{name}");
    }
}
