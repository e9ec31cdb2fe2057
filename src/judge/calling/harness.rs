//! The source that is run: an entry's code, within its header and footer or its language's harness.

use itertools::Itertools;

use super::tokens::hex;
use crate::challenge::Facts;
use crate::challenge::calling::InputMethod;
use crate::challenge::languages::{Call, Language, Takes};
use crate::table::unknown;

/// The call that the facts name or, for a whole program, the one named after its input, if any.
pub fn call_of<'a>(language: &'a Language, facts: &Facts) -> Result<Option<&'a Call>, String> {
    let Some(name) = &facts.call else {
        let is_args = facts.input == Some(InputMethod::Args);
        return Ok(language.calls.get(if is_args { "args" } else { "stdin" }));
    };
    let call = language.calls.get(name).ok_or_else(|| {
        match language.calls.keys().map(String::as_str).collect_vec() {
            known if known.is_empty() => {
                format!("{} has only whole programs: remove `call`", language.name)
            }
            known => unknown("call", name, &known),
        }
    });
    call.map(Some)
}

pub fn source(code: &[u8], facts: &Facts, call: Option<&Call>) -> Vec<u8> {
    let (header, footer) = (facts.header.as_deref(), facts.footer.as_deref());
    let parts = [
        header.map(str::as_bytes),
        Some(code),
        footer.map(str::as_bytes),
    ];
    let code = parts.into_iter().flatten().collect_vec().join(&b'\n');
    let Some(call) = call else {
        return code;
    };
    let mut source = Vec::new();
    Blanks {
        code: &code,
        facts,
        call,
    }
    .fill(&call.harness, &mut source);
    source
}

struct Blanks<'a> {
    code: &'a [u8],
    facts: &'a Facts,
    call: &'a Call,
}

impl Blanks<'_> {
    /// What is filled in is not read again, so an entry's own « is only text.
    fn fill(&self, mut template: &str, source: &mut Vec<u8>) {
        while let Some((before, rest)) = template.split_once('«') {
            let mut depth = 1;
            let closes = |character: char| {
                depth += i32::from(character == '«') - i32::from(character == '»');
                depth == 0
            };
            let (blank, after) = rest.split_once(closes).unwrap_or((rest, ""));
            source.extend(before.as_bytes());
            self.fill_one(blank, source);
            template = after;
        }
        source.extend(template.as_bytes());
    }

    fn fill_one(&self, blank: &str, source: &mut Vec<u8>) {
        let (facts, call) = (self.facts, self.call);
        let (name, body) = blank.split_once('|').unwrap_or((blank, ""));
        let text = match name {
            "code" => return source.extend(self.code),
            "if function" if facts.function.is_some() => return self.fill(body, source),
            "if anonymous" if facts.function.is_none() => return self.fill(body, source),
            "if parameters" if call.takes == Takes::Parameters => return self.fill(body, source),
            "if curried" if call.takes == Takes::Curried => return self.fill(body, source),
            "hex" => hex(self.code),
            "lifted" => self.lift().0,
            "rest" => self.lift().1,
            "call" => facts.call.clone().unwrap_or_default(),
            "function" => facts.function.clone().unwrap_or_default(),
            "returns" => {
                (facts.returns.as_ref().or(call.returns.first()).cloned()).unwrap_or_default()
            }
            "each" => {
                let (between, item) = body.split_once('|').unwrap_or_default();
                let filled = |(place, name): (usize, &String)| {
                    item.replace("$n", &place.to_string())
                        .replace("$type", name)
                };
                facts.types.iter().enumerate().map(filled).join(between)
            }
            _ => String::new(),
        };
        source.extend(text.as_bytes());
    }

    /// The imports and the like, and the rest of the code.
    fn lift(&self) -> (String, String) {
        let code = String::from_utf8_lossy(self.code);
        let (mut lifted, mut rest, mut at) = (String::new(), String::new(), 0);
        for part in self.call.lift.iter().flat_map(|lift| lift.groups(&code)) {
            rest += &code[at..part.start()];
            lifted.extend([part.as_str(), "\n"]);
            at = part.end();
        }
        (lifted, (rest + &code[at..]).trim().to_owned())
    }
}
