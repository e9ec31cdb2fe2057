//! Telling a header from a case, and which columns are the inputs and the output.

use itertools::Itertools;

use super::notes::Notes;
use super::split::Split;
use super::words::{self, ASIDE, DATA, INPUT, OUTPUT, TITLE};
use super::{Row, cell};

/// Whether cells name an input and an output in so many words.
pub fn is_certain(cells: &[String]) -> bool {
    let Some(output) = cells.iter().skip(1).position(|it| is_named(it, OUTPUT)) else {
        return false;
    };
    let inputs = &cells[..=output];
    inputs.iter().any(|cell| is_named(cell, INPUT))
        && !inputs.iter().any(|cell| is_named(cell, OUTPUT))
}

/// Whether a cell is a short name with one of these words in it.
fn is_named(cell: &str, list: &str) -> bool {
    let is_quoted = cell.starts_with(['"', '\'']) && words::of(cell).count() > 1;
    // In a phrase, `in` and `out` are ordinary words.
    let is_alone = words::of(cell).nth(1).is_none();
    let is_telling = |word: &String| is_alone || !matches!(word.as_str(), "in" | "out");
    let mut words = words::of(cell).filter(is_telling);
    !is_quoted && words.any(|word| words::is_in(&word, list))
}

/// `Output`, then `Input`.
fn is_reversed(cells: &[String]) -> bool {
    matches!(cells, [first, second] if is_named(first, "output") && is_named(second, "input"))
}

/// A header in any part of a table, where a case could stand too.
fn is_plain(cells: &[String]) -> bool {
    is_certain(cells)
        && words::of(&cells[0]).count() <= 3
        && cells.iter().any(|cell| is_named(cell, "input"))
}

pub fn assign(splits: &[Split], notes: &mut Notes) -> Vec<Row> {
    // A spreadsheet's title has separators too.
    let is_title = |split: &&Split| {
        !is_certain(&split.cells) && !split.cells.iter().any(|it| cell::starts_with_value(it))
    };
    let titles = splits.iter().take(3).take_while(is_title).count();
    let is_titled = splits.get(titles).is_some_and(|it| is_plain(&it.cells));
    let (titles, splits) = splits.split_at(if is_titled { titles } else { 0 });
    titles
        .iter()
        .for_each(|title| notes.skip_in_doubt(title.line, "above the header"));

    let has_header = splits
        .first()
        .is_some_and(|first| starts_with_header(first, &splits[1..], notes));
    let mut columns: Option<Columns> = None;
    let mut rows = Vec::new();
    for (index, split) in splits.iter().enumerate() {
        let is_repeat = has_header && split.cells == splits[0].cells;

        if index == 0 && has_header || is_repeat || is_plain(&split.cells) {
            notes.skip(split.line, "header");
            columns = Some(Columns::named(split, notes));
        } else if split.cells.iter().all(|cell| cell == "..." || cell == "…") {
            notes.skip(split.line, "ellipsis");
        } else if split.line.is_blank() {
            let message =
                "a lone tab was read as a blank row; for two empty strings write \"\" in each cell";
            notes.warn(split.number, message);
        } else {
            rows.push(row(split, columns.as_ref(), notes));
        }
    }
    rows
}

fn starts_with_header(first: &Split, rest: &[Split], notes: &mut Notes) -> bool {
    let cells = &first.cells;
    if is_certain(cells) || is_reversed(cells) {
        return true;
    }
    let is_data = |cell: &str| cell::starts_with_value(cell) || words::truth(cell).is_some();
    let is_name =
        |cell: &String| !is_data(cell) && (cell.contains(char::is_alphabetic) || cell == "#");
    if !cells.iter().all(is_name) || rest.is_empty() {
        return false;
    }
    let differs_in_type = (0..cells.len().min(8)).any(|column| {
        let below = rest.iter().filter_map(|split| split.cells.get(column));
        let is_written = |cell: &&String| !cell.is_empty() && cell::placeholder(cell).is_none();
        let kinds = below.filter(is_written).map(|cell| is_data(cell));
        kinds.dedup().eq([true])
    });
    let is_known = |cell: &String| {
        [INPUT, OUTPUT, DATA]
            .iter()
            .any(|list| is_named(cell, list))
    };
    let is_variable = |cell: &String| {
        let is_plain = cell
            .chars()
            .all(|it| it.is_alphanumeric() || "(),[]<>_# ".contains(it));
        is_plain && words::of(cell).all(|word| word.chars().count() == 1)
    };
    let names_output = cells[1..].iter().any(|cell| is_named(cell, OUTPUT));
    let has_known_name = cells.iter().any(is_known);
    let stands_apart = first.is_set_off && rest.len() > 1 && !rest[0].is_set_off;
    let is_ruled_off = first.is_underlined && !(rest.len() > 1 && rest[0].is_underlined);
    if is_ruled_off
        || names_output
            && (is_known(&cells[0]) || is_variable(&cells[0]))
            && !is_named(&cells[0], OUTPUT)
        || differs_in_type
            && (has_known_name || stands_apart || rest.len() > 1 && cells.iter().all(is_variable))
    {
        return true;
    }
    let advice =
        "a header `input`, `output` above it makes it a case, and `# ` before it a comment";
    let is_header = differs_in_type && rest.len() > 1 || has_known_name && stands_apart;
    if is_header {
        notes.warn(first.number, format!("skipped as a header; {advice}"));
    } else if differs_in_type || has_known_name || stands_apart || is_capitalised_alone(first, rest)
    {
        let message = format!("read as a case, but it may be a header; {advice}");
        notes.warn(first.number, message);
    }
    is_header
}

