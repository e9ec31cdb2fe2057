//! Inputs listed under headings that give their truth.

use itertools::Itertools;

use super::picture;
use crate::table::cell::parts;
use crate::table::notes::Doubt;
use crate::table::options::Layout;
use crate::table::reading::{Offer, Reading, Row};
use crate::table::text::words::{self, INPUT, OUTPUT, TITLE};
use crate::table::text::{Line, Look, Place, lines, mask};

#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub truth: bool,
    /// The inputs on the heading's own line.
    pub rest: &'a str,
    /// It could be no case: it says `truthy` or `falsy`, or ends in a colon.
    pub is_plain: bool,
}

/// The truth that a line announces.
pub fn heading(line: &Line) -> Option<Heading<'_>> {
    let text = words::undecorated(line.text());
    ["ru", "RU", "al", "AL", "es", "ES", "No", "no", "NO"]
        .iter()
        .find(|it| text.contains(*it))?;
    let (name, rest) = text.split_once(':').unwrap_or((text, ""));
    // `Expected output: valid`.
    let is_stated = !rest.trim().contains(' ')
        && rest.contains(char::is_alphabetic)
        && words::mentions(name, "expected should");
    let (name, rest) = if is_stated {
        (rest.trim(), "")
    } else {
        (name, rest)
    };
    let is_plain = |it: char| it.is_alphanumeric() || " ,.()/-*`'’\"".contains(it);
    if name.len() > 160
        || !name.starts_with(char::is_alphabetic)
        || name.ends_with(' ')
        || !name.chars().all(is_plain)
        || name.contains("  ")
    {
        return None;
    }
    let words = words::of(name).collect_vec();
    if name.starts_with("while ") {
        return None;
    }
    let stated = words.iter().filter_map(|word| match word.as_str() {
        "valid" | "yes" | "truthies" => Some(true),
        "invalid" | "falsies" => Some(false),
        "no" if words.len() == 1 => Some(false),
        word => words::truth(word),
    });
    let truth = stated.dedup().exactly_one().ok()?;
    const FILLERS: &str = "value should be must give the all these are for a following some";
    let is_filler = |word: &&String| {
        [TITLE, INPUT, OUTPUT, FILLERS]
            .iter()
            .any(|it| words::is_in(word, it))
    };
    let is_bare = words.iter().filter(|word| !is_filler(word)).count() == 1
        && !name.contains(char::is_numeric);
    let says_truthy = words::mentions(name, "truthy falsy falsey truthey");
    let is_marked = text.contains(':')
        || text.len() < line.text().trim().len()
        || line.place == Place::OutsideFence;
    let rest = rest.strip_prefix("**").unwrap_or(rest).trim();
    let is_heading = match rest {
        "" => is_marked || is_bare || says_truthy && words::prose(name) > 1,
        // `true: 4` is a row of a colon table.
        _ => is_bare && (says_truthy || words.len() > 1 || rest.contains(", ")),
    };
    // In `Falsy (not sorted):` the `not` describes the inputs.
    let is_flipped = truth && !name.contains('(') && words::mentions(name, "not non never");
    is_heading.then_some(Heading {
        truth: truth != is_flipped,
        rest,
        is_plain: rest.is_empty() && (says_truthy || text.contains(':')),
    })
}

pub fn propose(lines: &[Line], offer: Offer) {
    let stated = lines
        .iter()
        .enumerate()
        .filter_map(|(at, line)| Some((at, heading(line)?)))
        .collect_vec();
    // Under `Truthy:`, a bare `True` is an input and `# not valid` a comment.
    let plain = stated
        .iter()
        .copied()
        .filter(|it| it.1.is_plain || !it.1.rest.is_empty())
        .collect_vec();
    let sets = [
        (plain.len() < stated.len()).then_some(plain),
        Some(stated),
        Some(opposites(lines)),
    ];
    for headings in sets.into_iter().flatten().filter(|it| !it.is_empty()) {
        for unit in [Unit::Line, Unit::Paragraph, Unit::Item] {
            offer(read(lines, &headings, unit));
        }
    }
}

