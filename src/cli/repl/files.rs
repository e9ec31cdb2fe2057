//! `:load` and `:save`, and the writing of any file.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::console::ReadLine;
use super::draft::LoadedEntry;
use super::program_lines::ProgramLines;
use super::saved_keys;
use super::state::Repl;
use crate::challenge::{Entry, file};
use crate::cli::error::{CliError, CliResult};
use crate::cli::source::{compile_failure, not_a_program};
use crate::cli::terminal;
use crate::program::{Program, Spelling};
use crate::report::text::counted;

/// Reads a path as a shell would, with `~`, quotes and escaped spaces.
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

pub fn load(repl: &mut Repl, typed: &str) -> CliResult {
    let path = path(typed);
    let entry = Entry::load(&path)?;
    let spelling = entry.spelling().ok_or_else(|| not_a_program(&path))?;
    let program = Program::compile(&entry.code, spelling);
    let program = program.map_err(|error| compile_failure(&path.display().to_string(), &error))?;
    let keys = entry.facts.calling(&entry.facts);
    if !keys.is_empty() {
        repl.screen
            .say(format!("On a challenge's cases it is called with {keys}."));
    }
    let origin = LoadedEntry {
        file: Some(path),
        facts: entry.facts,
    };
    repl.draft
        .replace(ProgramLines::of(&program, spelling)?, Some(origin));
    repl.rerun()
}

pub fn save(repl: &mut Repl, typed: &str, is_forced: bool) -> CliResult {
    let path = match typed {
        "" => (repl.draft.origin.file.clone())
            .ok_or_else(|| CliError::usage("name a file: :save mine.ant"))?,
        _ => target(typed, "mine.ant")?,
    };
    let spelling = Spelling::from_extension(&file::extension(&path));
    let spelling = spelling.ok_or_else(|| not_a_program(&path))?;
    let code = repl.draft.code();
    let (program, has_more) = (code.compile()?, code.has_names_or_comments());
    let is_raw = Entry::load(&path).is_ok_and(|old| old.facts.raw);
    let has_crlf =
        path.is_file() && file::read_bytes(&path).is_ok_and(|old| old.ends_with(b"\r\n"));
    let contents = match spelling {
        Spelling::Bytes => program.bytes().to_vec(),
        Spelling::Glyphs if is_raw => program.glyphs().into(),
        Spelling::Glyphs => (program.glyphs() + "\n").into(),
        Spelling::Words if is_raw => code.laid_out()?.into(),
        Spelling::Words if has_crlf => (code.laid_out()? + "\n").replace('\n', "\r\n").into(),
        Spelling::Words => (code.laid_out()? + "\n").into(),
    };
    if write(repl, &path, &contents, (!is_forced).then_some("save"))? {
        let size = counted(program.score(), "byte", "bytes");
        repl.screen
            .say(format!("Saved {}, {size}.", path.display()));
        if has_more && spelling != Spelling::Words {
            terminal::note("Note: only a .antw file keeps names and comments.");
        }
        repl.draft.origin.file = Some(path.clone());
        saved_keys::write_keys(repl, &path)?;
    }
    Ok(())
}

/// Reads the path of a file to write, and adds the example's extension if it has none.
pub fn target(typed: &str, example: &str) -> CliResult<PathBuf> {
    let mut path = path(typed);
    if path.is_dir() || typed.ends_with(std::path::is_separator) {
        let example = path.join(example);
        return Err(CliError::usage(format!(
            "name a file, such as {}",
            example.display()
        )));
    }
    if path.extension().is_none() {
        path.set_extension(file::extension(example.as_ref()));
    }
    Ok(path)
}

/// Returns whether the file was written. `asker` is the directive, if it asks before overwriting.
pub fn write(
    repl: &mut Repl,
    path: &Path,
    contents: &[u8],
    asker: Option<&str>,
) -> CliResult<bool> {
    let written = match file::write_new(path, contents) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => match asker {
            Some(directive) if !confirm(repl, path, directive)? => {
                repl.screen.say("Not saved.");
                return Ok(false);
            }
            _ => file::replace(path, contents),
        },
        written => written,
    };
    let unwritable = |error| CliError::failed(format!("cannot write {}: {error}", path.display()));
    written.map(|()| true).map_err(unwritable)
}

fn confirm(repl: &mut Repl, path: &Path, directive: &str) -> CliResult<bool> {
    let name = path.display();
    if !repl.console.is_interactive() {
        return Err(CliError::failed(format!(
            "{name} exists, and was left as it is; :{directive}! overwrites it"
        )));
    }
    repl.screen.say(format!("{name} exists."));
    Ok(match repl.console.read("Overwrite it? [y/N] ", None)? {
        ReadLine::Text(answer) => ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()),
        _ => false,
    })
}
