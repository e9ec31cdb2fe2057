//! What an entry or its harness prints, read in each way that a `.toml` can ask for.
#![no_main]

const SHAPES: [&str; 5] = ["1", "a", "[1]", "[[1]]", "[\"a\"]"];

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (way, output) = input;
    for like in SHAPES {
        let read = antgolf::fuzzing::read_answer(output, like, way);
        // An exponent is the one thing that can grow much.
        assert!(read.len() <= 200 * output.len() + 10);
    }
});
