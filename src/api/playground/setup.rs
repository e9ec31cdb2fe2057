//! A session's text as a program, inputs, limits and a challenge.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use crate::challenge::{Challenge, Entry, Facts, time_limit};
use crate::judge::CaseLimits;
use crate::program::{CompileError, Program};
use crate::report::link::{Session, Written};
use crate::value::Value;

pub type Answer<T = serde_json::Value> = Result<T, Box<dyn Error>>;

/// A phone's browser ends a page that takes much more.
const MEMORY: usize = 256 << 20;

pub fn program(session: &Session) -> Result<Program, CompileError> {
    Program::compile(&session.code, session.spelling.into())
}

pub fn inputs(lines: &str) -> Answer<Vec<Value>> {
    let input = |(line, place): (&str, usize)| {
        Value::from_owned_input(line.into())
            .map_err(|fault| format!("input {place}: {fault}").into())
    };
    lines.lines().zip(1..).map(input).collect()
}

fn timeout(session: &Session) -> Answer<Option<Duration>> {
    let limit = session.timeout.map(time_limit).transpose();
    Ok(limit.map_err(|why| format!("in the timeout: {why}"))?)
}

pub fn limits(session: &Session) -> Answer<CaseLimits> {
    let default = CaseLimits::default();
    Ok(CaseLimits {
        time: timeout(session)?.unwrap_or(default.time),
        memory: MEMORY,
        ..default
    })
}

pub fn challenge(session: &Session) -> Answer<Challenge> {
    let mut challenge = Challenge::from_text(&session.table, &session.options)?;
    challenge.settings.timeout = timeout(session)?;
    challenge.settings.max_memory = Some(MEMORY);
    challenge.checker = session.checker.as_ref().map(|checker| {
        let name = match checker.spelling {
            Written::Glyphs => "checker.ant",
            Written::Words => "checker.antw",
        };
        Ok(Entry::exactly(
            Path::new(name),
            checker.code.clone().into(),
            Facts::default(),
        ))
    });
    Ok(challenge)
}
