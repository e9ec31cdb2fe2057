//! Any program, on two inputs that its first two bytes pick.
#![no_main]

mod small;

use antgolf::{Program, Spelling};

const INPUTS: [&str; 12] = [
    "0",
    "7",
    "-9223372036854775808",
    "9223372036854775807",
    "-2/3",
    "123456789012345678901234567890",
    "",
    "R U' é\n^^<",
    "[]",
    "[3, -1, 3, 0]",
    "[[1, 2], [3, 4]]",
    "[\"ab\", [[]], 2.5]",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [first, second, source @ ..] = data
        && let Ok(program) = Program::compile(source, Spelling::Bytes)
    {
        let inputs = [first, second].map(|&pick| INPUTS[usize::from(pick) % INPUTS.len()]);
        let _ = small::run(&program, &inputs)
            .error
            .map(|error| error.to_string());
    }
});
