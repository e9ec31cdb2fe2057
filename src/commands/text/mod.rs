//! Strings: characters, case, joining and splitting.

mod layout;
mod patterns;

use crate::value::{Fault, Kind, Result, Value, meter};

command! { "C" "codes";
    "s" One(|a| code_points(&a.string()?)), "the code points", r#""AB" codes"# => "[65, 66]";
    "n" One(|a| character(&a)), "the character with this code point", "65 codes" => r#""A""#;
    "l" One(|a| convert(&a, code_points, character)), "the string with these code points", "[65 66] codes" => r#""AB""#;
}
command! { "Д" "code" deep();
    "s" One(first_code), "the code point of the first character", r#""A" code"# => "65";
    "n" One(|a| character(&a)), "the character with this code point", "[65 66] code" => r#"["A", "B"]"#;
}
pub(super) fn code_points(text: &str) -> Result<Value> {
    Value::collect(text.chars().map(|character| character as i64))
}

pub(super) fn first_code(text: Value) -> Result<Value> {
    let first = text.string()?.chars().next();
    Ok(Value::Int(first.map_or(0, |character| character as i64)))
}

pub(super) fn character(code: &Value) -> Result<Value> {
    let character = u32::try_from(code.clamped()?).ok().and_then(char::from_u32);
    character
        .map(Value::from)
        .ok_or_else(|| Fault::invalid("no character has this code point"))
}

command! { "Љ" "letter-codes";
    "s" One(|a| letter_codes(&a.string()?)), "each letter's place in the alphabet, from 0; -1 for other characters", r#""aZ!" letter-codes"# => "[0, 25, -1]";
    "n" One(|a| letter(&a)), "the letter at this place, wrapping", "27 letter-codes" => r#""b""#;
    "l" One(|a| convert(&a, letter_codes, letter)), "the word with letters at these places", "[7 8] letter-codes" => r#""hi""#;
}
fn letter_codes(text: &str) -> Result<Value> {
    let place = |character: char| {
        character
            .to_digit(36)
            .and_then(|digit| digit.checked_sub(10))
    };
    Value::collect(
        text.chars()
            .map(|character| place(character).map_or(-1, i64::from)),
    )
}

fn letter(place: &Value) -> Result<Value> {
    Ok(char::from(b'a' + place.wrapped(26)? as u8).into())
}

/// Strings become lists of numbers, and lists of numbers become strings.
fn convert(
    value: &Value,
    to_numbers: fn(&str) -> Result<Value>,
    to_character: fn(&Value) -> Result<Value>,
) -> Result<Value> {
    match (value.as_str(), value.as_list()) {
        (Some(text), _) => to_numbers(text),
        (_, Some(items)) => {
            let each = items
                .iter()
                .map(|item| convert(item, to_numbers, to_character));
            let converted = Value::try_collect(each)?;
            match items.iter().all(Value::is_number) {
                true => Kind::Text.build(converted.into_items()?),
                false => Ok(converted),
            }
        }
        _ => to_character(value),
    }
}

command! { "ł" "to-string";
    "a" One(|a| Value::text(a.string()?.into_owned())), "as it prints", "[1 2.5] to-string" => r#""[1, 2.5]""#;
}

command! { "э" "evaluate" deep();
    "s" One(evaluate), "read as a number, list or quoted string, or else leave it", r#"["007" "[1 2]" "x"] evaluate"# => r#"[7, [1, 2], "x"]"#;
    "n" One(Ok), "itself", "5 evaluate" => "5";
}
fn evaluate(value: Value) -> Result<Value> {
    let text = value.string()?;
    meter::spend(text.len())?;
    let trimmed = text.trim();
    let digits = trimmed.strip_prefix(['-', '+']).unwrap_or(trimmed);
    let sign = if trimmed.starts_with('-') { "-" } else { "" };
    // Unlike an input, a number here may have leading zeros, or none before its point.
    let tidy = match digits.trim_start_matches('0') {
        rest if rest.starts_with(|c: char| c.is_ascii_digit()) => format!("{sign}{rest}"),
        rest if digits.starts_with(['0', '.']) => format!("{sign}0{rest}"),
        _ => trimmed.into(),
    };
    let read = Value::from_owned_input(tidy.clone())?;
    Ok(if read.as_str() == Some(&tidy) {
        value.clone()
    } else {
        read
    })
}

command! { "J" "join";
    "a" One(|a| joined(&a)), "all the text and numbers inside it, joined with nothing", r#"[1 ["a" 2]] join"# => r#""1a2""#;
}
fn joined(value: &Value) -> Result<Value> {
    Value::join(&value.leaves()?, "")
}

command! { "j" "join-with";
    "qx" Two(|a, b| join_with(&a, &b.string()?)), "join the items as text, with this between them", r#"[1 2] "+" join-with"# => r#""1+2""#;
    "dx" Two(|a, b| join_with(&a, &b.string()?)), "join the digits as text, with this between them", "12 0 join-with" => r#""102""#;
    "ll" Two(join_lists), "join the lists, with the second's items between them", "[[1 2] [3]] [0] join-with" => "[1, 2, 0, 3]";
}
command! { "▬" "join-spaces";
    "d" One(|a| join_with(&a, " ")), "join the items with spaces", "[1 [2 3]] join-spaces" => r#""1 23""#;
}
command! { "╫" "join-lines";
    "d" One(|a| join_with(&a, "\n")), "join the items with newlines", "[[1 2] [3]] join-lines" => r#""12\n3""#;
}
fn join_with(sequence: &Value, separator: &str) -> Result<Value> {
    let items = sequence.items()?;
    if sequence.depth() < 2 {
        return Value::join(&items, separator);
    }
    Value::join(
        &Value::try_collect(items.iter().map(joined))?.items()?,
        separator,
    )
}

