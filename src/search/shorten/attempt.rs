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
use crate::search::crew::{Jobs, Task};
use crate::search::exhaustive::{Draft, Grammar, Row};
use crate::search::guided::{Problem, Round, Seen, Walker};
use crate::search::model;
use crate::search::options::Shard;
use crate::search::trials::{Budget, Slot, Trials};
use crate::search::ways::Way;
use crate::syntax::{Ending, Node, encode};

/// How many programs of one length a thread keeps.
const MOST_NOTED: usize = 1000;

/// What one thread has seen.
#[derive(Default)]
pub struct Notes {
    /// Programs that the judge has passed, and the job that gave them.
    pub shorter: Vec<Vec<u8>>,
    pub job: Option<usize>,
    pub variants: BTreeSet<Vec<u8>>,
}

impl Notes {
    fn end_job(&mut self, job: usize, jobs: &Jobs) {
        if !self.shorter.is_empty() {
            self.job = Some(job);
            jobs.skip_after(job);
        }
    }
}

pub struct Worker<'a> {
    task: &'a Task<'a>,
    way: &'a Way,
    judge: &'a Judge<'a>,
    trials: Trials<'a>,
    notes: Notes,
    length: usize,
}

impl<'a> Worker<'a> {
    /// `length` is that of the program to be beaten.
    pub fn new(
        task: &'a Task<'a>,
        way: &'a Way,
        judge: &'a Judge<'a>,
        slots: &[Slot],
        length: usize,
    ) -> Self {
        Self {
            task,
            way,
            judge,
            trials: Trials::on(judge, slots),
            notes: Notes::default(),
            length,
        }
    }

    /// For a candidate that passed this many cases, which is all of the table or more.
    fn note(&mut self, bytes: Vec<u8>, passed: usize) {
        let (notes, length) = (&mut self.notes, self.length);
        let passes = || compile(&bytes).is_some_and(|program| self.judge.passes(&program));
        let shortest = notes.shorter.last().map_or(length, Vec::len);
        if passed < self.trials.cases() {
            self.way.offer_table_only(&bytes, self.task);
        } else if bytes.len() == length && notes.variants.len() < MOST_NOTED {
            notes.variants.insert(bytes);
        } else if (bytes.len() < shortest
            || bytes.len() == shortest && (1..MOST_NOTED).contains(&notes.shorter.len()))
            && passes()
        {
            notes.shorter.push(bytes);
        }
    }

    pub fn edit(mut self, program: &[u8], edit: Edit, jobs: &Jobs) -> Notes {
        let task = self.task;
        // The program may itself be longer than its tree needs.
        self.try_bytes(program);
        while let Some(job) = jobs.take() {
            let place = task.options.shard.job(job);
            edit.at(program, place, &task.options.alphabet, &mut |edited| {
                let mut visit = |bytes: &[u8]| self.try_bytes(bytes);
                visit(edited) && (edit == Edit::Delete || less_one(edited, place, &mut visit))
            });
            self.notes.end_job(job, jobs);
        }
        self.notes
    }

    /// Says whether to go on.
    fn try_bytes(&mut self, bytes: &[u8]) -> bool {
        if let Some(program) = compile(bytes).filter(|program| !is_by_chance(program)) {
            self.task.tried.fetch_add(1, Relaxed);
            let passed = self.trials.passed(program.body());
            if passed >= self.judge.checks.len() {
                self.note(encode(program.tree(), &VOCABULARY), passed);
            }
        }
        !self.task.alarm.is_due()
    }

    pub fn replace(
        mut self,
        bytes: &[u8],
        stretches: &[Stretch],
        room: usize,
        jobs: &Jobs,
    ) -> Notes {
        let Some(program) = compile(bytes) else {
            return self.notes;
        };
        let (tree, body) = (ungrouped(program.tree()), program.body());
        let grammar = Grammar::new(&self.task.options.alphabet, &self.task.alarm);
        while let Some(job) = jobs.take() {
            let stretch = &stretches[self.task.options.shard.job(job)];
            let skip = stretch.settled(body);
            self.trials.set_prefix(&body.instructions[..skip]);
            let between = match stretch.is_outermost() {
                true => Ending::Outermost,
                false => Ending::Inner,
            };
            let row = Row {
                between,
                last: if stretch.is_last {
                    Ending::Final
                } else {
                    between
                },
                can_divide: false,
            };
            let (mut code, mut tally) = (Rc::default(), self.task.tally());
            grammar.fill(&mut Draft::default(), room, row, &mut |draft, left| {
                if left == 0 {
                    tally.add(1);
                    stretch.put(&mut code, body, skip, &draft.instructions);
                    let passed = self.trials.passed(&code);
                    if passed >= self.judge.checks.len()
                        && let Some(new) = compile(draft.bytes.as_slice())
                    {
                        self.note(stretch.replaced(&tree, new.tree()), passed);
                    }
                }
                left > 0
            });
            self.notes.end_job(job, jobs);
        }
        self.notes
    }

    pub fn solve(
        mut self,
        bytes: &[u8],
        stretches: &[Stretch],
        round: Round,
        seen: &Seen,
        budget: Budget,
        jobs: &Jobs,
    ) -> Notes {
        /// A stretch that leaves more than its top value has any number of false solutions.
        const MOST_OFFERS: usize = 300;
        let Some(program) = compile(bytes) else {
            return self.notes;
        };
        let (task, tree) = (self.task, ungrouped(program.tree()));
        let moves = model::moves(&self.judge.checks, &task.options.alphabet);
        let mut walker = Walker::new(&moves, seen, task, jobs);
        while let Some(job) = jobs.take() {
            let stretch = &stretches[task.options.shard.job(job)];
            let lessons = solving::lessons(stretch, program.body(), &mut self.trials);
            let Some(mut problem) = Problem::part(lessons, budget) else {
                continue;
            };
            // At first code that is as long is wanted too, as it may lead elsewhere.
            let most = stretch.bytes - usize::from(round > Round(7));
            let mut offers = 0;
            let mut offer = |nodes: &[Node], _| {
                offers += 1;
                self.try_bytes(&stretch.replaced(&tree, nodes));
                if offers < MOST_OFFERS { most } else { 0 }
            };
            if round.has_any_of(most) {
                walker.solve(&mut problem, round.bits(), Shard::WHOLE, most, &mut offer);
            }
            self.notes.end_job(job, jobs);
        }
        self.notes
    }
}

/// The judge's seed is fixed, so a program that draws on chance could pass by luck alone.
fn is_by_chance(program: &Program) -> bool {
    uses(program.body(), |command| command.random)
}
