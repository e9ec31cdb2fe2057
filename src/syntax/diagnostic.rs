//! A fault at a place in a text: in a program, in its run, or in a cube's moves.

/// Byte offsets into the source text.
pub type Span = std::ops::Range<usize>;

/// A fault at its place in a source. For a program given as bytes, that is a place in its glyphs.
#[derive(Debug, Clone, PartialEq, serde::Serialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Diagnostic {
    /// Byte offsets into the source's text.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// A few words to write under the place.
    pub label: &'static str,
    /// What might mend it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// More than this many in one run help nobody.
    pub(crate) const MOST: usize = 10;

    pub(crate) fn new(span: Span, message: impl Into<String>, label: &'static str) -> Self {
        Self {
            span,
            message: message.into(),
            label,
            help: None,
        }
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}
