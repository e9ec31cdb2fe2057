//! Cells of several lines: where one ends, and pictures that stand side by side.

use std::ops::Range;

use itertools::Itertools;

use crate::table::cell::parts;
use crate::table::text::{Fence, Line, LineKind, lines, mask, words};

/// Returns the lines at the start of a run that make one cell. Prose ends the cell, unless the cell
/// is prose too.
pub fn body(run: &[Line]) -> &[Line] {
    let run = lines::trimmed(run, |line| !line.is_blank());
    let Some(first) = run.first() else {
        return run;
    };
    let is_text = words::prose(first.text()) > 1;
    // A fence says where a cell ends.
    let is_fenced = first.fence == Fence::Inside && run[run.len() - 1].fence != first.fence;
    let ends = |(above, line): (&Line, &Line)| match line.kind() {
        LineKind::Blank => false,
        _ if words::is_or(line.text()) || words::is_or(above.text()) => false,
        _ if line.fence != first.fence || is_fenced => line.fence != first.fence,
        LineKind::Comment => {
            words::prose(words::undecorated(line.text())) > usize::from(!above.is_blank())
        }
        // A word may be the last line of a picture of it.
        LineKind::Heading if !above.is_blank() && first.text().contains(line.trimmed()) => false,
        LineKind::Heading | LineKind::Sentence => !is_text || above.is_blank(),
        LineKind::Title => {
            above.is_blank() && !is_text && line.indent() == 0 && line.text().len() > 3
        }
        LineKind::Rule => above.is_blank() && line.is_divider(),
        LineKind::Ellipsis => line.text().contains("etc"),
        LineKind::Data => false,
    };
    let last = run.iter().tuple_windows().position(ends);
    let end = last.map_or(run.len(), |at| at + 1);
    lines::trimmed(&run[..end], |line| !line.is_blank())
}

/// The last paragraph of a run, without the prose or the rule that leads into it.
pub fn lead(run: &[Line]) -> &[Line] {
    let last = lines::paragraphs(run).last().unwrap_or_default();
    let is_lead_in = |line: &Line| matches!(line.kind(), LineKind::Heading | LineKind::Comment);
    match last.rsplit(is_lead_in).next().unwrap_or_default() {
        [rule, rest @ ..] if rule.is_divider() && !rest.iter().any(Line::is_divider) => rest,
        rest => rest,
    }
}

/// Returns the range of consecutive lines around `at` that pass a test.
pub fn around(lines: &[Line], at: usize, test: impl Fn(&Line) -> bool) -> Range<usize> {
    /// A taller paragraph is a table, and looking through it for every row would be slow.
    const REACH: usize = 64;
    let above = lines[..at].iter().rev().take(REACH);
    let above = above.take_while(|it| test(it));
    let below = lines[at..].iter().take(REACH).take_while(|it| test(it));
    at - above.count()..at + below.count()
}

/// Whether lines could be the rows of a grid: of one width, and none a whole value.
pub fn is_grid<'a>(mut texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_value = |text: &str| {
        text.starts_with(['"', '[', '(']) && parts::is_data(text)
            || text.len() < 3 && parts::is_value(text)
    };
    texts.clone().map(|it| it.chars().count()).all_equal() && !texts.any(is_value)
}

pub fn text(run: &[Line], margin: usize) -> String {
    lines::block(run.iter().map(Line::text), margin)
}

/// Cuts a run into pictures at the separators of `row`, if the other lines are blank there.
pub fn beside(run: &[Line], row: &Line, marks: &[Range<usize>]) -> Option<Vec<String>> {
    let mut columns = vec![Vec::new(); marks.len() + 1];
    let column = |offset: usize| row.text()[..offset].chars().count();
    let span = |mark: &Range<usize>| [mark.start, mark.end].map(column);
    let spans = marks.iter().map(span).collect_vec();
    for text in run.iter().flat_map(|line| line.text().split('\n')) {
        let under = |column| {
            text.char_indices()
                .nth(column)
                .map_or(text.len(), |it| it.0)
        };
        let gaps = spans.iter().map(|&[a, b]| under(a)..under(b)).collect_vec();
        let is_clear = |(gap, mark): (&Range<usize>, &Range<usize>)| {
            text[gap.clone()].trim().is_empty() || text[gap.clone()] == row.text()[mark.clone()]
        };
        if !gaps.iter().zip(marks).all(is_clear) {
            return None;
        }
        for (column, part) in columns.iter_mut().zip(mask::between(text, gaps)) {
            column.push(text[part].trim_end());
        }
    }
    Some(columns.into_iter().map(from_column).collect())
}

/// Cuts a text into pictures wherever at least `width` columns are blank on every line.
pub fn apart(text: &str, width: usize) -> Vec<String> {
    let mut profile: Vec<u8> = Vec::new();
    for (column, character) in text.lines().flat_map(|line| line.chars().enumerate()) {
        profile.resize(profile.len().max(column + 1), b' ');
        if character != ' ' {
            profile[column] = b'x';
        }
    }
    let profile = Line::new(0, 0, String::from_utf8_lossy(&profile));
    let mut gaps = mask::runs(profile.text(), |it| it == ' ');
    gaps.retain(|gap| gap.len() >= width && gap.start > 0 && gap.end < profile.text().len());
    gaps.truncate(16);
    beside(&[Line::new(0, 0, text)], &profile, &gaps).unwrap_or_default()
}

/// The lines as one cell, without the margin that they share.
pub fn from_column(column: Vec<&str>) -> String {
    let written = column.iter().filter(|text| !text.is_empty());
    let margin = written.map(|text| lines::indent(text)).min();
    lines::block(column, margin.unwrap_or(0))
}

/// Returns a part of a text as a cell. Its later lines keep their indentation, unless that only
/// lines them up under its first.
pub fn cell(text: &str, hole: Range<usize>) -> String {
    let own = &text[hole.clone()];
    let (first, rest) = own.split_once('\n').unwrap_or((own, ""));
    let line_start = text[..hole.start].rfind('\n').map_or(0, |at| at + 1);
    let column = text[line_start..hole.start].chars().count();
    let is_aligned = !first.is_empty() && rest.lines().all(|it| lines::indent(it) >= column);
    let margin = if is_aligned { column } else { 0 };
    lines::block([first.trim()].into_iter().chain(rest.lines()), margin)
}
