//! What this machine has for running entries. Nothing is looked for until it is needed.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::entry_folder::EntryFolder;
use super::executable::Executable;
use super::lock;
use super::process_engine::ProcessEngine;
use super::sandbox::Sandbox;
use super::toolchain::{INTERPRETERS, Toolchain};
use super::worker::WorkerPool;
use super::worker_task::Task;
use crate::challenge::calling::InputMethod;
use crate::challenge::languages::{Language, Languages, SupportFile, Takes};
use crate::challenge::{Entry, Facts};
use crate::error::excerpt;
use crate::judge::calling::launch::Launch;
use crate::judge::calling::{AnswerReader, harness};
use crate::judge::limits::CaseLimits;
use crate::judge::printed::{Ending, JudgeError, Printed};
use crate::judge::runner::{Engine, Job, Runner};
use crate::judge::verdict::Lack;
use crate::program::Spelling;
use crate::syntax::code_page;

/// What is found out once for each language, by whichever thread needs it first.
type Cache<K, V> = Mutex<HashMap<K, Arc<OnceLock<V>>>>;

/// Sources that have been built for one entry, with their flags.
pub(in crate::judge) type Builds =
    HashMap<(Vec<u8>, Vec<String>), Result<Rc<Executable>, JudgeError>>;

pub struct Host {
    pub languages: Languages,
    is_sandboxed: bool,
    private: Vec<PathBuf>,
    sandbox: OnceLock<Result<Sandbox, String>>,
    toolchains: Cache<String, Result<Arc<Toolchain>, String>>,
    /// How each language's simplest program did, by language and memory limit.
    hellos: Cache<(String, usize), Result<Duration, String>>,
    workers: WorkerPool,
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
            hellos: Mutex::default(),
            workers: WorkerPool::default(),
        }
    }

    /// Keeps these folders, and these files' folders, out of the sandbox, even if they lie among installed software.
    pub fn hiding<'a>(mut self, files: impl IntoIterator<Item = &'a Path>) -> Self {
        let folder = |path: &Path| match path.canonicalize().ok()? {
            folder if folder.is_dir() => Some(folder),
            file => Some(file.parent()?.to_owned()),
        };
        self.private.extend(files.into_iter().filter_map(folder));
        self.private.sort();
        self.private.dedup();
        self
    }

    /// Finds a long entry's bytes in a worker, under the limits, since packing long literals can
    /// take seconds.
    pub(in crate::judge) fn count(&self, entry: &Entry, any_job: Job, limits: &CaseLimits) {
        const QUICK_BYTES: usize = 16 << 10;
        if entry.spelling() != Some(Spelling::Words) || entry.code.len() <= QUICK_BYTES {
            return;
        }
        let engine = self.workers.engine(Task {
            bytes: &entry.code,
            only_compiles: true,
            facts: Facts::default(),
            limits,
        });
        match engine.run_each(vec![any_job]).next() {
            Some(Ok(Printed {
                ending: Ending::Stopped(limit),
                ..
            })) => {
                entry.count_with(|| Err(format!("while compiling, {}", limits.reason(limit))));
            }
            // The glyphs are decoded and not read as a source, since they may be over the size
            // limit for sources.
            Some(Ok(printed)) => entry.count_with(|| {
                code_page::from_glyphs(&printed.output)
                    .map_err(|_| "while compiling, its bytes were lost".into())
            }),
            Some(Err(JudgeError::Broken(why))) => entry.count_with(|| Err(why)),
            _ => {}
        }
    }

    /// Makes the entry ready to run, called as `facts` say.
    pub(in crate::judge) fn runner<'a>(
        &'a self,
        entry: &'a Entry,
        facts: &Facts,
        limits: &'a CaseLimits,
    ) -> Result<Runner<'a>, JudgeError> {
        self.runner_from(&mut Builds::new(), entry, facts, limits)
    }

    /// As [`Self::runner`], but builds nothing that is in `builds` already.
    pub(in crate::judge) fn runner_from<'a>(
        &'a self,
        builds: &mut Builds,
        entry: &'a Entry,
        facts: &Facts,
        limits: &'a CaseLimits,
    ) -> Result<Runner<'a>, JudgeError> {
        let code = entry
            .counted()
            .map_err(|why| JudgeError::Broken(why.clone()))?;
        let language = self.language_of(entry)?;
        let Some(language) = language else {
            let engine = self.workers.engine(Task {
                bytes: code,
                only_compiles: false,
                facts: facts.clone(),
                limits,
            });
            return Ok(Runner {
                engine: Box::new(engine),
                reader: AnswerReader::new(facts, None, false),
            });
        };
        let call = harness::call_of(language, facts).map_err(JudgeError::NotRun)?;
        harness::check_names(code, facts).map_err(JudgeError::NotRun)?;
        let code = &language.encoded(code, facts.raw);
        let files = call.map_or(&[][..], |call| &call.files);
        let flags = facts
            .flags
            .iter()
            .chain(call.into_iter().flat_map(|call| &call.flags));
        let executable = builds
            .entry((harness::source(code, facts, call), flags.cloned().collect()))
            .or_insert_with_key(|(source, flags)| {
                let toolchain = self.usable_toolchain(language)?;
                let executable = self.write_folder(language, toolchain, source, flags, files)?;
                executable.compile(limits).map(|()| Rc::new(executable))
            });
        let takes = call.map_or(Takes::Input, |call| call.takes);
        Ok(Runner {
            engine: Box::new(ProcessEngine {
                executable: executable.clone()?,
                takes,
                // Code that reads standard input would swallow the session's next call.
                has_session: call.map_or(language.session, |call| call.session)
                    && !language
                        .reads_input
                        .as_ref()
                        .is_some_and(|it| it.is_in(&String::from_utf8_lossy(code))),
                facts: facts.clone(),
                limits,
            }),
            reader: AnswerReader::new(facts, Some(language), takes != Takes::Input),
        })
    }

    /// A challenge's own program in another language, ready to read standard input.
    pub(in crate::judge) fn whole_program(
        &self,
        entry: &Entry,
        limits: &CaseLimits,
    ) -> Result<Rc<Executable>, JudgeError> {
        let facts = Facts {
            input: Some(InputMethod::Stdin),
            ..entry.facts.uncalled()
        };
        let mut builds = Builds::new();
        self.runner_from(&mut builds, entry, &facts, limits)?;
        builds
            .into_values()
            .next()
            .expect("another language is built")
    }

    /// `None` for Antgolf. Fails unless the language is known and installed.
    pub(in crate::judge) fn language_of(
        &self,
        entry: &Entry,
    ) -> Result<Option<&Language>, JudgeError> {
        let why = match (
            self.languages.of(entry),
            &entry.facts.language,
            entry.extension.as_str(),
        ) {
            _ if entry.is_antgolf() => return Ok(None),
            (Some(language), ..) if language.run.is_empty() => {
                format!(
                    "{} is not built in: install it and add it to languages.toml",
                    language.name
                )
            }
            (Some(language), ..) => return self.usable_toolchain(language).map(|_| Some(language)),
            (_, Some(name), _) => {
                format!("unknown language {name}: install it and add it to languages.toml")
            }
            (_, None, "") => format!("no extension: set `language` in {}.toml", entry.name),
            (_, None, extension) => format!(
                "unknown extension .{extension}: set `language` in {}.toml, or add it to languages.toml",
                entry.name
            ),
        };
        Err(JudgeError::NotRun(why))
    }

    /// What keeps every entry in this one's language from being run here.
    pub(in crate::judge) fn lack(&self, entry: &Entry) -> Option<Lack> {
        self.language_of(entry).err()?;
        match self.languages.of(entry).filter(|it| !it.run.is_empty()) {
            None => Some(Lack::Row),
            Some(language) if self.toolchain(language).is_err() => Some(Lack::Interpreter),
            Some(_) => Some(Lack::Sandbox),
        }
    }

    /// Finds the first of the row's interpreters that works or, if none does, the first that is
    /// installed.
    pub(super) fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, String> {
        let find = |command: &Vec<String>| {
            Toolchain::find(language, command, &self.languages, &self.private).map(Arc::new)
        };
        let missing = |name: String| {
            let package = language.install.as_ref().unwrap_or(&language.name);
            match name.contains('/') {
                true => format!("`{name}` was not found in {INTERPRETERS}: get {package}"),
                false => format!("`{name}` was not found: install {package}"),
            }
        };
        cached(&self.toolchains, language.name.clone(), || {
            let Some(first) = language.interpreter.first() else {
                return find(&Vec::new()).map_err(missing);
            };
            let limits = CaseLimits::default();
            let mut found = language.interpreter.iter().flat_map(find).peekable();
            let mut choice = found.next();
            // A command that names no file of its own may be there and still lack the language.
            if found.peek().is_some() || choice.is_some() && find(first).is_err() {
                let works =
                    |it: &Arc<Toolchain>| self.run_hello(language, Arc::clone(it), &limits).is_ok();
                choice = choice.into_iter().chain(found).find(works);
            }
            choice.map_or_else(|| find(first).map_err(missing), Ok)
        })
    }

    /// Why not even the simplest program runs in this language here, which is no entry's fault.
    pub(in crate::judge) fn fault(
        &self,
        language: &Language,
        limits: &CaseLimits,
    ) -> Option<String> {
        self.start_up(language, limits).err()
    }

    /// How long the simplest program takes.
    pub(in crate::judge) fn start_up(
        &self,
        language: &Language,
        limits: &CaseLimits,
    ) -> Result<Duration, String> {
        cached(&self.hellos, (language.name.clone(), limits.memory), || {
            let said = self
                .toolchain(language)
                .and_then(|it| self.run_hello(language, it, limits));
            said.map_err(|why| {
                format!(
                    "{} cannot run even the simplest program here: {why}",
                    language.name
                )
            })
        })
    }

    fn run_hello(
        &self,
        language: &Language,
        toolchain: Arc<Toolchain>,
        limits: &CaseLimits,
    ) -> Result<Duration, String> {
        let limits = CaseLimits {
            time: Duration::from_secs(60),
            output: CaseLimits::default().output,
            ..limits.clone()
        };
        let hello = language.hello.as_deref().unwrap_or_default();
        let executable = match self.write_folder(language, toolchain, hello.as_bytes(), &[], &[]) {
            Ok(executable) => executable,
            Err(_) if hello.is_empty() => return Ok(Duration::ZERO),
            Err(error) => return Err(error.into_reason()),
        };
        let compiled = executable.compile(&limits);
        let started = Instant::now();
        let printed = compiled.and_then(|()| executable.run(&Launch::default(), &limits));
        let took = started.elapsed();
        let why = match printed {
            Err(error) => error.into_reason(),
            Ok(printed) => match printed.ending {
                Ending::Clean if hello.is_empty() || printed.output.trim() == "1" => {
                    return Ok(took);
                }
                Ending::Clean => format!("it printed `{}`", excerpt(&printed.output)),
                Ending::Error(why) | Ending::Refused(_, why) => why,
                Ending::Stopped(_) if hello.is_empty() => return Ok(took),
                Ending::Stopped(limit) => limits.reason(limit),
            },
        };
        // An empty program may well be an error, so then only a failure to start counts.
        match hello.is_empty() && executable.can_start(&limits) {
            true => Ok(took),
            false => Err(why),
        }
    }

    /// Fails unless both the language's programs and any sandbox that is asked for are there.
    pub(super) fn usable_toolchain(
        &self,
        language: &Language,
    ) -> Result<Arc<Toolchain>, JudgeError> {
        let toolchain = self.toolchain(language).map_err(JudgeError::NotRun)?;
        self.sandbox()?;
        Ok(toolchain)
    }

    fn sandbox(&self) -> Result<Option<&Sandbox>, JudgeError> {
        let probe = || {
            EntryFolder::new().map_err(|error| EntryFolder::unwritable(&error))?;
            let advice = "to run entries that you trust without it, pass --no-sandbox";
            Sandbox::probe().map_err(|why| format!("{why}; {advice}"))
        };
        let sandbox = self
            .is_sandboxed
            .then(|| self.sandbox.get_or_init(probe).as_ref());
        sandbox
            .transpose()
            .map_err(|why| JudgeError::NotRun(why.clone()))
    }

    /// Writes the code and the files that go with it into a folder.
    pub(super) fn write_folder(
        &self,
        language: &Language,
        toolchain: Arc<Toolchain>,
        code: &[u8],
        flags: &[String],
        files: &[SupportFile],
    ) -> Result<Executable, JudgeError> {
        let file = language.file_name(code);
        let write = || {
            let folder = EntryFolder::new()?;
            for file in language.files.iter().chain(files) {
                folder.write(file.name(), file.text.as_bytes())?;
            }
            folder.write(&file, code).map(|()| folder)
        };
        Ok(Executable {
            language: language.clone(),
            toolchain,
            folder: write().map_err(|error| JudgeError::NotRun(EntryFolder::unwritable(&error)))?,
            sandbox: self.sandbox()?.cloned(),
            private: self.private.clone(),
            file,
            flags: flags.to_vec(),
            screening: Mutex::default(),
        })
    }
}

fn cached<K: std::hash::Hash + Eq, V: Clone>(
    cache: &Cache<K, V>,
    key: K,
    find: impl FnOnce() -> V,
) -> V {
    let cell = Arc::clone(lock(cache).entry(key).or_default());
    cell.get_or_init(find).clone()
}
