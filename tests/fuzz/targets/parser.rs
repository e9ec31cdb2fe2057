//! Both lexers and the grammar: whatever compiles goes through words and back without growing.
#![no_main]

use antgolf::{Program, Spelling};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    for spelling in [Spelling::Bytes, Spelling::Glyphs, Spelling::Words] {
        let program = match Program::compile(source, spelling) {
            Ok(program) => program,
            Err(error) => {
                assert!(error.to_string().chars().next().is_some_and(|c| c != ' '));
                continue;
            }
        };
        let shortest = Program::compile(program.words(), Spelling::Words).unwrap();
        assert!(shortest.score() <= program.score(), "{}", program.glyphs());
        Program::compile(shortest.bytes(), Spelling::Bytes).unwrap();
    }
});
