//! A program named on the command line, and its errors shown in place.

use std::path::Path;

use super::diagnostic::Diagnostic;
use super::failure::{FAILED, Failure};
use super::terminal;
use crate::challenge::file;
use crate::commands::VOCABULARY;
use crate::program::{CompileError, Program, RunError, Spelling, reference};
use crate::value::Cause;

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
    let reports = error.errors.iter().map(|each| {
        let diagnostic = Diagnostic {
            message: &each.message,
            span: each.span.clone(),
            label: each.label,
            help: each.help.as_deref(),
        };
        diagnostic.render(name, &error.text)
    });
    Failure::rendered(FAILED, reports.collect())
}

pub fn run_failure(name: &str, program: &Program, error: &RunError) -> Failure {
    let Some(site) = error.site() else {
        return Failure::failed(terminal::printable(&error.to_string()));
    };
    let word = VOCABULARY.by_name(site.command);
    let help = word
        .filter(|_| *error.cause() == Cause::Types)
        .map(reference::accepted_types);
    let diagnostic = Diagnostic {
        message: &error.to_string(),
        span: site.span.clone(),
        label: site.command,
        help: help.as_deref(),
    };
    Failure::rendered(FAILED, diagnostic.render(name, program.source()))
}
