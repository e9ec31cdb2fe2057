//! Converts source from one spelling to another.

use super::source::read;
use super::{CompileError, Program, Spelling, editor};
use crate::syntax::code_page;

/// Between bytes and glyphs nothing is parsed, so that is exact for every byte string.
pub fn convert(source: &[u8], from: Spelling, to: Spelling) -> Result<Vec<u8>, CompileError> {
    let bytes = match read(source, from)?.1 {
        _ if to == Spelling::Words => {
            return Ok(editor::lay_out(&Program::compile(source, from)?).into());
        }
        Some(bytes) => bytes,
        None => Program::compile(source, from)?.bytes().to_vec(),
    };
    Ok(match to {
        Spelling::Bytes => bytes,
        _ => code_page::to_glyphs(&bytes).into(),
    })
}
