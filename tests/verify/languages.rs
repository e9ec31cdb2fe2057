//! Entries in other languages: how they are built, fed and scored.

use crate::support::{Scratch, Verdicts, can_run, has, run};

const DIFFERENCE: &str = "5, 3 -> 2\n1, 9 -> -8\n";

#[test]
fn whole_programs_and_functions_take_lines_or_arguments() {
    let entries = [
        ("perl", "a.pl", "print<>-<>", ""),
        ("perl", "b.pl", "print-pop()+pop", "input = 'args'"),
        (
            "python3",
            "a.py",
            "lambda a,b:a-b",
            "header = 'f=\\'\nfooter = 'print(f(int(input()),int(input())))'",
        ),
        (
            "node",
            "a.js",
            "console.log(process.argv[3]-process.argv[2])",
            "input = 'args'\narguments = [2, 1]",
        ),
        (
            "bash",
            "a.sh",
            "echo $[`paste -sd- /dev/stdin`] >/dev/stdout",
            "",
        ),
        (
            "cc",
            "a.c",
            "main(a,b){scanf(\"%d%d\",&a,&b);printf(\"%d\",a-b);}",
            "",
        ),
        (
            "javac",
            "a.java",
            "interface Z{static void main(String[]a){System.out.print(new Long(a[0])-new Long(a[1]));}}",
            "input = 'args'",
        ),
        (
            "javac",
            "b.java",
            "public class Q{public static void main(String[]a){System.out.print(new Long(a[0])-new Long(a[1]));}}",
            "input = 'args'",
        ),
        (
            "swipl",
            "a.txt",
            ":-current_prolog_flag(argv,L),append(_,[A,B],L),atom_number(A,X),atom_number(B,Y),Z is X-Y,write(Z).",
            "language = 'SWI-Prolog'\ninput = 'args'",
        ),
    ];
    for (program, name, code, facts) in entries {
        if can_run(&[program]) {
            let scratch = Scratch::with_table(DIFFERENCE)
                .entry(name, code)
                .entry(&format!("{name}.toml"), facts);
            let verdicts = scratch.verdicts(&["--timeout=60"]);
            verdicts.assert_passes(name);
            assert_eq!(verdicts.get(name)["bytes"], code.len());
        }
    }
}

