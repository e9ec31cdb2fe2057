//! Right answers that are easy to call wrong, and the reverse.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{Scratch, Verdicts, can_run, run};

const SUCCESSOR: &str = "5 -> 6\n";
const ODD: &str = "1 -> truthy\n2 -> falsy\n";

#[test]
fn truth_is_each_languages_own() {
    let js =
        |yes: &str, no: &str| format!("console.log(require('fs').readFileSync(0)%2?{yes}:{no})");
    let py = |yes: &str, no: &str| format!("print({yes} if int(input())%2 else {no})");
    let rb = |yes: &str, no: &str| format!("p gets.to_i.odd? ? {yes} : {no}");
    for (program, name, code, status) in [
        ("node", "a.js", js("undefined", "0"), "fail"),
        ("node", "a.js", js("NaN", "false"), "fail"),
        ("node", "a.js", js("1", "null"), "pass"),
        ("node", "a.js", js("[]", "0n"), "pass"),
        ("python3", "a.py", py("1", "()"), "pass"),
        ("python3", "a.py", py("{1}", "set()"), "pass"),
        ("python3", "a.py", py("{}", "0"), "fail"),
        ("python3", "a.py", py("'null'", "0"), "pass"),
        ("ruby", "a.rb", rb("0", "nil"), "pass"),
        ("ruby", "a.rb", rb("1", "0"), "pass"),
        ("ruby", "a.rb", rb("0", "0"), "fail"),
    ] {
        if can_run(&[program]) {
            let verdicts = Scratch::with_table(ODD)
                .entry(name, &code)
                .verdicts(&["--timeout=60"]);
            assert_eq!(verdicts.get(name)["status"], status, "{code}");
        }
    }
}

#[test]
fn memory_is_what_an_entry_uses_and_not_what_it_says() {
    if !can_run(&["python3", "cc"]) {
        return;
    }
    let thread = "#include <pthread.h>\nvolatile char a[200<<20];void*f(void*p){usleep(99999);for(int i=0;i<200<<20;i+=999)a[i]=1;sleep(9);exit(puts(\"6\")<0);}main(){pthread_t t;pthread_create(&t,0,f,0);pthread_exit(0);}";
    let verdicts = Scratch::with_table(SUCCESSOR)
        .file("challenge.toml", "max-memory = '32 MiB'\ntimeout = 60")
        .entry("says.py", "print(6);1/0 #out of memory")
        .entry("gulp.py", "'a'*10**15")
        .entry("thread.c", thread)
        .entry(
            "array.c",
            r#"a[1<<29];main(n){scanf("%d",&n);a[n]=n+1;printf("%d",a[n]);}"#,
        )
        .verdicts(&[]);
    verdicts.assert_passes("says.py");
    assert!(
        verdicts.get("says.py")["notes"][0]
            .as_str()
            .unwrap()
            .contains("ZeroDivisionError")
    );
    verdicts.assert_is("gulp.py", "fail", "memory limit");
    verdicts.assert_is("thread.c", "fail", "memory limit");
    verdicts.assert_passes("array.c");
}

#[test]
fn javas_main_class_is_found_whatever_it_is_called() {
    if !can_run(&["javac"]) {
        return;
    }
    let main = "public static void main(String[]a){System.out.print(6);}";
    let verdicts = Scratch::with_table(SUCCESSOR)
        .entry("dollar.java", format!("public class ${{{main}}}"))
        .entry("package.java", format!("package a.b;class C{{{main}}}"))
        .entry(
            "helper.java",
            format!("class A{{int remain;void f(String[]a){{}}}}class B{{{main}}}"),
        )
        .entry("none.java", "class A{}")
        .verdicts(&["--timeout=60"]);
    for name in ["dollar.java", "package.java", "helper.java"] {
        verdicts.assert_passes(name);
    }
    verdicts.assert_is("none.java", "not-run", "main method");
}

fn with_tools(scratch: &Scratch, folder: &str) -> Verdicts {
    let mut command = scratch.command(&["--json", "--timeout=60"]);
    command.env(
        "PATH",
        format!(
            "{}:{}",
            scratch.path(folder).display(),
            std::env::var("PATH").unwrap()
        ),
    );
    Verdicts::of(&run(command))
}

