//! Runs code on some cases, from the states that a prefix leaves there.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::digest::Digest;
use super::pruning::cannot_pass;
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

/// The budget for the search's own work between runs.
const AMPLE: Budget = Budget {
    steps: u64::MAX / 2,
    memory: usize::MAX / 8,
};

/// The index of a case, where the further cases follow the table's, and the budget for a run on it.
pub type CaseBudget = (usize, Budget);

/// What code should leave on top.
#[derive(Clone)]
pub enum Expected<'a> {
    /// The answer to one of the challenge's cases.
    Answer(&'a Check),
    Value(Value),
    Truth(bool),
}

impl Expected<'_> {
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

    /// Some value that would be accepted.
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
    pub expected: Expected<'a>,
    pub budget: Budget,
}

impl<'a> Trial<'a> {
    /// A trial that starts where a program does.
    pub fn new(inputs: &[Value], expected: Expected<'a>, budget: Budget) -> Self {
        let machine = Machine::new(Inputs::given(inputs.to_vec()), &limits());
        Self {
            machine,
            expected,
            budget,
        }
    }
}

/// A machine counts its output over all its runs, so that limit is lifted. Steps still bound each
/// run's output.
pub fn limits() -> Limits {
    Limits {
        output: usize::MAX / 2,
        ..Limits::default()
    }
}

/// Where a prefix has left one case.
enum Snapshot {
    Running(Saved),
    /// A break or an error ended the program, so nothing that follows matters. The flag says
    /// whether the case passed.
    Ended(bool),
    OverBudget,
}

/// What merging needs to know of a prefix.
pub struct Fingerprint {
    pub digest: u64,
    /// Whether the prefix has ended the program on some case, and passed that case.
    pub has_ended: bool,
}

/// Runs change the thread's limits, so this must be used only inside a [`meter::Scope`].
pub struct Trials<'a> {
    /// The trials in the order in which they are run. Everywhere below, a case is an index into
    /// this list.
    trials: Vec<Trial<'a>>,
    prefix: Vec<Instruction>,
    /// `snapshots[n][case]` is the state after the prefix's first `n` instructions. Each row is
    /// filled only as far as it has been needed.
    snapshots: Vec<Vec<Snapshot>>,
    /// Old snapshots, which are kept so that their memory can be reused.
    spare: Vec<Saved>,
    /// The steps that the last run took.
    pub steps: u64,
}

