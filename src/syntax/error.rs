//! A fault in a program's source.

use super::Span;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
    /// A few words to write under the place.
    pub label: &'static str,
    pub help: Option<String>,
}

impl SyntaxError {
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
