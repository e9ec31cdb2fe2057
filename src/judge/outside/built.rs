//! An entry's code in its folder: compiled once, then one sandboxed process a case.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use super::complaint;
use super::folder::Folder;
use super::process::{self, Finished};
use super::sandbox::{self, Sandbox, View};
use super::toolchain::Toolchain;
use crate::challenge::languages::Language;
use crate::judge::limits::{CaseLimits, Limit};
use crate::judge::verdict::{Ending, Exit, Printed, Unfit};

/// The status with which a `compile` command says that the fault is not the code's.
const NOTHING_TO_RUN: i32 = 125;
/// How bubblewrap passes on SIGILL to SIGSEGV.
const CRASHES: std::ops::RangeInclusive<i32> = 132..=139;

/// What one process is given.
#[derive(Default, Hash)]
pub struct Launch {
    pub arguments: Vec<String>,
    pub input: String,
    /// For an endless program: how many terms to wait for.
    pub terms: Option<usize>,
}

/// An entry that is ready to run.
pub struct Built<'a> {
    pub(super) language: &'a Language,
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) sandbox: Option<&'a Sandbox>,
    pub(super) private: &'a [PathBuf],
    pub(super) folder: Folder,
    pub(super) file: String,
    pub(super) flags: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Compile,
    Run,
}

impl Built<'_> {
    pub(super) fn compile(&self, limits: &CaseLimits) -> Result<(), Unfit> {
        let limits = CaseLimits {
            time: limits.time.max(Duration::from_secs(60)),
            memory: limits.memory.max(1 << 30),
            ..limits.clone()
        };
        let finished = self.start(Step::Compile, &Launch::default(), &limits);
        let finished = finished
            .map_err(|error| Unfit::NotRun(format!("cannot start the compiler: {error}")))?;
        let why = match finished.end {
            Ok(status) if status.success() => return Ok(()),
            Ok(status) if status.code() == Some(NOTHING_TO_RUN) => {
                return Err(Unfit::NotRun(
                    finished
                        .errors
                        .lines()
                        .last()
                        .unwrap_or_default()
                        .to_owned(),
                ));
            }
            Ok(_) if finished.errors.contains("No space left on device") => {
                return Err(Unfit::NotRun("the disk is too full to compile it".into()));
            }
            Ok(status) => complaint::summary(status, &finished.errors, &self.seen_folder()),
            Err(limit) => limits.reason(limit),
        };
        Err(Unfit::Broken(format!("does not compile: {why}")))
    }

    pub fn run(&self, launch: &Launch, limits: &CaseLimits) -> Result<Printed, Unfit> {
        let finished = self.start(Step::Run, launch, limits);
        let Finished {
            output,
            errors,
            end,
        } = finished.map_err(|error| Unfit::NotRun(format!("cannot be started: {error}")))?;
        let has_complained = !errors.trim().is_empty();
        let ending = match end {
            Ok(status)
                if status.success() && !(self.language.stderr_is_error && has_complained) =>
            {
                Ending::Clean
            }
            // After any output this is an error like another, as a message is easily faked.
            Ok(_) if output.is_empty() && complaint::is_of_memory(&errors) => {
                Ending::Stopped(Limit::Memory)
            }
            Ok(status) => Ending::Error(complaint::summary(status, &errors, &self.seen_folder())),
            Err(limit) => Ending::Stopped(limit),
        };
        let code = end.ok().and_then(|status| status.code());
        Ok(Printed {
            exit: code
                .filter(|_| !matches!(ending, Ending::Stopped(_)))
                .map(|code| Exit {
                    code,
                    is_quiet: !has_complained && !CRASHES.contains(&code),
                }),
            ..Printed::new(String::from_utf8_lossy(&output).into_owned(), ending)
        })
    }

    fn start(&self, step: Step, launch: &Launch, limits: &CaseLimits) -> io::Result<Finished> {
        let folder = self.folder.path();
        let words = self.words(step, limits);
        let mut path: Vec<PathBuf> = self.toolchain.folders().collect();
        let scratch;
        let (mut command, home) = if let Some(sandbox) = self.sandbox {
            let view = View {
                folder: &self.folder,
                is_writable: step == Step::Compile,
                shown: &self.toolchain.shown,
                links: &self.toolchain.links,
                private: self.private,
            };
            let mut command = sandbox.command(&view);
            command.env_clear().args(&words);
            path.extend(["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from));
            (command, Path::new("/tmp"))
        } else {
            scratch = tempfile::Builder::new().prefix("antgolf-").tempdir()?;
            let (program, words) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
            let mut command = Command::new(program);
            command.args(words);
            command.current_dir(if step == Step::Compile {
                &folder
            } else {
                scratch.path()
            });
            path.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
            (command, scratch.path())
        };
        command
            .args(&launch.arguments)
            .env("PATH", env::join_paths(path).map_err(io::Error::other)?)
            .envs([("HOME", home), ("TMPDIR", home)])
            .envs([
                ("LANG", "C.UTF-8"),
                ("LC_ALL", "C.UTF-8"),
                ("NO_COLOR", "1"),
            ])
            .envs(&self.language.environment);
        process::run(
            command,
            launch.input.clone().into_bytes(),
            limits,
            launch.terms,
        )
    }

    /// The entry's folder, as the entry sees it.
    fn seen_folder(&self) -> String {
        match self.sandbox {
            Some(_) => sandbox::FOLDER.to_owned(),
            None => self.folder.path().to_string_lossy().into_owned(),
        }
    }

    /// The language's command with its blanks filled in.
    fn words(&self, step: Step, limits: &CaseLimits) -> Vec<String> {
        let template = match step {
            Step::Compile => &self.language.compile,
            Step::Run => &self.language.run,
        };
        let mut words = Vec::new();
        for word in template {
            match self.toolchain.programs.get(word) {
                Some(program) if words.is_empty() => {
                    words.push(program.to_string_lossy().into_owned())
                }
                _ if word == "{flags}" => words.extend_from_slice(&self.flags),
                _ => words.push(
                    word.replace("{memory}", &(limits.memory >> 20).max(16).to_string())
                        .replace("{file}", &format!("{{folder}}/{}", self.file))
                        .replace("{folder}", &self.seen_folder()),
                ),
            }
        }
        words
    }
}
