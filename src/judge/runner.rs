//! An entry made ready to run, whatever its language.

use std::borrow::Cow;

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::limits::CaseLimits;
use super::local::{compile, run_program};
use super::outside::{Built, Host};
use super::verdict::{Ending, Printed, Unfit};
use crate::challenge::{Entry, Facts, InputMethod};
use crate::machine::Limits;
use crate::program::Program;
use crate::value::Value;

pub(super) enum Runner<'a> {
    Antgolf(Program, Limits, &'a Facts),
    Outside(Built<'a>, &'a CaseLimits, &'a Facts),
}

impl<'a> Runner<'a> {
    pub fn new(entry: &'a Entry, host: &'a Host, limits: &'a CaseLimits) -> Result<Self, Unfit> {
        let facts = &entry.facts;
        if entry.is_antgolf() {
            let program = compile(entry).map_err(Unfit::Broken)?;
            return Ok(Self::Antgolf(program, limits.for_machine(0), facts));
        }
        let Some(language) = host
            .languages
            .find(facts.language.as_deref(), &entry.extension)
        else {
            return Err(Unfit::NotRun(
                match (&facts.language, entry.extension.as_str()) {
                    (Some(name), _) => {
                        format!("unknown language {name}: install it and add it to languages.toml")
                    }
                    (None, "") => format!("no extension: set `language` in {}.toml", entry.name),
                    (None, extension) => format!(
                        "unknown extension .{extension}: set `language` in {}.toml, or add it to languages.toml",
                        entry.name
                    ),
                },
            ));
        };
        let parts = [
            facts.header.as_deref().map(str::as_bytes),
            Some(&entry.code),
            facts.footer.as_deref().map(str::as_bytes),
        ];
        let source = parts.into_iter().flatten().collect::<Vec<_>>().join(&b'\n');
        Ok(Self::Outside(
            host.build(language, &source, &facts.flags, limits)?,
            limits,
            facts,
        ))
    }

    pub fn run(&self, inputs: &[Value]) -> Printed {
        match self {
            Self::Antgolf(program, limits, facts) => match in_order(inputs, facts) {
                Ok(inputs) => run_program(program, &inputs, limits),
                Err(refusal) => refusal,
            },
            Self::Outside(built, limits, facts) => {
                run_outside(built, limits, facts, &as_text(inputs))
            }
        }
    }

    /// Each case's result, in order, run only when asked for. Processes go a few cases at a time.
    pub fn run_each<'b>(
        &'b self,
        cases: &'b [&'b [Value]],
    ) -> Box<dyn Iterator<Item = Printed> + 'b> {
        let Self::Outside(built, limits, facts) = self else {
            return Box::new(cases.iter().map(|inputs| self.run(inputs)));
        };
        Box::new(
            cases
                .chunks(rayon::current_num_threads())
                .flat_map(move |chunk| {
                    let texts: Vec<Vec<String>> =
                        chunk.iter().map(|inputs| as_text(inputs)).collect();
                    let run = |inputs: Vec<String>| run_outside(built, limits, facts, &inputs);
                    texts.into_par_iter().map(run).collect::<Vec<_>>()
                }),
        )
    }
}

fn as_text(inputs: &[Value]) -> Vec<String> {
    inputs.iter().map(Value::to_string).collect()
}

fn in_order<'a, T: Clone>(inputs: &'a [T], facts: &Facts) -> Result<Cow<'a, [T]>, Printed> {
    match &facts.arguments {
        None => Ok(inputs.into()),
        Some(order) if order.len() == inputs.len() => Ok(order
            .iter()
            .map(|place| inputs[place - 1].clone())
            .collect()),
        Some(order) => Err(Printed {
            output: String::new(),
            ending: Ending::Refused(format!(
                "`arguments` orders {} inputs, but this case has {}",
                order.len(),
                inputs.len()
            )),
        }),
    }
}

fn run_outside(built: &Built, limits: &CaseLimits, facts: &Facts, inputs: &[String]) -> Printed {
    match (in_order(inputs, facts), facts.input) {
        (Err(refusal), _) => refusal,
        (Ok(inputs), InputMethod::Args) => built.run(&inputs, Vec::new(), limits),
        (Ok(inputs), InputMethod::Stdin) => {
            let end = if facts.newline && !inputs.is_empty() {
                "\n"
            } else {
                ""
            };
            built.run(&[], (inputs.join("\n") + end).into_bytes(), limits)
        }
    }
}
