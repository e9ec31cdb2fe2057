//! The library's public functions, and the work that the command line and the playground share.
//!
//! The public functions deal in text, so that values stay private. Nothing here prints, and only
//! `import` looks at files.

#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(feature = "native")]
pub mod import;
mod playground;
pub mod post;
pub mod session;

pub use playground::{playground, playground_without_search};

use crate::challenge::{Challenge, Facts};
use crate::judge::{CaseLimits, Judge};
use crate::machine::Limits;
use crate::program::explain::{ExplainedRun, Explanation};
use crate::program::{CompileError, Program, RunError};
use crate::value::Value;

/// What a run printed, and why it stopped if it did not finish.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// All that was printed, even before an error.
    pub output: String,
    /// `None` if the program finished.
    pub error: Option<RunError>,
}

/// Runs a program on inputs written as on the command line: `12`, `[1, 2]`, `"12"` or plain text.
pub fn run(program: &Program, inputs: &[&str], limits: &Limits) -> Outcome {
    let (output, error) = match values(inputs) {
        Ok(inputs) => {
            let run = program.run(&inputs, limits);
            (run.output, run.error)
        }
        Err(error) => (String::new(), Some(error)),
    };
    Outcome { output, error }
}

/// Cuts a program into steps and runs it on inputs written as for [`run`], to see what each does.
///
/// Fails only for a program whose bytes are over a limit that its words were within.
///
/// ```
/// use antgolf::{Limits, Program, Spelling};
///
/// let program = Program::compile("inc 3 mul", Spelling::Words)?;
/// let explanation = antgolf::explain(&program, &["4"], &Limits::default())?;
/// let last = &explanation.steps[1];
/// assert_eq!(&explanation.glyphs[last.span.clone()], "3*");
/// assert_eq!(last.stack, Some(vec!["15".to_owned()]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(
    program: &Program,
    inputs: &[&str],
    limits: &Limits,
) -> Result<Explanation, CompileError> {
    let inputs = values(inputs);
    let mut explanation = Explanation::of(program, inputs.as_deref().ok(), None, limits)?;
    if let Err(error) = inputs {
        explanation.run = Some(ExplainedRun {
            error: Some(error),
            ..ExplainedRun::default()
        });
    }
    Ok(explanation)
}

fn values(inputs: &[&str]) -> Result<Vec<Value>, RunError> {
    let value = |&input: &&str| Value::from_owned_input(input.into()).map_err(RunError);
    inputs.iter().map(value).collect()
}

/// How a program did on a table.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How many cases the table has.
    pub cases: usize,
    /// How many of them passed.
    pub passed: usize,
    /// The cases that failed. After repeated time-outs the rest are not tried.
    pub failures: Vec<Failure>,
    /// Doubts about how the table was read.
    pub warnings: Vec<String>,
}

impl Report {
    /// Whether every case passed.
    pub fn is_pass(&self) -> bool {
        self.passed == self.cases
    }
}

/// A case that failed.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// The case's line in the table, from 1.
    pub line: usize,
    /// The input cell.
    pub input: String,
    /// The output cell.
    pub expected: String,
    /// What the program printed.
    pub actual: String,
    /// Why that does not pass.
    pub reason: String,
}

/// Why a table cannot be read.
#[derive(Debug, Clone, thiserror::Error)]
#[error(transparent)]
pub struct TableError(crate::error::Error);

/// Judges a program on the text of a test table, as `antgolf verify` does with no flags.
pub fn verify(program: &Program, table: &str) -> Result<Report, TableError> {
    let challenge = Challenge::from_table(table).map_err(TableError)?;
    let judge = Judge::new(&challenge, CaseLimits::default()).map_err(TableError)?;
    let tally = judge.program(program, &Facts::default());
    let failures = tally.failures.into_iter().map(|case| Failure {
        line: case.line.unwrap_or_default(),
        input: case.input,
        expected: case.expected,
        actual: case.actual,
        reason: case.reason,
    });
    Ok(Report {
        cases: challenge.table.cases.len(),
        passed: tally.passed,
        failures: failures.collect(),
        warnings: challenge
            .table
            .warnings
            .iter()
            .map(ToString::to_string)
            .collect(),
    })
}
