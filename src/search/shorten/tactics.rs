//! Tries one kind of change all over a program.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;

use super::edits::{Edit, less_one};
use super::solving;
use super::stretch::{Stretch, stretches, ungrouped};
use crate::commands::VOCABULARY;
use crate::error::Error;
use crate::judge::Judge;
use crate::program::Program;
use crate::search::code::{compile, rarity, uses};
use crate::search::crew::{Crew, Jobs, Task};
use crate::search::exhaustive::{Draft, Grammar, Next, Row};
use crate::search::guided::{Problem, Round, Seen, Walker};
use crate::search::model;
use crate::search::options::Shard;
use crate::search::ordering::order;
use crate::search::trials::{Budget, Slot, Trials};
use crate::search::ways::Way;
use crate::syntax::{Node, encode};

/// How many other programs of the same length are followed up, and how many a thread notes.
const VARIANTS: (usize, usize) = (8, 1000);
/// A candidate may take this many times the entry's steps on a case, and this many more.
const SLACK: (u64, u64) = (10, 1000);

#[derive(Clone, Copy)]
pub enum Tactic {
    /// An edit that keeps the length is also tried with a byte deleted.
    Edit(Edit),
    /// Every stretch that is longer, by all code of this many bytes.
    Replace(usize),
    /// Every stretch, by likely code that leaves the same value, up to this round.
    Solve(Round),
}

pub struct Bench<'a> {
    crew: &'a Crew<'a>,
    way: &'a Way,
    slots: Vec<Slot>,
    /// For solving stretches.
    budget: Budget,
    seen: Seen,
    /// Programs as long as the current one that pass too.
    pub variants: BTreeSet<Vec<u8>>,
}

impl<'a> Bench<'a> {
    pub fn new(
        crew: &'a Crew<'a>,
        entry: &[u8],
        way: &'a Way,
        budget: Budget,
    ) -> Result<Self, Error> {
        let task = &crew.task;
        let slots = crew.run_once("weighing the cases", || {
            let judge = task.judge(&way.calling)?;
            let count = judge.checks.len() + judge.random.len();
            let (steps, memory) = (u64::MAX / 2, task.memory_share());
            let ample = (0..count).map(|case| (case, Budget { steps, memory }));
            let mut trials = Trials::on(&judge, &ample.collect_vec());
            let body = |bytes: &[u8]| Some(compile(bytes)?.body().clone());
            let original = body(entry).ok_or_else(|| Error::new("the entry does not compile"))?;
            let budget = |case| {
                trials.passes(case, &original);
                let own = trials.steps.saturating_mul(SLACK.0).saturating_add(SLACK.1);
                let steps = own.max(task.options.steps.unwrap_or(0));
                let memory = memory.min(Budget::memory_for(steps));
                Budget { steps, memory }
            };
            let budgets = (0..count).map(budget).collect_vec();
            let mut sample = Vec::new();
            less_one(entry, 0, &mut |bytes| {
                sample.extend(body(bytes));
                true
            });
            let order = order(&judge, &sample, |case| budgets[case]);
            Ok(order
                .into_iter()
                .map(|case| (case, budgets[case]))
                .collect())
        })?;
        Ok(Self {
            crew,
            way,
            slots,
            budget,
            seen: Seen::default(),
            variants: BTreeSet::new(),
        })
    }

    pub fn in_way(&self, way: &'a Way) -> Self {
        Self {
            way,
            slots: self.slots.clone(),
            seen: Seen::default(),
            variants: BTreeSet::new(),
            ..*self
        }
    }

    /// Tries the tactics on a program, which need not pass, and again on each gain.
    pub fn descend(&mut self, program: &[u8], tactics: &[Tactic]) -> Result<(), Error> {
        for &tactic in tactics {
            self.try_on(program, tactic)?;
            if let Some(shorter) = self.way.finds.sure().filter(|it| it.len() < program.len()) {
                return self.descend(&shorter, tactics);
            }
        }
        Ok(())
    }

    pub fn try_on_variants(&mut self, program: &[u8], tactic: Tactic) -> Result<(), Error> {
        // Those that differ in the same place are mostly synonyms, and lead the same way.
        let places = |variant: &&Vec<u8>| {
            let pairs = variant.iter().zip(program);
            pairs.positions(|(new, old)| new != old).collect_vec()
        };
        let variants = self.variants.iter().filter(|variant| *variant != program);
        let variants = variants.sorted_by_cached_key(|variant| rarity(variant));
        let variants = variants.unique_by(places).cloned().collect_vec();
        let stride = variants.len().div_ceil(VARIANTS.0).max(1);
        for variant in variants.iter().step_by(stride) {
            let has_gained = self.way.finds.shortest() < Some(program.len());
            if !has_gained && !self.crew.task.alarm.has_rung() {
                self.try_on(variant, tactic)?;
            }
        }
        Ok(())
    }

