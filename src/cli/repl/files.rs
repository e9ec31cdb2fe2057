//! `:load` and `:save`, and the writing of any file.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::console::Read;
use super::session::Session;
use crate::challenge::file;
use crate::cli::failure::{Done, Failure};
use crate::cli::source::Source;
use crate::program::{Spelling, editor};
use crate::report::text::counted;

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

pub fn load(session: &mut Session, typed: &str) -> Done {
    let path = path(typed);
    session
        .draft
        .replace(Source::read(&path)?.compile()?.bytes())?;
    session.file = Some(path);
    session.rerun()
}

pub fn save(session: &mut Session, typed: &str, is_forced: bool) -> Done {
    let path = match typed {
        "" => {
            (session.file.clone()).ok_or_else(|| Failure::usage("name a file: :save mine.ant"))?
        }
        _ => target(typed, "mine.ant")?,
    };
    let (name, program) = (path.display(), session.draft.code().compile()?);
    let contents = match Spelling::from_extension(&file::extension(&path)) {
        Some(Spelling::Bytes) => program.bytes().to_vec(),
        Some(Spelling::Glyphs) => (program.glyphs() + "\n").into(),
        Some(Spelling::Words) => (editor::lay_out(&program) + "\n").into(),
        None => {
            return Err(Failure::usage(format!(
                "{name}: a program is a .ant, .antw or .antb file"
            )));
        }
    };
    if write(session, &path, &contents, (!is_forced).then_some("save"))? {
        let size = counted(program.score(), "byte", "bytes");
        session.screen.say(format!("Saved {name}, {size}."));
        session.file = Some(path);
    }
    Ok(())
}

/// A file to write, with the example's extension if it has none.
pub fn target(typed: &str, example: &str) -> Result<PathBuf, Failure> {
    let mut path = path(typed);
    if path.is_dir() || typed.ends_with(std::path::is_separator) {
        let example = path.join(example);
        return Err(Failure::usage(format!(
            "name a file, such as {}",
            example.display()
        )));
    }
    if path.extension().is_none() {
        path.set_extension(file::extension(example.as_ref()));
    }
    Ok(path)
}

/// Whether the file was written. `asker` is the directive, if it must ask before overwriting.
pub fn write(
    session: &mut Session,
    path: &Path,
    contents: &[u8],
    asker: Option<&str>,
) -> Result<bool, Failure> {
    let written = match file::write_new(path, contents) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => match asker {
            Some(directive) if !confirm(session, path, directive)? => {
                session.screen.say("Not saved.");
                return Ok(false);
            }
            _ => file::replace(path, contents),
        },
        written => written,
    };
    let unwritable = |error| Failure::failed(format!("cannot write {}: {error}", path.display()));
    written.map(|()| true).map_err(unwritable)
}

fn confirm(session: &mut Session, path: &Path, directive: &str) -> Result<bool, Failure> {
    let name = path.display();
    if !session.console.is_interactive() {
        return Err(Failure::failed(format!(
            "{name} exists, and was left as it is; :{directive}! overwrites it"
        )));
    }
    session.screen.say(format!("{name} exists."));
    Ok(match session.console.read("Overwrite it? [y/N] ", None)? {
        Read::Text(answer) => ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()),
        _ => false,
    })
}
