//! A program named on the command line, and its errors shown in place.

use std::io;
use std::path::Path;

use super::failure::{FAILED, Failure};
use crate::challenge::file;
use crate::program::{CompileError, Program, RunError, Spelling};
use crate::report::{diagnostic, text::printable};

pub struct Source {
    /// For error messages.
    pub name: String,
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

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = match is_piped(path) {
        true => file::read_bounded(io::stdin()).map_err(|it| it.in_file(name(path).as_ref())),
        false => file::read_bytes(path),
    };
    bytes.map_err(Failure::usage)
}

impl Source {
    pub fn inline(name: &str, code: &str, spelling: Spelling) -> Self {
        Self {
            name: name.into(),
            code: code.into(),
            spelling,
        }
    }

    pub fn read(path: &Path) -> Result<Self, Failure> {
        let name = path.display().to_string();
        let code = file::read_bytes(path).map_err(Failure::usage)?;
        let spelling = Spelling::from_extension(&file::extension(path)).ok_or_else(|| {
            Failure::usage(format!("{name}: a program is a .ant, .antw or .antb file"))
        })?;
        let code = match spelling {
            Spelling::Bytes => code,
            _ => file::as_written(&code),
        };
        Ok(Self {
            name,
            code,
            spelling,
        })
    }

    pub fn compile(&self) -> Result<Program, Failure> {
        Program::compile(&self.code, self.spelling)
            .map_err(|error| compile_failure(&self.name, &error))
    }
}

pub fn compile_failure(name: &str, error: &CompileError) -> Failure {
    let render = |each| diagnostic::render(each, name, &error.text);
    Failure::rendered(FAILED, error.errors.iter().map(render).collect())
}

pub fn run_failure(name: &str, source: &str, error: &RunError) -> Failure {
    match error.diagnostic() {
        Some(it) => Failure::rendered(FAILED, diagnostic::render(&it, name, source)),
        None => Failure::failed(printable(&error.to_string())),
    }
}
