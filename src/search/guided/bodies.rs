//! Finds what a block's body would have to do, for the block to reach a goal.
//!
//! A probe stands in for the body, and answers each pass from the goal by some rule. If the block
//! then gives the goal, those passes are the examples for the body. So no block command needs code
//! of its own here.

use super::examples::Examples;
use super::problem::Problem;
use crate::machine::{Instruction, Machine};
use crate::search::probe::{Observer, observed};
use crate::search::trials::{Expected, limits};
use crate::value::{Result, Value};

/// How many cases the block must give the goal on.
const CASES: usize = 6;
/// How many passes are answered on a case.
const MOST_PASSES: usize = 120;
/// This many first passes become examples. Later ones do only if their answer is true.
const KEPT_PASSES: usize = 10;

#[derive(Clone, Copy)]
pub enum Rule {
    /// Each pass gives the goal's next item, as in `map`. This many items are skipped first, as
    /// `scan` needs.
    Item(usize),
    /// A pass is true if its item is the goal or is in it, as in `filter` and `first-where`.
    Member,
}

pub const RULES: [Rule; 3] = [Rule::Item(0), Rule::Member, Rule::Item(1)];

struct Oracle {
    rule: Rule,
    goal: Value,
    passes: usize,
    examples: Option<Examples>,
}

impl Oracle {
    fn expected(&self, item: Option<&Value>) -> Option<Expected<'static>> {
        let goal = &self.goal;
        Some(match self.rule {
            Rule::Item(skipped) => {
                Expected::Value(goal.as_list()?.get(skipped + self.passes)?.clone())
            }
            Rule::Member => {
                Expected::Truth(match (goal.as_list(), goal.as_str().zip(item?.as_str())) {
                    _ if Some(goal) == item => true,
                    (Some(items), _) => items.contains(item?),
                    (_, texts) => texts.is_some_and(|(whole, part)| whole.contains(part)),
                })
            }
        })
    }
}

impl Observer for Oracle {
    fn observe(&mut self, machine: &mut Machine) -> Result<bool> {
        let Some(expected) = self.expected(machine.stack().last()) else {
            return Ok(false);
        };
        let answer = expected.example();
        if let Some(examples) = &mut self.examples
            && (self.passes < KEPT_PASSES || matches!(expected, Expected::Truth(true)))
        {
            examples.0.push((machine.fork(&limits())?, expected));
        }
        machine.push(answer);
        self.passes += 1;
        Ok(self.passes < MOST_PASSES)
    }
}

/// The examples for the body of `block`, which has a probe as its body.
pub fn examples(
    problem: &mut Problem,
    block: &Instruction,
    goal: usize,
    rule: Rule,
) -> Option<Examples> {
    let values = &problem.goals.all[goal].values;
    if matches!(rule, Rule::Item(_)) && !values[0].is_list() {
        return None;
    }
    // Recording examples is slow, and most blocks miss the goal, so the first run records none.
    let mut run = |examples: Option<Examples>| {
        let mut cases = values.iter().take(CASES).enumerate();
        cases.try_fold(examples, |examples, (case, goal)| {
            let oracle = Box::new(Oracle {
                rule,
                goal: goal.clone(),
                passes: 0,
                examples,
            });
            let (oracle, top) = observed(oracle, || problem.trials.top(case, block));
            (top? == *goal).then_some(oracle.examples)
        })
    };
    run(None)?;
    run(Some(Examples::default()))?
}
