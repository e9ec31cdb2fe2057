//! Strings: characters, case, joining and splitting.

mod calculate;
pub(super) mod case;
pub(super) mod comparing;
pub(super) mod layout;
pub(super) mod mirrors;
pub(super) mod patterns;
pub(super) mod templates;

use std::ops::Range;

use crate::value::{self, Fault, ItemStream, Kind, List, Result, Text, TextBuilder, Value, meter};

command! { "C" "codes" inverse("codes");
    also "ord, chr, ordinals, code points, character codes, ascii values, string to bytes, codes to string, ⎕UCS";
    "s" One(|a| List::of_codes(&a.string()?).map(Value::from)), "the code points", r#""AB" codes"# => "[65, 66]";
    "n" One(character), "the character with this code point", "65 codes" => r#""A""#;
    "l" One(|a| convert(a, List::of_codes, character)), "the string with these code points", "[65 66] codes" => r#""AB""#;
}
command! { "Д" "code" deep() inverse("code");
    also "ord, chr, ascii code, character to number, number to character, unicode code point, fromEnum, toEnum";
    "s" One(first_code), "the code point of the first character", r#""A" code"# => "65";
    "n" One(character), "the character with this code point", "[65 66] code" => r#"["A", "B"]"#;
}

pub(super) fn first_code(text: &Value) -> Result<Value> {
    let text = text.string()?;
    Ok(Value::Int(match text.as_bytes() {
        [byte @ ..128, ..] => (*byte).into(),
        _ => text.chars().next().map_or(0, |character| character as i64),
    }))
}

pub(super) fn character(code: &Value) -> Result<Value> {
    let character = u32::try_from(code.clamped()?).ok().and_then(char::from_u32);
    match character {
        Some(character) => Ok(character.into()),
        None => Err(Fault::invalid("no character has this code point")),
    }
}

pub(super) fn shifted(text: &Value, places: i64) -> Result<Value> {
    let mut shifted = TextBuilder::new();
    for each in text.string()?.chars() {
        shifted.push_value(&character(&Value::Int(each as i64 + places))?)?;
    }
    shifted.finish().map(Value::from)
}

