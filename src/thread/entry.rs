//! Makes an entry of one answer: its code, language, flags and claim.

use std::path::Path;

use itertools::Itertools;

use super::blocks::{Block, Prose};
use super::code::{self, ClaimedSize, PostedCode};
use super::heading::{Heading, is_machine_code};
use super::link::{self, Link};
use super::post::Post;
use super::regex::regex;
use super::{flags, repairs};
use crate::challenge::languages::{Languages, latin_1};
use crate::challenge::{Entry, Facts, saved};
use crate::program::{self, Spelling};

pub const NO_HEADING: &str = "no heading names a language and a score";
const MAX_LINKS: usize = 3;
/// A link of more bytes than this is not kept.
const MAX_LINK_BYTES: usize = 16 << 10;

/// Returns the entry and notes on how it was found, or why there is none.
/// `blocks` starts with the heading's own block.
pub fn read(
    heading: &Heading,
    blocks: &[Block],
    post: &Post,
    languages: &Languages,
) -> Result<(Entry, Vec<String>), String> {
    let name = heading.language.as_str();
    let language = languages.named(name);
    if name.is_empty() || language.is_none() && !heading.is_scored {
        return Err(NO_HEADING.into());
    }
    let is_antgolf = language.is_some_and(|it| it.name == "Antgolf");
    let is_listing = heading.is_packed || language.is_none() && is_machine_code(name);
    let texts = || blocks.iter().filter_map(Block::text);
    let addresses = texts().flat_map(|text| &text.links).map(String::as_str);
    let links = addresses.filter_map(|it| Some(link::read(it)?.map(|link| (it, link))));
    let (links, mut notes): (Vec<_>, Vec<_>) = links.take(MAX_LINKS).partition_result();
    let (mentioned, cost) = flags::mentioned(blocks, heading.extra > 0, language, languages);

    let posted = posted_code(blocks, &links, &[&heading.flags[..], &mentioned].concat());
    let size = ClaimedSize {
        is_listing,
        claimed: heading.size(),
        stated_penalty: if heading.extra > 0 {
            heading.extra
        } else {
            cost
        },
        // Flags in a heading name the language, and are free.
        max_penalty: match heading.flags.is_empty() {
            true => mentioned.iter().map(|flag| flag.len() + 1).sum(),
            false => 0,
        },
    };
    let counts = |code: &[u8]| {
        let compiled = is_antgolf.then(|| size_of_words(code)).flatten();
        [characters(code), compiled.unwrap_or(code.len())]
    };
    let Some((mut code, matched_penalty)) = code::choose(&posted, &size, counts) else {
        return Err(
            match posted.blocks.iter().any(|it| it.len() > code::LONGEST) {
                true => format!("its code is over the limit of {} KiB", code::LONGEST >> 10),
                false => notes.first().cloned().unwrap_or("it shows no code".into()),
            },
        );
    };
    notes.extend(code.repair.map(str::to_owned));

    // The way that the author counted shows how the file is to be saved.
    let penalty = matched_penalty.unwrap_or(heading.extra);
    let claimed_size = size.claimed.map(|claimed| claimed.saturating_sub(penalty));
    let counts_characters = claimed_size == Some(characters(&code.bytes));
    let counts_words = || claimed_size.is_some() && claimed_size == size_of_words(&code.bytes);
    let extension = match language {
        _ if is_antgolf && code.repair == Some(repairs::HEX_DUMP) => "antb",
        _ if is_antgolf && !counts_characters && counts_words() => "antw",
        Some(language) => language.extension(),
        None => "txt",
    };
    // Outside its code page, a golfing language is counted in UTF-8 like any other.
    let is_utf8 = !is_antgolf
        && language.is_some_and(|it| it.code_page)
        && !counts_characters
        && claimed_size == Some(code.bytes.len());
    // If the claim counts characters and the interpreter reads bytes, the code was Latin-1.
    if language.is_some_and(|it| it.latin_1 && !it.code_page) && counts_characters {
        code.bytes = latin_1(&code.bytes).unwrap_or(code.bytes);
    }
    let file = [code.bytes.as_slice(), b"\n"].concat();
    let raw = is_utf8 || extension == "antb" || saved::as_written(&file) != code.bytes;

    let own_code = [code.bytes.trim_ascii(), code.source.trim_ascii()];
    let own_link = links
        .iter()
        .find(|(_, link)| own_code.contains(&link.code.trim_ascii()));
    let link = own_link.or(links.first());
    // A link tells the version of a language whose heading gives none.
    let version = link.and_then(|(_, link)| {
        let language = languages.unversioned(name)?;
        let version = language.version_of(&link.language)?;
        languages
            .named(version)
            .filter(|_| *version != language.name)
    });
    let (name, extension) = version.map_or((name, extension), |it| (&it.name, it.extension()));

    let linked = own_link.map(|(_, link)| link.flags.clone());
    let mut given = [heading.flags.clone(), linked.unwrap_or_default(), mentioned].into_iter();
    let given = given.find(|flags| !is_antgolf && flags.iter().any(|flag| !flag.is_empty()));
    let address = link.map(|it| it.0).filter(|it| it.len() <= MAX_LINK_BYTES);
    let facts = Facts {
        language: Some(if is_antgolf { "Antgolf" } else { name }.to_owned()),
        author: post.author.as_ref().map(|name| format!("{name:.100}")),
        date: post.date.clone(),
        url: post.url.clone(),
        link: address.map(str::to_owned),
        claimed: heading.claimed,
        claim_only: heading.claimed.is_some() && is_listing && matched_penalty.is_none(),
        indexed: texts().find_map(|text| indexed(&text.words)),
        penalty,
        raw,
        flags: flags::usable(given.unwrap_or_default(), language),
        ..Facts::default()
    };
    let path = Path::new("answer").with_extension(extension);
    let content = if raw { code.bytes } else { file };
    Ok((Entry::new(&path, content, facts), notes))
}

