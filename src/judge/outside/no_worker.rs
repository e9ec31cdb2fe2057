//! Without Unix sockets, Antgolf entries run inside the verifier, held by the meter alone.

use super::request::{Request, Server};
use crate::challenge::Facts;
use crate::judge::limits::CaseLimits;
use crate::judge::runner::{Engine, Job, Results};

pub const SUBCOMMAND: &str = "judge-worker";

pub fn serve() -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

#[derive(Default)]
pub struct Workers;

pub struct InWorkers<'a> {
    #[expect(dead_code, reason = "built as the real one is")]
    pub workers: &'a Workers,
    pub bytes: &'a [u8],
    /// Compile these words, and run nothing.
    pub is_words: bool,
    pub facts: Facts,
    pub limits: &'a CaseLimits,
}

impl Engine for InWorkers<'_> {
    fn run_each<'a>(&'a self, jobs: Vec<Job<'a>>) -> Results<'a> {
        Box::new(jobs.into_iter().flat_map(|job| {
            let mut request =
                Request::new(self.bytes, &self.facts, self.limits, [&job].into_iter());
            request.is_words = self.is_words;
            Server::default().answer(request).collect::<Vec<_>>()
        }))
    }
}
