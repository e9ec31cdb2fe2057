//! Writing to the user: colour, width and closed pipes.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice, stream::RawStream};

use super::error::{CliError, CliResult};
use crate::report::style::plain;
use crate::report::text::{is_invisible, printable_lines};

pub fn has_colour(stream: &impl RawStream) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

/// Takes the styles off the text, unless the stream shows colour.
pub fn adapted(styled: &str, stream: &impl RawStream) -> String {
    match has_colour(stream) {
        true => styled.into(),
        false => plain(styled),
    }
}

/// `None` if standard output is no terminal.
pub fn width() -> Option<usize> {
    terminal_size::terminal_size_of(io::stdout()).map(|(columns, _)| columns.0.into())
}

/// Writes a result, styled or not, to standard output.
pub fn print(text: impl AsRef<str>) -> CliResult {
    written(write(adapted(text.as_ref(), &io::stdout()).as_bytes()))
}

pub fn write(bytes: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(bytes).and_then(|()| output.flush())
}

pub fn print_json(json: &impl serde::Serialize) -> CliResult {
    let text = serde_json::to_string_pretty(json).map_err(CliError::failed)?;
    // JSON allows some characters bare that a terminal would act on.
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character != '\n' && is_invisible(character) {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    print(safe + "\n")
}

/// Reports a failed write, unless the reader has merely closed the pipe, as `head` does.
pub fn written(result: io::Result<()>) -> CliResult {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(CliError::failed(format!(
            "cannot write the output: {error}"
        ))),
        _ => Ok(()),
    }
}

/// Writes a line of progress or advice to standard error.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(&message.to_string()));
}

pub fn warn(message: impl Display) {
    note(format!("Warning: {message}"));
}

impl CliError {
    pub fn report(self) -> ExitCode {
        // With standard error gone there is nowhere left to complain.
        let _ = io::stderr().write_all(adapted(self.text(), &io::stderr()).as_bytes());
        ExitCode::from(self.status)
    }
}
