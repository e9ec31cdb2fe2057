//! The word list, which is read only when a program needs it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub const LONGEST: usize = 22;

#[cfg(not(all(target_family = "wasm", feature = "fetched-words")))]
fn list() -> &'static str {
    include_str!("words.txt")
}

/// Gives the text of `words.txt`, which would be a ninth of the playground's first load.
#[cfg(all(target_family = "wasm", feature = "fetched-words"))]
pub static FETCH_WORDS: std::sync::OnceLock<fn() -> String> = std::sync::OnceLock::new();

#[cfg(all(target_family = "wasm", feature = "fetched-words"))]
fn list() -> &'static str {
    FETCH_WORDS.get().expect("the page has set it")().leak()
}

/// Each paragraph is a band of words that are about as common, and the commonest come first.
pub static BANDS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    let mut bands = vec![Vec::new()];
    for line in list().lines() {
        match bands.last_mut() {
            Some(band) if !line.is_empty() => band.extend(line.split(' ')),
            _ => bands.push(Vec::new()),
        }
    }
    bands
});

/// A word's band and its place in that, given the word in lower case.
pub fn find(word: &[u8]) -> Option<(usize, usize)> {
    static PLACES: LazyLock<FxHashMap<Vec<u8>, (usize, usize)>> = LazyLock::new(|| {
        let places = BANDS.iter().enumerate().flat_map(|(band, words)| {
            let lower = words.iter().map(|word| word.to_ascii_lowercase().into());
            lower.zip((0..).map(move |place| (band, place)))
        });
        places.collect()
    });
    PLACES.get(word).copied()
}

/// A word has four cases: as listed, with a capital, in capitals, and in lower case.
pub const CASES: usize = 4;

pub fn spelt(word: &str, case: usize) -> impl Iterator<Item = char> {
    word.char_indices()
        .map(move |(place, letter)| match (case, place) {
            (1, 0) | (2, _) => letter.to_ascii_uppercase(),
            (3, _) => letter.to_ascii_lowercase(),
            _ => letter,
        })
}
