//! A question's page, as a browser saves it.

use super::post::{self, Post, SITE, Thread};
use super::regex::regex;
use super::{blocks, markdown};
use crate::error::Error;
use crate::html::{self, Event};

/// What the next text on the page is.
enum Awaited {
    Nothing,
    Title,
    Tag,
    Author,
}

pub fn read(source: &str) -> Result<Thread, Error> {
    let (mut thread, mut awaited, mut address) = (Thread::default(), Awaited::Nothing, None);
    let mut events = html::events(source);
    while let Some(event) = events.next() {
        let is_in_answers = !thread.answers.is_empty();
        let post = thread.answers.last_mut().or(thread.question.as_mut());
        match (event, post) {
            // Some users see deleted answers too.
            (Event::Open(tag), _) if tag.has("class", "deleted-answer") => {
                blocks::read(&mut events, 1);
            }
            (Event::Open(tag), _) if tag.has("class", "answer") && tag.name == "div" => {
                let id = tag
                    .attribute("data-answerid")
                    .and_then(|id| id.parse::<u64>().ok());
                thread.add_answer(Post {
                    url: id.map(|id| format!("{SITE}/a/{id}")),
                    ..Post::default()
                })?;
            }
            (Event::Open(tag), None) if tag.has("class", "question") && tag.name == "div" => {
                thread.question = Some(Post {
                    url: address.take(),
                    ..Post::default()
                });
            }
            (Event::Open(tag), None) if tag.has("rel", "canonical") => {
                address = tag.attribute("href").map(String::from)
            }
            (Event::Open(tag), None) if tag.has("class", "question-hyperlink") => {
                awaited = Awaited::Title
            }
            (Event::Open(tag), Some(post)) => {
                let is_body = tag.has("class", "js-post-body")
                    || tag.has("class", "post-text")
                    || tag.has("itemprop", "text")
                    || tag.has("class", "s-prose");
                if is_body && tag.name == "div" && post.blocks.is_empty() {
                    post.blocks = blocks::read(&mut events, 1);
                } else if tag.has("class", "user-details") {
                    // An editor's name and date come before the author's.
                    awaited = Awaited::Author;
                } else if tag.has("class", "relativetime") {
                    post.date = tag.attribute("title").and_then(post::date);
                } else if tag.has("class", "post-tag") && !is_in_answers {
                    awaited = Awaited::Tag;
                } else if let Some(count) = tag.attribute("data-answercount") {
                    thread.answer_count = count.parse().ok();
                }
            }
            (Event::Text(text), post) if !text.trim_ascii().is_empty() => {
                let text = text.trim().to_owned();
                match (std::mem::replace(&mut awaited, Awaited::Nothing), post) {
                    (Awaited::Title, _) => thread.title = Some(text),
                    (Awaited::Tag, _) => thread.tags.push(text),
                    // A community wiki post counts its revisions first.
                    (Awaited::Author, _) if regex!(r"^\d+ revs?\b").is_match(&text) => {
                        awaited = Awaited::Author
                    }
                    (Awaited::Author, Some(post)) => post.author = Some(text),
                    _ => {}
                }
            }
            (Event::Close(name), _) if name == "div" => awaited = Awaited::Nothing,
            _ => {}
        }
    }
    match thread.question.is_some() || !thread.answers.is_empty() {
        true => Ok(thread),
        // Posts that were pasted into one page, with rules between them.
        false => markdown::split(blocks::of_html(source)),
    }
}
