//! Posts to entries: headings, code blocks and links. Every post is untrusted text.

mod answer;
pub mod api;
mod blocks;
mod code;
mod flags;
mod heading;
pub mod link;
mod markdown;
mod mends;
mod merge;
mod page;
mod pattern;
mod post;
pub mod question;

pub use answer::{Answer, Skipped};
use itertools::Itertools;
pub use merge::{Placed, place};
pub use post::{MOST_POSTS, Thread};

use crate::challenge::languages::Languages;
use crate::error::Error;

/// The way that a thread is written down.
#[derive(Clone, Copy)]
pub enum Format {
    Markdown,
    Page,
    Json,
}

impl Format {
    /// By a file's extension, or else by how its text starts.
    pub fn of(extension: &str, text: &str) -> Self {
        let start = text
            .trim_start()
            .chars()
            .take(9)
            .collect::<String>()
            .to_lowercase();
        match extension {
            "html" | "htm" | "xhtml" => Self::Page,
            "json" => Self::Json,
            "md" | "markdown" => Self::Markdown,
            _ if start.starts_with("<!doctype") || start.starts_with("<html") => Self::Page,
            _ if start.starts_with('{') => Self::Json,
            _ => Self::Markdown,
        }
    }
}

impl Thread {
    pub fn read(text: &str, format: Format) -> Result<Self, Error> {
        match format {
            Format::Markdown => {
                let mut thread = markdown::split(markdown::blocks(text))?;
                if let Some(question) = thread
                    .question
                    .as_mut()
                    .filter(|_| thread.answers.is_empty())
                {
                    question.source = Some(text.to_owned());
                }
                Ok(thread)
            }
            Format::Page => page::read(text),
            Format::Json => {
                let mut thread = Self::default();
                for reply in api::Reply::read_all(text)? {
                    thread.absorb(reply.into_thread()?)?;
                }
                Ok(thread)
            }
        }
    }

    /// A file that is the question alone.
    pub fn of_question(text: &str, format: Format) -> Result<Self, Error> {
        let mut thread = Self::read(text, format)?;
        if thread.question.is_none() {
            let blocks = thread
                .answers
                .drain(..)
                .flat_map(|post| post.blocks)
                .collect();
            thread.question = Some(post::Post {
                blocks,
                source: matches!(format, Format::Markdown).then(|| text.to_owned()),
                ..post::Post::default()
            });
        }
        Ok(thread)
    }

    /// Something for each post, in order.
    pub fn answers(&self, languages: &Languages) -> Result<Vec<Result<Answer, Skipped>>, Error> {
        // Pages overlap when votes reorder the answers between two fetches.
        let posts = self
            .answers
            .iter()
            .enumerate()
            .unique_by(|(place, post)| post.url.as_ref().ok_or(*place));
        let answers = posts.flat_map(|(_, post)| answer::answers(post, languages));
        match answers.take(MOST_POSTS + 1).collect_vec() {
            answers if answers.len() > MOST_POSTS => Err(Error::new(format!(
                "over the limit of {MOST_POSTS} answers"
            ))),
            answers => Ok(answers),
        }
    }
}
