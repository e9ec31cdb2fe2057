//! The table reader, and the comparison of outputs with whatever it read.
#![no_main]

use antgolf::{Program, Spelling};

libfuzzer_sys::fuzz_target!(|table: &str| {
    let echo = Program::compile("", Spelling::Words).unwrap();
    if let Ok(report) = antgolf::verify(&echo, table) {
        assert!(report.cases > 0);
        assert_eq!(report.passed + report.failures.len(), report.cases);
    }
});
