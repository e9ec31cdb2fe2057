//! What the cells of a header are called.

use super::words::{self, INPUT, OUTPUT};

pub fn is_output(cell: &str) -> bool {
    has_word(cell, OUTPUT)
}

/// Whether cells name an input and an output in so many words.
pub fn are_input_and_output(cells: &[String]) -> bool {
    let Some(output) = cells.iter().skip(1).position(|it| has_word(it, OUTPUT)) else {
        return false;
    };
    let inputs = &cells[..=output];
    inputs.iter().any(|cell| has_word(cell, INPUT))
        && !inputs.iter().any(|cell| has_word(cell, OUTPUT))
}

/// Whether a cell is a short name with one of these words in it.
pub fn has_word(cell: &str, list: &str) -> bool {
    let is_quoted = cell.starts_with(['"', '\'']) && words::of(cell).count() > 1;
    // In a phrase, `in` and `out` are ordinary words.
    let is_alone = words::of(cell).nth(1).is_none();
    let is_telling = |word: &String| is_alone || !matches!(word.as_str(), "in" | "out");
    let mut words = words::of(cell).filter(is_telling);
    !is_quoted && words.any(|word| words::is_in(&word, list))
}

/// `Output`, then `Input`.
pub fn are_output_then_input(cells: &[String]) -> bool {
    matches!(cells, [first, second] if has_word(first, "output") && has_word(second, "input"))
}

/// Plain enough to be a header in any part of a table, where a case could stand too.
pub fn are_unmistakable(cells: &[String]) -> bool {
    are_input_and_output(cells)
        && words::of(&cells[0]).count() <= 3
        && cells.iter().any(|cell| has_word(cell, "input"))
}
