//! The kinds of value that tell which commands could succeed.

use crate::machine::Command;
use crate::value::Value;

/// Where cases differ, the later kind is used. An empty list counts as `Numbers`, for example, but
/// another case may show that it holds strings.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ValueKind {
    #[default]
    Number,
    Numbers,
    Text,
    Texts,
    Nested,
}

impl ValueKind {
    pub const COUNT: usize = 5;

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

/// Gives a bit for each pair of kinds that a command may take. The bit's index is `under * COUNT +
/// top`.
pub fn accepted_kinds(command: &Command) -> u64 {
    let samples = ["1", "[1]", "a", r#"["a"]"#, "[[1]]"].map(Value::from_input);
    let fits = |pair: &usize| {
        let arguments =
            [pair / ValueKind::COUNT, pair % ValueKind::COUNT].map(|kind| samples[kind].clone());
        let own = 2_usize
            .checked_sub(command.takes)
            .map(|start| &arguments[start..]);
        own.is_none_or(|own| command.overload_reached(own).is_some())
    };
    (0..ValueKind::COUNT * ValueKind::COUNT)
        .filter(fits)
        .fold(0, |all, pair| all | 1 << pair)
}
