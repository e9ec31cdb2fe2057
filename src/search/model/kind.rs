//! The kinds of value that the model tells apart.

use crate::machine::Command;
use crate::value::Value;

/// Of two that a place has on different cases, the later says more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    #[default]
    Number,
    Numbers,
    Text,
    Texts,
    Nested,
    /// Only an answer is this.
    Truth,
}

impl Kind {
    pub const COUNT: usize = 6;

    #[inline]
    pub fn of(value: &Value) -> Self {
        match value.as_list().map(<[Value]>::last) {
            None if value.is_number() => Self::Number,
            None => Self::Text,
            Some(Some(Value::List(_))) => Self::Nested,
            Some(Some(last)) if last.is_text() => Self::Texts,
            Some(_) => Self::Numbers,
        }
    }
}

/// A bit for each pair of kinds on the stack that a command may take, the top's counting least.
pub fn fitting(command: &Command) -> u64 {
    let samples = ["1", "[1]", "a", r#"["a"]"#, "[[1]]", "1"].map(Value::from_input);
    let fits = |pair: &usize| {
        let arguments = [pair / Kind::COUNT, pair % Kind::COUNT].map(|kind| samples[kind].clone());
        let own = 2_usize
            .checked_sub(command.takes)
            .map(|start| &arguments[start..]);
        own.is_none_or(|own| command.overload_reached(own).is_some())
    };
    (0..Kind::COUNT * Kind::COUNT)
        .filter(fits)
        .fold(0, |all, pair| all | 1 << pair)
}
