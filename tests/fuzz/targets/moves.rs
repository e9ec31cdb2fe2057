//! The move parser: a sequence that it accepts is undone by its inverse, and equals its
//! simplified form.
#![no_main]

mod small;

use antgolf::{Program, Spelling};

const CHECKS: [&str; 3] = [
    "3 input twist input invert-moves twist 3 cube same",
    "5 input twist 5 input simplify-moves twist same",
    "count-moves input order and 0 at-least",
];

libfuzzer_sys::fuzz_target!(|moves: &str| {
    // Otherwise `[]` would be read as a list.
    let moves = &format!("\"{}\"", moves.replace('\\', "\\\\").replace('"', "\\\""));
    for words in CHECKS {
        let outcome = small::run(&Program::compile(words, Spelling::Words).unwrap(), &[moves]);
        assert!(
            outcome.error.is_some() || outcome.output == "1\n",
            "{words}"
        );
    }
});
