//! From lines to cases, with no advice yet.

use itertools::Itertools;

use super::case::Case;
use super::cell::{join, parts, typing};
use super::choose::{Choice, checks, choose};
use super::notes::{Doubt, Notes};
use super::options::{Kind, Layout, Named, Options, Spaces};
use super::reading::{Reading, Row};
use super::text::{Line, Look, tidy};
use super::{jsonl, kinds};
use crate::error::Error;
use crate::value;

pub struct Outcome {
    pub layout: Layout,
    pub cases: Vec<Case>,
    pub notes: Notes,
    /// The chosen reading, where there was a choice.
    pub reading: Option<Reading>,
    pub rival: Option<Reading>,
    /// Skipping every line would cost little more.
    pub is_guess: bool,
    /// How the inputs were parted, if that was a guess.
    pub spaces: Option<Spaces>,
}

pub fn read(mut lines: Vec<Line>, options: &Options) -> Result<Outcome, Error> {
    if let Some(message) = options.contradiction() {
        return Err(Error::new(message));
    }
    let mut notes = Notes::default();
    lines.retain(|line| {
        let is_chosen = options.lines.is_none_or(|it| it.contains(line.number));
        if !is_chosen {
            notes.skip(line.number, line.text(), "outside the chosen lines");
        }
        is_chosen
    });
    let (kind, given) = (options.kind(), options.given_layout());
    let is_list = kind != Kind::Cases && !kinds::is_table(&lines, options);
    let is_jsonl = given.map_or_else(|| jsonl::fits(&lines), |layout| layout == Layout::Jsonl);
    if kind != Kind::Fixed && !is_jsonl {
        tidy::tidy(&mut lines, &mut notes);
    }
    let mut outcome = Outcome {
        layout: Layout::Plain,
        cases: Vec::new(),
        notes,
        reading: None,
        rival: None,
        is_guess: false,
        spaces: None,
    };
    let notes = &mut outcome.notes;
    outcome.cases = match kind {
        Kind::Fixed => kinds::fixed(&lines)?,
        Kind::Sequence if is_list => kinds::terms(&lines, options, notes)?,
        Kind::Random if is_list => kinds::outcomes(&lines, options, notes),
        _ if is_jsonl => {
            outcome.layout = Layout::Jsonl;
            jsonl::read(&lines, notes)?
        }
        _ => chosen(&join::long_values(&lines), options, &mut outcome)?,
    };
    let Outcome { cases, notes, .. } = &mut outcome;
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
    Ok(outcome)
}

fn chosen(lines: &[Line], options: &Options, outcome: &mut Outcome) -> Result<Vec<Case>, Error> {
    if options.layout == Some(Layout::Plain) {
        return Err(Error::new(
            "the `plain` layout has no inputs, so it needs a --kind",
        ));
    }
    let is_free = !options.has_shape();
    let is_sound = |Choice { best, ceiling, .. }: &Choice| {
        let layout = best.reading.layout;
        best.price < *ceiling || layout.is_marked() || layout == Layout::Sentences
    };
    let choice = choose(lines, options)?.filter(|it| !is_free || is_sound(it));
    let choice = choice.ok_or_else(|| refusal(lines, options))?;
    outcome.is_guess = is_free && choice.is_guess();
    let Choice { best, rival, .. } = choice;
    if let Some(fault) = best.reading.fault {
        return Err(fault);
    }
    for row in &best.reading.rows {
        for cell in row.cells().filter(|it| it.starts_with("[[")) {
            value::read_within_limits(cell).map_err(|it| Error::new(it).on_line(row.line))?;
        }
    }
    let notes = &mut outcome.notes;
    for (at, why) in best.skipped {
        notes.skip(lines[at].number, lines[at].text(), why);
    }
    for (line, doubt) in best.doubts {
        if is_free || !matches!(doubt, Doubt::Columns | Doubt::RunsOn | Doubt::Joined) {
            notes.doubt(line, doubt);
        }
    }
    let cases = typed(&best.reading.rows, options, outcome);
    checks::counts(&cases, options, &mut outcome.notes);
    outcome.layout = best.reading.layout;

    (outcome.reading, outcome.rival) = (Some(best.reading), rival.filter(|_| is_free));
    Ok(cases)
}

/// Gives the cells their values. The input that the user has shown is one list if the others differ
/// in length, and makes text of the others if it is text.
fn typed(rows: &[Row], options: &Options, outcome: &mut Outcome) -> Vec<Case> {
    let (mut options, notes) = (options.clone(), &mut outcome.notes);
    let is_open = options.spaces.is_none() && !options.text;
    let is_bare = |row: &Row| matches!(&row.inputs[..], [only] if !only.starts_with(['"', '\'']));
    let has_parts = is_open && typing::has_parts(rows);
    if has_parts && options.is_stored {
        // A folder's entries may rely on getting one input.
        notes.doubt(rows[0].line, Doubt::Whole);
    } else if has_parts {
        if !parts::spaced(&rows[0].inputs[0]).any(parts::is_data) {
            notes.doubt(rows[0].line, Doubt::Parted);
        }
        (options.spaces, outcome.spaces) = (Some(Spaces::Args), Some(Spaces::Args));
    } else if is_open && options.first_input.is_some() && rows.iter().all(is_bare) {
        let cases = typing::cases(rows, &options, &mut Notes::default());
        options.text =
            matches!(&cases[0].arguments[..], [only] if only.starts_with('"') && only.len() > 2);
        let is_ragged = !cases.iter().map(|it| it.arguments.len()).all_equal();
        options.spaces = (is_ragged && !options.text).then_some(Spaces::List);
    }
    typing::cases(rows, &options, notes)
}

fn refusal(lines: &[Line], options: &Options) -> Error {
    let is_text = |line: &&Line| line.is_content() || line.look() == Look::Sentence;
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
