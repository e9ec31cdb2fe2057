//! An entry's code in its folder. It is compiled once, and then run in a sandboxed process for each
//! case.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{env, io};

use itertools::Itertools;
use tempfile::TempDir;

use super::entry_folder::EntryFolder;
use super::lock;
use super::process::{self, Finished, HarnessSession};
use super::sandbox::{self, Sandbox, View};
use super::stderr;
use super::toolchain::Toolchain;
use crate::challenge::forms::text;
use crate::challenge::languages::Language;
use crate::judge::calling::harness_input;
use crate::judge::calling::launch::Launch;
use crate::judge::limits::{CaseLimits, StopReason};
use crate::judge::printed::{Ending, Exit, JudgeError, Printed};

/// The status with which a `compile` command says that the fault is not the code's.
const NOTHING_TO_RUN: i32 = 125;
/// How bubblewrap passes on SIGILL to SIGSEGV.
const CRASHES: std::ops::RangeInclusive<i32> = 132..=139;

/// An entry that is ready to run.
pub struct Executable {
    pub(super) language: Language,
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) sandbox: Option<Sandbox>,
    pub(super) private: Vec<PathBuf>,
    pub(super) folder: EntryFolder,
    pub(super) file: String,
    pub(super) flags: Vec<String>,
    pub(super) screening: Mutex<Screening>,
}

/// What is kept between quick runs.
#[derive(Default)]
pub struct Screening {
    /// The running session, with its scratch folder.
    session: Option<(HarnessSession, Option<TempDir>)>,
    /// Each earlier result, with the time that it was allowed.
    results: HashMap<Launch, (Printed, Duration)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Compile,
    Run,
    Version,
}

impl Executable {
    pub(super) fn compile(&self, limits: &CaseLimits) -> Result<(), JudgeError> {
        if self.language.compile.is_empty() {
            return Ok(());
        }
        let limits = CaseLimits {
            time: limits.time.max(Duration::from_secs(60)),
            memory: limits.memory.max(1 << 30),
            ..limits.clone()
        };
        let finished = self.start(Stage::Compile, &Launch::default(), &limits);
        let finished = finished
            .map_err(|error| JudgeError::NotRun(format!("cannot start the compiler: {error}")))?;
        let why = match finished.end {
            Ok(0) => return Ok(()),
            Err(StopReason::Load) => {
                return Err(JudgeError::NotRun(limits.reason(StopReason::Load)));
            }
            Ok(NOTHING_TO_RUN) => {
                let why = finished.errors.lines().last().unwrap_or_default();
                return Err(JudgeError::NotRun(why.to_owned()));
            }
            Ok(_) if finished.errors.contains("No space left on device") => {
                return Err(JudgeError::NotRun(
                    "the disk is too full to compile it".into(),
                ));
            }
            Ok(status) => self.complaint(status, &finished.errors),
            Err(limit) => limits.reason(limit),
        };
        Err(JudgeError::Broken(format!("does not compile: {why}")))
    }

    pub fn run(&self, launch: &Launch, limits: &CaseLimits) -> Result<Printed, JudgeError> {
        self.printed(self.start(Stage::Run, launch, limits), limits)
    }

    /// Whether the compiler and the program can be started at all, whatever they make of the code.
    pub(super) fn can_start(&self, limits: &CaseLimits) -> bool {
        let compile = (!self.language.compile.is_empty()).then_some(Stage::Compile);
        for stage in compile.into_iter().chain([Stage::Run]) {
            match self.start(stage, &Launch::default(), limits) {
                Ok(Finished { end: Ok(0), .. }) => {}
                Ok(Finished {
                    end: Ok(status),
                    errors,
                    ..
                }) => {
                    return !stderr::is_failure_to_start(status, &errors);
                }
                other => return other.is_ok(),
            }
        }
        true
    }

    /// A quick run. It reuses the result of an identical launch and, if `can_share`, one process
    /// for all launches.
    pub fn screen(
        &self,
        launch: &Launch,
        limits: &CaseLimits,
        can_share: bool,
    ) -> Result<Printed, JudgeError> {
        let mut kept = lock(&self.screening);
        match kept.results.get(launch) {
            Some((printed, time)) if !printed.is_time_out() || *time >= limits.time => {
                return Ok(printed.clone());
            }
            _ => {}
        }
        let printed =
            match can_share && cfg!(unix) && launch.input.is_empty() && launch.terms.is_none() {
                true => self.printed(self.ask(&mut kept, launch, limits), limits)?,
                false => self.run(launch, limits)?,
            };
        kept.results
            .insert(launch.clone(), (printed.clone(), limits.time));
        Ok(printed)
    }

    fn ask(
        &self,
        kept: &mut Screening,
        launch: &Launch,
        limits: &CaseLimits,
    ) -> io::Result<Finished> {
        let (session, scratch) = match kept.session.take() {
            Some(running) => running,
            None => {
                let (mut command, scratch) = self.command(Stage::Run, limits)?;
                command.env("ANTGOLF_SESSION", "1");
                (HarnessSession::start(command, limits)?, scratch)
            }
        };
        let line = match launch.request.is_empty() {
            true => harness_input::request(0, &[launch.arguments.iter().map(text).collect()]),
            false => launch.request.clone(),
        };
        let (finished, session) = session.ask(&line, limits)?;
        kept.session = session.map(|session| (session, scratch));
        Ok(finished)
    }

