//! Finding the test table in a question.

use itertools::Itertools;

use super::blocks::Block;
use crate::table::{Kind, Layout, Options, Table};

const MOST_TRIED: usize = 40;
/// In characters. A longer paragraph is prose, unless it has code in it.
const LONGEST_LABEL: usize = 40;

pub struct Found {
    pub text: String,
    /// The given options, and any that the question calls for.
    pub options: Options,
    pub table: Table,
}

pub fn names_cases(words: &str) -> bool {
    let words = words.to_lowercase();
    words.len() < 200
        && ["test", "example", "sample"]
            .iter()
            .any(|word| words.contains(word))
}

/// The part that reads best as a table. The tags say if the challenge is of another kind.
pub fn table(blocks: &[Block], tags: &[String], given: &Options) -> Option<Found> {
    let is_tagged = |tag: &str| given.kind.is_none() && tags.iter().any(|it| it == tag);
    let of_kind = |kind| {
        best(
            blocks,
            &Options {
                kind: Some(kind),
                ..given.clone()
            },
        )
    };
    let as_given = best(blocks, given);
    let has_clear_cases = as_given.as_ref().is_some_and(|found| {
        found.table.layout == Layout::Arrow || found.table.layout == Layout::Blocks
    });
    let found = if is_tagged("kolmogorov-complexity") && !has_clear_cases {
        of_kind(Kind::Fixed)
    } else if is_tagged("sequence") && !is_tagged("decision-problem") {
        // Cases that are no terms of one sequence show a task that only uses one.
        let are_terms =
            |found: &Found| {
                let options = Options {
                    kind: Some(Kind::Sequence),
                    ..given.clone()
                };
                found.table.cases.iter().all(|case| {
                    case.arguments.len() == 1 && case.arguments[0].parse::<u64>().is_ok()
                }) && Table::read(&found.text, &options).is_ok()
            };
        match has_clear_cases && !as_given.as_ref().is_some_and(are_terms) {
            true => as_given,
            false => of_kind(Kind::Sequence).or(as_given),
        }
    } else {
        as_given
    };
    found.map(with_tolerance)
}

fn best(blocks: &[Block], options: &Options) -> Option<Found> {
    let kind = options.kind.unwrap_or(Kind::Cases);
    let read = |(text, is_labelled): (String, bool)| {
        let table = Table::read(&text, options).ok()?;
        let (cases, doubts) = (table.cases.len(), table.warnings.len());
        let is_number = |case: &crate::table::Case| case.expected()[0].value.is_number();
        let worth = match kind {
            Kind::Fixed => text.len(),
            Kind::Sequence if !table.cases.iter().all(is_number) => return None,
            Kind::Sequence | Kind::Random => cases,
            // A drawing or some code reads as a table too, but seldom as a clean one.
            Kind::Cases
                if !is_labelled && (cases < 2 || table.layout != Layout::Arrow && doubts > 0) =>
            {
                return None;
            }
            Kind::Cases => (4 * cases * (1 + usize::from(is_labelled))).div_ceil(1 + 2 * doubts),
        };
        Some((
            worth,
            Found {
                text,
                options: options.clone(),
                table,
            },
        ))
    };
    let parts = parts(blocks, kind == Kind::Cases)
        .into_iter()
        .take(MOST_TRIED);
    // Of equals the later wins, as test cases come last.
    parts
        .filter_map(read)
        .max_by_key(|(worth, _)| *worth)
        .map(|(_, found)| found)
}

/// Each block alone and, if asked, each section of cases whole; with whether it is said to be cases.
fn parts(blocks: &[Block], with_sections: bool) -> Vec<(String, bool)> {
    let (mut alone, mut sections) = (Vec::new(), Vec::new());
    let mut section: Option<Vec<String>> = None;
    for block in blocks {
        let line = match block {
            // The script of a leaderboard.
            Block::Code(code) if code.contains("QUESTION_ID") || code.contains("answer-list") => {
                continue;
            }
            Block::Code(text) | Block::Table(text) => {
                alone.push((
                    format!("{}\n", text.trim_end_matches('\n')),
                    section.is_some(),
                ));
                format!("{}\n", text.trim_end_matches('\n'))
            }
            Block::Heading(text) | Block::Paragraph(text) => {
                let (words, is_heading) = (&text.words, matches!(block, Block::Heading(_)));
                let lower = words.to_lowercase();
                let groups = ["tru", "fals", "valid", "input", "output"]
                    .iter()
                    .any(|word| lower.contains(word));
                if names_cases(words) && !(section.is_some() && groups) && text.codes.is_empty() {
                    let is_numbered = section.is_some() && words.contains(char::is_numeric);
                    if !is_numbered && (is_heading || section.is_none()) {
                        sections.extend(section.replace(Vec::new()));
                    }
                    if !groups || words.len() > LONGEST_LABEL {
                        continue;
                    }
                } else if is_heading && !groups {
                    sections.extend(section.take());
                    continue;
                }
                match (
                    lower.contains("truthy"),
                    lower.contains("fals"),
                    words.len() > LONGEST_LABEL,
                ) {
                    (true, false, _) if text.codes.is_empty() => "Truthy:".to_owned(),
                    (false, true, _) if text.codes.is_empty() => "Falsy:".to_owned(),
                    (.., true) if !words.starts_with('`') && !lower.starts_with("input") => {
                        continue;
                    }
                    _ => words.clone(),
                }
            }
            Block::Rule => continue,
        };
        section
            .iter_mut()
            .for_each(|section| section.push(line.clone()));
    }
    sections.extend(section);
    let whole = sections
        .into_iter()
        .filter(|_| with_sections)
        .map(|lines| (lines.iter().join("\n").trim_end().to_owned() + "\n", true));
    // Sections first, so that a block that reads as well alone wins the tie.
    whole.chain(alone).collect()
}

/// No two languages print a long decimal alike, so its last place is taken to be rounded.
fn with_tolerance(mut found: Found) -> Found {
    let places = |number: &str| {
        Some(
            number
                .split_once('.')?
                .1
                .bytes()
                .take_while(u8::is_ascii_digit)
                .count(),
        )
    };
    let is_numeric =
        |case: &&crate::table::Case| case.expected().iter().all(|it| it.value.as_str().is_none());
    let numbers = found
        .table
        .cases
        .iter()
        .filter(is_numeric)
        .flat_map(|case| case.output.split([',', ' ']));
    let fewest = numbers
        .filter_map(places)
        .filter(|&places| places >= 4)
        .min();
    if let Some(places) = fewest.filter(|_| {
        found
            .options
            .tolerance
            .or(found.options.relative_tolerance)
            .is_none()
    }) {
        let tolerance = format!("1e-{}", places.min(6)).parse().ok();
        (found.options.tolerance, found.options.relative_tolerance) = (tolerance, Some(1e-6));
    }
    found
}
