//! Runs code on a challenge's cases, from the states that a prefix leaves there.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::digest::Digest;
use super::hopeless::is_hopeless;
use crate::judge::{Check, Judge};
use crate::machine::{Body, Call, Inputs, Instruction, Limits, Machine, Mode, Saved};
use crate::value::meter::{self, Scope};
use crate::value::{Cause, Fault, Result, Value};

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

pub struct Trials<'a> {
    pub judge: Judge<'a>,
    /// In the order in which they are tried. Everywhere below, a case is a place in this list.
    slots: Vec<Slot>,
    machines: Vec<Machine>,
    prefix: Vec<Instruction>,
    /// For no instructions of the prefix, then for one and so on: the cases reached so far.
    snapshots: Vec<Vec<Snapshot>>,
    /// Snapshots that are done with, for their memory.
    spare: Vec<Saved>,
    /// What the last run took.
    pub steps: u64,
    _scope: Scope,
}

impl<'a> Trials<'a> {
    pub fn new(judge: Judge<'a>, slots: Vec<Slot>) -> Self {
        let limits = Limits {
            // Steps bound each run's output, and a machine counts it over all its runs.
            output: usize::MAX / 2,
            interrupt: judge.limits.interrupt.clone(),
            ..Limits::default()
        };
        let machine = |&(case, _): &Slot| {
            let inputs = Inputs::given(check(&judge, case).inputs.clone());
            let mut machine = Machine::new(inputs, &limits);
            machine.mode = Mode::Trial;
            machine
        };
        let machines: Vec<Machine> = slots.iter().map(machine).collect();
        let start = |machine: &Machine| Snapshot::Running(machine.save());
        Self {
            snapshots: vec![machines.iter().map(start).collect()],
            machines,
            prefix: Vec::new(),
            spare: Vec::new(),
            steps: 0,
            _scope: limits.enforce(),
            judge,
            slots,
        }
    }

    pub fn cases(&self) -> usize {
        self.slots.len()
    }

    pub fn check(&self, case: usize) -> &Check {
        check(&self.judge, self.slots[case].0)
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
        let budget = self.slots[case].1;
        let ran = self.run_from(depth - 1, case, budget, |m| m.run_one(&instruction));
        let snapshot = match ran {
            Err(Some(passed)) => Snapshot::Ended(passed),
            Err(None) => Snapshot::OverBudget,
            Ok(Err(fault)) if is_limit(fault.cause()) => Snapshot::OverBudget,
            Ok(ran @ Err(_)) => Snapshot::Ended(self.has_passed(case, ran)),
            Ok(Ok(())) => {
                let machine = &self.machines[case];
                let mut saved = self.spare.pop().unwrap_or_else(|| machine.save());
                machine.save_into(&mut saved);
                saved.state.cursor %= self.check(case).inputs.len().max(1);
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
        budget: Budget,
        work: impl FnOnce(&mut Machine) -> Result<()>,
    ) -> std::result::Result<Result<()>, Option<bool>> {
        self.snapshot(depth, case);
        let saved = match &self.snapshots[depth][case] {
            Snapshot::Running(saved) => saved,
            Snapshot::Ended(passed) => return Err(Some(*passed)),
            Snapshot::OverBudget => return Err(None),
        };
        let machine = &mut self.machines[case];
        machine.restore(saved);
        meter::renew(budget.steps, budget.memory);
        let ran = work(machine);
        self.steps = budget.steps - meter::renew(AMPLE.steps, AMPLE.memory).min(budget.steps);
        Ok(ran)
    }

    /// A quick view only: the judge has the last word on every find.
    #[inline]
    fn has_passed(&mut self, case: usize, ran: Result<()>) -> bool {
        let (check, machine) = (
            check(&self.judge, self.slots[case].0),
            &mut self.machines[case],
        );
        let passed = match ran.as_ref().map_err(|fault| fault.cause()) {
            Err(cause) if is_limit(cause) => false,
            _ if machine.state.printed => check.accepts(&machine.output),
            Ok(()) | Err(Cause::Break) => match machine.state.stack.last() {
                Some(top) => check.accepts_value(top),
                None => machine.pop().is_ok_and(|top| check.accepts_value(&top)),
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
        matches!((code.only_call(), &self.snapshots[depth][case]), (Some(call), Snapshot::Running(saved))
            if is_hopeless(call, &saved.state, self.check(case)))
    }

    #[inline]
    pub fn runs_and_passes(&mut self, case: usize, code: &(impl Code + ?Sized)) -> bool {
        let budget = self.slots[case].1;
        match self.run_from(self.prefix.len(), case, budget, |m| code.run_on(m)) {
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

    /// How this code ends after the prefix, within the first case's budget, and the machine then.
    pub fn watch(&mut self, case: usize, code: &impl Code) -> Option<(Result<()>, &Machine)> {
        let budget = self.slots[0].1;
        let ran = self.run_from(self.prefix.len(), case, budget, |m| code.run_on(m));
        Some((ran.ok()?, &self.machines[case]))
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
