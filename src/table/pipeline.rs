//! Runs the steps from lines to cases. Doubts are only noted here, and `warnings` words them.

use itertools::Itertools;

use super::case::Case;
use super::cell::{multiline, parts, values};
use super::choose::{Cheapest, checks, choose};
use super::notes::{Doubt, Notes, Skip};
use super::options::{Kind, Layout, Named, Options, Spaces};
use super::reading::{CaseRow, Reading};
use super::text::{Line, LineKind, tidy};
use super::{jsonl, kinds};
use crate::error::Error;
use crate::value;

pub struct Parsed {
    pub layout: Layout,
    pub cases: Vec<Case>,
    pub notes: Notes,
    /// The chosen reading, where there was a choice.
    pub reading: Option<Reading>,
    pub rival: Option<Reading>,
    /// The reading is a guess, as skipping every line would cost little more.
    pub is_guess: bool,
    /// How the input cells were split, if that was guessed.
    pub spaces: Option<Spaces>,
}

pub fn run(mut lines: Vec<Line>, options: &Options) -> Result<Parsed, Error> {
    if let Some(message) = options.contradiction() {
        return Err(Error::new(message));
    }
    let mut notes = Notes::default();
    lines.retain(|line| {
        let is_chosen = options.lines.is_none_or(|it| it.contains(line.number));
        if !is_chosen {
            notes.skip(line.number, line.text(), Skip::OutsideRange);
        }
        is_chosen
    });
    let (kind, given) = (options.kind(), options.given_layout());
    let is_list = kind != Kind::Cases && !kinds::is_table(&lines, options);
    let is_jsonl = given.map_or_else(|| jsonl::fits(&lines), |layout| layout == Layout::Jsonl);
    if kind != Kind::Fixed && !is_jsonl {
        tidy::tidy(&mut lines, &mut notes);
    }
    let mut parsed = Parsed {
        layout: Layout::Plain,
        cases: Vec::new(),
        notes,
        reading: None,
        rival: None,
        is_guess: false,
        spaces: None,
    };
    let notes = &mut parsed.notes;
    parsed.cases = match kind {
        Kind::Fixed => kinds::fixed(&lines)?,
        Kind::Sequence if is_list => kinds::terms(&lines, options, notes)?,
        Kind::Random if is_list => kinds::outcomes(&lines, options, notes),
        _ if is_jsonl => {
            parsed.layout = Layout::Jsonl;
            jsonl::read(&lines, notes)?
        }
        _ => cases_of_cheapest(&multiline::join(&lines), options, &mut parsed)?,
    };
    let Parsed { cases, notes, .. } = &mut parsed;
    if cases.is_empty() {
        return Err(Error::new("no cases: the table is empty"));
    }
    match kind {
        Kind::Sequence => kinds::number_terms(cases)?,
        Kind::Random => *cases = kinds::merge_outcomes(std::mem::take(cases))?,
        Kind::Cases | Kind::Fixed => checks::contradictions(cases, notes),
    }
    if kind != Kind::Fixed {
        checks::comparison(cases, options, notes);
    }
    Ok(parsed)
}

fn cases_of_cheapest(
    lines: &[Line],
    options: &Options,
    parsed: &mut Parsed,
) -> Result<Vec<Case>, Error> {
    if options.layout == Some(Layout::Plain) {
        return Err(Error::new(
            "the `plain` layout has no inputs, so it needs a --kind",
        ));
    }
    let is_guessed = !options.has_shape();
    let is_sound = |Cheapest { best, ceiling, .. }: &Cheapest| {
        let layout = best.reading.layout;
        best.price < *ceiling || layout.is_marked() || layout == Layout::Sentences
    };
    let choice = choose(lines, options)?.filter(|it| !is_guessed || is_sound(it));
    let choice = choice.ok_or_else(|| refusal(lines, options))?;
    parsed.is_guess = is_guessed && choice.is_guess();
    let Cheapest { best, rival, .. } = choice;
    if let Some(fault) = best.reading.fault {
        return Err(fault);
    }
    for row in &best.reading.rows {
        for cell in row.cells().filter(|it| it.starts_with("[[")) {
            value::read_within_limits(cell).map_err(|it| Error::new(it).on_line(row.line))?;
        }
    }
    let notes = &mut parsed.notes;
    for (at, why) in best.skipped {
        notes.skip(lines[at].number, lines[at].text(), why);
    }
    for (line, doubt) in best.doubts {
        if is_guessed || !matches!(doubt, Doubt::Columns | Doubt::RunsOn | Doubt::Joined) {
            notes.doubt(line, doubt);
        }
    }
    let cases = typed(&best.reading.rows, options, parsed);
    checks::counts(&cases, options, &mut parsed.notes);
    parsed.layout = best.reading.layout;
    parsed.reading = Some(best.reading);
    parsed.rival = rival.filter(|_| is_guessed);
    Ok(cases)
}

/// Gives the cells their values, guessing `--spaces` or `--text` where neither is given.
fn typed(rows: &[CaseRow], options: &Options, parsed: &mut Parsed) -> Vec<Case> {
    let (mut options, notes) = (options.clone(), &mut parsed.notes);
    let is_open = options.spaces.is_none() && !options.text;
    let is_bare =
        |row: &CaseRow| matches!(&row.inputs[..], [only] if !only.starts_with(['"', '\'']));
    let has_parts = is_open && values::has_parts(rows);
    if has_parts && options.is_stored {
        // The folder's entries may expect one input, so the cell is only warned about.
        notes.doubt(rows[0].line, Doubt::Whole);
    } else if has_parts {
        if !parts::spaced(&rows[0].inputs[0]).any(parts::is_data) {
            notes.doubt(rows[0].line, Doubt::Parted);
        }
        (options.spaces, parsed.spaces) = (Some(Spaces::Args), Some(Spaces::Args));
    } else if is_open && options.first_input.is_some() && rows.iter().all(is_bare) {
        // If the given input is text, so are the others. If their lengths differ, each is a list.
        let cases = values::cases(rows, &options, &mut Notes::default());
        options.text =
            matches!(&cases[0].arguments[..], [only] if only.starts_with('"') && only.len() > 2);
        let is_ragged = !cases.iter().map(|it| it.arguments.len()).all_equal();
        options.spaces = (is_ragged && !options.text).then_some(Spaces::List);
    }
    values::cases(rows, &options, notes)
}

fn refusal(lines: &[Line], options: &Options) -> Error {
    let is_text = |line: &&Line| line.is_content() || line.kind() == LineKind::Sentence;
    let Some(line) = lines.iter().find(is_text) else {
        return Error::new("no cases: the table is empty");
    };
    let message = match options.given_layout() {
        _ if options.first_input.is_some() => "no cases: no reading starts with that input and output; copy both cells just as they stand".to_owned(),
        Some(Layout::Pattern) => "no cases: nothing in the table fits the pattern".to_owned(),
        Some(layout) => format!("no cases found in the `{}` layout", layout.name()),
        None => "no cases found: nothing here sets an input apart from its output; write `input -> output`, or show the first case with --first-input and --first-output".to_owned(),
    };
    Error::new(message).on_line(line.number)
}
