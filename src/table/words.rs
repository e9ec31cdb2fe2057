//! The English around a table: titles, headings, comments and the names of columns.

use super::lines::Line;

// Each list is in the singular; `is_in` allows a plural.
pub const INPUT: &str = "input in stdin argument arg parameter param given";
pub const OUTPUT: &str = "output out stdout result expected answer ans return solution";
/// What a column of data is often called.
pub const DATA: &str = "number integer string str text word list array matrix value sequence \
    sentence length count sum size index name grid";
/// What a column that is neither input nor output is often called.
pub const ASIDE: &str = "why explanation note comment reason remark description working step hint";
pub const TITLE: &str = "test case testcase example sample format";

/// The words of some text, in lower case, and in English if they head a column.
pub fn of(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphabetic());
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_lowercase).map(in_english)
}

fn in_english(word: String) -> String {
    match word.as_str() {
        "entrada" | "entrée" | "eingabe" | "invoer" | "ingresso" | "wejście" | "ввод" | "вход"
        | "输入" | "入力" => "input".to_owned(),
        "saída" | "saida" | "salida" | "sortie" | "ausgabe" | "uitvoer" | "uscita" | "wyjście"
        | "вывод" | "выход" | "输出" | "出力" => "output".to_owned(),
        "resultado" | "résultat" | "ergebnis" | "risultato" | "результат" => {
            "result".to_owned()
        }
        _ => word,
    }
}

pub fn is_in(word: &str, list: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    list.split(' ').any(|item| item == word || item == singular)
}

pub fn mentions(text: &str, list: &str) -> bool {
    of(text).any(|word| is_in(&word, list))
}

/// A heading's text without Markdown's marks for headings and emphasis.
pub fn undecorated(text: &str) -> &str {
    text.trim_matches([' ', '\t', '#', '*', '_', '=', '/'])
}

/// A line drawn under a header or between parts of a table.
pub fn is_rule(text: &str) -> bool {
    const STROKES: &str = "-=_~*─━═—";
    let strokes = text.chars().filter(|&it| STROKES.contains(it)).count();
    let is_drawn = |it: char| STROKES.contains(it) || "+|: \t".contains(it) || is_box_drawing(it);
    let is_markdown = text.contains('|') && text.contains('-') && strokes >= 2;
    (strokes >= 3 || is_markdown) && text.chars().all(is_drawn)
}

fn is_box_drawing(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character)
}

/// The words of a line that is all comment.
pub fn comment(text: &str) -> Option<&str> {
    let text = text.trim();
    let words = match text.trim_start_matches('#') {
        words if words.len() < text.len() => words.strip_prefix(' ')?,
        _ => text.strip_prefix("//").or(text.strip_prefix("<!--"))?,
    };
    words.contains(char::is_alphanumeric).then_some(words)
}

/// Whether text reads as a sentence or a phrase of at least so many words.
pub fn is_prose(text: &str, words: usize) -> bool {
    let is_word = |token: &&str| {
        let word = token.trim_matches(|it: char| it.is_ascii_punctuation());
        !word.is_empty()
            && word
                .chars()
                .all(|it| it.is_alphabetic() || "'’-/".contains(it))
    };
    let found = text.split_whitespace().filter(is_word).count();
    let is_value = text.trim_start().starts_with(['"', '\'', '[']);
    found >= words && found * 2 >= text.split_whitespace().count() && !is_value
}

/// A line that introduces cases: `Test cases`, `Example 2:`, `Some larger ones:`.
pub fn is_heading(text: &str) -> bool {
    let text = undecorated(text);
    let is_short_title = mentions(text, TITLE) && of(text).count() <= 4 && is_prose(text, 1);
    match text.strip_suffix(':') {
        Some(words) => !words.ends_with(' ') && (is_short_title || is_prose(words, 2)),
        None => {
            is_short_title
                && !text.contains([':', '>', '→', '|', '\t', '='])
                && !text.contains("  ")
        }
    }
}

/// A remark such as `Note: …` or `Explanation: …`.
pub fn is_remark(text: &str) -> bool {
    let label = text
        .split_once(':')
        .filter(|(label, _)| !label.ends_with(' '))
        .map(|(label, _)| undecorated(label));
    label.is_some_and(|label| {
        label.starts_with(char::is_uppercase) && is_in(&label.to_lowercase(), ASIDE)
    })
}

/// A line between two alternatives: `or`, or `Or mirrored:`.
pub fn is_or(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    text == "or" || text == "or:" || text.starts_with("or ") && text.ends_with(':')
}

/// Why a line that holds no case is plainly not meant to.
pub fn skip_reason(line: &Line) -> Option<&'static str> {
    let text = line.text.trim();
    if is_rule(text) {
        Some("rule")
    } else if comment(text).is_some() || is_remark(text) {
        Some("comment")
    } else if is_heading(text) || text.ends_with(':') && is_prose(text, 1) {
        Some("heading")
    } else if matches!(text, "..." | "…" | "etc." | "etc" | "⋮") {
        Some("ellipsis")
    } else {
        None
    }
}

/// The truth that a cell states in a word.
pub fn truth(cell: &str) -> Option<bool> {
    match cell.trim().to_lowercase().as_str() {
        "truthy" | "true" => Some(true),
        "falsy" | "falsey" | "false" => Some(false),
        _ => None,
    }
}

/// As [`truth`], with the other ways in which a table says yes and no.
pub fn yes_or_no(cell: &str) -> Option<bool> {
    match cell.trim().to_lowercase().as_str() {
        "1" | "yes" => Some(true),
        "0" | "no" => Some(false),
        _ => truth(cell),
    }
}
