//! Walks depth first through all the code that costs up to a round's bound.

use std::hash::Hasher;

use super::bodies::{self, RULES};
use super::problem::Problem;
use super::seen::{Route, Seen};
use crate::machine::Instruction;
use crate::search::digest::mixed;
use crate::search::model::{
    self, Choice, Move, MoveKind, Observation, Opinion, ValueKind, instructions,
};
use crate::search::options::Shard;
use crate::search::workers::{Counter, Jobs, Task};
use crate::syntax::{Node, Shape};

/// Every job walks the code that costs less than this, and the rest is shared out among them.
const SHARED: f32 = 8.0;
/// Observing a state costs many runs, so it is done only with this many bits left to spend.
const LEAST_SLACK: f32 = 4.5;
/// Testing a move costs far less than following it, so a last move may cost this many bits more.
const LAST_MOVE: f32 = 1.5;
/// A state's bonus is this share of its promise,
const TRUST: f32 = 0.75;
/// and this share of the last state's bonus,
const MEMORY: f32 = 0.35;
/// up to this many bits, lest one mistake of the model's take all the time.
const MOST_BONUS: f32 = 8.0;
/// A run of this many steps doubles what a candidate costs.
const USUAL_STEPS: f32 = 150.0;
/// How many of the cheapest goals a block is tried against.
const BODY_GOALS: usize = 12;
/// After so many results, a move is taken to give only the kinds that it has given.
const SAMPLES: u8 = 16;
/// The most moves in a path.
const DEEPEST: usize = 40;

/// What some code has been seen to pass.
#[derive(Clone, Copy, PartialEq)]
pub enum Passed {
    AllCases,
    ValidCases,
    /// Its block's body gives the examples for it, but the whole has not been run.
    Examples,
}

/// Is given code that may solve the problem. Returns the most bytes that further code may have.
pub type Offer<'a> = dyn FnMut(&[Node], Passed) -> usize + 'a;

/// What a thread keeps from one walk to the next.
pub struct Walker<'a> {
    moves: &'a [Move],
    choice: Choice<'a>,
    probe: Move,
    /// For the kinds on the stack and a move: how many results it has given, and their kinds.
    results: Vec<(u8, u8)>,
    observation: Option<Box<Observation>>,
    seen: &'a Seen,
    jobs: &'a Jobs<'a>,
    counter: Counter<'a>,
    /// The steps that have run since the clock was last checked.
    steps: u64,
}

/// One walk, or a job's part of one.
struct Walk<'w, 'a> {
    walker: &'w mut Walker<'a>,
    part: Shard,
    most: usize,
    offer: &'w mut Offer<'w>,
    path: Vec<&'a Move>,
    /// What must follow a solution of the innermost problem, the last move first.
    closing: Vec<&'a Move>,
    has_stopped: bool,
}

/// Where a path has got to.
#[derive(Clone, Copy, Default)]
struct PathState {
    /// The cost of the moves since the start of the problem.
    cost: f32,
    /// The most that code for the problem may cost.
    bound: f32,
    /// The extra bits that the state has earned by its promise, or has lost.
    bonus: f32,
    /// The path has at least this many bytes.
    length: usize,
    /// How many parts of blocks are open.
    open: usize,
    /// How many of the moves are the problem's prefix, or lead up to the problem.
    settled: usize,
    /// How many of the moves lead up to the problem.
    first: usize,
    /// A digest of the problem and of the blocks around.
    context: u64,
    /// A digest of the moves, for as long as they are cheap enough for every job to walk them.
    shared: Option<u64>,
    /// The index in `results` of the last whole instruction.
    result: usize,
}

impl PathState {
    fn route(self, digest: u64) -> Route {
        Route {
            digest,
            cost: self.cost,
            length: self.length,
            bound: self.bound,
            is_shared: self.shared.is_some(),
        }
    }
}

impl<'a> Walker<'a> {
    pub fn new(moves: &'a [Move], seen: &'a Seen, task: &'a Task, jobs: &'a Jobs) -> Self {
        Self {
            moves,
            choice: Choice::new(moves),
            probe: Move::probe(),
            results: vec![(0, 0); ValueKind::COUNT * ValueKind::COUNT * moves.len()],
            observation: None,
            seen,
            jobs,
            counter: task.counter(),
            steps: 0,
        }
    }

