//! Which challenge a file is for, by its name.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The names of a contest's challenges. Each is known by its place among them.
pub struct ChallengeNames {
    exact: Vec<String>,
    /// Each name's words run together, with and without a number before them.
    keys: Vec<(String, usize)>,
}

impl ChallengeNames {
    pub fn new(exact: Vec<String>) -> Self {
        let keys = |(place, name): (usize, &String)| {
            let words = words(name);
            [words.concat(), unnumbered(&words).concat()].map(|key| (key, place))
        };
        let keys = exact.iter().enumerate().flat_map(keys);
        Self {
            keys: keys.filter(|(key, _)| !key.is_empty()).unique().collect(),
            exact,
        }
    }

    /// Finds the challenge that a file's name is for. A number or the author's name may come first,
    /// and anything may follow, as in a second try.
    pub fn find(&self, stem: &str, author: &str) -> Option<usize> {
        let (words, author) = (words(stem), words(author));
        let unsigned = words.iter().skip_while(|it| author.contains(it));
        let unsigned = unsigned.cloned().collect_vec();
        let starts = [words.as_slice(), unnumbered(&words), &unsigned];
        let exactly = self.exact.iter().position(|name| name == stem);
        exactly.or_else(|| starts.into_iter().find_map(|it| self.find_by_prefix(it)))
    }

    pub fn nearest(&self, stem: &str) -> &str {
        let stem = words(stem).concat();
        let likeness = |(key, _): &&(String, usize)| strsim::jaro_winkler(&stem, key);
        let keys = self.keys.iter().rev();
        let nearest = keys.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        &self.exact[nearest.map_or(0, |(_, place)| *place)]
    }

    /// The challenge whose name matches the longest run of these words from the start, if there is
    /// just one.
    fn find_by_prefix(&self, words: &[String]) -> Option<usize> {
        const MOST_SLIPS: usize = 2;
        let mut starts = (1..=words.len()).rev().map(|count| words[..count].concat());
        let start = starts.find(|start| self.keys.iter().any(|(key, _)| key == start))?;
        // `sum-digts` is a typo for `sum-digits`, not a second try at `sum`.
        let whole = words.concat();
        let suffix = whole[start.len()..].chars().count();
        let is_slip = self.keys.iter().any(|(key, _)| {
            let slips = strsim::damerau_levenshtein(&whole, key);
            slips < suffix && slips <= MOST_SLIPS
        });
        let named = self.keys.iter().filter(|(key, _)| *key == start);
        let (_, place) = named.exactly_one().ok().filter(|_| !is_slip)?;
        Some(*place)
    }
}

/// Splits a name into words, in lower case and without accents. `FizzBuzz2` has three.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for character in name.nfkd().filter(|it| !is_combining_mark(*it)) {
        let goes_on = last.is_alphanumeric()
            && last.is_numeric() == character.is_numeric()
            && !(last.is_lowercase() && character.is_uppercase());
        match words.last_mut() {
            _ if !character.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(character.to_lowercase()),
            _ => words.push(character.to_lowercase().collect()),
        }
        last = character;
    }
    // `day01` is `day1`.
    let plain = |word: String| word.parse::<u64>().map_or(word, |it| it.to_string());
    words.into_iter().map(plain).collect()
}

fn unnumbered(words: &[String]) -> &[String] {
    match words {
        [first, rest @ ..] if first.chars().all(char::is_numeric) => rest,
        _ => words,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_matched_as_people_name_them() {
        let challenges = "fizz-buzz sum sum-digits hole1 03-café c c++ 素数";
        let names = ChallengeNames::new(challenges.split(' ').map(String::from).collect());
        let cases = "FizzBuzz=fizz-buzz|fizz_buzz=fizz-buzz|FIZZ BUZZ (1)=fizz-buzz|fizzbuzz2=fizz-buzz|\
            fizz-buzz.final=fizz-buzz|2_fizz_buzz=fizz-buzz|lee_fizzbuzz=fizz-buzz|sum-v2=sum|sum2=sum|\
            SumDigits_old=sum-digits|sum-digts=|summary=|hole01=hole1|hole1-2=hole1|hole12=|\
            cafe=03-café|3 Cafe\u{301}=03-café|c=c|c++=c++|C=|素数_2=素数|not-sum=|=|-=";
        for case in cases.split('|') {
            let (stem, meant) = case.split_once('=').unwrap();
            let found = names.find(stem, "Ann Lee");
            assert_eq!(found.map_or("", |it| &names.exact[it]), meant, "{stem}");
        }
        assert_eq!(names.nearest("sum-digts"), "sum-digits");
        assert_eq!(names.nearest("fizbuz"), "fizz-buzz");
    }
}
