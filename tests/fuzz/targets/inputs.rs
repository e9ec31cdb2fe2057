//! The input reader: whatever it reads prints as something that reads back the same.
#![no_main]

mod small;

use antgolf::{Program, Spelling};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let compile = |words: &str| Program::compile(words, Spelling::Words).unwrap();
    let printed = small::run(&compile("wrap"), &[input]);
    if printed.error.is_none() {
        let same = small::run(&compile("wrap input same"), &[input, &printed.output]);
        assert!(same.output == "1\n" || same.error.is_some_and(|error| error.is_limit()));
    }
    small::run(&compile("to-string evaluate"), &[input]);
});
