//! The REPL, the language server and the other tools of a golfer, through the real binary.

#[path = "../common/mod.rs"]
pub mod common;

mod explain;
mod keeping;
mod lsp;
mod messages;
mod piped;
mod post;
mod shells;
mod sources;
#[cfg(unix)]
mod terminal;

use std::fs;

use common::{Ran, antgolf};
use tempfile::TempDir;

const SQUARES: &str = "1 -> 1\n2 -> 5\n3 -> 14\n10 -> 385\n";

/// A folder to work in, which holds `squares.txt`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("squares.txt", SQUARES);
        desk
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, args: &[&str]) -> Ran {
        Ran::of(antgolf().current_dir(&self.0).args(args))
    }

    fn repl(&self, lines: impl Into<Vec<u8>>) -> Ran {
        let mut command = antgolf();
        command.current_dir(&self.0).args(["repl", "--seed", "7"]);
        Ran::of(command.write_stdin(lines))
    }
}
