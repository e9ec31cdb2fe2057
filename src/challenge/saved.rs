//! What a file's name and bytes mean, whichever editor saved it.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::entry::Entry;
use super::facts::Facts;
pub use super::file_name::extension;
use crate::error::Error;

/// UTF-8 or UTF-16 as text, without its byte-order mark and with CRLF as LF.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (text, encoding, is_malformed) = unmarked_encoding(bytes).decode(bytes);
    if is_malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next();
        let line = before.unwrap_or_default().matches('\n').count() + 1;
        let name = encoding.name();
        let message = format!("this is not {name} text; save the file as UTF-8");
        return Err(Error::new(message).on_line(line));
    }
    Ok(text.replace("\r\n", "\n"))
}

/// The encoding to assume without a byte-order mark. Mostly-ASCII UTF-16 shows by its zero bytes.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros = |from| {
        let half = bytes.iter().skip(from).step_by(2);
        half.filter(|&&byte| byte == 0).count()
    };
    match (zeros(0), zeros(1)) {
        _ if bytes.len() % 2 == 1 => UTF_8,
        (even, odd) if odd > even * 4 && odd * 4 > bytes.len() => UTF_16LE,
        (even, odd) if even > odd * 4 && even * 4 > bytes.len() => UTF_16BE,
        _ => UTF_8,
    }
}

/// A program without what an editor adds: a byte-order mark, CRLF line ends and one final newline.
/// It need not be text: golfers pack Latin-1 into Perl.
pub fn as_written(bytes: &[u8]) -> Vec<u8> {
    let unmarked = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => Cow::from(&bytes[mark..]),
        Some((encoding, mark)) => encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .map_or(bytes.into(), |text| text.into_owned().into_bytes().into()),
        None => bytes.into(),
    };
    let mut code = Vec::with_capacity(unmarked.len());
    for (index, &byte) in unmarked.iter().enumerate() {
        if byte != b'\r' || unmarked.get(index + 1) != Some(&b'\n') {
            code.push(byte);
        }
    }
    code.pop_if(|byte| *byte == b'\n');
    code
}

impl Entry {
    /// Makes an entry from a file's content, without what an editor added unless it is `raw`.
    pub fn new(path: &Path, saved: Vec<u8>, facts: Facts) -> Self {
        let is_exact = facts.raw || extension(path) == "antb";
        let code = if is_exact { saved } else { as_written(&saved) };
        Self::exactly(path, code, facts)
    }
}