fn join_lists(lists: Value, separator: Value) -> Result<Value> {
    let parts = lists.items()?;
    let parts = parts.iter().flat_map(|part| [&separator, part]).skip(1);
    let items = parts.flat_map(|part| part.as_list().unwrap_or(std::slice::from_ref(part)));
    meter::spend(lists.length()?)?;
    Value::collect(items.cloned())
}

command! { "┬" "split";
    "la" Two(split_list), "the stretches between occurrences of an item", "[1 0 2 3] 0 split" => "[[1], [2, 3]]";
    "xx" Two(|a, b| split(&a, &b.string()?)), "the text between occurrences of a separator", r#""a--b" "--" split"# => r#"["a", "b"]"#;
}
command! { "░" "split-spaces" deep();
    "s" One(|a| split(&a, " ")), "split at each space", r#""a b" split-spaces"# => r#"["a", "b"]"#;
}
command! { "╬" "split-lines" deep();
    "s" One(|a| split(&a, "\n")), "split at each newline", r#""a\nb" split-lines"# => r#"["a", "b"]"#;
}
fn split(text: &Value, separator: &str) -> Result<Value> {
    text.visit().and(meter::spend(separator.len() / 16))?;
    let text = text.string()?;
    match separator {
        "" => Value::collect(text.chars()),
        // Searching for one character is much faster.
        _ if let Ok(only) = separator.parse::<char>() => Value::collect(text.split(only)),
        _ => Value::collect(text.split(separator)),
    }
}

fn split_list(list: Value, separator: Value) -> Result<Value> {
    list.visit()?;
    let items = list.items()?;
    Value::try_collect(
        items
            .split(|item| *item == separator)
            .map(|part| Kind::List.collect(part)),
    )
}

/// Replacing digits of a number gives a number, if it reads as one.
pub(super) fn replace_text(whole: Value, old: Value, new: Value) -> Result<Value> {
    whole.visit().and(old.visit())?;
    let (text, old, new) = (whole.string()?, old.string()?, new.string()?);
    meter::prepare_bytes(text.matches(&*old).count().saturating_mul(new.len()))?;
    let replaced = Value::text(text.replace(&*old, &new))?;
    if whole.is_number() {
        evaluate(replaced)
    } else {
        Ok(replaced)
    }
}

fn changed(text: Value, change: impl FnOnce(&str) -> String) -> Result<Value> {
    meter::prepare_bytes(text.weight())?;
    Value::text(change(&text.string()?))
}

command! { "Æ" "upper" deep();
    "s" One(|a| changed(a, str::to_uppercase)), "in upper case", r#""aB" upper"# => r#""AB""#;
}
command! { "æ" "lower" deep();
    "s" One(|a| changed(a, str::to_lowercase)), "in lower case", r#""aB" lower"# => r#""ab""#;
}
command! { "#Æ" "title-case" deep();
    "s" One(|a| changed(a, |text| cased(text, " ".chars().chain(text.chars()).map(char::is_whitespace)))), "with only each word's first character in upper case", r#""hi THERE" title-case"# => r#""Hi There""#;
}

command! { "#k" "match-case" deep();
    "ss" Two(match_case), "in upper case where the second is, which cycles, and else in lower", r#""hello" "Ab" match-case"# => r#""HeLlO""#;
}
fn match_case(text: Value, model: Value) -> Result<Value> {
    let model = model.string()?;
    let is_upper = model.chars().cycle().map(char::is_uppercase);
    changed(text, |text| {
        cased(text, is_upper.chain(std::iter::repeat(false)))
    })
}

fn cased(text: &str, is_upper: impl Iterator<Item = bool>) -> String {
    let mut cased = String::with_capacity(text.len());
    for (character, is_upper) in text.chars().zip(is_upper) {
        match is_upper {
            true => cased.extend(character.to_uppercase()),
            false => cased.extend(character.to_lowercase()),
        }
    }
    cased
}

command! { "л" "only-letters" deep();
    "s" One(|a| changed(a, |text| text.matches(char::is_alphabetic).collect())), "only the letters", r#""a1 B" only-letters"# => r#""aB""#;
}

pub(super) fn swap_case(text: Value) -> Result<Value> {
    changed(text, |text| {
        cased(text, text.chars().map(char::is_lowercase))
    })
}

pub(super) fn case_sign(text: Value) -> Result<Value> {
    text.visit()?;
    let text = text.string()?;
    let has = |case: fn(char) -> bool| i64::from(text.contains(case));
    Ok(Value::Int(
        has(char::is_uppercase) - has(char::is_lowercase),
    ))
}

pub(super) fn shifted(text: &Value, places: i64) -> Result<Value> {
    let text = text.string()?;
    let shifted = text
        .chars()
        .map(|each| character(&Value::Int(each as i64 + places)));
    Kind::Text.build(Value::try_collect(shifted)?.into_items()?)
}
