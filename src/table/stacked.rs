//! Tables with each output below its input: bare, or as a shell or REPL shows them.

use itertools::Itertools;

use super::lines::{self, Line, Place};
use super::notes::Notes;
use super::separator::{self, SPACED_ARROW};
use super::{Error, Layout};
use super::{Row, words};

/// The paragraphs that may hold cases, and the lines around them.
fn paragraphs(lines: &[Line]) -> (Vec<&[Line]>, Vec<&Line>) {
    let (mut kept, mut around) = (Vec::new(), Vec::new());
    for paragraph in lines::paragraphs(lines) {
        let is_around = |line: &&Line| {
            let is_title = matches!(words::harmless(line), Some("heading" | "comment"));
            line.place == Place::OutsideFence || is_title && words::is_prose(&line.text, 1)
        };
        let (titles, rest) = paragraph.split_at(paragraph.iter().take_while(is_around).count());
        around.extend(titles);
        kept.extend((!rest.is_empty()).then_some(rest));
    }
    (kept, around)
}

pub fn alternates(lines: &[Line]) -> bool {
    let (paragraphs, _) = paragraphs(lines);
    paragraphs.len() > 1 && paragraphs.iter().all(|paragraph| paragraph.len() > 1)
}

/// Each paragraph is an input and its output. Without blank lines, each pair of lines is.
pub fn read_alternating(lines: &[Line], notes: &mut Notes) -> Result<Vec<Row>, Error> {
    let (mut cases, around) = paragraphs(lines);
    around.iter().for_each(|line| notes.skip(line, "text"));
    if let [only] = cases[..] {
        cases = only.chunks(2).collect();
    }
    // A grid is more often followed by its one-line result than a line by a grid.
    let is_grid_first = |case: &&[Line]| {
        let width = |line: &Line| line.text.chars().count();
        let runs = case.iter().map(width).dedup_with_count().map(|run| run.0);
        case.len() < 3 || runs.eq([case.len() - 1, 1])
    };
    let has_tall_inputs = cases.iter().all(is_grid_first);
    let row = |case: &[Line]| {
        if case.len() < 2 {
            return Err(Error::new("this input has no output below it").on_line(case[0].number));
        }
        let (input, output) = case.split_at(if has_tall_inputs { case.len() - 1 } else { 1 });
        let margin = case.iter().map(Line::indent).min().unwrap_or(0);
        let [input, output] = [input, output].map(|side| text(side, margin));
        Ok(Row::new(case[0].number, vec![input], output))
    };
    cases.into_iter().map(row).collect()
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
