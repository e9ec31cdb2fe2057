//! A thread, whatever it was read from.

use super::blocks::Block;
use crate::error::Error;

pub const MAX_POSTS: usize = 5000;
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
    /// The date, as TOML writes it.
    pub date: Option<String>,
    pub url: Option<String>,
}

impl Thread {
    pub fn add_answer(&mut self, answer: Post) -> Result<(), Error> {
        check_count(self.answers.len() + 1)?;
        self.answers.push(answer);
        Ok(())
    }

    /// Adds another page or file of the same thread.
    pub fn append(&mut self, other: Self) -> Result<(), Error> {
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

pub fn check_count(answers: usize) -> Result<(), Error> {
    match answers > MAX_POSTS {
        true => Err(Error::new(format!("over the limit of {MAX_POSTS} answers"))),
        false => Ok(()),
    }
}

/// Checks that a text is a date, with or without a time, and writes it as TOML does.
pub fn date(text: &str) -> Option<String> {
    let date: toml::value::Datetime = text.trim().parse().ok()?;
    date.date.is_some().then(|| date.to_string())
}
