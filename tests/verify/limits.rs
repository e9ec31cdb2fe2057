//! No Antgolf entry delays or takes down the report on the others, whatever its worker does.

use std::os::unix::process::ExitStatusExt;

use rustix::process::{Signal, kill_process};

use crate::support::{Background, Scratch, Verdicts, can_run, eventually, run};

const ENDLESS: &str = "while 1 do end";

fn with_a_neighbour(code: &str) -> Scratch {
    Scratch::with_table("5 -> 6\n")
        .entry("a.antw", code)
        .entry("neighbour.antw", "inc")
}

#[test]
fn a_failure_has_its_cause_and_the_number_of_its_case() {
    for (code, cause) in [
        ("0", "wrong"),
        ("0 div", "error"),
        (ENDLESS, "time"),
        ("1000000000000 range", "memory"),
        ("\"ab\" 1000000 mul", "output"),
    ] {
        let scratch = Scratch::with_table("Input -> Output\n1 -> 1\n2 -> 3\n")
            .entry("a.antw", format!("input 2 equal if {code} end"));
        let timeout = if cause == "time" {
            "--timeout=0.5"
        } else {
            "--timeout=60"
        };
        let verdicts = scratch.verdicts(&[timeout]);
        let failure = &verdicts.get("a.antw")["failures"][0];
        let found = serde_json::json!([failure["case"], failure["line"], failure["cause"]]);
        assert_eq!(found, serde_json::json!([2, 3, cause]));
    }
}

/// A stopped worker stands for a command that never looks at the meter, and a killed one for a
/// system that is out of memory.
#[test]
fn a_worker_that_hangs_or_dies_costs_only_its_case() {
    for (signal, seconds, why) in [
        (Signal::STOP, "--timeout=3", "time-out"),
        (Signal::KILL, "--timeout=60", "memory limit"),
    ] {
        let scratch = with_a_neighbour(ENDLESS);
        let mut command = scratch.command(&["--json", seconds]);
        command.env("RAYON_NUM_THREADS", "1");
        let mut verifier = Background::start(command, &scratch.path("log"));
        // A worker that has a second thread has finished starting.
        let is_working = |worker: &rustix::process::Pid| {
            std::fs::read_dir(format!("/proc/{}/task", worker.as_raw_nonzero()))
                .is_ok_and(|tasks| tasks.count() > 1)
        };
        eventually(|| verifier.children().iter().any(is_working));
        kill_process(verifier.children()[0], signal).unwrap();
        assert_eq!(verifier.wait().code(), Some(1));
        let report: serde_json::Value =
            serde_json::from_slice(&std::fs::read(scratch.path("log")).unwrap()).unwrap();
        let verdicts = Verdicts(
            report["challenges"][0]["entries"]
                .as_array()
                .unwrap()
                .clone(),
        );
        verdicts.assert_is("a.antw", "fail", why);
        verdicts.assert_passes("neighbour.antw");
    }
}

#[test]
fn an_allocation_that_the_system_refuses_costs_only_its_case() {
    let scratch = with_a_neighbour(r#""a" 3000000000 mul length"#)
        .file("challenge.toml", "max-memory = '8 GiB'");
    scratch.write("cases.txt", "5 -> 6\n6 -> 7\n");
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "ulimit -v 1572864; exec \"$0\" verify . --json",
        env!("CARGO_BIN_EXE_antgolf"),
    ]);
    shell
        .current_dir(scratch.path(""))
        .env("RAYON_NUM_THREADS", "2");
    let verdicts = Verdicts::of(&run(shell));
    verdicts.assert_is("a.antw", "fail", "limit");
    verdicts.assert_passes("neighbour.antw");
}

#[test]
fn ctrl_c_ends_the_workers_too() {
    let scratch = with_a_neighbour(ENDLESS);
    let mut verifier = Background::start(scratch.command(&["--timeout=60"]), &scratch.path("log"));
    eventually(|| !verifier.children().is_empty());
    let workers = verifier.children();
    assert_eq!(verifier.interrupt(), Some(130));
    assert!(workers.iter().all(|worker| {
        !std::path::Path::new(&format!("/proc/{}", worker.as_raw_nonzero())).exists()
    }));
}

#[test]
fn sigterm_leaves_no_temporary_folder() {
    if !can_run(&["perl"]) {
        return;
    }
    let scratch = Scratch::with_table("5 -> 6\n")
        .entry("a.pl", "sleep 40")
        .file("temporary/.keep", "");
    let mut command = scratch.command(&["--timeout=60"]);
    command.env("TMPDIR", scratch.path("temporary"));
    let mut verifier = Background::start(command, &scratch.path("log"));
    let count = || {
        std::fs::read_dir(scratch.path("temporary"))
            .unwrap()
            .count()
    };
    eventually(|| count() > 1);
    assert_eq!(verifier.signal(Signal::TERM).signal(), Some(15));
    assert_eq!(count(), 1);
}

#[test]
fn a_long_entry_is_compiled_within_the_limits_too() {
    let words: String = (0..1500)
        .map(|number| format!("{:x} ", number * 7919 % 4093))
        .collect();
    let literal = format!("\"{words}\" pop ");
    let verdicts = with_a_neighbour(&(literal.repeat(160) + "6")).verdicts(&["--timeout=0.001"]);
    verdicts.assert_is("a.antw", "error", "while compiling, time-out");

    let scratch = with_a_neighbour(&(literal.repeat(3) + "6"));
    let verdicts = scratch.verdicts(&["--timeout=60"]);
    verdicts.assert_passes("a.antw");
    let scored = run(scratch.antgolf(&["score", "entries/a.antw", "--json"])).json();
    assert_eq!(verdicts.get("a.antw")["bytes"], scored[0]["bytes"]);
}

#[test]
fn words_pass_though_their_glyphs_are_over_the_source_limit() {
    // Escapes make the glyphs twice as long as these words, and over a mebibyte.
    let words = format!("\"{}\" pop 6", "😀".repeat(140_000));
    let verdicts = with_a_neighbour(&words).verdicts(&["--timeout=60"]);
    verdicts.assert_passes("a.antw");
    assert_eq!(verdicts.get("a.antw")["bytes"], 980_004);
}
