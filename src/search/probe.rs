//! A probe is an instruction that shows the machine to the search, in the middle of some code.

use std::cell::RefCell;

use super::code::call;
use crate::machine::{Command, Instruction, Machine, Overload, Run};
use crate::value::{Cause, Result};

/// A probe reports to an observer, which may change the machine and says whether the run goes on.
pub trait Observer: std::any::Any {
    fn observe(&mut self, machine: &mut Machine) -> Result<bool>;
}

thread_local! {
    static OBSERVER: RefCell<Option<Box<dyn Observer>>> = const { RefCell::new(None) };
}

static PROBE: Command = Command::new(
    " ",
    "probe",
    (module_path!(), line!()),
    &[Overload::new("", Run::Stack(0, report), "", ("", ""))],
);

fn report(machine: &mut Machine) -> Result<()> {
    let observe =
        |observer: &mut Option<Box<dyn Observer>>| observer.as_mut().map(|it| it.observe(machine));
    match OBSERVER.with_borrow_mut(observe).unwrap_or(Ok(true))? {
        true => Ok(()),
        false => Err(Cause::Interrupted.into()),
    }
}

pub fn probe() -> Instruction {
    call(&PROBE, Vec::new())
}

/// Runs code whose probes report to the observer, and gives the observer back.
pub fn observed<W: Observer, T>(observer: Box<W>, run: impl FnOnce() -> T) -> (Box<W>, T) {
    OBSERVER.set(Some(observer));
    let ran = run();
    let observer: Box<dyn std::any::Any> = OBSERVER.take().expect("runs do not nest");
    (
        observer.downcast().expect("it is the one that was set"),
        ran,
    )
}
