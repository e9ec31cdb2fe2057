//! Reading a table by the user's [`Pattern`].

use std::ops::Range;

use itertools::Itertools;

use super::error::Error;
use super::lines::{self, Line};
use super::notes::Notes;
use super::options::Options;
use super::pattern::{Match, Pattern, Role};
use super::row::Row;
use super::split::Split;
use super::{header, mask, picture, words};

/// A case, with a cell for each hole.
struct Found {
    lines: Range<usize>,
    cells: Vec<String>,
    /// The text between the holes, in a case of one line.
    marks: Vec<Range<usize>>,
}

pub fn read(lines: &[Line], options: &Options, notes: &mut Notes) -> Result<Vec<Row>, Error> {
    let pattern = Pattern::of(options)?;
    let spells_comments = options
        .pattern
        .iter()
        .any(|it| it.contains('#') || it.contains("//"));
    let mut lines = lines.to_vec();
    let mut starts_paragraph = true;
    for line in &mut lines {
        // Inside a picture, anything may be drawn.
        let is_comment =
            !spells_comments && words::comment(&line.text).is_some_and(|it| words::is_prose(it, 1));
        let is_rule = pattern.is_one_line && words::is_rule(&line.text);
        if is_comment && (starts_paragraph || pattern.is_one_line) || is_rule {
            notes.skip(line, if is_rule { "rule" } else { "comment" });
            line.text.clear();
        }
        line.text.truncate(line.text.trim_end_matches(' ').len());
        starts_paragraph = line.is_blank();
    }
    let mut found = Vec::new();
    // Fixed text is sought outside quotes and brackets first.
    let masks = [mask::nested, mask::quotes, str::to_owned];
    scan(&pattern, &lines, 0..lines.len(), &masks, &mut found);
    if pattern.is_one_line {
        found.iter_mut().for_each(|case| add_pictures(case, &lines));
    }
    let Some(first) = found.first() else {
        let line = lines
            .iter()
            .find(|it| !it.is_blank() && words::skip_reason(it).is_none());
        let error = Error::new("no cases: nothing in the table fits the pattern");
        return Err(error.on_line(line.map_or(1, |line| line.number)));
    };
    let has_header = pattern.is_one_line && {
        let split = |case: &Found| Split::new(&lines[case.lines.start], case.cells.clone());
        header::starts_with_header(
            &split(first),
            &found[1..].iter().map(split).collect_vec(),
            notes,
        )
    };
    let mut rows = Vec::new();
    let mut next = 0;
    for (index, case) in found.into_iter().enumerate() {
        skip(&lines[next.min(case.lines.start)..case.lines.start], notes);
        next = case.lines.end;
        let line = &lines[case.lines.start];
        if index == 0 && has_header {
            notes.skip(line, "header");
            continue;
        }
        let mut row = Row::new(line.number, Vec::new(), String::new());
        for (hole, cell) in pattern.holes.iter().zip(case.cells) {
            match hole.role {
                Role::Input => row.inputs.push(cell),
                Role::Output => row.output = cell,
                Role::Ignored => {}
            }
        }
        rows.push(row);
    }
    skip(&lines[next..], notes);
    Ok(rows)
}

/// Finds the cases under the first mask, and tries the other masks on the lines between them.
fn scan(
    pattern: &Pattern,
    lines: &[Line],
    range: Range<usize>,
    masks: &[fn(&str) -> String],
    found: &mut Vec<Found>,
) {
    let own = &lines[range.clone()];
    let Some((mask, weaker)) = masks.split_first().filter(|_| !own.is_empty()) else {
        return;
    };
    let (mut text, mut masked, mut breaks) = (String::new(), String::new(), Vec::new());
    for line in own {
        breaks.push(text.len());
        text.extend(["\n", &line.text]);
        masked.extend(["\n", &mask(&line.text)]);
    }
    let index = |offset| range.start + breaks.partition_point(|&at| at < offset);
    let mut next = range.start;
    for Match { whole, holes } in pattern.find_all(&masked) {
        let own = index(whole.start)..index(whole.end);
        scan(pattern, lines, next..own.start, weaker, found);
        next = own.end;
        let between = holes.iter().tuple_windows().filter(|_| pattern.is_one_line);
        let in_line = |offset: usize| offset - whole.start - 1;
        found.push(Found {
            lines: own,
            marks: between
                .map(|(a, b)| in_line(a.end)..in_line(b.start))
                .collect(),
            cells: holes.into_iter().map(|hole| cell(&text, hole)).collect(),
        });
    }
    scan(pattern, lines, next..range.end, weaker, found);
}

/// Lines of their own keep their spaces. Those below a label's text may be lined up under it.
fn cell(text: &str, hole: Range<usize>) -> String {
    let (first, rest) = text[hole.clone()]
        .split_once('\n')
        .unwrap_or((&text[hole.clone()], ""));
    let line_start = text[..hole.start].rfind('\n').map_or(0, |at| at + 1);
    let column = text[line_start..hole.start].chars().count();
    let is_aligned = !first.is_empty() && rest.lines().all(|it| lines::indent(it) >= column);
    let margin = if is_aligned { column } else { 0 };
    lines::block([first.trim()].into_iter().chain(rest.lines()), margin)
}

/// Makes pictures of the cells of a case whose paragraph has clear columns under the fixed text.
fn add_pictures(case: &mut Found, lines: &[Line]) {
    /// A taller paragraph is a table, and looking through it for every row would be slow.
    const MAX_REACH: usize = 64;
    let at = case.lines.start;
    let reach = |lines: &mut dyn Iterator<Item = &Line>| {
        lines
            .take(MAX_REACH)
            .take_while(|it| !it.is_blank())
            .count()
    };
    let around = at - reach(&mut lines[..at].iter().rev())..at + reach(&mut lines[at..].iter());
    let text = &lines[at].text;
    let sign = |mark: &Range<usize>| {
        let sign = text[mark.clone()].trim();
        let start = mark.end - text[mark.clone()].trim_start().len();
        (!sign.is_empty()).then_some(start..start + sign.len())
    };
    let Some(signs) = case.marks.iter().map(sign).collect::<Option<Vec<_>>>() else {
        return;
    };
    let paragraph = lines[around.clone()].iter().collect_vec();
    let is_filled =
        |column: &Vec<&str>| column.iter().filter(|it| !it.trim().is_empty()).count() > 1;
    // Text on the left alone is more likely a row that lost its separator.
    if let Some(columns) = picture::cut(&paragraph, &lines[at], &signs)
        && columns.iter().skip(1).any(is_filled)
    {
        case.cells = columns.into_iter().map(picture::from_column).collect();
        case.lines = around;
    }
}

fn skip(lines: &[Line], notes: &mut Notes) {
    for line in lines.iter().filter(|line| !line.is_blank()) {
        if let Some(why) = words::skip_reason(line) {
            notes.skip(line, why);
            continue;
        }
        notes.skip(line, "does not fit the pattern");
        let message = "skipped, as it does not fit the pattern; mend the one or the other, or leave it out with --lines";
        notes.warn(line.number, message);
    }
}
