//! Regular expressions, in the syntax of the regex crate. Matching never backtracks.

use regex_lite::{Captures, Regex, RegexBuilder};

use crate::value::{Fault, List, Result, Value, meter};

const MAX_PATTERN_BYTES: usize = 4096;
const MAX_COMPILED_BYTES: usize = 1 << 16;
/// One search cannot be interrupted, and takes the text's length times the compiled size.
const MAX_WORK: u64 = 1 << 32;

/// Hands over each match.
fn each_match(
    text: &str,
    pattern: &Value,
    mut take: impl FnMut(Captures) -> Result<()>,
) -> Result<()> {
    let pattern = pattern.string()?;
    if pattern.len() > MAX_PATTERN_BYTES {
        return Err(Fault::invalid(format!(
            "a regular expression has at most {MAX_PATTERN_BYTES} bytes"
        )));
    }
    meter::spend(64 + pattern.len() * 8 + text.len() * pattern.len().div_ceil(4))?;
    let size = (MAX_WORK / text.len().max(1) as u64).min(MAX_COMPILED_BYTES as u64) as usize;
    let regex: Regex = (RegexBuilder::new(&pattern).size_limit(size).build())
        .map_err(|error| Fault::invalid(format!("bad regular expression: {error}")))?;
    regex.captures_iter(text).try_for_each(|found| {
        // The next search may read all the text that is left.
        meter::spend(found.get(0).map_or(0, |whole| text.len() - whole.end()) / 16)?;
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
