//! Reading a table by the user's [`Pattern`].

use std::ops::Range;

use itertools::Itertools;

use super::pattern_regex::{HoleKind, Match, Pattern};
use super::{header, picture};
use crate::error::Error;
use crate::table::notes::Skip;
use crate::table::options::Layout;
use crate::table::reading::{CaseRow, Reading, Sink};
use crate::table::text::{Line, LineKind, mask, words};

/// A case, with a cell for each hole.
struct MatchedCase {
    lines: Range<usize>,
    cells: Vec<String>,
    /// The text between the holes, in a case of one line.
    marks: Vec<Range<usize>>,
}

pub fn propose(lines: &[Line], source: &str, offer: Sink) -> Result<(), Error> {
    let pattern = Pattern::parse(source);
    let pattern = pattern.map_err(|why| Error::new(format!("in the pattern: {why}")))?;
    let spells_comments = source.contains('#') || source.contains("//");
    let mut starts_paragraph = true;
    let bare = |line: &Line| {
        // Inside a picture, anything may be drawn.
        let comment = words::comment(line.text()).filter(|it| words::prose(it) > 0);
        let is_comment = comment.is_some() && !spells_comments;
        let is_rule = line.kind() == LineKind::Rule;
        let is_aside =
            is_comment && starts_paragraph || pattern.is_one_line && (is_comment || is_rule);
        starts_paragraph = is_aside || line.is_blank();
        let text = line.text().trim_end_matches(' ');
        line.with(if is_aside { "" } else { text })
    };
    let lines = &lines.iter().map(bare).collect_vec();
    let mut found = Vec::new();
    // Fixed text is sought outside quotes and brackets first.
    let masks = [mask::nested, mask::quotes, str::to_owned];
    scan(&pattern, lines, 0..lines.len(), &masks, &mut found);
    if pattern.is_one_line {
        found.iter_mut().for_each(|case| add_pictures(case, lines));
    }
    let names = found.first().filter(|_| pattern.is_one_line);
    let names = names.map(|it| it.cells.iter().map(String::as_str).collect_vec());
    let header = names.and_then(|it| header::price(&it, false));
    let mut reading = Reading::new(Layout::Pattern, 0);
    for case in found {
        let mut row = CaseRow::new(&lines[case.lines.start], &[], "", 0);
        row.cover(&lines[case.lines]);
        for (hole, cell) in pattern.holes.iter().zip(case.cells) {
            match hole.role {
                HoleKind::Input => row.inputs.push(cell),
                HoleKind::Output => row.output = cell,
                HoleKind::Ignored => {}
            }
        }
        reading.rows.push(row);
    }
    if let Some(price) = header {
        let mut headed = reading.clone();
        let names = headed.rows.remove(0).lines[0];
        (headed.frame, headed.price) = (vec![(names, Skip::Header)], price);
        offer(headed);
    }
    if header != Some(0) {
        offer(reading);
    }
    Ok(())
}

/// Finds the cases under the first mask, and tries the other masks on the lines between them.
fn scan(
    pattern: &Pattern,
    lines: &[Line],
    range: Range<usize>,
    masks: &[fn(&str) -> String],
    found: &mut Vec<MatchedCase>,
) {
    let own = &lines[range.clone()];
    let Some((mask, weaker)) = masks.split_first().filter(|_| !own.is_empty()) else {
        return;
    };
    let (mut text, mut masked, mut breaks) = (String::new(), String::new(), Vec::new());
    for line in own {
        breaks.push(text.len());
        text.extend(["\n", line.text()]);
        masked.extend(["\n", &mask(line.text())]);
    }
    let index = |offset| range.start + breaks.partition_point(|&at| at < offset);
    let mut next = range.start;
    for Match { whole, holes } in pattern.find_all(&masked) {
        let own = index(whole.start)..index(whole.end);
        scan(pattern, lines, next..own.start, weaker, found);
        next = own.end;
        let between = holes.iter().tuple_windows().filter(|_| pattern.is_one_line);
        let in_line = |offset: usize| offset - whole.start - 1;
        let marks = between.map(|(a, b)| in_line(a.end)..in_line(b.start));
        let cells = holes.iter().map(|hole| picture::cell(&text, hole.clone()));
        found.push(MatchedCase {
            lines: own,
            marks: marks.collect(),
            cells: cells.collect(),
        });
    }
    scan(pattern, lines, next..range.end, weaker, found);
}

/// Makes pictures of the cells of a case whose paragraph has clear columns under the fixed text.
fn add_pictures(case: &mut MatchedCase, lines: &[Line]) {
    let at = case.lines.start;
    let around = picture::around(lines, at, |it| !it.is_blank());
    let text = lines[at].text();
    let sign = |mark: &Range<usize>| {
        let sign = text[mark.clone()].trim();
        let start = mark.end - text[mark.clone()].trim_start().len();
        (!sign.is_empty()).then_some(start..start + sign.len())
    };
    let Some(signs) = case.marks.iter().map(sign).collect::<Option<Vec<_>>>() else {
        return;
    };
    let run = &lines[around.clone()];
    let has = |line: &Line, it: &Range<usize>| line.text().get(it.clone()) == text.get(it.clone());
    let is_row = |line: &&Line| signs.iter().all(|sign| has(line, sign));
    // Text on the left alone is more likely a row that lost its separator.
    if run.iter().filter(is_row).count() == 1
        && let Some(cells) = picture::beside(run, &lines[at], &signs)
        && cells.iter().skip(1).any(|cell| cell.contains('\n'))
    {
        (case.cells, case.lines) = (cells, around);
    }
}
