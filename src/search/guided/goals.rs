//! Works back from the answers, through the inverses in the table of commands.
//!
//! An inverse need only be a guess, as each goal is run forwards again before it is kept.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hasher;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::commands::{VOCABULARY, row};
use crate::machine::Command;
use crate::search::digest::Digest;
use crate::search::model::{Move, NETWORK, ValueKind};
use crate::search::trials::{Budget, Trials, within};
use crate::value::{Fault, Result, Value, meter};

/// The most memory for the goals' values, including their hash table entries.
const MOST_BYTES: usize = 8 << 20;
const BUDGET: Budget = Budget {
    steps: 2000,
    memory: 1 << 16,
};

/// Values from which some last moves give the answers.
pub struct Goal<'m> {
    /// There is a value for each compared case.
    pub values: Vec<Value>,
    pub suffix: Vec<&'m Move>,
    pub cost: f32,
}

#[derive(Default)]
pub struct Goals<'m> {
    /// The answers themselves, and then the rest, the cheapest first.
    pub all: Vec<Goal<'m>>,
    /// No goal that costs less has been left out.
    pub bound: f32,
    are_truths: bool,
    /// Finds a goal by the digest of its first value, of its first two, and so on. Most candidates
    /// can so be dropped after one case.
    starts: FxHashMap<u64, usize>,
    /// For each set of kinds, the cost of the cheapest goal that is of one of them.
    pub nearest: Vec<f32>,
}

/// One step back: a command, and what is pushed before it if it takes two values.
struct Undo<'m> {
    moves: Vec<&'m Move>,
    command: &'static Command,
    inverse: Vec<&'static Command>,
    operands: Option<Vec<Value>>,
    cost: f32,
}

impl<'m> Goals<'m> {
    pub fn new(trials: &mut Trials, count: usize, moves: &'m [Move], bound: f32) -> Self {
        let values = (0..count)
            .map(|case| trials.expected(case).example())
            .collect_vec();
        let mut goals = Self {
            bound,
            are_truths: (0..count).all(|case| trials.expected(case).is_truth()),
            ..Self::default()
        };
        goals.add(Goal {
            values,
            suffix: Vec::new(),
            cost: 0.0,
        });
        let mut steps = steps(trials, count, moves, bound);
        if goals.are_truths {
            steps.retain(|step| step.command.word.name == "not");
        }
        // Each goal waits with the next step that is to be tried on it.
        let waiting = |goal: &Goal, place: usize, step: usize| {
            let cost = goal.cost + steps.get(step)?.cost;
            (cost <= bound).then_some(Reverse((cost.to_bits(), place, step)))
        };
        let mut queue: BinaryHeap<_> = waiting(&goals.all[0], 0, 0).into_iter().collect();
        let mut bytes = 0;
        while let Some(Reverse((_, place, step))) = queue.pop().filter(|_| bytes < MOST_BYTES) {
            queue.extend(waiting(&goals.all[place], place, step + 1));
            let Some(goal) = steps[step].back_from(&goals.all[place]) else {
                continue;
            };
            let size = goal.values.iter().map(|it| it.weight() + 64).sum::<usize>();
            let next = waiting(&goal, goals.all.len(), 0);
            if goals.add(goal) {
                queue.extend(next);
                bytes += size;
            }
        }
        let least: [f32; ValueKind::COUNT] = std::array::from_fn(|kind| goals.least(kind));
        let nearest = |set: usize| {
            let kinds = (0..ValueKind::COUNT).filter(|kind| set >> kind & 1 == 1);
            kinds.map(|kind| least[kind]).fold(f32::INFINITY, f32::min)
        };
        goals.nearest = (0..1 << ValueKind::COUNT).map(nearest).collect();
        goals
    }

    fn least(&self, kind: usize) -> f32 {
        /// The cost for a value of another kind, which may still print as the answer or have its
        /// truth.
        const OTHER_KIND: f32 = 3.0;
        let own = self
            .all
            .iter()
            .find(|goal| ValueKind::of(&goal.values[0]) as usize == kind);
        let is_number = self.all[0].values[0].to_string().parse::<f64>().is_ok();
        let may_pass = self.are_truths
            || is_number
                && (kind == ValueKind::Number as usize || kind == ValueKind::Text as usize);
        own.map_or(f32::INFINITY, |goal| goal.cost)
            .min(if may_pass { OTHER_KIND } else { f32::INFINITY })
    }

