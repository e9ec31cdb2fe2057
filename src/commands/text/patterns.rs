//! Regular expressions, in the syntax of the regex crate. Matching never backtracks.

use regex_lite::{Captures, Regex, RegexBuilder};

use crate::value::{Fault, List, Result, Value, meter};

const MAX_COMPILED_BYTES: usize = 1 << 16;

/// Hands over each match. One search can read all the text that is left, so each looks at the clock.
fn each_match(
    text: &str,
    pattern: &Value,
    mut take: impl FnMut(Captures) -> Result<()>,
) -> Result<()> {
    let pattern = pattern.string()?;
    meter::spend(64 + pattern.len() * 8)?;
    let regex: Regex = (RegexBuilder::new(&pattern)
        .size_limit(MAX_COMPILED_BYTES)
        .build())
    .map_err(|error| Fault::invalid(format!("bad regular expression: {error}")))?;
    meter::spend(text.len())?;
    regex.captures_iter(text).try_for_each(|found| {
        meter::poll()?;
        take(found)
    })
}

command! { "#m" "matches" deep();
    "ss" Two(matches), "every match of a regular expression", r#""a12b3" "\\d+" matches"# => r#"["12", "3"]"#;
}
fn matches(text: Value, pattern: Value) -> Result<Value> {
    let mut all = List::new();
    each_match(&text.string()?, &pattern, |found| all.push(found[0].into()))?;
    Ok(all.into())
}

command! { "#я" "replace-matches";
    "xsx" Three(replace_matches), "replace every match of a regular expression; $1 is its first group", r#""a12b3" "(\\d)+" "<$1>" replace-matches"# => r#""a<2>b<3>""#;
}
fn replace_matches(text: Value, pattern: Value, template: Value) -> Result<Value> {
    let (text, template) = (text.string()?, template.string()?);
    let (mut replaced, mut end) = (String::new(), 0);
    let groups = template.matches('$').count();
    each_match(&text, &pattern, |found| {
        let whole = found.get(0).map_or(end..end, |whole| whole.range());
        let most = template.len() + groups.saturating_mul(whole.len());
        meter::afford(replaced.len().saturating_add(most))?;
        meter::spend(most / 16)?;
        replaced.push_str(&text[end..whole.start]);
        found.expand(&template, &mut replaced);
        end = whole.end;
        Ok(())
    })?;
    Value::text(replaced + &text[end..])
}
