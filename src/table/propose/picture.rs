//! Cells of several lines: where one ends, and pictures that stand side by side.

use std::ops::Range;

use itertools::Itertools;

use crate::table::cell::parts;
use crate::table::text::{Line, Look, Place, lines, mask, words};

/// The lines at the start of a run that make one cell. The first always does, unless it is a
/// heading. Prose ends the cell, unless the cell is prose too.
pub fn body(run: &[Line]) -> &[Line] {
    let run = lines::trimmed(run, |line| !line.is_blank());
    let Some(first) = run.first() else {
        return run;
    };
    let is_text = words::prose(first.text()) > 1;
    let ends = |(above, line): (&Line, &Line)| {
        let is_aside = match line.look() {
            _ if line.is_blank() || words::is_or(line.text()) || words::is_or(above.text()) => {
                false
            }
            _ if line.place != first.place => true,
            Look::Comment => {
                words::prose(words::undecorated(line.text())) > usize::from(!above.is_blank())
            }
            // A lone word may be the last line of a picture of it.
            Look::Heading
                if !above.is_blank()
                    && line.text().trim().chars().all(char::is_alphabetic)
                    && first.text().contains(line.text().trim()) =>
            {
                false
            }
            Look::Heading | Look::Sentence => !is_text || above.is_blank(),
            Look::Title => {
                above.is_blank() && !is_text && line.indent() == 0 && line.text().len() > 3
            }
            Look::Rule => above.is_blank() && line.text().trim().chars().all_equal(),
            Look::Ellipsis => line.text().contains("etc"),
            _ => false,
        };
        is_aside
            || above.is_blank()
                && !line.is_blank()
                && first.indent() >= 4
                && line.indent() == 0
                && line.look() != Look::Data
    };
    let is_fenced =
        first.place == Place::InsideFence && run.last().is_some_and(|it| it.place != first.place);
    let length = match is_fenced {
        true => run.iter().position(|line| line.place != first.place),
        false => run.iter().tuple_windows().position(ends).map(|at| at + 1),
    };
    lines::trimmed(&run[..length.unwrap_or(run.len())], |line| !line.is_blank())
}

/// The last paragraph of a run, without the prose that leads into it.
pub fn lead(run: &[Line]) -> &[Line] {
    let last = lines::paragraphs(run).last().unwrap_or_default();
    let is_lead_in = |line: &Line| matches!(line.look(), Look::Heading | Look::Comment);
    let rest = &last[last.iter().rposition(is_lead_in).map_or(0, |at| at + 1)..];
    let is_divider =
        |line: &Line| line.look() == Look::Rule && line.text().trim().chars().all_equal();
    match rest {
        [rule, rest @ ..]
            if is_divider(rule)
                && rest
                    .iter()
                    .all(|it| it.text().contains(char::is_alphanumeric)) =>
        {
            rest
        }
        _ => rest,
    }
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

/// The pictures between the marks of one line, if the other lines are clear under those marks.
pub fn beside(run: &[Line], row: &Line, marks: &[Range<usize>]) -> Option<Vec<String>> {
    let mut columns = vec![Vec::new(); marks.len() + 1];
    let column = |offset: usize| row.text()[..offset].chars().count();
    let spans = marks
        .iter()
        .map(|it| column(it.start)..column(it.end))
        .collect_vec();
    for text in run.iter().flat_map(|line| line.text().split('\n')) {
        let under = |column: usize| {
            text.char_indices()
                .nth(column)
                .map_or(text.len(), |it| it.0)
        };
        let gaps = spans
            .iter()
            .map(|it| under(it.start)..under(it.end))
            .collect_vec();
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

/// The pictures that clear columns of at least `width` spaces set apart.
pub fn apart(text: &str, width: usize) -> Vec<String> {
    let mut profile: Vec<u8> = Vec::new();
    for (column, character) in text.lines().flat_map(|line| line.chars().enumerate()) {
        profile.resize(profile.len().max(column + 1), b' ');
        profile[column] = if character == ' ' {
            profile[column]
        } else {
            b'x'
        };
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

/// A part of a text as a cell. Lines of their own keep their spaces. Those below a label's text may be lined up under it.
pub fn cell(text: &str, hole: Range<usize>) -> String {
    let (first, rest) = text[hole.clone()]
        .split_once('\n')
        .unwrap_or((&text[hole.clone()], ""));
    let line_start = text[..hole.start].rfind('\n').map_or(0, |at| at + 1);
    let column = text[line_start..hole.start].chars().count();
    let is_aligned = !first.is_empty() && rest.lines().all(|it| lines::indent(it) >= column);
    let margin = if is_aligned { column } else { 0 };
    lines::block([first.trim()].into_iter().chain(rest.lines()), margin)
}
