//! How a subcommand ends: a message on standard error and an exit status.

use std::fmt::Display;
use std::process::ExitCode;

use anstyle::AnsiColor;

use crate::report::style::paint;
use crate::report::text::printable_lines;

pub type CliResult<T = ()> = Result<T, CliError>;
pub type ExitResult = CliResult<ExitCode>;

/// An entry failed, a program met an error or a search found nothing.
pub const FAILED: u8 = 1;
/// Wrong usage, or an unreadable challenge, table or move sequence.
pub const USAGE: u8 = 2;

pub fn exit_code(has_failed: bool) -> ExitCode {
    ExitCode::from(if has_failed { FAILED } else { 0 })
}

pub struct CliError {
    pub(super) status: u8,
    text: String,
}

impl From<crate::error::Error> for CliError {
    fn from(error: crate::error::Error) -> Self {
        Self::usage(error)
    }
}

impl CliError {
    pub fn failed(message: impl Display) -> Self {
        Self::headed(FAILED, message)
    }

    pub fn usage(message: impl Display) -> Self {
        Self::headed(USAGE, message)
    }

    /// `text` must already be safe for a terminal, as a rendered diagnostic is.
    pub fn rendered(status: u8, text: String) -> Self {
        Self { status, text }
    }

    fn headed(status: u8, message: impl Display) -> Self {
        let heading = paint(AnsiColor::Red.on_default(), "Error:");
        let message = printable_lines(&message.to_string());
        Self::rendered(status, format!("{heading} {message}\n"))
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
