//! What the sandbox stops and denies. Every entry here ends by itself before long, and reaches only
//! for what its test made.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use crate::support::{Background, Scratch, Verdicts, can_run, eventually, run};

const TABLE: &str = "1 -> ok\n";

#[test]
fn each_limit_stops_an_entry_even_after_the_right_output() {
    if !can_run(&["perl"]) {
        return;
    }
    let entries = [
        ("loop.pl", "1 while time<$^T+30", "time-out", "0.3"),
        ("sleep.pl", "sleep 30", "time-out", "0.3"),
        (
            "mute.pl",
            "close STDOUT;close STDERR;sleep 30",
            "time-out",
            "0.3",
        ),
        ("flood.pl", "print'x'x1e4 for 1..1e4", "output limit", "20"),
        (
            "grow.pl",
            "push@a,'x'x1e6 for 1..400;sleep 30",
            "memory limit",
            "20",
        ),
        ("gulp.pl", "$n=2e9;$a='x'x$n", "memory limit", "20"),
        (
            "share.pl",
            "for(1..4){fork||last}$n=3e7;$a='x'x$n;sleep 30",
            "memory limit",
            "20",
        ),
        (
            "fork.pl",
            "for(1..200){fork||last}sleep 30",
            "processes",
            "20",
        ),
    ];
    for (name, code, why, seconds) in entries {
        let memory = if name == "fork.pl" {
            ""
        } else {
            "max-memory = '100 MiB'"
        };
        let scratch = Scratch::with_table(TABLE).file("challenge.toml", memory);
        let scratch = scratch.entry(name, format!("$|=1;print'ok';{code}"));
        scratch
            .verdicts(&["--timeout", seconds])
            .assert_is(name, "fail", why);
    }
}

#[test]
fn an_exit_status_is_not_mistaken_for_a_limit() {
    if can_run(&["perl"]) {
        let scratch = Scratch::with_table(TABLE).entry("a.pl", "print'ok';exit 137");
        scratch.verdicts(&[]).assert_passes("a.pl");
    }
}

/// The entry prints `ok` if the action fails. It must succeed without the sandbox, or the test
/// would show nothing.
#[track_caller]
fn assert_denied(scratch: &Scratch, action: &str, check_unharmed: impl Fn()) {
    scratch.write(
        "entries/a.pl",
        format!("print do{{{action}}}?'allowed':'ok'"),
    );
    scratch.verdicts(&[]).assert_passes("a.pl");
    check_unharmed();
    assert_eq!(
        scratch.verdicts(&["--no-sandbox"]).get("a.pl")["failures"][0]["actual"],
        "allowed"
    );
}

#[test]
fn files_and_the_network_are_out_of_reach() {
    if !can_run(&["perl"]) {
        return;
    }
    let scratch = Scratch::with_table(TABLE).entry("rival.antw", "\"ok\"");
    fs::set_permissions(scratch.path(""), PermissionsExt::from_mode(0o777)).unwrap();
    for file in ["cases.txt", "entries/rival.antw"] {
        assert_denied(
            &scratch,
            &format!("open F,'<{}'", scratch.path(file).display()),
            || {},
        );
    }
    let outside = scratch.path("written");
    assert_denied(
        &scratch,
        &format!("open F,'>{}'", outside.display()),
        || assert!(!outside.exists()),
    );
    assert_denied(&scratch, "open F,'>>',$0", || {});
    assert_denied(&scratch, "$ENV{XDG_CONFIG_HOME}", || {});

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let connect = format!(
        "use IO::Socket::INET;IO::Socket::INET->new('{}')",
        listener.local_addr().unwrap()
    );
    assert_denied(&scratch, &connect, || assert!(listener.accept().is_err()));
}

#[test]
fn a_file_that_the_shell_left_open_is_closed_to_an_entry() {
    if !can_run(&["perl"]) {
        return;
    }
    let code = "open(W,'>>&=3')&&syswrite W,'x';open(R,'<&=4')&&print<R>;print'ok'";
    let scratch = Scratch::with_table(TABLE)
        .file("note", "secret")
        .entry("a.pl", code);
    let mut shell = assert_cmd::Command::new("sh");
    shell
        .current_dir(scratch.path(""))
        .args(["-c", "\"$0\" verify . --json 3>>log 4<note"]);
    shell.arg(env!("CARGO_BIN_EXE_antgolf"));
    Verdicts::of(&crate::common::Ran::of(&mut shell)).assert_passes("a.pl");
    assert_eq!(fs::read(scratch.path("log")).unwrap(), b"");
}

