//! Finds a language's programs, and the least that the sandbox must show for them to run.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use etcetera::BaseStrategy;

use super::process;
use super::sandbox::is_system;
use crate::challenge::file;
use crate::challenge::languages::environments::{PRIVATE_PREFIXES, VENV_MARKER, VENV_PARTS};
use crate::challenge::languages::{Language, Languages};
use crate::judge::limits::CaseLimits;

#[derive(Default)]
pub struct Toolchain {
    pub programs: BTreeMap<String, PathBuf>,
    /// What `{interpreter}` stands for.
    pub interpreter: Vec<String>,
    pub shown: Vec<PathBuf>,
    pub links: Vec<(PathBuf, PathBuf)>,
}

/// How reports name the folder of interpreters. They are published, so they must not show anyone's
/// home folder.
pub const INTERPRETERS: &str = "$ANTGOLF_INTERPRETERS, or ~/.local/share/antgolf/interpreters";

/// Where interpreters are kept that no package manager has, each as its makers' repository.
fn interpreters_folder() -> PathBuf {
    let usual = || {
        Some(
            etcetera::choose_base_strategy()
                .ok()?
                .data_dir()
                .join("antgolf/interpreters"),
        )
    };
    let named = env::var_os("ANTGOLF_INTERPRETERS").filter(|it| !it.is_empty());
    named.map(PathBuf::from).or_else(usual).unwrap_or_default()
}

impl Toolchain {
    /// `interpreter` is one of the row's commands, or empty. Fails with the name of what is missing.
    pub fn find(
        language: &Language,
        interpreter: &[String],
        languages: &Languages,
        private: &[PathBuf],
    ) -> Result<Self, String> {
        let mut found = Self::default();
        found
            .shown
            .extend(language.expose.iter().flat_map(|path| matches(path)));
        // A missing repository is reported before a missing package, since it is the harder one to
        // get.
        let is_absent =
            |word: &&String| word.contains('/') && !interpreters_folder().join(word).exists();
        if let Some(path) = interpreter.iter().find(is_absent) {
            return Err(path.clone());
        }
        for name in language.needs() {
            found.add_program(name, languages, private)?;
        }
        for (place, word) in interpreter.iter().enumerate() {
            let path = match word.split_once('/') {
                Some((repository, within)) => found.add_repository(repository, within, private),
                None if place == 0 => found.add_program(word, languages, private).ok(),
                None => Some(word.into()),
            };
            let path = path.ok_or_else(|| word.clone())?;
            found.interpreter.push(path.to_string_lossy().into_owned());
        }
        let Self { shown, links, .. } = &mut found;
        links.retain(|(link, _)| !shown.iter().any(|shown| link.starts_with(shown)));
        Ok(found)
    }

    fn add_repository(&mut self, name: &str, within: &str, private: &[PathBuf]) -> Option<PathBuf> {
        let repository = interpreters_folder().join(name).canonicalize().ok()?;
        let path = Some(repository.join(within)).filter(|path| path.exists())?;
        self.shown.push(repository);
        self.show_what_runs(&path, private);
        Some(path)
    }

    fn add_program(
        &mut self,
        name: &str,
        languages: &Languages,
        private: &[PathBuf],
    ) -> Result<PathBuf, String> {
        let mut found = which::which_all(name).into_iter().flatten();
        let path = found
            .find_map(|found| past_shim(found, languages.locate(name)))
            .ok_or(name)?;
        let path = self.show(&path, private);
        self.show_what_runs(&path, private);
        self.programs.insert(name.into(), path.clone());
        Ok(path)
    }

    /// A script that a package manager made names its interpreter, wherever that is.
    fn show_what_runs(&mut self, script: &Path, private: &[PathBuf]) {
        let line = first_line(script).unwrap_or_default();
        let mut words = line
            .strip_prefix("#!")
            .unwrap_or_default()
            .split_whitespace();
        let program = match words.next() {
            Some(first) if first.ends_with("/env") => {
                words.next().and_then(|name| which::which(name).ok())
            }
            first => first.map(PathBuf::from),
        };
        if let Some(program) = program.filter(|it| it.is_file()) {
            let program = self.show(&program, private);
            self.programs.insert(line, program);
        }
    }

    /// Each link is kept, as a program may act on the name that it was called by.
    fn show(&mut self, program: &Path, private: &[PathBuf]) -> PathBuf {
        let hops = hops(program);
        for (place, hop) in hops.iter().enumerate().filter(|(_, hop)| !is_system(hop)) {
            match (installation(hop, private), hops.get(place + 1)) {
                (alone, Some(next)) if alone == hop => self.links.push((hop.clone(), next.clone())),
                (whole, _) => self.shown.extend(own_files(whole)),
            }
        }
        hops.into_iter()
            .next()
            .unwrap_or_else(|| program.to_owned())
    }

