//! Finds a language's programs, and the least that the sandbox must show for them to run.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use super::process;
use super::sandbox::is_system;
use crate::challenge::languages::Language;
use crate::judge::limits::CaseLimits;

pub struct Toolchain {
    pub programs: BTreeMap<String, PathBuf>,
    pub shown: Vec<PathBuf>,
    pub links: Vec<(PathBuf, PathBuf)>,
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
        let mut links = Vec::new();
        for name in language.needs() {
            let mut found = which::which_all(name).into_iter().flatten();
            let path = found
                .find_map(|found| past_shim(found, name, language))
                .ok_or_else(|| {
                    let package = language.install.as_ref().unwrap_or(&language.name);
                    format!("`{name}` was not found: install {package}")
                })?;
            // Each link is kept, as a program may act on the name that it was called by.
            let hops = hops(&path);
            for (place, hop) in hops.iter().enumerate().filter(|(_, hop)| !is_system(hop)) {
                match (installation(hop, private), hops.get(place + 1)) {
                    (alone, Some(next)) if alone == hop => links.push((hop.clone(), next.clone())),
                    (whole, _) => shown.extend(own_files(whole)),
                }
            }
            programs.insert(name.clone(), hops.into_iter().next().unwrap_or(path));
        }
        links.retain(|(link, _)| !shown.iter().any(|shown| link.starts_with(shown)));
        Ok(Self {
            programs,
            shown,
            links,
        })
    }

    /// The folders of the programs, for `PATH`.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.programs
            .values()
            .filter_map(|path| Some(path.parent()?.to_owned()))
    }
}

/// The program that `found` stands for. `None` for a version manager's shim with nothing behind it.
fn past_shim(found: PathBuf, name: &str, language: &Language) -> Option<PathBuf> {
    let mut start = [0; 2];
    let is_script = File::open(&found)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok()
        && &start == b"#!";
    // A script finds its neighbours by the path that it was run by, and one name needs no link.
    let real = found.canonicalize().ok()?;
    let found = if is_script && real.file_name() == found.file_name() {
        real
    } else {
        found
    };
    let is_plain = !is_script && hops(&found).iter().all(|hop| is_system(hop));
    if is_plain
        || language.locate.is_empty()
        || language.run.first().is_none_or(|first| first != name)
    {
        return Some(found);
    }
    // Version managers obey files in the current folder, which may hold submissions.
    let mut command = Command::new(found);
    command.args(&language.locate).current_dir("/");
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

/// A virtual environment is often made in a project's own folder, among the project's secrets.
fn own_files(installation: &Path) -> Vec<PathBuf> {
    const OF_A_VENV: [&str; 5] = [
        "pyvenv.cfg",
        "bin",
        "lib/python*",
        "lib/pypy*",
        "lib64/python*",
    ];
    if !installation.join("pyvenv.cfg").is_file() {
        return vec![installation.to_owned()];
    }
    let within = |pattern: &str| matches(&installation.join(pattern).to_string_lossy());
    OF_A_VENV.into_iter().flat_map(within).collect()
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
