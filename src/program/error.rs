//! What can go wrong in compiling and in running.

use std::fmt;

use super::reference;
use crate::commands::VOCABULARY;
use crate::syntax::Diagnostic;
use crate::value::{Cause, Fault, Site};

/// The syntax errors in a program. Shown as the first, with its line and column.
#[derive(Debug, Clone, PartialEq)]
pub struct CompileError {
    /// The text that the errors' spans point into.
    pub(crate) text: String,
    /// Never empty.
    pub(crate) errors: Vec<Diagnostic>,
}

impl CompileError {
    /// The first ten errors at most, in the order of the source.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.errors
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(first) = self.errors.first() else {
            return Ok(());
        };
        let before = &self.text[..self.text.floor_char_boundary(first.span.start)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        write!(out, "{first} at {line}:{column}")?;
        first
            .help
            .iter()
            .try_for_each(|help| write!(out, "; {help}"))
    }
}

impl std::error::Error for CompileError {}

/// Why a run stopped early: the command, what it got, and what was wrong.
#[derive(Debug, Clone, PartialEq)]
pub struct RunError(pub(crate) Fault);

impl RunError {
    /// Whether the run was cut off by a limit or an interrupt, rather than by its own mistake.
    pub fn is_limit(&self) -> bool {
        matches!(self.cause(), Cause::Limit(_) | Cause::Interrupted)
    }

    /// The error at its command in the program's source, if a command is to blame.
    pub fn diagnostic(&self) -> Option<Diagnostic> {
        let site = self.site()?;
        let word = (VOCABULARY.by_name(site.command)).filter(|_| *self.cause() == Cause::Types);
        Some(Diagnostic {
            help: word.map(reference::accepted_types),
            ..Diagnostic::new(site.span.clone(), self.to_string(), site.command)
        })
    }

    pub(crate) fn cause(&self) -> &Cause {
        self.0.cause()
    }

    pub(crate) fn site(&self) -> Option<&Site> {
        self.0.site()
    }

    /// The whole message, with these words for its cause.
    pub(crate) fn message(&self, cause: &dyn fmt::Display) -> String {
        let Some(Site {
            command, arguments, ..
        }) = self.site()
        else {
            return cause.to_string();
        };
        let got = arguments.join(" and ");
        match self.cause() {
            Cause::Types if got.is_empty() => format!("`{command}` cannot take these values"),
            Cause::Types => format!("`{command}` cannot take {got}"),
            _ if got.is_empty() => format!("{cause}, in `{command}`"),
            _ => format!("{cause}, in `{command}` of {got}"),
        }
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message(self.cause()))
    }
}

impl std::error::Error for RunError {}
