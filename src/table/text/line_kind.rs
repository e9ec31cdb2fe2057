//! What a line seems to be, before anything is known of the table.

use itertools::Itertools;

use super::words::{self, ASIDE, INPUT, OUTPUT, TITLE};

/// Most sentences have one of these words, and most lists of words have none.
const COMMON: &str = "the a an of to is are be and or in it for that you with";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineKind {
    Blank,
    Rule,
    Ellipsis,
    Comment,
    /// An introduction, such as `Test cases`, `Some larger ones:` or `Input -> Output`.
    Heading,
    Sentence,
    /// A few words with a capital, which may be a heading or a cell.
    Title,
    Data,
}

impl LineKind {
    pub fn of(text: &str) -> Self {
        let text = text.trim();
        match text {
            "" => return Self::Blank,
            "..." | "…" | "⋮" => return Self::Ellipsis,
            _ if text.trim_matches(['.', '…', ' ']) == "etc" => return Self::Ellipsis,
            _ if is_rule(text) => return Self::Rule,
            _ if words::comment(text).is_some() => return Self::Comment,
            _ if !text.contains(char::is_alphabetic) => return Self::Data,
            _ => {}
        }
        let bare = words::undecorated(text);
        let prose = words::prose(bare.trim_start_matches(['-', '^', ' ']));
        let has = |signs: &[&str]| signs.iter().any(|it| bare.contains(it));
        let has_sign = words::has_arrow(bare) || has(&["\t", " | ", "    "]);
        let is_plain = !has_sign && !has(&[":", ">", "=", "  "]) && prose > 0;
        let is_capital = bare.starts_with(char::is_uppercase);
        let is_stopped = bare.trim_end_matches([')', '*']).ends_with(['.', '!', '?']);
        let is_bracketed = text.starts_with('(') && text.ends_with(')') && !has_sign;
        let is_title = is_plain
            && prose < 5
            && (is_capital || bare.ends_with(|it: char| it == 's' || it.is_numeric()));
        let least_words = match (is_capital, is_stopped, has_sign) {
            (true, true, false) => 3,
            (true, false, false) => 5,
            (true, true, true) => 8,
            (false, _, false) if prose > 7 && words::mentions(bare, COMMON) => 8,
            _ => usize::MAX,
        };
        if is_remark(bare) || is_bracketed && prose > 2 {
            Self::Comment
        } else if bare.ends_with(':') && prose > 0 && (!bare.ends_with(" :") || prose > 1)
            || is_title && words::mentions(bare, TITLE)
            || names_both_sides(bare)
        {
            Self::Heading
        } else if prose >= least_words || bare.starts_with("http") && !bare.contains(' ') {
            Self::Sentence
        } else if is_plain && is_capital {
            Self::Title
        } else {
            Self::Data
        }
    }

    /// Whether the line speaks to the reader, and so is seldom part of a case.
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

/// Whether the text is a header such as `Input -> Output`, with any separator.
fn names_both_sides(text: &str) -> bool {
    let names = || words::of(text).take(5).collect_vec();
    text.len() < 80
        && !text.contains(char::is_numeric)
        && !text.contains(": ")
        && matches!(&names()[..], [first, rest @ ..] if rest.len() < 4 && words::is_in(first, INPUT))
        && words::mentions(text, OUTPUT)
        && !words::mentions(text, "empty")
}
