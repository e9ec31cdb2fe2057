//! Undoes the changes that posting makes to code, and those that authors make to present it.

use itertools::Itertools;

use super::regex::regex;

pub const HEX_DUMP: &str = "read the hex dump";
pub const COMMAND: &str = "left out the command that runs it";

/// A repair's description for the report, and the function that makes it.
type Repair = (&'static str, fn(&str) -> Option<String>);

/// The likeliest repairs come first.
const REPAIRS: [Repair; 10] = [
    ("left out the uncounted name", without_name),
    ("put back the tabs", |code| Some(with_tabs(code, 4))),
    ("put back the tabs", |code| Some(with_tabs(code, 8))),
    ("left out stray spaces", |code| Some(unindented(code))),
    ("left out an uncounted `;`", without_semicolon),
    ("left out the uncounted name", |code| {
        without_semicolon(&without_name(code)?)
    }),
    ("joined the lines", |code| {
        Some(code.lines().map(str::trim_start).collect())
    }),
    (COMMAND, |code| {
        let command = regex!(r"(?s)^#![^\n]*\n(.*)|^(?:[^\n]*?\| *)?\w+ -[\w -]*'([^']+)'");
        let parts = command.captures(code)?;
        Some(parts.get(1).or(parts.get(2))?.as_str().to_owned())
    }),
    ("left out the explanation", |code| {
        Some(uncommented(code)?.next()?.to_owned())
    }),
    ("left out the explanation", |code| {
        Some(uncommented(code)?.collect())
    }),
];

/// Returns each repaired form of the code, with a description of the repair.
pub fn all(code: &str) -> impl Iterator<Item = (Vec<u8>, &'static str)> {
    let texts = REPAIRS
        .iter()
        .filter_map(|(what, repair)| Some((repair(code)?.into_bytes(), *what)));
    texts.chain(undumped(code).map(|bytes| (bytes, HEX_DUMP)))
}

/// The code may be one line of a block, or stand above the lines that show it at work.
pub fn parts(block: &str) -> impl Iterator<Item = (Vec<u8>, &'static str)> {
    let ends = regex!(r"\n+\S").find_iter(block).take(20);
    let heads = ends.map(|end| &block[..end.start()]).flat_map(|head| {
        let unnamed = without_name(head);
        let bare = unnamed.as_deref().and_then(without_semicolon);
        [Some(head.to_owned()), unnamed, bare].into_iter().flatten()
    });
    let heads = heads.map(|head| (head.into(), "left out the lines below it"));
    let lines = block.lines().take(100);
    let lines = lines.map(|line| (line.trim_start().into(), "took one line of its block"));
    lines.chain(heads)
}

/// Removes a leading `f=`, unless the function calls itself and so needs its name.
fn without_name(code: &str) -> Option<String> {
    let name = regex!(r"^\s*(?:(?:let|var|const|my) +)?([$\w]+) *(?:=|<-) *\\?\s*([^>=])");
    let parts = name.captures(code)?;
    let rest = code[parts.get(2)?.start()..].trim_end();
    let is_used = rest.match_indices(&parts[1]).any(|(at, name)| {
        !rest[..at]
            .ends_with(|c: char| c.is_alphabetic() || c == '.' && !rest[..at].ends_with(".."))
            && rest[at + name.len()..].starts_with(['(', '[', '`', ',', ')'])
    });
    (!is_used).then(|| rest.to_owned())
}

/// Cuts each line at its comment or gap, if the first line has one.
fn uncommented(code: &str) -> Option<impl Iterator<Item = &str>> {
    let comment = regex!(r" (?:#|//) |  ");
    let lines = code.lines().map(str::trim);
    comment.find(lines.clone().next()?)?;
    Some(lines.flat_map(|line| comment.split(line).next()))
}

fn without_semicolon(code: &str) -> Option<String> {
    Some(code.strip_suffix(';')?.trim_end().to_owned())
}

/// The site shows a tab as four spaces, and a terminal as eight.
fn with_tabs(code: &str, width: usize) -> String {
    let line = |line: &str| {
        let tabs = indent(line) / width;
        "\t".repeat(tabs) + &line[tabs * width..]
    };
    code.split('\n').map(line).join("\n")
}

fn unindented(code: &str) -> String {
    // The site puts these into long words in a comment, from where they are copied.
    let code = code.replace("\u{200c}\u{200b}", "");
    let lines = code.trim_matches('\n').lines().map(str::trim_end);
    let written = lines.clone().filter(|line| !line.is_empty());
    let margin = written.map(indent).min().unwrap_or(0);
    let mut lines = lines.map(|line| line.get(margin..).unwrap_or_default());
    lines.join("\n")
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// Reads the bytes back from a dump made by `xxd`.
fn undumped(dump: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for line in dump.lines() {
        let (offset, rest) = line.trim_start().split_once(": ")?;
        let digits = rest.split("  ").next()?.replace(' ', "");
        (usize::from_str_radix(offset, 16) == Ok(bytes.len())).then_some(())?;
        for pair in digits.as_bytes().chunks(2) {
            bytes.push(u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok()?);
        }
    }
    Some(bytes)
}