impl<'a> Trials<'a> {
    /// Trials on the challenge's own cases.
    pub fn on(judge: &'a Judge, slots: &[CaseBudget]) -> Self {
        let trial = |&(case, budget): &CaseBudget| {
            let check = check(judge, case);
            Trial::new(&check.inputs, Expected::Answer(check), budget)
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

    pub fn expected(&self, case: usize) -> &Expected<'a> {
        &self.trials[case].expected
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

    /// Runs `work` after the prefix. If the prefix has already ended on this case, the error says
    /// whether it passed, or is `None` if the prefix was over budget.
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

    /// This check is quick but approximate. The judge has the last word on every find.
    #[inline]
    fn has_passed(&mut self, case: usize, ran: Result<()>) -> bool {
        let Trial {
            machine, expected, ..
        } = &mut self.trials[case];
        let passed = match ran.as_ref().map_err(|fault| fault.cause()) {
            Err(cause) if is_limit(cause) => false,
            _ if machine.state.printed => {
                matches!(expected, Expected::Answer(check) if check.accepts(&machine.output))
            }
            Ok(()) | Err(Cause::Break) => match machine.state.stack.last() {
                Some(top) => expected.accepts(top),
                None => machine.pop().is_ok_and(|top| expected.accepts(&top)),
            },
            Err(_) => false,
        };
        ran.unwrap_or_else(Fault::recycle);
        passed
    }

    /// Whether the prefix and then this code pass a case.
    #[inline]
    pub fn passes(&mut self, case: usize, code: &(impl Runnable + ?Sized)) -> bool {
        !self.rules_out(case, code) && self.runs_and_passes(case, code)
    }

    #[inline]
    fn rules_out(&mut self, case: usize, code: &(impl Runnable + ?Sized)) -> bool {
        let depth = self.prefix.len();
        self.snapshot(depth, case);
        match (
            code.only_call(),
            &self.snapshots[depth][case],
            self.expected(case),
        ) {
            (Some(call), Snapshot::Running(saved), Expected::Answer(check)) => {
                cannot_pass(call, &saved.state, check)
            }
            _ => false,
        }
    }

    #[inline]
    pub fn runs_and_passes(&mut self, case: usize, code: &(impl Runnable + ?Sized)) -> bool {
        match self.run_from(self.prefix.len(), case, |m| code.run_on(m)) {
            Ok(ran) => self.has_passed(case, ran),
            Err(passed) => passed == Some(true),
        }
    }

    /// How many cases pass before the first that fails. It is zero if an early case is sure to
    /// fail.
    pub fn passed(&mut self, code: &(impl Runnable + ?Sized)) -> usize {
        const EARLY: usize = 3;
        if (0..self.cases().min(EARLY)).any(|case| self.rules_out(case, code)) {
            return 0;
        }
        let cases = 0..self.cases();
        cases
            .take_while(|&case| self.runs_and_passes(case, code))
            .count()
    }

    /// Runs code after the prefix, and gives its result and the machine. Gives `None` if the prefix
    /// has ended.
    #[inline]
    pub fn run(
        &mut self,
        case: usize,
        code: &(impl Runnable + ?Sized),
    ) -> Option<(Result<()>, &mut Machine)> {
        let ran = self.run_from(self.prefix.len(), case, |m| code.run_on(m));
        Some((ran.ok()?, &mut self.trials[case].machine))
    }

    /// What this code leaves on top after the prefix, if both end well.
    #[inline]
    pub fn top(&mut self, case: usize, code: &(impl Runnable + ?Sized)) -> Option<Value> {
        let (ran, machine) = self.run(case, code)?;
        ran.and_then(|()| machine.pop())
            .map_err(Fault::recycle)
            .ok()
    }

    /// As [`Self::top`], but runs the prefix again too, if this budget is well over the case's own.
    pub fn top_within(
        &mut self,
        case: usize,
        code: &(impl Runnable + ?Sized),
        budget: Budget,
    ) -> Option<Value> {
        let (trial, Snapshot::Running(start)) = (&mut self.trials[case], &self.snapshots[0][case])
        else {
            return None;
        };
        let machine = (budget.steps / 2 > trial.budget.steps).then_some(&mut trial.machine)?;
        machine.restore(start);
        let work = || {
            self.prefix.run_on(machine)?;
            code.run_on(machine)?;
            machine.pop()
        };
        within(budget, work).0.map_err(Fault::recycle).ok()
    }

    pub fn is_over_budget(&mut self, case: usize) -> bool {
        matches!(self.snapshot(self.prefix.len(), case), Snapshot::OverBudget)
    }

    /// A digest of the prefix's state on a case, as code that reads the top `reach` values sees it.
    /// Gives `None` if nothing after the prefix can pass the case.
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

    /// A digest of the prefix's state on every case. Gives `None` if the prefix has failed some
    /// case for good, or is over budget on the first.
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

/// Code that can run after a prefix.
pub trait Runnable {
    fn run_on(&self, machine: &mut Machine) -> Result<()>;

    fn only_call(&self) -> Option<&Call> {
        None
    }
}

impl Runnable for Instruction {
    #[inline]
    fn run_on(&self, machine: &mut Machine) -> Result<()> {
        machine.run_one(self)
    }

    #[inline]
    fn only_call(&self) -> Option<&Call> {
        self.call()
    }
}

impl Runnable for Rc<Body> {
    fn run_on(&self, machine: &mut Machine) -> Result<()> {
        machine.execute(self)
    }
}

impl Runnable for [Instruction] {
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

/// The rough size of a case, in bytes.
pub fn size(check: &Check) -> usize {
    let weights = check.inputs.iter().map(Value::weight);
    weights.sum::<usize>() / 4 + check.input.len() + check.expected.len()
}