command! { "Љ" "letter-codes" inverse("letter-codes");
    also "alphabet position, letter index, letter to number, number to letter, a1z26";
    "s" One(|a| letter_codes(&a.string()?).map(Value::from)), "each letter's place in the alphabet, from 0; -1 for other characters", r#""aZ!" letter-codes"# => "[0, 25, -1]";
    "n" One(letter), "the letter at this place, wrapping", "27 letter-codes" => r#""b""#;
    "l" One(|a| convert(a, letter_codes, letter)), "the word with letters at these places", "[7 8] letter-codes" => r#""hi""#;
}
fn letter_codes(text: &Text) -> Result<List> {
    let place = |character: char| {
        character
            .to_digit(36)
            .and_then(|digit| digit.checked_sub(10))
    };
    List::collect(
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
    to_numbers: fn(&Text) -> Result<List>,
    to_character: fn(&Value) -> Result<Value>,
) -> Result<Value> {
    match (value.as_text(), value.as_list()) {
        (Some(text), _) => to_numbers(&text).map(Value::from),
        (_, Some(items)) => {
            let each = items
                .iter()
                .map(|item| convert(item, to_numbers, to_character));
            let converted = List::try_collect(each)?;
            match items.iter().all(Value::is_number) {
                true => Kind::Text.build(converted),
                false => Ok(converted.into()),
            }
        }
        _ => to_character(value),
    }
}

command! { "ł" "to-string";
    also "str, stringify, show, number to string, format, cast to string, ⍕";
    "a" One(|a| a.string().map(Value::from)), "as it prints", "[1 2.5] to-string" => r#""[1, 2.5]""#;
}

command! { "э" "evaluate" deep();
    also "eval, parse, parse number, string to number, to number, int, float, atoi, read, literal_eval, ⍎";
    "s" One(evaluate), "read as a number, list or quoted string, or else leave it", r#"["007" "[1 2]" "x"] evaluate"# => r#"[7, [1, 2], "x"]"#;
    "n" One(|a| Ok(a.clone())), "itself", "5 evaluate" => "5";
}
pub(super) fn evaluate(value: &Value) -> Result<Value> {
    let text = value.string()?;
    if let Some(small) = (text.length() < 20).then(|| text.parse().ok()).flatten() {
        return Ok(Value::Int(small));
    }
    // This covers the tidy copy below, and the copy that the reader makes.
    let _scratch = meter::Charge::of(text.len(), 2)?;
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
    Ok(value::read_within_limits(&tidy)?.unwrap_or_else(|| value.clone()))
}

command! { "J" "join" reduces(Join) inverse("flatten");
    also "concatenate all, join strings, smash, list to string, implode, join with nothing, characters to string";
    "a" One(joined), "all the text and numbers inside it, joined with nothing", r#"[1 ["a" 2]] join"# => r#""1a2""#;
}
fn joined(value: &Value) -> Result<Value> {
    if !value.is_list() {
        return value.string().map(Value::from);
    }
    let mut text = TextBuilder::new();
    value.each_leaf(&mut |leaf| text.push_value(leaf))?;
    text.finish().map(Value::from)
}

command! { "j" "join-with" inverse("split");
    also "join by, join with separator, join on delimiter, intercalate, intersperse, join with commas";
    "qx" Two(|a, b| join_with(a, &b.string()?)), "join the items as text, with this between them", r#"[1 2] "+" join-with"# => r#""1+2""#;
    "dx" Two(|a, b| join_with(a, &b.string()?)), "join the digits as text, with this between them", "12 0 join-with" => r#""102""#;
    "ll" Two(join_lists), "join the lists, with the second's items between them", "[[1 2] [3]] [0] join-with" => "[1, 2, 0, 3]";
}
command! { "▬" "join-spaces" inverse("split-spaces");
    also "unwords, join on spaces, join words, space separated";
    "d" One(|a| join_with(a, " ")), "join the items with spaces", "[1 [2 3]] join-spaces" => r#""1 23""#;
}
command! { "╫" "join-lines" inverse("split-lines");
    also "unlines, join on newlines, join by newline, one per line";
    "d" One(|a| join_with(a, "\n")), "join the items with newlines", "[[1 2] [3]] join-lines" => r#""12\n3""#;
}
pub(super) fn join_with(sequence: &Value, separator: &str) -> Result<Value> {
    let (mut text, mut before) = (TextBuilder::new(), "");
    for item in sequence.items()?.iter() {
        meter::spend(1)?;
        text.push_str(std::mem::replace(&mut before, separator))?;
        item.each_leaf(&mut |leaf| text.push_value(leaf))?;
    }
    text.finish().map(Value::from)
}

fn join_lists(lists: &Value, separator: &Value) -> Result<Value> {
    let parts = lists.items()?;
    let parts = parts.iter().flat_map(|part| [separator, part]).skip(1);
    let items = parts.flat_map(|part| part.as_list().unwrap_or(std::slice::from_ref(part)));
    meter::spend(lists.length()?)?;
    Value::collect(items.cloned())
}

command! { "┬" "split" inverse("join-with");
    also "split on, split by separator, split at delimiter, split string, tokenise, split on commas";
    "la" Two(split_list), "the stretches between occurrences of an item", "[1 0 2 3] 0 split" => "[[1], [2, 3]]";
    "xx" YieldTwo(|a, b| split(a, &b.string()?)), "the text between occurrences of a separator", r#""a--b" "--" split"# => r#"["a", "b"]"#;
}
command! { "░" "split-spaces" deep() inverse("join-spaces");
    also "words, split on spaces, split into words, split on whitespace";
    "s" YieldOne(|a| split(a, &" ".into())), "split at each space", r#""a b" split-spaces"# => r#"["a", "b"]"#;
    "n" One(|a| repeated(" ", a)), "n spaces", "2 split-spaces" => r#""  ""#;
}
command! { "╬" "split-lines" deep() inverse("join-lines");
    also "lines, split on newlines, split into lines";
    "s" YieldOne(|a| split(a, &"\n".into())), "split at each newline", r#""a\nb" split-lines"# => r#"["a", "b"]"#;
    "n" One(|a| repeated("\n", a)), "n newlines", "2 split-lines" => r#""\n\n""#;
}
fn repeated(text: &str, times: &Value) -> Result<Value> {
    let mut repeated = TextBuilder::new();
    repeated.repeat(&text.into(), times.count()?)?;
    repeated.finish().map(Value::from)
}

/// A list of rows as it is, and a string as its lines.
pub(super) fn lines(rows: &Value) -> Result<Value> {
    match rows.is_list() {
        true => Ok(rows.clone()),
        false => split(rows, &"\n".into())?.into_list().map(Value::from),
    }
}

/// Changes a list of rows, or a string as its lines.
pub(super) fn by_rows(art: &Value, change: impl FnOnce(&Value) -> Result<Value>) -> Result<Value> {
    let changed = change(&lines(art)?)?;
    match art.is_list() {
        true => Ok(changed),
        false => join_with(&changed, "\n"),
    }
}

fn split(text: &Value, separator: &Text) -> Result<ItemStream> {
    let (text, separator) = (text.string()?, separator.clone());
    if separator.length() == 0 {
        return ItemStream::looping(&text.into());
    }
    let mut next = Some(0);
    Ok(ItemStream::lazy(std::iter::from_fn(move || {
        let start = next.take()?;
        Some(find_from(&text, start, &separator).and_then(|found| {
            next = found.map(|end| end + separator.as_bytes().len());
            text.between(start..found.unwrap_or(text.as_bytes().len()))
                .map(Value::from)
        }))
    })))
}

/// The offset of each occurrence, without overlaps.
pub(super) fn occurrences(text: &Text, part: &Text) -> impl Iterator<Item = Result<usize>> {
    let mut from = Some(0);
    std::iter::from_fn(move || {
        let start = from.take()?;
        let found = meter::spend(1)
            .and_then(|()| find_from(text, start, part))
            .transpose()?;
        Some(found.inspect(|start| from = Some(start + part.as_bytes().len().max(1))))
    })
}

/// The offset of the first occurrence from an offset on, charged for as the search goes.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn find_from(text: &Text, mut from: usize, part: &Text) -> Result<Option<usize>> {
    const PIECE: usize = 1 << 22;
    let (bytes, sought) = (text.as_bytes(), part.as_bytes());
    let (size, wanted) = (bytes.len(), sought.len());
    while from <= size {
        let reach = from.saturating_add(PIECE.max(wanted));
        let end = size.min(reach.saturating_add(wanted));
        let found = match wanted {
            1..=8 => find_short(&bytes[..end], from, sought),
            _ => find(text, from..end, part),
        };
        meter::spend((found.unwrap_or(end) - from + wanted) / 16)?;
        if found.is_some() || end == size {
            return Ok(found);
        }
        from = reach;
    }
    Ok(None)
}

