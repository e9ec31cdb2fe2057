//! No false pass and no false fail, from `fit` to `verify`.

use serde_json::Value;

use crate::support::{Scratch, can_run, run};

/// The entry's verdict once it has been fitted, with its keys.
fn fitted(table: &str, name: &str, code: &str) -> (Value, String) {
    let scratch = Scratch::with_table(table)
        .entry(name, code)
        .entry(&format!("{name}.toml"), "");
    run(scratch.antgolf(&["fit", ".", "--timeout=30"]));
    let verdict = scratch.verdicts(&["--timeout=30"]).get(name).clone();
    (verdict, scratch.read(&format!("entries/{name}.toml")))
}

/// Each row is the program that it needs, a table with `;` for line breaks, a file and its code.
fn assert_all(status: &str, rows: &[(&str, &str, &str, &str)]) {
    for (program, table, name, code) in rows.iter().filter(|row| can_run(&[row.0])) {
        let (verdict, keys) = fitted(&table.replace("; ", "\n"), name, code);
        assert_eq!(
            verdict["status"], status,
            "{program}: {code}\n{keys}{verdict:#}"
        );
    }
}

const CODES: &str = "[72,105] -> Hi; [79,75] -> OK; [97] -> a";
const FLATTEN: &str = "[1,[2]] -> [1,2]; [[[7]],8] -> [7,8]";

