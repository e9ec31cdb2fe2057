//! The «blanks» in a harness. docs/languages.md says what fills each.

use crate::error::unknown;

const BLANKS: [&str; 15] = [
    "code",
    "hex",
    "lifted",
    "rest",
    "call",
    "function",
    "function-hex",
    "returns",
    "each",
    "leading",
    "last",
    "if function",
    "if anonymous",
    "if parameters",
    "if curried",
];

/// Splits a template into the text before its first blank, the blank's name, its body, and the text
/// after it.
pub fn split(template: &str) -> Option<[&str; 4]> {
    let (before, rest) = template.split_once('«')?;
    let mut depth = 1;
    let closes = |character: char| {
        depth += i32::from(character == '«') - i32::from(character == '»');
        depth == 0
    };
    let (blank, after) = rest.split_once(closes).unwrap_or((rest, ""));
    let (name, body) = blank.split_once('|').unwrap_or((blank, ""));
    Some([before, name, body, after])
}

/// Refuses an unknown blank, which would otherwise be left empty and get the entry blamed.
pub(super) fn check(template: &str) -> Result<(), String> {
    let mut waiting = vec![template];
    while let Some(template) = waiting.pop() {
        if let Some([_, name, body, after]) = split(template) {
            if !BLANKS.contains(&name) {
                return Err(format!("an {}", unknown("blank", name, &BLANKS)));
            }
            waiting.extend([after, body]);
        }
    }
    Ok(())
}
