//! What an input or an answer looks like over the whole table.

use itertools::Itertools;

use crate::challenge::forms::InputKind;
use crate::challenge::languages::Types;
use crate::judge::output_text::{is_separator, number_or_list, words};
use crate::value::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum ValueShape {
    /// No value was seen, as among the items of empty lists.
    Unseen,
    Integer,
    /// For integers beyond 32 bits.
    Long,
    Float,
    Character,
    Text,
    List(Box<ValueShape>),
}

impl ValueShape {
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

    /// The types that this shape may have in a language, each with a cost for how unlikely it is.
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

/// Every kind of input that these values belong to.
pub fn sorts(values: &[Value]) -> Vec<InputKind> {
    let shape = ValueShape::of(values);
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
        ValueShape::List(items) => Some(&**items),
        _ => None,
    };
    let sorts = [
        (
            InputKind::Integer,
            matches!(shape, ValueShape::Integer | ValueShape::Long),
        ),
        (InputKind::Float, shape == ValueShape::Float),
        (
            InputKind::Character,
            shape == ValueShape::Character && !has_empty,
        ),
        (InputKind::Text, shape == ValueShape::Text || has_empty),
        (
            InputKind::Digits,
            shape == ValueShape::Text && is_spelt && !has_separator,
        ),
        (InputKind::Picture, has_rows),
        (
            InputKind::Numerals,
            shape == ValueShape::Text && is_spelt && has_separator,
        ),
        (InputKind::Words, shape == ValueShape::Text && has_separator),
        (InputKind::List, items.is_some() && is_even),
        (InputKind::Ragged, items.is_some() && !is_even),
        (
            InputKind::Symbols,
            items.is_some()
                && is_even
                && atoms.iter().all(|it| it.1.to_string().chars().count() == 1),
        ),
        (
            InputKind::Pair,
            values
                .iter()
                .all(|it| it.as_list().is_some_and(|items| items.len() == 2)),
        ),
        (InputKind::Texts, items == Some(&ValueShape::Text)),
        (
            InputKind::Grid,
            matches!(items, Some(ValueShape::List(_))) && is_even,
        ),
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
    !value.is_list()
        && words(&text).all(|word| word.parse::<f64>().is_ok() || number_or_list(word).is_some())
}

pub fn has_number(value: &Value) -> bool {
    value
        .as_list()
        .map_or(value.is_number(), |items| items.iter().any(has_number))
}
