//! Round trips between spellings.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::machine::Limits;
use crate::machine::tests::{compile, config};
use crate::program::{Program, Spelling, convert};
use crate::syntax::code_page;
use crate::value::Value;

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
}
