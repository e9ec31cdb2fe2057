//! `antgolf search` and `antgolf shorten`, through the binary.

pub mod common;

use std::fs;

use common::{Ran, antgolf};
use serde_json::{Value, json};
use tempfile::TempDir;

const SQUARES: &str = "1 -> 1\n2 -> 5\n3 -> 14\n6 -> 91\n";
const HOPELESS: &str = "1 -> 77312\n2 -> 5\n3 -> 901\n4 -> -16\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn table(table: &str) -> Self {
        Self::with(&[("cases.txt", table)])
    }

    fn run(&self, args: &[&str]) -> Ran {
        Ran::of(antgolf().current_dir(self.0.path()).args(args))
    }
}

/// So that no test depends on which glyph a command has.
fn glyphs(words: &str) -> String {
    let folder = Folder::with(&[("p.antw", words)]);
    let ran = folder.run(&["convert", "p.antw", "--to", "glyphs"]);
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.trim_end().to_owned()
}

fn words(report: &Value) -> Vec<&str> {
    let programs = report["programs"].as_array().unwrap().iter();
    programs.map(|p| p["words"].as_str().unwrap()).collect()
}

#[test]
fn finds_the_shortest_and_says_what_it_checked() {
    let folder = Folder::table("1 -> 1\n6 -> 12\n7 -> 8\n12 -> 28\n");
    let ran = folder.run(&["search", ".", "--count", "1"]);
    let expected = format!(
        "2 bytes:\n  {}  divisors sum\n\
         Checked on the table's 4 cases. With no generator a program may only fit the table, so read it before you trust it.\n\
         Exhausted 2 bytes, within 1000 steps and 62 KiB a case, without chance or recursion.\n",
        glyphs("divisors sum")
    );
    assert_eq!((ran.status, ran.out, ran.err), (0, expected, String::new()));
}

#[test]
fn finds_literals_modifiers_and_open_blocks() {
    for (table, program) in [
        ("1 -> 1\n2 -> 2\n\"a\" -> \"a\"\n", ""),
        ("1 -> 38\n20 -> 57\n-4 -> 33\n", "37 add"),
        ("\"a\" -> \"a,\"\n\"bc\" -> \"bc,\"\n", "\",\" concat"),
        ("[9, 2, 3] -> 4\n[1, 5] -> -4\n", "fold sub"),
        (
            "[4, 9, 3, 8] -> [9, 3]\n[5, 2] -> [5]\n",
            "filter parity end",
        ),
        ("4 -> [1, 4, 9, 16, 25]\n1 -> [1, 4]\n", "inc range square"),
        ("10 -> 4\n50 -> 8\n3 -> 2\n", "first-where square less end"),
    ] {
        let wanted = glyphs(program);
        let args = ["search", ".", "--json", "--only", &wanted];
        let report = Folder::table(table).run(&args).json();
        assert_eq!(
            report["programs"][0]["bytes"],
            wanted.chars().count(),
            "{program}"
        );
        assert!(words(&report).contains(&program), "{program}: {report}");
    }
}

#[test]
fn lists_apart_a_find_that_needs_keys() {
    let folder = Folder::table("2, 9 -> 7\n5, 1 -> -4\n30, 3 -> -27\n8, 100 -> 92\n");
    let only = glyphs("sub negate");
    let report = folder
        .run(&["search", ".", "--json", "--only", &only])
        .json();
    assert_eq!(words(&report), ["sub negate"]);
    let keyed = &report["with_keys"][0];
    assert_eq!(
        (&keyed["words"], &keyed["keys"]),
        (&json!("sub"), &json!({"arguments": [2, 1]}))
    );
    let shortened = shorten(&folder, "swap sub", "sub negate", &[]);
    assert_eq!(shortened["with_keys"][0], *keyed);

    let folder = Folder::table("2, 9, 4 -> 72\n5, 1, 3 -> 15\n30, 3, 7 -> 630\n");
    let ran = folder.run(&["search", ".", "--only", &glyphs("product mul")]);
    assert!(
        ran.out
            .contains("1 byte, with `gather = true` in its .toml:"),
        "{}",
        ran.out
    );
}

/// `parity` passes too, as no case is 2 or an odd composite.
const PRIMES: &str = "3 -> true\n4 -> false\n7 -> true\n10 -> false\n";

#[test]
fn says_when_a_find_may_be_luck() {
    let only = glyphs("parity is-prime inc dec double halve square sum reverse not length");
    let weak = Folder::table(PRIMES)
        .run(&["search", ".", "--json", "--only", &only])
        .json();
    assert_eq!(
        (&weak["evidence_bits"], &weak["programs"][0]["may_be_luck"]),
        (&json!(4), &json!(true))
    );
    let text = Folder::table(PRIMES)
        .run(&["search", ".", "--only", &only])
        .out;
    assert!(
        text.contains("may be luck") && text.contains("one program in 16 "),
        "{text}"
    );

    let case = |n: u32| format!("{n} -> {}\n", (2..n).all(|d| !n.is_multiple_of(d)));
    let strong = Folder::table(&(2..30).map(case).collect::<String>());
    let report = strong
        .run(&["search", ".", "--json", "--only", &only])
        .json();
    assert_eq!(words(&report), ["is-prime"]);
    assert_eq!(report["programs"][0]["may_be_luck"], false);
}

