//! `--watch`.

use std::fs;

use crate::support::{Background, Scratch, eventually};

#[test]
fn each_save_is_verified_and_its_bytes_compared() {
    let scratch = Scratch::with_table("1 -> 2\n").entry("a.antw", "inc inc dec");
    // The log is in the watched folder, and must not itself set off a run.
    let mut verifier = Background::start(scratch.command(&["--watch"]), &scratch.path("log"));
    let log = || fs::read_to_string(scratch.path("log")).unwrap();
    let save = |name: &str, content: &str, then: &str| {
        scratch.write("saving", content);
        fs::rename(scratch.path("saving"), scratch.path(name)).unwrap();
        eventually(|| log().contains(then));
    };
    eventually(|| log().contains("Watching"));
    save("entries/a.antw", "no-such-word", "does not compile");
    save(
        "entries/a.antw",
        "inc",
        "a.antw: 3 -> 1 bytes (-2), verified",
    );
    save("cases.txt", "", "Error:");
    save("cases.txt", "1 -> 5\n", "a.antw fails 1 of 1");
    save("entries/b.antw", "5", "2 entries: 1 verified, 1 failed.");
    fs::create_dir(scratch.path("entries/alice")).unwrap();
    eventually(|| log().contains("Passed over: entries/alice."));
    assert_eq!(verifier.interrupt(), Some(0));
    assert_eq!(log().matches("Watching").count(), 6, "{}", log());
}

#[test]
fn a_folder_that_is_replaced_is_still_watched() {
    let scratch = Scratch::empty()
        .file("one/cases.txt", "1 -> 2\n")
        .file("one/entries/a.antw", "inc");
    let _verifier = Background::start(
        scratch.antgolf(&["verify", "one", "--watch"]),
        &scratch.path("log"),
    );
    let has_said = |words: &str| {
        eventually(|| {
            fs::read_to_string(scratch.path("log"))
                .unwrap()
                .contains(words)
        })
    };
    has_said("Watching");
    fs::remove_dir_all(scratch.path("one")).unwrap();
    has_said("Error:");
    scratch.write("one/entries/a.antw", "inc inc dec");
    scratch.write("one/cases.txt", "1 -> 2\n");
    has_said("1 -> 3 bytes");
    scratch.write("one/entries/a.antw", "1 add");
    has_said("3 -> 2 bytes");
}
