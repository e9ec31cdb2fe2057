//! Any short program, on two inputs that its first two bytes pick. Now and then the third puts a
//! large value on the stack first.
#![no_main]

use std::sync::LazyLock;

use antgolf::{Limits, Program, Spelling};

/// Longer programs find no more, and most of their time goes to the parser, which has its own target.
const MOST_BYTES: usize = 14;

const INPUTS: [&str; 14] = [
    "0",
    "7",
    "-9223372036854775808",
    "9223372036854775807",
    "-2/3",
    "123456789012345678901234567890",
    "",
    "R U' é\n^^<",
    "(a|é)*b?",
    "añb€c😀añb€c😀añb€c😀añb€c😀añb€c😀añb€c😀añb€c😀añb€c😀añb€c😀añb€c😀añb€c😀añb€c😀",
    "[]",
    "[3, -1, 3, 0]",
    "[[1, 2], [3, 4]]",
    "[\"ab\", [[]], 2.5]",
];

/// Each takes few steps for its size, which leaves the rest to the program.
static LARGE: LazyLock<[Vec<u8>; 6]> = LazyLock::new(|| {
    [
        "3 5000 power",
        "3 400 power 7 300 power div",
        "\"aé€\" 2000 mul",
        "\"ab \" 4000 mul",
        "600 range",
        "1 15 for dup pair end",
    ]
    .map(|words| {
        let program = Program::compile(format!("{words} dup pop"), Spelling::Words);
        program.unwrap().bytes().to_vec()
    })
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [first, second, third, source @ ..] = data else {
        return;
    };
    // By all the bytes, so that the large values stay rare as the corpus grows.
    let is_large = data.iter().fold(0u8, |sum, &byte| sum.wrapping_add(byte)) % 16 == 0;
    let start: &[u8] = if is_large {
        &LARGE[usize::from(*third) % LARGE.len()]
    } else {
        &[]
    };
    if source.len() <= MOST_BYTES
        && let Ok(program) = Program::compile([start, source].concat(), Spelling::Bytes)
    {
        let mut limits = Limits::default();
        limits.steps = Some(if is_large { 3000 } else { 400 });
        (limits.memory, limits.output) = (4 << 20, 1 << 20);
        let inputs = [first, second].map(|&pick| INPUTS[usize::from(pick) % INPUTS.len()]);
        let error = antgolf::run(&program, &inputs, &limits).error;
        let _ = error.map(|error| error.to_string());
    }
});