#[test]
fn against_checks_finds_on_varied_inputs() {
    let folder = Folder::with(&[
        (
            "cases.txt",
            "3 -> true\n4 -> false\n37 -> true\n20 -> false\n",
        ),
        ("right.antw", "divisors length 2 equal"),
        ("wrong.antw", "is-even"),
    ]);
    let search = |only, entry| {
        folder.run(&[
            "search",
            ".",
            "--json",
            "--only",
            &glyphs(only),
            "--against",
            entry,
        ])
    };
    let report = search("parity is-prime", "right.antw").json();
    assert_eq!(words(&report), ["is-prime"]);
    assert!(report["checked"]["varied"].as_u64().unwrap() > 10);
    let refused = search("parity", "wrong.antw");
    assert!(
        refused.status == 2 && refused.err.contains("fails on line 1"),
        "{}",
        refused.err
    );
}

#[test]
fn nothing_found_is_status_1() {
    let ran = Folder::table(HOPELESS).run(&["search", ".", "--max-bytes", "1", "--json"]);
    let report = ran.json();
    assert_eq!(ran.status, 1);
    assert_eq!(report["programs"], json!([]));
    assert_eq!(report["exhausted_bytes"], 1);
    assert_eq!(report.get("stopped"), Some(&Value::Null));
}

#[test]
fn stops_on_time_and_claims_no_more_than_it_did() {
    let ran = Folder::table(HOPELESS).run(&["search", ".", "--seconds", "0.2", "--json"]);
    let report = ran.json();
    assert_eq!((ran.status, &report["stopped"]), (1, &json!("time")));
    let exhausted = report.get("exhausted_bytes").unwrap();
    assert!(exhausted.is_null() || exhausted.as_u64().unwrap() < 4);
}

#[cfg(unix)]
#[test]
fn shows_progress_and_stops_at_ctrl_c() {
    let folder = Folder::table(HOPELESS);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_antgolf"));
    command
        .arg("search")
        .arg(folder.0.path())
        .env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    terminal.exp_string(" tried").unwrap();
    terminal.send_control('c').unwrap();
    terminal.exp_string("Stopped by Ctrl-C.").unwrap();
}

/// On this table `inc` and `double` agree, as prefixes and as whole programs.
fn with_generator(reference: &str, table: &str) -> Folder {
    Folder::with(&[
        ("cases.txt", table),
        (
            "challenge.toml",
            "generator = \"g.antw\"\nreference = \"r.antw\"\n",
        ),
        ("g.antw", "random"),
        ("r.antw", reference),
    ])
}

#[test]
fn a_generator_rejects_what_only_fits_the_table() {
    let only = glyphs("inc double square");
    for reference in ["inc square", "double square"] {
        let folder = with_generator(reference, "1 -> 4\n");
        let report = folder
            .run(&["search", ".", "--json", "--only", &only])
            .json();
        assert_eq!(words(&report), [reference]);
        assert_eq!(report["checked"]["random"], 100);
        let trusting = folder.run(&["search", ".", "--json", "--only", &only, "--random", "0"]);
        assert!(words(&trusting.json()).len() > 1);
    }
}

#[test]
fn a_larger_budget_reaches_slower_programs() {
    let folder = Folder::table("3000 -> 4501500\n2000 -> 2001000\n");
    let only = glyphs("range sum");
    let search = |steps| {
        let limits = ["--max-bytes", "2", "--max-steps", steps];
        folder.run(&[&["search", ".", "--only", &only], &limits[..]].concat())
    };
    assert!(
        search("50")
            .out
            .contains("Nothing found.\nExhausted 2 bytes of the given glyphs, within 50 steps")
    );
    assert!(search("10000").out.contains("range sum"));
}

#[test]
fn passing_one_case_earns_a_larger_budget_for_the_next() {
    let folder = Folder::table("3 -> 6\n3000 -> 4501500\n");
    let only = glyphs("range sum");
    let limits = ["--max-bytes", "2", "--max-steps", "2000"];
    let ran = folder.run(&[&["search", ".", "--only", &only], &limits[..]].concat());
    assert!(ran.out.contains("range sum"));
}

