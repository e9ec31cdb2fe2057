//! Reads a thread from an address, a file or a folder of posts.

use std::path::Path;

use super::fetch;
use crate::challenge::file;
use crate::cli::error::{CliError, CliResult};
use crate::error::Error;
use crate::thread::{self, Format, Skipped, Thread};

/// The limit for all of a folder's files together.
const MOST_MIB: u64 = 64;

/// Gives the thread, and the files of a folder that hold no post.
pub fn read(source: &Path, api: &str) -> CliResult<(Thread, Vec<Skipped>)> {
    if source.is_dir() {
        return Ok(folder(source)?);
    }
    let thread = match source
        .to_str()
        .filter(|_| !source.exists())
        .and_then(thread::stack_exchange::question_id)
    {
        Some(id) => id
            .and_then(|id| fetch::thread(api, id))
            .map_err(|why| CliError::usage(format!("{why}. Nothing was written.")))?,
        None => one_file(source, Thread::read)?,
    };
    Ok((thread, Vec::new()))
}

fn one_file(path: &Path, read: fn(&str, Format) -> Result<Thread, Error>) -> Result<Thread, Error> {
    // The API's replies are compressed, and `curl` saves them so.
    let text = file::inflated(file::read_bytes(path)?).map_err(Error::from);
    let text = text.and_then(|bytes| file::decode(&bytes));
    text.and_then(|text| read(&text, Format::of(&file::extension(path), &text)))
        .map_err(|error| error.in_file(path))
}

fn folder(folder: &Path) -> Result<(Thread, Vec<Skipped>), Error> {
    let mut paths = file::list(folder)?;
    paths.retain(|path| path.is_file() && !file::name(path).starts_with('.'));
    // Numbers in names sort by value, so that 2.md comes before 10.md.
    paths.sort_by_cached_key(|path| {
        let name = file::name(path);
        let (before, rest) = name.split_at(
            name.find(|c: char| c.is_ascii_digit())
                .unwrap_or(name.len()),
        );
        let digits = rest
            .split(|c: char| !c.is_ascii_digit())
            .next()
            .unwrap_or_default();
        (before.to_owned(), digits.parse::<u64>().ok())
    });
    let sizes = paths
        .iter()
        .filter_map(|path| Some(path.metadata().ok()?.len()));
    if sizes.sum::<u64>() > MOST_MIB << 20 {
        return Err(
            Error::new(format!("its files are over the limit of {MOST_MIB} MiB")).in_file(folder),
        );
    }
    let (mut whole, mut skipped) = (Thread::default(), Vec::new());
    for path in paths {
        let is_question = path
            .file_stem()
            .is_some_and(|stem| stem.eq_ignore_ascii_case("question"));
        let why = match one_file(
            &path,
            if is_question {
                Thread::of_question
            } else {
                Thread::read
            },
        ) {
            Ok(part)
                if part.answers.is_empty()
                    && !is_question
                    && (part.question.is_none() || whole.question.is_some()) =>
            {
                "it holds no answer".into()
            }
            Ok(part) => {
                whole.append(part).map_err(|error| error.in_file(folder))?;
                continue;
            }
            Err(error) => error.message,
        };
        skipped.push(Skipped {
            heading: file::name(&path),
            why,
        });
    }
    Ok((whole, skipped))
}
