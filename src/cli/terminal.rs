//! Writing to the user: colour, closed pipes, and text that must stay text.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::failure::Failure;

#[derive(Clone, Copy)]
pub enum Stream {
    Output,
    Error,
}

impl Stream {
    pub fn has_colour(self) -> bool {
        let is_terminal = match self {
            Self::Output => io::stdout().is_terminal(),
            Self::Error => io::stderr().is_terminal(),
        };
        is_terminal
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.has_colour() {
            format!("{style}{text}{style:#}")
        } else {
            text.to_string()
        }
    }
}

/// Writes a result to standard output.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    written(
        output
            .write_all(text.as_ref())
            .and_then(|()| output.flush()),
    )
}

pub fn print_json(json: &impl serde::Serialize) -> Result<(), Failure> {
    let text = serde_json::to_string_pretty(json).map_err(Failure::failed)?;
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

/// A reader that has gone, as `head` does, is no failure.
pub fn written(result: io::Result<()>) -> Result<(), Failure> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::failed(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line of progress or a warning to standard error.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(&message.to_string()));
}

/// Whether a terminal would act on the character, or show nothing for it.
pub fn is_invisible(character: char) -> bool {
    character.width().is_none()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{feff}')
}

/// Users' text on one line, with control and invisible characters as escapes.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_invisible(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// As [`printable`], but line breaks stay line breaks.
pub fn printable_lines(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(printable).collect();
    lines.join("\n")
}

/// Pads with spaces to a width in terminal columns.
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
