//! The flags that a post mentions below its heading, and what it says that they cost.

use itertools::Itertools;

use super::blocks::Block;
use super::regex::regex;
use crate::challenge::languages::{Language, Languages};

/// The most bytes in a flag, and the most that are read of a paragraph or a line.
const LONGEST: usize = 1000;
const MAX_FLAGS: usize = 16;

/// Finds the flags that a post gives below its heading, and their cost if it states one.
/// `has_penalty` says that the heading counts bytes that are not code, which suggests flags.
pub fn mentioned(
    blocks: &[Block],
    has_penalty: bool,
    language: Option<&Language>,
    languages: &Languages,
) -> (Vec<String>, usize) {
    let texts = || blocks.iter().filter_map(Block::text);
    if let Some(stated) = texts().skip(1).find_map(|text| with_cost(&text.words)) {
        return stated;
    }
    let are_likely = has_penalty || language.is_some_and(|it| !it.usual_flags.is_empty());
    if are_likely && let Some(flags) = texts().find_map(|text| in_sentence(&text.words)) {
        return (flags, 0);
    }
    let is_interpreter = |word: &str| {
        let named = languages.named(word).zip(language);
        named.is_some_and(|(named, own)| named.name == own.name && own.compile.is_empty())
    };
    let spans = texts().flat_map(|text| &text.codes).map(String::as_str);
    let codes = blocks.iter().filter_map(Block::code);
    let mut lines = codes.flat_map(|it| it.lines().next()).chain(spans).take(50);
    let flags = lines.find_map(|line| in_command(line, is_interpreter));
    (flags.unwrap_or_default(), 0)
}

/// Drops the flags that do nothing here, and bounds the number and the size of the rest.
pub fn usable(mut flags: Vec<String>, language: Option<&Language>) -> Vec<String> {
    if let Some(inert) = language.and_then(|it| it.inert_flags.as_ref()) {
        let active = |flag: String| {
            let rest = inert.remove_groups_from(&flag);
            (rest == flag || !["", "-"].contains(&rest.as_str())).then_some(rest)
        };
        flags = flags.into_iter().filter_map(active).collect();
    }
    // An empty word is kept only as the value of a flag, as in `-F ''`.
    let mut follows_flag = false;
    flags.retain(|flag| {
        let is_kept = follows_flag || !flag.is_empty();
        follows_flag = regex!(r"^-\w$").is_match(flag);
        is_kept && flag.len() <= LONGEST && !flag.contains('\0')
    });
    flags.truncate(MAX_FLAGS);
    flags
}

pub fn split(flags: &str) -> Vec<String> {
    shlex::split(flags).unwrap_or_else(|| flags.split_whitespace().map(str::to_owned).collect())
}

/// Finds flags with their cost, as in "Includes +1 for `-p`".
fn with_cost(words: &str) -> Option<(Vec<String>, usize)> {
    let cost = regex!(
        r#"\+ ?(\d\d?)`?(?: bytes?)? (?:is )?(?:for |from )?(?:the |using )?(?:flags? )?(?:`(-[a-zA-Z0][^`'"]*)|(-[a-zA-Z0]\w*))"#
    );
    let (mut flags, mut total) = (Vec::new(), 0);
    for found in cost.captures_iter(start(words)) {
        flags.extend(split(found.get(2).or(found.get(3))?.as_str()));
        total += found[1].parse::<usize>().ok()?;
    }
    (total > 0).then_some((flags, total))
}

/// Finds flags in a sentence, such as "Run with `-p`" or "uses the `-p` flag".
fn in_sentence(words: &str) -> Option<Vec<String>> {
    let mention = regex!(
        r"(?i)\b(?:run|flags?|switch\w*|options?|compile\w*|requires?|includes?|needs?|for)\b[^`.]*`(-[a-z0][^`' ]*(?: -[^`' ]+)*)|`(-[a-z0]\w*)` +(?:flag|switch|option)"
    );
    let found = mention.captures(start(words))?;
    Some(split(found.get(1).or(found.get(2))?.as_str()))
}

/// Finds flags in a command, such as `awk -F "" -f sum.awk`, `perl -pe '…'` or `#!perl -p`.
fn in_command(line: &str, is_interpreter: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    let command = regex!(r"^(?:#! ?\S*?|[$>] |.*?\| *)?(\w+) (-\w.*)").captures(start(line))?;
    let words = split(&command[2]);
    // A short word among the flags is a flag's value, unless it could be a file or the code.
    let is_value = |word: &str| word.len() < 3 && !word.contains(char::is_alphanumeric);
    let is_flag = |word: &&String| word.starts_with('-') || is_value(word);
    let mut flags = words.iter().take_while(is_flag).cloned().collect_vec();
    let next = words.get(flags.len()).map_or("", String::as_str);
    let is_file = regex!(r"^[\w./-]+\.\w+$").is_match(next);
    // These letters only say where the code is.
    let last = flags.pop()?;
    let ending = match is_file || next.is_empty() && !line.contains('\'') {
        true => regex!("^(-[a-zA-Z0]{{0,2}})[fe]$"),
        false => regex!("^(-[a-zA-Z0]*?)[ceEfr]$|^(-[a-zA-Z0]*?)[eE].*"),
    };
    match ending.captures(&last) {
        Some(parts) => flags.push(parts.get(1).or(parts.get(2))?.as_str().to_owned()),
        None if is_file || next.is_empty() => flags.push(last),
        None => return None,
    }
    flags.pop_if(|flag| flag == "-");
    (is_interpreter(&command[1]) && !flags.is_empty()).then_some(flags)
}

fn start(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST)]
}
