//! Files that users made with the first and second releases still open.
//!
//! tests/data/frozen has a folder for each release, in the formats that it had. Links and drafts
//! are opened by the playground's tests.

use crate::common::{can_run, run};
use crate::frozen::FOLDER;

/// Checks that the challenges in a stored folder have this many entries, and that all of them pass.
#[track_caller]
fn assert_verified(folder: &str, flags: &[&str], count: usize) {
    let folder = format!("{FOLDER}/{folder}");
    let report = run(&[&["verify", "--json", &folder], flags].concat()).json();
    let challenges = report["challenges"].as_array().unwrap().iter();
    let entries = challenges.flat_map(|challenge| challenge["entries"].as_array().unwrap());
    let statuses: Vec<_> = entries.map(|entry| &entry["status"]).collect();
    assert_eq!(statuses, vec!["pass"; count], "{report:#}");
}

#[test]
fn programs_and_tables_of_both_releases_pass() {
    assert_verified("first/antgolf", &[], 4);
    assert_verified("second/antgolf", &[], 6);
}

#[test]
fn languages_and_calling_keys_of_both_releases_work() {
    if !can_run(&["python3"]) {
        return;
    }
    for (release, count) in [("first", 2), ("second", 8)] {
        let languages = format!("{FOLDER}/{release}/languages.toml");
        let folder = format!("{release}/foreign");
        assert_verified(&folder, &["--languages", &languages], count);
    }
}

#[cfg(unix)]
#[test]
fn the_repl_recalls_the_history_of_the_first_release() {
    use std::fs;
    use std::process::Command;

    use rexpect::session::spawn_command;

    let state = tempfile::tempdir().unwrap();
    let history = state.path().join("antgolf/history");
    fs::create_dir(history.parent().unwrap()).unwrap();
    fs::copy(format!("{FOLDER}/first/history"), history).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_antgolf"));
    command.envs([("TERM", "xterm"), ("NO_COLOR", "1")]);
    command.env("XDG_STATE_HOME", state.path());
    let mut repl = spawn_command(command, Some(30_000)).unwrap();

    // The line editor sends this when it starts to read.
    repl.exp_string("\x1b[?2004h").unwrap();
    // Up recalls the last item, which has a backslash and a line break.
    repl.send("\x1b[A\r").unwrap();
    repl.flush().unwrap();
    repl.exp_string("stack     14\r").unwrap();
}
