//! A session's text as a program, inputs, limits and a challenge.

use std::cell::RefCell;
use std::error::Error;
use std::path::Path;
use std::time::Duration;

use crate::api::session::{Session, TextSpelling};
use crate::challenge::{Challenge, Entry, Facts, Options, time_limit};
use crate::judge::{CaseLimits, case_inputs};
use crate::program::{CompileError, Program};
use crate::value::Value;

pub type PageResult<T = serde_json::Value> = Result<T, Box<dyn Error>>;
/// Gets progress as JSON, and returns whether to go on.
pub type ProgressListener = &'static dyn Fn(&str) -> bool;

type Reading = Result<Challenge, crate::error::Error>;

/// A phone's browser ends a page that takes much more.
const MEMORY: usize = 256 << 20;

pub fn program(session: &Session) -> Result<Program, CompileError> {
    Program::compile(&session.code, session.spelling.into())
}

pub struct ChosenInputs {
    pub values: Vec<Value>,
    /// The table's line that the values are from, if none were typed.
    pub line: Option<usize>,
}

/// Gives the inputs that were typed, or else those of a typical case.
pub fn inputs(session: &Session) -> PageResult<ChosenInputs> {
    let of_a_case = || {
        let challenge = challenge(session).ok()?;
        let case = challenge.table.typical_case()?;
        let values = case_inputs(case, &session.facts().ok()?).ok()?;
        let line = Some(case.line).filter(|_| !values.is_empty());
        Some(ChosenInputs { values, line })
    };
    if let Some(inputs) = session.inputs.is_empty().then(of_a_case).flatten() {
        return Ok(inputs);
    }
    let input = |(line, place): (&str, usize)| {
        Value::from_owned_input(line.into()).map_err(|fault| format!("input {place}: {fault}"))
    };
    let values: Result<_, _> = session.inputs.lines().zip(1..).map(input).collect();
    Ok(ChosenInputs {
        values: values?,
        line: None,
    })
}

fn timeout(session: &Session) -> PageResult<Option<Duration>> {
    let limit = session.timeout.map(time_limit).transpose();
    Ok(limit.map_err(|why| format!("in the option `--timeout`: {why}"))?)
}

pub fn limits(session: &Session) -> PageResult<CaseLimits> {
    let default = CaseLimits::default();
    Ok(CaseLimits {
        time: timeout(session)?.unwrap_or(default.time),
        memory: MEMORY,
        ..default
    })
}

/// Keeps the last reading, as a whole question is too slow to read again at every keystroke.
fn read(table: &str, options: Options) -> Reading {
    thread_local! {
        static LAST: RefCell<Option<(String, Options, Reading)>> = const { RefCell::new(None) };
    }
    LAST.with_borrow_mut(|last| {
        last.take_if(|it| it.0 != table || it.1 != options);
        let (.., reading) = last.get_or_insert_with(|| {
            let reading = Challenge::from_text(table, &options);
            (table.into(), options, reading)
        });
        reading.clone()
    })
}

pub fn challenge(session: &Session) -> PageResult<Challenge> {
    let mut challenge = read(&session.table, session.options()?)?;
    challenge.settings.timeout = timeout(session)?;
    challenge.settings.max_memory = Some(MEMORY);
    challenge.checker = session.checker.as_ref().map(|checker| {
        let name = match checker.spelling {
            TextSpelling::Glyphs => "checker.ant",
            TextSpelling::Words => "checker.antw",
        };
        Ok(Entry::exactly(
            Path::new(name),
            checker.code.clone().into(),
            Facts::default(),
        ))
    });
    Ok(challenge)
}
