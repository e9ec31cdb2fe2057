//! Finding the test table in a question.

use itertools::Itertools;

use super::blocks::Block;
use super::post::Post;
use crate::table::{Case, Excerpt, Kind, Layout, Options, Table, Warning};

const MOST_TRIED: usize = 40;

pub struct Found {
    pub text: String,
    /// The given options, and any that the question calls for.
    pub options: Options,
    pub table: Table,
}

impl Found {
    /// The same text in the reading that was nearly chosen.
    pub fn rival(&self) -> Option<Self> {
        let options = self.table.rival.as_ref()?.or(&self.options);
        let table = Table::read(&self.text, &options).ok()?;
        let excerpt = self.table.excerpt.clone();
        Some(Self {
            text: self.text.clone(),
            options,
            table: Table { excerpt, ..table },
        })
    }
}

pub fn names_cases(words: &str) -> bool {
    let words = words.to_lowercase();
    words.len() < 200
        && ["test", "example", "sample"]
            .iter()
            .any(|word| words.contains(word))
}

pub fn sets_task(words: &str) -> bool {
    let words = words.to_lowercase();
    let phrases = [
        "code-golf",
        "code golf",
        "your task",
        "the challenge is",
        "write a program",
        "write a function",
        "shortest",
    ];
    phrases.iter().any(|phrase| words.contains(phrase))
}

/// The part that reads best as a table. The tags say if the challenge is of another kind.
pub fn table(post: &Post, tags: &[String], given: &Options) -> Option<Found> {
    let is_tagged = |tag: &str| given.kind.is_none() && tags.iter().any(|it| it == tag);
    let of_kind = |kind| {
        best(
            post,
            &Options {
                kind: Some(kind),
                ..given.clone()
            },
        )
    };
    let as_given = best(post, given);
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

/// The cases wherever they are, or for another kind the block that holds the most.
fn best(post: &Post, options: &Options) -> Option<Found> {
    let found = |text: String, table| Found {
        text,
        options: options.clone(),
        table,
    };
    if options.kind() == Kind::Cases {
        let text = post
            .source
            .clone()
            .unwrap_or_else(|| markdown(&post.blocks));
        // Lines are counted in the table that is stored, where the user can see them.
        let whole = Options {
            lines: None,
            ..options.clone()
        };
        let mut excerpt = Table::in_question(&text, &whole).ok()?.excerpt?;
        let mut table = Table::read(&excerpt.text, options).ok()?;
        // Its line is one of the question's, which the stored table does not have.
        table.warnings.extend(
            excerpt
                .doubt
                .clone()
                .map(|doubt| Warning { line: 1, ..doubt }),
        );
        let text = std::mem::take(&mut excerpt.text);
        return Some(found(
            text.clone(),
            Table {
                excerpt: post.source.is_some().then_some(Excerpt { text, ..excerpt }),
                ..table
            },
        ));
    }
    let read = |text: &str| {
        let text = format!("{}\n", text.trim_end_matches('\n'));
        let table = Table::read(&text, options).ok()?;
        let is_number = |case: &Case| case.expected()[0].value.is_number();
        let worth = match options.kind() {
            Kind::Fixed => text.len(),
            Kind::Sequence if !table.cases.iter().all(is_number) => return None,
            _ => table.cases.len(),
        };
        Some((worth, found(text, table)))
    };
    let texts = post.blocks.iter().filter_map(code).take(MOST_TRIED);
    // Of equals the later wins, as test cases come last.
    let best = texts.filter_map(read).max_by_key(|(worth, _)| *worth);
    best.map(|(_, found)| found)
}

fn code(block: &Block) -> Option<&str> {
    match block {
        // The script of a leaderboard.
        Block::Code(code) if code.contains("QUESTION_ID") || code.contains("answer-list") => None,
        Block::Code(text) | Block::Table(text) => Some(text),
        _ => None,
    }
}

fn markdown(blocks: &[Block]) -> String {
    let written = |block: &Block| match block {
        Block::Heading(text) => Some(format!("## {}", text.words)),
        Block::Paragraph(text) => Some(text.words.clone()),
        Block::Code(_) => Some(format!("```\n{}\n```", code(block)?)),
        Block::Table(text) => Some(text.trim_end().to_owned()),
        Block::Rule => None,
    };
    blocks.iter().filter_map(written).join("\n\n")
}

/// No two languages print a long decimal alike, so each one's last place is taken to be rounded.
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
    let is_numeric = |case: &&Case| case.expected().iter().all(|it| it.value.as_str().is_none());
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
        found.options.rounded = true;
    }
    found
}