#[test]
fn no_way_of_calling_does_the_task() {
    assert_all(
        "fail",
        &[
            ("sh", CODES, "a.ant", ""),
            (
                "python3",
                r#"["a","b"] -> "ab"; ["c","d","e"] -> "cde""#,
                "a.py",
                "lambda x:x",
            ),
            (
                "python3",
                r#""1 2" -> [1,2]; "3 4 5" -> [3,4,5]"#,
                "a.py",
                "lambda x:x",
            ),
            (
                "python3",
                "[4,4] -> 2; [7] -> 1; [1,2,9] -> 3",
                "a.py",
                "lambda l,n:n",
            ),
            (
                "python3",
                "0 -> truthy; 3 -> falsy; 4 -> falsy",
                "a.py",
                "lambda n:n",
            ),
            (
                "python3",
                r#""007" -> 7; "010" -> 10; "5" -> 5"#,
                "a.py",
                "lambda n:n",
            ),
            ("bash", r#"1, 2 -> "1,2"; 30, 4 -> "30,4""#, "a.sh", "cat"),
        ],
    );
}

#[test]
fn nesting_empty_values_and_separators_count() {
    assert_all(
        "fail",
        &[
            ("node", FLATTEN, "a.js", "l=>0"),
            ("node", FLATTEN, "a.js", "l=>l.flat()"),
            (
                "node",
                r#""ab" -> "AB"; "" -> ""; "c" -> "C""#,
                "a.js",
                "s=>s?s.toUpperCase():undefined",
            ),
            (
                "python3",
                "2 -> [0,1]; 0 -> []; 3 -> [0,1,2]",
                "a.py",
                "lambda n:[*range(n)]or None",
            ),
            (
                "python3",
                r#"1234 -> "1,234"; 12 -> "12"; 56789 -> "56,789""#,
                "a.py",
                "lambda n:f'{n:,}'.replace(',',' ')",
            ),
        ],
    );
}

#[test]
fn keys_that_do_the_task_are_not_obeyed() {
    let scratch = Scratch::with_table(&CODES.replace("; ", "\n"))
        .entry("a.ant", "")
        .entry("a.ant.toml", "output = 'codes'");
    let verdicts = scratch.verdicts(&[]);
    verdicts.assert_is("a.ant", "fail", "wrong output");
    assert!(
        verdicts.get("a.ant")["notes"]
            .to_string()
            .contains("do the task")
    );
}

#[test]
fn an_entry_that_passes_without_its_code_is_not_ranked() {
    if !can_run(&["python3", "perl", "node"]) {
        return;
    }
    let scratch = Scratch::with_table("2 -> 4\n3 -> 9\n")
        .entry("a.py", "#")
        .entry("a.py.toml", "header = 'print(int(input())**2)'")
        .entry("b.pl", "")
        .entry("b.pl.toml", "flags = ['-e', 'print<STDIN>**2']")
        .entry("c.py", "print(n*n)")
        .entry("c.py.toml", "header = 'n=int(input())'")
        .entry("d.js", "")
        .entry("d.js.toml", "call = 'function'\nfunction = 'n=>n*n'");
    let verdicts = scratch.verdicts(&[]);
    verdicts.assert_is("a.py", "not-run", "passes without its code");
    verdicts.assert_is("b.pl", "not-run", "passes without its code");
    verdicts.assert_is("d.js", "not-run", "has no function");
    assert_eq!(
        (
            &verdicts.get("c.py")["rank"],
            &verdicts.get("c.py")["uncounted"][0]["bytes"]
        ),
        (&1.into(), &14.into())
    );
}

#[test]
fn numbers_come_back_whole() {
    const THIRDS: &str = "1 -> 0.3333333333333333; 3 -> 1; 2 -> 0.6666666666666666";
    const TENTHS: &str = "1 -> 0.1; 7 -> 0.7";
    assert_all(
        "pass",
        &[
            ("cc", TENTHS, "a.c", "double f(double n){return n/10;}"),
            ("cc", TENTHS, "a.c", "float f(float n){return n/10;}"),
            ("c++", TENTHS, "a.cpp", "[](double n){return n/10;}"),
            ("lua", TENTHS, "a.lua", "function f(n)return n/10 end"),
            ("Rscript", THIRDS, "a.r", "function(n)n/3"),
            ("perl", THIRDS, "a.pl", "sub{$_[0]/3}"),
            ("perl", "3 -> 0.3; 1 -> 0.1", "a.pl", "sub{$_[0]*.1}"),
            ("pwsh", THIRDS, "a.ps1", "param($n)$n/3"),
            (
                "python3",
                &format!("1 -> 10; 5000 -> 1{}", "0".repeat(5000)),
                "a.py",
                "lambda n:10**n",
            ),
        ],
    );
}

#[test]
fn right_answers_of_every_shape_pass() {
    const REVERSE: &str = "[1,2,3] -> [3,2,1]; [4,5] -> [5,4]";
    const WRAP: &str = r#""" -> [""]; "a b" -> ["A B"]"#;
    assert_all(
        "pass",
        &[
            (
                "sh",
                "1 -> 1; 4 -> 1 2 4; 6 -> 1 2 3 6",
                "a.antw",
                "divisors",
            ),
            (
                "python3",
                r#""a" -> "a\r"; "bc" -> "bc\r""#,
                "a.py",
                r"lambda s:s+'\r'",
            ),
            ("Rscript", WRAP, "a.r", "toupper"),
            ("perl", WRAP, "a.pl", "sub{uc pop}"),
            (
                "perl",
                "[1,5] -> [0,1]; [7,2,9] -> [1,0,1]",
                "a.pl",
                "sub{map$_>3,@_}",
            ),
            ("php", REVERSE, "a.php", "array_reverse"),
            ("tclsh", REVERSE, "a.tcl", "lreverse"),
            (
                "cc",
                "1 -> 2; 41 -> 42",
                "a.c",
                r#"s;main(n){s="%d";scanf(s,&n);printf(s,n+1);}"#,
            ),
            (
                "c++",
                "1 -> 2; 41 -> 42",
                "a.cpp",
                "#include<cstdio>\nint f(int n){printf(\"%d\",n+1);}",
            ),
        ],
    );
}

#[test]
fn sharing_a_process_changes_no_verdict() {
    if !can_run(&["node", "python3"]) {
        return;
    }
    let scratch = Scratch::with_table("1 -> 1\n2 -> 2\n3 -> 3\n4 -> 4\n5 -> 5\n")
        .entry("counts.js", "n=>Math.c=-~Math.c")
        .entry(
            "counts.py",
            "lambda n:(f:=open('/tmp/c','a')).write('x')and f.tell()+f.close().__bool__()",
        )
        .entry("once.js", "n=>Math.c=~~Math.c+n");
    for name in ["counts.js", "counts.py", "once.js"] {
        scratch.write(&format!("entries/{name}.toml"), "call = 'function'");
    }
    let verdicts = scratch.verdicts(&[]);
    verdicts.assert_is("counts.js", "fail", "wrong output");
    verdicts.assert_is("counts.py", "fail", "wrong output");
    verdicts.assert_passes("once.js");
}

#[test]
fn an_answer_imported_before_its_language_ran_is_blamed_only_once_fitted() {
    if !can_run(&["zsh"]) {
        return;
    }
    let scratch = Scratch::with_table("1 -> 2\n2 -> 4\n3 -> 6\n4 -> 8\n")
        .entry("right.txt", "<<<$[$1*2]")
        .entry("right.txt.toml", "language = 'Zsh'\nclaimed = 10")
        .entry("plain.txt", "read n;<<<$[n*2]")
        .entry("plain.txt.toml", "language = 'Zsh'\nclaimed = 16")
        .entry("wrong.txt", "read n;<<<$[n*2%8]")
        .entry("wrong.txt.toml", "language = 'Zsh'\nclaimed = 18");
    for name in ["right.txt", "wrong.txt"] {
        scratch
            .verdicts(&[])
            .assert_is(name, "not-run", "antgolf fit");
    }
    run(scratch.antgolf(&["fit", "."]));
    let verdicts = scratch.verdicts(&[]);
    verdicts.assert_passes("right.txt");
    verdicts.assert_is("wrong.txt", "fail", "wrong output");
    assert!(!scratch.read("entries/plain.txt.toml").contains("input"));
}

#[test]
fn only_an_answer_that_says_so_may_count_from_another_number() {
    if !can_run(&["python3"]) {
        return;
    }
    let status = |table: &str, code: &str, remark: &str| {
        let post = format!("# Python 3, {} bytes\n\n    {code}\n\n{remark}", code.len());
        let scratch = Scratch::with_table(table).file("thread.md", post);
        run(scratch.antgolf(&["import", "thread.md", "."]));
        scratch.verdicts(&[]).get("python.py")["status"].clone()
    };
    let peaks = "[3,9,4] -> [2]\n[8,1,8] -> [1,3]\n[5,6,2,7] -> [4]\n";
    let code = "lambda l:[i for i,x in enumerate(l)if x==max(l)]";
    assert_eq!(status(peaks, code, "The result is 0-indexed."), "pass");
    assert_ne!(status(peaks, code, "The result is 1-indexed."), "pass");
    assert_ne!(status(peaks, code, ""), "pass");
    let squares = "0 -> 1\n1 -> 4\n2 -> 9\n6 -> 49\n";
    assert_eq!(status(squares, "lambda n:n*n", "One-based."), "pass");
    // Here the counting would be the whole task.
    let next = "1 -> 2\n4 -> 5\n7 -> 8\n";
    assert_ne!(status(next, "lambda n:n", "0-indexed."), "pass");
}

#[test]
fn code_that_cannot_load_is_tried_once_for_each_call() {
    if !can_run(&["sh"]) {
        return;
    }
    let scratch = Scratch::with_table("[1,2] -> 3\n[4,5] -> 9\n").entry("a.own", "x");
    let runs = |unloaded: &str| {
        let log = scratch.path("runs");
        let command = format!("echo >>{}; echo no library >&2; exit 1", log.display());
        let row = format!("[Own]\nextensions = ['own']\nrun = ['sh', '-c', '{command}']\n");
        scratch.write("own.toml", row + unloaded);
        scratch.write("runs", "");
        run(scratch.antgolf(&["fit", ".", "--no-sandbox", "--languages=own.toml"]));
        scratch.read("runs").len()
    };
    assert!(runs("unloaded = 'no library'") * 3 < runs(""));
}

#[test]
fn truth_may_be_any_two_values() {
    if !can_run(&["python3"]) {
        return;
    }
    let table = "1 -> truthy\n2 -> falsy\n3 -> truthy\n8 -> falsy\n";
    let (verdict, keys) = fitted(table, "a.py", r#"lambda n:"odd"if n%2 else"even""#);
    assert!(
        verdict["status"] == "pass" && keys.contains(r#"truth = ["odd", "even"]"#),
        "{keys}"
    );
    assert_eq!(fitted(table, "a.py", "lambda n:n+1").0["status"], "fail");
}

#[test]
fn a_table_with_a_carriage_return_keeps_them() {
    if !can_run(&["python3"]) {
        return;
    }
    let scratch = Scratch::empty()
        .file("cases.jsonl", r#"{"input":["a"],"output":"a\r\nb"}"#)
        .entry("right.py", r"print(input()+'\r\nb')")
        .entry("wrong.py", r"print(input()+'\nb')");
    let verdicts = scratch.verdicts(&["--compare=exact"]);
    verdicts.assert_passes("right.py");
    verdicts.assert_is("wrong.py", "fail", "wrong output");
}

#[test]
fn an_argument_is_data_and_a_crash_is_noted() {
    if !can_run(&["gawk", "cc"]) {
        return;
    }
    let scratch = Scratch::with_table("\"--version\" -> 9\n\"-f\" -> 2\n")
        .entry("a.awk", "BEGIN{print length(ARGV[1])}")
        .entry("a.awk.toml", "input = 'args'");
    scratch.verdicts(&[]).assert_passes("a.awk");
    let scratch = Scratch::with_table("1 -> truthy\n0 -> falsy\n")
        .entry("a.c", "main(){return getchar()>48?0:*(volatile int*)0;}")
        .entry("a.c.toml", "result = 'exit-status'");
    let verdicts = scratch.verdicts(&[]);
    verdicts.assert_passes("a.c");
    assert!(verdicts.get("a.c")["notes"].to_string().contains("SIGSEGV"));
}

#[test]
fn fit_names_what_it_changes_and_a_penalty_follows_its_flags() {
    if !can_run(&["perl"]) {
        return;
    }
    let scratch = Scratch::with_table("2 -> 4\n3 -> 9\n")
        .entry("a.pl", "print<>**2")
        .entry("a.pl.toml", "flags = ['-p']\npenalty = 1\n");
    let said = run(scratch.antgolf(&["fit", "."])).out;
    assert!(
        said.contains("removed penalty = 1") && said.contains(r#"removed flags = ["-p"]"#),
        "{said}"
    );
    assert_eq!(scratch.verdicts(&[]).get("a.pl")["score"], 10);
}

#[test]
fn fit_leaves_nothing_that_outlasts_the_mending_of_a_table() {
    let (verdict, keys) = fitted("2 -> 4\n3 -> 9\n4 -> 16\n", "a.antw", "10 add");
    assert_eq!((&verdict["status"], keys.as_str()), (&"fail".into(), ""));
    let rows: String = (11..20)
        .map(|n| format!("{n} -> {}\n", if n == 11 { 2 } else { n * 7 }))
        .collect();
    let (verdict, keys) = fitted(&rows, "a.antw", "length");
    assert!(
        verdict["status"] == "fail" && !keys.contains("forms"),
        "{keys}"
    );
}

#[test]
fn a_doubt_holds_only_while_the_entry_fails() {
    if !can_run(&["python3"]) {
        return;
    }
    let scratch = Scratch::with_table("1 -> 5\n2 -> 8\n3 -> 11\n")
        .file("thread.md", "# Python 3, 12 bytes\n\n    lambda n:n*3\n");
    run(scratch.antgolf(&["import", "thread.md", "."]));
    scratch
        .verdicts(&[])
        .assert_is("python.py", "not-run", "no way to call it was found");
    scratch.write("cases.txt", "1 -> 3\n2 -> 6\n3 -> 9\n");
    scratch.verdicts(&[]).assert_passes("python.py");
}

#[test]
fn answers_that_agree_against_a_case_are_not_blamed_for_it() {
    if !can_run(&["python3"]) {
        return;
    }
    let post = |code: &str| format!("# Python 3, {} bytes\n\n    {code}\n\n---\n", code.len());
    let thread = [
        "lambda n:n*3",
        "lambda n:3*n",
        "lambda n:n+n+n",
        "lambda n:min(n*3,9)",
    ]
    .map(post)
    .concat();
    let scratch =
        Scratch::with_table("1 -> 3\n2 -> 6\n3 -> 9\n4 -> 12\n5 -> 16\n").file("thread.md", thread);
    let imported = run(scratch.antgolf(&["import", "thread.md", ".", "--json"])).json();
    assert!(
        imported["warnings"].to_string().contains("line 5"),
        "{imported}"
    );
    let verdicts = scratch.verdicts(&[]);
    let count = |status: &str| {
        verdicts
            .0
            .iter()
            .filter(|it| it["status"] == status)
            .count()
    };
    assert_eq!((count("not-run"), count("fail")), (3, 1));
}

#[test]
fn latin_1_is_kept_where_that_gives_the_claim() {
    if !can_run(&["perl"]) {
        return;
    }
    let scratch = Scratch::empty()
        .file("output.txt", "6")
        .file("thread.md", "# Perl, 9 bytes\n\n    print~'É'\n");
    run(scratch.antgolf(&["import", "thread.md", "."]));
    let verdicts = scratch.verdicts(&[]);
    verdicts.assert_passes("perl.pl");
    assert_eq!(verdicts.get("perl.pl")["bytes"], 9);
}
