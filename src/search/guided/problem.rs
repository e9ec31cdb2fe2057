//! A problem is some starting states, and what code should leave on top after each. A challenge is
//! one, and so are a block's body and a stretch of an entry.

use super::body_shares::BodyShares;
use super::clues::Clues;
use super::examples::Examples;
use super::goals::Goals;
use crate::judge::Judge;
use crate::machine::{Inputs, Instruction, Machine};
use crate::search::digest::Digest;
use crate::search::model::{Answers, Move, Observation, ValueKind, instructions};
use crate::search::probe::observed;
use crate::search::trials::{Budget, Expected, Trial, Trials, check, is_limit, limits};
use crate::value::Fault;

/// Code must keep within its budget on this many first cases. Inside a block, only these are
/// observed.
const FIRST_CASES: usize = 4;
const COMPARED_CASES: usize = 8;

pub struct Problem<'a> {
    pub(super) trials: Trials<'a>,
    /// States are compared, and goals are known, on this many first cases.
    pub(super) compared: usize,
    /// This many first cases are known to be valid.
    pub(super) valid: usize,
    pub(super) answers: Answers,
    pub(super) goals: Goals<'a>,
    pub(super) clues: Clues,
    pub(super) body_shares: BodyShares,
    /// Keeps this problem's states apart from other problems' in the table of seen states.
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
                Expected::Answer(check),
            )
        };
        let mut problem = Self::new(order.iter().map(start).collect(), digest, budget);
        // An input that was varied from the table's may not be a valid one.
        if judge.challenge.settings.generator.is_none() {
            problem.valid = judge.checks.len();
        }
        problem
    }

    /// A problem for part of a program, or `None` if there are no examples.
    pub fn part(examples: Examples, budget: Budget) -> Option<Self> {
        let (starts, digest) = examples.chosen();
        (!starts.is_empty()).then(|| Self::new(starts, digest, budget))
    }

    fn new(starts: Vec<(Machine, Expected<'a>)>, digest: u64, budget: Budget) -> Self {
        let (compared, valid) = (starts.len().min(COMPARED_CASES), starts.len());
        let expectations: Vec<_> = starts[..compared]
            .iter()
            .map(|start| start.1.clone())
            .collect();
        // Few candidates get past each case, so each earns a larger budget for the next.
        let trial = |(place, (machine, expected)): (usize, _)| {
            let steps = (budget.steps as f64 * 0.3 * 1.6_f64.powi(place.min(14) as i32)) as u64;
            let memory = Budget::memory_for(steps).min(budget.memory);
            Trial {
                machine,
                expected,
                budget: Budget { steps, memory },
            }
        };
        Self {
            trials: Trials::new(starts.into_iter().enumerate().map(trial).collect()),
            compared,
            valid,
            answers: Answers::new(&expectations),
            goals: Goals::default(),
            clues: Clues::new(),
            body_shares: BodyShares::default(),
            digest,
            budget,
        }
    }

    /// Derives as many goals as are worth having for a forward search of this many bits.
    pub(super) fn derive_goals(&mut self, moves: &'a [Move], bits: f32) {
        let bound = (bits - 8.0).min(0.75 * bits);
        if self.goals.all.is_empty() || bound > self.goals.bound {
            self.goals = Goals::new(&mut self.trials, self.compared, moves, bound);
        }
    }

    /// Observes the prefix and then some code that holds a probe. Also gives the mean steps of a
    /// run, or `None` if on some case the code fails before the probe.
    pub(super) fn observe(
        &mut self,
        code: &[Instruction],
        is_inside: bool,
        observation: Box<Observation>,
    ) -> (Box<Observation>, Option<u64>) {
        let (mut observation, mut steps) = (observation, 0);
        (observation.digest, observation.kinds) = Default::default();
        observation.tops.clear();
        let count = if is_inside {
            self.compared.min(FIRST_CASES)
        } else {
            self.compared
        };
        for case in 0..count {
            observation.passes = 0;
            self.trials.steps = 0;
            let is_slow = self.trials.is_over_budget(case);
            steps += self.trials.steps;
            let (seen, ran) = observed(observation, || self.trials.run(case, code).map(|it| it.0));
            observation = seen;
            let has_failed = |fault: Fault| {
                let is_error = !is_limit(fault.cause());
                fault.recycle();
                observation.passes == 0 && (is_error || case == 0)
            };
            match ran {
                None if is_slow && case >= FIRST_CASES => break,
                None => return (observation, None),
                Some(ran) => {
                    if ran.is_err_and(has_failed) {
                        return (observation, None);
                    }
                }
            }
        }
        (observation, Some(steps / count as u64))
    }

    /// Gives the kind of value that the prefix and this code leave on the first case, and any goal
    /// that they reach on all the compared cases.
    #[inline]
    pub(super) fn test(&mut self, code: &Instruction) -> (Option<ValueKind>, Option<usize>) {
        let (mut kind, mut digest) = (None, Digest::default());
        let (mut is_answer, mut goal) = (true, Some(0));
        for case in 0..self.compared {
            let Some(top) = self.trials.top(case, code) else {
                return (kind, None);
            };
            kind = kind.or_else(|| Some(ValueKind::of(&top)));
            is_answer = is_answer && self.trials.expected(case).accepts(&top);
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
        let mut rest = self.compared..self.trials.cases();
        let failed = rest.find(|&case| !self.trials.runs_and_passes(case, &whole[..]));
        failed.unwrap_or(self.trials.cases())
    }
}
