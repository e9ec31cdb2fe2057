//! Fetches a thread from the Stack Exchange API.

use std::time::Duration;

use crate::challenge::file::{self, Unread};
use crate::cli::terminal;
use crate::error::Error;
use crate::thread::stack_exchange::Reply;
use crate::thread::{MAX_POSTS, Thread};

pub const API: &str = "https://api.stackexchange.com/2.3";
const PAGE_SIZE: usize = 100;
/// The API refuses later pages to a caller with no key.
const KEYLESS_PAGES: usize = 25;
/// The limit for all replies together. Each reply also has the size limit of a file.
const MOST_MIB: usize = 64;
const LONGEST_WAIT: u64 = 120;

pub fn thread(api: &str, id: u64) -> Result<Thread, String> {
    let agent = ureq::Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_global(Some(Duration::from_secs(60)))
        .user_agent(concat!("antgolf/", env!("CARGO_PKG_VERSION")));
    let mut client = Client {
        agent: agent.build().into(),
        api: api.trim_end_matches('/'),
        room: MOST_MIB << 20,
        wait: 0,
    };
    let mut thread = client
        .get(&format!("questions/{id}?"))?
        .into_thread()
        .map_err(|error| error.message)?;
    if thread.question.is_none() {
        return Err(format!("Code Golf Stack Exchange has no question {id}"));
    }
    // Answers are sorted by date, so that a new vote cannot move one to a page already read.
    for page in 1..=MAX_POSTS / 10 {
        let reply = client.get(&format!(
            "questions/{id}/answers?page={page}&pagesize={PAGE_SIZE}&sort=creation&order=asc&"
        ));
        if reply.is_err() && page == KEYLESS_PAGES + 1 {
            terminal::warn(format!(
                "without a key the API gives {KEYLESS_PAGES} pages, so these are only the first {} answers.",
                thread.answers.len()
            ));
            return Ok(thread);
        }
        let reply = reply?;
        let (has_more, is_spent) = (
            reply.has_more,
            reply.quota_remaining.is_some_and(|left| left <= 0),
        );
        let before = thread.answers.len();
        reply
            .into_thread()
            .and_then(|page| thread.append(page))
            .map_err(|error| error.message)?;
        if !has_more {
            return Ok(thread);
        } else if is_spent {
            return Err(format!(
                "the API's daily quota for your address is spent, after page {page} of the answers: {OTHER_WAYS}"
            ));
        } else if thread.answers.len() == before {
            return Err(format!(
                "the API's page {page} is empty, yet it promises more"
            ));
        }
    }
    Err(format!(
        "over the limit of {} pages of answers",
        MAX_POSTS / 10
    ))
}

const OTHER_WAYS: &str = "try again later, or save the question's page and import that";

struct Client<'a> {
    agent: ureq::Agent,
    api: &'a str,
    /// Bytes that may still be read.
    room: usize,
    /// The seconds that the last reply asked us to wait.
    wait: u64,
}

impl Client<'_> {
    /// `call` ends in `?` or `&`, so that more parameters can follow.
    fn get(&mut self, call: &str) -> Result<Reply, String> {
        match std::mem::take(&mut self.wait) {
            0 => {}
            seconds @ ..=LONGEST_WAIT => {
                terminal::note(format!("Waiting {seconds} s, as the API asks."));
                std::thread::sleep(Duration::from_secs(seconds));
            }
            seconds => {
                return Err(format!(
                    "the API asks for a wait of {seconds} s: {OTHER_WAYS}"
                ));
            }
        }
        let address = format!("{}/{call}site=codegolf&filter=withbody", self.api);
        let response = self.agent.get(&address).call();
        let response = response
            .map_err(|error| format!("no answer from {}: {error}; {OTHER_WAYS}", self.api))?;
        let status = response.status();
        // Some proxies take off the header that says that the reply is compressed.
        let body = file::try_read(response.into_body().into_reader()).and_then(file::inflated);
        let body = match body {
            Err(error @ Unread::TooLarge) if status.is_success() => {
                return Err(format!("the API's reply is {error}"));
            }
            body => body
                .map_err(Error::from)
                .and_then(|body| file::decode(&body)),
        };
        let replies = body.and_then(|body| {
            self.room = self.room.saturating_sub(body.len());
            Reply::read_all(&body)
        });
        match replies.map(|mut replies| replies.pop()) {
            _ if self.room == 0 => Err(format!(
                "the API's replies are over the limit of {MOST_MIB} MiB"
            )),
            Ok(Some(reply)) if let Some(error) = reply.error() => {
                Err(format!("the API refuses: {error}; {OTHER_WAYS}"))
            }
            _ if !status.is_success() => Err(format!(
                "the API refuses with status {status}, as it does after too many calls: {OTHER_WAYS}"
            )),
            Ok(Some(reply)) => {
                self.wait = reply.backoff.unwrap_or(0);
                Ok(reply)
            }
            Ok(None) => Err("the API's reply is empty".into()),
            Err(error) => Err(format!(
                "the API's reply was cut off or damaged ({})",
                error.message
            )),
        }
    }
}
