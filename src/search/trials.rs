//! Runs code on some cases, from the states that a prefix leaves there.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::digest::Digest;
use super::hopeless::is_hopeless;
use crate::judge::{Check, Judge};
use crate::machine::{Body, Call, Inputs, Instruction, Limits, Machine, Mode, Saved};
use crate::value::{Cause, Fault, Result, Value, meter};

/// What one run may use.
#[derive(Clone, Copy)]
pub struct Budget {
    pub steps: u64,
    pub memory: usize,
}

impl Budget {
    /// The memory that goes with so many steps.
    pub fn memory_for(steps: u64) -> usize {
        usize::try_from(steps.saturating_mul(64)).unwrap_or(usize::MAX)
    }
}

/// For the search's own work between runs.
const AMPLE: Budget = Budget {
    steps: u64::MAX / 2,
    memory: usize::MAX / 8,
};

/// A case, counting the table's and then the further ones, and what a run on it may use.
pub type Slot = (usize, Budget);

/// What code should leave on top.
#[derive(Clone)]
pub enum Want<'a> {
    /// The answer to one of the challenge's cases.
    Answer(&'a Check),
    Value(Value),
    Truth(bool),
}

impl Want<'_> {
    #[inline]
    pub fn accepts(&self, top: &Value) -> bool {
        match self {
            Self::Answer(check) => check.accepts_value(top),
            Self::Value(value) => value == top,
            Self::Truth(truth) => top.is_truthy() == *truth,
        }
    }

    pub fn is_truth(&self) -> bool {
        match self {
            Self::Answer(check) => check.wants_truth(),
            other => matches!(other, Self::Truth(_)),
        }
    }

    /// One value that it accepts.
    pub fn example(&self) -> Value {
        match self {
            Self::Value(value) => value.clone(),
            Self::Answer(check) if !check.wants_truth() => check.example().clone(),
            _ => self.accepts(&Value::Int(1)).into(),
        }
    }
}

/// Where code starts on one case, and where it should end.
pub struct Trial<'a> {
    pub machine: Machine,
    pub want: Want<'a>,
    pub budget: Budget,
}

impl<'a> Trial<'a> {
    /// From the start of a program.
    pub fn new(inputs: &[Value], want: Want<'a>, budget: Budget) -> Self {
        let machine = Machine::new(Inputs::given(inputs.to_vec()), &limits());
        Self {
            machine,
            want,
            budget,
        }
    }
}

/// Steps bound each run's output, and a machine counts it over all its runs.
pub fn limits() -> Limits {
    Limits {
        output: usize::MAX / 2,
        ..Limits::default()
    }
}

/// Where a prefix has left one case.
enum Snapshot {
    Running(Saved),
    /// By a break or an error, so nothing that follows matters. Says whether the case passed.
    Ended(bool),
    OverBudget,
}

/// What merging needs to know of a prefix.
pub struct Fingerprint {
    pub digest: u64,
    /// Whether it has passed some case for good.
    pub has_ended: bool,
}

/// Its runs change the thread's limits, so it is used only inside a [`meter::Scope`].
pub struct Trials<'a> {
    /// In the order in which they are tried. Everywhere below, a case is a place in this list.
    trials: Vec<Trial<'a>>,
    prefix: Vec<Instruction>,
    /// For no instructions of the prefix, then for one and so on: the cases reached so far.
    snapshots: Vec<Vec<Snapshot>>,
    /// Snapshots that are done with, for their memory.
    spare: Vec<Saved>,
    /// What the last run took.
    pub steps: u64,
}

impl<'a> Trials<'a> {
    /// On the challenge's own cases.
    pub fn on(judge: &'a Judge, slots: &[Slot]) -> Self {
        let trial = |&(case, budget): &Slot| {
            let check = check(judge, case);
            Trial::new(&check.inputs, Want::Answer(check), budget)
        };
        Self::new(slots.iter().map(trial).collect())
    }

    pub fn new(mut trials: Vec<Trial<'a>>) -> Self {
        let start = |trial: &mut Trial| {
            trial.machine.mode = Mode::Trial;
            Snapshot::Running(trial.machine.save())
        };
        Self {
            snapshots: vec![trials.iter_mut().map(start).collect()],
            trials,
            prefix: Vec::new(),
            spare: Vec::new(),
            steps: 0,
        }
    }

    pub fn cases(&self) -> usize {
        self.trials.len()
    }

