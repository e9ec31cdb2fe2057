//! Walks depth first through all the code that costs up to a round's bound.

use std::hash::Hasher;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bodies::{self, RULES};
use super::problem::Problem;
use super::seen::{Seen, Visit};
use crate::machine::Instruction;
use crate::search::crew::{Jobs, Tally, Task};
use crate::search::digest::mixed;
use crate::search::model::{self, Kind, MODEL, Menu, Move, Role, Sight, Situation, instructions};
use crate::search::options::Shard;
use crate::syntax::{Node, Shape};

/// Every job walks the code that costs less than this, and the rest is shared out among them.
const SHARED: f32 = 8.0;
/// Looking at a state costs many runs, so it is done only with so many bits left to spend.
const LEAST_SLACK: f32 = 6.0;
/// How many of the cheapest goals a block is tried against.
const BODY_GOALS: usize = 12;
/// After so many results, a move is taken to give only the kinds that it has given.
const SAMPLES: u8 = 16;
/// Each takes about 3 KB.
const MOST_MENUS: usize = 4096;
/// No path is longer, in moves.
const DEEPEST: usize = 40;

/// Takes code that passes the sure cases, and whether it passes all. Gives the most bytes that
/// further code may have.
pub type Offer<'a> = dyn FnMut(&[Node], bool) -> usize + 'a;

/// What a thread keeps from one walk to the next.
pub struct Walker<'a> {
    moves: &'a [Move],
    spy: Move,
    menus: FxHashMap<Situation, Rc<Menu>>,
    /// For the kinds on the stack and a move: how many results it has given, and their kinds.
    results: Vec<(u8, u8)>,
    sight: Option<Box<Sight>>,
    seen: &'a Seen,
    jobs: &'a Jobs<'a>,
    tally: Tally<'a>,
    /// Since the last look at the clock.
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
struct Place {
    /// From the start of its problem.
    cost: f32,
    /// The most that code for the problem may cost.
    bound: f32,
    /// What its state has earned by clues.
    bonus: f32,
    /// In bytes, at least.
    length: usize,
    /// How many parts of blocks are open.
    open: usize,
    /// How many of its moves are the problem's prefix, or lead up to the problem.
    settled: usize,
    /// The depth of the stack before the last move.
    depth: usize,
    /// A digest of the problem and of the blocks around.
    context: u64,
    /// A digest of the moves, while it is cheap enough for every job to walk it.
    shared: Option<u64>,
    /// Where in `results` its last whole instruction is.
    result: usize,
}

