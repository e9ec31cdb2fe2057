//! The forms in which an input can be passed. Each is one row, which serves an entry's `forms` key,
//! `fit` and `post`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::unknown;
use crate::value::{self, Value};

pub struct Form {
    pub name: &'static str,
    /// The words that follow "Takes the input" in a post.
    pub phrase: &'static str,
    /// Gives the arguments that a value becomes. A value that the form does not suit is left alone.
    pub apply: fn(&Value) -> Vec<Value>,
    /// The kinds of input on which `fit` tries the form. Each has two costs, which say how unusual
    /// that is for an entry that takes values, and for one that takes text: 0 is usual, and 4 rare.
    pub suits: &'static [(InputKind, usize, usize)],
}

/// A kind of input. One input may be of several kinds.
#[derive(Clone, Copy, PartialEq)]
pub enum InputKind {
    Integer,
    Float,
    Character,
    Text,
    /// Text of several lines.
    Picture,
    /// Text of one number.
    Digits,
    /// Text of numbers with spaces or commas between.
    Numerals,
    /// Text with spaces in it.
    Words,
    /// A list whose items are all nested equally deeply.
    List,
    /// Any other list, whose nesting a layout would lose.
    Ragged,
    /// A list, at any depth, of single characters or digits.
    Symbols,
    /// A list that always has two items.
    Pair,
    Texts,
    Grid,
}

/// The cost of a form that is too unusual to try.
pub const NEVER: usize = 99;

use InputKind::{
    Character, Digits, Float, Grid, Integer, List, Numerals, Pair, Picture, Ragged, Symbols, Text,
    Texts, Words,
};

pub static FORMS: &[Form] = &[
    Form {
        name: "plain",
        phrase: "",
        apply: |value| vec![value.clone()],
        suits: &[],
    },
    Form {
        name: "text",
        phrase: "as text",
        apply: |value| vec![atoms(value, &text)],
        suits: &[(Integer, 1, NEVER), (Float, 2, NEVER), (List, 4, NEVER)],
    },
    Form {
        name: "quoted",
        phrase: "in quotes",
        apply: |value| vec![text(value.literal())],
        suits: &[
            (Character, NEVER, 1),
            (Text, NEVER, 1),
            (List, 4, NEVER),
            (Ragged, 2, NEVER),
        ],
    },
    // This changes no value. It only stops the quotes that a language would add.
    Form {
        name: "bare",
        phrase: "without quotes",
        apply: |value| vec![value.clone()],
        suits: &[],
    },
    Form {
        name: "characters",
        phrase: "as a list of characters",
        apply: |value| vec![atoms(value, &|it| list(it.chars().map(text)))],
        suits: &[(Text, 1, 3), (Texts, 1, 3), (Integer, 3, NEVER)],
    },
    Form {
        name: "codes",
        phrase: "as code points",
        apply: |value| vec![atoms(value, &|it| list(it.chars().map(code)))],
        suits: &[(Character, 1, NEVER), (Text, 2, 4), (Texts, 4, NEVER)],
    },
    Form {
        name: "digits",
        phrase: "as a list of digits",
        apply: |value| vec![deeply(value, &digits)],
        suits: &[(Integer, 2, 3), (Digits, 2, 3)],
    },
    Form {
        name: "split",
        phrase: "as a list",
        apply: |value| vec![atoms(value, &split)],
        suits: &[(Numerals, 0, 1), (Words, 2, 4)],
    },
    Form {
        name: "rows",
        phrase: "as a list of lines",
        apply: |value| vec![atoms(value, &|it| list(it.split('\n').map(text)))],
        suits: &[(Picture, 1, 2)],
    },
    Form {
        name: "joined",
        phrase: "joined into text",
        apply: |value| vec![joined(value)],
        suits: &[(Symbols, 2, 2)],
    },
    Form {
        name: "words",
        phrase: "with spaces between the items",
        apply: |value| vec![laid_out(value, " ")],
        suits: &[(List, 3, 0)],
    },
    Form {
        name: "commas",
        phrase: "with commas between the items",
        apply: |value| vec![laid_out(value, ",")],
        suits: &[(List, 4, 2)],
    },
    Form {
        name: "lines",
        phrase: "with an item on each line",
        apply: |value| vec![lines(value)],
        suits: &[(Texts, 1, 1)],
    },
    Form {
        name: "spread",
        phrase: "as separate items",
        apply: |value| value.as_list().map_or(vec![value.clone()], <[_]>::to_vec),
        suits: &[(List, 1, 1), (Ragged, 1, 1)],
    },
    Form {
        name: "spread-backwards",
        phrase: "as separate items, the last first",
        apply: |value| {
            value
                .as_list()
                .map_or(vec![value.clone()], |it| it.iter().rev().cloned().collect())
        },
        suits: &[(Pair, 2, 2)],
    },
    Form {
        name: "with-length",
        phrase: "followed by its length",
        apply: |value| [value.clone()].into_iter().chain(length(value)).collect(),
        suits: &[(List, 3, NEVER), (Text, 4, NEVER)],
    },
    Form {
        name: "length-first",
        phrase: "after its length",
        apply: |value| length(value).into_iter().chain([value.clone()]).collect(),
        suits: &[(List, 4, 1)],
    },
    Form {
        name: "with-size",
        phrase: "followed by its height and width",
        apply: |value| [vec![value.clone()], size(value)].concat(),
        suits: &[(Grid, 3, NEVER), (Texts, 4, NEVER)],
    },
    Form {
        name: "flat-with-size",
        phrase: "row after row, followed by its height and width",
        apply: |value| [vec![rows_in_turn(value)], size(value)].concat(),
        suits: &[(Grid, 4, NEVER)],
    },
];