#[test]
fn a_virtual_environment_shows_its_packages_but_not_the_project_around_it() {
    if !can_run(&["python3"]) {
        return;
    }
    let project = Scratch::empty()
        .file(".env", "secret")
        .file("lib/keys.py", "secret");
    fs::set_permissions(project.path(""), PermissionsExt::from_mode(0o755)).unwrap();
    let make = "import os,sys,venv;venv.create('.',symlinks=True)
open('lib/python%d.%d/site-packages/answer.py'%sys.version_info[:2],'w').write('word=\"ok\"')";
    let mut python = std::process::Command::new("python3");
    assert!(
        python
            .args(["-c", make])
            .current_dir(project.path(""))
            .status()
            .unwrap()
            .success()
    );
    let code = "import answer,os,sys
print(*[answer.word]+[n for n in('.env','lib/keys.py')if os.path.exists(sys.prefix+'/'+n)])";
    let scratch = Scratch::with_table(TABLE).entry("a.py", code);
    let mut command = scratch.command(&["--json"]);
    let path = std::env::var("PATH").unwrap();
    command.env("PATH", format!("{}:{path}", project.path("bin").display()));
    Verdicts::of(&run(command)).assert_passes("a.py");
}

#[test]
fn a_file_in_memory_counts_as_memory() {
    if !can_run(&["python3"]) {
        return;
    }
    let code = |mebibytes: usize, seconds: f64| {
        format!(
            "import os,time;f=os.memfd_create('a')
for _ in range({mebibytes}):os.write(f,b'x'*2**20)
time.sleep({seconds});print('ok')"
        )
    };
    let verdicts = Scratch::with_table(TABLE)
        .file("challenge.toml", "max-memory = '64 MiB'")
        .entry("large.py", code(200, 15.0))
        .entry("small.py", code(20, 0.2))
        .verdicts(&["--timeout", "20"]);
    verdicts.assert_is("large.py", "fail", "memory limit");
    verdicts.assert_passes("small.py");
}

#[test]
fn each_case_has_a_new_and_small_temporary_folder() {
    if !can_run(&["perl"]) {
        return;
    }
    let verdicts = Scratch::with_table(&TABLE.repeat(4))
        .entry("fresh.pl", "print'ok'if!-e'mark'and open F,'>mark'")
        .entry(
            "full.pl",
            "open F,'>big';syswrite F,'x'x1e6 for 1..100;print'ok'if 7e7>-s'big'",
        )
        .verdicts(&[]);
    verdicts.assert_passes("fresh.pl");
    verdicts.assert_passes("full.pl");
}

#[test]
fn flags_run_inside_the_sandbox() {
    if !can_run(&["perl"]) {
        return;
    }
    let scratch = Scratch::with_table(TABLE).entry("a.pl", "");
    let mark = scratch.path("mark");
    scratch.write(
        "entries/a.pl.toml",
        format!(
            "flags = ['-e', 'open F,\">{}\";print\"ok\"']",
            mark.display()
        ),
    );
    assert_eq!(scratch.verdicts(&[]).get("a.pl")["passed"], 1);
    assert!(!mark.exists());
}