fn is_capitalised_alone(first: &Split, rest: &[Split]) -> bool {
    let is_capitalised = |cell: &String| cell.starts_with(char::is_uppercase);
    let mut below = rest.iter().flat_map(|split| &split.cells);
    first.cells.iter().all(is_capitalised) && rest.len() > 1 && !below.any(is_capitalised)
}

struct Columns {
    count: usize,
    inputs: Vec<usize>,
    output: usize,
    /// The output's heading shows alternatives, as `a | b` or `a or b`.
    offers_choice: bool,
}

impl Columns {
    fn named(header: &Split, notes: &mut Notes) -> Self {
        let names = &header.cells;
        if is_reversed(names) {
            notes.guess(
                header.number,
                "by this header each row gives its output first",
            );
            return Self {
                count: 2,
                inputs: vec![1],
                output: 0,
                offers_choice: false,
            };
        }
        let is_aside = |column: &usize| {
            let name = names[*column].to_lowercase();
            let is_count = matches!(name.as_str(), "#" | "no" | "no." | "id" | "");
            let has_input_beside = names.get(1).is_some_and(|next| is_named(next, INPUT));
            let is_label = *column == 0 && (is_count || has_input_beside && is_named(&name, TITLE));
            is_label || is_named(&name, ASIDE) && !is_named(&name, OUTPUT)
        };
        let mut data: Vec<usize> = (0..names.len()).filter(|it| !is_aside(it)).collect();
        if data.len() < 2 {
            data = (0..names.len()).collect();
        }
        let outputs = (1..data.len()).filter(|&at| is_named(&names[data[at]], OUTPUT));
        let outputs: Vec<usize> = outputs.collect();
        if data.len() > 2 && outputs.len() != 1 {
            let which = if outputs.is_empty() {
                "last"
            } else {
                "first output"
            };
            let message = format!(
                "the {which} column was taken as the output; to choose, call just one `Output`"
            );
            notes.warn(header.number, message);
        }
        let at = outputs.first().copied().unwrap_or(data.len() - 1);
        let mut inputs = data[..at].to_vec();
        let called_input = |column: &usize| is_named(&names[*column], INPUT);
        if inputs.iter().any(called_input) && !inputs.iter().all(called_input) {
            inputs.retain(called_input);
            let message =
                "only the columns called `Input` were taken as inputs; call each input so";
            notes.warn(header.number, message);
        }
        let output = &names[data[at]];
        Self {
            count: names.len(),
            inputs,
            output: data[at],
            offers_choice: output.contains(" | ") || output.contains(" or "),
        }
    }
}

fn row(split: &Split, columns: Option<&Columns>, notes: &mut Notes) -> Row {
    let cells = &split.cells;
    let (inputs, output) = match columns {
        Some(columns) if (columns.output + 1..=columns.count).contains(&cells.len()) => {
            let inputs = columns.inputs.iter().map(|&column| cells[column].clone());
            (inputs.collect(), columns.output)
        }
        _ => {
            let last = cells.len() - 1;
            let last = last - usize::from(last > 1 && cell::is_comment(&cells[last]));
            if columns.is_some_and(|columns| columns.count != last + 1) {
                let message = "this row and the header differ in their columns, so its last was taken as the output; put quotes around a cell that holds the separator";
                notes.warn(split.number, message);
            } else if last > 1 {
                let message = "the last column was taken as the output, and the others as inputs";
                notes.guess(split.number, message);
            }
            (cells[..last].to_vec(), last)
        }
    };
    Row {
        line: split.number,
        inputs,
        output: cells[output].clone(),
        group: split.group,
        offers_choice: columns.is_some_and(|columns| columns.offers_choice),
    }
}
