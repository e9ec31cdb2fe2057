//! Divides a post into answers, one for each heading that gives a language and a score.

use itertools::Itertools;

use super::blocks::Block;
use super::entry::{self, NO_HEADING};
use super::heading::{Heading, is_machine_code};
use super::post::{MAX_POSTS, Post};
use super::regex::regex;
use crate::challenge::Entry;
use crate::challenge::languages::Languages;

pub struct Answer {
    pub heading: String,
    /// The entry is called `answer.EXT` until `merge` gives it a name.
    pub entry: Entry,
    pub notes: Vec<String>,
    /// The post says something of its input or output.
    pub describes_call: bool,
}

#[derive(serde::Serialize)]
pub struct Skipped {
    pub heading: String,
    pub why: String,
}

/// Returns at least one answer, or the reason that the post was skipped.
pub fn answers(post: &Post, languages: &Languages) -> Vec<Result<Answer, Skipped>> {
    let headings = headings(&post.blocks, languages);
    if headings.is_empty() {
        let (heading, why) = (title(&post.blocks), NO_HEADING.into());
        return vec![Err(Skipped { heading, why })];
    }
    let later_starts = headings.iter().skip(1).map(|(start, _)| *start);
    let ends = later_starts.chain([post.blocks.len()]).collect_vec();
    let mut language_above = String::new();
    let read = |((start, mut heading), end): ((usize, Heading), usize)| {
        let blocks = &post.blocks[start..end];
        let is_same_language = !language_above.is_empty()
            && languages.named(&heading.language).is_none()
            && is_remark(&heading.language);
        if is_same_language {
            heading.language.clone_from(&language_above);
        }
        language_above.clone_from(&heading.language);
        let title = title(blocks);
        let entry = match is_same_language && is_history(&title) {
            true => Err("an earlier or ungolfed version of the answer above it".into()),
            false => entry::read(&heading, blocks, post, languages),
        };
        match entry {
            Ok((entry, notes)) => Ok(Answer {
                heading: title,
                entry,
                notes,
                describes_call: describes_call(blocks),
            }),
            Err(why) => Err(Skipped {
                heading: title,
                why,
            }),
        }
    };
    headings.into_iter().zip(ends).map(read).collect()
}

/// Finds the headings that start an answer, each with the position of its block.
fn headings(blocks: &[Block], languages: &Languages) -> Vec<(usize, Heading)> {
    let mut headings: Vec<(usize, Heading)> = Vec::new();
    for (at, block) in blocks.iter().enumerate() {
        // One answer over the limit is enough for the thread to be refused.
        let Some(text) = block.text().filter(|_| headings.len() <= MAX_POSTS) else {
            continue;
        };
        let is_marked = matches!(block, Block::Heading(_));
        if !is_marked && !text.starts_bold && at > 1 {
            continue;
        }
        let heading = with_bare_flags(Heading::read(&text.words), languages);
        let is_known = languages.named(&heading.language).is_some();
        let thanks = regex!(r"(?i)^[^,\n]*(?:\bthank|\bsav[ei])|^(?:\w+: *)?[-−–+] ?\d");
        let starts_answer = match headings.last_mut() {
            Some(_) if !is_known && thanks.is_match(&text.words) => false,
            // The score may stand on a line of its own.
            Some((above, first))
                if *above + 1 == at && !first.is_scored && heading.has_unit && !is_known =>
            {
                *first = Heading {
                    language: first.language.clone(),
                    flags: first.flags.clone(),
                    ..heading
                };
                continue;
            }
            Some(_) => {
                is_marked && heading.has_unit
                    || (is_marked || text.starts_bold) && is_known && heading.is_scored
            }
            // A post's first heading needs less evidence than a later one.
            None => {
                is_marked && (is_known || heading.is_scored || at == 0)
                    || heading.has_unit && (is_known || text.starts_bold || text.words.len() < 60)
                    || is_known && (heading.is_scored || text.starts_bold)
            }
        };
        if starts_answer {
            headings.push((at, heading));
        }
    }
    headings
}

/// The first line of text, by which the report names an answer.
fn title(blocks: &[Block]) -> String {
    let first = blocks.iter().find_map(Block::text);
    let line = first.and_then(|text| text.words.lines().next());
    let words = line.unwrap_or_default().split_whitespace().join(" ");
    format!("{words:.200}")
}

fn describes_call(blocks: &[Block]) -> bool {
    let words =
        regex!(r"(?i)\b(takes?|accepts?|inputs?|outputs?|arguments?|indexed|based|counts? from)\b");
    let mut texts = blocks.iter().filter_map(Block::text);
    texts.any(|text| words.is_match(&text.words))
}

fn is_history(words: &str) -> bool {
    regex!(r"(?i)\b(old|older|original|previous|earlier|first|initial|ungolfed|explanation)\b")
        .is_match(words)
}

/// Whether a later heading describes another way, and names no language.
fn is_remark(name: &str) -> bool {
    let words = regex!(
        r"(?i)^$|^(no|non)\b|^\w\w\w+(ed|ly)$|^(short|long|fast|simpl)er\b|\b(version|solution|answer|approach|attempt|method|alternat\w+|another|also|with|without|using|recursive|function|program|bonus)\b"
    );
    // A name's later words have capitals, and a phrase's do not.
    let is_phrase = regex!(r"^[^(+]* [a-z][a-z]+\b").is_match(name) && !is_machine_code(name);
    is_phrase || words.is_match(name) || is_history(name)
}

/// Finds the flags that have no dash, as in `Vyxal 3 j`. Only a language with a code page has them.
fn with_bare_flags(mut heading: Heading, languages: &Languages) -> Heading {
    let has_code_page = |name: &str| languages.named(name).is_some_and(|it| it.code_page);
    let words = heading.language.split(' ').collect_vec();
    if let [first, .., last] = words[..]
        && let name = words[..words.len() - 1].join(" ")
        && last.chars().count() <= 4
        && !heading.language.contains(['(', '+'])
        && has_code_page(&name)
        // A version or a remark leaves the language known.
        && languages.named(&format!("{first} {last}")).is_none()
    {
        heading.bare_flags.insert(0, last.to_owned());
        heading.language = name;
    }
    if has_code_page(&heading.language) {
        heading.flags.append(&mut heading.bare_flags);
    }
    heading
}
