//! The command that runs an answer, written so that it survives being copied from a page.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::report::text::is_invisible;
use crate::value::Value;

/// Whether the value, typed as it is, would be read as another.
pub fn is_misread(input: &Value) -> bool {
    (input.as_str()).is_some_and(|text| Value::from_input(text) != *input)
}

/// For a POSIX shell. `is_text` asks for `--text`, which is left out if an input needs escapes.
pub fn command(glyphs: &str, inputs: &[Value], is_text: bool, width: usize) -> Vec<String> {
    let is_visible = |input: &Value| input.as_str().is_some_and(|it| !it.contains(is_invisible));
    let is_text = is_text && inputs.iter().all(is_visible);
    let typed = |input: &Value| match input.as_str() {
        Some(text) if is_text || (is_visible(input) && !is_misread(input)) => text.into(),
        _ => escaped(&input.literal()),
    };
    let inputs: Vec<String> = inputs.iter().map(typed).collect();
    let mut words = vec!["antgolf run".to_owned()];
    words.extend(is_text.then(|| "--text".into()));
    words.extend(["-e".into(), quoted(glyphs, width)]);
    words.extend((inputs.iter().any(|it| it.starts_with('-'))).then(|| "--".into()));
    words.extend(inputs.iter().map(|input| quoted(input, width)));
    words
}

/// Continues on the next line where a word would not fit.
pub fn lines(words: &[String], width: usize) -> String {
    let mut text = String::new();
    for word in words {
        let used = text.rsplit('\n').next().unwrap_or_default().width();
        let needed = word.split('\n').next().unwrap_or_default().width();
        text += match used {
            0 => "",
            _ if used + needed + " ".len() + " \\".len() > width => " \\\n  ",
            _ => " ",
        };
        text += word;
    }
    text
}

/// A literal with no character that a page would hide.
fn escaped(literal: &str) -> String {
    let shown = |character: char| match is_invisible(character) {
        true => character.escape_unicode().to_string(),
        false => character.to_string(),
    };
    literal.chars().map(shown).collect()
}

/// No line of the result ends in a space or is too wide: the quotes close and open again instead.
fn quoted(text: &str, width: usize) -> String {
    const MARGIN: usize = 10;
    if !text.is_empty()
        && text.len() < width - MARGIN
        && text.bytes().all(|it| it.is_ascii_alphanumeric())
    {
        return text.into();
    }
    let (mut word, mut column) = (String::from("'"), 0);
    for character in text.chars() {
        if column >= width - MARGIN {
            (word, column) = (word + "'\\\n'", 0);
        }
        match character {
            '\n' if word.ends_with(char::is_whitespace) => (word, column) = (word + "''\n", 0),
            '\n' => (word, column) = (word + "\n", 0),
            '\'' => (word, column) = (word + r"'\''", column + 4),
            _ => {
                word.push(character);
                column += character.width().unwrap_or(0);
            }
        }
    }
    word + "'"
}
