//! `:load` and `:save`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console::Read;
use super::{Done, Repl, view};
use crate::challenge::file;
use crate::cli::failure::Failure;
use crate::cli::source::Source;
use crate::program::Spelling;

/// A path as a shell would take it, or as Tab wrote it: `~`, quotes and escaped spaces.
pub fn path(typed: &str) -> PathBuf {
    let unquoted = ['"', '\''].into_iter().find_map(|quote| {
        let rest = typed.strip_prefix(quote)?;
        Some(rest.strip_suffix(quote).unwrap_or(rest).into())
    });
    let escape = cfg!(unix).then_some('\\');
    let path = unquoted.unwrap_or_else(|| rustyline::completion::unescape(typed, escape));
    match path.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => PathBuf::from(&*path),
    }
}

pub fn load(repl: &mut Repl, typed: &str) -> Done {
    let path = path(typed);
    repl.draft
        .replace(Source::read(&path)?.compile()?.bytes())?;
    repl.file = Some(path);
    repl.rerun()
}

pub fn save(repl: &mut Repl, typed: &str) -> Done {
    write(repl, typed, false)
}

pub fn overwrite(repl: &mut Repl, typed: &str) -> Done {
    write(repl, typed, true)
}

fn write(repl: &mut Repl, typed: &str, is_forced: bool) -> Done {
    let mut path = match typed {
        "" => (repl.file.clone()).ok_or_else(|| Failure::usage("name a file: :save mine.ant"))?,
        _ => path(typed),
    };
    if path.is_dir() || typed.ends_with(std::path::is_separator) {
        let example = path.join("mine.ant");
        return Err(Failure::usage(format!(
            "name a file, such as {}",
            example.display()
        )));
    }
    if path.extension().is_none() {
        path.set_extension("ant");
    }
    let (name, program) = (path.display(), &repl.draft.program);
    let contents = match Spelling::from_extension(&file::extension(&path)) {
        Some(Spelling::Bytes) => program.bytes().to_vec(),
        Some(Spelling::Glyphs) => (program.glyphs() + "\n").into(),
        Some(Spelling::Words) => (program.words() + "\n").into(),
        None => {
            return Err(Failure::usage(format!(
                "{name}: a program is a .ant, .antw or .antb file"
            )));
        }
    };
    let unwritable = |error| Failure::failed(format!("cannot write {name}: {error}"));
    match File::create_new(&path) {
        Ok(mut new) => new.write_all(&contents).map_err(unwritable)?,
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
            return Err(unwritable(error));
        }
        Err(_) if is_forced || confirm(repl, &path)? => {
            replace(&path, &contents).map_err(unwritable)?
        }
        Err(_) => {
            repl.screen.say("Not saved.");
            return Ok(());
        }
    }
    let size = view::size(&repl.draft.program);
    repl.screen.say(format!("Saved {name}, {size}."));
    repl.file = Some(path);
    Ok(())
}

fn confirm(repl: &mut Repl, path: &Path) -> Result<bool, Failure> {
    let name = path.display();
    if !repl.console.is_interactive() {
        return Err(Failure::failed(format!(
            "{name} exists, and was left as it is; :save! overwrites it"
        )));
    }
    repl.screen.say(format!("{name} exists."));
    Ok(match repl.console.read("Overwrite it? [y/N] ", None)? {
        Read::Text(answer) => ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()),
        _ => false,
    })
}

/// The old contents stay until the new are written in full.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let target = path.canonicalize()?;
    let permissions = fs::metadata(&target)?.permissions();
    if permissions.readonly() || !target.is_file() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut new = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(Path::new(".")))?;
    new.write_all(contents)?;
    new.as_file().set_permissions(permissions)?;
    new.persist(target).map(drop).map_err(Into::into)
}
