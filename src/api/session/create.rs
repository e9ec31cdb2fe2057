//! Makes a session from a program or a challenge, for the links that the command line prints.

use serde::Serialize;
use serde_json::json;

use super::{CALLING_KEYS, Keys, Session, SourceText, TextSpelling, typed};
use crate::challenge::{Challenge, Facts};
use crate::program::{Program, Spelling};
use crate::syntax::code_page;
use crate::value::Value;

impl Session {
    /// A program in words keeps its comments.
    pub fn of(program: &Program, spelling: Spelling, inputs: &[Value]) -> Self {
        Self {
            code: match spelling {
                Spelling::Words => program.source().to_owned(),
                _ => program.glyphs(),
            },
            spelling: spelling.into(),
            inputs: typed(inputs),
            ..Self::default()
        }
    }

    /// Makes a session on a challenge, with no program yet.
    pub fn on(challenge: &Challenge, facts: &Facts) -> Self {
        let settings = &challenge.settings;
        let mut checkers = challenge.checker.iter().flatten();
        Self {
            title: settings.title.clone().unwrap_or_default(),
            table: challenge.text.clone(),
            options: changed(&settings.options),
            timeout: settings.timeout.map(|limit| limit.as_secs_f64()),
            checker: checkers
                .find_map(|it| it.counted().ok().filter(|_| it.is_antgolf()))
                .map(|bytes| SourceText {
                    code: code_page::to_glyphs(bytes),
                    spelling: TextSpelling::Glyphs,
                }),
            calling: Self::calling_keys(facts),
            ..Self::default()
        }
    }

    pub fn calling_keys(facts: &Facts) -> Keys {
        let mut keys = changed(facts);
        keys.retain(|key, _| CALLING_KEYS.contains(&key.as_str()));
        keys
    }
}

/// The keys that differ from the defaults.
fn changed<T: Default + Serialize>(settings: &T) -> Keys {
    let default = json!(T::default());
    let mut keys = json!(settings).as_object().cloned().unwrap_or_default();
    keys.retain(|key, value| default[key] != *value);
    keys
}