/// Headings such as `Sorted:` and `Not sorted:`.
fn opposites(lines: &[Line]) -> Vec<(usize, Heading<'_>)> {
    let is_title = |line: &Line| matches!(line.look(), Look::Heading | Look::Title | Look::Comment);
    let titles = lines
        .iter()
        .enumerate()
        .filter(|it| is_title(it.1))
        .take(64);
    let stem = |(at, line): (usize, &Line)| {
        let all = words::of(line.text())
            .filter(|it| !words::is_in(it, TITLE) && !words::is_in(it, "a an is are"));
        let (negations, stem): (Vec<_>, Vec<_>) =
            all.partition(|it| words::is_in(it, "not non no"));
        (at, stem.concat(), negations.is_empty())
    };
    let titles = titles
        .map(stem)
        .filter(|it| !it.1.is_empty() && !words::is_in(&it.1, "input output"))
        .collect_vec();
    let negates = |no: &(usize, String, bool), yes: &(usize, String, bool)| {
        let has_prefix = matches!(no.1.strip_suffix(&yes.1), Some("un" | "in" | "non" | "im"));
        yes.2
            && if no.2 {
                has_prefix
            } else {
                yes.1.ends_with(&no.1)
            }
    };
    let heading = |title: &(usize, String, bool)| {
        let truth = titles.iter().find_map(|it| {
            (negates(it, title) || negates(title, it)).then(|| negates(it, title))
        })?;
        Some((
            title.0,
            Heading {
                truth,
                rest: "",
                is_plain: true,
            },
        ))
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

fn read(lines: &[Line], headings: &[(usize, Heading)], unit: Unit) -> Reading {
    let has_both = !headings.iter().map(|it| it.1.truth).all_equal();
    let says_truth =
        words::of(lines[headings[0].0].text()).any(|word| words::truth(&word).is_some());
    let mut reading = Reading::new(
        Layout::Groups,
        if has_both {
            0
        } else if says_truth {
            12
        } else {
            8 * lines.len()
        },
    );
    let is_grid = |run: &&[Line]| run.len() > 1 && picture::is_grid(run.iter().map(Line::text));
    let runs = lines.split(|it| it.is_blank() || it.look().is_prose() || heading(it).is_some());
    let (grids, all) = runs
        .filter(|it| it.len() > 1)
        .fold((0, 0), |(grids, all), it| {
            (grids + usize::from(is_grid(&it)), all + 1)
        });
    let has_grids = grids > headings.len() && grids * 3 > all * 2;
    let ends = headings.iter().skip(1).map(|it| it.0).chain([lines.len()]);
    for (&(at, heading), end) in headings.iter().zip(ends) {
        let (title, body) = (&lines[at], &lines[at + 1..end]);
        let count = reading.rows.len();
        let mut add = |line: &Line, run: &[Line], input: &str, price| {
            let output = if heading.truth { "truthy" } else { "falsy" };
            let mut row = Row::new(line, vec![input.to_owned()], output.to_owned());
            row.cover(run);
            row.is_tentative =
                run.len() < 2 && line.look() != Look::Data && line.index != title.index;
            row.price = price;
            reading.rows.push(row);
        };
        let is_fenced = body
            .iter()
            .any(|line| line.place == Place::InsideFence && !line.is_blank());
        let is_input = |line: &Line| match line.look() {
            _ if is_fenced && line.place == Place::OutsideFence => false,
            Look::Blank | Look::Comment | Look::Ellipsis => false,
            Look::Heading => !line.text().trim_end().ends_with(':'),
            Look::Rule => line.index > title.index + 1 || title.text().contains(':'),
            _ => true,
        };
        let own = Some((title, heading.rest)).filter(|it| !it.1.is_empty());
        let inputs = own.into_iter().chain(
            body.iter()
                .filter(|it| is_input(it))
                .map(|it| (it, it.text().trim())),
        );
        // Many items, in full lines of about one length.
        let full = inputs
            .clone()
            .map(|it| it.1)
            .collect_vec()
            .into_iter()
            .rev()
            .skip(1);
        let lengths = full.map(str::len).minmax().into_option();
        let is_wrapped = lengths.is_some_and(|(least, most)| least * 10 > most * 9)
            && inputs
                .clone()
                .next()
                .is_some_and(|it| items(it.1).len() > 12);
        match unit {
            Unit::Line => {
                // Lines of one width, in several paragraphs, are likelier pictures.
                let price = if has_grids { 5 } else { 1 };
                inputs.for_each(|(line, text)| add(line, &[], text, price));
            }
            Unit::Item => {
                let is_ragged = !inputs.clone().map(|it| items(it.1).len()).all_equal()
                    || inputs.clone().count() == 1;
                let is_lone = inputs.clone().nth(1).is_none();
                for (line, text) in inputs {
                    let items = if is_wrapped && !text.contains(',') {
                        parts::spaced(text).collect()
                    } else {
                        items(text)
                    };
                    let is_listed = is_ragged && items.len() > 1 && (is_lone || is_wrapped);
                    let price = if is_listed { 0 } else { 5 + items.len() };
                    items.iter().enumerate().for_each(|(at, item)| {
                        add(line, &[], item, if at == 0 { price } else { 0 })
                    });
                }
            }
            Unit::Paragraph => {
                let is_lone = lines::paragraphs(body).nth(1).is_none()
                    && !picture::is_grid(picture::body(body).iter().map(Line::text))
                    && inputs
                        .clone()
                        .all(|it| it.1.starts_with(char::is_alphanumeric));
                own.into_iter()
                    .for_each(|(line, text)| add(line, &[], text, 1));
                for run in lines::paragraphs(body).map(|run| {
                    lines::trimmed(run, |it| is_input(it) && it.look() != Look::Sentence)
                }) {
                    if let Some(first) = run.first() {
                        add(
                            first,
                            run,
                            &picture::text(run, lines::margin(run)),
                            // A heading seldom has just one input under it.
                            1 + if is_lone {
                                2 * run.len()
                            } else {
                                run.len().min(2)
                            },
                        );
                    }
                }
            }
        }
        // Under a third heading, the inputs may be neither truthy nor falsy.
        let third = body
            .iter()
            .find(|it| it.look() == Look::Heading && it.text().trim_end().ends_with(':'));
        if let Some(row) = third.and_then(|third| {
            reading.rows[count..]
                .iter_mut()
                .find(|it| it.line > third.number)
        }) {
            row.doubt = Some(Doubt::RunsOn);
        }
        reading.price += usize::from(!heading.is_plain) * headings.len()
            + if reading.rows.len() == count && has_both {
                4
            } else {
                0
            };
        reading
            .frame
            .extend(heading.rest.is_empty().then_some((title.index, "heading")));
    }
    reading
}

fn items(text: &str) -> Vec<&str> {
    let mut items = mask::split(text, ",");
    let is_short = parts::spaced(text).map(str::len).all_equal() && text.len() > 40;
    if items.len() == 1 && (is_short || parts::spaced(text).all(parts::is_value)) {
        items = parts::spaced(text).collect();
    }
    items.pop_if(|last| matches!(*last, "" | "..." | "…"));
    items
}
