//! Running entries outside this process: Antgolf in workers, and other languages in the sandbox.

mod built;
mod complaint;
mod folder;
mod process;
mod processes;
mod request;
mod sandbox;
mod toolchain;
mod usage;
#[cfg_attr(not(unix), path = "no_worker.rs")]
pub mod worker;

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use self::built::{Built, Launch};
use self::folder::Folder;
use self::processes::InProcesses;
use self::sandbox::Sandbox;
use self::toolchain::Toolchain;
use self::worker::{InWorkers, Workers};
use super::calling::{Reader, harness};
use super::limits::CaseLimits;
use super::runner::{Engine, Job, Runner};
use super::verdict::{Ending, Lack, Printed, Unfit};
use crate::challenge::calling::UNKNOWN_CALL;
use crate::challenge::languages::{Language, Languages, Takes};
use crate::challenge::{Entry, Facts};
use crate::program::Spelling;
use crate::syntax::code_page;

/// What is found out once for each language, by whichever thread needs it first.
type Known<K, V> = Mutex<HashMap<K, Arc<OnceLock<V>>>>;

/// Sources that have been built for one entry, with their flags.
pub(super) type Builds<'a> = HashMap<(Vec<u8>, Vec<String>), Result<Rc<Built<'a>>, Unfit>>;

/// This machine's means of running entries. Nothing is looked for until it is needed.
pub struct Host {
    pub languages: Languages,
    is_sandboxed: bool,
    private: Vec<PathBuf>,
    sandbox: OnceLock<Result<Sandbox, String>>,
    toolchains: Known<String, Result<Arc<Toolchain>, String>>,
    /// By language and memory limit.
    faults: Known<(String, usize), Option<String>>,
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
            faults: Mutex::default(),
            workers: Workers::default(),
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

    /// Packing long literals takes seconds, so a long entry in words is compiled under the limits too.
    pub(super) fn count(&self, entry: &Entry, any_job: Job, limits: &CaseLimits) {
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
    pub(super) fn runner<'a>(
        &'a self,
        entry: &'a Entry,
        facts: &Facts,
        limits: &'a CaseLimits,
    ) -> Result<Runner<'a>, Unfit> {
        self.runner_from(&mut Builds::new(), entry, facts, limits)
    }

    /// As [`Self::runner`], but builds nothing that is in `builds` already.
    pub(super) fn runner_from<'a>(
        &'a self,
        builds: &mut Builds<'a>,
        entry: &'a Entry,
        facts: &Facts,
        limits: &'a CaseLimits,
    ) -> Result<Runner<'a>, Unfit> {
        let code = entry.counted().map_err(|why| Unfit::Broken(why.clone()))?;
        let language = self.language_of(entry)?;
        if facts.call.as_deref() == Some(UNKNOWN_CALL) {
            let why =
                "no way to call it was found: `antgolf fit` tries again, or say how in its .toml";
            return Err(Unfit::NotRun(why.into()));
        }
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
        let flags = facts
            .flags
            .iter()
            .chain(call.into_iter().flat_map(|call| &call.flags));
        let built = builds
            .entry((harness::source(code, facts, call), flags.cloned().collect()))
            .or_insert_with_key(|(source, flags)| {
                self.build(language, source, flags, limits).map(Rc::new)
            });
        let takes = call.map_or(Takes::Input, |call| call.takes);
        Ok(Runner {
            engine: Box::new(InProcesses {
                built: built.clone()?,
                takes,
                facts: facts.clone(),
                limits,
            }),
            reader: Reader::new(facts, Some(language), takes != Takes::Input),
        })
    }

    /// `None` for Antgolf. Fails unless the language is known and installed.
    pub(super) fn language_of(&self, entry: &Entry) -> Result<Option<&Language>, Unfit> {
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
    pub(super) fn lack(&self, entry: &Entry) -> Option<Lack> {
        self.language_of(entry).err()?;
        match self.languages.of(entry).filter(|it| !it.run.is_empty()) {
            None => Some(Lack::Row),
            Some(language) if self.toolchain(language).is_err() => Some(Lack::Interpreter),
            Some(_) => Some(Lack::Sandbox),
        }
    }

    fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, String> {
        let find = || Toolchain::find(language, &self.private).map(Arc::new);
        once(&self.toolchains, language.name.clone(), find)
    }

    /// Why not even the simplest program runs in this language here, which is no entry's fault.
    pub(super) fn fault(&self, language: &Language, limits: &CaseLimits) -> Option<String> {
        once(&self.faults, (language.name.clone(), limits.memory), || {
            let limits = CaseLimits {
                time: Duration::from_secs(60),
                output: CaseLimits::default().output,
                ..limits.clone()
            };
            let hello = language.hello.as_deref().unwrap_or_default();
            let built = self.build(language, hello.as_bytes(), &[], &limits);
            let why = match built.and_then(|built| built.run(&Launch::default(), &limits)) {
                Err(Unfit::NotRun(why) | Unfit::Broken(why)) => why,
                Ok(printed) => match printed.ending {
                    Ending::Clean if hello.is_empty() || printed.output.trim() == "1" => {
                        return None;
                    }
                    Ending::Clean => {
                        format!("it printed `{}`", crate::table::excerpt(&printed.output))
                    }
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
            let is_sure = !hello.is_empty() || signs.iter().any(|sign| why.contains(sign));
            is_sure.then(|| {
                format!(
                    "{} cannot run even the simplest program here: {why}",
                    language.name
                )
            })
        })
    }

    fn means(&self, language: &Language) -> Result<(Arc<Toolchain>, Option<&Sandbox>), Unfit> {
        let toolchain = self.toolchain(language).map_err(Unfit::NotRun)?;
        let sandbox = self
            .is_sandboxed
            .then(|| self.sandbox.get_or_init(Sandbox::probe).as_ref());
        let sandbox = sandbox.transpose().map_err(|why| {
            Unfit::NotRun(format!(
                "{why}; to run entries that you trust without it, pass --no-sandbox"
            ))
        })?;
        Ok((toolchain, sandbox))
    }

    /// Writes out the code and, if its language asks, compiles it.
    fn build<'a>(
        &'a self,
        language: &'a Language,
        code: &[u8],
        flags: &[String],
        limits: &CaseLimits,
    ) -> Result<Built<'a>, Unfit> {
        let (toolchain, sandbox) = self.means(language)?;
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
            flags: flags.to_vec(),
        };
        if !language.compile.is_empty() {
            built.compile(limits)?;
        }
        Ok(built)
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
