//! Choosing the layout that fits the whole table.

use super::columns::Columns;
use super::error::Error;
use super::lines::{Line, Place};
use super::notes::Notes;
use super::options::{Layout, Named};
use super::separator::{self, CONVINCING, ROW_LAYOUTS, SPACED_ARROW};
use super::{advice, blocks, csv, groups, stacked, words};

/// `joined` is `lines` with each value that spans several lines made one.
pub fn layout(lines: &[Line], joined: &[Line], notes: &mut Notes) -> Result<Layout, Error> {
    if blocks::fits(lines) {
        return Ok(Layout::Blocks);
    }
    if csv::fits(lines) {
        return Ok(Layout::Csv);
    }
    let has_code = joined.iter().any(Line::is_fenced_text);
    let is_content = |line: &&Line| {
        let is_around = has_code && line.place == Place::OutsideFence;
        let is_noise = words::skip_reason(line).is_some() || groups::heading(line).is_some();
        !line.is_blank() && !is_around && !is_noise
    };
    let content: Vec<&Line> = joined.iter().filter(is_content).collect();
    let rows = best_rows(&content, joined);
    if groups::fits(joined, rows.map(|fit| fit.layout), notes) {
        return Ok(Layout::Groups);
    }
    let Some(first) = content.first() else {
        return Err(Error::new("no cases: the table is empty"));
    };
    let has_only_rows = rows.is_some_and(|fit| {
        let is_spacing = matches!(fit.layout, Layout::Columns | Layout::Equals);
        fit.is_convincing && (fit.covers_all || !is_spacing)
    });
    let is_plain = rows.is_some_and(|fit| fit.is_convincing && fit.layout != Layout::Equals);
    if !is_plain && let Some(error) = advice::misleading_shape(&content, joined) {
        return Err(error);
    }
    if rows.is_some_and(|fit| fit.is_convincing || fit.covers_most)
        && let Some((line, message)) = advice::pictures_between_signs(joined)
    {
        notes.warn(line, message);
    }
    let (layout, line) = match rows {
        _ if stacked::is_transcript(&content) => (Layout::Transcript, first.number),
        _ if !has_only_rows && stacked::has_marked_outputs(joined) => {
            (Layout::Alternating, first.number)
        }
        Some(fit) if fit.is_convincing => return Ok(fit.layout),
        Some(fit) if fit.covers_most => (fit.layout, fit.first_line),
        _ if stacked::alternates(joined) => (Layout::Alternating, first.number),
        _ => return Err(advice::no_layout(&content, joined)),
    };
    if let Some((line, message)) = advice::own_labels(joined) {
        notes.warn(line, message);
    }
    let name = layout.name();
    notes.warn_of_shape(line, format!("the `{name}` layout is a guess"));
    Ok(layout)
}

#[derive(Clone, Copy)]
struct Fit {
    layout: Layout,
    score: usize,
    first_line: usize,
    covers_most: bool,
    covers_all: bool,
    is_convincing: bool,
}

fn best_rows(content: &[&Line], all: &[Line]) -> Option<Fit> {
    let has_markdown_rule = all.iter().any(|line| {
        let text = &line.text;
        words::is_rule(text) && text.contains('|') && text.contains("--") && !text.contains(" : ")
    });
    // A line far below the first row may line up with it by chance.
    let starts_in_columns = content
        .first()
        .is_some_and(|it| separator::strength(Layout::Columns, &it.text) >= CONVINCING);
    let columns = starts_in_columns.then(|| Columns::of(content.iter().copied()));
    let fit = |layout| {
        let strengths = content.iter().map(|line| {
            let strength = separator::strength(layout, &line.text);
            let is_aligned = layout == Layout::Columns
                && strength < CONVINCING
                && columns.as_ref().is_some_and(|it| it.accounts_for(line));
            (line.number, if is_aligned { CONVINCING } else { strength })
        });
        let rows: Vec<(usize, usize)> = strengths.filter(|row| row.1 > 0).collect();
        let first_line = rows.first()?.0;
        let covers_most = rows.len() * 3 >= content.len() * 2;
        let mut score: usize = rows.iter().map(|row| row.1).sum();
        if layout == Layout::Markdown && has_markdown_rule && covers_most {
            score = rows.len() * (SPACED_ARROW + 1);
        }
        let mean = score / rows.len();
        // Pictures between the rows of an arrow table do not count against it.
        let is_clear = mean >= SPACED_ARROW || layout == Layout::Colon && mean >= CONVINCING;
        Some(Fit {
            layout,
            score: if is_clear && !covers_most {
                score * 2
            } else {
                score
            },
            first_line,
            covers_most,
            covers_all: rows.len() == content.len(),
            is_convincing: is_clear
                || rows.iter().filter(|row| row.1 >= CONVINCING).count() * 2 >= content.len(),
        })
    };
    let fits = ROW_LAYOUTS.into_iter().rev().filter_map(fit);
    fits.max_by_key(|fit| fit.score)
}
