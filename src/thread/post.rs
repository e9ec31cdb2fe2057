//! A thread, whatever it was read from.

use super::blocks::Block;
use crate::error::Error;

pub const MOST_POSTS: usize = 5000;
pub const SITE: &str = "https://codegolf.stackexchange.com";

#[derive(Default)]
pub struct Thread {
    pub question: Option<Post>,
    pub title: Option<String>,
    pub tags: Vec<String>,
    pub answers: Vec<Post>,
    /// How many answers the question is said to have.
    pub answer_count: Option<usize>,
}

#[derive(Default)]
pub struct Post {
    pub blocks: Vec<Block>,
    /// The text of a question that was a file of its own. Plain text does not survive as Markdown.
    pub source: Option<String>,
    pub author: Option<String>,
    /// As TOML writes one.
    pub date: Option<String>,
    pub url: Option<String>,
}

impl Thread {
    pub fn add_answer(&mut self, answer: Post) -> Result<(), Error> {
        if self.answers.len() == MOST_POSTS {
            return Err(Error::new(format!(
                "over the limit of {MOST_POSTS} answers"
            )));
        }
        self.answers.push(answer);
        Ok(())
    }

    /// Adds another page or file of the same thread.
    pub fn absorb(&mut self, other: Self) -> Result<(), Error> {
        self.question = self.question.take().or(other.question);
        self.title = self.title.take().or(other.title);
        self.answer_count = self.answer_count.or(other.answer_count);
        self.tags.extend(other.tags);
        other
            .answers
            .into_iter()
            .try_for_each(|answer| self.add_answer(answer))
    }
}

/// `None` unless it is a date, with a time or not.
pub fn date(text: &str) -> Option<String> {
    let date: toml::value::Datetime = text.trim().parse().ok()?;
    date.date.is_some().then(|| date.to_string())
}
