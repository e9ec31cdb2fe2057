//! An answer's heading: its language, flags and score.

use itertools::Itertools;

use super::flags;
use super::pattern::pattern;
use crate::challenge::Claim;

/// In characters. A heading's jokes may run on, but its score comes early.
const LONGEST: usize = 400;
/// Of a claim.
const LARGEST: f64 = u32::MAX as f64;
const NUMBER: &str = r"(\d{1,3}(?:,\d{3})+\b|\d+(?:\.\d+)?)";
const UNIT: &str =
    r"(?:utf-?8 |sbcs )?(bytes?|byes|b|characters?|chars?|bits|nibbles?|keystrokes?)\b";

#[derive(Debug, Default, PartialEq)]
pub struct Heading {
    pub language: String,
    pub flags: Vec<String>,
    /// Code before the score that has no dash, as a golfing language's flags: Vyxal `j`.
    pub bare_flags: Vec<String>,
    pub is_scored: bool,
    pub has_unit: bool,
    /// In bytes or characters.
    pub claimed: Option<Claim>,
    /// Whether the code is counted in parts of a byte, so that its text may be of any size.
    pub is_packed: bool,
    /// The part of it that is not the code's, as in `43 + 1`.
    pub extra: usize,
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
        // Struck out by hand, or the mark of a footnote.
        let line = pattern!("~~.*?~~|(?:.\u{336})+|\\b[¹²³⁰⁴-⁹†‡]+").replace_all(&line, " ");
        // Outside code: a link that was never defined, and a heading's number and marks. `C#` has none.
        let line =
            pattern!(r"(`[^`]*`)|\[([^\[\]]*)\](?:\[[^\]]*\])?|^[# ]*\d+\. |^[# ]+|(\w\w|\W)#+ *$")
                .replace_all(&line, "$1$2$3");

        let mut heading = Self::default();
        let mut groups = Vec::new();
        let flag = pattern!(
            r#"`([^`]*)`|(?:^|[ (,+])(--?(?:[A-Za-z]|0\d*[a-z]|0777)(?:[^ ,()]|,[^ ])*(?: '[^']*'| "[^"]*")?)"#
        );
        let line = flag.replace_all(&line, |found: &regex_lite::Captures| {
            match found.get(1).or(found.get(2)) {
                Some(flags) if flags.as_str().starts_with('-') => {
                    groups.push(flags::split(flags.as_str()));
                    if found[0].starts_with('(') { "(" } else { " " }.to_owned()
                }
                // A whole name may be set as code.
                Some(name) if name.start() == 1 => name.as_str().to_owned(),
                Some(code) if !pattern!(r"(?i)\d *{UNIT}").is_match(&line[..code.start()]) => {
                    let words = code.as_str().split_whitespace();
                    heading.bare_flags.extend(words.map(str::to_owned));
                    " ".to_owned()
                }
                _ => " ".to_owned(),
            }
        });
        heading.flags = groups.into_iter().unique().flatten().collect();
        let (name, score) = line.split_at(name_length(&line));
        // Without MathJax's commands.
        heading.read_score(&pattern!(r"\\[a-z]+|\\\$").replace_all(score, " "));
        // Otherwise that code may be the score.
        heading
            .bare_flags
            .retain(|_| heading.is_scored || score.is_empty());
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
        // A name may be all punctuation.
        let name = pattern!(r"(.)(?:[,:( ]| [+-])+$").replace(&name, "$1");
        heading.language = name.chars().take(80).collect();
        heading
    }

    fn read_score(&mut self, text: &str) {
        let number = |digits: &str| digits.replace(',', "").parse::<f64>().unwrap_or(0.0);
        let is_aside =
            |at: usize| text[..at].matches('(').count() > text[..at].matches(')').count();
        // Bytes before other units, and before none; outside brackets; and the last, as scores fall.
        let sizes = pattern!(r"(?i)\b{NUMBER}(?:\s*{UNIT})?")
            .captures_iter(text)
            .map(|size| {
                let unit = size
                    .get(2)
                    .map_or(String::new(), |unit| unit.as_str().to_lowercase());
                let (rank, in_a_byte) = match unit.as_str() {
                    "" => (0, 1.0),
                    "bits" => (1, 8.0),
                    _ if unit.starts_with('n') => (1, 2.0),
                    _ if unit.starts_with('b') => (3, 1.0),
                    _ => (2, 1.0),
                };
                let at = size.get(0).map_or(0, |all| all.start());
                ((rank, !is_aside(at), at), number(&size[1]) / in_a_byte)
            });
        let Some(((rank, _, _), mut size)) = sizes.max_by_key(|(order, _)| *order) else {
            return;
        };
        (self.is_scored, self.has_unit) = (true, rank > 0);
        if let Some(sum) =
            pattern!(r"(?i)\b(\d+)[a-z ]*(?:\([a-z ]*\) *)?\(?\+ *(\d+)([^=]*= *(\d+))?")
                .captures_iter(text)
                .last()
        {
            let (code, extra) = (number(&sum[1]), number(&sum[2]));
            let total = sum
                .get(4)
                .map_or(code + extra, |total| number(total.as_str()));
            // A later score that has nothing to do with the sum has replaced it.
            if total <= LARGEST && [code, extra, code + extra, total].contains(&size) {
                size = total.max(code);
                self.extra = (size - code) as usize;
            }
        } else if let Some(bonus) =
            pattern!(r"(?i)\b(\d+)[a-z ]*[-−–—*×] *[\d.]+ *(?:%|[^=]*=)").captures(text)
        {
            size = number(&bonus[1]);
        }
        // A fraction with no unit is some other kind of score.
        let is_size = size <= LARGEST && (rank > 0 || size.fract() == 0.0);
        self.claimed = Claim::try_from(size).ok().filter(|_| is_size);
        let has_bits = pattern!(r"(?i)\d *(?:bits|nibbles?)").is_match(text);
        self.is_packed = is_size && (has_bits || size.fract() > 0.0);
    }

    /// The claim, unless it has a fraction.
    pub fn size(&self) -> Option<usize> {
        let bytes = self.claimed?.bytes();
        (bytes.fract() == 0.0).then_some(bytes as usize)
    }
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
    // No version is as high as this, and few scores without a unit are lower, unless an older is struck out.
    let bare = pattern!(r" \(?(?:2[6-9]|[3-9]\d|\d\d\d)\)?(?: \d+)*$|  \d\d$").find(line);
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
            ("C ~~30~~ 24", "C||24+0"),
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
            ("Vyxal `j`, 19 bits, 2.375 bytes", "Vyxal|j|2.375+0"),
            ("Thunno 2 `S` `Ṁ`, 4 bytes (with `x`)", "Thunno 2|S Ṁ|4+0"),
            ("Nibbles, 9 nibbles", "Nibbles||4.5+0"),
            (r"Fig, \$8\log_{256}(96)\approx6.58\$ bytes", "Fig||6.58+0"),
            ("Lua, 30 – 15 – 25 = –10", "Lua||30+0"),
            ("Lua, 29¹ bytes", "Lua||29+0"),
            (":], 7 bytes", ":]||7+0"),
            ("C#", "C#||"),
            ("#Ruby 30#", "Ruby||30+0"),
            ("GNU AWK -F '', 24 bytes", "GNU AWK|-F |24+0"),
            ("Perl `-p`, 4 + 1 (`-p`) bytes", "Perl|-p|5+1"),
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
                [heading.flags, heading.bare_flags].concat().join(" "),
                score.unwrap_or_default(),
            ];
            assert_eq!(read.join("|"), meant, "{words}");
        }
    }
}
