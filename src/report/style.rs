//! Colours and padding for a terminal.

use std::fmt::Display;

use anstyle::Style;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// Styled text carries ANSI codes, which [`plain`] takes off again.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Without styles, and without the spaces that were there only to be coloured.
pub fn plain(styled: &str) -> String {
    let line = |line: &str| {
        let bare = anstream::adapter::strip_str(line).to_string();
        match line.ends_with("\x1b[0m") {
            true => bare.trim_end().to_owned(),
            false => bare,
        }
    };
    styled.split('\n').map(line).join("\n")
}

/// Pads with spaces to a width in terminal columns.
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}
