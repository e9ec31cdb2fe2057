//! The source that is run: an entry's code, within its header and footer or its language's harness.

use itertools::Itertools;

use super::harness_input::hex;
use crate::challenge::Facts;
use crate::challenge::calling::InputMethod;
use crate::challenge::languages::{Call, Language, Takes, template};
use crate::error::{excerpt, unknown};

/// The call that the facts name or, for a whole program, the one named after its input, if any.
pub fn call_of<'a>(language: &'a Language, facts: &Facts) -> Result<Option<&'a Call>, String> {
    let Some(name) = &facts.call else {
        let is_args = facts.input.or(language.input) == Some(InputMethod::Args);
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

/// Names and types are written into the harness, where they could smuggle in uncounted code.
pub fn check_names(code: &[u8], facts: &Facts) -> Result<(), String> {
    let is_type = |name: &String| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || " _.,:*&<>[]()?".contains(c);
        name.chars().all(is_plain)
    };
    if let Some(name) = facts
        .types
        .iter()
        .chain(&facts.returns)
        .find(|it| !is_type(it))
    {
        return Err(format!("`{}` is no type", excerpt(name)));
    }
    let whole = source(code, facts, None);
    match &facts.function {
        Some(name) if !String::from_utf8_lossy(&whole).contains(name) => {
            Err(format!("its code has no function `{}`", excerpt(name)))
        }
        _ => Ok(()),
    }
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
    /// Text that is filled in is not scanned again, so a « in an entry's code stays as it is.
    fn fill(&self, mut template: &str, source: &mut Vec<u8>) {
        while let Some([before, name, body, after]) = template::split(template) {
            source.extend(before.as_bytes());
            self.fill_one(name, body, source);
            template = after;
        }
        source.extend(template.as_bytes());
    }

    fn fill_one(&self, name: &str, body: &str, source: &mut Vec<u8>) {
        let (facts, call) = (self.facts, self.call);
        let text = match name {
            "code" => return source.extend(self.code),
            "if function" if facts.function.is_some() => return self.fill(body, source),
            "if anonymous" if facts.function.is_none() => return self.fill(body, source),
            "if parameters" if call.takes == Takes::Parameters => return self.fill(body, source),
            "if curried" if call.takes == Takes::Curried => return self.fill(body, source),
            "hex" => hex(self.code),
            "lifted" => self.lift().0,
            // An anonymous function is an expression, which the harness ends itself.
            "rest" if facts.function.is_none() => self.lift().1.trim_end_matches(';').into(),
            "rest" => self.lift().1,
            "call" => facts.call.clone().unwrap_or_default(),
            "function" => facts.function.clone().unwrap_or_default(),
            "function-hex" => hex(facts.function.as_deref().unwrap_or_default().as_bytes()),
            "returns" => {
                (facts.returns.as_ref().or(call.returns.first()).cloned()).unwrap_or_default()
            }
            "each" | "leading" | "last" => {
                let (between, item) = body.split_once('|').unwrap_or_default();
                let last = facts.types.len().saturating_sub(1);
                let types = facts.types.iter().enumerate();
                let types = types
                    .filter(|(place, _)| name == "each" || (name == "last") == (*place == last));
                let filled = |(place, name): (usize, &String)| {
                    item.replace("$n", &place.to_string())
                        .replace("$type", name)
                };
                return self.fill(&types.map(filled).join(between), source);
            }
            _ => String::new(),
        };
        source.extend(text.as_bytes());
    }

    /// Splits the code into its imports and the like, and the rest.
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
