//! Errors with their places, and their help in the page's terms.

use serde_json::{Value as Json, json};

use super::offsets::Offsets;
use crate::program::{Diagnostic, LOOK_IT_UP, RunError};
use crate::value::{ByteSize, Cause, Limit};

pub fn at_place(diagnostic: &Diagnostic, code: &str, offsets: &Offsets) -> Json {
    let help = diagnostic.help.as_deref().map(|help| match help {
        LOOK_IT_UP => "the Commands tab finds commands by meaning",
        help => help,
    });
    let before = &code[..code.floor_char_boundary(diagnostic.span.start)];
    let line = before.matches('\n').count() + 1;
    let problem = json!({"message": diagnostic.message, "help": help, "line": line});
    offsets.place(&diagnostic.span, problem)
}

/// Gives a run's message and help, without the command line's flags, which the page lacks.
pub fn of_run(error: &RunError) -> (String, Option<String>) {
    let fixed = |what: &str, bytes: usize| {
        let cause = format!("over the {what} limit of {}", ByteSize(bytes));
        let help = "that is all that a page may use, but the installed Antgolf allows more";
        (error.message(&cause), Some(help.into()))
    };
    match error.cause() {
        Cause::Limit(Limit::Memory(bytes)) => fixed("memory", *bytes),
        Cause::Limit(Limit::Output(bytes)) => fixed("output", *bytes),
        Cause::Limit(Limit::Time(_)) => {
            let help = "Seconds a run, in the Options under the test cases, allows more";
            (error.to_string(), Some(help.into()))
        }
        _ => (error.to_string(), error.diagnostic().and_then(|it| it.help)),
    }
}
