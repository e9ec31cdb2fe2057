//! Values written in a program, and how words spell them.

use std::fmt::{self, Write};

#[derive(Debug, Clone, PartialEq)]
pub enum Literal {
    /// The digits are in decimal, with no needless zero or sign.
    Number(String),
    Text(String),
    List(Vec<Literal>),
}

impl Literal {
    pub fn decimal(negative: bool, whole: &str, places: &str) -> Self {
        let whole = Some(whole.trim_start_matches('0')).filter(|whole| !whole.is_empty());
        let places = places.trim_end_matches('0');
        let is_zero = whole.is_none() && places.is_empty();
        let sign = if negative && !is_zero { "-" } else { "" };
        let point = if places.is_empty() { "" } else { "." };
        Self::Number(format!("{sign}{}{point}{places}", whole.unwrap_or("0")))
    }

    pub fn integer(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }
}

/// Writes the literal in plain ASCII, as words need.
impl fmt::Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(digits) => out.write_str(digits),
            Self::Text(text) => {
                out.write_char('"')?;
                for character in text.chars() {
                    match character {
                        '\'' => out.write_char(character)?,
                        _ => write!(out, "{}", character.escape_default())?,
                    }
                }
                out.write_char('"')
            }
            Self::List(items) => write!(out, "[{}]", itertools::join(items, ", ")),
        }
    }
}
