//! The engine for entries in other languages.

use std::rc::Rc;
use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::executable::Executable;
use crate::challenge::Facts;
use crate::challenge::languages::Takes;
use crate::judge::calling::launch::{Caller, Launch};
use crate::judge::limits::CaseLimits;
use crate::judge::printed::{JudgeError, Printed};
use crate::judge::runner::{CaseResults, Engine, Job};

pub struct ProcessEngine<'a> {
    pub executable: Rc<Executable>,
    pub takes: Takes,
    pub facts: Facts,
    pub limits: &'a CaseLimits,
    /// One process can serve many calls.
    pub has_session: bool,
}

impl ProcessEngine<'_> {
    fn launch(&self, job: &Job) -> Result<(Launch, CaseLimits), String> {
        let caller = Caller {
            language: &self.executable.language,
            takes: self.takes,
            facts: &self.facts,
        };
        let most_items = job.terms.map_or(self.limits.output, |terms| terms + 1);
        let mut launch = caller.launch(&job.check.inputs, &job.check.written, most_items)?;
        // What a language prints around each term would be counted as a term too.
        let words_a_term = 1 + usize::from(caller.language.noise.is_some());
        launch.terms = job.terms.map(|terms| (terms + 1) * words_a_term - 1);
        let mut limits = self.limits.clone();
        if self.takes != Takes::Input {
            // A harness writes text in hexadecimal, and the arguments again.
            limits.output =
                (limits.output.saturating_mul(2)).saturating_add(2 * launch.request.len() + 100);
        }
        Ok((launch, limits))
    }
}

impl Engine for ProcessEngine<'_> {
    /// Runs a few cases at a time, so that one slow entry uses every core.
    fn run_each<'a>(&'a self, jobs: Vec<Job<'a>>) -> CaseResults<'a> {
        let executable = &*self.executable;
        let run = move |launch: Result<(Launch, CaseLimits), String>| match launch {
            Ok((launch, limits)) => executable.run(&launch, &limits),
            Err(why) => Ok(Printed::refused(why)),
        };
        let chunks = jobs
            .chunks(rayon::current_num_threads())
            .map(<[Job]>::to_vec)
            .collect_vec();
        Box::new(chunks.into_iter().flat_map(move |chunk| {
            let launches = chunk.iter().map(|job| self.launch(job)).collect_vec();
            launches.into_par_iter().map(run).collect::<Vec<_>>()
        }))
    }

    fn has_session(&self) -> bool {
        self.has_session
    }

    fn screen(&self, job: Job, time: Duration) -> Result<Printed, JudgeError> {
        match self.launch(&job) {
            Ok((launch, limits)) => {
                let can_share =
                    self.has_session && (launch.request.is_empty() || launch.arguments.is_empty());
                self.executable
                    .screen(&launch, &CaseLimits { time, ..limits }, can_share)
            }
            Err(why) => Ok(Printed::refused(why)),
        }
    }
}
