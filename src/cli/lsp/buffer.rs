//! An open document, and its places as the protocol counts them: in lines and UTF-16 units.

use lsp_types::{Position, Range};

use crate::challenge::saved::as_written;
use crate::program::editor::Document;
use crate::program::{MAX_SOURCE_BYTES, Spelling};
use crate::syntax::Span;

pub struct Buffer {
    /// The text as the editor has it.
    pub saved: String,
    /// The text as `run` would read it.
    text: String,
    pub spelling: Spelling,
    /// The offset and position of each character, and of the end.
    places: Vec<(usize, Position)>,
}

impl Buffer {
    pub fn new(uri: &str, saved: String) -> Self {
        let text = String::from_utf8_lossy(&as_written(saved.as_bytes())).into_owned();
        let is_glyphs = uri.to_ascii_lowercase().ends_with(".ant");
        let mut next = Position::new(0, u32::from(saved.starts_with('\u{feff}')));
        let characters = text.char_indices().chain([(text.len(), ' ')]);
        let places = characters
            .take(MAX_SOURCE_BYTES + 1)
            .map(|(offset, character)| {
                let after = match character {
                    '\n' | '\r' => Position::new(next.line + 1, 0),
                    _ => Position::new(next.line, next.character + character.len_utf16() as u32),
                };
                (offset, std::mem::replace(&mut next, after))
            });
        Self {
            places: places.collect(),
            spelling: if is_glyphs {
                Spelling::Glyphs
            } else {
                Spelling::Words
            },
            saved,
            text,
        }
    }

    pub fn document(&self) -> Document<'_> {
        Document::new(&self.text, self.spelling)
    }

    /// A position past the end of its line is that end.
    pub fn offset(&self, position: Position) -> usize {
        let after = self.places.partition_point(|place| place.1 <= position);
        self.places[after.saturating_sub(1)].0
    }

    pub fn position(&self, offset: usize) -> Position {
        let after = self.places.partition_point(|place| place.0 <= offset);
        self.places[after - 1].1
    }

    pub fn range(&self, span: &Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }
}
