//! Regular expressions, in the syntax of the regex crate.

mod compile;
mod matcher;

use std::cell::RefCell;
use std::rc::Rc;

use self::compile::{Pattern, compile};
use self::matcher::Matcher;
use crate::value::{Fault, List, Result, Text, TextBuilder, Value, meter};

const MAX_PATTERN_BYTES: usize = 4096;
const MOST_KEPT: usize = 8;

thread_local! {
    /// The patterns last compiled, so that a loop compiles its own once.
    static KEPT: RefCell<Vec<(String, Rc<Pattern>)>> = const { RefCell::new(Vec::new()) };
}

/// The charge is the same whether or not the pattern was in the cache.
fn compiled(source: &Value) -> Result<Rc<Pattern>> {
    let source = source.string()?;
    if source.len() > MAX_PATTERN_BYTES {
        return Err(Fault::invalid(format!(
            "a regular expression has at most {MAX_PATTERN_BYTES} bytes"
        )));
    }
    meter::spend(64 + source.len() * 8)?;
    let pattern = KEPT.with_borrow_mut(|kept| {
        if let Some((_, pattern)) = kept.iter().find(|it| it.0 == *source) {
            return Ok(Rc::clone(pattern));
        }
        let pattern = Rc::new(compile(&source)?);
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, (source.to_string(), Rc::clone(&pattern)));
        Ok(pattern)
    });
    let pattern =
        pattern.map_err(|why: String| Fault::invalid(format!("bad regular expression: {why}")))?;
    meter::spend(pattern.steps.len()).map(|()| pattern)
}

command! { "#m" "matches" deep();
    also "regex, regexp, regular expression, regex match, findall, find all matches, pattern match, regex search, ⎕S";
    "ss" Two(matches), "every match of a regular expression", r#""a12b3" "\\d+" matches"# => r#"["12", "3"]"#;
}
pub fn matches(text: &Value, pattern: &Value) -> Result<Value> {
    let (text, pattern) = (text.string()?, compiled(pattern)?);
    let (mut matcher, mut all) = (Matcher::new(&pattern, &text)?, List::new());
    while matcher.next_match()?.is_some() {
        all.push(Text::new(matcher.group(0))?.into())?;
    }
    Ok(all.into())
}

command! { "#я" "replace-matches";
    also "regex replace, regex substitute, re.sub, gsub, regular expression replace, sed, ⎕R";
    "xsx" Three(replace_matches), "replace every match of a regular expression; $1 is its first group", r#""a12b3" "(\\d)+" "<$1>" replace-matches"# => r#""a<2>b<3>""#;
}
fn replace_matches(text: &Value, pattern: &Value, template: &Value) -> Result<Value> {
    let (text, template, pattern) = (text.string()?, template.string()?, compiled(pattern)?);
    let (text, template) = (text.as_str(), template.as_str());
    let (mut matcher, mut replaced, mut end) =
        (Matcher::new(&pattern, text)?, TextBuilder::new(), 0);
    while let Some(found) = matcher.next_match()? {
        replaced.push_str(&text[end..found.start])?;
        end = found.end;
        let mut rest = template;
        while let Some((plain, after)) = rest.split_once('$') {
            replaced.push_str(plain)?;
            let group;
            (group, rest) = reference(after, &pattern)?;
            replaced.push_str(group.map_or("$", |group| matcher.group(group)))?;
        }
        replaced.push_str(rest)?;
    }
    replaced.push_str(&text[end..])?;
    replaced.finish().map(Value::from)
}

/// The group that the text after a `$` names, if it names one, and the text after that.
fn reference<'a>(text: &'a str, pattern: &Pattern) -> Result<(Option<usize>, &'a str)> {
    let span =
        |belongs: fn(u8) -> bool| text.split_at(text.bytes().take_while(|&it| belongs(it)).count());
    let (name, rest) = match text.bytes().next() {
        Some(b'$') => ("", &text[1..]),
        Some(b'{') => match text[1..].split_once('}') {
            Some(("", rest)) => ("}", rest),
            Some(braced) => braced,
            None => meter::spend(text.len() / 16).map(|()| ("", text))?,
        },
        Some(b'0'..=b'9') => span(|byte| byte.is_ascii_digit()),
        _ => span(|byte| byte.is_ascii_alphanumeric() || byte == b'_'),
    };
    meter::spend(1 + (name.len() + pattern.groups.len()) / 16)?;
    let named = || (pattern.groups.iter()).position(|group| group.as_deref() == Some(name));
    let group = || name.parse().ok().or_else(named).unwrap_or(usize::MAX);
    Ok(((!name.is_empty()).then(group), rest))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PARTS: &str = r"a a b é . \w \W \d \s [ab] [^a] [^\W1] [a-é] [[:upper:]] ( ( ) ) (?: (?<n>
        (?i) (?s) (?m) (?R) (?U) (?i: | | * * + ? ?? {2} {0,2} {1,} ^ $ \b \B \< \> \A \z () (a|) (a*)";

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 20_000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn matches_and_groups_are_those_of_the_regex_crate(
            parts in prop::collection::vec(select(Vec::from_iter(PARTS.split_whitespace())), 0..7),
            text in prop::collection::vec(select(Vec::from_iter("aaabBé1 \n\r".chars())), 0..8),
        ) {
            let (source, text) = (parts.concat(), String::from_iter(text));
            // The peer lets a repetition reach back past flags, which its larger sibling refuses.
            let is_flags = |part: &str| part.starts_with("(?") && part.ends_with(')');
            let repeats_flags = |two: &[&str]| is_flags(two[0]) && two[1].starts_with(['*', '+', '?', '{']);
            if let Ok(peer) = regex_lite::Regex::new(&source) && !parts.windows(2).any(repeats_flags) {
                let template = "<$0,${1}x,$2,$n,$$,$>";
                let [a, b, c] = [&text, &source, template].map(Value::from);
                let ours = replace_matches(&a, &b, &c).map(|it| it.to_string());
                prop_assert_eq!(ours, Ok(peer.replace_all(&text, template).into()), "{}", source);
            }
        }
    }
}
