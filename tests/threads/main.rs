//! `antgolf import` and `antgolf fit`, through the real binary.

#[path = "../common/mod.rs"]
pub mod common;
#[path = "../verify/support.rs"]
pub mod support;

mod api;
mod conventions;
mod extraction;
mod faults;
mod fitting;
mod posts;
mod questions;
mod untrusted;
mod verdicts;

use std::fs;

use common::Ran;
use support::Scratch;

const SAMPLE: &str = include_str!("../data/threads/sample/thread.md");
const SAMPLE_CASES: &str = include_str!("../data/threads/sample/cases.jsonl");

impl Scratch {
    /// With no interpreter to be found, so that nothing is fitted but Antgolf.
    fn import_unfitted(&self, source: &str, flags: &[&str]) -> Ran {
        let mut command = self.antgolf(&[&["import", source, "."], flags].concat());
        command.env("PATH", "");
        support::run(command)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file below a folder, with its content.
    fn files(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let mut files = Vec::new();
        for item in fs::read_dir(self.path(folder)).into_iter().flatten() {
            let name = format!("{folder}/{}", item.unwrap().file_name().display());
            match fs::read(self.path(&name)) {
                Ok(content) => files.push((name, content)),
                Err(_) => files.extend(self.files(&name)),
            }
        }
        files.sort();
        files
    }
}
