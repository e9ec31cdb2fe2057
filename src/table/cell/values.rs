//! Gives cells their values. A whole column is read in one way, because one cell cannot say whether
//! `1e3` is a number or hexadecimal, or whether `10` is ten or two digits.

use std::collections::HashSet;

use itertools::{Itertools, izip};

use super::{alternatives, notation, parts};
use crate::table::case::{Accepted, Case};
use crate::table::notes::{Doubt, Notes};
use crate::table::options::{Compare, Options, Spaces};
use crate::table::reading::CaseRow;
use crate::table::text::{mask, words};
use crate::value::{self, Value};

/// Bounds what the numbers of one column may grow to.
const MAX_BYTES: usize = 32 << 20;

/// How a column is read.
#[derive(Clone, Copy, PartialEq)]
enum ColumnType {
    /// Text, unless it is in quotes.
    Text,
    /// Text, or a list.
    Words,
    Values,
    /// Values, some in a post's own notation.
    Notation,
    /// As `Notation`, and round brackets hold a list, as their items differ in number.
    Tuples,
}

impl ColumnType {
    /// If `is_lenient`, a few cells may be words, such as `error`, without making the column text.
    fn of(cells: &[&str], is_lenient: bool) -> Self {
        let cells = || cells.iter().copied().filter(|it| !it.is_empty());
        let is_plain = |text: &str| match is_lenient {
            true => parts::is_value(parts::approximation(text).unwrap_or(text)),
            false => parts::is_values(text),
        };
        let (mut bytes, mut has_items, mut texts) = (0, false, Vec::new());
        for text in cells().filter(|it| !is_plain(it)) {
            match notation::rewritten(text).filter(|it| is_plain(it) && bytes < MAX_BYTES) {
                Some(plain) => {
                    bytes += plain.len();
                    has_items |= text.contains(|it: char| it.is_numeric() || "\"'".contains(it));
                }
                None => texts.push(text),
            }
        }
        // A list that is mistyped or abbreviated does not make text of the others.
        let is_slip = |text: &&str| {
            let is_word = words::prose(text) > 0 && !text.chars().all(|it| it.is_ascii_hexdigit());
            text.starts_with(['[', '"']) && text.contains([',', ' ']) || is_lenient && is_word
        };
        let is_round = |text: &str| in_round_brackets(text).is_some();
        let count = |text| Self::Notation.values(text).len();
        if texts.len() * 2 > cells().count() || !texts.iter().all(is_slip) || bytes >= MAX_BYTES {
            // Brackets are text, unless every cell that has them tries to be a list.
            let is_bracketed = |text: &&str| {
                text.contains(['[', ']'])
                    && !(text.starts_with(['[', '{'])
                        && text.contains(char::is_alphanumeric)
                        && !mask::nested(text).contains(['[', ']']))
            };
            let has_brackets = bytes > 0 && !has_items || texts.iter().any(is_bracketed);
            let is_quoted =
                |text: &str| text.len() > 2 && text.starts_with('"') && parts::is_value(text);
            match cells().filter(|it| is_quoted(it)).count() {
                // If strings are written in quotes, then a bare number is a number.
                quoted if quoted >= texts.len() => Self::Values,
                _ if has_brackets => Self::Text,
                _ => Self::Words,
            }
        } else if !is_lenient && cells().all(is_round) && !cells().map(count).all_equal() {
            Self::Tuples
        } else if has_items {
            Self::Notation
        } else if bytes > 0 {
            // Brackets that hold no items show a challenge about brackets.
            Self::Text
        } else {
            Self::Values
        }
    }

    /// The inputs that a cell holds.
    fn values(self, text: &str) -> Vec<Value> {
        let respelled = |text| value::read_several(&notation::rewritten(text)?);
        let tuple = || respelled(in_round_brackets(text)?).filter(|it| it.len() > 1);
        let values = match self {
            // Leading space in a block is part of a picture.
            _ if text.starts_with(' ') && !text.trim_start().starts_with('[') => None,
            Self::Text if !text.starts_with(['"', '\'']) => None,
            Self::Words if !text.starts_with(['"', '\'', '[']) => None,
            Self::Text | Self::Words | Self::Values => value::read_several(text),
            Self::Notation => value::read_several(text)
                .or_else(tuple)
                .or_else(|| respelled(text)),
            Self::Tuples => respelled(text),
        };
        values.unwrap_or_else(|| vec![Value::from(text)])
    }

    /// A cell as one value.
    fn value(self, text: &str) -> Value {
        let column = match self {
            Self::Notation | Self::Values if text.starts_with('(') => Self::Tuples,
            column => column,
        };
        let only = column.values(text).into_iter().exactly_one();
        only.unwrap_or_else(|_| Value::from(text))
    }
}