    /// Offers this part of the solutions that have up to `most` bytes and cost up to the bound.
    pub fn solve(
        &mut self,
        problem: &mut Problem<'a>,
        bound: f32,
        part: Shard,
        most: usize,
        offer: &mut Offer,
    ) {
        let start = PathState {
            bound,
            shared: (part.count > 1).then_some(0),
            ..PathState::default()
        };
        let mut walk = Walk {
            walker: self,
            part,
            most,
            offer,
            path: Vec::new(),
            closing: Vec::new(),
            has_stopped: false,
        };
        walk.start(problem, start);
    }

    /// The cost of the cheapest goal that a move may reach, to judge by its results so far.
    #[inline]
    fn nearest_goal(&self, result: usize, problem: &Problem) -> f32 {
        let (count, kinds) = self.results[result];
        if count < SAMPLES {
            0.0
        } else {
            problem.goals.nearest[usize::from(kinds)]
        }
    }
}

impl<'a> Walk<'_, 'a> {
    fn start(&mut self, problem: &mut Problem<'a>, mut place: PathState) {
        (place.context, place.settled) = (problem.digest, self.path.len());
        place.first = place.settled;
        let route = place.route(mixed(problem.digest, 0));
        if self.walker.seen.is_new(&route) {
            problem.derive_goals(self.walker.moves, place.bound);
            self.visit(problem, place);
        }
    }

    /// Looks at the state after the path and, if it is new, tries each next move that it can afford.
    fn visit(&mut self, problem: &mut Problem<'a>, mut place: PathState) {
        let walker = &mut *self.walker;
        let open = self.path[place.settled..].iter().copied();
        let code = instructions(open.chain([&walker.probe]));
        let observation = walker.observation.take().unwrap_or_default();
        let (observation, is_sound) = observation.take(&mut problem.trials, &code, place.open > 0);
        let observation = walker.observation.insert(observation);
        let route = place.route(mixed(place.context, observation.digest.finish()));
        if !is_sound || !walker.seen.is_new(&route) {
            return;
        }
        let own = &self.path[place.first..];
        let opinion = problem.scene.opinion(observation, own);
        if !own.is_empty() {
            place.bonus = (TRUST * opinion.promise() + MEMORY * place.bonus).min(MOST_BONUS);
        }
        if place.open == 0 {
            let [top, under] = observation.kinds.map(|kind| kind as usize);
            place.result = (top * ValueKind::COUNT + under) * walker.moves.len();
        }
        let steps = observation.steps;
        self.try_moves(problem, place, &opinion, route.digest, steps);
    }

    fn try_moves(
        &mut self,
        problem: &mut Problem<'a>,
        place: PathState,
        opinion: &Opinion,
        digest: u64,
        steps: u64,
    ) {
        let mut slack = place.bound - place.cost + place.bonus + LAST_MOVE;
        let (mut runs, mut steps, whole_slack) = (4, 4 * steps, slack);
        for (cost, index) in opinion.ranking(&self.walker.choice, slack) {
            if cost > slack || self.has_stopped || self.path.len() == DEEPEST {
                break;
            }
            let Some(next) = self.after(place, index, cost, digest) else {
                continue;
            };
            let made = &self.walker.moves[index];
            let left = slack - cost;
            let is_followed =
                left >= LEAST_SLACK + LAST_MOVE && (next.length < self.most || next.open > 0);
            let is_tested = !matches!(made.kind, MoveKind::Close)
                && (is_followed || left >= self.walker.nearest_goal(next.result, problem));
            if !is_followed && !is_tested {
                continue;
            }
            self.path.push(made);
            let built;
            let code = match made.instruction() {
                Some(whole) if place.open == 0 => whole,
                _ => {
                    built = instructions(self.path[place.settled..].iter().copied());
                    &built[0]
                }
            };
            let mut is_sound = true;
            if is_tested {
                is_sound = self.test(problem, code, next, left);
                // Slow code is tried as if it were less likely.
                (runs, steps) = (runs + 1, steps + problem.trials.steps);
                if runs % 4 == 0 {
                    slack = whole_slack - (1.0 + (steps / runs) as f32 / USUAL_STEPS).log2();
                }
            }
            if (place.open, next.open) == (0, 1) {
                self.solve_body(problem, next, left - LAST_MOVE);
            }
            if is_followed && next.open > 0 {
                self.visit(problem, next);
            } else if is_followed && is_sound {
                problem.trials.push(code);
                let (settled, context) = (self.path.len(), problem.digest);
                let next = PathState {
                    settled,
                    context,
                    ..next
                };
                self.visit(problem, next);
                problem.trials.pop();
            }
            self.path.pop();
        }
    }

    /// The state after a move, or `None` if the move cannot be made or belongs to another job.
    #[inline]
    fn after(&self, place: PathState, index: usize, cost: f32, digest: u64) -> Option<PathState> {
        let made = &self.walker.moves[index];
        let mut next = PathState {
            cost: place.cost + cost,
            length: place.length + made.length,
            shared: place.shared.map(|path| mixed(path, index as u64)),
            result: place.result + if place.open == 0 { index } else { 0 },
            ..place
        };
        match made.kind {
            MoveKind::Whole(_) => {}
            MoveKind::Open(_, parts) => {
                (next.open, next.context) = (place.open + parts, mixed(digest, index as u64));
            }
            MoveKind::Close => {
                (next.open, next.context) = (place.open.checked_sub(1)?, digest);
                let opener = self.path[place.settled].opener();
                let needs_end = opener.is_some_and(|it| matches!(it.word.shape, Shape::Block(_)));
                next.length += usize::from(next.open == 0 && needs_end);
            }
        }
        if let Some(path) = next.shared.filter(|_| next.cost >= SHARED) {
            next.shared = None;
            (path % self.part.count as u64 == self.part.index as u64).then_some(())?;
        }
        (next.length <= self.most).then_some(next)
    }

    /// Offers the path if it reaches a goal, and says whether it runs at all.
    #[inline]
    fn test(
        &mut self,
        problem: &mut Problem<'a>,
        code: &Instruction,
        place: PathState,
        slack: f32,
    ) -> bool {
        self.walker.counter.add(1);
        let (kind, goal) = problem.test(code, slack);
        self.walker.steps += problem.trials.steps + 20;
        if self.walker.steps > 1 << 15 {
            (self.walker.steps, self.has_stopped) = (0, self.walker.jobs.must_stop());
        }
        if let Some(kind) = kind {
            let (count, kinds) = &mut self.walker.results[place.result];
            (*count, *kinds) = (count.saturating_add(1), *kinds | 1 << kind as u8);
        }
        if let Some(goal) = goal {
            self.offer_path(problem, code, place.open, goal, slack);
        }
        kind.is_some()
    }

    #[cold]
    fn offer_path(
        &mut self,
        problem: &mut Problem<'a>,
        code: &Instruction,
        open: usize,
        goal: usize,
        slack: f32,
    ) {
        let passed = problem.passed(code, goal, slack);
        if passed < problem.valid {
            return;
        }
        let suffix = &problem.goals.all[goal].suffix;
        let closers = std::iter::repeat_n(&self.walker.moves[0], open);
        let moves = self
            .path
            .iter()
            .copied()
            .chain(closers)
            .chain(suffix.iter().copied());
        let nodes = model::nodes(moves.chain(self.closing.iter().rev().copied()));
        let passed = match passed == problem.trials.cases() {
            _ if !self.closing.is_empty() => Passed::Examples,
            true => Passed::AllCases,
            false => Passed::ValidCases,
        };
        self.most = (self.offer)(&nodes, passed);
    }

    /// Solves the body of the block that has just been opened, for each goal that it could give.
    fn solve_body(&mut self, problem: &mut Problem<'a>, place: PathState, slack: f32) {
        let opener = self.path[place.settled];
        // Where the body decides how many arguments are taken, a probe cannot stand in for it.
        let is_fixed = (opener.opener()).is_some_and(|it| it.takes > 0 || it.has_own_stack());
        if !is_fixed || problem.scene.wants_truth {
            return;
        }
        let block = &instructions([opener, &self.walker.probe].into_iter())[0];
        for goal in 0..problem.goals.all.len().min(BODY_GOALS) {
            let own = &problem.goals.all[goal];
            // A search over the integers can give nearly any number, so reaching one proves less.
            let doubt = if own.values[0].is_number() { 2.0 } else { 0.0 };
            if slack - own.cost < 1.0 + 3.0 * doubt {
                continue;
            }
            let (cost, suffix) = (place.cost + own.cost, own.suffix.clone());
            let examples = RULES
                .iter()
                .find_map(|&rule| bodies::examples(problem, block, goal, rule));
            let Some(mut body) = examples.and_then(|it| Problem::part(it, problem.budget)) else {
                continue;
            };
            let bound = place.bound - cost
                + (problem.body_shares.refund(body.digest, cost) - doubt).max(place.bonus);
            if bound < LEAST_SLACK {
                continue;
            }
            let outer = self.closing.len();
            self.closing
                .extend(suffix.iter().rev().chain([&&self.walker.moves[0]]));
            let start = PathState {
                bound,
                length: place.length + suffix.iter().map(|it| it.length).sum::<usize>(),
                shared: place.shared,
                ..PathState::default()
            };
            self.start(&mut body, start);
            self.closing.truncate(outer);
        }
    }
}
