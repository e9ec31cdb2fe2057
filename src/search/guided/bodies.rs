//! Finds what a block's body would have to do, for the block to reach a goal.
//!
//! A spy stands in for the body, and answers each pass from the goal by some rule. If the block then
//! gives the goal, those passes are the body's table. So no block needs code of its own here.

use super::lessons::Lessons;
use super::problem::Problem;
use crate::machine::{Instruction, Machine};
use crate::search::spy::{Watcher, watched};
use crate::search::trials::{Want, limits};
use crate::value::{Result, Value};

/// How many cases the block must give the goal on.
const CASES: usize = 6;
/// How many passes are answered on a case.
const MOST_PASSES: usize = 120;
/// This many first passes become examples. Later ones do only if their answer is true.
const KEPT_PASSES: usize = 10;

#[derive(Clone, Copy)]
pub enum Rule {
    /// Each pass gives the goal's next item, after so many, as in `map` and `scan`.
    Item(usize),
    /// A pass is true if its item is the goal or is in it, as in `filter` and `first-where`.
    Member,
}

pub const RULES: [Rule; 3] = [Rule::Item(0), Rule::Member, Rule::Item(1)];

struct Oracle {
    rule: Rule,
    goal: Value,
    passes: usize,
    lessons: Option<Lessons>,
}

impl Oracle {
    fn want(&self, item: Option<&Value>) -> Option<Want<'static>> {
        let goal = &self.goal;
        Some(match self.rule {
            Rule::Item(skipped) => Want::Value(goal.as_list()?.get(skipped + self.passes)?.clone()),
            Rule::Member => {
                Want::Truth(match (goal.as_list(), goal.as_str().zip(item?.as_str())) {
                    _ if Some(goal) == item => true,
                    (Some(items), _) => items.contains(item?),
                    (_, texts) => texts.is_some_and(|(whole, part)| whole.contains(part)),
                })
            }
        })
    }
}

impl Watcher for Oracle {
    fn see(&mut self, machine: &mut Machine) -> Result<bool> {
        let Some(want) = self.want(machine.stack().last()) else {
            return Ok(false);
        };
        let answer = want.example();
        if let Some(lessons) = &mut self.lessons
            && (self.passes < KEPT_PASSES || matches!(want, Want::Truth(true)))
        {
            lessons.0.push((machine.fork(&limits())?, want));
        }
        machine.push(answer);
        self.passes += 1;
        Ok(self.passes < MOST_PASSES)
    }
}

/// The table for the body of `block`, which has a spy in its place.
pub fn lessons(
    problem: &mut Problem,
    block: &Instruction,
    goal: usize,
    rule: Rule,
) -> Option<Lessons> {
    let values = &problem.goals.all[goal].values;
    if matches!(rule, Rule::Item(_)) && !values[0].is_list() {
        return None;
    }
    // Lessons are dear, and most blocks give something else, so the first time none are kept.
    let mut run = |lessons: Option<Lessons>| {
        let mut cases = values.iter().take(CASES).enumerate();
        cases.try_fold(lessons, |lessons, (case, goal)| {
            let oracle = Box::new(Oracle {
                rule,
                goal: goal.clone(),
                passes: 0,
                lessons,
            });
            let (oracle, top) = watched(oracle, || problem.trials.top(case, block));
            (top? == *goal).then_some(oracle.lessons)
        })
    };
    run(None)?;
    run(Some(Lessons::default()))?
}
