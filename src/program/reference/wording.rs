//! The wording that describes a command, wherever it is shown.

use itertools::Itertools;

use crate::commands;
use crate::machine::{Command, Overload, Run, Type};
use crate::program::index::Topic;
use crate::syntax::{Shape, Word};

/// An overload's argument types, such as `digits number`.
pub fn arguments(overload: &Overload) -> String {
    overload.types().map(Type::name).join(" ")
}

pub fn accepted_types(word: &Word) -> String {
    let overloads = commands::row(word).overloads.iter();
    let mut signatures = overloads.map(|overload| format!("({})", arguments(overload)));
    format!("`{}` takes {}", word.name, signatures.join(" or "))
}

/// How the command is written and what it does to the stack, such as `2 → 1`.
pub fn usage(command: &Command) -> String {
    let takes = command.takes;
    match (command.word.shape, command.first().run) {
        (Shape::Modifier(1), _) => "modifier".into(),
        (Shape::Modifier(count), _) => format!("modifier of {count}"),
        (_, Run::Control(..)) => format!("block, pops {takes}"),
        (Shape::Block(_), _) => format!("block, {takes} → 1"),
        _ if command.spills => format!("{takes} → any"),
        _ => format!("{takes} → {}", command.effect(&[]).gives),
    }
}

pub fn summary(command: &'static Command) -> String {
    Topic::Command(command).summary()
}