    /// Adds a goal unless it is known already, and says whether it was added.
    fn add(&mut self, goal: Goal<'m>) -> bool {
        let mut digest = Digest::default();
        let keys = goal
            .values
            .iter()
            .map(|it| self.key(&mut digest, it))
            .collect_vec();
        if keys.last().is_some_and(|key| self.starts.contains_key(key)) {
            return false;
        }
        self.starts
            .extend(keys.into_iter().map(|key| (key, self.all.len())));
        self.all.push(goal);
        true
    }

    #[inline]
    fn key(&self, digest: &mut Digest, value: &Value) -> u64 {
        match self.are_truths {
            true => digest.number(value.is_truthy().into()),
            false => digest.value(value),
        }
        digest.finish()
    }

    /// Adds a value to the digest, and gives a goal that starts with the values so far.
    #[inline]
    pub fn after(&self, digest: &mut Digest, value: &Value) -> Option<usize> {
        self.starts.get(&self.key(digest, value)).copied()
    }
}

/// Every way to undo a last command within the bound, the cheapest first.
fn steps<'m>(trials: &mut Trials, count: usize, moves: &'m [Move], bound: f32) -> Vec<Undo<'m>> {
    /// A command that takes two values is this many bits likelier just after a value is pushed.
    const PAIRED: f32 = 2.0;
    let mut values = |it: &Move| {
        let values = (0..count).map(|case| trials.top(case, it.instruction()?));
        values.collect::<Option<Vec<Value>>>()
    };
    let operands = moves
        .iter()
        .filter(|it| it.is_operand() && NETWORK.closing_cost(it) < bound - PAIRED);
    let operands = operands
        .filter_map(|it| Some((it, values(it)?)))
        .collect_vec();
    let mut steps = Vec::new();
    for last in moves {
        let command = last.instruction().and_then(|it| it.command());
        let Some(command) = command.filter(|it| !it.inverse.is_empty()) else {
            continue;
        };
        let words = command
            .inverse
            .split(' ')
            .filter_map(|name| VOCABULARY.by_name(name));
        let inverse = words.map(row).collect_vec();
        let mut add = |operand: Option<&(&'m Move, Vec<Value>)>| {
            let cost = NETWORK.closing_cost(last)
                + operand.map_or(0.0, |it| NETWORK.closing_cost(it.0) - PAIRED);
            steps.extend((cost <= bound).then(|| Undo {
                moves: operand.map(|it| it.0).into_iter().chain([last]).collect(),
                command,
                inverse: inverse.clone(),
                operands: operand.map(|it| it.1.clone()),
                cost,
            }));
        };
        match command.takes {
            1 => add(None),
            _ => operands.iter().map(Some).for_each(add),
        }
    }
    steps.sort_by_cached_key(|step| step.cost.to_bits());
    steps
}

impl<'m> Undo<'m> {
    fn back_from(&self, goal: &Goal<'m>) -> Option<Goal<'m>> {
        let before = |(case, after): (usize, &Value)| {
            let operand = self.operands.as_ref().map(|all| &all[case]);
            let apply = |value: Value, command: &&Command| match operand {
                Some(operand) if command.takes == 2 => command.of_two(&value, operand),
                _ => command.of_one(&value),
            };
            let work = || -> Result<Option<Value>> {
                let before = self.inverse.iter().try_fold(after.clone(), apply)?;
                Ok((apply(before.clone(), &self.command)? == *after).then_some(before))
            };
            let (result, _) = within(BUDGET, || meter::running(work));
            result.map_err(Fault::recycle).ok()?
        };
        Some(Goal {
            values: goal
                .values
                .iter()
                .enumerate()
                .map(before)
                .collect::<Option<_>>()?,
            suffix: [&self.moves[..], &goal.suffix].concat(),
            cost: goal.cost + self.cost,
        })
    }
}
