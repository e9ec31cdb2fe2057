//! Some starting states, and what code should make of them.

use super::body_shares::Bodies;
use super::clues::Clues;
use super::goals::Goals;
use super::lessons::Lessons;
use crate::judge::Judge;
use crate::machine::{Inputs, Instruction, Machine};
use crate::search::digest::Digest;
use crate::search::model::{Answers, Kind, Move, Sight, instructions};
use crate::search::spy::watched;
use crate::search::trials::{Budget, Trial, Trials, Want, check, is_limit, limits};
use crate::value::Fault;

/// Code must keep within its budget on so many cases. Inside a block it is watched on no more.
const FIRST: usize = 4;
const PROBES: usize = 8;

pub struct Problem<'a> {
    pub(super) trials: Trials<'a>,
    /// How many cases states are told apart by, and goals are known for.
    pub(super) probes: usize,
    /// How many of the cases, from the first, are beyond doubt.
    pub(super) sure: usize,
    pub(super) answers: Answers,
    pub(super) goals: Goals<'a>,
    pub(super) clues: Clues,
    pub(super) bodies: Bodies,
    /// Tells its states from those of other problems.
    pub(super) digest: u64,
    /// The steps of an ordinary case, and the most memory for any.
    pub(super) budget: Budget,
}

impl<'a> Problem<'a> {
    /// The challenge itself, with its cases in this order. Each way of calling has its own `digest`.
    pub fn whole(judge: &'a Judge, order: &[usize], digest: u64, budget: Budget) -> Self {
        let start = |&case: &usize| {
            let check = check(judge, case);
            (
                Machine::new(Inputs::given(check.inputs.clone()), &limits()),
                Want::Answer(check),
            )
        };
        let mut problem = Self::new(order.iter().map(start).collect(), digest, budget);
        // An input that was varied from the table's may not be a valid one.
        if judge.challenge.settings.generator.is_none() {
            problem.sure = judge.checks.len();
        }
        problem
    }

    /// `None` if there is nothing to learn from.
    pub fn part(lessons: Lessons, budget: Budget) -> Option<Self> {
        let (starts, digest) = lessons.chosen();
        (!starts.is_empty()).then(|| Self::new(starts, digest, budget))
    }

    fn new(starts: Vec<(Machine, Want<'a>)>, digest: u64, budget: Budget) -> Self {
        let (probes, sure) = (starts.len().min(PROBES), starts.len());
        let wants: Vec<_> = starts[..probes]
            .iter()
            .map(|start| start.1.clone())
            .collect();
        // Few candidates get past each case, so each earns a larger budget for the next.
        let trial = |(place, (machine, want)): (usize, _)| {
            let steps = (budget.steps as f64 * 0.3 * 1.6_f64.powi(place.min(14) as i32)) as u64;
            let memory = Budget::memory_for(steps).min(budget.memory);
            Trial {
                machine,
                want,
                budget: Budget { steps, memory },
            }
        };
        Self {
            trials: Trials::new(starts.into_iter().enumerate().map(trial).collect()),
            probes,
            sure,
            answers: Answers::new(&wants),
            goals: Goals::default(),
            clues: Clues::new(),
            bodies: Bodies::default(),
            digest,
            budget,
        }
    }

    /// Works back from the answers as far as is worth it, where so many bits are searched forwards.
    pub(super) fn aim(&mut self, moves: &'a [Move], bits: f32) {
        let bound = (bits - 8.0).min(0.75 * bits);
        if self.goals.all.is_empty() || bound > self.goals.bound {
            self.goals = Goals::new(&mut self.trials, self.probes, moves, bound);
        }
    }

    /// Watches the prefix and some code with a spy in it. Gives the sight, and the steps of a run
    /// or `None` if it fails before the spy on some case.
    pub(super) fn watch(
        &mut self,
        code: &[Instruction],
        is_inside: bool,
        sight: Box<Sight>,
    ) -> (Box<Sight>, Option<u64>) {
        let (mut sight, mut steps) = (sight, 0);
        (sight.digest, sight.kinds) = Default::default();
        sight.tops.clear();
        let count = if is_inside {
            self.probes.min(FIRST)
        } else {
            self.probes
        };
        for case in 0..count {
            sight.passes = 0;
            self.trials.steps = 0;
            let is_slow = self.trials.is_over_budget(case);
            steps += self.trials.steps;
            let (seen, ran) = watched(sight, || self.trials.run(case, code).map(|it| it.0));
            sight = seen;
            let has_failed = |fault: Fault| {
                let is_error = !is_limit(fault.cause());
                fault.recycle();
                sight.passes == 0 && (is_error || case == 0)
            };
            match ran {
                None if is_slow && case >= FIRST => break,
                None => return (sight, None),
                Some(ran) => {
                    if ran.is_err_and(has_failed) {
                        return (sight, None);
                    }
                }
            }
        }
        (sight, Some(steps / count as u64))
    }

    /// The kind of what the prefix and this code give on the first case, and a goal that they reach
    /// on the probes.
    #[inline]
    pub(super) fn test(&mut self, code: &Instruction) -> (Option<Kind>, Option<usize>) {
        let (mut kind, mut digest) = (None, Digest::default());
        let (mut is_answer, mut goal) = (true, Some(0));
        for case in 0..self.probes {
            let Some(top) = self.trials.top(case, code) else {
                return (kind, None);
            };
            kind = kind.or_else(|| Some(Kind::of(&top)));
            is_answer = is_answer && self.trials.want(case).accepts(&top);
            goal = goal.and_then(|_| self.goals.after(&mut digest, &top));
            if !is_answer && goal.is_none() {
                return (kind, None);
            }
        }
        (kind, if is_answer { Some(0) } else { goal })
    }

    /// How many cases pass before the first that does not, for code that has reached a goal.
    pub(super) fn passed(&mut self, code: &Instruction, goal: usize) -> usize {
        let mut whole = instructions(self.goals.all[goal].suffix.iter().copied());
        whole.insert(0, code.clone());
        let mut rest = self.probes..self.trials.cases();
        let failed = rest.find(|&case| !self.trials.runs_and_passes(case, &whole[..]));
        failed.unwrap_or(self.trials.cases())
    }
}
