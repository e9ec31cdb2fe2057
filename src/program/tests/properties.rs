//! Round trips between spellings, and the tuned evaluator against the plain one.

use std::cell::{Cell, RefCell};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use super::programs::{general_programs, integer_programs};
use super::{compile, machine};
use crate::machine::paths::{Path, TAKEN};
use crate::machine::{Limits, Mode};
use crate::program::{Program, RunError, Spelling, convert};
use crate::syntax::code_page;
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

/// In every mode: all that a run shows, unless it meets a limit, which the modes do at other times.
fn assert_modes_agree(programs: BoxedStrategy<String>, inputs: &'static str, paths: &[Path]) {
    const CASES: u32 = 4000;
    let limits = Limits {
        steps: Some(6000),
        memory: 1 << 20,
        ..Limits::default()
    };
    let inputs = select(Vec::from_iter(inputs.split(';').map(str::trim)));
    let (ended_well, counts) = (Cell::new(0), RefCell::new([0; Path::COUNT]));
    let agree = |(words, inputs): (String, Vec<&str>)| {
        let program = compile(&format!("5 input -3 swap {words}"));
        let inputs = Vec::from_iter(inputs.into_iter().map(Value::from_input));
        TAKEN.set(0);
        let [plain, tuned, trial] = [Mode::Plain, Mode::Tuned, Mode::Trial].map(|mode| {
            let mut machine = machine(&inputs, &limits, mode);
            let ran = program.run_on(&mut machine, &limits);
            assert!(mode != Mode::Plain || TAKEN.get() == 0);
            let state = format!("{:?}", machine.state.parts());
            (machine.output, ran.map(|()| state))
        });
        let is_cut = |run: &(_, Result<_, RunError>)| run.1.as_ref().is_err_and(RunError::is_limit);
        if [&plain, &tuned, &trial].into_iter().any(is_cut) {
            return Ok(());
        }
        prop_assert_eq!(&plain, &tuned, "{}", words);
        ended_well.update(|count| count + u32::from(plain.1.is_ok()));
        let unplaced =
            |run: (_, Result<_, RunError>)| (run.0, run.1.map_err(|it| it.cause().clone()));
        prop_assert_eq!(unplaced(plain), unplaced(trial), "{}", words);
        for (path, count) in counts.borrow_mut().iter_mut().enumerate() {
            *count += TAKEN.get() >> path & 1;
        }
        Ok(())
    };
    let cases = (programs, vec(inputs, 3));
    TestRunner::new(config(CASES)).run(&cases, agree).unwrap();
    assert!(
        ended_well.get() > CASES / 3,
        "only {ended_well:?} ended well"
    );
    for &path in paths {
        let count = counts.borrow()[path as usize];
        assert!(count >= 10, "only {count} programs took {path:?}");
    }
}

#[test]
fn the_modes_agree_on_integers() {
    use Path::*;
    let paths = [
        KernelOfBody,
        KernelOfLoop,
        KernelOfPass,
        KernelOfCall,
        FusedOperation,
    ];
    assert_modes_agree(integer_programs(), "-9; -1; 0; 1; 2; 5; 12; 29", &paths);
}

#[test]
fn the_modes_agree_on_strings_lists_and_calls() {
    use Path::*;
    let paths = [
        StreamedToLoop,
        StreamedToReduction,
        FoldedResults,
        UnfoldedResults,
        CountedResults,
        TakenRegister,
    ];
    let inputs = "0; 3; 120; abca; é😀 x; [2, 0, 2]; [[1, 2], [3, 4]]; [\"b\", 1]";
    assert_modes_agree(general_programs(), inputs, &paths);
}
