//! What an input or an answer looks like over the whole table.

use itertools::Itertools;

use crate::challenge::forms::Sort;
use crate::challenge::languages::Types;
use crate::judge::reading::{is_separator, number_or_list};
use crate::value::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// No value was seen, as among the items of empty lists.
    Unseen,
    Integer,
    /// Beyond 32 bits.
    Long,
    Float,
    Character,
    Text,
    List(Box<Shape>),
}

impl Shape {
    pub fn of<'a>(values: impl IntoIterator<Item = &'a Value>) -> Self {
        let values: Vec<&Value> = values.into_iter().collect();
        if values.iter().any(|value| value.as_list().is_some()) {
            let items = values
                .iter()
                .flat_map(|value| value.as_list().unwrap_or_default());
            return Self::List(Box::new(Self::of(items.collect::<Vec<_>>())));
        }
        let printed: Vec<String> = values.iter().map(ToString::to_string).collect();
        let all = |is_so: fn(&str) -> bool| printed.iter().all(|text| is_so(text));
        match values.iter().all(|value| value.is_number()) {
            _ if values.is_empty() => Self::Unseen,
            true if all(|text| text.parse::<i32>().is_ok()) => Self::Integer,
            true if all(|text| !text.contains(['.', '/'])) => Self::Long,
            true => Self::Float,
            // A case may leave the character out.
            false if all(|text| text.chars().count() <= 1) && !all(str::is_empty) => {
                Self::Character
            }
            false => Self::Text,
        }
    }

    /// The shape within all of the lists.
    pub fn atom(&self) -> &Self {
        match self {
            Self::List(items) => items.atom(),
            atom => atom,
        }
    }

    pub fn is_textual(&self) -> bool {
        matches!(self.atom(), Self::Character | Self::Text)
    }

    /// Its types in a language, each with how unlikely it is.
    pub fn types(&self, types: &Types) -> Vec<(usize, String)> {
        let ranked = |names: &[&[String]]| names.concat().into_iter().enumerate().collect();
        match self {
            Self::Unseen | Self::Integer => ranked(&[&types.integer]),
            Self::Long => ranked(&[&types.long]),
            Self::Float => ranked(&[&types.float]),
            Self::Character => ranked(&[&types.character, &types.text]),
            Self::Text => ranked(&[&types.text]),
            Self::List(items) => {
                let lists = itertools::iproduct!(
                    items.types(types).into_iter().take(6),
                    types.list.iter().enumerate()
                );
                let filled = lists.map(|((cost, item), (rank, list))| {
                    let boxed = types.boxed.get(&item).unwrap_or(&item);
                    (
                        cost + rank,
                        list.replace("$item", &item).replace("$Item", boxed),
                    )
                });
                let mut filled: Vec<_> = filled.collect();
                filled.sort_by_key(|(cost, _)| *cost);
                filled
            }
        }
    }
}

/// All that these values are, as the table of forms asks.
pub fn sorts(values: &[Value]) -> Vec<Sort> {
    let shape = Shape::of(values);
    let texts = || values.iter().filter_map(Value::as_str);
    let has_empty = texts().any(str::is_empty);
    let has_separator = texts().any(|it| it.contains(is_separator));
    let is_spelt = values.iter().all(is_spelt_list);
    let atoms = values
        .iter()
        .filter(|it| it.is_list())
        .flat_map(|it| atoms(it, 0))
        .collect_vec();
    let is_even = atoms.iter().map(|it| it.0).all_equal();
    let has_rows = texts().any(|text| text.contains('\n'));
    let items = match &shape {
        Shape::List(items) => Some(&**items),
        _ => None,
    };
    let sorts = [
        (Sort::Integer, matches!(shape, Shape::Integer | Shape::Long)),
        (Sort::Float, shape == Shape::Float),
        (Sort::Character, shape == Shape::Character && !has_empty),
        (Sort::Text, shape == Shape::Text || has_empty),
        (
            Sort::Digits,
            shape == Shape::Text && is_spelt && !has_separator,
        ),
        (Sort::Picture, has_rows),
        (
            Sort::Numerals,
            shape == Shape::Text && is_spelt && has_separator,
        ),
        (Sort::Words, shape == Shape::Text && has_separator),
        (Sort::List, items.is_some() && is_even),
        (Sort::Ragged, items.is_some() && !is_even),
        (
            Sort::Symbols,
            items.is_some()
                && is_even
                && atoms.iter().all(|it| it.1.to_string().chars().count() == 1),
        ),
        (
            Sort::Pair,
            values
                .iter()
                .all(|it| it.as_list().is_some_and(|items| items.len() == 2)),
        ),
        (Sort::Texts, items == Some(&Shape::Text)),
        (Sort::Grid, matches!(items, Some(Shape::List(_))) && is_even),
    ];
    sorts
        .into_iter()
        .filter_map(|(sort, is_so)| is_so.then_some(sort))
        .collect()
}

/// The numbers and texts within a value, each with its depth.
fn atoms(value: &Value, depth: usize) -> Vec<(usize, &Value)> {
    match value.as_list() {
        Some(items) => items
            .iter()
            .flat_map(|item| atoms(item, depth + 1))
            .collect(),
        None => vec![(depth, value)],
    }
}

/// Whether a text is numbers with spaces or commas between, as a table may give a list.
fn is_spelt_list(value: &Value) -> bool {
    let text = value.to_string();
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    !value.is_list()
        && words.all(|word| word.parse::<f64>().is_ok() || number_or_list(word).is_some())
}

pub fn has_number(value: &Value) -> bool {
    value
        .as_list()
        .map_or(value.is_number(), |items| items.iter().any(has_number))
}
