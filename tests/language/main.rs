//! The language, through the library and the real binary.

#[path = "../common/mod.rs"]
pub mod common;
mod cube;
mod edges;
mod limits;
mod look_up;
mod mistakes;
mod names;
mod rules;
mod running;
mod spellings;
mod vocabulary;

use antgolf::{Limits, Program, Spelling};

fn compile(words: &str) -> Program {
    Program::compile(words, Spelling::Words).unwrap_or_else(|error| panic!("{words}: {error}"))
}

/// What the words print without the final newline, or else their error.
fn result(words: &str, inputs: &[&str]) -> String {
    let outcome = antgolf::run(&compile(words), inputs, &Limits::default());
    match outcome.error {
        Some(error) => format!("error: {error}"),
        None => outcome
            .output
            .strip_suffix('\n')
            .unwrap_or(&outcome.output)
            .into(),
    }
}

/// Checks lines of the form `WORDS | INPUT | INPUT => RESULT`.
#[track_caller]
fn check(lines: &str) {
    let lines = lines.lines().map(str::trim).filter(|line| !line.is_empty());
    let wrong = lines.filter_map(|line| {
        let (call, expected) = line.split_once(" =>").unwrap();
        let parts: Vec<&str> = call.split(" | ").map(str::trim).collect();
        let actual = result(parts[0], &parts[1..]).replace('\n', "⏎");
        (actual != expected.trim()).then(|| format!("{line}\n  gave {actual}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}