#[test]
fn wrong_usage_is_status_2() {
    let folder = Folder::with(&[("cases.txt", SQUARES), ("a.py", "print(1)")]);
    for (args, complaint) in [
        ("search . --shard 0/2", "K from 1 to N"),
        ("search . --shard 3/2", "K from 1 to N"),
        ("search . --seconds 0", "above 0"),
        ("search . --max-memory 1M", "at least 64M"),
        ("search . --only 字", "not in the code page"),
        ("search missing", "missing"),
        ("shorten . missing.ant", "missing.ant"),
        ("shorten . a.py", "only Antgolf"),
    ] {
        let ran = folder.run(&args.split(' ').collect::<Vec<_>>());
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{args}");
        assert!(ran.err.contains(complaint), "{args}: {}", ran.err);
    }
}

/// Stops once the entry is as short as the goal.
fn shorten(folder: &Folder, entry: &str, goal: &str, flags: &[&str]) -> Value {
    fs::write(folder.0.path().join("entry.antw"), entry).unwrap();
    let only = glyphs(goal);
    let args = [
        "shorten",
        ".",
        "entry.antw",
        "--json",
        "--only",
        &only,
        "--seconds",
        "8",
    ];
    let ran = folder.run(&[&args, flags].concat());
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert_eq!(
        fs::read_to_string(folder.0.path().join("entry.antw")).unwrap(),
        entry
    );
    ran.json()
}

#[test]
fn shorten_deletes_reorders_and_replaces_at_any_depth() {
    for (table, entry, goal) in [
        (
            SQUARES,
            "input range map dup mul end sum 0 add",
            "sum-map square end",
        ),
        (
            "1 -> [[4]]\n2 -> [[4], [4, 7]]\n3 -> [[4], [4, 7], [4, 7, 10]]\n",
            "map map dup dup add add 1 add end end",
            "map range 3 mul inc end",
        ),
        (
            "2 -> 96\n5 -> 75\n0 -> 100\n",
            "square 100 swap sub",
            "square 100 distance",
        ),
        (
            "0 -> 1\n3 -> 6\n5 -> 120\n",
            "if input dec recurse input mul else 0 inc end",
            "if dec recurse mul else 1 end",
        ),
    ] {
        let report = shorten(&Folder::table(table), entry, goal, &[]);
        let (found, wanted) = (
            &report["programs"][0]["bytes"],
            glyphs(goal).chars().count(),
        );
        assert!(
            found.as_u64().unwrap() <= wanted as u64,
            "{entry}: {report}"
        );
        assert_eq!(report["original_bytes"], glyphs(entry).chars().count());
    }
}

#[test]
fn shorten_keeps_what_the_table_does_not_test() {
    // No row is negative and even, so the table alone does not need `abs`.
    let table = "-9 -> 81\n2 -> 2\n8 -> 8\n-1 -> 1\n4 -> 4\n";
    let entry = "input dup parity if square else abs end";
    let folder = Folder::table(table);
    let careful = shorten(&folder, entry, entry, &[]);
    assert!(
        words(&careful).iter().all(|words| words.contains("abs")),
        "{careful}"
    );
    let number = |pointer| careful.pointer(pointer).unwrap().as_u64().unwrap();
    assert!(number("/checked/varied") > 5);
    assert!(number("/table_only/bytes") < number("/programs/0/bytes"));
    let input = careful["difference"]["input"].as_str().unwrap();
    assert!(["-2", "-4", "-6", "-8"].contains(&input), "{careful}");
    let trusting = shorten(&folder, entry, entry, &["--random", "0"]);
    assert!(!words(&trusting)[0].contains("abs"), "{trusting}");

    let folder = with_generator("inc square", "1 -> 4\n");
    let report = shorten(&folder, "1 add dup mul", "inc double square 4", &[]);
    assert_eq!(words(&report), ["inc square"]);
}

#[test]
fn shorten_says_when_nothing_helps_or_the_entry_fails() {
    let folder = Folder::with(&[
        ("cases.txt", "1 -> 2\n5 -> 6\n"),
        ("best.antw", "inc"),
        ("wrong.antw", "double"),
        ("broken.antw", "inc end"),
    ]);
    let best = folder.run(&["shorten", ".", "best.antw"]);
    assert_eq!(best.status, 0);
    assert!(
        best.out.starts_with("Nothing shorter than 1 byte found:\n"),
        "{}",
        best.out
    );
    let trusting = folder.run(&["shorten", ".", "best.antw", "--random", "0"]);
    let untried = "No varied inputs were tried.";
    assert!(trusting.out.contains(untried) && !best.out.contains(untried));
    let wrong = folder.run(&["shorten", ".", "wrong.antw"]);
    assert_eq!(wrong.status, 1);
    assert!(
        wrong.err.contains("fails on line 2 of the table"),
        "{}",
        wrong.err
    );
    let broken = folder.run(&["shorten", ".", "broken.antw"]);
    assert_eq!(broken.status, 1);
    assert!(broken.err.contains("no block is open"), "{}", broken.err);
}
