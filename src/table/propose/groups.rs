//! Inputs listed under headings that give their truth.

use itertools::Itertools;

use super::picture;
use crate::table::cell::parts;
use crate::table::notes::{Doubt, Skip};
use crate::table::options::Layout;
use crate::table::reading::{CaseRow, Reading, Sink};
use crate::table::text::words::{self, INPUT, OUTPUT, TITLE};
use crate::table::text::{Fence, Line, LineKind, lines, mask};

#[derive(Clone, Copy)]
pub struct GroupHeading<'a> {
    pub truth: bool,
    /// The inputs on the heading's own line.
    rest: &'a str,
    /// The line cannot be a case, because it says `truthy` or `falsy`, or has a colon.
    is_plain: bool,
}

impl GroupHeading<'_> {
    fn plain(truth: bool) -> Self {
        Self {
            truth,
            rest: "",
            is_plain: true,
        }
    }
}

/// Reads a line as a heading such as `Truthy:` or `These are not valid:`.
pub fn heading(line: &Line) -> Option<GroupHeading<'_>> {
    const FILLERS: &str = "value should be must give the all these are for a following some";
    let text = words::undecorated(line.text());
    let (name, rest) = text.split_once(':').unwrap_or((text, ""));
    let rest = rest.trim_start_matches("**").trim();
    let is_plain = |it: char| it.is_alphanumeric() || " ,.()/-*`'’\"".contains(it);
    let is_name = name.starts_with(char::is_alphabetic) && name.chars().all(is_plain);
    (is_name && name.len() <= 160 && !name.ends_with(' ') && !name.contains("  ")).then_some(())?;
    let words = words::of(name).collect_vec();
    let stated = words.iter().filter_map(|word| match word.as_str() {
        "valid" | "yes" | "truthies" => Some(true),
        "invalid" | "falsies" => Some(false),
        "no" if words.len() == 1 => Some(false),
        word => words::truth(word),
    });
    let truth = stated.dedup().exactly_one().ok()?;
    let lists = [TITLE, INPUT, OUTPUT, FILLERS];
    let is_filler = |word: &str| lists.iter().any(|it| words::is_in(word, it));
    let is_bare =
        words.iter().filter(|it| !is_filler(it)).count() == 1 && !name.contains(char::is_numeric);
    let says_truthy = words::mentions(name, "truthy falsy falsey truthey");
    let is_marked = text.contains(':') || text != line.trimmed() || line.fence == Fence::Outside;
    let is_heading = match rest {
        "" => is_marked || is_bare || says_truthy && words::prose(name) > 1,
        // `true: 4` is a row of a colon table.
        _ => is_bare && (says_truthy || words.len() > 1 || rest.contains(", ")),
    };
    // In `Falsy (not sorted):` the `not` describes the inputs.
    let truth = truth && (name.contains('(') || !words::mentions(name, "not non never"));
    let is_plain = says_truthy || text.contains(':');
    is_heading.then_some(GroupHeading {
        truth,
        rest,
        is_plain,
    })
}

pub fn propose(lines: &[Line], offer: Sink) {
    let placed = |at: usize| Some((at, heading(&lines[at])?));
    let stated = (0..lines.len()).filter_map(placed).collect_vec();
    // Under `Truthy:`, a bare `True` is an input and `# not valid` a comment.
    let mut plain = stated.clone();
    plain.retain(|it| it.1.is_plain || !it.1.rest.is_empty());
    let sets = [plain, stated].into_iter().unique_by(Vec::len);
    for headings in sets.chain([opposites(lines)]).filter(|it| !it.is_empty()) {
        offer_units(lines, &headings, offer);
    }
}

/// Used when the user gave the first line as an output. That line is then a heading, and the one
/// other title is its opposite.
pub fn under_first_line(lines: &[Line], offer: Sink) {
    let first = lines[0].trimmed();
    let is_title = |line: &Line| match lines[0].kind() {
        LineKind::Data => words::of(line.text()).take(1).eq(words::of(first).take(1)),
        _ => {
            !matches!(
                line.kind(),
                LineKind::Data | LineKind::Blank | LineKind::Rule
            ) && line.trimmed().ends_with(':') == first.ends_with(':')
        }
    };
    let places = lines.iter().positions(is_title).collect_vec();
    let truth = heading(&lines[0]).map_or(!words::mentions(first, "not non no"), |it| it.truth);
    let heading = |&at: &usize| {
        (
            at,
            GroupHeading::plain(truth == (lines[at].trimmed() == first)),
        )
    };
    let titles = places.iter().map(|&it| lines[it].trimmed()).unique();
    if words::prose(words::undecorated(first)) > 0 && titles.count() == 2 {
        offer_units(lines, &places.iter().map(heading).collect_vec(), offer);
    }
}

fn offer_units(lines: &[Line], headings: &[(usize, GroupHeading)], offer: Sink) {
    for unit in [Unit::Line, Unit::Paragraph, Unit::Item] {
        offer(read(lines, headings, unit));
    }
}