    /// The folders of the programs, for `PATH`.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.programs
            .values()
            .filter_map(|path| Some(path.parent()?.to_owned()))
    }
}

fn first_line(file: &Path) -> Option<String> {
    let mut start = Vec::new();
    File::open(file)
        .ok()?
        .take(256)
        .read_to_end(&mut start)
        .ok()?;
    Some(String::from_utf8_lossy(&start).lines().next()?.to_owned())
}

/// The program that `found` stands for. `None` for a version manager's shim with nothing behind it.
fn past_shim(found: PathBuf, locate: &[String]) -> Option<PathBuf> {
    let is_script = first_line(&found).is_some_and(|line| line.starts_with("#!"));
    // A script finds its neighbours from the path that it is run by, so a link of the same name is
    // resolved.
    let real = found.canonicalize().ok()?;
    let found = if is_script && real.file_name() == found.file_name() {
        real
    } else {
        found
    };
    let is_plain = !is_script && hops(&found).iter().all(|hop| is_system(hop));
    if is_plain || locate.is_empty() {
        return Some(found);
    }
    // Version managers obey files in the current folder, which may hold submissions.
    let mut command = Command::new(found);
    command.args(locate).current_dir("/");
    let limits = CaseLimits {
        time: Duration::from_secs(60),
        ..CaseLimits::default()
    };
    let said = process::run(command, Vec::new(), &limits, None)
        .ok()?
        .output;
    let said = PathBuf::from(str::from_utf8(&said).ok()?.trim());
    (said.is_absolute() && said.is_file()).then_some(said)
}

/// A path and each that it leads to, with the links among their folders resolved.
fn hops(path: &Path) -> Vec<PathBuf> {
    const MOST_LINKS: usize = 40;
    let settled = |path: &Path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let next = |link: &PathBuf| settled(&link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(settled(path), next)
        .take(MOST_LINKS)
        .collect()
}

/// The folder that holds a program with its libraries. Where that could hold the user's own files
/// too, as with ~/bin or ~/.local/bin, it is the program alone.
fn installation<'a>(program: &'a Path, private: &[PathBuf]) -> &'a Path {
    let home = env::home_dir()
        .and_then(|home| home.canonicalize().ok())
        .unwrap_or_default();
    let is_shared = |folder: &Path| {
        folder.components().count() < 3
            || home.starts_with(folder)
            || folder == home.join(".local")
            || private.iter().any(|private| private == folder)
    };
    let folder = program.parent().unwrap_or(program);
    let prefix = folder
        .parent()
        .filter(|prefix| folder.ends_with("bin") && prefix.join("lib").is_dir());
    let holds_libraries = || {
        let mut files = fs::read_dir(folder).into_iter().flatten().flatten();
        files.any(|file| {
            file.path()
                .extension()
                .is_some_and(|extension| extension == "so")
        })
    };
    let whole = prefix.or_else(|| holds_libraries().then_some(folder));
    whole.filter(|folder| !is_shared(folder)).unwrap_or(program)
}

fn own_files(installation: &Path) -> Vec<PathBuf> {
    let within = |pattern: &str| matches(&installation.join(pattern).to_string_lossy());
    let is_private = |path: &PathBuf| {
        PRIVATE_PREFIXES
            .iter()
            .any(|start| file::name(path).starts_with(start))
    };
    let parts = within("*");
    if installation.join(VENV_MARKER).is_file() {
        VENV_PARTS.into_iter().flat_map(within).collect()
    } else if parts.iter().any(is_private) {
        parts.into_iter().filter(|path| !is_private(path)).collect()
    } else {
        vec![installation.to_owned()]
    }
}

fn matches(pattern: &str) -> Vec<PathBuf> {
    let path = match (pattern.strip_prefix("~/"), env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(pattern),
    };
    let start = path
        .file_name()
        .and_then(|name| name.to_str()?.strip_suffix('*'));
    let (Some(start), Some(folder)) = (start, path.parent()) else {
        return Vec::from_iter((path.is_absolute() && path.exists()).then_some(path));
    };
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let named = files.filter(|file| file.file_name().to_string_lossy().starts_with(start));
    named
        .map(|file| file.path())
        .filter(|path| path.is_absolute())
        .collect()
}
