//! What may stand between the cells of a row, and how likely each is to be data instead.

use std::ops::Range;

use crate::table::options::Layout;
use crate::table::reading::Price;
use crate::table::text::{Line, mask};

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    Arrow,
    Tab,
    Bar,
    Colon,
    Equals,
    /// Two or more spaces.
    Gap,
    /// The dot of `2. 4`.
    Dot,
    Word(&'static str),
    Comma(char),
    Space,
}

use Separator::*;

/// In a tie, the earlier wins.
#[rustfmt::skip]
pub const ALL: [Separator; 25] = [
    Arrow, Tab, Bar, Colon, Equals, Gap, Dot, Word("gives"), Word("returns"), Word("yields"),
    Word("becomes"), Word("outputs"), Word("should return"), Word("should give"),
    Word("should output"), Word("-"), Word("--"), Word("–"), Word("—"), Word(">"), Word(">>"),
    Word("/"), Comma(';'), Comma(','), Space,
];

const BARS: [char; 4] = ['|', '│', '┃', '║'];

impl Separator {
    pub fn layout(self) -> Layout {
        match self {
            Arrow | Word(_) => Layout::Arrow,
            Tab => Layout::Tab,
            Bar => Layout::Markdown,
            Colon => Layout::Colon,
            Equals => Layout::Equals,
            Gap | Space => Layout::Columns,
            Dot => Layout::Numbered,
            Comma(_) => Layout::Comma,
        }
    }

    /// Whether a row may have many cells, and not just two sides.
    pub fn makes_columns(self) -> bool {
        matches!(self, Tab | Bar | Gap | Space)
    }

    /// The price of a row with such a mark, by how many sides of the mark have space.
    fn prices(self) -> [Option<Price>; 3] {
        match self {
            Arrow => [Some(2), Some(1), Some(0)],
            Tab => [Some(1); 3],
            Bar => [Some(4), Some(1), Some(1)],
            Colon => [Some(6), Some(2), Some(1)],
            Equals => [Some(5), Some(4), Some(2)],
            Gap => [Some(2); 3],
            Dot => [None, Some(3), Some(3)],
            Word("/") => [None, None, Some(5)],
            Word(_) => [None, None, Some(3)],
            Comma(';') | Space => [Some(4); 3],
            Comma(_) => [Some(5); 3],
        }
    }

    /// The likeliest marks on a line, and their price.
    pub fn marks(self, line: &Line) -> Option<(Vec<Range<usize>>, Price)> {
        let text = line.text();
        // In a grid's cells, and in `(( -> ))`, brackets are data.
        let is_grid = self == Tab && text.contains('\t') || self == Bar && is_framed(text);
        let marks = if is_grid {
            None
        } else {
            self.marks_in(line.mask())
        };
        let is_hidden = matches!(self, Arrow | Colon) && marks.is_none() && line.mask() != text;
        if is_grid || is_hidden {
            return (self.marks_in(&mask::quotes(text)))
                .filter(|it| is_grid || it.1 == self.prices()[2].unwrap_or(0));
        }
        marks
    }

    pub fn marks_in(self, masked: &str) -> Option<(Vec<Range<usize>>, Price)> {
        let price = |mark: &Range<usize>| {
            let sides = [
                masked[..mark.start].chars().next_back(),
                masked[mark.end..].chars().next(),
            ];
            let is_open = |side: &&Option<char>| side.is_none_or(char::is_whitespace);
            self.prices()[sides.iter().filter(is_open).count()]
        };
        let mut marks = self.find(masked);
        let least = marks.iter().filter_map(price).min()?;
        marks.retain(|mark| price(mark) == Some(least));
        // Full columns leave no space beside their bars.
        let is_framed =
            self == Bar && (is_framed(masked) || least == 1 && self.find(masked).len() > 3);
        if is_framed {
            marks = self.find(masked);
        }
        Some((marks, if is_framed { 1 } else { least }))
    }

    fn find(self, text: &str) -> Vec<Range<usize>> {
        let each = |mark: &str| {
            text.match_indices(mark)
                .map(|(at, it)| at..at + it.len())
                .collect()
        };
        let mut marks: Vec<Range<usize>> = match self {
            Arrow => arrows(text),
            Tab => each("\t"),
            // Boxes draw their bars with another character.
            Bar if text.contains(&BARS[1..]) => mask::runs(text, |it| BARS[1..].contains(&it)),
            Bar => each("|"),
            Colon => each(":"),
            Equals => mask::runs(text, |it| it == '='),
            Gap | Space => mask::runs(text, char::is_whitespace),
            Dot => {
                let rest = text
                    .trim_start()
                    .trim_start_matches(|it: char| it.is_ascii_digit());
                let at = text.len() - rest.len();
                let is_numbered =
                    rest.len() < text.trim_start().len() && rest.starts_with(['.', ')']);
                Vec::from_iter(is_numbered.then_some(at..at + 1))
            }
            Word(word) => each(word),
            Comma(comma) => mask::runs(text, |it| it == comma),
        };
        let is_inside = |gap: &Range<usize>| gap.start > 0 && gap.end < text.len();
        // Space after a comma is within a cell, unless it ends a phrase.
        let is_padding = |gap: &Range<usize>| {
            let before = text[..gap.start].strip_suffix(',');
            before.is_some_and(|it| it.chars().rev().take(2).any(|it| !it.is_alphabetic()))
        };
        match self {
            Bar => marks.retain(|bar| !text[..bar.start].ends_with('\\')),
            Space => marks.retain(|gap| is_inside(gap) && !text[..gap.start].ends_with([',', ';'])),
            Gap => {
                marks.retain(|gap| is_inside(gap) && &text[gap.clone()] != " ");
                if !marks.iter().all(is_padding) {
                    marks.retain(|gap| !is_padding(gap));
                }
            }
            _ => {}
        }
        marks
    }
}

/// Whether a row has bars around it too.
pub fn is_framed(text: &str) -> bool {
    text.trim_start().starts_with(BARS) && text.matches(BARS).nth(2).is_some()
}

/// `->`, `=>`, `~~>`, `<->`, `→` and their like.
fn arrows(text: &str) -> Vec<Range<usize>> {
    let mut arrows = Vec::new();
    if text.contains('>') {
        arrows = mask::runs(text, |it| matches!(it, '-' | '=' | '~' | '–' | '—'));
        arrows.retain(|shaft| text[shaft.end..].starts_with('>'));
    }
    for arrow in &mut arrows {
        arrow.end += 1;
        if text[..arrow.start].ends_with(" <") || text[..arrow.start].ends_with(" |") {
            arrow.start -= 1;
        }
    }
    if !text.is_ascii() {
        arrows.extend(mask::runs(text, |it| "→⇒⟶⟹↦⟼➞➔➜➝➡⇨⮕↔⇔".contains(it)));
        arrows.sort_by_cached_key(|arrow| arrow.start);
    }
    arrows
}
