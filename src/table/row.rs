//! A case as text.

/// Cells written on one line are trimmed.
#[derive(Clone)]
pub struct Row {
    pub line: usize,
    /// One for each input column or label.
    pub inputs: Vec<String>,
    pub output: String,
    /// The truthy or falsy heading that the row is under.
    pub group: Option<bool>,
    /// The header says that an output may list alternatives.
    pub offers_choice: bool,
}

impl Row {
    pub fn new(line: usize, inputs: Vec<String>, output: String) -> Self {
        Self {
            line,
            inputs,
            output,
            group: None,
            offers_choice: false,
        }
    }
}
