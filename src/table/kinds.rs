//! Challenges whose text is no plain table: one fixed output, a sequence, or random outputs.

use indexmap::IndexMap;
use itertools::Itertools;

use super::case::{Answer, Case};
use super::cell::{parts, typing};
use super::error::{Error, excerpt};
use super::jsonl;
use super::notes::Notes;
use super::options::{Layout, Options};
use super::propose::separator::Separator;
use super::reading::Row;
use super::text::{Line, Look, mask, words};
use crate::value::Value;

/// The most terms of a sequence, and the most answers of a random case.
const MAX_ITEMS: usize = 1000;

/// The whole text is the output of one case with no input.
pub fn fixed(lines: &[Line]) -> Result<Vec<Case>, Error> {
    if lines.iter().all(Line::is_blank) {
        return Err(Error::new("no cases: the output is empty"));
    }
    let text = lines.iter().map(Line::text).join("\n");
    let case = Case::new(1, &[], Answer::of(&Value::from(text.as_str())));
    Ok(vec![Case {
        output: text,
        ..case
    }])
}

/// Whether the text has inputs beside its outputs.
pub fn is_table(lines: &[Line], options: &Options) -> bool {
    let content = || content(lines);
    let most_have = |separator: Separator| {
        let rows = content().filter(|line| separator.marks(line).is_some_and(|it| it.1 <= 2));
        rows.count() * 2 > content().count()
    };
    let separators = [
        Separator::Arrow,
        Separator::Colon,
        Separator::Equals,
        Separator::Bar,
    ];
    let counts_up = || {
        let pair = |line: &Line| {
            line.text()
                .split_whitespace()
                .collect_tuple()
                .and_then(|(n, _)| n.parse::<i64>().ok())
        };
        let numbers: Vec<Option<i64>> = content().map(pair).skip_while(Option::is_none).collect();
        numbers.len() > 2
            && numbers
                .iter()
                .tuple_windows()
                .all(|(a, b)| a.is_some() && a.and_then(|a| a.checked_add(1)) == *b)
    };
    if let Some(layout) = options.given_layout() {
        return layout != Layout::Plain;
    }
    options.has_shape()
        || jsonl::fits(lines)
        || separators.into_iter().any(most_have)
        || counts_up()
}

fn content(lines: &[Line]) -> impl Iterator<Item = &Line> {
    lines
        .iter()
        .filter(|line| !line.is_blank() && aside(line).is_none())
}

/// Why a line is no item of a list.
fn aside(line: &Line) -> Option<&'static str> {
    match line.look() {
        Look::Rule => Some("rule"),
        Look::Comment if !line.text().trim_start().starts_with('(') => Some("comment"),
        Look::Heading
            if line.text().trim_end().ends_with(':')
                || words::mentions(line.text(), words::TITLE) =>
        {
            Some("heading")
        }
        Look::Ellipsis => Some("ellipsis"),
        _ => None,
    }
}

/// Terms with commas, spaces or line breaks between, in brackets or not.
pub fn terms(lines: &[Line], options: &Options, notes: &mut Notes) -> Result<Vec<Case>, Error> {
    skip_the_rest(lines, notes);
    let mut texts: Vec<(usize, &str)> = content(lines)
        .map(|it| (it.number, it.text().trim()))
        .collect();
    let whole = texts.iter().map(|it| it.1).join(" ");
    let is_one_list = whole.starts_with(['[', '{', '('])
        && mask::nested(&whole).chars().all(|it| it == mask::HIDDEN);
    if is_one_list && let Some(last) = texts.len().checked_sub(1) {
        texts[0].1 = &texts[0].1[1..];
        texts[last].1 = &texts[last].1[..texts[last].1.len() - 1];
    }
    let mut rows = Vec::new();
    for (line, text) in texts {
        let gaps = mask::runs(&mask::nested(text), |it| {
            it == ',' || it == ';' || it.is_whitespace()
        });
        let terms = mask::between(text, gaps).into_iter();
        let terms = terms.map(|it| text[it].trim_end_matches(['.', '…']));
        let row = |term: &str| Row {
            line,
            output: term.to_owned(),
            ..Row::default()
        };
        rows.extend(
            terms
                .filter(|it| !it.is_empty() && *it != "etc")
                .take(MAX_ITEMS + 1)
                .map(row),
        );
        if rows.len() > MAX_ITEMS {
            break;
        }
    }
    let is_value = |row: &&Row| parts::is_data(&row.output);
    if rows.iter().filter(is_value).count() * 2 > rows.len()
        && let Some(odd) = rows.iter().find(|row| !is_value(row))
    {
        let term = excerpt(&odd.output);
        let message = format!(
            "`{term}` is unlike the other terms; put it in quotes, or start its line with `# `"
        );
        return Err(Error::new(message).on_line(odd.line));
    }
    Ok(typing::cases(&rows, options, notes))
}

