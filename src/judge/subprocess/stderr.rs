//! What a failed process said on standard error.

use itertools::Itertools;

use crate::challenge::languages::Language;

const MAX_CHARACTERS: usize = 200;

/// Whether an allocation was refused outright, which no measurement can see. Only the error's own
/// line is read, since an interpreter may quote the code around it.
pub fn is_of_memory(errors: &str) -> bool {
    let errors = telling_line(errors).unwrap_or_default().to_lowercase();
    let phrases = [
        "out of memory",
        "memoryerror",
        "outofmemory",
        "cannot allocate",
        "unable to alloc",
        "unable to realloc",
    ];
    phrases.iter().any(|phrase| errors.contains(phrase))
}

/// Whether a shell, or one of the sandbox's own programs, could not start the command.
pub fn is_failure_to_start(status: i32, errors: &str) -> bool {
    let line = telling_line(errors).unwrap_or_default();
    matches!(status, 126 | 127) || line.contains("bwrap:") || line.contains("prlimit:")
}

/// The line most likely to say what went wrong, less the name of `folder`, and the exit status.
pub fn summary(status: i32, errors: &str, folder: &str, language: &Language) -> String {
    let status = match status {
        134 => "exit status 134, as after SIGABRT".to_owned(),
        136 => "exit status 136, as after SIGFPE".to_owned(),
        139 => "exit status 139, as after SIGSEGV".to_owned(),
        code => format!("exit status {code}"),
    };
    let own = language.complaint.as_ref();
    let own = own.and_then(|pattern| Some(pattern.groups(errors).last()?.as_str().to_owned()));
    let Some(line) = own.or_else(|| telling_line(errors)) else {
        return status;
    };
    let line = line.replace(&format!("{folder}/"), "");
    let line = line
        .split_whitespace()
        .filter(|word| *word != "ERROR:")
        .join(" ");
    format!(
        "{} ({status})",
        line.chars().take(MAX_CHARACTERS).collect::<String>()
    )
}

fn telling_line(errors: &str) -> Option<String> {
    let lines = errors
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect_vec();
    let is_telling = |line: &&str| {
        let line = line.to_lowercase();
        let words = ["error:", "error [", "exception"];
        line.ends_with("error") || words.iter().any(|word| line.contains(word))
    };
    match lines[lines.iter().position(is_telling).unwrap_or(0)..] {
        [place, fault, ..] if place.ends_with(':') => Some(format!("{place} {fault}")),
        [line, ..] => Some(line.to_owned()),
        [] => None,
    }
}
