//! An answer's heading: its language, flags and score.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

/// In characters. A heading's jokes may run on, but its score comes early.
const LONGEST: usize = 400;
const NUMBER: &str = r"(\d{1,3}(?:,\d{3})+\b|\d+(?:\.\d+)?)";
const UNIT: &str =
    r"(?:utf-?8 |sbcs )?(bytes?|byes|b|characters?|chars?|bits?|nibbles?|keystrokes?)\b";

#[derive(Debug, Default, PartialEq)]
pub struct Heading {
    pub language: String,
    pub flags: Vec<String>,
    pub is_scored: bool,
    pub has_unit: bool,
    /// The score, if it is a whole number of bytes or characters.
    pub claimed: Option<usize>,
    /// The part of it that is not the code's, as in `43 + 1`.
    pub extra: usize,
}

macro_rules! pattern {
    ($($format:tt)*) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new(&format!($($format)*)).expect("a fixed pattern"));
        &*PATTERN
    }};
}

impl Heading {
    pub fn read(words: &str) -> Self {
        let line: String = words
            .lines()
            .next()
            .unwrap_or_default()
            .chars()
            .take(LONGEST)
            .collect();
        let line = line.replace(char::is_whitespace, " ");
        // Struck out by hand, or the name of a link that was never defined.
        let line = pattern!("~~.*?~~|(?:.\u{336})+|\\]\\[[^\\]]*\\]").replace_all(&line, " ");
        let line = line.trim_matches(['#', ' ']).replace(['[', ']'], "");

        let mut heading = Self::default();
        let flag =
            pattern!(r"`([^`]*)`|(?:^|[ (,+])(--?(?:[A-Za-z]|0\d*[a-z]|0777)(?:[^ ,()]|,[^ ])*)");
        let line = flag.replace_all(&line, |found: &regex_lite::Captures| {
            match found.get(1).or(found.get(2)) {
                Some(flags) if flags.as_str().starts_with('-') => {
                    heading.flags.extend(split_flags(flags.as_str()));
                    if found[0].starts_with('(') { "(" } else { " " }.to_owned()
                }
                // A whole name may be set as code.
                Some(name) if name.start() == 1 => name.as_str().to_owned(),
                _ => " ".to_owned(),
            }
        });
        let (name, score) = line.split_at(name_length(&line));
        heading.read_score(score);
        let after = score
            .split_once([',', ':', '–', '—'])
            .map(|(_, after)| after)
            .or(score.split_once(" - ").map(|it| it.1));
        let name = if name.trim().is_empty() {
            after.unwrap_or_default()
        } else {
            name
        };
        let name = pattern!(r"(?i)\(\s*\)|(?:\+|with)?\s*\bflags?\b").replace_all(name, " ");
        let name = name.split_whitespace().join(" ");
        heading.language = name
            .trim_end_matches([',', ':', '(', ' '])
            .trim_end_matches(" +")
            .trim_end_matches(" -")
            .chars()
            .take(80)
            .collect();
        heading
    }

    fn read_score(&mut self, text: &str) {
        let whole = |digits: &str| {
            digits
                .replace(',', "")
                .parse::<u32>()
                .ok()
                .map(|it| it as usize)
        };
        let is_aside =
            |at: usize| text[..at].matches('(').count() > text[..at].matches(')').count();
        // Bytes before other units, and before none; outside brackets; and the last, as scores fall.
        let sizes = pattern!(r"(?i)\b{NUMBER}(?:\s*{UNIT})?")
            .captures_iter(text)
            .map(|size| {
                let unit = size
                    .get(2)
                    .map_or(String::new(), |unit| unit.as_str().to_lowercase());
                let rank = match unit.as_str() {
                    "" => 0,
                    _ if unit.starts_with("bi") || unit.starts_with('n') => 1,
                    _ if unit.starts_with('b') => 3,
                    _ => 2,
                };
                let at = size.get(0).map_or(0, |all| all.start());
                (
                    (rank, !is_aside(at), at),
                    whole(&size[1]).filter(|_| rank != 1),
                )
            });
        let Some(((rank, _, _), size)) = sizes.max_by_key(|(order, _)| *order) else {
            return;
        };
        (self.is_scored, self.has_unit, self.claimed) = (true, rank > 0, size);
        if let Some(sum) =
            pattern!(r"(?i)\b(\d+)[a-z ]*(?:\([a-z ]*\) *)?\(?\+ *(\d+)([^=]*= *(\d+))?")
                .captures_iter(text)
                .last()
        {
            let (code, extra) = (whole(&sum[1]).unwrap_or(0), whole(&sum[2]).unwrap_or(0));
            let total = sum.get(4).and_then(|total| whole(total.as_str()));
            // A later score that has nothing to do with the sum has replaced it.
            if [Some(code), Some(extra), Some(code + extra), total].contains(&size) {
                self.claimed = Some(total.unwrap_or(code + extra).max(code));
                self.extra = self.claimed.unwrap_or(0) - code;
            }
        } else if let Some(bonus) =
            pattern!(r"(?i)\b(\d+)[a-z ]*[-−*×] *[\d.]+ *(?:%|[^=]*=)").captures(text)
        {
            self.claimed = whole(&bonus[1]);
        }
    }
}

