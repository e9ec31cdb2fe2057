//! The flags that a post mentions below its heading, and what it says that they cost.

use itertools::Itertools;

use super::pattern::pattern;

/// How much of a paragraph or a line is read, in characters.
const LONGEST: usize = 1000;

pub fn split(flags: &str) -> Vec<String> {
    shlex::split(flags).unwrap_or_else(|| flags.split_whitespace().map(str::to_owned).collect())
}

/// As in "Includes +1 for `-p`".
pub fn with_cost(words: &str) -> Option<(Vec<String>, usize)> {
    let cost = pattern!(
        r#"\+ ?(\d\d?)`?(?: bytes?)? (?:is )?(?:for |from )?(?:the |using )?(?:flags? )?(?:`(-[a-zA-Z0][^`'"]*)|(-[a-zA-Z0]\w*))"#
    );
    let (mut flags, mut total) = (Vec::new(), 0);
    for found in cost.captures_iter(start(words)) {
        flags.extend(split(found.get(2).or(found.get(3))?.as_str()));
        total += found[1].parse::<usize>().ok()?;
    }
    (total > 0).then_some((flags, total))
}

/// As in "Run with `-p`", or "uses the `-p` flag".
pub fn in_sentence(words: &str) -> Option<Vec<String>> {
    let mention = pattern!(
        r"(?i)\b(?:run|flags?|switch\w*|options?|compile\w*|requires?|includes?|needs?|for)\b[^`.]*`(-[a-z0][^`' ]*(?: -[^`' ]+)*)|`(-[a-z0]\w*)` +(?:flag|switch|option)"
    );
    let found = mention.captures(start(words))?;
    Some(split(found.get(1).or(found.get(2))?.as_str()))
}

/// From a line that starts an interpreter: `awk -F "" -f sum.awk`, `perl -pe '…'` or `#!perl -p`.
pub fn in_command(line: &str, is_interpreter: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    let command = pattern!(r"^(?:#! ?\S*?|[$>] |.*?\| *)?(\w+) (-\w.*)").captures(start(line))?;
    let words = split(&command[2]);
    // A word among the flags is the value of one, unless it could be a file or the code.
    let is_value = |word: &str| word.len() < 3 && !word.contains(char::is_alphanumeric);
    let is_flag = |word: &&String| word.starts_with('-') || is_value(word);
    let mut flags = words.iter().take_while(is_flag).cloned().collect_vec();
    let next = words.get(flags.len()).map_or("", String::as_str);
    let is_file = pattern!(r"^[\w./-]+\.\w+$").is_match(next);
    // These letters only say where the code is.
    let last = flags.pop()?;
    let ending = match is_file || next.is_empty() && !line.contains('\'') {
        true => pattern!("^(-[a-zA-Z0]{{0,2}})[fe]$"),
        false => pattern!("^(-[a-zA-Z0]*?)[ceEfr]$|^(-[a-zA-Z0]*?)[eE].*"),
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