    /// All that the language's `version` command says.
    pub(super) fn version(&self) -> Option<String> {
        let limits = CaseLimits::default();
        let finished = self
            .start(Stage::Version, &Launch::default(), &limits)
            .ok()?;
        Some(String::from_utf8_lossy(&finished.output).into_owned() + &finished.errors)
    }

    fn printed(
        &self,
        finished: io::Result<Finished>,
        limits: &CaseLimits,
    ) -> Result<Printed, JudgeError> {
        let Finished {
            output,
            errors,
            end,
        } = finished.map_err(|error| JudgeError::NotRun(format!("cannot be started: {error}")))?;
        let has_complained = !errors.trim().is_empty();
        let ending = match end {
            Ok(0) if !(self.language.stderr_is_error && has_complained) => Ending::Clean,
            // After any output, this counts as an ordinary error, because an entry can fake the
            // message.
            Ok(_) if output.is_empty() && stderr::is_of_memory(&errors) => {
                Ending::Stopped(StopReason::Memory)
            }
            Ok(status) => Ending::Error(self.complaint(status, &errors)),
            Err(StopReason::Load) => {
                return Err(JudgeError::NotRun(limits.reason(StopReason::Load)));
            }
            Err(limit) => Ending::Stopped(limit),
        };
        let code = end.ok().filter(|_| !matches!(ending, Ending::Stopped(_)));
        Ok(Printed {
            exit: code.map(|code| Exit {
                code,
                is_quiet: !has_complained && !CRASHES.contains(&code),
                is_crash: CRASHES.contains(&code),
            }),
            ..Printed::new(String::from_utf8_lossy(&output).into_owned(), ending)
        })
    }

    fn complaint(&self, status: i32, errors: &str) -> String {
        stderr::summary(status, errors, &self.seen_folder(), &self.language)
    }

    fn start(&self, stage: Stage, launch: &Launch, limits: &CaseLimits) -> io::Result<Finished> {
        let (mut command, _scratch) = self.command(stage, limits)?;
        command.args(&launch.arguments);
        let input = [launch.request.as_str(), &launch.input].concat();
        process::run(command, input.into_bytes(), limits, launch.terms)
    }

    /// Builds the command. Without a sandbox, also gives the temporary folder that stands in for
    /// `/tmp`.
    fn command(&self, stage: Stage, limits: &CaseLimits) -> io::Result<(Command, Option<TempDir>)> {
        let folder = self.folder.path();
        let words = self.words(stage, limits);
        let mut path: Vec<PathBuf> = self.toolchain.folders().collect();
        let mut kept = None;
        let (mut command, home) = if let Some(sandbox) = &self.sandbox {
            let view = View {
                folder: &self.folder,
                is_writable: stage == Stage::Compile,
                shown: &self.toolchain.shown,
                links: &self.toolchain.links,
                private: &self.private,
            };
            let mut command = sandbox.command(&view);
            command.env_clear().args(&words);
            path.extend(["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from));
            (command, Path::new("/tmp"))
        } else {
            let scratch = kept.insert(tempfile::Builder::new().prefix("antgolf-").tempdir()?);
            let (program, words) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
            let mut command = Command::new(program);
            command.args(words);
            command.current_dir(if stage == Stage::Compile {
                &folder
            } else {
                scratch.path()
            });
            path.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
            (command, scratch.path())
        };
        command
            .env("PATH", env::join_paths(path).map_err(io::Error::other)?)
            .envs([("HOME", home), ("TMPDIR", home)])
            .envs([
                ("LANG", "C.UTF-8"),
                ("LC_ALL", "C.UTF-8"),
                ("NO_COLOR", "1"),
            ]);
        for (name, value) in &self.language.environment {
            command.env(name, value.replace("{folder}", &self.seen_folder()));
        }
        Ok((command, kept))
    }

    /// The entry's folder, as the entry sees it.
    fn seen_folder(&self) -> String {
        match self.sandbox {
            Some(_) => sandbox::FOLDER.to_owned(),
            None => self.folder.path().to_string_lossy().into_owned(),
        }
    }

    /// The language's command with its blanks filled in.
    fn words(&self, stage: Stage, limits: &CaseLimits) -> Vec<String> {
        let template = match stage {
            Stage::Compile => self.language.compile.clone(),
            Stage::Run => self.language.run.clone(),
            Stage::Version => self.language.version_command(),
        };
        let mut words = Vec::new();
        for word in &template {
            match self.toolchain.programs.get(word) {
                Some(program) if words.is_empty() => {
                    words.push(program.to_string_lossy().into_owned())
                }
                _ if word == "{flags}" => words.extend_from_slice(&self.flags),
                _ if word == "{flag-word}" => {
                    words.push(self.flags.iter().map(|it| letters(it)).join(""))
                }
                _ if word == "{interpreter}" => {
                    words.extend_from_slice(&self.toolchain.interpreter)
                }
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

fn letters(flag: &str) -> &str {
    flag.strip_prefix('-')
        .filter(|it| !it.is_empty())
        .unwrap_or(flag)
}
