//! The answers in one post.

use std::path::Path;

use itertools::Itertools;

use super::blocks::{Block, Text};
use super::code::{self, Offers, Size};
use super::heading::Heading;
use super::pattern::pattern;
use super::post::{MOST_POSTS, Post};
use super::{flags, link, mends};
use crate::challenge::languages::{Language, Languages, latin_1};
use crate::challenge::{Entry, Facts, saved};
use crate::program::{self, Spelling};

const NO_HEADING: &str = "no heading names a language and a score";
const MOST_LINKS: usize = 3;
const MOST_FLAGS: usize = 16;
/// In bytes, of a link that is kept.
const LONGEST_LINK: usize = 16 << 10;

pub struct Answer {
    pub heading: String,
    /// Named only by its extension, so far.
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
        let heading = with_bare_flags(Heading::read(&text.words), languages);
        let is_known = languages.named(&heading.language).is_some();
        let is_thanks = pattern!(r"(?i)^[^,\n]*(?:\bthank|\bsav[ei])|^(?:\w+: *)?[-−–+] ?\d");
        match headings.last_mut() {
            Some(_) if !is_known && is_thanks.is_match(&text.words) => {}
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
            && languages.named(&heading.language).is_none()
            && is_remark(&heading.language);
        let is_history = is_same_language && is_history(&title(start));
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
                describes_call: post.blocks[start..end].iter().filter_map(Block::text).any(|text| {
                    pattern!(r"(?i)\b(takes?|accepts?|inputs?|outputs?|arguments?|indexed|based|counts? from)\b").is_match(&text.words)
                }),
            }),
            Err(why) => Err(Skipped {
                heading: title(start),
                why,
            }),
        }
    };
    headings.into_iter().zip(ends).map(read).collect()
}

fn is_history(words: &str) -> bool {
    pattern!(r"(?i)\b(old|older|original|previous|earlier|first|initial|ungolfed|explanation)\b")
        .is_match(words)
}

/// Whether a later heading describes another way, and names no language.
fn is_remark(name: &str) -> bool {
    let words = pattern!(
        r"(?i)^$|^(no|non)\b|^\w\w\w+(ed|ly)$|^(short|long|fast|simpl)er\b|\b(version|solution|answer|approach|attempt|method|alternat\w+|another|also|with|without|using|recursive|function|program|bonus)\b"
    );
    // A name's later words have capitals, and a phrase's do not.
    let is_phrase = pattern!(r"^[^(+]* [a-z][a-z]+\b").is_match(name) && !is_machine_code(name);
    is_phrase || words.is_match(name) || is_history(name)
}

fn is_machine_code(name: &str) -> bool {
    pattern!(
        r"(?i)(machine|byte|op)[ -]?(code|language)|assembl|\b([fmn]?asm\b|x86|x64|i386|ia-32|80\d?8\d\b|6502|z80|arm\b|arm64|aarch64|mips|risc)"
    )
    .is_match(name)
}

/// A language with a code page may have flags with no dash, set as code or not: `Vyxal 3 j`.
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

/// The flags that the text below a heading gives, and their cost if it states one.
fn flags_below(
    heading: &Heading,
    blocks: &[Block],
    language: Option<&Language>,
    languages: &Languages,
) -> (Vec<String>, usize) {
    let texts = || blocks.iter().filter_map(Block::text);
    if let Some(stated) = texts()
        .skip(1)
        .find_map(|text| flags::with_cost(&text.words))
    {
        return stated;
    }
    let are_likely = heading.extra > 0 || language.is_some_and(|it| !it.usual_flags.is_empty());
    let mut sentences = texts().filter(|_| are_likely);
    let is_interpreter = |word: &str| {
        let named = languages.named(word).zip(language);
        named.is_some_and(|(named, own)| named.name == own.name && own.compile.is_empty())
    };
    let spans = texts().flat_map(|text| &text.codes).map(String::as_str);
    let lines = blocks
        .iter()
        .filter_map(Block::code)
        .flat_map(|code| code.lines().take(1));
    let in_command = || {
        lines
            .chain(spans)
            .take(50)
            .find_map(|line| flags::in_command(line, is_interpreter))
    };
    let flags = sentences.find_map(|text| flags::in_sentence(&text.words));
    (flags.or_else(in_command).unwrap_or_default(), 0)
}

/// The number from which a text says that positions are counted.
fn indexed(words: &str) -> Option<u8> {
    let said = pattern!(
        r"(?i)\b(0|1|zero|one)[\\$`]*[- ]?(?:indexed|indexing|based)\b|\b(?:counts?|counting|indexed) from [\\$`]*(0|1|zero|one)\b"
    );
    let number = said.captures(words)?.iter().flatten().last()?.as_str();
    Some(u8::from(!number.starts_with(['0', 'z', 'Z'])))
}

