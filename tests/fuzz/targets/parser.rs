//! Both lexers and the grammar: whatever compiles goes through words and back without growing,
//! and is explained glyph by glyph. Errors point into the source.
#![no_main]

use antgolf::{Limits, Program, Spelling};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    for spelling in [Spelling::Bytes, Spelling::Glyphs, Spelling::Words] {
        let program = match Program::compile(source, spelling) {
            Ok(program) => program,
            Err(error) => {
                assert!(error.to_string().chars().next().is_some_and(|c| c != ' '));
                let text = match spelling {
                    Spelling::Bytes => None,
                    _ => str::from_utf8(source).ok(),
                };
                for span in error.diagnostics().iter().map(|it| it.span.clone()) {
                    assert!(text.is_none_or(|text| text.get(span).is_some()));
                }
                continue;
            }
        };
        let shortest = Program::compile(program.words(), Spelling::Words).unwrap();
        assert!(shortest.score() <= program.score(), "{}", program.glyphs());
        Program::compile(shortest.bytes(), Spelling::Bytes).unwrap();

        let mut limits = Limits::default();
        limits.steps = Some(1);
        let explanation = antgolf::explain(&program, &[], &limits).unwrap();
        let steps = explanation.steps.iter();
        let joined: String = steps.map(|it| &explanation.glyphs[it.span.clone()]).collect();
        assert_eq!(joined, program.glyphs());
    }
});
