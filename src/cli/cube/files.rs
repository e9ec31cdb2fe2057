//! What `antgolf cube` reads and writes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::challenge::file::{decode, read_bounded, replace};
use crate::cli::failure::Failure;
use crate::report::cube::svg::SIGNATURE;

/// `-` stands for standard input.
pub fn text_or_input(text: String) -> Result<String, Failure> {
    if text != "-" {
        return Ok(text);
    }
    read_bounded(io::stdin())
        .and_then(|bytes| decode(&bytes))
        .map_err(|error| Failure::usage(error.in_file(Path::new("standard input"))))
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
    replace(file, picture).map_err(unwritable)
}
