//! The table of commands: one file a theme, and each row beside its function. A row is the only
//! description of its command, and a released row never changes its meaning.

/// Declares a command, and adds it to the table.
///
/// The first line gives its glyphs, its name, and its properties, such as `deep()`.
/// The second lists what users of other languages call it, for look-up.
/// Each further line is an overload: a type letter for each argument, what to run, a summary,
/// and an example with the stack that it leaves.
macro_rules! command {
    (
        $glyphs:literal $name:literal $($option:ident($($setting:expr)?))*;
        also $aliases:literal;
        $($signature:literal $run:expr, $summary:literal, $example:literal => $result:literal;)+
    ) => {
        const _: () = {
            use $crate::commands::prelude::*;
            const OVERLOADS: &[Overload] =
                &[$(Overload::new($signature, $run, $summary, ($example, $result))),+];
            inventory::submit! {
                Command::new($glyphs, $name, (module_path!(), line!()), OVERLOADS)
                    .also($aliases)
                    $(.$option($($setting)?))*
            }
        };
    };
}

mod arithmetic;
mod bases;
mod blocks;
mod building;
mod calendar;
mod canvas;
mod combinatorics;
mod constants;
mod control;
mod cube;
mod folding;
mod grids;
mod logic;
pub mod lower;
mod matrices;
mod membership;
mod modifiers;
mod ordering;
mod parts;
mod positions;
mod prelude;
mod primes;
mod sequences;
mod stack;
mod text;

use std::sync::LazyLock;

use crate::machine::Command;
use crate::syntax::{Opcode, Vocabulary, Word};

/// The theme files and their titles, in the order of the reference.
const THEMES: &[(&str, &str)] = &[
    ("stack", "Stack, input and output"),
    ("control", "Control"),
    ("blocks", "Blocks with their own stack"),
    ("sequences", "Searches and recurrences"),
    ("modifiers", "Modifiers"),
    ("constants", "Constants"),
    ("arithmetic", "Arithmetic"),
    ("logic", "Comparison, logic and bits"),
    ("primes", "Primes and divisors"),
    ("bases", "Bases"),
    ("building", "Building sequences"),
    ("parts", "Parts of sequences"),
    ("positions", "Editing by position"),
    ("ordering", "Order"),
    ("membership", "Membership"),
    ("folding", "Totals"),
    ("combinatorics", "Combinatorics and chance"),
    ("matrices", "Matrices"),
    ("grids", "Grids"),
    ("canvas", "Drawing"),
    ("text", "Text"),
    ("calendar", "The calendar"),
    ("cube", "The cube"),
];

inventory::collect!(Command);

static BY_CODE: LazyLock<Vec<Option<&'static Command>>> = LazyLock::new(|| {
    let mut by_code = vec![None; Opcode::COUNT];
    for command in inventory::iter::<Command> {
        by_code[command.word.code.index()] = Some(command);
    }
    by_code
});

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let commands = BY_CODE.iter().flatten();
    Vocabulary::new(commands.map(|command| &command.word).collect())
});

/// Every command, in the order of the reference.
pub fn all() -> Vec<&'static Command> {
    let mut all: Vec<&Command> = inventory::iter::<Command>.into_iter().collect();
    all.sort_by_cached_key(|command| (theme_index(command), command.place));
    all
}

/// The row of a word from [`VOCABULARY`].
pub fn row(word: &Word) -> &'static Command {
    by_code(word.code)
}

fn by_code(code: Opcode) -> &'static Command {
    BY_CODE[code.index()].expect("the code comes from the table")
}

fn theme_index(command: &Command) -> Option<usize> {
    let module = command.place.0.split("::").nth(2);
    THEMES.iter().position(|&(name, _)| Some(name) == module)
}

pub fn theme(command: &Command) -> &'static str {
    theme_index(command).map_or("Other", |index| THEMES[index].1)
}
