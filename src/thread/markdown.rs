//! A thread as one Markdown document, with rules between its posts.

use std::collections::HashMap;

use itertools::Itertools;
use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, html};

use super::blocks::{self, Block};
use super::heading::Heading;
use super::pattern::pattern;
use super::post::{self, Post, Thread};
use super::question::{names_cases, sets_task};
use crate::error::Error;

const OPTIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);

pub fn blocks(text: &str) -> Vec<Block> {
    let text = with_spaced_headings(&text.replace("\r\n", "\n").replace('\r', "\n"));
    let whole = Parser::new_ext(&text, OPTIONS);
    let everywhere: HashMap<String, String> = (whole.reference_definitions().iter())
        .map(|(name, link)| (name.to_lowercase(), link.dest.to_string()))
        .collect();
    let mut cuts = vec![0];
    cuts.extend(
        whole
            .into_offset_iter()
            .filter(|(event, _)| *event == Event::Rule)
            .map(|(_, at)| at.start),
    );
    cuts.push(text.len());
    // Each post numbers its own links from 1, so each is read alone.
    let read = |cut: &[usize]| {
        let elsewhere = |link: BrokenLink| {
            let address = everywhere.get(&link.reference.to_lowercase());
            Some((
                address.filter(|it| it.len() < 1 << 14)?.as_str().into(),
                "".into(),
            ))
        };
        let mut page = String::new();
        html::push_html(
            &mut page,
            Parser::new_with_broken_link_callback(&text[cut[0]..cut[1]], OPTIONS, Some(elsewhere)),
        );
        blocks::of_html(&page)
    };
    cuts.windows(2).flat_map(read).collect()
}

/// Until 2020 the site took `#Python` for a heading.
fn with_spaced_headings(text: &str) -> String {
    let is_verbatim =
        |event: &Event| matches!(event, Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock));
    let events = Parser::new_ext(text, OPTIONS).into_offset_iter();
    let mut verbatim = events
        .filter(|(event, _)| is_verbatim(event))
        .map(|(_, at)| at)
        .peekable();
    let (mut spaced, mut at) = (String::with_capacity(text.len()), 0);
    for line in text.split_inclusive('\n') {
        while verbatim.next_if(|block| block.end <= at).is_some() {}
        let (marks, rest) = line.split_at(line.len() - line.trim_start_matches('#').len());
        let is_heading = !marks.is_empty() && verbatim.peek().is_none_or(|block| block.start > at);
        spaced.extend([marks, if is_heading { " " } else { "" }, rest]);
        at += line.len();
    }
    spaced
}

/// Posts end at lines such as `answered by Ada` or, where there are none, at rules.
pub fn split(blocks: Vec<Block>) -> Result<Thread, Error> {
    let byline = |block: &Block| {
        let byline = pattern!(
            r"(?i)^[—–-]?\s*(answered|asked|posted) by (.{{1,80}}?)(?:,? (?:on |at )?(\d{{4}}-\d\d-\d\d\S*))?\.?$"
        );
        // A copy from a page has no-break spaces.
        let words = block
            .text()
            .filter(|text| !text.words.contains('\n'))?
            .words
            .split_whitespace()
            .take(50)
            .join(" ");
        let parts = byline.captures(&words)?;
        let date = parts.get(3).and_then(|date| post::date(date.as_str()));
        Some((
            parts[1].eq_ignore_ascii_case("asked"),
            parts[2].to_owned(),
            date,
        ))
    };
    let has_bylines = blocks.iter().any(|block| byline(block).is_some());
    let is_scored = |block: &Block| match block {
        Block::Heading(text) => {
            let heading = Heading::read(&text.words);
            heading.has_unit || heading.is_scored && !names_cases(&text.words)
        }
        Block::Paragraph(text) => text.starts_bold && Heading::read(&text.words).has_unit,
        _ => false,
    };
    let is_plain = |block: &Block| !is_scored(block) && byline(block).is_none();
    // A title such as "Count to 100" reads as a score, so what follows it decides.
    let has_title = matches!(&blocks[..], [Block::Heading(title), rest @ ..] if {
        let (body, after) = rest.split_at(rest.iter().take_while(|it| is_plain(it)).count());
        let heads_cases = |it: &Block| matches!(it, Block::Heading(it) if names_cases(&it.words));
        match after.first().and_then(byline) {
            Some((is_asked, ..)) => is_asked,
            None => !Heading::read(&title.words).has_unit
                && !matches!(body.first(), Some(Block::Code(_)))
                && body.iter().any(heads_cases),
        }
    });
    let (mut thread, mut post) = (Thread::default(), Post::default());
    let mut blocks = blocks.into_iter().peekable();
    // All that comes before the first score is the question, if it speaks as one does.
    let mut opening = Vec::from_iter(blocks.next_if(|_| has_title));
    opening.extend(blocks.peeking_take_while(is_plain));
    let speaks_of_cases = opening
        .iter()
        .filter_map(Block::text)
        .any(|text| names_cases(&text.words) || sets_task(&text.words));
    let is_question = match blocks.peek().and_then(byline) {
        Some((is_asked, ..)) => is_asked,
        None => speaks_of_cases,
    };
    let opening = if is_question {
        blocks.next_if(|block| byline(block).is_some());
        let heading = opening
            .first()
            .filter(|block| matches!(block, Block::Heading(_)));
        thread.title = heading.and_then(Block::text).map(|text| text.words.clone());
        thread.question = Some(Post {
            blocks: opening,
            ..Post::default()
        });
        Vec::new()
    } else {
        opening
    };
    let mut blocks = opening.into_iter().chain(blocks).peekable();
    while let Some(block) = blocks.next() {
        let is_end = match (byline(&block), block) {
            (Some((_, author, date)), _) => {
                (post.author, post.date) = (Some(author), date);
                true
            }
            (_, Block::Rule) => !has_bylines,
            (_, block) => {
                post.blocks.push(block);
                false
            }
        };
        if (is_end || blocks.peek().is_none()) && !post.blocks.is_empty() {
            thread.add_answer(std::mem::take(&mut post))?;
        }
    }
    Ok(thread)
}
