//! Running entries in other languages: built once, then one sandboxed process a case.

mod complaint;
mod process;
mod sandbox;
mod toolchain;
mod usage;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;
use std::{env, fs, io};

use self::process::Finished;
use self::sandbox::{Sandbox, View};
use self::toolchain::Toolchain;
use super::languages::{Language, Languages};
use super::limits::{CaseLimits, Limit};
use super::verdict::{Ending, Printed, Unfit};

/// This machine's means of running other languages. Nothing is looked for until it is needed.
pub struct Host {
    pub languages: Languages,
    is_sandboxed: bool,
    private: Vec<PathBuf>,
    sandbox: OnceLock<Result<Sandbox, String>>,
    toolchains: Mutex<HashMap<String, Result<Arc<Toolchain>, String>>>,
}

impl Host {
    pub fn new(languages: Languages, is_sandboxed: bool) -> Self {
        // Some service accounts have /bin or /usr/sbin for a home.
        let home = env::home_dir().and_then(|home| home.canonicalize().ok());
        let home = home.filter(|home| !home.ends_with("bin") && !home.ends_with("sbin"));
        Self {
            languages,
            is_sandboxed,
            private: Vec::from_iter(home),
            sandbox: OnceLock::new(),
            toolchains: Mutex::default(),
        }
    }

    /// Keeps these files' folders out of the sandbox, even if they lie among installed software.
    pub fn hiding<'a>(mut self, files: impl IntoIterator<Item = &'a Path>) -> Self {
        let folder = |file: &Path| Some(file.canonicalize().ok()?.parent()?.to_owned());
        self.private.extend(files.into_iter().filter_map(folder));
        self.private.sort();
        self.private.dedup();
        self
    }

    /// Writes out the code and, if its language asks, compiles it.
    pub(super) fn build<'a>(
        &'a self,
        language: &'a Language,
        code: &[u8],
        flags: &'a [String],
        limits: &CaseLimits,
    ) -> Result<Built<'a>, Unfit> {
        let toolchain = self.toolchain(language).map_err(Unfit::NotRun)?;
        let sandbox = self
            .is_sandboxed
            .then(|| self.sandbox.get_or_init(Sandbox::probe).as_ref());
        let sandbox = sandbox.transpose().map_err(|why| {
            Unfit::NotRun(format!(
                "{why}; to run entries that you trust without it, pass --no-sandbox"
            ))
        })?;
        let file = language.file_name(code);
        let folder = Folder::new().and_then(|folder| folder.write(&file, code).map(|()| folder));
        let folder = folder
            .map_err(|error| Unfit::NotRun(format!("cannot write a temporary file: {error}")))?;
        let built = Built {
            language,
            toolchain,
            sandbox,
            private: &self.private,
            folder,
            file,
            flags,
        };
        if !language.compile.is_empty() {
            built.compile(limits)?;
        }
        Ok(built)
    }

    fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, String> {
        let mut known = self
            .toolchains
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let find = || Toolchain::find(language, &self.private).map(Arc::new);
        known
            .entry(language.name.clone())
            .or_insert_with(find)
            .clone()
    }
}

/// A folder that the sandbox's user can write to, inside one that other users cannot enter.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> io::Result<Self> {
        let folder = Self(tempfile::Builder::new().prefix("antgolf-").tempdir()?);
        set_mode(folder.0.path(), 0o700)?;
        fs::create_dir(folder.path())?;
        set_mode(&folder.path(), 0o777)?;
        fs::write(folder.accounts(), sandbox::accounts())?;
        set_mode(&folder.accounts(), 0o644)?;
        Ok(folder)
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("entry")
    }

    fn accounts(&self) -> PathBuf {
        self.0.path().join("passwd")
    }

    fn write(&self, name: &str, content: &[u8]) -> io::Result<()> {
        let file = self.path().join(name);
        fs::write(&file, content)?;
        set_mode(&file, 0o644)
    }
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}

/// An entry that is ready to run.
pub(super) struct Built<'a> {
    language: &'a Language,
    toolchain: Arc<Toolchain>,
    sandbox: Option<&'a Sandbox>,
    private: &'a [PathBuf],
    folder: Folder,
    file: String,
    flags: &'a [String],
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Compile,
    Run,
}

impl Built<'_> {
    fn compile(&self, limits: &CaseLimits) -> Result<(), Unfit> {
        let limits = CaseLimits {
            time: limits.time.max(Duration::from_secs(60)),
            memory: limits.memory.max(1 << 30),
            ..limits.clone()
        };
        let finished = self.start(Step::Compile, &[], Vec::new(), &limits);
        let finished = finished
            .map_err(|error| Unfit::NotRun(format!("cannot start the compiler: {error}")))?;
        let why = match finished.end {
            Ok(status) if status.success() => return Ok(()),
            Ok(status) => complaint::summary(status, &finished.errors, &self.seen_folder()),
            Err(limit) => limits.reason(limit),
        };
        Err(Unfit::Broken(format!("does not compile: {why}")))
    }

    pub fn run(&self, arguments: &[String], input: Vec<u8>, limits: &CaseLimits) -> Printed {
        let finished = match self.start(Step::Run, arguments, input, limits) {
            Ok(finished) => finished,
            Err(error) => {
                let ending = Ending::Refused(format!("cannot be started: {error}"));
                return Printed {
                    output: String::new(),
                    ending,
                };
            }
        };
        let has_complained = self.language.stderr_is_error && !finished.errors.trim().is_empty();
        let ending = match finished.end {
            Ok(status) if status.success() && !has_complained => Ending::Clean,
            Ok(_) if complaint::is_of_memory(&finished.errors) => Ending::Stopped(Limit::Memory),
            Ok(status) => Ending::Error(complaint::summary(
                status,
                &finished.errors,
                &self.seen_folder(),
            )),
            Err(limit) => Ending::Stopped(limit),
        };
        Printed {
            output: String::from_utf8_lossy(&finished.output).into_owned(),
            ending,
        }
    }

    fn start(
        &self,
        step: Step,
        arguments: &[String],
        input: Vec<u8>,
        limits: &CaseLimits,
    ) -> io::Result<Finished> {
        let folder = self.folder.path();
        let words = self.words(step, limits);
        let mut path: Vec<PathBuf> = self.toolchain.folders().collect();
        let scratch;
        let (mut command, home) = if let Some(sandbox) = self.sandbox {
            let view = View {
                folder: &self.folder,
                is_writable: step == Step::Compile,
                shown: &self.toolchain.shown,
                private: self.private,
            };
            let mut command = sandbox.command(&view, limits);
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
            .args(arguments)
            .env("PATH", env::join_paths(path).map_err(io::Error::other)?)
            .envs([("HOME", home), ("TMPDIR", home)])
            .envs([
                ("LANG", "C.UTF-8"),
                ("LC_ALL", "C.UTF-8"),
                ("NO_COLOR", "1"),
            ])
            .envs(&self.language.environment);
        process::run(command, input, limits)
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
                _ if word == "{flags}" => words.extend_from_slice(self.flags),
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
