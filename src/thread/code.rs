//! Which of the code in a post is the answer: that whose size is the claimed one.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::heading::Heading;

/// In bytes. The site allows no longer a post.
pub const LONGEST: usize = 64 << 10;
/// Of blocks, and of spans of code in the text.
const MOST_TRIED: usize = 12;

/// What a post offers.
pub struct Offers<'a> {
    pub blocks: Vec<&'a str>,
    pub spans: Vec<&'a str>,
    pub linked: Vec<&'a [u8]>,
}

pub struct Code {
    pub bytes: Vec<u8>,
    /// The part of the claim that is not code.
    pub penalty: usize,
    /// What was done to what the post shows.
    pub mend: Option<&'static str>,
}

/// Undoes something that posting does to code, or that its author did for show.
type Mend = (&'static str, fn(&str) -> Option<String>);

const MENDS: [Mend; 6] = [
    ("left out the uncounted name", without_name),
    ("put back the tabs", |code| {
        Some(code.split('\n').map(with_tabs).join("\n"))
    }),
    ("left out stray spaces", |code| Some(unindented(code))),
    ("left out an uncounted `;`", |code| {
        Some(code.strip_suffix(';')?.to_owned())
    }),
    ("left out the uncounted name", |code| {
        Some(without_name(code)?.strip_suffix(';')?.to_owned())
    }),
    ("joined the lines", |code| {
        Some(code.lines().map(str::trim_start).collect())
    }),
];

/// `sizes` gives each way in which the code's author may have counted it.
pub fn choose(
    offers: &Offers,
    heading: &Heading,
    sizes: impl Fn(&[u8]) -> [usize; 2],
) -> Option<Code> {
    let fitting = |code: &&str| !code.trim().is_empty() && code.len() <= LONGEST;
    let blocks = offers
        .blocks
        .iter()
        .copied()
        .filter(fitting)
        .take(MOST_TRIED)
        .collect_vec();
    let spans = offers
        .spans
        .iter()
        .copied()
        .filter(fitting)
        .take(MOST_TRIED)
        .collect_vec();
    let linked = offers
        .linked
        .iter()
        .copied()
        .filter(|code| !code.is_empty() && code.len() <= LONGEST);
    let plain = |code: &str| (code.as_bytes().to_vec(), None);
    let from_link = |code: &[u8]| (code.to_vec(), Some("took the code from its link"));
    let mended = |code: &str| {
        MENDS
            .iter()
            .filter_map(|(what, mend)| Some((mend(code)?.into_bytes(), Some(*what))))
            .collect_vec()
    };

    let first = blocks.first().into_iter().copied();
    let candidates = (first
        .clone()
        .flat_map(|code| with_imports(code, &blocks, &spans)))
    .chain(first.clone().map(plain))
    .chain(
        linked
            .clone()
            .filter(|code| blocks.iter().all(|block| block.as_bytes() != *code))
            .map(from_link),
    )
    .chain(blocks.iter().skip(1).map(|code| plain(code)))
    .chain(blocks.iter().flat_map(|code| mended(code)))
    .chain(
        blocks
            .iter()
            .filter_map(|code| Some((undumped(code)?, Some("read the hex dump")))),
    )
    .chain(
        linked
            .clone()
            .filter_map(|code| str::from_utf8(code).ok())
            .flat_map(mended),
    )
    .chain(
        spans
            .iter()
            .filter(|_| blocks.is_empty())
            .map(|code| plain(code)),
    );
    let lines = first
        .clone()
        .filter(|code| !has_sizes_near(code, heading))
        .flat_map(str::lines)
        .take(100);
    let lines = lines.map(|line| {
        (
            line.trim_start().as_bytes().to_vec(),
            Some("took one line of its block"),
        )
    });

    if let Some(claimed) = heading.claimed {
        let matching = candidates.chain(lines).find_map(|(bytes, mend)| {
            // `66 + 18` may count an import that is in the code, or a flag that is not.
            let sizes = sizes(&bytes);
            let penalty = [heading.extra, 0]
                .into_iter()
                .find(|penalty| sizes.contains(&(claimed - penalty)))?;
            Some(Code {
                bytes,
                penalty,
                mend,
            })
        });
        if matching.is_some() {
            return matching;
        }
    }
    // The claim is wrong or missing. An ungolfed block is far from it; otherwise the first is meant.
    let is_near = |code: &&&str| has_sizes_near(code, heading);
    let only_span = spans
        .iter()
        .exactly_one()
        .ok()
        .or(spans.iter().find(is_near));
    let shown = blocks
        .iter()
        .find(is_near)
        .or(blocks.first())
        .or(only_span.filter(|_| linked.clone().next().is_none()));
    let squeezed = |code: &[u8]| {
        code.iter()
            .copied()
            .filter(|byte| *byte > b' ')
            .collect_vec()
    };
    let (bytes, mend) = match shown {
        Some(shown) => linked
            .clone()
            .find(|code| {
                *code != shown.as_bytes()
                    && code.contains(&b'\t')
                    && squeezed(code) == squeezed(shown.as_bytes())
            })
            .map_or_else(|| plain(shown), from_link),
        None => from_link(linked.clone().next()?),
    };
    Some(Code {
        bytes,
        penalty: heading.extra,
        mend,
    })
}

/// Whether its size is within a quarter of the claim, counting characters or bytes.
fn has_sizes_near(code: &str, heading: &Heading) -> bool {
    let is_near = |size: usize| {
        heading
            .claimed
            .is_some_and(|claimed| size.abs_diff(claimed) <= claimed / 4 + 1)
    };
    is_near(code.len()) || is_near(code.chars().count())
}

/// A function that calls itself needs its name, so that is counted whatever the author says.
fn without_name(code: &str) -> Option<String> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\s*(?:(?:let|var|const|my) +)?([$\w]+) *(?:=|<-) *\\?\s*([^>=])")
            .expect("a fixed pattern")
    });
    let parts = NAME.captures(code)?;
    let rest = code[parts.get(2)?.start()..].trim_end();
    let is_used = rest.match_indices(&parts[1]).any(|(at, name)| {
        !rest[..at]
            .ends_with(|c: char| c.is_alphabetic() || c == '.' && !rest[..at].ends_with(".."))
            && rest[at + name.len()..].starts_with(['(', '[', '`', ',', ')'])
    });
    (!is_used).then(|| rest.to_owned())
}

