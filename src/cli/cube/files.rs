//! What `antgolf cube` reads and writes.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::svg::SIGNATURE;
use crate::cli::failure::Failure;

const MAX_INPUT_MIB: u64 = 16;

/// `-` stands for standard input.
pub fn text_or_input(text: String) -> Result<String, Failure> {
    if text != "-" {
        return Ok(text);
    }
    let mut bytes = Vec::new();
    let limit = MAX_INPUT_MIB << 20;
    let length = (io::stdin().take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Failure::usage(format!("cannot read standard input: {error}")))?;
    if length as u64 > limit {
        let message = format!("standard input is longer than {MAX_INPUT_MIB} MiB");
        return Err(Failure::usage(message));
    }
    // A byte-order mark overrides either guess, which is how UTF-16 is read.
    let encoding = str::from_utf8(&bytes).map_or(WINDOWS_1252, |_| UTF_8);
    Ok(encoding.decode(&bytes).0.into_owned())
}

/// Replaces an earlier picture, and nothing else.
pub fn save_picture(file: &Path, picture: &str) -> Result<(), Failure> {
    let name = file.display();
    let unwritable = |error| Failure::usage(format!("cannot write {name}: {error}"));
    if file.is_file() {
        let mut start = Vec::new();
        File::open(file)
            .and_then(|old| old.take(SIGNATURE.len() as u64).read_to_end(&mut start))
            .map_err(unwritable)?;
        if !start.is_empty() && start != SIGNATURE.as_bytes() {
            return Err(Failure::usage(format!(
                "{name} exists and was not drawn by antgolf: remove it, or choose another name"
            )));
        }
    }
    fs::write(file, picture).map_err(unwritable)
}
