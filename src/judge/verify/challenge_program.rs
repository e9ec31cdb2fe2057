//! Generators and checkers in other languages. Each is a whole program in the sandbox, which gets
//! what an Antgolf one would, as one JSON value a line. A generator prints its inputs so too.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use itertools::Itertools;
use serde_json::Value as Json;

use crate::challenge::{Challenge, Entry};
use crate::error::{Error, excerpt};
use crate::judge::calling::launch::Launch;
use crate::judge::check::Checker;
use crate::judge::limits::CaseLimits;
use crate::judge::printed::{Ending, JudgeError};
use crate::judge::subprocess::{Executable, Host};
use crate::judge::table_judge::Judge;
use crate::table::value_of_json;
use crate::value::Value;

pub(super) struct ChallengeProgram {
    executable: Rc<Executable>,
    limits: CaseLimits,
}

impl ChallengeProgram {
    /// `role` is "checker" or "generator", for error messages.
    pub fn new(entry: &Entry, role: &str, host: &Host, limits: &CaseLimits) -> Result<Self, Error> {
        let executable = host.whole_program(entry, limits).map_err(|error| {
            let why = error.into_reason();
            Error::new(format!("the {role} cannot be run: {why}")).in_file(&entry.path)
        })?;
        let limits = limits.clone();
        Ok(Self { executable, limits })
    }

    /// Runs the program on this input, and gives its output if it ends well.
    fn ask(&self, input: String) -> Result<String, JudgeError> {
        let launch = Launch {
            input,
            ..Launch::default()
        };
        let printed = self.executable.run(&launch, &self.limits)?;
        match printed.ending {
            Ending::Clean => Ok(printed.output),
            Ending::Error(why) | Ending::Refused(_, why) => Err(JudgeError::Broken(why)),
            Ending::Stopped(limit) => Err(JudgeError::Broken(self.limits.reason(limit))),
        }
    }

    /// Gives a case's inputs. An error is the end of a sentence that starts "the generator".
    pub fn generate(&self, size: usize, seed: u64) -> Result<Vec<Value>, String> {
        // Any language can hold 31 bits.
        let output = self.ask(format!("{size}\n{}\n", seed >> 33));
        let output = output.map_err(|error| format!("met an error: {}", error.into_reason()))?;
        let values = serde_json::Deserializer::from_str(&output).into_iter::<Json>();
        let value = |json: serde_json::Result<Json>| {
            value_of_json(&json.map_err(|_| "each input is one JSON value on a line")?)
        };
        match values.map(value).collect::<Result<Vec<_>, _>>() {
            Ok(inputs) if inputs.is_empty() => Err("printed no inputs".into()),
            Ok(inputs) => Ok(inputs),
            Err(why) => Err(format!("printed `{}`, but {why}", excerpt(&output))),
        }
    }
}

struct SandboxedChecker {
    external: ChallengeProgram,
    /// Earlier decisions, by the hash of the checker's input. Most entries give the same answers,
    /// and each decision costs a process.
    known: RefCell<HashMap<u64, Result<bool, String>>>,
    hasher: RandomState,
    outage: Cell<Option<String>>,
}

impl Checker for SandboxedChecker {
    fn accepts(&self, values: &[Value]) -> Result<bool, String> {
        let input: String = values.iter().map(|it| json(it) + "\n").collect();
        let key = self.hasher.hash_one(&input);
        if let Some(known) = self.known.borrow().get(&key) {
            return known.clone();
        }
        let decision = match self.external.ask(input) {
            // Only these words count. Any text is truthy, so a checker that printed "wrong" would
            // otherwise accept.
            Ok(output) => match output.trim().to_lowercase().as_str() {
                "true" | "1" => Ok(true),
                "false" | "0" => Ok(false),
                "" => Err("it printed neither true nor false".into()),
                _ => Err(format!(
                    "it printed `{}`, not true or false",
                    excerpt(&output)
                )),
            },
            Err(JudgeError::Broken(why)) => Err(why),
            Err(JudgeError::NotRun(why)) => {
                self.outage.set(Some(why.clone()));
                return Err(why);
            }
        };
        self.known.borrow_mut().insert(key, decision.clone());
        decision
    }

    fn take_outage(&self) -> Option<String> {
        self.outage.take()
    }
}

impl<'a> Judge<'a> {
    /// As [`Self::new`], but the checker may be in any language.
    pub fn with_host(
        challenge: &'a Challenge,
        limits: CaseLimits,
        host: &Host,
    ) -> Result<Self, Error> {
        let mut checkers = challenge.checker.iter().flatten();
        let Some(entry) = checkers.find(|it| !it.is_antgolf()) else {
            return Self::new(challenge, limits);
        };
        let checker = SandboxedChecker {
            external: ChallengeProgram::new(entry, "checker", host, &limits)?,
            known: RefCell::default(),
            hasher: RandomState::new(),
            outage: Cell::default(),
        };
        let cases = &challenge.table.cases;
        let judge = Self::checked_by(challenge, cases, limits, Some(Rc::new(checker)));
        // A checker that cannot decide at all would fail every entry.
        let first = &judge.checks[0];
        if let Err(why) = first.decide(&first.example().to_string(), None) {
            let message = format!("the checker fails on the first case's own answer: {why}");
            return Err(Error::new(message).in_file(&entry.path));
        }
        Ok(judge)
    }
}

fn json(value: &Value) -> String {
    match (value.as_list(), value.as_str(), value.to_string()) {
        (Some(items), ..) => format!("[{}]", items.iter().map(json).format(", ")),
        (_, Some(text), _) => Json::from(text).to_string(),
        (.., fraction) if fraction.contains('/') => Json::from(value.to_f64()).to_string(),
        (.., number) => number,
    }
}