/// Headings such as `Sorted:` and `Not sorted:`.
fn opposites(lines: &[Line]) -> Vec<(usize, GroupHeading<'_>)> {
    let is_title = |line: &Line| {
        matches!(
            line.kind(),
            LineKind::Heading | LineKind::Title | LineKind::Comment
        )
    };
    let is_telling =
        |word: &String| !words::is_in(word, TITLE) && !words::is_in(word, "a an is are input");
    let stem = |at: usize| (at, words::of(lines[at].text()).filter(is_telling).join(""));
    let places = lines.iter().positions(is_title);
    let titles = places.take(64).map(stem).collect_vec();
    let negates = |no: &str, yes: &str| {
        let without = |mark: &&str| no.contains(mark) && no.replacen(mark, "", 1) == yes;
        yes.len() > 2 && ["not", "non", "no", "un", "in", "im"].iter().any(without)
    };
    let heading = |(at, own): &(usize, String)| {
        let mut others = titles.iter().map(|it| &it.1);
        let other = others.find(|it| negates(it, own) || negates(own, it))?;
        Some((*at, GroupHeading::plain(negates(other, own))))
    };
    titles.iter().filter_map(heading).collect()
}

/// What one input is.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Line,
    Paragraph,
    /// An item of `1, 2, 3` or `1 2 3`.
    Item,
}

fn read(lines: &[Line], headings: &[(usize, GroupHeading)], unit: Unit) -> Reading {
    let has_both = !headings.iter().map(|it| it.1.truth).all_equal();
    let says_truth = words::of(lines[headings[0].0].text()).any(|it| words::truth(&it).is_some());
    let one_sided = if says_truth { 12 } else { 8 * lines.len() };
    let mut reading = Reading::new(Layout::Groups, if has_both { 0 } else { one_sided });
    // Lines of one width, in several paragraphs, are likelier pictures.
    let runs = lines.split(|it| it.is_blank() || it.kind().is_prose() || heading(it).is_some());
    let runs = runs.filter(|run| run.len() > 1).collect_vec();
    let is_grid = |run: &&&[Line]| picture::is_grid(run.iter().map(Line::text));
    let grids = runs.iter().filter(is_grid).count();
    let has_grids = grids > headings.len() && grids * 3 > runs.len() * 2;
    let ends = headings.iter().skip(1).map(|it| it.0).chain([lines.len()]);
    for (&(at, heading), end) in headings.iter().zip(ends) {
        let (title, body) = (&lines[at], &lines[at + 1..end]);
        let is_fenced = lines::has_fenced(body);
        let is_third =
            |line: &Line| line.kind() == LineKind::Heading && line.trimmed().ends_with(':');
        let is_input = |line: &Line| match line.kind() {
            LineKind::Blank | LineKind::Comment | LineKind::Ellipsis => false,
            LineKind::Rule => line.index > title.index + 1 || title.text().contains(':'),
            _ => !(is_third(line) || is_fenced && line.fence == Fence::Outside),
        };
        let runs = match unit {
            Unit::Paragraph => lines::paragraphs(body)
                .map(|run| {
                    lines::trimmed(run, |it| is_input(it) && it.kind() != LineKind::Sentence)
                })
                .filter(|run| !run.is_empty())
                .collect_vec(),
            _ => body.chunks(1).filter(|it| is_input(&it[0])).collect(),
        };
        let texts = runs
            .iter()
            .map(|&run| (run, picture::text(run, lines::margin(run))));
        let own = (!heading.rest.is_empty()).then(|| (&lines[at..=at], heading.rest.to_owned()));
        let inputs = own.into_iter().chain(texts).collect_vec();
        let is_wrapped = inputs.len() > 2 && inputs[..2].iter().all(|it| items(&it.1).len() > 12);
        let output = if heading.truth { "truthy" } else { "falsy" };
        // Under a third heading, the inputs may be neither truthy nor falsy.
        let third = body.iter().find(|it| is_third(it));
        for (run, text) in &inputs {
            let items = match unit {
                Unit::Line => vec![text.trim()],
                Unit::Paragraph => vec![text.as_str()],
                Unit::Item => items(text.trim()),
            };
            let mut price = match unit {
                Unit::Line => 1 + 4 * usize::from(has_grids),
                Unit::Paragraph => 1 + run.len().min(2),
                Unit::Item if is_wrapped || inputs.len() == 1 && items.len() > 1 => 0,
                Unit::Item => 5 + items.len(),
            };
            for item in items {
                let mut row = CaseRow::new(&run[0], &[item], output, std::mem::take(&mut price));
                row.cover(*run);
                row.is_tentative =
                    run.len() < 2 && run[0].kind() != LineKind::Data && run[0].index > title.index;
                let is_under_third = third.is_some_and(|it| it.number < row.line);
                row.doubt = is_under_third.then_some(Doubt::RunsOn);
                reading.rows.push(row);
            }
        }
        reading.price +=
            usize::from(!heading.is_plain || !heading.rest.is_empty()) * headings.len();
        reading.price += 4 * usize::from(inputs.is_empty() && has_both);
        if heading.rest.is_empty() {
            reading.frame.push((title.index, Skip::Heading));
        }
    }
    reading
}

fn items(text: &str) -> Vec<&str> {
    let mut items = mask::split(text, ",");
    let spaced = parts::spaced(text).collect_vec();
    if items.len() == 1
        && (spaced.iter().map(|it| it.len()).all_equal() && words::prose(text) > 1
            || spaced.iter().all(|it| parts::is_value(it)))
    {
        items = spaced;
    }
    items.pop_if(|last| matches!(*last, "" | "..." | "…"));
    items
}
