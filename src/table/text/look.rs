//! What a line seems to be, before anything is known of the table.

use itertools::Itertools;

use super::words::{self, ASIDE, INPUT, OUTPUT, TITLE};

/// Few sentences lack all of these, and few lists of words have one.
const COMMON: &str = "the a an of to is are be and or in it for that you with";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Blank,
    Rule,
    Ellipsis,
    Comment,
    /// It introduces what follows: `Test cases`, `Some larger ones:`, `Input -> Output`.
    Heading,
    Sentence,
    /// A few words with a capital, which may be a heading or a cell.
    Title,
    Data,
}

impl Look {
    pub fn of(text: &str) -> Self {
        match Self::of_trimmed(text.trim()) {
            // Prose is seldom set as far in as the lines of a cell are.
            Self::Sentence if text.starts_with("            ") => Self::Data,
            look => look,
        }
    }

    fn of_trimmed(text: &str) -> Self {
        match text {
            "" => return Self::Blank,
            "..." | "…" | "⋮" => return Self::Ellipsis,
            _ if text.trim_matches(['.', '…', ' ']) == "etc" => return Self::Ellipsis,
            _ if is_rule(text) => return Self::Rule,
            _ if !text.contains(char::is_alphabetic) && words::comment(text).is_none() => {
                return Self::Data;
            }
            _ => {}
        }
        let bare = words::undecorated(text);
        let prose = words::prose(bare.trim_start_matches(['-', '^', ' ']));
        let has_sign = [" -> ", " => ", "-->", "→", "\t", " | ", "    "]
            .iter()
            .any(|sign| bare.contains(sign));
        let is_plain = !has_sign && !bare.contains([':', '>', '=']) && !bare.contains("  ");
        let starts_sentence = bare.starts_with(char::is_uppercase) && bare.contains(' ');
        let ends_sentence = (bare.trim_end_matches([')', '*'])).ends_with(['.', '!', '?']);
        let is_bracketed = text.starts_with('(') && text.ends_with(')') && !has_sign;
        if words::comment(text).is_some() || is_remark(bare) || is_bracketed && prose > 2 {
            Self::Comment
        } else if bare.ends_with(':')
            && prose > 0
            && (!bare.ends_with(" :")
                || words::mentions(bare, TITLE)
                || words::mentions(bare, ASIDE))
            || is_plain
                && (1..=4).contains(&prose)
                && words::mentions(bare, TITLE)
                && (bare.starts_with(char::is_uppercase)
                    || bare.ends_with(|it: char| it == 's' || it.is_numeric()) && bare.len() > 5)
            || has_sign && starts_sentence && ends_sentence && words::mentions(bare, "format")
            || !has_sign
                && bare.starts_with("Test")
                && bare.ends_with(')')
                && bare.to_lowercase().contains("cases (")
            || names_both_sides(bare)
        {
            Self::Heading
        } else if starts_sentence && ends_sentence && prose > if has_sign { 7 } else { 2 }
            || !has_sign
                && prose > 4
                && (starts_sentence || prose > 7 && words::mentions(bare, COMMON))
            || !has_sign && prose > 2 && bare.contains("code-golf")
            || bare.starts_with("http") && !bare.contains(' ')
        {
            Self::Sentence
        } else if is_plain && prose > 0 && bare.starts_with(char::is_uppercase) {
            Self::Title
        } else {
            Self::Data
        }
    }

    /// Whether it is written to the reader, and so seldom part of a case.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Comment | Self::Heading | Self::Sentence)
    }
}

/// A line drawn under a header or between parts of a table.
fn is_rule(text: &str) -> bool {
    const STROKES: &str = "-=_~*─━═—";
    let is_stroke = |it: &char| STROKES.contains(*it);
    let is_joint = |it: char| "+|: \t".contains(it) || ('\u{2500}'..='\u{257f}').contains(&it);
    let pointed = text.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
    let text = pointed.filter(|it| it.len() > 6).unwrap_or(text);
    if !text.chars().all(|it| is_stroke(&it) || is_joint(it)) {
        return false;
    }
    let strokes = || text.chars().filter(is_stroke);
    let least = if text.contains('|') { 2 } else { 3 };
    // `--- : ***` is a case about strokes.
    let is_row = text.contains(" : ") || text.contains('*') && text.contains(['\t', '|']);
    strokes().count() >= least && strokes().all_equal() && !is_row
}

/// `Note: …` or `Explanation: …`.
fn is_remark(text: &str) -> bool {
    text.split_once(':').is_some_and(|(label, _)| {
        let name = words::undecorated(label).to_lowercase();
        label.starts_with(char::is_uppercase) && !label.ends_with(' ') && words::is_in(&name, ASIDE)
    })
}

/// `Input -> Output`, whatever stands between.
fn names_both_sides(text: &str) -> bool {
    text.len() < 80
        && !text.contains(|it: char| it.is_ascii_digit())
        && !text.contains(": ")
        && words::of(text).count() <= 4
        && words::of(text)
            .next()
            .is_some_and(|it| words::is_in(&it, INPUT))
        && words::mentions(text, OUTPUT)
        && !words::mentions(text, "empty")
}