fn script(scratch: &Scratch, name: &str, body: &str) {
    scratch.write(name, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(scratch.path(name), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
fn golfed_c_compiles_with_clang_as_cc() {
    if can_run(&["clang"]) {
        let scratch = Scratch::with_table(SUCCESSOR).entry(
            "a.c",
            r#"f(){return;}main(n){char*p=&n;n=p;scanf("%d",&n);printf("%d",n+1);}"#,
        );
        // What recent versions do unasked.
        let strict = [
            "implicit-int",
            "implicit-function-declaration",
            "int-conversion",
            "incompatible-pointer-types",
        ];
        script(
            &scratch,
            "tools/cc",
            &format!("exec clang -Werror={} \"$@\"", strict.join(" -Werror=")),
        );
        with_tools(&scratch, "tools").assert_passes("a.c");
    }
}

#[test]
fn an_interpreter_runs_from_behind_a_link_or_is_blamed_itself() {
    if !can_run(&["tclsh", "perl"]) {
        return;
    }
    let scratch = Scratch::with_table(SUCCESSOR)
        .entry("a.tcl", "puts 6")
        .entry("a.pl", "print 6");
    let [tclsh, perl] =
        ["tclsh", "perl"].map(|name| which::which(name).unwrap().display().to_string());
    script(
        &scratch,
        "store/many",
        &format!("case ${{0##*/}} in tclsh) exec {tclsh} \"$@\";; *) exit 9;; esac"),
    );
    script(&scratch, "store/hidden", &format!("exec {perl} \"$@\""));
    script(
        &scratch,
        "tools/perl",
        &format!("exec {} \"$@\"", scratch.path("store/hidden").display()),
    );
    symlink("../store/many", scratch.path("tools/tclsh")).unwrap();
    let verdicts = with_tools(&scratch, "tools");
    verdicts.assert_passes("a.tcl");
    verdicts.assert_passes("a.pl");

    script(
        &scratch,
        "store/many",
        &format!("exec {} \"$@\"", scratch.path("store/hidden").display()),
    );
    with_tools(&scratch, "tools").assert_is(
        "a.tcl",
        "not-run",
        "Tcl cannot run even the simplest program",
    );
}

#[test]
fn a_virtual_environments_packages_can_be_imported() {
    if !can_run(&["python3"]) {
        return;
    }
    let scratch = Scratch::with_table(SUCCESSOR).entry("a.py", "import mine");
    let made = std::process::Command::new("python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(scratch.path("venv"))
        .status();
    assert!(made.unwrap().success());
    let version = fs::read_dir(scratch.path("venv/lib"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    fs::write(version.join("site-packages/mine.py"), "print(6)").unwrap();
    with_tools(&scratch, "venv/bin").assert_passes("a.py");
}

#[test]
fn a_lower_hard_limit_is_not_the_entrys_fault() {
    if can_run(&["cc"]) {
        let scratch = Scratch::with_table(SUCCESSOR).entry("a.c", "main(){puts(\"6\");}");
        let mut command = std::process::Command::new("prlimit");
        command.args([
            "--fsize=9000000",
            "--data=900000000",
            env!("CARGO_BIN_EXE_antgolf"),
            "verify",
            ".",
            "--json",
        ]);
        command.current_dir(scratch.path(""));
        Verdicts::of(&run(command)).assert_passes("a.c");
    }
}

#[test]
fn powershell_gets_its_arguments_as_they_are() {
    if can_run(&["pwsh"]) {
        let cases = ["-a:b", "--%", "-File", "a b"]
            .map(|text| format!("{{\"input\": [\"{text}\", 1], \"output\": \"{text}|1\"}}\n"));
        let scratch = Scratch::empty()
            .file("cases.jsonl", cases.concat())
            .entry("a.ps1", "$args-join'|'");
        scratch
            .entry("a.ps1.toml", "input = 'args'")
            .verdicts(&["--timeout=60"])
            .assert_passes("a.ps1");
    }
}

#[test]
fn a_tie_goes_to_the_earlier_instant() {
    let scratch = Scratch::with_table(SUCCESSOR);
    let dates = [
        ("a", "2016-03-14T23:00:00Z"),
        ("b", "2016-03-15T01:00:00+09:00"),
        ("c", "2016-03-15"),
        ("d", "2016-03-15T08:00:00+09:00"),
    ];
    for (name, date) in dates {
        scratch.write(&format!("entries/{name}.antw"), "inc");
        scratch.write(
            &format!("entries/{name}.antw.toml"),
            format!("date = {date}"),
        );
    }
    let verdicts = scratch.verdicts(&[]);
    assert_eq!(
        dates.map(|(name, _)| verdicts.get(&format!("{name}.antw"))["rank"].clone()),
        [2, 1, 4, 2]
    );
}

#[test]
fn a_relative_tolerance_scales_with_the_answer() {
    let scratch = Scratch::with_table("1000000 -> 1000000\n0.001 -> 0.001\n0 -> 0\n")
        .entry("scaled.antw", "1.0000005 mul")
        .entry("shifted.antw", "0.0000005 add");
    let relative = scratch.verdicts(&["--relative-tolerance=1e-6"]);
    relative.assert_passes("scaled.antw");
    relative.assert_is("shifted.antw", "fail", "of its size");
    scratch
        .verdicts(&["--tolerance=1e-6"])
        .assert_is("scaled.antw", "fail", "not within");
    scratch
        .verdicts(&[])
        .assert_is("scaled.antw", "fail", "no --tolerance");
    assert_eq!(
        scratch
            .verify(&["--tolerance=1e-6", "--relative-tolerance=1e-6"])
            .status,
        0
    );
}

#[test]
fn a_record_in_quotes_is_called_what_it_is() {
    let ran = Scratch::with_table(SUCCESSOR)
        .file("challenge.toml", "[records]\nJelly = \"2\"")
        .verify(&[]);
    assert!(
        ran.err.contains("line 2: a record is a number"),
        "{}",
        ran.err
    );
}
