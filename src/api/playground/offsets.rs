//! Places in a text, as Rust and as the page count them.

use serde_json::{Value as Json, json};

use crate::syntax::Span;

/// Turns byte offsets into those of JavaScript, which counts in UTF-16, and back.
pub struct Offsets(Vec<usize>);

impl Offsets {
    pub fn new(text: &str) -> Self {
        let each_unit = |(at, it): (usize, char)| std::iter::repeat_n(at, it.len_utf16());
        Self(
            text.char_indices()
                .flat_map(each_unit)
                .chain([text.len()])
                .collect(),
        )
    }

    pub fn byte(&self, unit: usize) -> usize {
        self.0[unit.min(self.0.len() - 1)]
    }

    /// Adds `from` and `to` to an object.
    pub fn place(&self, span: &Span, mut object: Json) -> Json {
        let unit = |byte: usize| {
            self.0
                .partition_point(|&at| at < byte)
                .min(self.0.len() - 1)
        };
        object["from"] = json!(unit(span.start));
        object["to"] = json!(unit(span.end));
        object
    }

    /// The bytes between two places, in either order.
    pub fn bytes(&self, units: Span) -> Span {
        self.byte(units.start.min(units.end))..self.byte(units.start.max(units.end))
    }
}
