//! An answer's heading: its language, flags and score.

use itertools::Itertools;

use super::flags;
use super::regex::regex;
use crate::challenge::Claim;

/// Only this many characters are read. A heading may run on, but its score comes early.
const LONGEST: usize = 400;
/// A larger number is not taken as a claim.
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
    /// The claimed size, in bytes or characters.
    pub claimed: Option<Claim>,
    /// Whether the code is counted in parts of a byte, so that its text may be of any size.
    pub is_packed: bool,
    /// The part of the claim that is not code, such as the 1 of `43 + 1`.
    pub extra: usize,
}

impl Heading {
    pub fn read(words: &str) -> Self {
        let line = format!("{:.LONGEST$}", words.lines().next().unwrap_or_default());
        let line = line.replace(char::is_whitespace, " ");
        // Drops text that is struck out without HTML, and the marks of footnotes.
        let line = regex!("~~.*?~~|(?:.\u{336})+|\\b[¹²³⁰⁴-⁹†‡]+").replace_all(&line, " ");
        // Outside code spans, drops the brackets of undefined links, and a heading's number and `#`
        // marks. The `#` of `C#` stays.
        let line =
            regex!(r"(`[^`]*`)|\[([^\[\]]*)\](?:\[[^\]]*\])?|^[# ]*\d+\. |^[# ]+|(\w\w|\W)#+ *$")
                .replace_all(&line, "$1$2$3");

        let mut heading = Self::default();
        let mut groups = Vec::new();
        let flag = regex!(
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
                Some(code) if !regex!(r"(?i)\d *{UNIT}").is_match(&line[..code.start()]) => {
                    let words = code.as_str().split_whitespace();
                    heading.bare_flags.extend(words.map(str::to_owned));
                    " ".to_owned()
                }
                _ => " ".to_owned(),
            }
        });
        heading.flags = groups.into_iter().unique().flatten().collect();
        let (name, score) = line.split_at(name_length(&line));
        // MathJax's commands may hold numbers or units, so they are dropped.
        heading.read_score(&regex!(r"\\[a-z]+|\\\$").replace_all(score, " "));
        // If no score was read, the code span may have been the score and not flags.
        heading
            .bare_flags
            .retain(|_| heading.is_scored || score.is_empty());
        // The score may come first, as in `25 bytes, Haskell`.
        let parts = score
            .split_once([',', ':', '–', '—'])
            .or(score.split_once(" - "));
        let name = match name.trim() {
            "" => parts.unwrap_or_default().1,
            _ => name,
        };
        let name = regex!(r"(?i)\(\s*\)|(?:\+|with)?\s*\bflags?\b").replace_all(name, " ");
        let name = name.split_whitespace().join(" ");
        // A name may be all punctuation.
        let name = regex!(r"(.)(?:[,:( ]| [+-])+$").replace(&name, "$1");
        heading.language = format!("{name:.80}");
        heading
    }

    fn read_score(&mut self, text: &str) {
        let number = |digits: &str| digits.replace(',', "").parse::<f64>().unwrap_or(0.0);
        let is_aside =
            |at: usize| text[..at].matches('(').count() > text[..at].matches(')').count();
        // Bytes rank above other units, and any unit above none. Then a size outside brackets wins,
        // and then the last, since scores fall.
        let sized = regex!(r"(?i)\b{NUMBER}(?:\s*{UNIT})?");
        let sizes = sized.captures_iter(text).map(|size| {
            let unit = size.get(2).map_or("", |it| it.as_str()).to_lowercase();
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
        let sum = regex!(r"(?i)\b(\d+)[a-z ]*(?:\([a-z ]*\) *)?\(?\+ *(\d+)([^=]*= *(\d+))?");
        if let Some(sum) = sum.captures_iter(text).last() {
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
            regex!(r"(?i)\b(\d+)[a-z ]*[-−–—*×] *[\d.]+ *(?:%|[^=]*=)").captures(text)
        {
            size = number(&bonus[1]);
        }
        // A fraction with no unit is some other kind of score.
        let is_size = size <= LARGEST && (rank > 0 || size.fract() == 0.0);
        self.claimed = Claim::try_from(size).ok().filter(|_| is_size);
        let has_bits = regex!(r"(?i)\d *(?:bits|nibbles?)").is_match(text);
        self.is_packed = is_size && (has_bits || size.fract() > 0.0);
    }

    /// The claim, unless it has a fraction.
    pub fn size(&self) -> Option<usize> {
        let bytes = self.claimed?.bytes();
        (bytes.fract() == 0.0).then_some(bytes as usize)
    }
}

pub fn is_machine_code(name: &str) -> bool {
    regex!(
        r"(?i)(machine|byte|op)[ -]?(code|language)|assembl|\b([fmn]?asm\b|x86|x64|i386|ia-32|80\d?8\d\b|6502|z80|arm\b|arm64|aarch64|mips|risc)"
    )
    .is_match(name)
}

/// The name ends at a separator, or where the score begins. A version is part of it.
fn name_length(line: &str) -> usize {
    let mut depth = 0;
    let separator = line.char_indices().find(|&(at, character)| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        let is_dash = character == '-' && line[..at].ends_with(' ');
        at > 0 && depth <= 0 && (is_dash || ",:;–—|".contains(character))
    });
    let sized =
        regex!(r"(?i)(?:^|[ (-])(?:\d\d+ +|\d+ *(?:[+=→]|->) *)*\d+(?:\.\d+)? *{UNIT}").find(line);
    // A bare number from 26 up is a score, as no version is so high. A lower one is a score only
    // after the gap that a struck-out score leaves.
    let bare = regex!(r" \(?(?:2[6-9]|[3-9]\d|\d\d\d)\)?(?: \d+)*$|  \d\d$").find(line);
    let scores = sized.into_iter().chain(bare).map(|it| it.start());
    let ends = scores.chain(separator.map(|it| it.0));
    ends.min().unwrap_or(line.len())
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
