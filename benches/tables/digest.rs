//! A reading's digest, which keeps what matters to a verdict and none of the post's text.
//!
//! The labels hold these digests, so any change here outdates them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;
use serde::Deserialize;

/// What `antgolf cases --json` prints.
#[derive(Deserialize)]
pub struct Reading {
    compare: String,
    cases: Vec<Case>,
    pub warnings: Vec<String>,
}

#[derive(Deserialize)]
struct Case {
    arguments: Vec<String>,
    output: String,
    accept: Vec<String>,
}

impl Reading {
    /// The order of the cases and their repeats do not count, nor do cases with an `optional` digest.
    pub fn digest(&self, optional: &[String]) -> String {
        let truthy = self.compare == "truthy";
        let cases = self.cases.iter().map(|case| case.text(truthy));
        let cases: BTreeSet<_> = cases
            .filter(|case| !optional.contains(&hex(case)))
            .collect();
        hex(&cases.iter().join("\x1d"))
    }
}

impl Case {
    fn text(&self, truthy: bool) -> String {
        let outputs = match self.accept.as_slice() {
            [] => std::slice::from_ref(&self.output),
            alternatives => alternatives,
        };
        let outputs: BTreeSet<_> = outputs.iter().map(|text| output(text, truthy)).collect();
        let mut inputs = self.arguments.iter().map(|literal| input(literal));
        format!("{}\x1e{}", inputs.join("\x1f"), outputs.iter().join("\x1f"))
    }
}

/// A table seldom says whether `12` is a number or text, or shows the spaces that end a picture's lines.
fn input(literal: &str) -> String {
    static NUMERAL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"^"[-0-9./]+"$"#).unwrap());
    static PADDING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#" +(\\n|"$)"#).unwrap());
    if NUMERAL.is_match(literal) {
        unquote(literal).to_owned()
    } else if literal.contains(r"\n") {
        PADDING.replace_all(literal, "$1").into_owned()
    } else {
        literal.to_owned()
    }
}

/// An output less its padding, its quotes, and the spacing of a list.
fn output(text: &str, truthy: bool) -> String {
    if truthy {
        let word = unquote(text).to_lowercase();
        let falsy = word.starts_with(['f', 'n', '0']) || word.starts_with("in");
        return if falsy { "?falsy" } else { "?truthy" }.to_owned();
    }
    let lines = text.lines().map(str::trim_end).join("\n");
    let text = lines.trim_matches('\n');
    if text.trim_start().starts_with(['[', '(', '{']) {
        text.split_whitespace().collect()
    } else if text.contains('\n') {
        unquote(text).to_owned()
    } else {
        unquote(text.trim_start()).to_owned()
    }
}

fn unquote(text: &str) -> &str {
    let within = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or_else(|| within('\'')).unwrap_or(text)
}

pub fn crc32(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    crc.sum()
}

fn hex(text: &str) -> String {
    format!("{:08x}", crc32(text))
}
