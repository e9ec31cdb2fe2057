//! A thread as one Markdown document, with rules between its posts.

use std::collections::HashMap;

use itertools::{Itertools, chain};
use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, html};

use super::blocks::{self, Block};
use super::heading::Heading;
use super::post::{self, Post, Thread};
use super::regex::regex;
use crate::error::Error;

const OPTIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);

pub fn blocks(text: &str) -> Vec<Block> {
    let text = with_spaced_headings(&text.replace("\r\n", "\n").replace('\r', "\n"));
    let whole = Parser::new_ext(&text, OPTIONS);
    let everywhere: HashMap<String, String> = (whole.reference_definitions().iter())
        .map(|(name, link)| (name.to_lowercase(), link.dest.to_string()))
        .collect();
    let rules = whole.into_offset_iter().filter(|it| it.0 == Event::Rule);
    let cuts = chain!([0], rules.map(|(_, at)| at.start), [text.len()]);
    // Each post numbers its own links from 1, so each is read alone.
    let read = |(start, end): (usize, usize)| {
        let elsewhere = |link: BrokenLink| {
            let address = everywhere.get(&link.reference.to_lowercase())?;
            (address.len() < 1 << 14).then(|| (address.as_str().into(), "".into()))
        };
        let post =
            Parser::new_with_broken_link_callback(&text[start..end], OPTIONS, Some(elsewhere));
        let mut page = String::new();
        html::push_html(&mut page, post);
        blocks::of_html(&page)
    };
    cuts.tuple_windows().flat_map(read).collect()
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

/// A line such as `answered by Ada on 2016-03-14`.
struct Byline {
    is_question: bool,
    author: String,
    date: Option<String>,
}

fn byline(block: &Block) -> Option<Byline> {
    let byline = regex!(
        r"(?i)^[—–-]?\s*(answered|asked|posted) by (.{{1,80}}?)(?:,? (?:on |at )?(\d{{4}}-\d\d-\d\d\S*))?\.?$"
    );
    let text = block.text().filter(|text| !text.words.contains('\n'))?;
    // A copy from a page has no-break spaces.
    let words = text.words.split_whitespace().take(50).join(" ");
    let parts = byline.captures(&words)?;
    Some(Byline {
        is_question: parts[1].eq_ignore_ascii_case("asked"),
        author: parts[2].to_owned(),
        date: parts.get(3).and_then(|date| post::date(date.as_str())),
    })
}

/// Whether a block is neither a score nor a byline.
fn is_plain(block: &Block) -> bool {
    let is_scored = match block {
        Block::Heading(text) => {
            let heading = Heading::read(&text.words);
            heading.has_unit || heading.is_scored && !names_cases(&text.words)
        }
        Block::Paragraph(text) => text.starts_bold && Heading::read(&text.words).has_unit,
        _ => false,
    };
    !is_scored && byline(block).is_none()
}

/// A title such as "Count to 100" reads as a score, so what follows it decides.
fn has_title(blocks: &[Block]) -> bool {
    let [Block::Heading(title), rest @ ..] = blocks else {
        return false;
    };
    let (body, after) = rest.split_at(rest.iter().take_while(|it| is_plain(it)).count());
    if let Some(byline) = after.first().and_then(byline) {
        return byline.is_question;
    }
    let heads_cases = |it: &Block| matches!(it, Block::Heading(it) if names_cases(&it.words));
    !Heading::read(&title.words).has_unit
        && !matches!(body.first(), Some(Block::Code(_)))
        && body.iter().any(heads_cases)
}

/// Divides blocks into posts, which end at bylines or, where there are none, at rules.
pub fn split(mut blocks: Vec<Block>) -> Result<Thread, Error> {
    let mut thread = Thread::default();
    let has_bylines = blocks.iter().any(|block| byline(block).is_some());
    // All that comes before the first score is the question, if it reads like one.
    let start = usize::from(has_title(&blocks));
    let end = start + blocks[start..].iter().take_while(|it| is_plain(it)).count();
    let signed = blocks.get(end).and_then(byline);
    let mut opening = blocks[..end].iter().filter_map(Block::text);
    let is_question = match &signed {
        Some(byline) => byline.is_question,
        None => opening.any(|text| names_cases(&text.words) || sets_task(&text.words)),
    };
    if is_question {
        let question = Post {
            blocks: blocks.drain(..end).collect(),
            ..Post::default()
        };
        if signed.is_some() {
            blocks.remove(0);
        }
        if let Some(Block::Heading(title)) = question.blocks.first() {
            thread.title = Some(title.words.clone());
        }
        thread.question = Some(question);
    }
    let mut post = Post::default();
    let mut blocks = blocks.into_iter().peekable();
    while let Some(block) = blocks.next() {
        let is_end = match (byline(&block), block) {
            (Some(byline), _) => {
                (post.author, post.date) = (Some(byline.author), byline.date);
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

fn names_cases(words: &str) -> bool {
    let words = words.to_lowercase();
    words.len() < 200
        && ["test", "example", "sample"]
            .iter()
            .any(|word| words.contains(word))
}

fn sets_task(words: &str) -> bool {
    let words = words.to_lowercase();
    let phrases = [
        "code-golf",
        "code golf",
        "your task",
        "the challenge is",
        "write a program",
        "write a function",
        "shortest",
    ];
    phrases.iter().any(|phrase| words.contains(phrase))
}
