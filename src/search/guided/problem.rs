//! A problem is some starting states, and what code should leave on top after each. A challenge is
//! one, and so are a block's body and a stretch of an entry.

use itertools::Itertools;

use super::body_shares::BodyShares;
use super::examples::Examples;
use super::goals::Goals;
use super::patience::Patience;
use crate::judge::Judge;
use crate::machine::{Inputs, Instruction, Machine};
use crate::search::digest::Digest;
use crate::search::model::{COMPARED_CASES, Move, Scene, ValueKind, instructions};
use crate::search::trials::{Budget, Expected, Runnable, Trial, Trials, check, is_limit, limits};
use crate::value::{Fault, Value};

pub struct Problem<'a> {
    pub trials: Trials<'a>,
    /// States are compared, and goals are known, on this many first cases.
    pub(super) compared: usize,
    /// This many first cases are known to be valid.
    pub(super) valid: usize,
    pub scene: Scene,
    pub(super) goals: Goals<'a>,
    pub(super) body_shares: BodyShares,
    patience: Patience,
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
        let order = telling_first(judge, order);
        let mut problem = Self::new(order.iter().map(start).collect(), digest, budget, false);
        // An input that was varied from the table's may not be a valid one.
        if judge.challenge.settings.generator.is_none() {
            problem.valid = judge.checks.len();
        }
        problem
    }

    /// A problem for part of a program, or `None` if there are no examples.
    pub fn part(examples: Examples, budget: Budget) -> Option<Self> {
        let (starts, digest) = examples.chosen();
        (!starts.is_empty()).then(|| Self::new(starts, digest, budget, true))
    }

    pub fn new(
        starts: Vec<(Machine, Expected<'a>)>,
        digest: u64,
        budget: Budget,
        is_part: bool,
    ) -> Self {
        let (compared, valid) = (starts.len().min(COMPARED_CASES), starts.len());
        // Few candidates get past each case, so each earns a larger budget for the next.
        let trial = |(place, (machine, expected)): (usize, _)| {
            let steps =
                (budget.steps as f64 * 0.3 * 1.6_f64.powi(place.min(COMPARED_CASES) as i32)) as u64;
            let memory = Budget::memory_for(steps).min(budget.memory);
            Trial {
                machine,
                expected,
                budget: Budget { steps, memory },
            }
        };
        let mut trials = Trials::new(starts.into_iter().enumerate().map(trial).collect());
        Self {
            scene: Scene::new(&mut trials, is_part),
            trials,
            compared,
            valid,
            goals: Goals::default(),
            body_shares: BodyShares::default(),
            patience: Patience::default(),
            digest,
            budget,
        }
    }

    /// Derives as many goals as are worth having for a forward search of this many bits.
    pub(super) fn derive_goals(&mut self, moves: &'a [Move], bits: f32) {
        let bound = (bits - 8.0).min(0.65 * bits);
        if self.goals.all.is_empty() || bound > self.goals.bound {
            self.goals = Goals::new(&mut self.trials, self.compared, moves, bound);
        }
    }

    /// Gives the kind of value that the prefix and this code leave on the first case, and any goal
    /// that they reach on all the compared cases.
    #[inline]
    pub(super) fn test(
        &mut self,
        code: &Instruction,
        slack: f32,
    ) -> (Option<ValueKind>, Option<usize>) {
        let (mut kind, mut digest) = (None, Digest::default());
        self.patience.candidates += 1;
        let (mut is_answer, mut goal) = (true, Some(0));
        for case in 0..self.compared {
            let Some(top) = self.top(case, code, slack) else {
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

    /// What the prefix and this code leave on top, given that they have passed the earlier cases.
    #[inline]
    fn top(&mut self, case: usize, code: &(impl Runnable + ?Sized), slack: f32) -> Option<Value> {
        let is_cut_short = match self.trials.run(case, code) {
            Some((Ok(()), machine)) => return machine.pop().map_err(Fault::recycle).ok(),
            Some((Err(fault), _)) => {
                let is_cut_short = is_limit(fault.cause());
                fault.recycle();
                is_cut_short
            }
            None => self.trials.is_over_budget(case),
        };
        let steps = is_cut_short.then(|| self.patience.steps(case, slack))?;
        let memory = Budget::memory_for(steps).min(self.budget.memory);
        self.trials.top_within(case, code, Budget { steps, memory })
    }

    /// How many cases pass before the first that does not, for code that has reached a goal.
    pub(super) fn passed(&mut self, code: &Instruction, goal: usize, slack: f32) -> usize {
        let mut whole = instructions(self.goals.all[goal].suffix.iter().copied());
        whole.insert(0, code.clone());
        let mut rest = self.compared..self.trials.cases();
        let failed = rest.find(|&case| {
            let top = self.top(case, &whole[..], slack);
            !top.is_some_and(|top| self.trials.expected(case).accepts(&top))
        });
        failed.unwrap_or(self.trials.cases())
    }
}

/// The order is by cost, and on the smallest cases many states look alike. So all but the first two
/// of the compared cases are spread over the table's cheaper part, and their answers differ if they can.
fn telling_first(judge: &Judge, order: &[usize]) -> Vec<usize> {
    let (table, further) = order.split_at(judge.checks.len());
    let stride = (table.len() / (COMPARED_CASES + 1)).clamp(1, 4);
    let is_skipped = |place: usize| place > 1 && !place.is_multiple_of(stride);
    let (mut picked, mut answers) = (Vec::new(), Vec::new());
    for place in (0..table.len()).sorted_by_key(|&place| is_skipped(place)) {
        let answer = &judge.checks[table[place]].expected;
        let repeats = answers.iter().filter(|&&it| it == answer).count();
        if picked.len() < COMPARED_CASES && repeats <= picked.len() / 2 + 1 {
            picked.push(table[place]);
            answers.push(answer);
        }
    }
    let rest = table.iter().filter(|case| !picked.contains(case));
    picked.iter().chain(rest).chain(further).copied().collect()
}
