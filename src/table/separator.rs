//! Finding what stands between the cells of a row, and how convincing it is.

use std::ops::Range;

use super::mask;
use super::options::Layout;

/// The layouts with a case to a row, the likelier first.
pub const ROW_LAYOUTS: [Layout; 8] = [
    Layout::Arrow,
    Layout::Tab,
    Layout::Markdown,
    Layout::Colon,
    Layout::Equals,
    Layout::Columns,
    Layout::Numbered,
    Layout::Comma,
];

/// A separator of this strength or more is rarely data.
pub const CONVINCING: usize = 10;
/// The strength of an arrow with space on both sides.
pub const SPACED_ARROW: usize = 20;

pub const BARS: [char; 4] = ['|', '│', '┃', '║'];

#[derive(Clone)]
pub struct Mark {
    pub range: Range<usize>,
    pub strength: usize,
}

/// The strongest separators of a layout on one line.
pub fn marks(layout: Layout, text: &str) -> Vec<Mark> {
    let is_grid = layout == Layout::Tab || layout == Layout::Markdown && text.starts_with(BARS);
    let mask = if is_grid { mask::quotes } else { mask::nested };
    let mut marks = find(layout, &mask(text));
    // In `(( -> ))` the brackets are data.
    if marks.is_empty() && matches!(layout, Layout::Arrow | Layout::Colon) {
        marks = find(layout, &mask::quotes(text));
        marks.retain(|mark| mark.strength >= CONVINCING && spaced_sides(text, &mark.range) == 2);
    }
    let strongest = marks.iter().map(|mark| mark.strength).max();
    marks.retain(|mark| Some(mark.strength) == strongest);
    marks
}

/// 0 if the line has no separator of the layout.
pub fn strength(layout: Layout, text: &str) -> usize {
    marks(layout, text).first().map_or(0, |mark| mark.strength)
}

fn find(layout: Layout, text: &str) -> Vec<Mark> {
    // Strengths go by how many sides of the mark have space.
    let rate = |ranges: Vec<Range<usize>>, strengths: [usize; 3]| -> Vec<Mark> {
        let marks = ranges.into_iter().map(|range| Mark {
            strength: strengths[spaced_sides(text, &range)],
            range,
        });
        marks.filter(|mark| mark.strength > 0).collect()
    };
    let each = |mark: &str| -> Vec<Range<usize>> {
        let found = text.match_indices(mark);
        found.map(|(at, _)| at..at + mark.len()).collect()
    };
    match layout {
        Layout::Arrow => {
            const WORDS: &str = "gives,returns,yields,becomes,outputs,should return,should give,should output,-,--,–,—,>,>>";
            let arrows = rate(arrows(text), [11, 15, SPACED_ARROW]);
            if !arrows.is_empty() {
                return arrows;
            }
            let mut words = WORDS.split(',').map(|word| rate(each(word), [0, 0, 6]));
            words.find(|marks| !marks.is_empty()).unwrap_or_default()
        }
        Layout::Tab => rate(each("\t"), [16; 3]),
        // Boxes draw their bars with another character.
        Layout::Markdown => {
            let mut bars = mask::runs(text, |it| BARS[1..].contains(&it));
            if bars.is_empty() {
                bars = each("|");
            }
            bars.retain(|bar| !text[..bar.start].ends_with('\\'));

            let has_outer_bars = bars.len() > 2 && text.trim_start().starts_with(BARS);
            rate(bars, if has_outer_bars { [15; 3] } else { [4, 15, 15] })
        }
        Layout::Colon => rate(each(":"), [5, 13, 14]),
        Layout::Equals => rate(mask::runs(text, |it| it == '='), [3, 3, 13]),
        Layout::Columns => {
            let mut gaps = mask::runs(text, char::is_whitespace);
            gaps.retain(|gap| gap.start > 0 && gap.end < text.len());
            let is_wide = |gap: &Range<usize>| &text[gap.clone()] != " ";
            if gaps.iter().any(is_wide) {
                gaps.retain(is_wide);
                // Padding after a comma lines up the values of one cell.
                let is_padding = |gap: &Range<usize>| {
                    let before = text[..gap.start].strip_suffix(',');
                    let word =
                        before.map(|it| it.chars().rev().take_while(|it| it.is_alphabetic()));
                    word.is_some_and(|letters| letters.count() < 2)
                };
                if !gaps.iter().all(is_padding) {
                    gaps.retain(|gap| !is_padding(gap));
                }
                return rate(gaps, [12; 3]);
            }
            let is_pair = gaps.len() == 1 && !text[..gaps[0].start].ends_with([',', ';']);
            rate(gaps, [if is_pair { 2 } else { 0 }; 3])
        }
        Layout::Numbered => {
            let rest = text
                .trim_start()
                .trim_start_matches(|it: char| it.is_ascii_digit());
            let at = text.len() - rest.len();
            let is_numbered = rest.len() < text.trim_start().len() && rest.starts_with(['.', ')']);
            rate(Vec::from_iter(is_numbered.then_some(at..at + 1)), [0, 7, 7])
        }
        Layout::Comma => {
            let last = each(";").pop().or(each(",").pop());
            rate(Vec::from_iter(last), [3; 3])
        }
        _ => Vec::new(),
    }
}

/// `->`, `=>`, `~~>`, `<->`, `→` and their like.
fn arrows(text: &str) -> Vec<Range<usize>> {
    let mut arrows = mask::runs(text, |it| "-=~–—".contains(it));
    arrows.retain(|shaft| text[shaft.end..].starts_with('>'));
    for arrow in &mut arrows {
        arrow.end += 1;
        if text[..arrow.start].ends_with(" <") || text[..arrow.start].ends_with(" |") {
            arrow.start -= 1;
        }
    }
    arrows.extend(mask::runs(text, |it| "→⇒⟶⟹↦⟼➞➔➜➝➡⇨⮕↔⇔".contains(it)));
    arrows.sort_by_key(|arrow| arrow.start);
    arrows
}

/// On how many sides a mark has space or the line's end.
pub fn spaced_sides(text: &str, mark: &Range<usize>) -> usize {
    let before = text[..mark.start].chars().next_back();
    let after = text[mark.end..].chars().next();
    let is_open = |side: &Option<char>| side.is_none_or(char::is_whitespace);
    [before, after].into_iter().filter(is_open).count()
}
