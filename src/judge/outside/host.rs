//! This machine's means of running entries. Nothing is looked for until it is needed.

use std::borrow::Cow;
use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::built::Built;
use super::engine::InProcesses;
use super::folder::Folder;
use super::sandbox::Sandbox;
use super::toolchain::{INTERPRETERS, Toolchain};
use super::worker::{InWorkers, Workers};
use crate::challenge::calling::InputMethod;
use crate::challenge::languages::{File, Language, Languages, Takes};
use crate::challenge::{Entry, Facts};
use crate::judge::calling::launch::Launch;
use crate::judge::calling::{Reader, harness};
use crate::judge::limits::CaseLimits;
use crate::judge::runner::{Engine, Job, Runner};
use crate::judge::verdict::{Ending, Lack, Printed, Unfit};
use crate::program::Spelling;
use crate::syntax::code_page;

/// What is found out once for each language, by whichever thread needs it first.
type Known<K, V> = Mutex<HashMap<K, Arc<OnceLock<V>>>>;

/// Sources that have been built for one entry, with their flags.
pub(in crate::judge) type Builds<'a> =
    HashMap<(Vec<u8>, Vec<String>), Result<Rc<Built<'a>>, Unfit>>;

pub struct Host {
    pub languages: Languages,
    is_sandboxed: bool,
    private: Vec<PathBuf>,
    sandbox: OnceLock<Result<Sandbox, String>>,
    toolchains: Known<String, Result<Arc<Toolchain>, String>>,
    /// By language and memory limit.
    hellos: Known<(String, usize), Result<Duration, String>>,
    workers: Workers,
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
            workers: Workers::default(),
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

    /// Packing long literals takes seconds, so a long entry in words is compiled under the limits too.
    pub(in crate::judge) fn count(&self, entry: &Entry, any_job: Job, limits: &CaseLimits) {
        const QUICK_BYTES: usize = 16 << 10;
        if entry.spelling() != Some(Spelling::Words) || entry.code.len() <= QUICK_BYTES {
            return;
        }
        let engine = InWorkers {
            workers: &self.workers,
            bytes: &entry.code,
            is_words: true,
            facts: Facts::default(),
            limits,
        };
        match engine.run_each(vec![any_job]).next() {
            Some(Ok(Printed {
                ending: Ending::Stopped(limit),
                ..
            })) => {
                entry.count_with(|| Err(format!("while compiling, {}", limits.reason(limit))));
            }
            // Decoded, not read as a source, since the glyphs may be over the source size limit.
            Some(Ok(printed)) => entry.count_with(|| {
                code_page::from_glyphs(&printed.output)
                    .map_err(|_| "while compiling, its bytes were lost".into())
            }),
            Some(Err(Unfit::Broken(why))) => entry.count_with(|| Err(why)),
            _ => {}
        }
    }

