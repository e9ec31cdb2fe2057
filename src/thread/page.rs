//! A question's page, as a browser saves it.

use html5gum::Token;

use super::blocks::{self, attribute, has};
use super::markdown;
use super::pattern::pattern;
use super::post::{self, Post, SITE, Thread};
use crate::error::Error;

/// What the next text on the page is.
enum Awaited {
    Nothing,
    Title,
    Tag,
    Author,
}

pub fn read(html: &str) -> Result<Thread, Error> {
    let (mut thread, mut awaited, mut address) = (Thread::default(), Awaited::Nothing, None);
    let mut tokens = blocks::tokens(html);
    while let Some(token) = tokens.next() {
        let is_in_answers = !thread.answers.is_empty();
        let post = thread.answers.last_mut().or(thread.question.as_mut());
        match (token, post) {
            // Some users see deleted answers too.
            (Token::StartTag(tag), _) if has(&tag, "class", "deleted-answer") => {
                blocks::read(&mut tokens, 1);
            }
            (Token::StartTag(tag), _) if has(&tag, "class", "answer") && tag.name == b"div" => {
                let id = attribute(&tag, "data-answerid").and_then(|id| id.parse::<u64>().ok());
                thread.add_answer(Post {
                    url: id.map(|id| format!("{SITE}/a/{id}")),
                    ..Post::default()
                })?;
            }
            (Token::StartTag(tag), None)
                if has(&tag, "class", "question") && tag.name == b"div" =>
            {
                thread.question = Some(Post {
                    url: address.take(),
                    ..Post::default()
                });
            }
            (Token::StartTag(tag), None) if has(&tag, "rel", "canonical") => {
                address = attribute(&tag, "href")
            }
            (Token::StartTag(tag), None) if has(&tag, "class", "question-hyperlink") => {
                awaited = Awaited::Title
            }
            (Token::StartTag(tag), Some(post)) => {
                let is_body = has(&tag, "class", "js-post-body")
                    || has(&tag, "class", "post-text")
                    || has(&tag, "itemprop", "text")
                    || has(&tag, "class", "s-prose");
                if is_body && tag.name == b"div" && post.blocks.is_empty() {
                    post.blocks = blocks::read(&mut tokens, 1);
                } else if has(&tag, "class", "user-details") {
                    // An editor's name and date come before the author's.
                    awaited = Awaited::Author;
                } else if has(&tag, "class", "relativetime") {
                    post.date = attribute(&tag, "title").and_then(|date| post::date(&date));
                } else if has(&tag, "class", "post-tag") && !is_in_answers {
                    awaited = Awaited::Tag;
                } else if let Some(count) = attribute(&tag, "data-answercount") {
                    thread.answer_count = count.parse().ok();
                }
            }
            (Token::String(text), post) if !text.trim_ascii().is_empty() => {
                let text = String::from_utf8_lossy(&text).trim().to_owned();
                match (std::mem::replace(&mut awaited, Awaited::Nothing), post) {
                    (Awaited::Title, _) => thread.title = Some(text),
                    (Awaited::Tag, _) => thread.tags.push(text),
                    // A community wiki post counts its revisions first.
                    (Awaited::Author, _) if pattern!(r"^\d+ revs?\b").is_match(&text) => {
                        awaited = Awaited::Author
                    }
                    (Awaited::Author, Some(post)) => post.author = Some(text),
                    _ => {}
                }
            }
            (Token::EndTag(tag), _) if tag.name == b"div" => awaited = Awaited::Nothing,
            _ => {}
        }
    }
    match thread.question.is_some() || !thread.answers.is_empty() {
        true => Ok(thread),
        // Posts that were pasted into one page, with rules between them.
        false => markdown::split(blocks::of_html(html)),
    }
}
