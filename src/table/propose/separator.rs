//! What may stand between the cells of a row, and how likely each is to be data instead.

use std::ops::Range;

use crate::table::cell::parts;
use crate::table::options::Layout;
use crate::table::reading::Price;
use crate::table::text::{Line, LineKind, mask};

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

/// Where the marks are on a line, and the price of a row with them.
pub type Separators = (Vec<Range<usize>>, Price);

/// In a tie, the earlier wins.
#[rustfmt::skip]
pub const ALL: [Separator; 26] = [
    Arrow, Tab, Bar, Colon, Equals, Gap, Dot, Word("gives"), Word("returns"), Word("yields"),
    Word("becomes"), Word("outputs"), Word("into"), Word("should return"), Word("should give"),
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

    /// The price of a row with this separator, when it has space on no side, one side or both.
    /// `None` means that it is not a separator there.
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
    pub fn marks(self, line: &Line) -> Option<Separators> {
        let text = line.text();
        let in_brackets = || self.marks_in(&mask::quotes(text));
        // In a grid's cells, and in `(( -> ))`, brackets are data.
        match self {
            _ if matches!(line.kind(), LineKind::Blank | LineKind::Rule) => None,
            Tab if text.contains('\t') => in_brackets(),
            Bar if is_framed(text) => in_brackets(),
            Arrow | Colon if line.mask() != text => (self.marks_in(line.mask()))
                .or_else(|| in_brackets().filter(|it| Some(it.1) == self.prices()[2])),
            _ => self.marks_in(line.mask()),
        }
    }

    /// Finds other separators on a line that lacks this one. The line may be mistyped, or a full
    /// column may leave only one space.
    pub fn stand_in(self, line: &Line, count: usize) -> Option<Separators> {
        let (others, price) = match self {
            _ if !line.is_content() => return None,
            Gap => (&[Space][..], 3),
            _ => (&[Arrow, Word(">"), Gap][..], 7),
        };
        let (marks, _) = others.iter().find_map(|it| it.marks(line))?;
        let is_value = || count == 1 && parts::is_data(line.text()[marks[0].end..].trim());
        (marks.len() == count && (self == Gap || is_value())).then_some((marks, price))
    }

    fn marks_in(self, masked: &str) -> Option<Separators> {
        let space = |side: Option<char>| usize::from(side.is_none_or(char::is_whitespace));
        let price = |mark: &Range<usize>| {
            let (before, after) = (&masked[..mark.start], &masked[mark.end..]);
            self.prices()[space(before.chars().next_back()) + space(after.chars().next())]
        };
        let mut marks = self.find(masked);
        let least = marks.iter().filter_map(price).min()?;
        // Full columns leave no space beside their bars.
        if self == Bar && (is_framed(masked) || least == 1 && marks.len() > 3) {
            return Some((marks, 1));
        }
        marks.retain(|mark| price(mark) == Some(least));
        Some((marks, least))
    }

    fn find(self, text: &str) -> Vec<Range<usize>> {
        let each = |mark: &str| {
            let found = text.match_indices(mark);
            found.map(|(at, _)| at..at + mark.len()).collect()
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
            Dot => Vec::from_iter(text.find(['.', ')']).map(|at| at..at + 1)),
            Word(word) => each(word),
            Comma(comma) => mask::runs(text, |it| it == comma),
        };
        marks.retain(|mark| {
            let before = &text[..mark.start];
            let is_inside = mark.start > 0 && mark.end < text.len();
            match self {
                Bar => !before.ends_with('\\'),
                Dot => before.trim_start().parse::<u64>().is_ok(),
                // Space after a comma is within a cell.
                Space => is_inside && !before.ends_with([',', ';']),
                Gap => is_inside && &text[mark.clone()] != " " && !before.ends_with(','),
                _ => true,
            }
        });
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
