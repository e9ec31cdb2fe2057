//! The answers in one post.

use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::blocks::Block;
use super::code::{self, Offers};
use super::heading::{Heading, split_flags};
use super::link;
use super::post::{MOST_POSTS, Post};
use crate::challenge::languages::{Language, Languages};
use crate::challenge::{Entry, Facts, saved};
use crate::program::{self, Spelling};

const NO_HEADING: &str = "no heading names a language and a score";
const MOST_LINKS: usize = 3;
const MOST_FLAGS: usize = 16;

pub struct Answer {
    pub heading: String,
    /// Named only by its extension, so far.
    pub entry: Entry,
    pub notes: Vec<String>,
}

#[derive(serde::Serialize)]
pub struct Skipped {
    pub heading: String,
    pub why: String,
}

/// At least one result.
pub fn answers(post: &Post, languages: &Languages) -> Vec<Result<Answer, Skipped>> {
    let mut headings: Vec<(usize, Heading)> = Vec::new();
    for (place, block) in post.blocks.iter().enumerate() {
        // Enough to be refused.
        let Some(text) = block.text().filter(|_| headings.len() <= MOST_POSTS) else {
            continue;
        };
        let is_marked = matches!(block, Block::Heading(_));
        if !is_marked && !text.starts_bold && place > 1 {
            continue;
        }
        let heading = Heading::read(&text.words);
        let is_known = known(&heading.language, languages).is_some();
        match headings.last_mut() {
            // The score may stand on a line of its own.
            Some((above, first))
                if *above + 1 == place && !first.is_scored && heading.has_unit && !is_known =>
            {
                *first = Heading {
                    language: first.language.clone(),
                    flags: first.flags.clone(),
                    ..heading
                };
            }
            None if is_marked && (is_known || heading.is_scored || place == 0) => {
                headings.push((place, heading))
            }
            None if heading.has_unit && (is_known || text.starts_bold || text.words.len() < 60) => {
                headings.push((place, heading))
            }
            None if is_known && (heading.is_scored || text.starts_bold) => {
                headings.push((place, heading))
            }
            Some(_)
                if is_marked && heading.has_unit
                    || (is_marked || text.starts_bold) && is_known && heading.is_scored =>
            {
                headings.push((place, heading));
            }
            _ => {}
        }
    }
    let title = |place: usize| {
        let first = post.blocks.iter().skip(place).find_map(Block::text);
        let words = first.map_or("", |text| text.words.lines().next().unwrap_or_default());
        words
            .split_whitespace()
            .join(" ")
            .chars()
            .take(200)
            .collect::<String>()
    };
    if headings.is_empty() {
        return vec![Err(Skipped {
            heading: title(0),
            why: NO_HEADING.into(),
        })];
    }
    let ends = headings
        .iter()
        .skip(1)
        .map(|(place, _)| *place)
        .chain([post.blocks.len()])
        .collect_vec();
    let mut language_above = String::new();
    let read = |((start, mut heading), end): ((usize, Heading), usize)| {
        let is_same_language = !language_above.is_empty()
            && known(&heading.language, languages).is_none()
            && is_remark(&heading.language);
        let is_history = is_same_language && HISTORY.is_match(&title(start));
        if is_same_language {
            heading.language.clone_from(&language_above);
        }
        language_above.clone_from(&heading.language);
        let answer = match is_history {
            true => Err("an earlier or ungolfed version of the answer above it".into()),
            false => answer(&heading, &post.blocks[start..end], post, languages),
        };
        match answer {
            Ok((entry, notes)) => Ok(Answer {
                heading: title(start),
                entry,
                notes,
            }),
            Err(why) => Err(Skipped {
                heading: title(start),
                why,
            }),
        }
    };
    headings.into_iter().zip(ends).map(read).collect()
}

static HISTORY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\b(old|older|original|previous|earlier|first|initial|ungolfed|explanation)\b")
        .expect("a fixed pattern")
});

/// Whether a later heading describes another way, and names no language.
fn is_remark(name: &str) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i)^$|\b(version|solution|answer|approach|attempt|method|alternat\w+|another|also|with|without|using|recursive|function|program|bonus)\b";
        Regex::new(pattern).expect("a fixed pattern")
    });
    WORDS.is_match(name) || HISTORY.is_match(name)
}

/// The language, and the name by which it is known.
fn known<'a, 'n>(name: &'n str, languages: &'a Languages) -> Option<(&'a Language, &'n str)> {
    // Some golfing languages' flags have no dash: `Vyxal j`.
    let unflagged = name
        .rsplit_once(' ')
        .filter(|(_, flags)| flags.len() <= 4)
        .map(|(name, _)| name);
    let golfing = || {
        unflagged.and_then(|name| Some((languages.named(name).filter(|it| it.code_page)?, name)))
    };
    languages
        .named(name)
        .map(|language| (language, name))
        .or_else(golfing)
}