impl Place {
    fn visit(self, digest: u64) -> Visit {
        Visit {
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
            spy: Move::spy(),
            menus: FxHashMap::default(),
            results: vec![(0, 0); Kind::COUNT * Kind::COUNT * moves.len()],
            sight: None,
            seen,
            jobs,
            tally: task.tally(),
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
        let start = Place {
            bound,
            shared: (part.count > 1).then_some(0),
            ..Place::default()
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

    fn menu(&mut self, situation: Situation) -> Rc<Menu> {
        if self.menus.len() == MOST_MENUS {
            self.menus.clear();
        }
        let menu = || MODEL.menu(self.moves, situation).into();
        Rc::clone(self.menus.entry(situation).or_insert_with(menu))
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
    fn start(&mut self, problem: &mut Problem<'a>, mut place: Place) {
        (place.context, place.settled) = (problem.digest, self.path.len());
        let visit = place.visit(mixed(problem.digest, 0));
        if self.walker.seen.is_new(&visit) {
            problem.aim(self.walker.moves, place.bound);
            self.visit(problem, place);
        }
    }

    /// Looks at the state after the path and, if it is new, tries each next move that it can afford.
    fn visit(&mut self, problem: &mut Problem<'a>, mut place: Place) {
        let walker = &mut *self.walker;
        let open = self.path[place.settled..].iter().copied();
        let code = instructions(open.chain([&walker.spy]));
        let sight = walker.sight.take().unwrap_or_default();
        let (sight, steps) = problem.watch(&code, place.open > 0, sight);
        let sight = walker.sight.insert(sight);
        let visit = place.visit(mixed(place.context, sight.digest.finish()));
        let is_new = |_: &u64| !sight.tops.is_empty() && walker.seen.is_new(&visit);
        let Some(steps) = steps.filter(is_new) else {
            return;
        };
        let situation = Situation::new(sight, &self.path, &problem.answers);
        if place.open == 0 {
            // A value that is pushed hides the one that had the clue, but is soon used on it.
            let keeps = sight.depth > place.depth.max(1);
            let own = (problem.clues).bonus(sight.outlines(), &problem.answers.outlines);
            place.bonus = own.max(if keeps { place.bonus } else { 0.0 });
            let [top, under] = sight.kinds.map(|kind| kind as usize);
            place.result = (top * Kind::COUNT + under) * walker.moves.len();
        }
        place.depth = sight.depth;
        let menu = walker.menu(situation);
        self.try_moves(problem, place, &menu, visit.digest, steps);
    }

    fn try_moves(
        &mut self,
        problem: &mut Problem<'a>,
        place: Place,
        menu: &Menu,
        digest: u64,
        steps: u64,
    ) {
        let mut slack = place.bound - place.cost + place.bonus;
        let (mut runs, mut steps, whole_slack) = (4, 4 * steps, slack);
        for &(cost, index) in menu {
            if cost > slack || self.has_stopped || self.path.len() == DEEPEST {
                break;
            }
            let Some(next) = self.after(place, usize::from(index), cost, digest) else {
                continue;
            };
            let made = &self.walker.moves[usize::from(index)];
            let left = slack - cost;
            let is_followed = left >= LEAST_SLACK && (next.length < self.most || next.open > 0);
            let is_tested = !matches!(made.role, Role::Close)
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
                is_sound = self.test(problem, code, next);
                // Slow code is tried as if it were less likely.
                (runs, steps) = (runs + 1, steps + problem.trials.steps);
                if runs % 4 == 0 {
                    slack = whole_slack - (1.0 + (steps / runs) as f32 / 24.0).log2();
                }
            }
            if (place.open, next.open) == (0, 1) {
                self.split(problem, next, left);
            }
            if is_followed && next.open > 0 {
                self.visit(problem, next);
            } else if is_followed && is_sound {
                problem.trials.push(code);
                let (settled, context) = (self.path.len(), problem.digest);
                let next = Place {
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

    /// `None` if the move cannot be made, or is another job's.
    #[inline]
    fn after(&self, place: Place, index: usize, cost: f32, digest: u64) -> Option<Place> {
        let made = &self.walker.moves[index];
        let mut next = Place {
            cost: place.cost + cost,
            length: place.length + made.length,
            shared: place.shared.map(|path| mixed(path, index as u64)),
            result: place.result + if place.open == 0 { index } else { 0 },
            ..place
        };
        match made.role {
            Role::Whole(_) => {}
            Role::Open(_, parts) => {
                (next.open, next.context) = (place.open + parts, mixed(digest, index as u64));
            }
            Role::Close => {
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
    fn test(&mut self, problem: &mut Problem<'a>, code: &Instruction, place: Place) -> bool {
        self.walker.tally.add(1);
        let (kind, goal) = problem.test(code);
        self.walker.steps += problem.trials.steps + 20;
        if self.walker.steps > 1 << 15 {
            (self.walker.steps, self.has_stopped) = (0, self.walker.jobs.must_stop());
        }
        if let Some(kind) = kind {
            let (count, kinds) = &mut self.walker.results[place.result];
            (*count, *kinds) = (count.saturating_add(1), *kinds | 1 << kind as u8);
        }
        if let Some(goal) = goal {
            self.offer_path(problem, code, place.open, goal);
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
    ) {
        let passed = problem.passed(code, goal);
        if passed < problem.sure {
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
        self.most = (self.offer)(&nodes, passed == problem.trials.cases());
    }

    /// Solves the body of the block that has just been opened, for each goal that it could give.
    fn split(&mut self, problem: &mut Problem<'a>, place: Place, slack: f32) {
        let opener = self.path[place.settled];
        // Where the body decides how many arguments are taken, a spy cannot stand in for it.
        let is_fixed = (opener.opener()).is_some_and(|it| it.takes > 0 || it.has_own_stack());
        if !is_fixed || problem.answers.kind == Kind::Truth {
            return;
        }
        let block = &instructions([opener, &self.walker.spy].into_iter())[0];
        for goal in 0..problem.goals.all.len().min(BODY_GOALS) {
            let own = &problem.goals.all[goal];
            // Some search over the integers can give nearly any number, so that says less.
            let doubt = if own.values[0].is_number() { 2.0 } else { 0.0 };
            if slack - own.cost < 1.0 + 3.0 * doubt {
                continue;
            }
            let (cost, suffix) = (place.cost + own.cost, own.suffix.clone());
            let lessons = RULES
                .iter()
                .find_map(|&rule| bodies::lessons(problem, block, goal, rule));
            let Some(mut body) = lessons.and_then(|it| Problem::part(it, problem.budget)) else {
                continue;
            };
            let bound = place.bound - cost
                + (problem.bodies.refund(body.digest, cost) - doubt).max(place.bonus);
            if bound < LEAST_SLACK {
                continue;
            }
            let outer = self.closing.len();
            self.closing
                .extend(suffix.iter().rev().chain([&&self.walker.moves[0]]));
            let start = Place {
                bound,
                length: place.length + suffix.iter().map(|it| it.length).sum::<usize>(),
                shared: place.shared,
                ..Place::default()
            };
            self.start(&mut body, start);
            self.closing.truncate(outer);
        }
    }
}
