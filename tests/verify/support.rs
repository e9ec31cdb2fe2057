//! A challenge in a temporary folder, and ways to check its verdicts.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::common::Ran;
pub use crate::common::{can_run, has};

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with_table(table: &str) -> Self {
        Self::empty().file("cases.txt", table)
    }

    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn entry(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.file(&format!("entries/{name}"), content)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `antgolf` here, blind to the tester's own languages.toml.
    pub fn antgolf(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_antgolf"));
        command
            .current_dir(self.0.path())
            .env("XDG_DATA_HOME", self.path("data"))
            .env("XDG_CONFIG_HOME", self.path("config"))
            .args(args);
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        self.antgolf(&[&["verify", "."], args].concat())
    }

    pub fn verify(&self, args: &[&str]) -> Ran {
        run(self.command(args))
    }

    pub fn verdicts(&self, args: &[&str]) -> Verdicts {
        Verdicts::of(&self.verify(&[args, &["--json"]].concat()))
    }
}

pub fn run(command: Command) -> Ran {
    Ran::of(&mut assert_cmd::Command::from_std(command))
}

/// The first challenge's entries.
pub struct Verdicts(pub Vec<Value>);

impl Verdicts {
    pub fn of(ran: &Ran) -> Self {
        Self(
            ran.json()["challenges"][0]["entries"]
                .as_array()
                .unwrap()
                .clone(),
        )
    }

    pub fn get(&self, name: &str) -> &Value {
        self.0
            .iter()
            .find(|verdict| verdict["entry"] == name)
            .unwrap()
    }

    #[track_caller]
    pub fn assert_passes(&self, name: &str) {
        assert_eq!(self.get(name)["status"], "pass", "{:#}", self.get(name));
    }

    /// `why` is part of the reason, or of the first failure's.
    #[track_caller]
    pub fn assert_is(&self, name: &str, status: &str, why: &str) {
        let verdict = self.get(name);
        let reason = verdict["reason"]
            .as_str()
            .or(verdict["failures"][0]["reason"].as_str());
        assert!(
            verdict["status"] == status && reason.unwrap().contains(why),
            "{verdict:#}"
        );
    }
}

#[track_caller]
pub fn eventually(mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !is_so() {
        assert!(Instant::now() < deadline, "waited in vain");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A verifier that runs on while the test acts, and is ended with the test.
pub struct Background(Child);

impl Background {
    /// Both of its outputs go to `log`.
    pub fn start(mut command: Command, log: &std::path::Path) -> Self {
        let log = fs::File::create(log).unwrap();
        command
            .stdin(Stdio::null())
            .stdout(log.try_clone().unwrap())
            .stderr(log);
        Self(command.spawn().unwrap())
    }

    /// Presses Ctrl-C, and returns the exit status.
    #[cfg(unix)]
    pub fn interrupt(&mut self) -> Option<i32> {
        self.signal(rustix::process::Signal::INT).code()
    }

    /// Waits for it to end.
    #[cfg(unix)]
    pub fn signal(&mut self, signal: rustix::process::Signal) -> std::process::ExitStatus {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.0), signal).unwrap();
        self.wait()
    }

    pub fn wait(&mut self) -> std::process::ExitStatus {
        eventually(|| self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap()
    }

    /// The processes that it has started.
    #[cfg(target_os = "linux")]
    pub fn children(&self) -> Vec<rustix::process::Pid> {
        let tasks = fs::read_dir(format!("/proc/{}/task", self.0.id()))
            .unwrap()
            .flatten();
        let lists: String = tasks
            .filter_map(|task| fs::read_to_string(task.path().join("children")).ok())
            .collect();
        lists
            .split_whitespace()
            .filter_map(|id| rustix::process::Pid::from_raw(id.parse().ok()?))
            .collect()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