/// Where the part first lies within a range of bytes.
fn find(text: &str, range: Range<usize>, part: &str) -> Option<usize> {
    let [start, end] = [range.start, range.end].map(|edge| text.ceil_char_boundary(edge));
    text[start..end].find(part).map(|it| start + it)
}

/// A naive search. For a short part it ends before a cleverer search would be ready.
#[inline]
fn find_short(text: &[u8], mut from: usize, part: &[u8]) -> Option<usize> {
    loop {
        from += first_byte(&text[from..], part[0])?;
        let here = text.get(from..from + part.len())?;
        if here[1..].iter().zip(&part[1..]).all(|(a, b)| a == b) {
            return Some(from);
        }
        from += 1;
    }
}

/// Searches a word at a time. Most gaps are a few bytes, for which a library's search is slower.
#[inline]
fn first_byte(text: &[u8], wanted: u8) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    let (words, rest) = text.as_chunks();
    for (place, &word) in words.iter().enumerate() {
        let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(wanted));
        // The lowest bit here is in the first byte that is zero.
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        if zeros != 0 {
            return Some(8 * place + zeros.trailing_zeros() as usize / 8);
        }
    }
    Some(8 * words.len() + rest.iter().position(|&byte| byte == wanted)?)
}

fn split_list(list: &Value, separator: &Value) -> Result<Value> {
    let items = list.items()?;
    Value::try_collect(items.split(|item| item == separator).map(Value::collect))
}

/// Replacing digits of a number gives a number, if it reads as one.
pub(super) fn replace_text(whole: &Value, old: &Value, new: &Value) -> Result<Value> {
    let (text, old, new) = (whole.string()?, old.string()?, new.string()?);
    let starts = occurrences(&text, &old);
    let (text, old, mut replaced, mut end) = (text.as_str(), old.as_bytes(), TextBuilder::new(), 0);
    for start in starts {
        let start = start?;
        replaced.push_str(&text[std::mem::replace(&mut end, start + old.len())..start])?;
        replaced.push_text(&new)?;
    }
    replaced.push_str(&text[end..])?;
    match replaced.finish()?.into() {
        replaced if whole.is_number() => evaluate(&replaced),
        replaced => Ok(replaced),
    }
}

command! { "#(" "bracket-depths" deep();
    also "nesting depth of brackets, balanced parentheses, matching brackets";
    "s" One(bracket_depths), "how many pairs of `()`, `[]` or `{}` each character is in or belongs to", r#""a(b[])" bracket-depths"# => "[0, 1, 1, 2, 2, 1]";
}
fn bracket_depths(text: &Value) -> Result<Value> {
    let mut depth = 0;
    Value::collect(text.string()?.chars().map(|character| {
        let own = depth + i64::from("([{".contains(character));
        depth = own - i64::from(")]}".contains(character));
        own
    }))
}
