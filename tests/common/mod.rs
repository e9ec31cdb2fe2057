//! Runs the real binary, as a user would.

// Each test file uses its own part of this.

use std::io::{self, Write};
use std::sync::OnceLock;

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

/// Whether the sandbox works here and these programs are installed. If not, says that the test is
/// skipped, or fails it when ANTGOLF_NO_SKIP lists what is missing.
pub fn can_run(programs: &[&str]) -> bool {
    static SANDBOX: OnceLock<bool> = OnceLock::new();
    // Asked of bubblewrap itself, so that a fault in ours is not mistaken for its absence.
    let has_sandbox = SANDBOX.get_or_init(|| {
        let probe = [
            "--unshare-all",
            "--ro-bind",
            "/",
            "/",
            "--proc",
            "/proc",
            "true",
        ];
        std::process::Command::new("bwrap")
            .args(probe)
            .output()
            .is_ok_and(|output| output.status.success())
    });
    is_present("bwrap", *has_sandbox) && has(programs)
}

pub fn has(programs: &[&str]) -> bool {
    // pyenv leaves a `python2` on the path even when it has none to run.
    let is_real = |program: &str, path| {
        program != "python2"
            || std::process::Command::new(path)
                .arg("-V")
                .output()
                .is_ok_and(|it| it.status.success())
    };
    let is_found = |program: &str| {
        // A path is within the folder of interpreters.
        if program.contains('/') {
            let folder = std::env::var_os("ANTGOLF_INTERPRETERS").map(std::path::PathBuf::from);
            return folder.is_some_and(|folder| folder.join(program).exists());
        }
        which::which_all(program)
            .into_iter()
            .flatten()
            .any(|path| is_real(program, path))
    };
    programs
        .iter()
        .all(|program| is_present(program, is_found(program)))
}

fn is_present(program: &str, is_found: bool) -> bool {
    if !is_found {
        let required = std::env::var("ANTGOLF_NO_SKIP").unwrap_or_default();
        assert!(
            !required.split(' ').any(|name| name == program),
            "{program} is missing"
        );
        // The test runner would swallow `eprintln!`.
        let _ = writeln!(io::stderr(), "skipped: a test needs {program}");
    }
    is_found
}
