//! Tables with each output below its input: bare, or as a shell or REPL shows them.

use itertools::Itertools;

use super::error::Error;
use super::lines::{self, Line, Place};
use super::notes::Notes;
use super::options::Layout;
use super::row::Row;
use super::separator::{self, SPACED_ARROW};
use super::{cell, words};

/// The paragraphs that may hold cases, and the lines around them.
fn paragraphs(lines: &[Line]) -> (Vec<&[Line]>, Vec<&Line>) {
    let (mut kept, mut around) = (Vec::new(), Vec::new());
    for paragraph in lines::paragraphs(lines) {
        let is_around = |line: &&Line| {
            let is_title = matches!(words::skip_reason(line), Some("heading" | "comment"));
            line.place == Place::OutsideFence || is_title && words::is_prose(&line.text, 1)
        };
        let (titles, rest) = paragraph.split_at(paragraph.iter().take_while(is_around).count());
        around.extend(titles);
        kept.extend((!rest.is_empty()).then_some(rest));
    }
    (kept, around)
}

/// A line of one stroke, which may divide cases or an input from its output.
fn is_divider(line: &Line) -> bool {
    let text = line.text.trim();
    words::is_rule(text) && text.starts_with(['-', '=', '_', '─']) && text.chars().all_equal()
}

/// How the lines fall into cases.
enum Cases<'a> {
    /// An input, then its output, and so on.
    Halves(Vec<&'a [Line]>),
    /// Each holds an input and its output.
    Wholes(Vec<&'a [Line]>),
}

/// The cases, if rules stand between them or between their halves.
fn ruled<'a>(paragraphs: &[&'a [Line]]) -> Option<Cases<'a>> {
    let (mut runs, mut dividers) = (Vec::new(), Vec::new());
    let by_kind =
        |paragraph: &&'a [Line]| paragraph.chunk_by(|a, b| is_divider(a) == is_divider(b));
    let mut divider = "";
    for run in paragraphs.iter().flat_map(by_kind) {
        if is_divider(&run[0]) {
            divider = run[0].text.trim();
        } else {
            dividers.extend((!runs.is_empty()).then_some(divider));
            runs.push(run);
            divider = "";
        }
    }
    // A picture may end in a rule.
    let only_ends = |paragraph: &&[Line]| {
        paragraph.split_last().is_some_and(|(last, rest)| {
            !(rest.iter().any(is_divider) || rest.is_empty() && is_divider(last))
        })
    };
    if paragraphs.iter().all(only_ends) {
        return None;
    }
    let every_other = |from| dividers.iter().skip(from).step_by(2).all_equal_value().ok();
    match (every_other(0).filter(|it| !it.is_empty())?, every_other(1)) {
        (inner, Some(outer)) if inner != outer => {
            (runs.len() % 2 == 0).then_some(Cases::Halves(runs))
        }
        _ => (dividers.iter().all_equal() && runs.iter().all(|run| run.len() > 1))
            .then_some(Cases::Wholes(runs)),
    }
}

fn cases<'a>(paragraphs: Vec<&'a [Line]>) -> Cases<'a> {
    let inputs_stand_alone = paragraphs.len() > 3
        && paragraphs.len().is_multiple_of(2)
        && paragraphs.iter().step_by(2).all(|it| it.len() == 1);
    match (ruled(&paragraphs), &paragraphs[..]) {
        (Some(cases), _) => cases,
        _ if inputs_stand_alone => Cases::Halves(paragraphs),
        (_, [only]) => Cases::Wholes(only.chunks(2).collect()),
        _ => Cases::Wholes(paragraphs),
    }
}

/// The 6 of each case's last line, `total = 6`, if all have the same name.
fn named_outputs<'a>(cases: &[&'a [Line]]) -> Option<Vec<&'a str>> {
    let named = |line: &'a Line| {
        let (name, value) = line.text.split_once(['=', ':'])?;
        (words::is_prose(name, 1) && cell::is_value(value.trim()))
            .then_some((name.trim(), value.trim()))
    };
    let last = |case: &&'a [Line]| named(case.last().filter(|_| case.len() > 1)?);
    let (names, values): (Vec<&str>, Vec<&str>) = cases.iter().map(last).collect::<Option<_>>()?;
    (names.len() > 1 && names.iter().all_equal()).then_some(values)
}

/// Whether a rule or a name sets each output apart from its input.
pub fn has_marked_outputs(lines: &[Line]) -> bool {
    let (paragraphs, _) = paragraphs(lines);
    match ruled(&paragraphs) {
        Some(Cases::Halves(_)) => true,
        Some(Cases::Wholes(cases)) => named_outputs(&cases).is_some(),
        None => named_outputs(&paragraphs).is_some(),
    }
}

/// An input that plainly ends where it does, so that nothing below it is an empty output.
fn is_closed(line: &Line) -> bool {
    line.text.trim().starts_with(['"', '\'', '[']) && cell::is_value(line.text.trim())
}

