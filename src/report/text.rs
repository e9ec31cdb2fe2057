//! Makes users' text safe to show, and cuts it to a width.

use itertools::Itertools;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Whether a terminal would act on the character, or show nothing for it.
pub fn is_invisible(character: char) -> bool {
    character.width().is_none()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{feff}')
}

/// Users' text on one line, with control and invisible characters as escapes.
pub fn printable(text: &str) -> String {
    escaping(text, is_invisible)
}

pub(super) fn escaping(text: &str, is_escaped: impl Fn(char) -> bool) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_escaped(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// As [`printable`], but line breaks stay line breaks.
pub fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).join("\n")
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Fits values on one line, deepest first. Long values are cut, though the top keeps half of the
/// width. If that is not enough, the deepest values are left out.
pub fn fit_stack(values: &[String], width: usize) -> String {
    const SHORTEST_CUT: usize = 8;
    let Some((top, beneath)) = values.split_last() else {
        return String::new();
    };
    let line = |dropped: usize, each: usize| {
        let lead = (dropped > 0).then(|| "…".to_owned());
        let kept = beneath[dropped..].iter().map(|value| cut(value, each));
        let top = cut(top, each.max(width / 2));
        lead.into_iter().chain(kept).chain([top]).join(" ")
    };
    let fits = |dropped: usize, each: usize| line(dropped, each).width() <= width;
    let dropped = (0..beneath.len()).find(|&dropped| fits(dropped, SHORTEST_CUT));
    let dropped = dropped.unwrap_or(beneath.len());
    let each = (SHORTEST_CUT..=width).rfind(|&each| fits(dropped, each));
    line(dropped, each.unwrap_or(SHORTEST_CUT))
}

/// Cuts the text to this many columns, with `…` at its end.
pub fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used < width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}
