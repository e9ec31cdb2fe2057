//! Without Unix sockets, Antgolf entries run inside the verifier, held by the meter alone.

use super::worker_task::{RequestRunner, Task};
use crate::judge::runner::{CaseResults, Engine, Job};

pub const SUBCOMMAND: &str = "judge-worker";

pub fn serve() -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

#[derive(Default)]
pub struct WorkerPool {}

impl WorkerPool {
    pub(super) fn engine<'a>(&'a self, task: Task<'a>) -> impl Engine + 'a {
        task
    }
}

impl Engine for Task<'_> {
    fn run_each<'a>(&'a self, jobs: Vec<Job<'a>>) -> CaseResults<'a> {
        Box::new(jobs.into_iter().flat_map(|job| {
            let request = self.request(self.limits.clone(), [&job].into_iter());
            RequestRunner::default().answer(request).collect::<Vec<_>>()
        }))
    }
}