    pub fn want(&self, case: usize) -> &Want<'a> {
        &self.trials[case].want
    }

    pub fn set_prefix(&mut self, instructions: &[Instruction]) {
        while !self.prefix.is_empty() {
            self.pop();
        }
        instructions.iter().for_each(|each| self.push(each));
    }

    pub fn push(&mut self, instruction: &Instruction) {
        self.prefix.push(instruction.clone());
        if self.snapshots.len() == self.prefix.len() {
            self.snapshots.push(Vec::new());
        }
    }

    pub fn pop(&mut self) {
        for snapshot in self.snapshots[self.prefix.len()].drain(..) {
            if let Snapshot::Running(mut saved) = snapshot {
                saved.state.stack.clear();
                self.spare.push(saved);
            }
        }
        self.prefix.pop();
    }

    /// Most candidates fail the first case, so a prefix runs on the others only when needed.
    #[inline]
    fn snapshot(&mut self, depth: usize, case: usize) -> &Snapshot {
        while self.snapshots[depth].len() <= case {
            self.advance(depth);
        }
        &self.snapshots[depth][case]
    }

    fn advance(&mut self, depth: usize) {
        let case = self.snapshots[depth].len();
        let instruction = self.prefix[depth - 1].clone();
        let ran = self.run_from(depth - 1, case, |m| m.run_one(&instruction));
        let snapshot = match ran {
            Err(Some(passed)) => Snapshot::Ended(passed),
            Err(None) => Snapshot::OverBudget,
            Ok(Err(fault)) if is_limit(fault.cause()) => Snapshot::OverBudget,
            Ok(ran @ Err(_)) => Snapshot::Ended(self.has_passed(case, ran)),
            Ok(Ok(())) => {
                let machine = &mut self.trials[case].machine;
                let mut saved = self.spare.pop().unwrap_or_else(|| machine.save());
                machine.save_into(&mut saved);
                saved.state.cursor %= machine.inputs.count().unwrap_or(0).max(1);
                Snapshot::Running(saved)
            }
        };
        self.snapshots[depth].push(snapshot);
    }

    /// Fails if the prefix is no longer running there, with whether it passed if that is known.
    #[inline]
    fn run_from(
        &mut self,
        depth: usize,
        case: usize,
        work: impl FnOnce(&mut Machine) -> Result<()>,
    ) -> std::result::Result<Result<()>, Option<bool>> {
        self.snapshot(depth, case);
        let saved = match &self.snapshots[depth][case] {
            Snapshot::Running(saved) => saved,
            Snapshot::Ended(passed) => return Err(Some(*passed)),
            Snapshot::OverBudget => return Err(None),
        };
        let Trial {
            machine, budget, ..
        } = &mut self.trials[case];
        machine.restore(saved);
        let (ran, steps) = within(*budget, || work(machine));
        self.steps = steps;
        Ok(ran)
    }

    /// A quick view only: the judge has the last word on every find.
    #[inline]
    fn has_passed(&mut self, case: usize, ran: Result<()>) -> bool {
        let Trial { machine, want, .. } = &mut self.trials[case];
        let passed = match ran.as_ref().map_err(|fault| fault.cause()) {
            Err(cause) if is_limit(cause) => false,
            _ if machine.state.printed => {
                matches!(want, Want::Answer(check) if check.accepts(&machine.output))
            }
            Ok(()) | Err(Cause::Break) => match machine.state.stack.last() {
                Some(top) => want.accepts(top),
                None => machine.pop().is_ok_and(|top| want.accepts(&top)),
            },
            Err(_) => false,
        };
        ran.unwrap_or_else(Fault::recycle);
        passed
    }

    /// Whether the prefix and then this code pass a case.
    #[inline]
    pub fn passes(&mut self, case: usize, code: &(impl Code + ?Sized)) -> bool {
        !self.rules_out(case, code) && self.runs_and_passes(case, code)
    }

    #[inline]
    fn rules_out(&mut self, case: usize, code: &(impl Code + ?Sized)) -> bool {
        let depth = self.prefix.len();
        self.snapshot(depth, case);
        match (
            code.only_call(),
            &self.snapshots[depth][case],
            self.want(case),
        ) {
            (Some(call), Snapshot::Running(saved), Want::Answer(check)) => {
                is_hopeless(call, &saved.state, check)
            }
            _ => false,
        }
    }

    #[inline]
    pub fn runs_and_passes(&mut self, case: usize, code: &(impl Code + ?Sized)) -> bool {
        match self.run_from(self.prefix.len(), case, |m| code.run_on(m)) {
            Ok(ran) => self.has_passed(case, ran),
            Err(passed) => passed == Some(true),
        }
    }

    /// How many cases pass before the first that does not, or none if an early one cannot.
    pub fn passed(&mut self, code: &(impl Code + ?Sized)) -> usize {
        const EARLY: usize = 3;
        if (0..self.cases().min(EARLY)).any(|case| self.rules_out(case, code)) {
            return 0;
        }
        let cases = 0..self.cases();
        cases
            .take_while(|&case| self.runs_and_passes(case, code))
            .count()
    }

    /// How this code ends after the prefix, and the machine then. `None` if the prefix has ended.
    #[inline]
    pub fn run(
        &mut self,
        case: usize,
        code: &(impl Code + ?Sized),
    ) -> Option<(Result<()>, &mut Machine)> {
        let ran = self.run_from(self.prefix.len(), case, |m| code.run_on(m));
        Some((ran.ok()?, &mut self.trials[case].machine))
    }

    /// What this code leaves on top after the prefix, if both end well.
    #[inline]
    pub fn top(&mut self, case: usize, code: &(impl Code + ?Sized)) -> Option<Value> {
        let (ran, machine) = self.run(case, code)?;
        ran.and_then(|()| machine.pop())
            .map_err(Fault::recycle)
            .ok()
    }

    pub fn is_over_budget(&mut self, case: usize) -> bool {
        matches!(self.snapshot(self.prefix.len(), case), Snapshot::OverBudget)
    }

    /// `None` if nothing after the prefix can pass the case. Otherwise two prefixes with
    /// the same view are alike to code that reads only the top `reach` values, or else all.
    pub fn view(&mut self, case: usize, reach: Option<usize>) -> Option<Digest> {
        let mut digest = Digest::default();
        match self.snapshot(self.prefix.len(), case) {
            Snapshot::OverBudget | Snapshot::Ended(false) => return None,
            Snapshot::Ended(true) => {}
            Snapshot::Running(Saved { state, output, .. }) => {
                digest.state(state, reach);
                if state.printed {
                    output.hash(&mut digest);
                }
            }
        }
        Some(digest)
    }

    /// `None` if the prefix has failed some case for good, or is over budget on the first.
    pub fn fingerprint(&mut self) -> Option<Fingerprint> {
        let (mut digest, mut has_ended) = (Digest::default(), false);
        for case in 0..self.cases() {
            match self.snapshot(self.prefix.len(), case) {
                Snapshot::Ended(false) => return None,
                // The larger budgets that a whole candidate earns may yet see it through.
                Snapshot::OverBudget if case == 0 => return None,
                snapshot => has_ended |= matches!(snapshot, Snapshot::Ended(_)),
            }
            digest.number(self.view(case, None).map_or(1, |view| view.finish()));
        }
        let digest = digest.finish();
        Some(Fingerprint { digest, has_ended })
    }
}

