//! Turns a thread into entries.
//!
//! `markdown`, `page` and `stack_exchange` read a thread into posts, which are lists of `blocks`.
//! `answer` divides a post at its headings, `entry` makes an entry of each part, and `merge` names
//! the entries in a folder. `question` finds the table.
//!
//! Every post is untrusted text: the work on it is bounded, it chooses no path, and nothing here
//! fetches or runs anything.

mod answer;
mod blocks;
mod code;
mod entry;
mod flags;
mod heading;
pub mod link;
mod markdown;
mod merge;
mod page;
mod post;
pub mod question;
mod regex;
mod repairs;
pub mod stack_exchange;

pub use answer::{Answer, Skipped};
use itertools::Itertools;
pub use merge::{Placed, place};
pub use post::{MAX_POSTS, Thread};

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
        let start = format!("{:.9}", text.trim_start()).to_lowercase();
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
                if let Some(question) = &mut thread.question
                    && thread.answers.is_empty()
                {
                    question.source = Some(text.to_owned());
                }
                Ok(thread)
            }
            Format::Page => page::read(text),
            Format::Json => {
                let mut thread = Self::default();
                for reply in stack_exchange::Reply::read_all(text)? {
                    thread.append(reply.into_thread()?)?;
                }
                Ok(thread)
            }
        }
    }

    /// Reads a file that holds only the question.
    pub fn of_question(text: &str, format: Format) -> Result<Self, Error> {
        let mut thread = Self::read(text, format)?;
        if thread.question.is_none() {
            let posts = thread.answers.drain(..);
            thread.question = Some(post::Post {
                blocks: posts.flat_map(|post| post.blocks).collect(),
                source: matches!(format, Format::Markdown).then(|| text.to_owned()),
                ..post::Post::default()
            });
        }
        Ok(thread)
    }

    /// Returns the answers in order. Every post gives at least one answer, or the reason that it
    /// was skipped.
    pub fn answers(&self, languages: &Languages) -> Result<Vec<Result<Answer, Skipped>>, Error> {
        // Pages overlap when votes reorder the answers between two fetches.
        let posts = self.answers.iter().enumerate();
        let posts = posts.unique_by(|(place, post)| post.url.as_ref().ok_or(*place));
        let answers = posts.flat_map(|(_, post)| answer::answers(post, languages));
        let answers = answers.take(MAX_POSTS + 1).collect_vec();
        post::check_count(answers.len())?;
        Ok(answers)
    }
}