pub fn alternates(lines: &[Line]) -> bool {
    let (paragraphs, _) = paragraphs(lines);
    let is_divided = paragraphs.len() > 1 || ruled(&paragraphs).is_some();
    match cases(paragraphs) {
        Cases::Halves(_) => true,
        Cases::Wholes(cases) => {
            let lone: Vec<_> = cases.iter().filter(|case| case.len() == 1).collect();
            is_divided
                && lone.len() * 2 < cases.len()
                && lone.iter().all(|case| is_closed(&case[0]))
        }
    }
}

/// Blank lines or rules divide the cases. Without them, each pair of lines is one.
pub fn read_alternating(lines: &[Line], notes: &mut Notes) -> Result<Vec<Row>, Error> {
    let (paragraphs, around) = paragraphs(lines);
    around.iter().for_each(|line| notes.skip(line, "text"));
    if ruled(&paragraphs).is_some() {
        let rules = paragraphs
            .iter()
            .copied()
            .flatten()
            .filter(|it| is_divider(it));
        rules.for_each(|line| notes.skip(line, "rule"));
    }
    let row = |(input, output): (&[Line], &[Line])| {
        let margin = input
            .iter()
            .chain(output)
            .map(Line::indent)
            .min()
            .unwrap_or(0);
        Row::new(
            input[0].number,
            vec![text(input, margin)],
            text(output, margin),
        )
    };
    let has_paragraphs = paragraphs.len() > 1;
    let cases = match cases(paragraphs) {
        Cases::Halves(halves) => return Ok(halves.into_iter().tuples().map(row).collect()),
        Cases::Wholes(cases) => cases,
    };
    if let Some(outputs) = named_outputs(&cases) {
        let named = |(case, output): (&[Line], &str)| Row {
            output: output.to_owned(),
            ..row((&case[..case.len() - 1], &[]))
        };
        return Ok(cases.into_iter().zip(outputs).map(named).collect());
    }
    // A grid is more often followed by its one-line result than a line by a grid.
    let is_grid_first = |case: &&[Line]| {
        let width = |line: &Line| line.text.chars().count();
        let runs = case.iter().map(width).dedup_with_count().map(|run| run.0);
        case.len() < 3 || runs.eq([case.len() - 1, 1])
    };
    let has_tall_inputs = cases.iter().all(is_grid_first);
    let halves = |case: &[Line]| match case {
        [only] if !has_paragraphs || !is_closed(only) => {
            let message = "this input has no output below it; for an empty one write \"\"";
            Err(Error::new(message).on_line(only.number))
        }
        _ if has_tall_inputs && case.len() > 1 => Ok(row(case.split_at(case.len() - 1))),
        _ => Ok(row(case.split_at(1))),
    };
    cases.into_iter().map(halves).collect()
}

fn text(lines: &[Line], margin: usize) -> String {
    lines::block(lines.iter().map(|line| line.text.as_str()), margin)
}

/// What was typed after a prompt.
fn typed(line: &Line) -> Option<&str> {
    let text = line.text.trim();
    let prompts = [">>> ", "$ ", "> ", "% ", "?- ", "ghci> "];
    let typed = prompts.iter().find_map(|prompt| text.strip_prefix(prompt));
    let program = text.trim_start_matches(['>', '$']);
    typed.or(program.starts_with("./").then_some(program))
}

pub fn is_transcript(content: &[&Line]) -> bool {
    let prompts = || content.iter().filter(|line| typed(line).is_some());
    let is_row = |line: &&Line| {
        let command = typed(line).unwrap_or_default();
        separator::strength(Layout::Arrow, command) == SPACED_ARROW || command.starts_with(':')
    };
    let count = prompts().count();
    let is_answered = count * 2 <= content.len() + 1 && (count > 1 || content.len() == 2);
    typed(content[0]).is_some() && is_answered && !prompts().any(is_row)
}

pub fn read_transcript(lines: &[Line], notes: &mut Notes) -> Vec<Row> {
    let mut rows = Vec::new();
    for run in lines.chunk_by(|_, next| typed(next).is_none()) {
        let Some(command) = typed(&run[0]) else {
            run.iter()
                .for_each(|line| notes.skip(line, "before the first prompt"));
            continue;
        };
        let shown = run.iter().take_while(|line| line.place == run[0].place);
        let (own, after) = run.split_at(shown.count());
        after
            .iter()
            .for_each(|line| notes.skip(line, "outside the code fence"));
        let is_shell =
            run[0].text.trim_start().starts_with(['$', '%']) || command.starts_with("./");
        let input = if is_shell {
            arguments(command)
        } else {
            command
        };
        let output = text(&own[1..], run[0].indent());
        rows.push(Row::new(run[0].number, vec![input.to_owned()], output));
    }
    rows
}

/// What a shell command gives its program: `3 4` in `./sum 3 4`, `python sum.py 3 4` and `echo 3 4 | sum`.
fn arguments(command: &str) -> &str {
    if let Some((echoed, _)) = command
        .strip_prefix("echo ")
        .and_then(|it| it.rsplit_once('|'))
    {
        return echoed.trim();
    }
    let (program, rest) = command.split_once(' ').unwrap_or((command, ""));
    let (script, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let is_script = script
        .split_once('.')
        .is_some_and(|(_, it)| it.starts_with(char::is_alphabetic));
    if is_script && !program.starts_with("./") {
        after.trim()
    } else {
        rest.trim()
    }
}
