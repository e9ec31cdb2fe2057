//! The grammar against plain enumeration of byte strings.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::grammar::{FillRules, Fragment, Grammar};
use crate::machine::{Action, Instruction};
use crate::search::SearchOptions;
use crate::search::code::compile;
use crate::search::stop_signal::StopSignal;
use crate::search::tests::{alphabet, byte_strings, is_left_out};
use crate::syntax::Ending;
use crate::syntax::code_page::to_glyphs;
use crate::value::Value;

/// The same text for code that does the same, however it was spelt.
fn outline(instructions: &[Instruction]) -> String {
    let outlines = instructions.iter().map(|each| match &each.action {
        Action::Push(value) => value.literal(),
        Action::Call(call) => {
            let operands = call.operands.iter();
            let operands = operands
                .map(|body| outline(&body.instructions))
                .collect_vec();
            let items = call
                .operands
                .first()
                .filter(|_| call.command.word.name == "list");
            let is_literal = |each: &str| Value::from_input(each).literal() == each;
            let items = items.map(|body| body.instructions.chunks(1).map(outline).collect_vec());
            match items.filter(|items| items.iter().all(|item| is_literal(item))) {
                Some(items) => format!("[{}]", items.join(", ")),
                None => format!("{}({})", call.command.word.name, operands.join("|")),
            }
        }
    });
    outlines.collect_vec().join(" ")
}

fn assert_grammar_covers(alphabet: &[u8], most: usize) {
    let signal = StopSignal::new(&SearchOptions::default());
    let grammar = Grammar::new(alphabet, &signal);
    let rules = FillRules {
        between: Ending::Outermost,
        last: Ending::Final,
        can_divide: false,
    };
    let mut written = BTreeMap::new();
    for length in 0..=most {
        grammar.fill(
            &mut Fragment::default(),
            length,
            rules,
            &mut |fragment, left| {
                if left == 0 {
                    let (bytes, built) =
                        (fragment.bytes.as_slice(), outline(&fragment.instructions));
                    let parsed =
                        compile(bytes).map(|program| outline(&program.body().instructions));
                    assert_eq!(parsed.as_ref(), Some(&built), "{}", to_glyphs(bytes));
                    assert_eq!(bytes.len(), length);
                    written.entry(built).or_insert(length);
                }
                true
            },
        );
    }
    for bytes in byte_strings(alphabet, most) {
        let Some(program) = compile(&bytes).filter(|program| !is_left_out(program.body())) else {
            continue;
        };
        let length = written.get(&outline(&program.body().instructions));
        let is_covered = length.is_some_and(|&length| length <= bytes.len());
        assert!(is_covered, "{} is missed", to_glyphs(&bytes));
    }
}

#[test]
fn the_grammar_writes_every_program_of_two_bytes() {
    assert_grammar_covers(&(0..=u8::MAX).collect_vec(), 2);
}

#[test]
fn the_grammar_writes_every_structure() {
    assert_grammar_covers(&alphabet("if each both", "1."), 4);
}
