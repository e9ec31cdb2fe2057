//! The move parser: a sequence that it accepts is undone by its inverse, and equals its
//! simplified form. One that it refuses is refused with its place.
#![no_main]

mod small;

use antgolf::{Outcome, Program, Spelling};

const CHECKS: [&str; 4] = [
    "3 input twist input invert-moves twist 3 cube same",
    "5 input twist 5 input simplify-moves twist same",
    "5 input twist input invert-moves twist 5 cube same",
    "count-moves input order and 0 at-least",
];

/// What a sequence that fits the cube may still be refused for.
const TOO_LARGE: [&str; 2] = ["too long or too deep", "written out, this sequence has over"];

fn run(words: &str, moves: &str) -> Outcome {
    small::run(&Program::compile(words, Spelling::Words).unwrap(), &[moves])
}

libfuzzer_sys::fuzz_target!(|moves: &str| {
    // Otherwise `[]` would be read as a list.
    let moves = &format!("\"{}\"", moves.replace('\\', "\\\\").replace('"', "\\\""));
    for words in CHECKS {
        let size = if words.starts_with('5') { 5 } else { 3 };
        if let Some(refusal) = run(&format!("{size} input twist"), moves).error {
            let is_placed = refusal.to_string().contains("(character ");
            assert!(refusal.is_limit() || is_placed, "{refusal}");
            continue;
        }
        let outcome = run(words, moves);
        match outcome.error {
            None => assert_eq!(outcome.output, "1\n", "{words}"),
            Some(error) => {
                let is_large = TOO_LARGE.iter().any(|it| error.to_string().contains(it));
                assert!(error.is_limit() || is_large, "{words}: {error}");
            }
        }
    }
});
