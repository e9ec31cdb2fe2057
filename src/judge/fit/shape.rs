//! What an input or an answer looks like over the whole table.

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
            false if all(|text| text.chars().count() == 1) => Self::Character,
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

/// Whether a text is numbers with spaces or commas between, as a table may give a list.
pub fn is_spelt_list(value: &Value) -> bool {
    let text = value.to_string();
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    !value.is_list() && words.all(|word| number_or_list(word).is_some())
}

pub fn has_number(value: &Value) -> bool {
    value
        .as_list()
        .map_or(value.is_number(), |items| items.iter().any(has_number))
}