/// The inside of `(1, (2, 3))`, but not of `(1), (2)`.
fn in_round_brackets(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('(')?.strip_suffix(')')?;
    let mut depth = 0_isize;
    let mut depths = mask::quotes(inside).into_bytes().into_iter().map(|byte| {
        depth += isize::from(byte == b'(') - isize::from(byte == b')');
        depth
    });
    depths.all(|depth| depth >= 0).then_some(inside)
}

pub fn cases(rows: &[CaseRow], options: &Options, notes: &mut Notes) -> Vec<Case> {
    let (cells, are_single) = input_cells(rows, options, notes);
    let known: HashSet<&str> = rows.iter().map(|row| row.output.as_str()).collect();
    let accept = |row| alternatives::offered(row, &known, options, notes);
    let accepted = rows.iter().map(accept).collect_vec();
    let outputs = izip!(rows, &accepted).map(|(row, accept)| match accept.is_empty() {
        true => vec![row.output.as_str()],
        false => accept.iter().map(String::as_str).collect(),
    });
    let outputs = outputs.collect_vec();
    let mut output = ColumnType::of(&outputs.concat(), true);
    let mut columns = input_columns(&cells, options);
    // Where every output is its input written another way, the challenge is about the writing.
    if let [input] = &mut columns[..] {
        let given = cells.iter().map(|it| *it.first().unwrap_or(&""));
        let mut pairs = given.zip(rows.iter().map(|row| row.output.as_str()));
        let is_equal = |(a, b)| input.value(a) == output.value(b);
        let is_same = pairs.clone().all(is_equal);
        let has_notation = [*input, output].contains(&ColumnType::Notation);
        if !options.text
            && is_same
            && pairs.any(|(a, b)| a != b && (has_notation || input.value(a).is_number()))
        {
            match (*input, output) {
                (ColumnType::Values, ColumnType::Values) => {
                    notes.doubt(rows[0].line, Doubt::SameNumber)
                }
                (ColumnType::Values, _) => {}
                _ => *input = ColumnType::Text,
            }
            output = ColumnType::Text;
        }
    }
    let states_truth = |row: &CaseRow| {
        let agrees = row.group.is_some() && words::yes_or_no(&row.output) == row.group;
        agrees || words::truth(&row.output).is_some()
    };
    let is_about_truth = match options.compare {
        Some(compare) => compare == Compare::Truthy,
        None => rows.iter().all(states_truth),
    };
    let case = |(row, cells, accept, outputs): (&CaseRow, &Vec<&str>, &Vec<String>, Vec<&str>)| {
        let (mut arguments, mut written) = (Vec::new(), Vec::new());
        for (text, column) in cells.iter().zip(&columns) {
            let values = match are_single {
                true if text.starts_with('(') => vec![column.value(text)],
                true => column.values(text),
                false => inputs(text, *column, options),
            };
            written.extend(as_written(text, &values));
            arguments.extend(values.iter().map(Value::literal));
        }
        let answers = |text| answers(text, output, is_about_truth, options);
        Case {
            line: row.line,
            input: row.inputs.join(", "),
            output: row.output.clone(),
            accept: accept.clone(),
            arguments,
            written,
            answers: outputs.into_iter().flat_map(answers).dedup().collect(),
        }
    };
    izip!(rows, &cells, &accepted, outputs).map(case).collect()
}

/// Decides how each column of inputs is read.
fn input_columns(rows: &[Vec<&str>], options: &Options) -> Vec<ColumnType> {
    let mut columns: Vec<Vec<&str>> = Vec::new();
    for row in rows {
        columns.resize(columns.len().max(row.len()), Vec::new());
        for (column, text) in columns.iter_mut().zip(row) {
            match options.spaces {
                Some(_) => column.extend(parts::spaced(text)),
                None => column.push(text),
            }
        }
    }
    let of = |cells: &Vec<&str>| match ColumnType::of(cells, false) {
        // Words with spaces between them form no column, so each is read by itself.
        ColumnType::Text | ColumnType::Words
            if options.spaces.is_some() && cells.len() > rows.len() =>
        {
            ColumnType::Values
        }
        column => column,
    };
    columns.iter().map(of).collect()
}

/// The text of each input whose numbers would be printed otherwise, as `2/4` and `1.50` would.
fn as_written(text: &str, values: &[Value]) -> Vec<Option<String>> {
    if !text.contains(['.', '/']) || text.contains(['"', '\'']) {
        return vec![None; values.len()];
    }
    let text = in_round_brackets(text).unwrap_or(text);
    let mut parts = mask::split(text, ",");
    if parts.len() != values.len() {
        parts = parts::spaced(text).collect();
    }
    let bare = |text: &str| text.replace([' ', ',', '\n'], "");
    let written = |(part, value): (&str, &Value)| {
        let is_respelled = bare(part) != bare(&value.to_string());
        (is_respelled && value::read(part).as_ref() == Some(value)).then(|| part.to_owned())
    };
    parts.resize(values.len(), "");
    parts.into_iter().zip(values).map(written).collect()
}