fn answer(
    heading: &Heading,
    blocks: &[Block],
    post: &Post,
    languages: &Languages,
) -> Result<(Entry, Vec<String>), String> {
    let (name, language) = (
        heading.language.as_str(),
        languages.named(&heading.language),
    );
    if name.is_empty() || language.is_none() && !heading.is_scored {
        return Err(NO_HEADING.into());
    }
    let texts = || blocks.iter().filter_map(Block::text);
    let addresses = texts()
        .flat_map(|text| &text.links)
        .map(String::as_str)
        .collect_vec();
    let links = addresses
        .iter()
        .filter_map(|&address| Some(link::read(address)?.map(|link| (address, link))));
    let (links, mut notes): (Vec<_>, Vec<_>) = links.take(MOST_LINKS).partition_result();
    let (mentioned, cost) = flags_below(heading, blocks, language, languages);
    let is_code = |span: &&String| !heading.flags.contains(span) && !mentioned.contains(span);
    let spans = texts().skip(1).flat_map(|text| &text.codes).filter(is_code);
    // Code that is a paragraph by itself is as good as a block.
    let is_alone =
        |text: &&Text| matches!(&text.codes[..], [code] if code.len() + 2 == text.words.len());
    let alone = texts()
        .skip(1)
        .filter(is_alone)
        .flat_map(|text| &text.codes)
        .filter(is_code);
    let offers = Offers {
        blocks: blocks
            .iter()
            .filter_map(Block::code)
            .chain(alone.map(String::as_str))
            .collect(),
        spans: spans.map(String::as_str).collect(),
        linked: links.iter().map(|(_, link)| link.code.as_slice()).collect(),
        addresses,
    };
    let is_listing = heading.is_packed || language.is_none() && is_machine_code(name);
    let size = Size {
        is_listing,
        claimed: heading.size(),
        stated_penalty: if heading.extra > 0 {
            heading.extra
        } else {
            cost
        },
        // Flags in a heading name the language, and are free.
        most_penalty: match heading.flags.is_empty() {
            true => mentioned.iter().map(|flag| flag.len() + 1).sum(),
            false => 0,
        },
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
    let (mut code, matched_penalty) = code::choose(&offers, &size, sizes).ok_or_else(|| {
        match offers.blocks.iter().any(|code| code.len() > code::LONGEST) {
            true => format!("its code is over the limit of {} KiB", code::LONGEST >> 10),
            false => notes.first().cloned().unwrap_or("it shows no code".into()),
        }
    })?;
    notes.extend(code.mend.map(str::to_owned));

    let penalty = matched_penalty.unwrap_or(heading.extra);
    let claimed_size = size.claimed.map(|claimed| claimed.saturating_sub(penalty));
    let is_counted_otherwise = claimed_size != Some(characters(&code.bytes));
    let extension = match language {
        _ if is_antgolf && code.mend == Some(mends::HEX_DUMP) => "antb",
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
    // An interpreter that reads bytes was given one for each character.
    if language.is_some_and(|it| it.latin_1 && !it.code_page) && !is_counted_otherwise {
        code.bytes = latin_1(&code.bytes).unwrap_or(code.bytes);
    }
    let file = [code.bytes.as_slice(), b"\n"].concat();
    let raw = is_utf8 || extension == "antb" || saved::as_written(&file) != code.bytes;

    let own_link = links.iter().find(|(_, link)| {
        [&code.bytes, code.source]
            .iter()
            .any(|own| own.trim_ascii() == link.code.trim_ascii())
    });
    let (link, linked_language) = own_link
        .or(links.first())
        .map(|(address, link)| (*address, &link.language))
        .unzip();
    let version = languages.unversioned(name).zip(linked_language);
    let version = version.and_then(|(language, linked)| {
        language
            .version_of(linked)
            .filter(|it| **it != language.name)
    });
    let (name, extension) = match version.and_then(|name| languages.named(name)) {
        Some(version) => (version.name.as_str(), version.extension()),
        None => (name, extension),
    };
    let linked = own_link
        .map(|(_, link)| link.flags.clone())
        .unwrap_or_default();
    let mut given = [heading.flags.clone(), linked, mentioned].into_iter();
    let mut flags = given
        .find(|flags| flags.iter().any(|flag| !flag.is_empty()))
        .unwrap_or_default();
    if let Some(inert) = language.and_then(|it| it.inert_flags.as_ref()) {
        let active = |flag: String| {
            Some(inert.remove_groups_from(&flag))
                .filter(|it| *it == flag || !["", "-"].contains(&it.as_str()))
        };
        flags = flags.into_iter().filter_map(active).collect();
    }
    // An empty word is only ever a flag's value.
    let mut follows_flag = false;
    flags.retain(|flag| {
        std::mem::replace(&mut follows_flag, pattern!(r"^-\w$").is_match(flag)) || !flag.is_empty()
    });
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
        link: link
            .filter(|it| it.len() <= LONGEST_LINK)
            .map(str::to_owned),
        claimed: heading.claimed,
        claim_only: heading.claimed.is_some() && is_listing && matched_penalty.is_none(),
        indexed: texts().find_map(|text| indexed(&text.words)),
        penalty,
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