/// What can end a program.
pub trait Code {
    fn run_on(&self, machine: &mut Machine) -> Result<()>;

    fn only_call(&self) -> Option<&Call> {
        None
    }
}

impl Code for Instruction {
    #[inline]
    fn run_on(&self, machine: &mut Machine) -> Result<()> {
        machine.run_one(self)
    }

    #[inline]
    fn only_call(&self) -> Option<&Call> {
        self.call()
    }
}

impl Code for Rc<Body> {
    fn run_on(&self, machine: &mut Machine) -> Result<()> {
        machine.execute(self)
    }
}

impl Code for [Instruction] {
    fn run_on(&self, machine: &mut Machine) -> Result<()> {
        self.iter().try_for_each(|each| machine.run_one(each))
    }
}

/// Does some work within a budget, and gives the steps that it took.
#[inline]
pub fn within<T>(budget: Budget, work: impl FnOnce() -> T) -> (T, u64) {
    meter::renew(budget.steps, budget.memory);
    let done = work();
    let left = meter::renew(AMPLE.steps, AMPLE.memory);
    (done, budget.steps.saturating_sub(left))
}

pub fn is_limit(cause: &Cause) -> bool {
    matches!(cause, Cause::Limit(_) | Cause::Interrupted)
}

pub fn check<'a>(judge: &'a Judge, case: usize) -> &'a Check {
    let further = || &judge.random[case - judge.checks.len()];
    judge.checks.get(case).unwrap_or_else(further)
}

/// In bytes, roughly.
pub fn size(check: &Check) -> usize {
    let weights = check.inputs.iter().map(Value::weight);
    weights.sum::<usize>() / 4 + check.input.len() + check.expected.len()
}
