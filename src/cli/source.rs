//! A program named on the command line, and its errors shown in place.

use std::io;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::error::{CliError, CliResult, FAILED};
use super::terminal;
use crate::challenge::{file, saved};
use crate::program::{CompileError, Program, RunError, Spelling, editor};
use crate::report::{diagnostic, text::printable};

pub struct ProgramSource {
    /// What error messages call the program.
    pub name: String,
    /// `None` unless the program came from a file.
    pub path: Option<PathBuf>,
    pub code: Vec<u8>,
    pub spelling: Spelling,
}

/// `-` stands for standard input.
pub fn is_piped(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    match is_piped(path) {
        true => "standard input".into(),
        false => path.display().to_string(),
    }
}

pub fn read_bytes(path: &Path) -> CliResult<Vec<u8>> {
    let bytes = match is_piped(path) {
        true => file::read_bounded(io::stdin()).map_err(|it| it.in_file(name(path).as_ref())),
        false => file::read_bytes(path),
    };
    bytes.map_err(CliError::usage)
}

/// A program that is not in a file.
#[derive(clap::Args, Default)]
#[command(about = None, long_about = None)]
pub struct SourceFlags {
    /// The program, in glyphs
    #[arg(
        short = 'e',
        long,
        allow_hyphen_values = true,
        conflicts_with = "words"
    )]
    pub glyphs: Option<String>,
    /// The program, in words
    #[arg(short, long, allow_hyphen_values = true)]
    pub words: Option<String>,
    /// The spelling of a program on standard input, when FILE is - [default: as it looks]
    #[arg(long, value_name = "SPELLING", value_parser = spelling())]
    from: Option<Spelling>,
}

pub fn spelling() -> impl TypedValueParser<Value = Spelling> {
    PossibleValuesParser::new(["glyphs", "words", "bytes"]).map(|name| match name.as_str() {
        "glyphs" => Spelling::Glyphs,
        "words" => Spelling::Words,
        _ => Spelling::Bytes,
    })
}

impl SourceFlags {
    pub fn inline(&self) -> Option<ProgramSource> {
        let (name, code, spelling) = match (&self.glyphs, &self.words) {
            (Some(glyphs), _) => ("-e", glyphs, Spelling::Glyphs),
            (_, words) => ("-w", words.as_ref()?, Spelling::Words),
        };
        Some(ProgramSource {
            name: name.into(),
            path: None,
            code: code.as_bytes().into(),
            spelling,
        })
    }

    /// `file` is asked for only if there is no inline program.
    pub fn read(&self, file: impl FnOnce() -> Option<PathBuf>) -> CliResult<ProgramSource> {
        if let Some(source) = self.inline() {
            return Ok(source);
        }
        let missing = || CliError::usage("give a program: FILE, -e GLYPHS or -w WORDS");
        let path = file().ok_or_else(missing)?;
        if !is_piped(&path) {
            return refuse_code(&path).and_then(|()| ProgramSource::read(&path));
        }
        let contents = read_bytes(&path)?;
        let spelling = self.from.unwrap_or_else(|| piped_spelling(&contents));
        Ok(ProgramSource::saved(&path, contents, spelling))
    }
}

/// Fails if the path names no file and looks like a program, whose flag was forgotten.
pub fn refuse_code(path: &Path) -> CliResult {
    let text = path.to_string_lossy();
    let extension = saved::extension(path);
    let has_extension =
        !extension.is_empty() && extension.bytes().all(|it| it.is_ascii_lowercase());
    let (flag, spelling) = match editor::has_names(&text) {
        true => ("-w", Spelling::Words),
        false => ("-e", Spelling::Glyphs),
    };
    let is_path = has_extension || path.exists() || path.parent().is_some_and(Path::is_dir);
    if is_path || Program::compile(&*text, spelling).is_err() {
        return Ok(());
    }
    Err(CliError::usage(format!(
        "{text}: no such file or folder; if this is the program itself, put {flag} before it"
    )))
}

/// Guesses the spelling, with a note if the other spelling would give another program.
fn piped_spelling(contents: &[u8]) -> Spelling {
    let Ok(text) = String::from_utf8(saved::as_written(contents)) else {
        return Spelling::Bytes;
    };
    let compiled = [Spelling::Words, Spelling::Glyphs].map(|it| Program::compile(&text, it));
    match compiled {
        _ if editor::has_names(&text) => Spelling::Words,
        [Ok(words), Ok(glyphs)] if words.bytes() != glyphs.bytes() => {
            terminal::note("Note: this was read as words; if it is glyphs, add --from glyphs");
            Spelling::Words
        }
        [Ok(_), _] => Spelling::Words,
        _ => Spelling::Glyphs,
    }
}

impl ProgramSource {
    fn read(path: &Path) -> CliResult<Self> {
        let contents = file::read_bytes(path)?;
        let spelling = Spelling::from_extension(&saved::extension(path));
        Ok(Self::saved(
            path,
            contents,
            spelling.ok_or_else(|| not_a_program(path))?,
        ))
    }

    fn saved(path: &Path, contents: Vec<u8>, spelling: Spelling) -> Self {
        let code = match spelling {
            Spelling::Bytes => contents,
            _ => saved::as_written(&contents),
        };
        Self {
            name: name(path),
            path: (!is_piped(path)).then(|| path.to_owned()),
            code,
            spelling,
        }
    }

    pub fn compile(&self) -> CliResult<Program> {
        Program::compile(&self.code, self.spelling)
            .map_err(|error| compile_failure(&self.name, &error))
    }
}

pub fn not_a_program(path: &Path) -> CliError {
    let name = path.display();
    CliError::usage(format!("{name}: a program is a .ant, .antw or .antb file"))
}

pub fn compile_failure(name: &str, error: &CompileError) -> CliError {
    let render = |each| diagnostic::render(each, name, &error.text);
    CliError::rendered(FAILED, error.errors.iter().map(render).collect())
}

pub fn run_failure(name: &str, source: &str, error: &RunError) -> CliError {
    match error.diagnostic() {
        Some(it) => CliError::rendered(FAILED, diagnostic::render(&it, name, source)),
        None => CliError::failed(printable(&error.to_string())),
    }
}
