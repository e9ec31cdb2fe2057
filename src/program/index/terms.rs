//! Reduces text to terms, so that `Removing dupes` and `remove_duplicate` are the same.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;

/// These say nothing of what is wanted.
const IGNORED: &str = "a an the how i we you can want need what which my its their there please \
    command builtin built operator op atom quick glyph equivalent like antgolf \
    jelly 05ab1e osabie vyxal apl dyalog haskell python numpy np itertools functools math";

/// These decide between entries that fit otherwise, but are not enough to find one.
const VAGUE: &str = "of to in on by with from into for as at and or it is are be if that this do \
    does has have use using get give make take find compute convert return generate create \
    produce push apply perform keep only given another other each all every up some one two \
    n k x y b list string number item top stack function whole";

/// Each line's words all stand for its first.
const SYNONYMS: &str = "\
    list array vector sequence iterable collection series
    string str text
    number num integer numeric
    item element elem entry value thing
    character char
    remove delete erase eliminate omit exclude rid
    maximum max largest biggest greatest highest
    minimum min smallest lowest
    index indices position idx location
    duplicate dupe
    is check test whether determine detect
    compute calculate obtain
    convert conversion cast
    cumulative running cumul
    adjacent consecutive successive neighbouring neighboring
    neighbour neighbor
    centre center
    matrix matrices 2d
    parenthesis parentheses paren
    separator delimiter sep
    true truthy
    false falsy falsey
    multiply multiplication multiplied
    divide division
    concatenate concat
    repeat repetition
    unique distinct
    equal equality
    descending decreasing
    ascending increasing
    start beginning begin
    zero zeroes";

/// Maps a word to its usual synonym, or to `None` if it is ignored.
static USUAL: LazyLock<BTreeMap<&str, Option<&str>>> = LazyLock::new(|| {
    let group = |line: &'static str| {
        let words = line.split_whitespace();
        words.clone().zip(std::iter::repeat(words.clone().next()))
    };
    let ignored = IGNORED.split_whitespace().map(|word| (word, None));
    SYNONYMS.lines().flat_map(group).chain(ignored).collect()
});

pub fn vague() -> impl Iterator<Item = String> {
    VAGUE.split_whitespace().map(stem)
}

/// Splits text into words in lower case. A symbol such as `[::-1]` is kept whole.
pub fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for piece in text.split_whitespace() {
        if piece.bytes().all(|it| it.is_ascii_lowercase()) {
            words.push(piece.into());
            continue;
        }
        let is_plain = |it: &str| it.starts_with(|c: char| c.is_ascii_alphanumeric());
        let has_word = (piece.chars().tuple_windows())
            .any(|(a, b)| a.is_ascii_alphabetic() && b.is_ascii_alphabetic());
        if !has_word
            && !piece
                .split('-')
                .all(|it| is_plain(it) && it.chars().all(char::is_alphanumeric))
        {
            words.push(piece.into());
            continue;
        }
        let piece = piece.replace("'s", "").replace("’s", "");
        let mut spaced = String::new();
        for (before, letter) in [' '].into_iter().chain(piece.chars()).tuple_windows() {
            spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
            spaced.extend(letter.to_lowercase());
        }
        let parts = spaced.split(|c: char| !c.is_alphanumeric());
        words.extend(parts.filter(|it| !it.is_empty()).map(String::from));
    }
    words
}

/// `None` for a word that says nothing.
pub fn term(word: &str) -> Option<String> {
    let singular = singular(word);
    match USUAL.get(word).or_else(|| USUAL.get(&*singular)) {
        Some(usual) => usual.map(stem),
        None => Some(stem(&singular)),
    }
}

fn singular(word: &str) -> String {
    let is_singular = word.len() < 4
        || ["ss", "us", "is", "times"]
            .iter()
            .any(|it| word.ends_with(it));
    match (word.strip_suffix("ies"), word.strip_suffix('s')) {
        _ if is_singular => word.into(),
        (Some(root), _) => format!("{root}y"),
        (_, root) => root.unwrap_or(word).into(),
    }
}

/// Removes the ending that makes a word a noun or a tense. What is left need not be a word.
fn stem(word: &str) -> String {
    let word = word.replace("iz", "is");
    let without = |ending: &str| word.strip_suffix(ending).filter(|root| root.len() > 2);
    if let Some(root) = without("ing").or_else(|| without("ed")) {
        // The `pp` of `dropping`, but not the `ll` of `filling` or the `dd` of `adding`.
        let is_doubled =
            matches!(root.as_bytes(), [_, _, .., a, b] if a == b && b"bdgmnpt".contains(b));
        return root[..root.len() - usize::from(is_doubled)].into();
    }
    let verb = without("ion").filter(|root| root.ends_with("at"));
    let adjective = without("ly").filter(|root| root.len() > 3);
    verb.or(adjective)
        .or_else(|| without("e"))
        .unwrap_or(&word)
        .into()
}
