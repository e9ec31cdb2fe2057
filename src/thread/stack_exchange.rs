//! Reads the replies of the Stack Exchange API.

use serde::Deserialize;

use super::post::{self, Post, SITE, Thread};
use super::{blocks, markdown};
use crate::error::{Error, excerpt};
use crate::html;

#[derive(Deserialize)]
pub struct Reply {
    items: Option<Vec<ApiPost>>,
    #[serde(default)]
    pub has_more: bool,
    pub quota_remaining: Option<i64>,
    /// Seconds to wait before the same call.
    pub backoff: Option<u64>,
    error_name: Option<String>,
    error_message: Option<String>,
}

#[derive(Deserialize)]
struct ApiPost {
    answer_id: Option<u64>,
    question_id: Option<u64>,
    title: Option<String>,
    #[serde(default)]
    tags: Vec<String>,
    answer_count: Option<usize>,
    #[serde(default)]
    answers: Vec<ApiPost>,
    creation_date: Option<i64>,
    body: Option<String>,
    body_markdown: Option<String>,
    owner: Option<ApiUser>,
}

#[derive(Deserialize)]
struct ApiUser {
    display_name: Option<String>,
}

impl Reply {
    /// One reply, or several: one after another, or in a list.
    pub fn read_all(json: &str) -> Result<Vec<Self>, Error> {
        let replies = match json.trim_start().starts_with('[') {
            true => serde_json::from_str(json),
            false => serde_json::Deserializer::from_str(json)
                .into_iter()
                .collect(),
        };
        replies.map_err(|error| Error::new(format!("this is not the API's JSON: {error}")))
    }

    /// What the API refused, and why.
    pub fn error(&self) -> Option<String> {
        let name = excerpt(self.error_name.as_deref()?);
        let message = self.error_message.as_deref().unwrap_or_default();
        Some(format!("{message:.200} ({name})"))
    }

    pub fn into_thread(self) -> Result<Thread, Error> {
        if let Some(error) = self.error() {
            return Err(Error::new(format!("this reply is an error: {error}")));
        }
        let no_items = Error::new("this is not the API's JSON: it has no `items`");
        let mut thread = Thread::default();
        for mut item in self.items.ok_or(no_items)? {
            if item.answer_id.is_some() || item.title.is_none() && item.question_id.is_none() {
                thread.add_answer(item.post()?)?;
                continue;
            }
            for answer in std::mem::take(&mut item.answers) {
                thread.add_answer(answer.post()?)?;
            }
            thread.title = item.title.as_deref().map(html::unescape);
            thread.tags = std::mem::take(&mut item.tags);
            thread.answer_count = item.answer_count;
            thread.question = Some(item.post()?);
        }
        Ok(thread)
    }
}

impl ApiPost {
    fn post(self) -> Result<Post, Error> {
        let blocks = match (self.body, self.body_markdown) {
            (Some(body), _) => blocks::of_html(&body),
            (_, Some(text)) => markdown::blocks(&html::unescape(&text)),
            _ => {
                return Err(Error::new(
                    "the posts have no `body`: ask the API with filter=withbody",
                ));
            }
        };
        let date = self
            .creation_date
            .and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
        let answer_url = self.answer_id.map(|id| format!("{SITE}/a/{id}"));
        Ok(Post {
            source: None,
            blocks,
            author: self
                .owner
                .and_then(|owner| owner.display_name)
                .map(|name| html::unescape(&name)),
            date: date.and_then(|date| post::date(&date.to_string())),
            url: answer_url.or(self.question_id.map(|id| format!("{SITE}/questions/{id}"))),
        })
    }
}

/// The question that an address or a number names. `None` if it is neither.
pub fn question_id(source: &str) -> Option<Result<u64, String>> {
    if let Ok(id) = source.parse() {
        return Some(Ok(id));
    }
    let bare = source.split_once("://").map_or(source, |(_, rest)| rest);
    let mut parts = bare.split(['/', '?', '#']);
    let is_ours =
        SITE.split_once("://").map(|it| it.1) == parts.next().map(str::to_lowercase).as_deref();
    match (parts.next(), parts.next().and_then(|id| id.parse().ok())) {
        (Some("questions" | "q"), Some(id)) if is_ours => Some(Ok(id)),
        (Some("a"), _) if is_ours => Some(Err(
            "this is an answer's address: give its question's".into()
        )),
        _ if is_ours || bare != source => Some(Err(format!(
            "expected a question's address, such as {SITE}/questions/75522"
        ))),
        _ => None,
    }
}