    /// The entry, called as `facts` say.
    pub(in crate::judge) fn runner<'a>(
        &'a self,
        entry: &'a Entry,
        facts: &Facts,
        limits: &'a CaseLimits,
    ) -> Result<Runner<'a>, Unfit> {
        self.runner_from(&mut Builds::new(), entry, facts, limits)
    }

    /// As [`Self::runner`], but builds nothing that is in `builds` already.
    pub(in crate::judge) fn runner_from<'a>(
        &'a self,
        builds: &mut Builds<'a>,
        entry: &'a Entry,
        facts: &Facts,
        limits: &'a CaseLimits,
    ) -> Result<Runner<'a>, Unfit> {
        let code = entry.counted().map_err(|why| Unfit::Broken(why.clone()))?;
        let language = self.language_of(entry)?;
        let Some(language) = language else {
            let engine = InWorkers {
                workers: &self.workers,
                bytes: code,
                is_words: false,
                facts: facts.clone(),
                limits,
            };
            return Ok(Runner {
                engine: Box::new(engine),
                reader: Reader::new(facts, None, false),
            });
        };
        let call = harness::call_of(language, facts).map_err(Unfit::NotRun)?;
        harness::check_names(code, facts).map_err(Unfit::NotRun)?;
        let code = &language.encoded(code, facts.raw);
        let files = call.map_or(&[][..], |call| &call.files);
        let flags = facts
            .flags
            .iter()
            .chain(call.into_iter().flat_map(|call| &call.flags));
        let built = builds
            .entry((harness::source(code, facts, call), flags.cloned().collect()))
            .or_insert_with_key(|(source, flags)| {
                let (toolchain, _) = self.means(language)?;
                let built = self.lay_out(language, toolchain, source, flags, files)?;
                built.compiled(limits).map(Rc::new)
            });
        let takes = call.map_or(Takes::Input, |call| call.takes);
        Ok(Runner {
            engine: Box::new(InProcesses {
                built: built.clone()?,
                takes,
                // What reads its input would swallow the next call.
                has_session: call.map_or(language.session, |call| call.session)
                    && !language
                        .reads_input
                        .as_ref()
                        .is_some_and(|it| it.is_in(&String::from_utf8_lossy(code))),
                facts: facts.clone(),
                limits,
            }),
            reader: Reader::new(facts, Some(language), takes != Takes::Input),
        })
    }

    /// A challenge's own program in another language, ready to read standard input.
    pub(in crate::judge) fn whole_program(
        &self,
        entry: &Entry,
        limits: &CaseLimits,
    ) -> Result<Built<'static>, Unfit> {
        let facts = Facts {
            input: Some(InputMethod::Stdin),
            ..entry.facts.uncalled()
        };
        let mut builds = Builds::new();
        drop(self.runner_from(&mut builds, entry, &facts, limits)?);
        let built = builds.into_values().flatten().find_map(Rc::into_inner);
        Ok(built.expect("another language is built").into_owned())
    }

    /// `None` for Antgolf. Fails unless the language is known and installed.
    pub(in crate::judge) fn language_of(&self, entry: &Entry) -> Result<Option<&Language>, Unfit> {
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
            (Some(language), ..) => return self.means(language).map(|_| Some(language)),
            (_, Some(name), _) => {
                format!("unknown language {name}: install it and add it to languages.toml")
            }
            (_, None, "") => format!("no extension: set `language` in {}.toml", entry.name),
            (_, None, extension) => format!(
                "unknown extension .{extension}: set `language` in {}.toml, or add it to languages.toml",
                entry.name
            ),
        };
        Err(Unfit::NotRun(why))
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

    /// The first of the row's interpreters that works or, if none does, that is there.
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
        once(&self.toolchains, language.name.clone(), || {
            let Some(first) = language.interpreter.first() else {
                return find(&Vec::new()).map_err(missing);
            };
            let limits = CaseLimits::default();
            let mut found = language.interpreter.iter().flat_map(find).peekable();
            let mut choice = found.next();
            // A command that names no file of its own may be there and still lack the language.
            if found.peek().is_some() || choice.is_some() && find(first).is_err() {
                let works =
                    |it: &Arc<Toolchain>| self.say_hello(language, Arc::clone(it), &limits).is_ok();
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
        once(&self.hellos, (language.name.clone(), limits.memory), || {
            let said = self
                .toolchain(language)
                .and_then(|it| self.say_hello(language, it, limits));
            said.map_err(|why| {
                format!(
                    "{} cannot run even the simplest program here: {why}",
                    language.name
                )
            })
        })
    }

    fn say_hello(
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
        let built = self.lay_out(language, toolchain, hello.as_bytes(), &[], &[]);
        let built = built.and_then(|built| built.compiled(&limits));
        let started = Instant::now();
        let why = match built.and_then(|built| built.run(&Launch::default(), &limits)) {
            Err(Unfit::NotRun(why) | Unfit::Broken(why)) => why,
            Ok(printed) => match printed.ending {
                Ending::Clean if hello.is_empty() || printed.output.trim() == "1" => {
                    return Ok(started.elapsed());
                }
                Ending::Clean => format!("it printed `{}`", crate::error::excerpt(&printed.output)),
                Ending::Error(why) | Ending::Refused(_, why) => why,
                Ending::Stopped(limit) => limits.reason(limit),
            },
        };
        // An empty program may well be an error, so then only a failure to start counts.
        let signs = [
            "status 126",
            "status 127",
            "bwrap:",
            "prlimit:",
            "cannot be started",
        ];
        match !hello.is_empty() || signs.iter().any(|sign| why.contains(sign)) {
            true => Err(why),
            false => Ok(started.elapsed()),
        }
    }

    pub(super) fn means(
        &self,
        language: &Language,
    ) -> Result<(Arc<Toolchain>, Option<&Sandbox>), Unfit> {
        Ok((
            self.toolchain(language).map_err(Unfit::NotRun)?,
            self.sandbox()?,
        ))
    }

    fn sandbox(&self) -> Result<Option<&Sandbox>, Unfit> {
        let probe = || {
            Folder::new().map_err(|error| Folder::unwritable(&error))?;
            let advice = "to run entries that you trust without it, pass --no-sandbox";
            Sandbox::probe().map_err(|why| format!("{why}; {advice}"))
        };
        let sandbox = self
            .is_sandboxed
            .then(|| self.sandbox.get_or_init(probe).as_ref());
        sandbox
            .transpose()
            .map_err(|why| Unfit::NotRun(why.clone()))
    }

    /// Writes the code and the files that go with it into a folder.
    pub(super) fn lay_out<'a>(
        &'a self,
        language: &'a Language,
        toolchain: Arc<Toolchain>,
        code: &[u8],
        flags: &[String],
        files: &[File],
    ) -> Result<Built<'a>, Unfit> {
        let file = language.file_name(code);
        let write = || {
            let folder = Folder::new()?;
            for file in language.files.iter().chain(files) {
                folder.write(file.name(), file.text.as_bytes())?;
            }
            folder.write(&file, code).map(|()| folder)
        };
        Ok(Built {
            language: Cow::Borrowed(language),
            toolchain,
            folder: write().map_err(|error| Unfit::NotRun(Folder::unwritable(&error)))?,
            sandbox: self.sandbox()?.map(Cow::Borrowed),
            private: Cow::Borrowed(&self.private),
            file,
            flags: flags.to_vec(),
            screening: Mutex::default(),
        })
    }
}

fn once<K: std::hash::Hash + Eq, V: Clone>(
    known: &Known<K, V>,
    key: K,
    find: impl FnOnce() -> V,
) -> V {
    let cell = Arc::clone(
        known
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key)
            .or_default(),
    );
    cell.get_or_init(find).clone()
}
