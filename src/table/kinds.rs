//! Reads the challenges that need no inputs: one fixed output, a sequence, or random outputs.

use indexmap::IndexMap;
use itertools::Itertools;

use super::case::{Accepted, Case};
use super::cell::{alternatives, parts, values};
use super::jsonl;
use super::notes::{Notes, Skip};
use super::options::{Layout, Options};
use super::propose::separator::Separator::{self, Arrow, Bar, Colon, Equals};
use super::reading::CaseRow;
use super::tally::{counts_up, most};
use super::text::{Line, LineKind, mask, words};
use crate::error::{Error, excerpt};
use crate::value::Value;

/// The most terms of a sequence, and the most answers of a random case.
const MAX_ITEMS: usize = 1000;

/// The whole text is the output of one case with no input.
pub fn fixed(lines: &[Line]) -> Result<Vec<Case>, Error> {
    if lines.iter().all(Line::is_blank) {
        return Err(Error::new("no cases: the output is empty"));
    }
    let text = lines.iter().map(Line::text).join("\n");
    let case = Case::new(1, &[], Accepted::of(&Value::from(text.as_str())));
    Ok(vec![Case {
        output: text,
        ..case
    }])
}

/// Whether the text has inputs beside its outputs.
pub fn is_table(lines: &[Line], options: &Options) -> bool {
    let content = || content(lines);
    let most_have = |separator: Separator| {
        most(content(), |line| {
            separator.marks(line).is_some_and(|it| it.1 <= 2)
        })
    };
    let pairs = content().map(|line| line.text().split_whitespace().collect_array());
    let firsts = pairs.map(|pair| pair.map_or("", |[first, _]| first));
    let firsts = firsts.skip_while(|it| !parts::is_value(it));
    if let Some(layout) = options.given_layout() {
        return layout != Layout::Plain;
    }
    options.has_shape()
        || jsonl::fits(lines)
        || [Arrow, Colon, Equals, Bar].into_iter().any(most_have)
        || firsts.clone().count() > 2 && counts_up(firsts)
}

fn content(lines: &[Line]) -> impl Iterator<Item = &Line> + Clone {
    let written = lines.iter().filter(|line| !line.is_blank());
    written.filter(|line| skip_reason(line).is_none())
}

/// Says why a line is not part of a list of outputs, or returns `None` if it is part of it.
fn skip_reason(line: &Line) -> Option<Skip> {
    match line.kind() {
        LineKind::Rule => Some(Skip::Rule),
        LineKind::Comment if !line.text().trim_start().starts_with('(') => Some(Skip::Comment),
        LineKind::Heading
            if line.text().trim_end().ends_with(':')
                || words::mentions(line.text(), words::TITLE) =>
        {
            Some(Skip::Heading)
        }
        LineKind::Ellipsis => Some(Skip::Ellipsis),
        _ => None,
    }
}

/// Reads the terms of a sequence. Commas, spaces or line breaks separate them.
pub fn terms(lines: &[Line], options: &Options, notes: &mut Notes) -> Result<Vec<Case>, Error> {
    note_skipped(lines, notes);
    let texts = content(lines).map(Line::trimmed).join("\n");
    let is_one_list = texts.starts_with(['[', '{', '(']) && mask::is_whole(&texts);
    let texts = if is_one_list {
        &texts[1..texts.len() - 1]
    } else {
        &texts
    };
    let mut rows = Vec::new();
    for (line, text) in content(lines).zip(texts.lines()) {
        let is_term = |it: char| !it.is_whitespace() && !",;".contains(it);
        for term in mask::runs(&mask::nested(text), is_term) {
            let term = text[term].trim_end_matches(['.', '…']);
            if !matches!(term, "" | "etc") && rows.len() <= MAX_ITEMS {
                rows.push(CaseRow::new(line, &[], term, 0));
            }
        }
    }
    let is_value = |row: &CaseRow| parts::is_data(&row.output);
    if most(&rows, is_value)
        && let Some(odd) = rows.iter().find(|row| !is_value(row))
    {
        let term = excerpt(&odd.output);
        let message = format!(
            "`{term}` is unlike the other terms; put it in quotes, or start its line with `# `"
        );
        return Err(Error::new(message).on_line(odd.line));
    }
    Ok(values::cases(&rows, options, notes))
}

/// Gives the terms the inputs 1, 2, 3 and so on.
pub fn number_terms(cases: &mut [Case]) -> Result<(), Error> {
    if !(2..=MAX_ITEMS).contains(&cases.len()) {
        return Err(Error::new(format!(
            "a sequence has from 2 to {MAX_ITEMS} terms"
        )));
    }
    let is_next = |(a, b): &(&Case, &Case)| {
        let inputs = [a, b].map(|it| it.arguments.join(", "));
        b.arguments.is_empty() || counts_up(inputs.iter().map(String::as_str))
    };
    if let Some((_, case)) = cases.iter().tuple_windows().find(|it| !is_next(it)) {
        let message = "a sequence's inputs count up by one, and this one does not; remove the case, or leave out --kind";
        return Err(Error::new(message).on_line(case.line));
    }
    for (count, case) in cases.iter_mut().enumerate() {
        case.input = (count + 1).to_string();
        case.arguments = vec![case.input.clone()];
    }
    Ok(())
}

/// Reads the outputs that a random challenge allows, one on each line or all on one.
pub fn outcomes(lines: &[Line], options: &Options, notes: &mut Notes) -> Vec<Case> {
    note_skipped(lines, notes);
    let row = |line: &Line, text: &str| CaseRow::new(line, &[], text.trim(), 0);
    let rows: Vec<CaseRow> = match content(lines).exactly_one() {
        Ok(line) => {
            let parts = alternatives::split(line.text().trim()).unwrap_or(vec![line.text()]);
            let parts = parts.into_iter().flat_map(|it| mask::split(it, ","));
            parts
                .filter(|it| !it.is_empty())
                .map(|text| row(line, text))
                .collect()
        }
        Err(lines) => lines.map(|line| row(line, line.text())).collect(),
    };
    values::cases(&rows, options, notes)
}

/// Merges the cases that have the same inputs into one, which accepts all their outputs.
pub fn merge_outcomes(cases: Vec<Case>) -> Result<Vec<Case>, Error> {
    let mut groups: IndexMap<Vec<String>, Vec<Case>> = IndexMap::new();
    for mut case in cases {
        if case.accept.is_empty() {
            case.accept.push(case.output.clone());
        }
        groups.entry(case.arguments.clone()).or_default().push(case);
    }
    let merge = |group: Vec<Case>| {
        let accept = group.iter().flat_map(|it| &it.accept);
        let answers = group.iter().flat_map(|it| &it.answers);
        if accept.clone().count() > MAX_ITEMS {
            let message = format!("a case has at most {MAX_ITEMS} answers");
            return Err(Error::new(message).on_line(group[0].line));
        }
        Ok(Case {
            output: accept.clone().unique().join(" or "),
            accept: accept.unique().cloned().collect(),
            answers: answers.unique_by(|it| &it.text).cloned().collect(),
            ..group[0].clone()
        })
    };
    groups.into_values().map(merge).collect()
}

fn note_skipped(lines: &[Line], notes: &mut Notes) {
    for line in lines {
        if let Some(why) = skip_reason(line) {
            notes.skip(line.number, line.text(), why);
        }
    }
}