#[test]
fn a_crash_or_a_failed_compile_is_not_falsy() {
    if !can_run(&["perl", "cc"]) {
        return;
    }
    let verdicts = Scratch::empty()
        .file("cases.jsonl", r#"{"input": [1], "output": false}"#)
        .entry("quiet.pl", "1")
        .entry("late.pl", "print 0;die")
        .entry("crash.pl", "die 'oops'")
        .entry("blank.pl", "print $/;die 'oops'")
        .entry("syntax.pl", "}{{")
        .entry("crash.c", "main(){*(volatile int*)0=1;}")
        .entry("broken.c", "main({")
        .verdicts(&[]);
    verdicts.assert_passes("quiet.pl");
    verdicts.assert_passes("late.pl");
    verdicts.assert_is("crash.pl", "fail", "oops");
    verdicts.assert_is("blank.pl", "fail", "oops");
    verdicts.assert_is("syntax.pl", "fail", "error");
    verdicts.assert_is("crash.c", "fail", "SIGSEGV");
    verdicts.assert_is("broken.c", "error", "does not compile");
}

#[test]
fn a_powershell_error_is_not_falsy_although_it_exits_with_0() {
    if can_run(&["pwsh"]) {
        let scratch = Scratch::empty().file("cases.jsonl", r#"{"input": [1], "output": false}"#);
        scratch
            .entry("a.ps1", "1/0")
            .verdicts(&["--timeout=60"])
            .assert_is("a.ps1", "fail", "zero");
    }
}

#[test]
fn input_and_output_may_outgrow_a_pipe() {
    if !can_run(&["perl"]) {
        return;
    }
    let verdicts = Scratch::with_table(&format!(
        "{} -> {}\n",
        "a".repeat(300_000),
        "b".repeat(70_000)
    ))
    .entry("deaf.pl", "print'b'x7e4")
    .entry("noisy.pl", "print STDERR'x'x3e6;print'b'x7e4;<>")
    .verdicts(&[]);
    verdicts.assert_passes("deaf.pl");
    verdicts.assert_passes("noisy.pl");
}

#[test]
fn the_final_newline_of_the_input_can_be_left_off() {
    if !can_run(&["perl"]) {
        return;
    }
    let verdicts = Scratch::with_table("abc -> 3\nd -> 1\n")
        .entry("with.pl", "print length<>")
        .entry("without.pl", "print length<>")
        .entry("without.pl.toml", "newline = false")
        .verdicts(&[]);
    verdicts.assert_passes("without.pl");
    assert_eq!(verdicts.get("with.pl")["failures"][0]["actual"], "4");
}

#[test]
fn what_cannot_be_run_is_still_scored() {
    let scratch = Scratch::with_table(DIFFERENCE)
        .entry("a.antw", "sub")
        .entry("b.jelly", "_\n")
        .entry("c.pl", "print<>-<>")
        .entry("d.pl", "-")
        .entry("d.pl.toml", "language = 'Brachylog'\npenalty = 2");
    let bare = |flags: &[&str]| {
        let mut command = scratch.command(flags);
        command.env("PATH", "");
        run(command)
    };
    let ran = bare(&["--json"]);
    let verdicts = Verdicts::of(&ran);
    verdicts.assert_passes("a.antw");
    verdicts.assert_is("b.jelly", "not-run", "jellylanguage");
    verdicts.assert_is("c.pl", "not-run", "install Perl");
    verdicts.assert_is("d.pl", "not-run", "Brachylog");
    assert_eq!(
        [
            &verdicts.get("b.jelly")["score"],
            &verdicts.get("d.pl")["score"]
        ],
        [1, 3]
    );
    assert_eq!(ran.status, 0);
    assert_eq!(bare(&["--strict"]).status, 1);
    assert_eq!(bare(&["entries/b.jelly"]).status, 1, "no entry ran");
}

#[cfg(unix)]
#[test]
fn without_a_sandbox_nothing_runs_unless_asked() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    if !has(&["perl"]) {
        return;
    }
    let scratch = Scratch::with_table(DIFFERENCE).file("tools/empty", "");
    scratch.write(
        "entries/a.pl",
        format!("open F,'>{}';print<>-<>", scratch.path("ran").display()),
    );
    symlink(which::which("perl").unwrap(), scratch.path("tools/perl")).unwrap();
    let verdicts = |flags: &[&str]| {
        let mut command = scratch.command(flags);
        command.arg("--json").env("PATH", scratch.path("tools"));
        Verdicts::of(&run(command))
    };
    verdicts(&[]).assert_is("a.pl", "not-run", "--no-sandbox");

    scratch.write(
        "tools/bwrap",
        "#!/bin/sh\necho 'bwrap: forbidden' >&2; exit 1",
    );
    std::fs::set_permissions(
        scratch.path("tools/bwrap"),
        PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    verdicts(&[]).assert_is("a.pl", "not-run", "--no-sandbox");
    assert!(!scratch.path("ran").exists());

    verdicts(&["--no-sandbox"]).assert_passes("a.pl");
    assert!(scratch.path("ran").exists());
}

const SED: &str = "[Stream]\nextensions = ['stream']\nrun = ['sed', '{flags}', '-f', '{file}']";

#[test]
fn languages_come_from_the_user_and_never_from_a_submission() {
    if !can_run(&["sed"]) {
        return;
    }
    let scratch = Scratch::with_table("ab -> xb\nca -> cx\n")
        .entry("a.stream", "y/a/x/")
        .entry("languages.toml", SED)
        .file("languages.toml", SED);
    scratch
        .verdicts(&[])
        .assert_is("a.stream", "not-run", "languages.toml");
    scratch
        .verdicts(&["--languages", "languages.toml"])
        .assert_passes("a.stream");
    scratch.write("config/antgolf/languages.toml", SED);
    scratch.verdicts(&[]).assert_passes("a.stream");

    scratch.write("entries/a.stream.toml", "run = ['sed']");
    scratch.verdicts(&[]).assert_is("a.stream", "error", "run");
    scratch.write("entries/a.stream.toml", "language = '/bin/sh'");
    scratch
        .verdicts(&[])
        .assert_is("a.stream", "not-run", "unknown language");
}

#[test]
fn a_faulty_languages_file_is_named() {
    let scratch =
        Scratch::with_table(DIFFERENCE).file("mine.toml", "[Lua]\nextensions = ['lua']\nrun = []");
    for (file, why) in [
        ("mine.toml", "in [Lua], `run` is empty"),
        ("absent.toml", "absent.toml"),
    ] {
        let ran = scratch.verify(&["--languages", file]);
        assert!(ran.status == 2 && ran.err.contains(why), "{}", ran.err);
    }
}

#[test]
fn a_code_page_is_counted_in_characters() {
    let verdicts = Scratch::with_table(DIFFERENCE)
        .entry("a.jelly", "ḟ0Ḃ\n")
        .entry("b.txt", "ʒĀ")
        .entry("b.txt.toml", "language = '05AB1E (legacy)'")
        .entry("c.jelly", b"\xf0\x30\xbf")
        .entry("d.txt", "é")
        .verdicts(&[]);
    let bytes =
        ["a.jelly", "b.txt", "c.jelly", "d.txt"].map(|name| verdicts.get(name)["bytes"].clone());
    assert_eq!(bytes, [3, 2, 3, 2]);
}

#[test]
fn languages_says_what_runs_and_where_to_get_the_rest() {
    if !can_run(&["perl"]) {
        return;
    }
    let scratch = Scratch::empty();
    let mut command = scratch.antgolf(&["languages", "--json"]);
    command.env("ANTGOLF_INTERPRETERS", scratch.path("none"));
    let listed = run(command).json();
    let row = |name: &str| {
        listed["languages"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["language"] == name)
            .unwrap()
    };
    assert!(
        row("Perl")["runs"] == true && row("Perl")["version"].as_str().unwrap().starts_with("5.")
    );
    assert!(
        row("Pyth")["runs"] == false
            && row("Pyth")["install"]
                .as_str()
                .unwrap()
                .contains("isaacg1/pyth")
    );
}

#[test]
fn an_interpreter_is_found_in_its_folder_and_given_values_in_its_notation() {
    if !can_run(&["perl"]) {
        return;
    }
    let row = r#"[Echo]
        extensions = ["echo"]
        interpreter = [["perl", "other/echo.pl"], ["perl", "echo/echo.pl"]]
        run = ["{interpreter}", "{flag-word}"]
        input = "args"
        values = "quoted"
        lists = { takes = ["<", "|", ">"], prints = ["<", "|", ">"] }"#;
    let scratch = Scratch::with_table("[1, 2], \"a\" -> [\"xy\", [1, 2], \"a\"]\n")
        .file("languages.toml", row)
        .entry("a.echo", "1")
        .entry("a.echo.toml", "flags = ['-x', '-y']");
    let folder = Scratch::empty().file(
        "echo/echo.pl",
        "print '<', join('|', @ARGV) =~ tr/\"//dr, '>'",
    );
    let mut command = scratch.command(&["--json", "--languages=languages.toml"]);
    command.env("ANTGOLF_INTERPRETERS", folder.path(""));
    Verdicts::of(&run(command)).assert_passes("a.echo");
}

#[test]
fn a_version_is_never_run_on_another() {
    let post = "# Vyxal 3, 1 byte\n\n    d\n\n---\n# Vyxal, 1 byte\n\n    d\n\n[Run](https://vyxal.github.io/latest.html#e30)\n\n---\n# Thunno, 1 byte\n\n    d\n";
    let scratch = Scratch::with_table("1 -> 2\n4 -> 8\n").file("thread.md", post);
    run(scratch.antgolf(&["import", "thread.md", "."]));
    let verdicts = scratch.verdicts(&[]).0;
    let mut names: Vec<_> = verdicts
        .iter()
        .map(|it| format!("{} {}", it["language"], it["status"]))
        .collect();
    names.sort();
    assert_eq!(
        names,
        [
            r#""Thunno" "not-run""#,
            r#""Vyxal 3" "not-run""#,
            r#""Vyxal 3" "not-run""#
        ]
    );
}