/// Returns each row's input cells, split further if all rows split alike. The flag says that each
/// cell is exactly one input, as in `n = 3`.
fn input_cells<'a>(
    rows: &'a [CaseRow],
    options: &Options,
    notes: &mut Notes,
) -> (Vec<Vec<&'a str>>, bool) {
    let whole = |row: &'a CaseRow| row.inputs.iter().map(String::as_str).collect_vec();
    let named = |row: &'a CaseRow| {
        let pairs: Option<Vec<_>> = row.inputs.iter().map(|it| parts::named(it)).collect();
        Some(pairs?.into_iter().flatten().unzip::<_, _, Vec<_>, Vec<_>>())
    };
    if !options.text
        && let Some(named) = rows.iter().map(named).collect::<Option<Vec<_>>>()
        && let Ok(names) = named.iter().map(|it| &it.0).all_equal_value()
    {
        // `y=5` may be an equation.
        if matches!(names[..], ["x" | "y" | "X" | "Y"])
            && (rows.len() == 1 || !rows[0].inputs[0].contains(' '))
        {
            notes.doubt(rows[0].line, Doubt::Dropped);
        }
        return (named.into_iter().map(|it| it.1).collect(), true);
    }
    let spaced = |row| whole(row).into_iter().flat_map(parts::spaced).collect_vec();
    let is_even =
        options.spaces == Some(Spaces::Args) && rows.iter().map(|it| spaced(it).len()).all_equal();
    let cells = |row| if is_even { spaced(row) } else { whole(row) };
    (rows.iter().map(cells).collect(), false)
}

/// Whether every input cell splits into the same number of inputs, as `[1, 2] [3]` and `ab, 3` do.
/// `1 2` does not count, as it could be a list.
pub fn has_parts(rows: &[CaseRow]) -> bool {
    let count = |row: &CaseRow| {
        let text = row.inputs.iter().exactly_one().ok()?;
        let parts = parts::spaced(text).collect_vec();
        let is_value = |it: &&str| {
            parts::is_data(it) && !it.starts_with('(') && mask::split(it, ",").len() == 1
        };
        let are_values =
            parts.iter().any(|it| it.starts_with(['[', '"'])) && parts.iter().all(is_value);
        let is_word = |it: &&str| is_value(it) || !it.is_empty() && !it.contains([' ', ',', '(']);
        let are_words =
            rows.len() > 1 && parts == mask::split(text, ", ") && parts.iter().all(is_word);
        (parts.len() > 1 && (are_values || are_words)).then_some(parts.len())
    };
    let is_whole = |text: &String| parts::is_data(text) || parts::named(text).is_some();
    matches!(rows.iter().map(count).all_equal_value(), Ok(Some(_)))
        && !rows.iter().flat_map(|it| &it.inputs).all(is_whole)
}

fn inputs(text: &str, column: ColumnType, options: &Options) -> Vec<Value> {
    match options.spaces {
        _ if options.text => vec![Value::from(text)],
        Some(Spaces::Args) => items(text, column),
        Some(Spaces::List) => vec![spaced_list(text, column).unwrap_or_else(|| column.value(text))],
        None => column.values(text),
    }
}

/// The values that spaces, or commas, separate.
fn items(text: &str, column: ColumnType) -> Vec<Value> {
    parts::spaced(text)
        .flat_map(|it| column.values(it))
        .collect()
}

/// Makes a list of a line's items, or a list of lists of several lines. Returns `None` if the text
/// is a list already.
fn spaced_list(text: &str, column: ColumnType) -> Option<Value> {
    let list = |text: &str| Value::list(items(text, column)).ok();
    match column.value(text) {
        value if value.is_list() => None,
        _ if text.contains('\n') && !parts::is_value(text) => {
            Value::list(text.lines().map(list).collect::<Option<_>>()?).ok()
        }
        _ => list(text),
    }
}

/// Returns the outputs that one cell accepts.
fn answers(
    text: &str,
    column: ColumnType,
    is_about_truth: bool,
    options: &Options,
) -> Vec<Accepted> {
    let says_truthy = || words::mentions(text, "truthy falsy falsey truthey");
    if let Some(truth) = words::yes_or_no(text).filter(|_| is_about_truth || says_truthy()) {
        return vec![Accepted::truth(text, truth)];
    }
    let value = match parts::approximation(text) {
        Some(number) => ColumnType::Values.value(number),
        None => column.value(text),
    };
    let mut answers = vec![Accepted::new(text, &value)];
    // An entry may print a list as the table does.
    if value.is_list() && text.contains(['(', '{']) && !parts::is_value(text) {
        answers.push(Accepted::new(text, &Value::from(text)));
    }
    // With `--spaces list`, an output with spaces passes as a list too.
    if options.spaces == Some(Spaces::List) && words::truth(text).is_none() {
        answers
            .extend(spaced_list(text, ColumnType::Values).map(|list| Accepted::new(text, &list)));
    }
    answers
}