impl Form {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let names = || FORMS.iter().map(|form| form.name).collect_vec();
        let form = FORMS.iter().find(|form| form.name == name);
        form.ok_or_else(|| unknown("form", name, &names()))
    }
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Form {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// The changes to one input, in order: `"rows characters"`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Forms(pub Vec<&'static Form>);

impl Forms {
    pub fn apply(&self, value: &Value) -> Vec<Value> {
        let step = |values: Vec<Value>, form: &&Form| values.iter().flat_map(form.apply).collect();
        self.0.iter().fold(vec![value.clone()], step)
    }
}

impl TryFrom<String> for Forms {
    type Error = String;

    fn try_from(names: String) -> Result<Self, String> {
        // Each form can multiply the input's size.
        const MOST: usize = 4;
        let forms: Vec<_> = names.split_whitespace().map(Form::named).try_collect()?;
        match forms.len() > MOST {
            true => Err(format!("at most {MOST} forms can apply to an input")),
            false => Ok(Self(forms)),
        }
    }
}

impl From<Forms> for String {
    fn from(forms: Forms) -> Self {
        match forms.0.is_empty() {
            true => "plain".into(),
            false => forms.0.iter().map(|form| form.name).join(" "),
        }
    }
}

pub fn text(text: impl ToString) -> Value {
    Value::from(text.to_string().as_str())
}

/// A list too deep to be a value is shown as an ellipsis, which is no case's answer.
pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
    Value::list(items.into_iter().collect()).unwrap_or_else(|_| text("…"))
}

/// The same positions, counted from another number.
pub fn shifted(value: &Value, by: i64) -> Value {
    match value {
        _ if by == 0 => value.clone(),
        Value::Int(position) => Value::from(position.saturating_add(by)),
        _ => value.as_list().map_or(value.clone(), |items| {
            list(items.iter().map(|it| shifted(it, by)))
        }),
    }
}

fn deeply(value: &Value, change: &dyn Fn(&Value) -> Value) -> Value {
    match value.as_list() {
        Some(items) => list(items.iter().map(|item| deeply(item, change))),
        None => change(value),
    }
}

/// Changes each number and text, as it is printed.
fn atoms(value: &Value, change: &dyn Fn(String) -> Value) -> Value {
    deeply(value, &|atom| change(atom.to_string()))
}

fn code(character: char) -> Value {
    Value::from(character as usize)
}

fn digits(atom: &Value) -> Value {
    let digit = |character: char| Some(Value::from(character.to_digit(10)? as usize));
    let digits: Option<Vec<Value>> = atom.to_string().chars().map(digit).collect();
    digits.map_or(atom.clone(), list)
}

fn split(whole: String) -> Value {
    let item = |word: &str| {
        let decimal = crate::table::plain_decimal(word);
        let read = value::read(decimal.as_deref().unwrap_or(word));
        read.filter(|it| it.as_str().is_none())
            .unwrap_or_else(|| text(word))
    };
    let words = |line: &str| {
        list(
            line.split([' ', '\t', ','])
                .filter(|it| !it.is_empty())
                .map(item),
        )
    };
    match whole.contains('\n') {
        true => list(whole.lines().map(words)),
        false => words(&whole),
    }
}

fn joined(value: &Value) -> Value {
    match value.as_list() {
        Some(rows) if value.is_nested() => list(rows.iter().map(joined)),
        Some(items) => text(items.iter().join("")),
        None => value.clone(),
    }
}

/// Items with `between` them, and rows on lines of their own.
fn laid_out(value: &Value, between: &str) -> Value {
    let gap = if value.is_nested() { "\n" } else { between };
    let laid = |items: &[Value]| text(items.iter().map(|item| laid_out(item, between)).join(gap));
    value.as_list().map_or(value.clone(), laid)
}

fn lines(value: &Value) -> Value {
    let laid = |rows: &[Value]| text(rows.iter().map(|row| laid_out(row, " ")).join("\n"));
    value.as_list().map_or(value.clone(), laid)
}

fn rows_in_turn(value: &Value) -> Value {
    let rows = value.as_list().filter(|_| value.is_nested());
    let items = |rows: &[Value]| list(rows.iter().filter_map(Value::as_list).flatten().cloned());
    rows.map_or(value.clone(), items)
}

fn length(value: &Value) -> Option<Value> {
    let characters = || Some(value.as_str()?.chars().count());
    value
        .as_list()
        .map(<[_]>::len)
        .or_else(characters)
        .map(Value::from)
}

fn size(value: &Value) -> Vec<Value> {
    let both = |rows: &[Value]| {
        let width = rows.first().and_then(length).unwrap_or(Value::from(0_i64));
        vec![Value::from(rows.len()), width]
    };
    value.as_list().map_or(Vec::new(), both)
}
