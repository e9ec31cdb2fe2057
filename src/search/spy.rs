//! An instruction that shows the search the machine, where it stands in the midst of some code.

use std::cell::RefCell;

use super::code::call;
use crate::machine::{Command, Instruction, Machine, Overload, Run};
use crate::value::{Cause, Result};

/// What a spy reports to. It may change the machine, and says whether the run goes on.
pub trait Watcher: std::any::Any {
    fn see(&mut self, machine: &mut Machine) -> Result<bool>;
}

thread_local! {
    static WATCHER: RefCell<Option<Box<dyn Watcher>>> = const { RefCell::new(None) };
}

static SPY: Command = Command::new(
    " ",
    "spy",
    (module_path!(), line!()),
    &[Overload::new("", Run::Stack(0, report), "", ("", ""))],
);

fn report(machine: &mut Machine) -> Result<()> {
    let see = |watcher: &mut Option<Box<dyn Watcher>>| watcher.as_mut().map(|it| it.see(machine));
    match WATCHER.with_borrow_mut(see).unwrap_or(Ok(true))? {
        true => Ok(()),
        false => Err(Cause::Interrupted.into()),
    }
}

pub fn spy() -> Instruction {
    call(&SPY, Vec::new())
}

/// Runs code whose spies report to the watcher, and gives the watcher back.
pub fn watched<W: Watcher, T>(watcher: Box<W>, run: impl FnOnce() -> T) -> (Box<W>, T) {
    WATCHER.set(Some(watcher));
    let ran = run();
    let watcher: Box<dyn std::any::Any> = WATCHER.take().expect("runs do not nest");
    (watcher.downcast().expect("it is the one that was set"), ran)
}
