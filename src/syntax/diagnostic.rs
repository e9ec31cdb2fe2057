//! A fault at a place in a text: in a program, in its run, or in a cube's moves.

use super::Span;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Diagnostic {
    pub span: Span,
    pub message: String,
    /// A few words to write under the place.
    pub label: &'static str,
    pub help: Option<String>,
}

impl Diagnostic {
    /// More than this many in one run help nobody.
    pub const MOST: usize = 10;

    pub fn new(span: Span, message: impl Into<String>, label: &'static str) -> Self {
        Self {
            span,
            message: message.into(),
            label,
            help: None,
        }
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}