    pub fn try_on(&mut self, program: &[u8], tactic: Tactic) -> Result<(), Error> {
        let task = &self.crew.task;
        let (stage, shortest) = match tactic {
            Tactic::Edit(edit) => (
                ["deleting", "reordering", "changing bytes"][edit as usize].to_owned(),
                None,
            ),
            Tactic::Replace(room) => (
                format!("replacing stretches by {room}-byte code"),
                Some(room),
            ),
            Tactic::Solve(round) => {
                self.seen
                    .make_room(Round(round.0 + 3).bits(), task.options.memory);
                ("solving stretches".to_owned(), Some(2))
            }
        };
        let stretches = shortest
            .map(|room| self.longer_stretches(&stage, program, room))
            .transpose()?;
        let count = stretches.as_ref().map_or(program.len(), Vec::len);
        let (stretches, way) = (&stretches.unwrap_or_default(), self.way);
        let (slots, seen, budget) = (&self.slots, &self.seen, self.budget);
        let notes = self
            .crew
            .run(&stage, task.options.shard.share_of(count), |jobs| {
                let judge = &task.judge(&way.calling)?;
                let worker = Worker {
                    task,
                    way,
                    judge,
                    trials: Trials::on(judge, slots),
                    notes: Notes::default(),
                    length: program.len(),
                };
                Ok(match tactic {
                    Tactic::Edit(edit) => worker.edit(program, edit, jobs),
                    Tactic::Replace(room) => worker.replace(program, stretches, room, jobs),
                    Tactic::Solve(round) => {
                        worker.solve(program, stretches, (round, seen, budget), jobs)
                    }
                })
            })?;
        // Threads finish later jobs by chance, so only the first job that gained counts.
        let first = notes.iter().filter_map(|notes| notes.job).min();
        for notes in notes {
            self.variants.extend(notes.variants);
            if notes.job == first && first.is_some() {
                way.finds.keep(notes.shorter);
            }
        }
        Ok(())
    }

    /// The shortest first, as they are the likeliest to have a shorter form.
    fn longer_stretches(
        &self,
        stage: &str,
        bytes: &[u8],
        room: usize,
    ) -> Result<Vec<Stretch>, Error> {
        let task = &self.crew.task;
        self.crew.run_once(stage, || {
            let tree = compile(bytes).map_or_else(Vec::new, |program| ungrouped(program.tree()));
            // Any one byte will do to measure by: nothing at all would cost an operand more.
            let filler = compile(b":").map_or_else(Vec::new, |program| program.tree().to_vec());
            let all = stretches(&tree).into_iter();
            let all = all.take_while(|_| !task.alarm.is_due()).map(|mut stretch| {
                let rest = stretch.replaced(&tree, &filler).len();
                stretch.bytes = (bytes.len() + 1).saturating_sub(rest);
                stretch
            });
            let longer = all.filter(|stretch| stretch.bytes > room);
            Ok(longer
                .sorted_by_cached_key(|stretch| stretch.bytes)
                .collect())
        })
    }
}

/// What one thread has seen.
#[derive(Default)]
struct Notes {
    /// Programs that the judge has passed, and the job that gave them.
    shorter: Vec<Vec<u8>>,
    job: Option<usize>,
    variants: BTreeSet<Vec<u8>>,
}

impl Notes {
    fn end_job(&mut self, job: usize, jobs: &Jobs) {
        if !self.shorter.is_empty() {
            self.job = Some(job);
            jobs.skip_after(job);
        }
    }
}

struct Worker<'a> {
    task: &'a Task<'a>,
    way: &'a Way,
    judge: &'a Judge<'a>,
    trials: Trials<'a>,
    notes: Notes,
    length: usize,
}

impl Worker<'_> {
    /// For a candidate that passed this many cases, which is all of the table or more.
    fn note(&mut self, bytes: Vec<u8>, passed: usize) {
        let (notes, length) = (&mut self.notes, self.length);
        let passes = || compile(&bytes).is_some_and(|program| self.judge.passes(&program));
        let shortest = notes.shorter.last().map_or(length, Vec::len);
        if passed < self.trials.cases() {
            self.way.offer_table_only(&bytes, self.task);
        } else if bytes.len() == length && notes.variants.len() < VARIANTS.1 {
            notes.variants.insert(bytes);
        } else if (bytes.len() < shortest
            || bytes.len() == shortest && (1..VARIANTS.1).contains(&notes.shorter.len()))
            && passes()
        {
            notes.shorter.push(bytes);
        }
    }

    fn edit(mut self, program: &[u8], edit: Edit, jobs: &Jobs) -> Notes {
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

    fn replace(mut self, bytes: &[u8], stretches: &[Stretch], room: usize, jobs: &Jobs) -> Notes {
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
                true => Next::Outer,
                false => Next::Inner,
            };
            let row = Row {
                between,
                last: if stretch.is_last {
                    Next::Nothing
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

    fn solve(
        mut self,
        bytes: &[u8],
        stretches: &[Stretch],
        (round, seen, budget): (Round, &Seen, Budget),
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
