//! What is wrong with a path, a move sequence or a size.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub message: String,
    /// Byte offsets into the path or the moves; empty if the fault is in neither.
    pub span: Range<usize>,
    pub help: Option<&'static str>,
}

impl Error {
    pub(super) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            span,
            help: None,
        }
    }

    pub(super) fn help(self, help: &'static str) -> Self {
        Self {
            help: Some(help),
            ..self
        }
    }
}

/// A character as a message shows it: by its number too, if it could be invisible or a look-alike.
pub(super) fn quoted(character: char) -> String {
    let number = u32::from(character);
    match character {
        '!'..='~' => format!("`{character}`"),
        _ if character.escape_debug().len() > 1 => format!("U+{number:04X}"),
        _ => format!("`{character}` (U+{number:04X})"),
    }
}
