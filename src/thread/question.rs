//! Finding the test table in a question.

use itertools::Itertools;

use super::blocks::Block;
use super::post::Post;
use crate::table::{Case, Kind, Layout, Options, Table, Warning};

const MAX_TRIED: usize = 40;

pub struct QuestionTable {
    pub text: String,
    /// The given options, and any that the question calls for.
    pub options: Options,
    pub table: Table,
}

impl QuestionTable {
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

/// Finds a question's table. Its tags may say that the challenge is a fixed output or a sequence.
pub fn table(post: &Post, tags: &[String], given: &Options) -> Option<QuestionTable> {
    let is_tagged = |tag: &str| given.kind.is_none() && tags.iter().any(|it| it == tag);
    let with_kind = |kind| Options {
        kind: Some(kind),
        ..given.clone()
    };
    let as_given = best(post, given);
    let is_clear =
        |found: &&QuestionTable| matches!(found.table.layout, Layout::Arrow | Layout::Blocks);
    let clear = as_given.as_ref().filter(is_clear);
    // If the cases are not the terms of a sequence, the task only uses one.
    let has_index =
        |case: &Case| matches!(&case.arguments[..], [only] if only.parse::<u64>().is_ok());
    let are_terms = |found: &QuestionTable| {
        found.table.cases.iter().all(has_index)
            && Table::read(&found.text, &with_kind(Kind::Sequence)).is_ok()
    };
    let is_sequence = is_tagged("sequence") && !is_tagged("decision-problem");
    let found = if is_tagged("kolmogorov-complexity") && clear.is_none() {
        best(post, &with_kind(Kind::Fixed))
    } else if is_sequence && clear.is_none_or(are_terms) {
        best(post, &with_kind(Kind::Sequence)).or(as_given)
    } else {
        as_given
    };
    found.map(with_tolerance)
}

/// Finds the cases anywhere in the post. For the other kinds, takes the block that holds the most.
fn best(post: &Post, options: &Options) -> Option<QuestionTable> {
    let found = |text: String, table| QuestionTable {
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
        let excerpt = Table::in_question(&text, &whole).ok()?.excerpt?;
        let text = excerpt.text.clone();
        let mut table = Table::read(&text, options).ok()?;
        // The doubt's line number is the question's, and means nothing in the stored table.
        let doubt = excerpt.doubt.clone().map(|it| Warning { line: 1, ..it });
        table.warnings.extend(doubt);
        table.excerpt = post.source.is_some().then_some(excerpt);
        return Some(found(text, table));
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
    let texts = post.blocks.iter().filter_map(code).take(MAX_TRIED);
    // Of equals the later wins, as test cases come last.
    let best = texts.filter_map(read).max_by_key(|(worth, _)| *worth);
    best.map(|(_, found)| found)
}

fn code(block: &Block) -> Option<&str> {
    match block {
        // Many questions end with a leaderboard's script.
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

/// Sets a tolerance if outputs have four decimals or more, since languages print long decimals
/// differently.
fn with_tolerance(mut found: QuestionTable) -> QuestionTable {
    let places = |number: &str| {
        let (_, decimals) = number.split_once('.')?;
        Some(decimals.bytes().take_while(u8::is_ascii_digit).count())
    };
    let is_numeric = |case: &&Case| case.expected().iter().all(|it| it.value.as_str().is_none());
    let cases = found.table.cases.iter().filter(is_numeric);
    let numbers = cases.flat_map(|case| case.output.split([',', ' ']));
    let fewest = numbers.filter_map(places).filter(|&it| it >= 4).min();
    let options = &mut found.options;
    if let Some(places) = fewest
        && options.tolerance.or(options.relative_tolerance).is_none()
    {
        options.tolerance = format!("1e-{}", places.min(6)).parse().ok();
        options.relative_tolerance = Some(1e-6);
        options.rounded = true;
    }
    found
}
