//! The three spellings.

use super::CompileError;
use crate::syntax::{Diagnostic, code_page};

pub const MAX_SOURCE_BYTES: usize = 1 << 20;

/// One of the three ways to write a program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// What is scored: a `.antb` file.
    Bytes,
    /// The bytes shown through the code page, in UTF-8: a `.ant` file.
    Glyphs,
    /// Plain ASCII names: a `.antw` file.
    Words,
}

impl Spelling {
    /// The spelling for a file extension, given without its dot and in any case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "antb" => Some(Self::Bytes),
            "ant" => Some(Self::Glyphs),
            "antw" => Some(Self::Words),
            _ => None,
        }
    }
}

/// The source as text and, unless it is in words, as bytes.
pub(super) fn read(
    source: &[u8],
    spelling: Spelling,
) -> Result<(String, Option<Vec<u8>>), CompileError> {
    let refuse = |read: &[u8], message: String, label: &'static str| {
        let text = String::from_utf8_lossy(read).into_owned();
        let errors = vec![Diagnostic::new(text.len()..text.len(), message, label)];
        CompileError { text, errors }
    };
    if source.len() > MAX_SOURCE_BYTES {
        let message = format!(
            "over the source size limit of {} MiB",
            MAX_SOURCE_BYTES >> 20
        );
        return Err(refuse(&[], message, "too long"));
    }
    if spelling == Spelling::Bytes {
        return Ok((code_page::to_glyphs(source), Some(source.to_vec())));
    }
    let text = str::from_utf8(source).map_err(|error| {
        let message = "this is not UTF-8; a program's raw bytes belong in a .antb file";
        refuse(&source[..error.valid_up_to()], message.into(), "bad byte")
    })?;
    let bytes = (spelling == Spelling::Glyphs).then(|| code_page::from_glyphs(text));
    let text = text.to_owned();
    match bytes.transpose() {
        Ok(bytes) => Ok((text, bytes)),
        Err(errors) => Err(CompileError { text, errors }),
    }
}