/// The site shows a tab as the spaces up to the next fourth column.
fn with_tabs(line: &str) -> String {
    let indent = line.len() - line.trim_start_matches(' ').len();
    "\t".repeat(indent / 4) + &line[indent / 4 * 4..]
}

fn unindented(code: &str) -> String {
    let lines = code
        .trim_matches('\n')
        .lines()
        .map(str::trim_end)
        .collect_vec();
    let indents = lines.iter().filter(|line| !line.is_empty());
    let indent = indents
        .map(|line| line.len() - line.trim_start_matches(' ').len())
        .min()
        .unwrap_or(0);
    lines
        .iter()
        .map(|line| line.get(indent..).unwrap_or_default())
        .join("\n")
}

/// Java and C# golfers show a lambda alone, and count its imports apart.
fn with_imports(
    code: &str,
    blocks: &[&str],
    spans: &[&str],
) -> Vec<(Vec<u8>, Option<&'static str>)> {
    let is_import = |text: &&&str| {
        ["import ", "using ", "#include", "#import"]
            .iter()
            .any(|word| text.starts_with(word))
    };
    let imports = blocks.iter().skip(1).chain(spans).filter(is_import);
    let joined = |import: &&str| {
        ["", "\n"].map(|gap| {
            (
                format!("{import}{gap}{code}").into_bytes(),
                Some("added the import that it counts"),
            )
        })
    };
    imports.flat_map(joined).collect()
}

/// The bytes of what `xxd` wrote.
fn undumped(dump: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for line in dump.lines() {
        let (offset, rest) = line.trim_start().split_once(": ")?;
        let digits = rest.split("  ").next()?.replace(' ', "");
        (usize::from_str_radix(offset, 16) == Ok(bytes.len())).then_some(())?;
        for pair in digits.as_bytes().chunks(2) {
            bytes.push(u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok()?);
        }
    }
    Some(bytes)
}
