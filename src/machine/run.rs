//! The run loop, and the way from an instruction to its command's row.

use super::{Action, Body, Call, Instruction, Machine, Mode, Run};
use crate::value::{Cause, Fault, Result, Site, Value, meter};

impl Machine {
    /// Runs a body on the current stack.
    pub fn run(&mut self, body: &Body) -> Result<()> {
        self.charge_stack()?;
        if self.mode == Mode::Tuned && self.try_kernel_on_body(body) {
            return Ok(());
        }
        meter::spend(body.steps())?;
        self.depth += 1;
        let result = match self.mode {
            Mode::Plain => self.perform_plainly(&body.instructions),
            _ => self.perform_quickly(&body.instructions, &body.quick),
        };
        self.depth -= 1;
        result
    }

    #[inline(never)]
    pub fn perform(&mut self, instruction: &Instruction) -> Result<()> {
        let Call {
            command, operands, ..
        } = match &instruction.action {
            Action::Call(call) => call,
            Action::Push(value) => {
                self.push(value.clone());
                return Ok(());
            }
        };
        let wants_site = self.mode != Mode::Trial;
        let blame = |fault: Fault, arguments: &[Sketch]| match wants_site {
            true => instruction.blame(fault, arguments),
            false => fault,
        };
        self.fill(command.takes)
            .map_err(|fault| blame(fault, &[]))?;
        let arguments = &self.state.stack[self.state.stack.len() - command.takes..];
        let overload = command.overload(arguments);
        let sketch = |value: &Value| Sketch::of(value, wants_site);
        let result = match (overload.unwrap_or(&command.overloads[0]).run, overload) {
            (Run::One(run), _) => {
                let only = self.pop()?;
                let got = [sketch(&only)];
                match overload {
                    Some(overload) if !overload.coerces => run(only),
                    _ => command.of_one(only),
                }
                .map_err(|fault| blame(fault, &got))?
            }
            (Run::Two(run), _) => {
                let (right, left) = (self.pop()?, self.pop()?);
                let got = [sketch(&left), sketch(&right)];
                match overload {
                    Some(overload) if !overload.coerces => run(left, right),
                    _ => command.of_two(left, right),
                }
                .map_err(|fault| blame(fault, &got))?
            }
            (Run::Three(run), Some(_)) => {
                let (third, second, first) = (self.pop()?, self.pop()?, self.pop()?);
                let got = [&first, &second, &third].map(sketch);
                run(first, second, third).map_err(|fault| blame(fault, &got))?
            }
            (Run::Split(run), Some(_)) => {
                let only = self.pop()?;
                let got = [sketch(&only)];
                let [first, second] = run(only).map_err(|fault| blame(fault, &got))?;
                self.push(first);
                second
            }
            (Run::Constant(literal), _) => Value::from_input(literal),
            (Run::Shuffle(order), _) => {
                self.shuffle(command.takes, order);
                return Ok(());
            }
            (Run::Stack(_, run), Some(_)) => return run(self).map_err(|fault| blame(fault, &[])),
            (Run::Block(run) | Run::Control(.., run) | Run::Modifier(.., run), Some(_)) => {
                return run(self, operands).map_err(|fault| blame(fault, &[]));
            }
            (_, None) => {
                let got: Vec<Sketch> = arguments.iter().map(sketch).collect();
                return Err(blame(Cause::Types.into(), &got));
            }
        };
        self.push(result);
        Ok(())
    }
}

impl Instruction {
    #[cold]
    pub(super) fn blame(&self, fault: Fault, arguments: &[Sketch]) -> Fault {
        let Action::Call(call) = &self.action else {
            return fault;
        };
        fault.at(|| Site {
            command: call.command.word.name,
            span: self.span.clone(),
            arguments: arguments.iter().map(Sketch::describe).collect(),
        })
    }
}

/// Enough of an argument to name it in an error, without forcing a long copy of it.
pub(super) enum Sketch {
    Whole(Value),
    Characters(usize),
    Items(usize),
}

impl Sketch {
    #[inline(always)]
    fn of(value: &Value, is_wanted: bool) -> Self {
        match value {
            Value::Int(number) => Self::Whole(Value::Int(*number)),
            _ if !is_wanted => Self::Items(0),
            _ if !value.is_large_and_unshared() => Self::Whole(value.clone()),
            Value::Text(text) => Self::Characters(text.length()),
            _ => Self::Items(value.as_list().map_or(0, <[Value]>::len)),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Whole(value) => value.abridged(40),
            Self::Characters(count) => format!("a string of {count} characters"),
            Self::Items(count) => format!("a list of {count} items"),
        }
    }
}
