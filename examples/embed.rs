//! Compiles, scores, runs and verifies a program: `cargo run --example embed`.

use std::error::Error;

use antgolf::{Limits, Program, Spelling};

const TABLE: &str = "
Input -> Output
6  -> 12
28 -> 56
";

fn main() -> Result<(), Box<dyn Error>> {
    let program = Program::compile("divisors sum", Spelling::Words)?;
    println!("{} is {} bytes", program.glyphs(), program.score());

    let mut limits = Limits::default();
    limits.steps = Some(10_000);
    print!("{}", antgolf::run(&program, &["496"], &limits).output);

    let report = antgolf::verify(&program, TABLE)?;
    println!("{} of {} cases pass", report.passed, report.cases);
    Ok(())
}
