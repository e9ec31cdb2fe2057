//! Runs the real binary, as a user would.

// Each test file uses its own part of this.
#![allow(dead_code)]

use assert_cmd::Command;

pub fn antgolf() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_antgolf"));
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().expect("killed by a signal"),
            out: String::from_utf8_lossy(&output.stdout).into_owned(),
            err: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

pub fn run(args: &[&str]) -> Ran {
    Ran::of(antgolf().args(args))
}

pub fn run_with_input(args: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    Ran::of(antgolf().args(args).write_stdin(input))
}
