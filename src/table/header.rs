//! Telling a header from a case, and which columns are the inputs and the output.

use itertools::Itertools;

use super::cell;
use super::names::{are_input_and_output, are_output_then_input, are_unmistakable, has_word};
use super::notes::Notes;
use super::row::Row;
use super::split::Split;
use super::words::{self, ASIDE, DATA, INPUT, OUTPUT, TITLE};

pub fn assign(splits: &[Split], notes: &mut Notes) -> Vec<Row> {
    // A spreadsheet's title has separators too.
    let is_title = |split: &&Split| {
        !are_input_and_output(&split.cells)
            && !split.cells.iter().any(|it| cell::starts_with_value(it))
    };
    let titles = splits.iter().take(3).take_while(is_title).count();
    let is_titled = splits
        .get(titles)
        .is_some_and(|it| are_unmistakable(&it.cells));
    let (titles, splits) = splits.split_at(if is_titled { titles } else { 0 });
    titles
        .iter()
        .for_each(|title| notes.skip_with_warning(title.line, "above the header"));

    let has_header = splits
        .first()
        .is_some_and(|first| starts_with_header(first, &splits[1..], notes));
    let mut columns: Option<Roles> = None;
    let mut rows = Vec::new();
    let narrowest = splits.iter().map(|split| split.cells.len()).min();
    for (index, split) in splits.iter().enumerate() {
        let is_repeat = has_header && split.cells == splits[0].cells;

        if index == 0 && has_header || is_repeat || are_unmistakable(&split.cells) {
            notes.skip(split.line, "header");
            columns = Some(Roles::named(split, notes));
        } else if split.cells.iter().all(|cell| cell == "..." || cell == "…") {
            notes.skip(split.line, "ellipsis");
        } else if split.line.text.trim_matches([',', ';', ' ']).is_empty()
            && split.cells.iter().all(String::is_empty)
        {
            notes.skip(split.line, "empty row");
        } else if split.line.is_blank() {
            let message =
                "a lone tab was read as a blank row; for two empty strings write \"\" in each cell";
            notes.warn(split.number, message);
        } else {
            rows.push(row(split, columns.as_ref(), narrowest, notes));
        }
    }
    rows
}

pub fn starts_with_header(first: &Split, rest: &[Split], notes: &mut Notes) -> bool {
    let cells = &first.cells;
    if are_input_and_output(cells) || are_output_then_input(cells) {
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
            .any(|list| has_word(cell, list))
    };
    let is_variable = |cell: &String| {
        let is_plain = cell
            .chars()
            .all(|it| it.is_alphanumeric() || "(),[]<>_# ".contains(it));
        is_plain && words::of(cell).all(|word| word.chars().count() == 1)
    };
    let names_output = cells[1..].iter().any(|cell| has_word(cell, OUTPUT));
    let has_known_name = cells.iter().any(is_known);
    let stands_apart = first.is_above_blank_line && rest.len() > 1 && !rest[0].is_above_blank_line;
    let is_ruled_off = first.is_underlined && !(rest.len() > 1 && rest[0].is_underlined);
    if is_ruled_off
        || names_output
            && (is_known(&cells[0]) || is_variable(&cells[0]))
            && !has_word(&cells[0], OUTPUT)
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

/// What each column holds.
struct Roles {
    count: usize,
    inputs: Vec<usize>,
    output: usize,
    /// The output's heading shows alternatives, as `a | b` or `a or b`.
    offers_choice: bool,
}

impl Roles {
    /// How many cells a row must have. Notes may be missing from its end.
    fn needed(&self) -> usize {
        self.output.max(self.inputs.last().copied().unwrap_or(0)) + 1
    }

    fn named(header: &Split, notes: &mut Notes) -> Self {
        let names = &header.cells;
        let is_output_first = names.len() > 2
            && (0..names.len())
                .filter(|&at| has_word(&names[at], "output"))
                .eq([0]);
        if is_output_first || are_output_then_input(names) {
            notes.warn_of_shape(
                header.number,
                "by this header each row gives its output first",
            );
            return Self {
                count: names.len(),
                inputs: (1..names.len())
                    .filter(|&at| !has_word(&names[at], ASIDE))
                    .collect(),
                output: 0,
                offers_choice: false,
            };
        }
        let is_aside = |column: &usize| {
            let name = names[*column].to_lowercase();
            let is_count = matches!(name.as_str(), "#" | "no" | "no." | "id" | "");
            let has_input_beside = names.get(1).is_some_and(|next| has_word(next, INPUT));
            let is_label = *column == 0 && (is_count || has_input_beside && has_word(&name, TITLE));
            is_label || has_word(&name, ASIDE) && !has_word(&name, OUTPUT)
        };
        let mut data: Vec<usize> = (0..names.len()).filter(|it| !is_aside(it)).collect();
        if data.len() < 2 {
            data = (0..names.len()).collect();
        }
        let outputs = (1..data.len()).filter(|&at| has_word(&names[data[at]], OUTPUT));
        let outputs: Vec<usize> = outputs.collect();
        if data.len() > 2 && outputs.len() != 1 {
            let which = if outputs.is_empty() {
                "last"
            } else {
                "first output"
            };
            let message = format!(
                "the {which} column was taken as the output; to choose, call just one `Output`, or use --pattern"
            );
            notes.warn(header.number, message);
        }
        let at = outputs.first().copied().unwrap_or(data.len() - 1);
        let mut inputs = data[..at].to_vec();
        let called_input = |column: &usize| has_word(&names[*column], INPUT);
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

fn row(split: &Split, columns: Option<&Roles>, narrowest: Option<usize>, notes: &mut Notes) -> Row {
    let cells = &split.cells;
    let (inputs, output) = match columns {
        Some(columns) if (columns.needed()..=columns.count).contains(&cells.len()) => {
            let inputs = columns.inputs.iter().map(|&column| cells[column].clone());
            (inputs.collect(), columns.output)
        }
        _ => {
            let last = cells.len() - 1;
            // Words in a column that other rows lack are a note on the value before them.
            let is_note = Some(last) == narrowest
                && cell::starts_with_value(&cells[last - 1])
                && words::is_prose(&cells[last], 2);
            let last = last - usize::from(last > 1 && (is_note || cell::is_comment(&cells[last])));
            if columns.is_some_and(|columns| columns.count != last + 1) {
                let message = "this row and the header differ in their columns, so its last was taken as the output; put quotes around a cell that holds the separator";
                notes.warn(split.number, message);
            } else if last > 1 {
                let message = "the last column was taken as the output, and the others as inputs";
                notes.warn_of_shape(split.number, message);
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
