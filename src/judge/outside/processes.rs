//! Running an entry in another language, as its `.toml` says that it is called.

use std::rc::Rc;

use itertools::Itertools;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::built::{Built, Launch};
use crate::challenge::Facts;
use crate::challenge::calling::InputMethod;
use crate::challenge::languages::Takes;
use crate::judge::calling::{forms, tokens};
use crate::judge::limits::CaseLimits;
use crate::judge::runner::{Engine, Job, Results};
use crate::judge::verdict::Printed;
use crate::value::Value;

pub struct InProcesses<'a> {
    pub built: Rc<Built<'a>>,
    pub takes: Takes,
    pub facts: Facts,
    pub limits: &'a CaseLimits,
}

impl InProcesses<'_> {
    fn launch(&self, job: &Job) -> Result<Launch, String> {
        let facts = &self.facts;
        let is_piped = self.takes == Takes::Input || facts.input.is_some();
        let inputs = forms::as_written(&job.check.inputs, &job.check.written, facts, is_piped);
        let groups = forms::arguments(&inputs, facts)?;
        let texts = || groups.iter().flatten().map(Value::to_string);
        // What a language prints around each term would be counted as a term too.
        let words_a_term = if self.built.language.noise.is_some() {
            2
        } else {
            1
        };
        let mut launch = Launch {
            terms: job
                .terms
                .map(|terms| terms * words_a_term + words_a_term - 1),
            ..Launch::default()
        };
        let most_items = job.terms.map_or(self.limits.output, |terms| terms + 1);
        match (self.takes, facts.input) {
            (Takes::Input, _) => {}
            (Takes::Curried, None) if !groups.is_empty() => {
                launch.input = tokens::request(most_items, &groups)
            }
            (_, None) => launch.input = tokens::request(most_items, &[groups.concat()]),
            (_, Some(_)) => launch.input = tokens::request(most_items, &[Vec::new()]),
        }
        match (self.takes, facts.input) {
            (_, Some(InputMethod::Args)) => launch.arguments = texts().collect(),
            (Takes::Input, _) | (_, Some(InputMethod::Stdin)) => {
                launch.input += &texts().join(facts.separator.as_deref().unwrap_or("\n"));
                launch
                    .input
                    .extend((facts.newline && texts().next().is_some()).then_some('\n'));
            }
            _ => {}
        }
        Ok(launch)
    }
}

impl Engine for InProcesses<'_> {
    /// A few cases at a time, so that one slow entry uses every core.
    fn run_each<'a>(&'a self, jobs: Vec<Job<'a>>) -> Results<'a> {
        let (built, limits, takes) = (&*self.built, self.limits, self.takes);
        let run = move |launch: Result<Launch, String>| match launch {
            Err(why) => Ok(Printed::refused(why)),
            Ok(launch) if takes == Takes::Input => built.run(&launch, limits),
            // A harness writes text in hexadecimal, and the arguments again.
            Ok(launch) => {
                let output = limits
                    .output
                    .saturating_mul(2)
                    .saturating_add(2 * launch.input.len() + 100);
                built.run(
                    &launch,
                    &CaseLimits {
                        output,
                        ..limits.clone()
                    },
                )
            }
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
}
