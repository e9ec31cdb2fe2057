//! Letters, and their upper and lower case.

use crate::value::{Result, Text, TextBuilder, Value, meter, number};

command! { "Æ" "upper" deep() op(Right(Add, 2)) inverse("lower");
    also "uppercase, upper case, toUpper, upcase, all caps, capital letters";
    "s" One(upper), "in upper case", r#""aB" upper"# => r#""AB""#;
    "n" One(|a| number::add(a, &Value::Int(2))), "add 2", "5 upper" => "7";
}
command! { "æ" "lower" deep() op(Right(Sub, 2)) inverse("upper");
    also "lowercase, lower case, toLower, downcase, casefold";
    "s" One(lower), "in lower case", r#""aB" lower"# => r#""ab""#;
    "n" One(|a| number::sub(a, &Value::Int(2))), "subtract 2", "5 lower" => "3";
}
command! { "#Æ" "title-case" deep();
    also "title, capitalise words, proper case";
    "s" One(|a| a.string().and_then(|text| cased(&text, " ".chars().chain(text.chars()).map(char::is_whitespace)))), "with only each word's first character in upper case", r#""hi THERE" title-case"# => r#""Hi There""#;
}

command! { "#k" "match-case" deep();
    also "copy case, transfer case";
    "ss" Two(match_case), "in upper case where the second is, which cycles, and else in lower", r#""hello" "Ab" match-case"# => r#""HeLlO""#;
}

command! { "л" "only-letters" deep();
    also "keep letters, is alpha, is letter, alphabetic, remove non-letters";
    "s" One(only_letters), "only the letters", r#""a1 B" only-letters"# => r#""aB""#;
}

fn ascii_changed(text: &Text, change: fn(&mut [u8])) -> Result<Value> {
    let change = |bytes: &mut [u8]| meter::spend(0).map(|()| change(bytes));
    text.with_ascii(change).map(Value::from)
}

fn upper(text: &Value) -> Result<Value> {
    match text.string()? {
        text if text.is_ascii() => ascii_changed(&text, <[u8]>::make_ascii_uppercase),
        text => cased(&text, std::iter::repeat(true)),
    }
}

/// Works in pieces, so that the limits can stop it. Each piece is lowered with some text on either
/// side, because that decides whether a sigma is final.
fn lower(text: &Value) -> Result<Value> {
    const PIECE: usize = 1 << 16;
    const MARGIN: usize = 256;
    let text = text.string()?;
    if text.is_ascii() {
        return ascii_changed(&text, <[u8]>::make_ascii_lowercase);
    }
    let (text, mut lowered) = (text.as_str(), TextBuilder::new());
    for piece in (0..text.len()).step_by(PIECE) {
        let edges = [
            piece.saturating_sub(MARGIN),
            piece,
            piece + PIECE,
            piece + PIECE + MARGIN,
        ];
        let [before, start, end, after] = edges.map(|edge| text.floor_char_boundary(edge));
        let [lead, tail] = [before..start, end..after].map(|it| text[it].to_lowercase().len());
        let seen = text[before..after].to_lowercase();
        lowered.push_str(&seen[lead..seen.len() - tail])?;
    }
    lowered.finish().map(Value::from)
}

fn cased(text: &str, is_upper: impl Iterator<Item = bool>) -> Result<Value> {
    let mut cased = TextBuilder::new();
    for (character, is_upper) in text.chars().zip(is_upper) {
        match is_upper {
            true => character.to_uppercase().try_for_each(|it| cased.push(it))?,
            false => character.to_lowercase().try_for_each(|it| cased.push(it))?,
        }
    }
    cased.finish().map(Value::from)
}

fn match_case(text: &Value, model: &Value) -> Result<Value> {
    let model = model.string()?;
    let is_upper = model.chars().cycle().map(char::is_uppercase);
    cased(&text.string()?, is_upper.chain(std::iter::repeat(false)))
}

pub fn swap_case(text: &Value) -> Result<Value> {
    let text = text.string()?;
    cased(&text, text.chars().map(char::is_lowercase))
}

fn only_letters(text: &Value) -> Result<Value> {
    let mut letters = TextBuilder::new();
    for character in text.string()?.characters() {
        (Some(character?).filter(|it| it.is_alphabetic())).map_or(Ok(()), |it| letters.push(it))?;
    }
    letters.finish().map(Value::from)
}

pub fn case_sign(text: &Value) -> Result<Value> {
    let (mut has_upper, mut has_lower) = (false, false);
    for character in text.string()?.characters() {
        let character = character?;
        has_upper |= character.is_uppercase();
        has_lower |= character.is_lowercase();
    }
    Ok(Value::Int(i64::from(has_upper) - i64::from(has_lower)))
}

command! { "#æ" "capitalise" deep();
    also "sentence case, capitalise first letter, ucfirst";
    "s" One(capitalise), "with the first letter of each sentence in upper case", r#""hi there. go UP" capitalise"# => r#""Hi there. Go UP""#;
}
fn capitalise(text: &Value) -> Result<Value> {
    let (mut changed, mut is_start) = (TextBuilder::new(), true);
    for character in text.string()?.chars() {
        match is_start {
            true => character
                .to_uppercase()
                .try_for_each(|it| changed.push(it))?,
            false => changed.push(character)?,
        }
        is_start = ".!?".contains(character) || is_start && !character.is_alphanumeric();
    }
    changed.finish().map(Value::from)
}

command! { "#)" "shift-letters" deep();
    also "caesar cipher, rot13, rotate alphabet, caesar shift";
    "sn" Two(shift_letters), "move each letter n places round the alphabet, keeping its case", r#""Zoo!" 2 shift-letters"# => r#""Bqq!""#;
}
fn shift_letters(text: &Value, places: &Value) -> Result<Value> {
    let (places, mut shifted) = (places.wrapped(26)? as u8, TextBuilder::new());
    for character in text.string()?.chars() {
        let from = |first: u8| char::from(first + (character as u8 - first + places) % 26);
        shifted.push(match character {
            'a'..='z' => from(b'a'),
            'A'..='Z' => from(b'A'),
            other => other,
        })?;
    }
    shifted.finish().map(Value::from)
}