fn answer(
    heading: &Heading,
    blocks: &[Block],
    post: &Post,
    languages: &Languages,
) -> Result<(Entry, Vec<String>), String> {
    let (language, name) = known(&heading.language, languages)
        .map_or((None, heading.language.as_str()), |(it, name)| {
            (Some(it), name)
        });
    if name.is_empty() || language.is_none() && !heading.is_scored {
        return Err(NO_HEADING.into());
    }
    let texts = || blocks.iter().filter_map(Block::text);
    let links = texts()
        .flat_map(|text| &text.links)
        .filter_map(|address| link::read(address));
    let (links, mut notes): (Vec<_>, Vec<_>) = links.take(MOST_LINKS).partition_result();
    let offers = Offers {
        blocks: blocks
            .iter()
            .filter_map(|block| {
                if let Block::Code(code) = block {
                    Some(code.as_str())
                } else {
                    None
                }
            })
            .collect(),
        spans: texts()
            .skip(1)
            .flat_map(|text| &text.codes)
            .map(String::as_str)
            .collect(),
        linked: links.iter().map(|link| link.code.as_slice()).collect(),
    };
    let is_antgolf = language.is_some_and(|language| language.name == "Antgolf");
    let characters =
        |code: &[u8]| str::from_utf8(code).map_or(code.len(), |text| text.chars().count());
    let in_words = |code: &[u8]| {
        program::convert(code, Spelling::Words, Spelling::Bytes)
            .ok()
            .map(|bytes| bytes.len())
    };
    let sizes = |code: &[u8]| {
        [
            characters(code),
            is_antgolf
                .then(|| in_words(code))
                .flatten()
                .unwrap_or(code.len()),
        ]
    };
    let code = code::choose(&offers, heading, sizes).ok_or_else(|| {
        match offers.blocks.iter().any(|code| code.len() > code::LONGEST) {
            true => format!("its code is over the limit of {} KiB", code::LONGEST >> 10),
            false => notes.first().cloned().unwrap_or("it shows no code".into()),
        }
    })?;
    notes.extend(code.mend.map(str::to_owned));

    let claimed_size = heading.claimed.map(|claimed| claimed - code.penalty);
    let is_counted_otherwise = claimed_size != Some(characters(&code.bytes));
    let extension = match language {
        _ if is_antgolf && code.mend == Some("read the hex dump") => "antb",
        _ if is_antgolf
            && is_counted_otherwise
            && claimed_size.is_some()
            && claimed_size == in_words(&code.bytes) =>
        {
            "antw"
        }
        Some(language) => language.extension(),
        None => "txt",
    };
    // Outside its code page, a golfing language is counted in UTF-8 like any other.
    let is_utf8 = !is_antgolf
        && language.is_some_and(|it| it.code_page)
        && is_counted_otherwise
        && claimed_size == Some(code.bytes.len());
    let file = [code.bytes.as_slice(), b"\n"].concat();
    let raw = is_utf8 || extension == "antb" || saved::as_written(&file) != code.bytes;

    let linked_flags = links.iter().take(1).flat_map(|link| link.flags.clone());
    let mut flags = heading
        .flags
        .iter()
        .cloned()
        .chain(linked_flags)
        .filter(|flag| !flag.is_empty())
        .unique()
        .collect_vec();
    if flags.is_empty()
        && (heading.extra > 0 || language.is_some_and(|it| !it.usual_flags.is_empty()))
    {
        flags = texts()
            .find_map(|text| flags_in_prose(&text.words))
            .unwrap_or_default();
    }
    flags.retain(|flag| flag.len() <= 1000 && !flag.contains('\0') && !is_antgolf);
    flags.truncate(MOST_FLAGS);
    let facts = Facts {
        language: Some(if is_antgolf { "Antgolf" } else { name }.to_owned()),
        author: post
            .author
            .as_ref()
            .map(|author| author.chars().take(100).collect()),
        date: post.date.clone(),
        url: post.url.clone(),
        claimed: heading.claimed.map(Into::into),
        penalty: code.penalty,
        raw,
        flags,
        ..Facts::default()
    };
    let name = Path::new("answer").with_extension(extension);
    Ok((
        Entry::new(&name, if raw { code.bytes } else { file }, facts),
        notes,
    ))
}

/// As in "Run with `-p`", or "`perl -pl file`".
fn flags_in_prose(words: &str) -> Option<Vec<String>> {
    static FLAGS: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i)\b(?:run|flags?|switch\w*|options?|compile\w*|requires?|includes?|needs?|for)\b[^`.]*`(?:\w+ )?(-[a-z0][^`' ]*(?: -[^`' ]+)*)|`(-[a-z0]\w*)` +(?:flag|switch|option)";
        Regex::new(pattern).expect("a fixed pattern")
    });
    let found = FLAGS.captures(words)?;
    Some(split_flags(found.get(1).or(found.get(2))?.as_str()))
}
