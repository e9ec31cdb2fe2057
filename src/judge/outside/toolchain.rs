//! Finds a language's programs, and the least that the sandbox must show for them to run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::process;
use super::sandbox::is_system;
use crate::judge::languages::Language;
use crate::judge::limits::CaseLimits;

pub struct Toolchain {
    pub programs: BTreeMap<String, PathBuf>,
    pub shown: Vec<PathBuf>,
}

impl Toolchain {
    /// Fails with what to install.
    pub fn find(language: &Language, private: &[PathBuf]) -> Result<Self, String> {
        let mut programs = BTreeMap::new();
        let mut shown: Vec<PathBuf> = language
            .expose
            .iter()
            .flat_map(|path| matches(path))
            .collect();
        for name in language.needs() {
            let path = real_program(name, language).ok_or_else(|| {
                let package = language.install.as_ref().unwrap_or(&language.name);
                format!("`{name}` was not found: install {package}")
            })?;
            if !is_system(&path) {
                shown.push(installation(&path, private).to_owned());
            }
            programs.insert(name.clone(), path);
        }
        Ok(Self { programs, shown })
    }

    /// The folders of the programs, for `PATH`.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.programs
            .values()
            .filter_map(|path| Some(path.parent()?.to_owned()))
    }
}

fn real_program(name: &str, language: &Language) -> Option<PathBuf> {
    let found = which::which(name).ok()?;
    let real = found.canonicalize().ok()?;
    if is_system(&real) {
        // A program with many names acts on the one that it was called by.
        return Some(if is_system(&found) { found } else { real });
    }
    if language.locate.is_empty() || language.run.first().is_none_or(|first| first != name) {
        return Some(real);
    }
    // Version managers obey files in the current folder, which may hold submissions.
    let mut command = Command::new(found);
    command.args(&language.locate).current_dir("/");
    let said = process::run(command, Vec::new(), &CaseLimits::default())
        .ok()?
        .output;
    let said = Path::new(str::from_utf8(&said).ok()?.trim());
    said.canonicalize().ok().filter(|_| said.is_absolute())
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
