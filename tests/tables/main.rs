//! Tables, challenge folders and entries, through `cases`, `new` and `score`.

#[path = "../common/mod.rs"]
pub mod common;

mod cells;
mod first_case;
mod folders;
mod questions;
mod saved_files;
mod scores;
mod shapes;

use std::fs;
use std::path::Path;

use common::Ran;
use tempfile::TempDir;

/// A scratch folder with these files in it.
fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn run_in(folder: &Path, args: &[&str], input: &str) -> Ran {
    Ran::of(
        common::antgolf()
            .current_dir(folder)
            .args(args)
            .write_stdin(input),
    )
}

fn read(table: impl Into<Vec<u8>>) -> Ran {
    common::run_with_input(&["cases", "-", "--json"], table)
}

/// Each case as its inputs' literals, ` -> ` and its output cell.
fn cases(text: &str, flags: &[&str]) -> Vec<String> {
    let args = [&["cases", "-", "--json"], flags].concat();
    let reading = common::run_with_input(&args, text).json();
    let case = |case: &serde_json::Value| {
        let arguments = case["arguments"].as_array().unwrap().iter();
        let arguments: Vec<&str> = arguments.map(|it| it.as_str().unwrap()).collect();
        format!(
            "{} -> {}",
            arguments.join(", "),
            case["output"].as_str().unwrap()
        )
    };
    reading["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(case)
        .collect()
}

fn warnings(text: &str) -> String {
    common::run_with_input(&["cases", "-"], text).err
}

#[track_caller]
fn assert_refused(ran: &Ran, message: &str) {
    assert_eq!(ran.status, 2, "{}{}", ran.out, ran.err);
    assert!(ran.err.contains(message), "{}", ran.err);
}