/// Gives the terms the inputs 1, 2, 3 and so on.
pub fn number_terms(cases: &mut [Case]) -> Result<(), Error> {
    if !(2..=MAX_ITEMS).contains(&cases.len()) {
        return Err(Error::new(format!(
            "a sequence has from 2 to {MAX_ITEMS} terms"
        )));
    }
    let index = |case: &Case| {
        case.arguments
            .iter()
            .exactly_one()
            .ok()?
            .parse::<i64>()
            .ok()
    };
    let first = index(&cases[0]);
    for (count, case) in (0..).zip(cases) {
        let is_next = first.is_some() && index(case) == first.and_then(|it| it.checked_add(count));
        if !is_next && !case.arguments.is_empty() {
            let message = "a sequence's inputs count up by one, and this one does not; remove the case, or leave out --kind";
            return Err(Error::new(message).on_line(case.line));
        }
        case.input = (count + 1).to_string();
        case.arguments = vec![case.input.clone()];
    }
    Ok(())
}

/// The outputs that are allowed, one on each line or all on one.
pub fn outcomes(lines: &[Line], options: &Options, notes: &mut Notes) -> Vec<Case> {
    skip_the_rest(lines, notes);
    let row = |line: &Line, text: &str| Row::new(line, Vec::new(), text.trim().to_owned());
    let rows: Vec<Row> = match content(lines).exactly_one() {
        Ok(line) => {
            let parts = parts::alternatives(line.text().trim()).unwrap_or(vec![line.text()]);
            let parts = parts.into_iter().flat_map(|it| mask::split(it, ","));
            parts
                .filter(|it| !it.is_empty())
                .map(|text| row(line, text))
                .collect()
        }
        Err(lines) => lines.map(|line| row(line, line.text())).collect(),
    };
    typing::cases(&rows, options, notes)
}

/// Makes one case of those with the same inputs.
pub fn merge_outcomes(cases: Vec<Case>) -> Result<Vec<Case>, Error> {
    let mut merged: IndexMap<Vec<String>, Case> = IndexMap::new();
    for mut case in cases {
        if case.accept.is_empty() {
            case.accept.push(case.output.clone());
        }
        let line = case.line;
        let first = merged
            .entry(case.arguments.clone())
            .or_insert_with(|| Case {
                accept: Vec::new(),
                answers: Vec::new(),
                ..case.clone()
            });
        first.accept.extend(case.accept);
        first.answers.extend(case.answers);
        if first.accept.len() > MAX_ITEMS {
            return Err(
                Error::new(format!("a case has at most {MAX_ITEMS} answers")).on_line(line),
            );
        }
    }
    let finish = |case: Case| Case {
        output: case.accept.iter().unique().join(" or "),
        accept: case.accept.iter().unique().cloned().collect(),
        answers: case
            .answers
            .iter()
            .unique_by(|it| &it.text)
            .cloned()
            .collect(),
        ..case
    };
    Ok(merged.into_values().map(finish).collect())
}

fn skip_the_rest(lines: &[Line], notes: &mut Notes) {
    for line in lines {
        aside(line).inspect(|why| notes.skip(line.number, line.text(), why));
    }
}
