//! One thread's share of trying a tactic on a program.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use super::edits::{Edit, less_one};
use super::solving;
use super::stretch::{Stretch, ungrouped};
use crate::commands::VOCABULARY;
use crate::judge::Judge;
use crate::program::Program;
use crate::search::code::{compile, uses};
use crate::search::exhaustive::{FillRules, Fragment, Grammar};
use crate::search::guided::{Problem, Round, Seen, Walker};
use crate::search::model;
use crate::search::options::Shard;
use crate::search::trials::{Budget, CaseBudget, Trials};
use crate::search::ways::Way;
use crate::search::workers::{Jobs, Task};
use crate::syntax::{Ending, Node, encode};

/// How many programs of one length a thread keeps.
const MOST_NOTED: usize = 1000;
/// A variant is only a step on the way, so it is run on just this many cases beyond the table.
const FEW_FURTHER: usize = 12;

/// What one thread has seen.
#[derive(Default)]
pub struct Outcomes {
    /// Programs that the judge has passed, and the job that gave them.
    pub shorter: Vec<Vec<u8>>,
    pub job: Option<usize>,
    pub variants: BTreeSet<Vec<u8>>,
}

impl Outcomes {
    fn end_job(&mut self, job: usize, jobs: &Jobs) {
        if !self.shorter.is_empty() {
            self.job = Some(job);
            jobs.skip_after(job);
        }
    }
}

pub struct Attempt<'a> {
    task: &'a Task<'a>,
    way: &'a Way,
    judge: &'a Judge<'a>,
    trials: Trials<'a>,
    /// The other further cases, which only shorter candidates are run on.
    rest: Trials<'a>,
    outcomes: Outcomes,
    length: usize,
}

impl<'a> Attempt<'a> {
    /// `length` is that of the program to be beaten.
    pub fn new(
        task: &'a Task<'a>,
        way: &'a Way,
        judge: &'a Judge<'a>,
        slots: &[CaseBudget],
        length: usize,
    ) -> Self {
        let (first, rest) = slots.split_at(slots.len().min(judge.checks.len() + FEW_FURTHER));
        Self {
            task,
            way,
            judge,
            trials: Trials::on(judge, first),
            rest: Trials::on(judge, rest),
            outcomes: Outcomes::default(),
            length,
        }
    }

    /// Records a candidate that passed this many cases, which include all of the table's.
    fn record(&mut self, bytes: Vec<u8>, passed: usize) {
        let (outcomes, length) = (&mut self.outcomes, self.length);
        let shortest = outcomes.shorter.last().map_or(length, Vec::len);
        let is_wanted = bytes.len() < shortest
            || bytes.len() == shortest && (1..MOST_NOTED).contains(&outcomes.shorter.len());
        if passed < self.trials.cases() {
            self.way.offer_table_only(&bytes, self.task);
        } else if bytes.len() == length && outcomes.variants.len() < MOST_NOTED {
            outcomes.variants.insert(bytes);
        } else if let Some(program) = is_wanted.then(|| compile(&bytes)).flatten() {
            if self.rest.passed(program.body()) < self.rest.cases() {
                self.way.offer_table_only(&bytes, self.task);
            } else if self.judge.passes(&program) {
                outcomes.shorter.push(bytes);
            }
        }
    }

    pub fn edit(mut self, program: &[u8], edit: Edit, jobs: &Jobs) -> Outcomes {
        let task = self.task;
        // The program may itself be longer than its tree needs.
        self.try_bytes(program);
        while let Some(job) = jobs.take() {
            let place = task.options.shard.job(job);
            edit.at(program, place, &task.options.alphabet, &mut |edited| {
                let mut visit = |bytes: &[u8]| self.try_bytes(bytes);
                visit(edited) && (edit == Edit::Delete || less_one(edited, place, &mut visit))
            });
            self.outcomes.end_job(job, jobs);
        }
        self.outcomes
    }

    /// Tries a candidate, and says whether the search goes on.
    fn try_bytes(&mut self, bytes: &[u8]) -> bool {
        if let Some(program) = compile(bytes).filter(|program| !is_by_chance(program)) {
            self.task.tried.fetch_add(1, Relaxed);
            let passed = self.trials.passed(program.body());
            if passed >= self.judge.checks.len() {
                self.record(encode(program.tree(), &VOCABULARY), passed);
            }
        }
        !self.task.signal.poll()
    }

    pub fn replace(
        mut self,
        bytes: &[u8],
        stretches: &[Stretch],
        room: usize,
        jobs: &Jobs,
    ) -> Outcomes {
        let Some(program) = compile(bytes) else {
            return self.outcomes;
        };
        let (tree, body) = (ungrouped(program.tree()), program.body());
        let grammar = Grammar::new(&self.task.options.alphabet, &self.task.signal);
        while let Some(job) = jobs.take() {
            let stretch = &stretches[self.task.options.shard.job(job)];
            let skip = stretch.settled(body);
            self.trials.set_prefix(&body.instructions[..skip]);
            let between = match stretch.is_outermost() {
                true => Ending::Outermost,
                false => Ending::Inner,
            };
            let rules = FillRules {
                between,
                last: if stretch.is_last {
                    Ending::Final
                } else {
                    between
                },
                can_divide: false,
            };
            let (mut code, mut counter) = (Rc::default(), self.task.counter());
            grammar.fill(
                &mut Fragment::default(),
                room,
                rules,
                &mut |fragment, left| {
                    if left == 0 {
                        counter.add(1);
                        stretch.put(&mut code, body, skip, &fragment.instructions);
                        let passed = self.trials.passed(&code);
                        if passed >= self.judge.checks.len()
                            && let Some(new) = compile(fragment.bytes.as_slice())
                        {
                            self.record(stretch.replaced(&tree, new.tree()), passed);
                        }
                    }
                    left > 0
                },
            );
            self.outcomes.end_job(job, jobs);
        }
        self.outcomes
    }

    pub fn solve(
        mut self,
        bytes: &[u8],
        stretches: &[Stretch],
        round: Round,
        seen: &Seen,
        budget: Budget,
        jobs: &Jobs,
    ) -> Outcomes {
        /// A stretch that leaves more than its top value has any number of false solutions.
        const MOST_OFFERS: usize = 300;
        let Some(program) = compile(bytes) else {
            return self.outcomes;
        };
        let (task, tree) = (self.task, ungrouped(program.tree()));
        let moves = model::moves(&self.judge.checks, &task.options.alphabet, &tree);
        let mut walker = Walker::new(&moves, seen, task, jobs);
        while let Some(job) = jobs.take() {
            let stretch = &stretches[task.options.shard.job(job)];
            let examples = solving::examples(stretch, program.body(), &mut self.trials);
            let Some(mut problem) = Problem::part(examples, budget) else {
                continue;
            };
            // At first code that is as long is wanted too, as it may lead elsewhere.
            let most = stretch.bytes - usize::from(round > Round(5));
            let mut offers = 0;
            let mut offer = |nodes: &[Node], _| {
                offers += 1;
                self.try_bytes(&stretch.replaced(&tree, nodes));
                if offers < MOST_OFFERS { most } else { 0 }
            };
            if round.has_any_of(most) {
                walker.solve(&mut problem, round.bits(), Shard::WHOLE, most, &mut offer);
            }
            self.outcomes.end_job(job, jobs);
        }
        self.outcomes
    }
}

/// The judge's seed is fixed, so a program that draws on chance could pass by luck alone.
fn is_by_chance(program: &Program) -> bool {
    uses(program.body(), |command| command.random)
}
