//! How a subcommand ends: a message on standard error and an exit status.

use std::fmt::Display;
use std::process::ExitCode;

use anstyle::AnsiColor;

use crate::report::text::{paint, printable_lines};

pub type Outcome = Result<ExitCode, Failure>;
pub type Done = Result<(), Failure>;

/// An entry failed, a program met an error or a search found nothing.
pub const FAILED: u8 = 1;
/// Wrong usage, or an unreadable challenge, table or move sequence.
pub const USAGE: u8 = 2;

pub struct Failure {
    pub(super) status: u8,
    text: String,
}

impl Failure {
    pub fn failed(message: impl Display) -> Self {
        Self::headed(FAILED, message)
    }

    pub fn usage(message: impl Display) -> Self {
        Self::headed(USAGE, message)
    }

    /// For text that is already safe for a terminal, such as a rendered diagnostic.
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