/// Gathers all the code in an answer, except spans that hold one of its `flags`.
fn posted_code<'a>(
    blocks: &'a [Block],
    links: &'a [(&str, Link)],
    flags: &[String],
) -> PostedCode<'a> {
    let texts = || blocks.iter().filter_map(Block::text);
    let spans = |text: &'a Prose| {
        let spans = text.codes.iter().filter(|span| !flags.contains(span));
        spans.map(String::as_str)
    };
    // Code that is a paragraph by itself is as good as a block.
    let is_alone =
        |text: &&Prose| matches!(&text.codes[..], [code] if code.len() + 2 == text.words.len());
    let alone = texts().skip(1).filter(is_alone).flat_map(spans);
    let addresses = texts().flat_map(|text| &text.links);
    PostedCode {
        blocks: blocks.iter().filter_map(Block::code).chain(alone).collect(),
        spans: texts().skip(1).flat_map(spans).collect(),
        linked: links.iter().map(|(_, link)| link.code.as_slice()).collect(),
        addresses: addresses.map(String::as_str).collect(),
    }
}

fn characters(code: &[u8]) -> usize {
    str::from_utf8(code).map_or(code.len(), |text| text.chars().count())
}

/// The score of some code, if it is an Antgolf program in words.
fn size_of_words(code: &[u8]) -> Option<usize> {
    let bytes = program::convert(code, Spelling::Words, Spelling::Bytes).ok()?;
    Some(bytes.len())
}

/// The number from which a text says that positions are counted.
fn indexed(words: &str) -> Option<u8> {
    let said = regex!(
        r"(?i)\b(0|1|zero|one)[\\$`]*[- ]?(?:indexed|indexing|based)\b|\b(?:counts?|counting|indexed) from [\\$`]*(0|1|zero|one)\b"
    );
    let number = said.captures(words)?.iter().flatten().last()?.as_str();
    Some(u8::from(!number.starts_with(['0', 'z', 'Z'])))
}