pub fn split_flags(flags: &str) -> Vec<String> {
    shlex::split(flags).unwrap_or_else(|| flags.split_whitespace().map(str::to_owned).collect())
}

/// The name ends at a separator, or where the score begins. A version is part of it.
fn name_length(line: &str) -> usize {
    let mut depth = 0;
    let separator = line.char_indices().find(|&(at, character)| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        let is_dash = character == '-' && line[..at].ends_with(' ');
        at > 0 && depth <= 0 && (is_dash || ",:;–—|".contains(character))
    });
    let sized = pattern!(r"(?i)(?:^|[ (-])(?:\d\d+ +|\d+ *(?:[+=→]|->) *)*\d+(?:\.\d+)? *{UNIT}")
        .find(line);
    // No version is as high as this, and few scores without a unit are lower.
    let bare = pattern!(r" \(?(?:2[6-9]|[3-9]\d|\d\d\d)\)?(?: \d+)*$").find(line);
    let ends = [
        separator.map(|it| it.0),
        sized.map(|it| it.start()),
        bare.map(|it| it.start()),
    ];
    ends.into_iter().flatten().min().unwrap_or(line.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_are_read_as_people_write_them() {
        for (words, meant) in [
            ("Python 3, 35 bytes", "Python 3||35+0"),
            ("Python 3 35 bytes", "Python 3||35+0"),
            ("Python 3,35 bytes", "Python 3||35+0"),
            ("[Python 3][1], ~~40~~ 35 bytes", "Python 3||35+0"),
            ("Python 2.7 - 80", "Python 2.7||80+0"),
            (
                "Python 3.8 (pre-release),  1 byte",
                "Python 3.8 (pre-release)||1+0",
            ),
            ("Python (41)", "Python||41+0"),
            ("Python 3", "Python 3||"),
            ("Java 11", "Java 11||"),
            ("C 80", "C||80+0"),
            (
                "C (gcc, x86) `-lm -O0`: 100 90 85 B",
                "C (gcc, x86)|-lm -O0|85+0",
            ),
            ("C++ — 1,024 bytes", "C++||1024+0"),
            ("Perl, 43 + 1 = 44 bytes", "Perl||44+1"),
            ("Perl 43+1 bytes", "Perl||44+1"),
            ("Perl, 44 bytes (43 code + 1 for -p)", "Perl|-p|44+1"),
            ("Perl, 43 bytes + 1 (`-p`)", "Perl|-p|44+1"),
            ("Perl 5 + `-pl`, 20 bytes", "Perl 5|-pl|20+0"),
            (
                "Perl 5 -MList::Util=sum,max -a, 20 bytes",
                "Perl 5|-MList::Util=sum,max -a|20+0",
            ),
            ("Ruby (-n), 9̶9̶ 42 chars", "Ruby|-n|42+0"),
            ("Ruby, 45 bytes (was 50 bytes)", "Ruby||45+0"),
            ("GolfScript, 20 chars (24 bytes)", "GolfScript||24+0"),
            (
                "Bash + coreutils, 100 bytes - 10% = 90",
                "Bash + coreutils||100+0",
            ),
            ("Vyxal `j`, 19 bits, 2.375 bytes", "Vyxal||"),
            ("25 bytes, Haskell", "Haskell||25+0"),
            ("05AB1E, 5 bytes", "05AB1E||5+0"),
            ("x86-64 machine code, 12 bytes", "x86-64 machine code||12+0"),
            ("Python 3, 41 bytes (another way)", "Python 3||41+0"),
            ("Ruby, 99999999999999999999 bytes", "Ruby||"),
        ] {
            let heading = Heading::read(words);
            let score = heading
                .claimed
                .map(|claimed| format!("{claimed}+{}", heading.extra));
            let read = [
                heading.language,
                heading.flags.join(" "),
                score.unwrap_or_default(),
            ];
            assert_eq!(read.join("|"), meant, "{words}");
        }
    }
}
