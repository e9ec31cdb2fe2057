//! Tries one kind of change all over a program.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;

use super::edits::{Edit, less_one};
use super::stretch::{Stretch, stretches, ungrouped};
use crate::challenge::Error;
use crate::commands::VOCABULARY;
use crate::program::Program;
use crate::search::bytes::rarity;
use crate::search::code::{compile, uses};
use crate::search::crew::{Crew, Jobs, Task};
use crate::search::finds::Finds;
use crate::search::grammar::{Draft, Grammar, Next, Row, heads};
use crate::search::holes::{Hole, Pruning};
use crate::search::ordering::order;
use crate::search::trials::{Budget, Slot, Trials};
use crate::syntax::encode;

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
}

pub struct Bench<'a> {
    crew: &'a Crew<'a>,
    finds: &'a Finds,
    slots: Vec<Slot>,
    /// Programs as long as the current one that pass too.
    pub variants: BTreeSet<Vec<u8>>,
    table_only: Option<Vec<u8>>,
}

impl<'a> Bench<'a> {
    pub fn new(crew: &'a Crew<'a>, entry: &[u8], finds: &'a Finds) -> Result<Self, Error> {
        let task = &crew.task;
        let slots = crew.run_once("weighing the cases", || {
            let judge = task.judge()?;
            let count = judge.checks.len() + judge.random.len();
            let (steps, memory) = (u64::MAX / 2, task.memory_share());
            let ample = (0..count).map(|case| (case, Budget { steps, memory }));
            let mut trials = Trials::new(judge, ample.collect());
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
            let order = order(task.judge()?, &sample, |case| budgets[case]);
            Ok(order
                .into_iter()
                .map(|case| (case, budgets[case]))
                .collect())
        })?;
        Ok(Self {
            crew,
            finds,
            slots,
            variants: BTreeSet::new(),
            table_only: None,
        })
    }

    /// The shortest program seen that passed the table but no further.
    pub fn table_only(self) -> Option<Vec<u8>> {
        self.table_only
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
            let has_gained = self.finds.best().is_some_and(|it| it.len() < program.len());
            if !has_gained && !self.crew.task.alarm.has_rung() {
                self.try_on(variant, tactic)?;
            }
        }
        Ok(())
    }

    pub fn try_on(&mut self, program: &[u8], tactic: Tactic) -> Result<(), Error> {
        let (task, finds, slots) = (&self.crew.task, self.finds, &self.slots);
        let shard = task.options.shard;
        let worker = || {
            Ok::<_, Error>(Worker {
                task,
                trials: Trials::new(task.judge()?, slots.clone()),
                notes: Notes::default(),
                length: program.len(),
            })
        };
        let notes = match tactic {
            Tactic::Edit(edit) => {
                let stage = ["deleting", "reordering", "changing bytes"][edit as usize];
                (self.crew).run(stage, shard.share_of(program.len()), |jobs| {
                    Ok(worker()?.edit(program, edit, jobs))
                })?
            }
            Tactic::Replace(room) => {
                let stage = format!("replacing stretches by {room}-byte code");
                let stretches = self.longer_stretches(&stage, program, room)?;
                (self.crew).run(&stage, shard.share_of(stretches.len()), |jobs| {
                    Ok(worker()?.replace(program, &stretches, room, jobs))
                })?
            }
        };
        // Threads finish later jobs by chance, so only the first job that gained counts.
        let first = notes.iter().filter_map(|notes| notes.job).min();
        for notes in notes {
            let table_only = self.table_only.take().into_iter().chain(notes.table_only);
            self.table_only = table_only.min_by_key(|bytes| (bytes.len(), bytes.clone()));
            self.variants.extend(notes.variants);
            if notes.job == first && first.is_some() {
                finds.keep(notes.shorter);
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
    table_only: Option<Vec<u8>>,
}

impl Notes {
    /// For a candidate that passed this many cases, which is all of the table or more.
    fn take(&mut self, bytes: Vec<u8>, passed: usize, length: usize, trials: &Trials) {
        let passes = || compile(&bytes).is_some_and(|program| trials.judge.passes(&program));
        let shortest = self.shorter.last().map_or(length, Vec::len);
        if passed < trials.cases() {
            let known = self.table_only.as_ref();
            if known.is_none_or(|known| (bytes.len(), &bytes) < (known.len(), known)) {
                self.table_only = Some(bytes);
            }
        } else if bytes.len() == length && self.variants.len() < VARIANTS.1 {
            self.variants.insert(bytes);
        } else if (bytes.len() < shortest
            || bytes.len() == shortest && (1..VARIANTS.1).contains(&self.shorter.len()))
            && passes()
        {
            self.shorter.push(bytes);
        }
    }

    fn end_job(&mut self, job: usize, jobs: &Jobs) {
        if !self.shorter.is_empty() {
            self.job = Some(job);
            jobs.skip_after(job);
        }
    }
}

struct Worker<'a> {
    task: &'a Task<'a>,
    trials: Trials<'a>,
    notes: Notes,
    length: usize,
}

impl Worker<'_> {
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
            if passed >= self.trials.judge.checks.len() {
                let bytes = encode(program.tree(), &VOCABULARY);
                self.notes.take(bytes, passed, self.length, &self.trials);
            }
        }
        !self.task.alarm.is_due()
    }

    fn replace(mut self, bytes: &[u8], stretches: &[Stretch], room: usize, jobs: &Jobs) -> Notes {
        let Some(program) = compile(bytes) else {
            return self.notes;
        };
        let (tree, body) = (ungrouped(program.tree()), program.body());
        let alphabet = &self.task.options.alphabet;
        let is_bold = room > 2;
        let mut heads = heads(alphabet);
        heads.retain(|head| !is_bold || head.is_likely_inside());
        let grammar = Grammar::new(heads, alphabet, &self.task.alarm);
        while let Some(job) = jobs.take() {
            let stretch = &stretches[self.task.options.shard.job(job)];
            let skip = stretch.settled(body);
            self.trials.set_prefix(&body.instructions[..skip]);
            let between = match stretch.is_outermost() {
                true => Next::Outer,
                false => Next::Inner,
            };
            let mut hole = Hole {
                row: Row {
                    between,
                    last: if stretch.is_last {
                        Next::Nothing
                    } else {
                        between
                    },
                    can_divide: false,
                },
                pruning: if is_bold {
                    Pruning::Bold
                } else {
                    Pruning::None
                },
                code: Rc::default(),
                put: &|code, draft, is_cut| {
                    stretch.put(code, body, skip, &draft.instructions, is_cut);
                },
            };
            let mut tally = self.task.tally();
            let take = |trials: &mut Trials, draft: &Draft, passed| {
                tally.add(1);
                if passed >= trials.judge.checks.len()
                    && let Some(new) = compile(draft.bytes.as_slice())
                {
                    let bytes = stretch.replaced(&tree, new.tree());
                    self.notes.take(bytes, passed, self.length, trials);
                }
            };
            hole.fill(&grammar, &mut self.trials, Draft::default(), room, take);

            self.notes.end_job(job, jobs);
        }
        self.notes
    }
}

/// The judge's seed is fixed, so a program that draws on chance could pass by luck alone.
fn is_by_chance(program: &Program) -> bool {
    uses(program.body(), |command| command.random)
}
