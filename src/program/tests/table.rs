//! Tests over the whole table of commands.

use std::collections::HashSet;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use crate::commands;
use crate::machine::tests::{compile, edges, machine, usable};
use crate::machine::{Gives, Limits, Mode};
use crate::program::index::{self, Topic};
use crate::program::{Program, Spelling, reference};
use crate::syntax::code_page::GLYPHS;
use crate::syntax::{CONSTRUCTS, Shape};
use crate::value::{Cause, Value};

#[test]
fn glyphs_and_names_are_unique() {
    let all = commands::all();
    let codes = all.iter().map(|command| command.word.code.glyphs());
    let syntax = CONSTRUCTS
        .iter()
        .flat_map(|it| it.glyphs.chars().map(String::from));
    assert_eq!(codes.chain(syntax).duplicates().collect_vec(), [""; 0]);
    let names = all
        .iter()
        .map(|command| command.word.name)
        .chain(["end", "else", "do", "block"]);
    assert_eq!(names.duplicates().collect_vec(), [""; 0]);
    assert!(
        all.iter()
            .all(|command| commands::theme(command) != "Other")
    );
}

#[test]
fn the_byte_budget_holds() {
    assert!(reference::unassigned().len() >= 8);
    let prefixed = commands::all()
        .into_iter()
        .filter(|command| command.word.code.prefixed);
    assert!(prefixed.count() <= 69 + 60);
}

#[test]
fn glyphs_are_distinct_narrow_and_survive_normalisation() {
    assert_eq!(HashSet::from(GLYPHS).len(), 256);
    for (byte, glyph) in (0..=255u8).zip(GLYPHS) {
        if byte == b'\n' || (b' '..=b'~').contains(&byte) {
            assert_eq!(glyph, char::from(byte));
        } else {
            assert_eq!(glyph.width(), Some(1), "{glyph}");
            assert!(
                glyph.nfkd().eq([glyph]) && glyph.nfkc().eq([glyph]),
                "{glyph}"
            );
        }
    }
}

#[test]
fn every_example_runs_its_overload_and_gives_its_result() {
    let mut wrong = Vec::new();
    for command in commands::all() {
        for overload in command.overloads {
            let (example, expected) = overload.example;
            let program = compile(example);
            let mut machine = machine(
                &[7i64, 8, 9].map(Value::from),
                &Limits::default(),
                Mode::Plain,
            );
            machine.trace = Some(Default::default());
            let actual = match machine.execute(program.body()) {
                Err(fault) => fault.to_string(),
                Ok(()) if machine.state.printed => machine.output.clone(),
                Ok(()) => machine.stack().iter().map(Value::literal).join(" "),
            };
            let ran = machine
                .trace
                .unwrap()
                .visits
                .into_values()
                .filter_map(|step| step.overload);
            let is_shown = ran.into_iter().any(|ran| std::ptr::eq(ran, overload))
                || matches!(command.word.shape, Shape::Constant(_))
                || command.word.name == "break";
            if actual != expected || !is_shown {
                wrong.push(format!(
                    "{example}: {actual}, not {expected}; overload ran: {is_shown}"
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_example_of_syntax_gives_its_result() {
    let wrong = CONSTRUCTS.iter().filter_map(|construct| {
        let (example, expected) = construct.example;
        let spelling = if construct.glyphs.is_empty() {
            Spelling::Words
        } else {
            Spelling::Glyphs
        };
        let program = Program::compile(example, spelling).unwrap();
        let stack = program
            .run(&[7i64, 8, 9].map(Value::from), &Limits::default())
            .stack;
        let actual = stack.iter().map(Value::literal).join(" ");
        (actual != expected).then(|| format!("{example} gives {actual}"))
    });
    assert_eq!(wrong.collect_vec(), [""; 0]);
}

#[test]
fn every_name_and_alias_finds_its_entry_among_the_first_five() {
    let mut lost = Vec::new();
    for entry in Topic::all() {
        for name in entry.aliases().chain([entry.name()]) {
            let place = index::look_up(name)
                .iter()
                .position(|it| it.entry.name() == entry.name());
            let last = if name == entry.name() { 0 } else { 4 };
            if place.is_none_or(|place| place > last) {
                lost.push(format!("{name} puts {} at {place:?}", entry.name()));
            }
        }
    }
    assert_eq!(lost, [""; 0]);
}

/// Every choice of so many values; of three or more, every pair of them in any two places.
fn grid(values: &[Value], count: usize) -> Vec<Vec<Value>> {
    let all = std::iter::repeat_n(values.iter().cloned(), count.min(2)).multi_cartesian_product();
    if count <= 2 {
        return all.collect();
    }
    let usual = ["[2, 1, 2]", "ab"].map(Value::from_input);
    let others = (0..count).cartesian_product(usual);
    let filled = all
        .cartesian_product(others)
        .map(|(mut inputs, (place, other))| {
            (2..count).for_each(|_| inputs.insert(place.min(2), other.clone()));
            inputs
        });
    filled.collect()
}

/// Also shows that every command takes missing arguments from the inputs.
#[test]
fn on_edge_values_every_command_ends_and_has_its_declared_effect() {
    let values = edges();
    let limits = Limits {
        steps: Some(3000),
        memory: 1 << 20,
        ..Limits::default()
    };
    for command in commands::all() {
        let program = compile(&usable(command));
        let effect = program.body().effect;

        let mut has_worked = false;
        for inputs in grid(&values, effect.takes) {
            let mut machine = machine(&inputs, &limits, Mode::Tuned);
            let _scope = limits.enforce();
            match machine.execute(program.body()) {
                Ok(()) => {
                    has_worked = true;
                    let top = machine.stack().last();
                    let is_text = inputs.first().and_then(Value::as_text).is_some();
                    let is_as_declared = match command.gives() {
                        Gives::Anything => true,
                        Gives::ANumber => top.is_some_and(Value::is_number),
                        Gives::ItsItems if is_text => top.and_then(Value::as_text).is_some(),
                        Gives::AList | Gives::ItsItems => top.is_some_and(Value::is_list),
                    };
                    assert!(is_as_declared, "{} on {inputs:?}", command.word.name);
                }
                Err(fault) => {
                    assert_ne!(*fault.cause(), Cause::Break);
                    continue;
                }
            }
            if ![
                "spill",
                "run",
                "input",
                "for",
                "while",
                "count-while",
                "if",
                "when",
                "list",
            ]
            .contains(&command.word.name)
            {
                let real = (machine.state.cursor, machine.stack().len());
                assert_eq!(
                    real,
                    (effect.takes, effect.gives),
                    "{} on {inputs:?}",
                    command.word.name
                );
            }
        }
        let never_ends = ["recurse", "recurse-two"].contains(&command.word.name);
        let needs_moves = command.word.name == "order";
        assert!(
            has_worked || never_ends || needs_moves,
            "{}",
            command.word.name
        );
    }
}
