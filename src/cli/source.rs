//! A program named on the command line, and its errors shown in place.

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

pub fn run_failure(name: &str, program: &Program, error: &RunError) -> Failure {
    match error.diagnostic() {
        Some(it) => Failure::rendered(FAILED, diagnostic::render(&it, name, program.source())),
        None => Failure::failed(printable(&error.to_string())),
    }
}