#[test]
fn an_interpreter_in_the_home_folder_runs_but_shows_nothing_else() {
    if !can_run(&["sh"]) {
        return;
    }
    let scratch = Scratch::with_table(TABLE)
        .file(
            "config/antgolf/languages.toml",
            "[Mine]\nextensions = ['mine']\nrun = ['mine', '{file}']",
        )
        .file("home/lib/secret", "")
        .file("home/.local/lib/secret", "")
        .file("home/.tools/mine/lib/part", "");
    let home = scratch.path("home");
    let script = |needed: &str| {
        format!(
            "cd {}; ls lib/secret || ls .local/lib/secret || {{ ls {needed} >&2 && echo ok; }}",
            home.display()
        )
    };
    for (folder, needed) in [
        ("bin", "bin"),
        (".local/bin", ".local/bin"),
        (".tools/mine/bin", ".tools/mine/lib/part"),
    ] {
        let program = home.join(folder).join("mine");
        scratch.write(program.to_str().unwrap(), "#!/bin/sh\n. \"$1\"");
        fs::set_permissions(&program, PermissionsExt::from_mode(0o755)).unwrap();
        scratch.write("entries/a.mine", script(needed));
        let mut command = scratch.command(&["--json"]);
        let path = format!(
            "{}:{}",
            home.join(folder).display(),
            std::env::var("PATH").unwrap()
        );
        command.env("HOME", &home).env("PATH", path);
        Verdicts::of(&run(command)).assert_passes("a.mine");
    }
}

#[test]
fn a_challenge_within_an_exposed_folder_stays_hidden() {
    if !can_run(&["sh"]) {
        return;
    }
    let scratch = Scratch::empty()
        .file("tool/library", "ok")
        .file("one/cases.txt", TABLE);
    fs::set_permissions(scratch.path(""), PermissionsExt::from_mode(0o755)).unwrap();
    let root = scratch.path("").display().to_string();
    scratch.write(
        "mine.toml",
        format!("[sh]\nextensions = ['sh']\nrun = ['sh', '{{file}}']\nexpose = ['{root}']"),
    );
    scratch.write(
        "one/entries/a.sh",
        format!("cd {root}; cat one/cases.txt one/entries/a.sh; cat tool/library"),
    );
    scratch
        .verdicts(&["--languages", "mine.toml"])
        .assert_passes("a.sh");
}

/// An entry that leaves a detached child, named so that the test can find it.
fn with_stray_child(then: &str) -> (Scratch, impl Fn() -> bool + use<>) {
    let scratch = Scratch::with_table(TABLE).file("temporary/.keep", "");
    let name = format!("stray{}", scratch.path("").file_name().unwrap().display());
    let code = format!(
        "use POSIX;pipe R,W;if(!fork){{setsid;$0='{name}';close W;sleep 40;exit}}close W;<R>;{then}"
    );
    let is_running = move || {
        let mut processes = fs::read_dir("/proc").unwrap().flatten();
        processes.any(|process| {
            fs::read(process.path().join("cmdline"))
                .is_ok_and(|line| line.starts_with(name.as_bytes()))
        })
    };
    (scratch.entry("a.pl", code), is_running)
}

#[test]
fn nothing_outlives_its_case() {
    if can_run(&["perl"]) {
        let (scratch, is_running) = with_stray_child("print'ok'");
        scratch.verdicts(&[]).assert_passes("a.pl");
        eventually(|| !is_running());
    }
}

#[test]
fn nothing_outlives_the_verifier() {
    if !can_run(&["perl"]) {
        return;
    }
    for is_ctrl_c in [true, false] {
        let (scratch, is_running) = with_stray_child("sleep 40");
        let mut command = scratch.command(&["--timeout=60"]);
        command.env("TMPDIR", scratch.path("temporary"));
        let mut verifier = Background::start(command, &scratch.path("log"));
        eventually(&is_running);
        if is_ctrl_c {
            assert_eq!(verifier.interrupt(), Some(130));
            assert_eq!(fs::read_dir(scratch.path("temporary")).unwrap().count(), 1);
        }
        drop(verifier);
        eventually(|| !is_running());
    }
}

#[test]
fn a_temporary_folder_that_cannot_be_written_is_named() {
    if !can_run(&["perl"]) {
        return;
    }
    let scratch = Scratch::with_table(TABLE).entry("a.pl", "print'ok'");
    let mut command = scratch.command(&["--json"]);
    command.env("TMPDIR", scratch.path("gone"));
    let verdicts = crate::support::Verdicts::of(&crate::support::run(command));
    verdicts.assert_is("a.pl", "not-run", "gone");
    assert!(
        !verdicts.get("a.pl")["reason"]
            .to_string()
            .contains("--no-sandbox")
    );
}
