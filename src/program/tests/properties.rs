//! Round trips between spellings, and the tuned evaluator against the plain one.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{compile, machine};
use crate::commands;
use crate::machine::{Fast, Limits, Mode, Run};
use crate::program::{Program, Spelling, convert};
use crate::syntax::{Shape, code_page};
use crate::value::Value;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Any bytes, with syntax far commoner than by chance.
fn byte_strings() -> impl Strategy<Value = Vec<u8>> {
    let syntax = code_page::from_glyphs("0159._ ]]}|{†‡\"'`°«»║¤;[M?eΨŦØø").unwrap();
    vec(
        prop_oneof![any::<u8>(), select(syntax.clone()), select(syntax)],
        0..12,
    )
}

fn literals() -> impl Strategy<Value = String> {
    let text = prop_oneof![
        "[a-z ]{0,30}",
        "[A-Za-z ]{0,30}",
        "[ -~\n]{0,9}",
        "\\PC{0,5}"
    ];
    let leaf = prop_oneof![
        "-?[1-9][0-9]{0,30}(\\.[0-9]{0,3}[1-9])?",
        (-20..400).prop_map(|number: i32| number.to_string()),
        text.prop_map(|text| Value::from(text.as_str()).literal()),
    ];
    leaf.prop_recursive(2, 20, 8, |item| {
        vec(item, 0..8).prop_map(|items| format!("[{}]", items.join(", ")))
    })
}

/// Programs of the commands that the tuned evaluator knows, mostly in blocks that keep the
/// stack's depth, as only those are compiled.
fn integer_programs() -> impl Strategy<Value = String> {
    let named = |takes: usize, gives: usize| {
        let fits = commands::all().into_iter().filter(move |command| {
            let is_tuned =
                command.fast != Fast::Never || matches!(command.overloads[0].run, Run::Shuffle(_));
            let effect = || command.effect(&[]);
            is_tuned
                && command.word.shape == Shape::Plain
                && (effect().takes, effect().gives) == (takes, gives)
        });
        select(
            fits.map(|command| command.word.name.to_owned())
                .collect::<Vec<_>>(),
        )
    };
    let numbers = select(vec![
        "0",
        "1",
        "2",
        "3",
        "4",
        "7",
        "-1",
        "-8",
        "4611686018427387904",
        "-9223372036854775808",
        "0.5",
    ]);
    let pusher = prop_oneof![
        numbers.prop_map(String::from),
        named(0, 1),
        named(1, 2),
        named(2, 3)
    ]
    .boxed();
    let level = prop_oneof![
        8 => (pusher.clone(), named(2, 1)).prop_map(|(push, combine)| format!("{push} {combine}")),
        4 => named(1, 1),
        3 => named(2, 2),
        2 => named(3, 3),
        1 => pusher.clone().prop_map(|push| format!("pop {push}")),
        1 => prop_oneof![pusher.clone(), named(2, 1), named(0, 0)],
    ];
    let combine = named(2, 1);
    let body = |step: BoxedStrategy<String>| vec(step, 0..4).prop_map(|steps| steps.join(" "));
    let step = level.prop_recursive(3, 24, 4, move |step| {
        let blocks = (
            0..10,
            pusher.clone(),
            combine.clone(),
            body(step.clone()),
            body(step),
        );
        blocks.prop_map(|(shape, push, test, first, second)| match shape {
            0 => format!("{push} if {first} else {second} end"),
            1 => format!("dup {push} {test} if {first} else {second} end"),
            2 => format!("12 for {first} end"),
            3 => format!("while {first} index 12 less do {second} end"),
            9 => format!("12 for item {push} {test} if {first} inc end end"),
            4 => format!("while dup {push} {test} do {first} inc end"),
            5 => format!("12 map {first} end sum add"),
            7 => format!("{push} 9 mod sum-map {first} end add"),
            8 => format!("12 map {first} end last add"),
            6 => format!("12 fold block swap {first} end xor"),
            _ => format!("[1 2 3 4 5 6 7 8 9 10 11] for {first} end"),
        })
    });
    body(step.boxed())
}

proptest! {
    #![proptest_config(config(4000))]

    #[test]
    fn bytes_to_glyphs_and_back_is_exact(bytes in vec(any::<u8>(), 0..20)) {
        let glyphs = convert(&bytes, Spelling::Bytes, Spelling::Glyphs).unwrap();
        prop_assert_eq!(convert(&glyphs, Spelling::Glyphs, Spelling::Bytes).unwrap(), bytes);
    }

    #[test]
    fn bytes_to_words_and_back_keeps_the_meaning_and_never_grows(bytes in byte_strings()) {
        if let Ok(original) = Program::compile(&bytes, Spelling::Bytes) {
            let words = original.words();
            let back = Program::compile(compile(&words).bytes(), Spelling::Bytes).unwrap();
            prop_assert!(words.is_ascii() && back.score() <= bytes.len(), "{}", original.glyphs());
            let limits = Limits { steps: Some(5000), memory: 1 << 20, ..Limits::default() };
            let inputs = ["3", "[1, [2]]", "ab"].map(Value::from_input);
            let [before, after] = [original, back].map(|program| program.run(&inputs, &limits));
            if !before.error.iter().chain(&after.error).any(|error| error.is_limit()) {
                prop_assert_eq!((before.output, before.error.is_some()), (after.output, after.error.is_some()));
            }
        }
    }

    #[test]
    fn literals_survive_their_shortest_form(literals in vec(literals(), 1..3)) {
        let bytes = compile(&literals.join(" ")).bytes().to_vec();
        let run = Program::compile(bytes, Spelling::Bytes).unwrap().run(&[], &Limits::default());
        prop_assert_eq!(run.stack.iter().map(Value::literal).collect::<Vec<_>>(), literals);
    }

    #[test]
    fn the_tuned_evaluator_agrees_with_the_plain_one(
        words in integer_programs(),
        inputs in vec(-9i64..30, 3),
        steps in 100u64..6000,
    ) {
        let program = compile(&format!("5 input -3 {words}"));
        let inputs: Vec<Value> = inputs.into_iter().map(Value::Int).collect();
        let limits = Limits { steps: Some(steps), ..Limits::default() };
        let [plain, tuned] = [Mode::Plain, Mode::Tuned].map(|mode| {
            let mut machine = machine(&inputs, &limits, mode);
            let ran = program.run_on(&mut machine, &limits);
            ran.map(|()| (machine.output, machine.state.stack, machine.state.cursor))
        });
        prop_assert_eq!(plain, tuned, "{}", words);
    }
}
