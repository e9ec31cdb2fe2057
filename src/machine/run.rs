//! The run loop.

use super::{Action, Body, Call, Command, Fast, Instruction, Machine, Mode, Run};
use crate::value::{Cause, Result, Site, Value, meter};

impl Machine {
    /// Runs a body on the current stack.
    pub fn run(&mut self, body: &Body) -> Result<()> {
        self.charge_stack()?;
        if self.mode == Mode::Tuned && self.try_kernel_on_body(body) {
            return Ok(());
        }
        meter::spend(body.steps())?;
        self.depth += 1;
        let mut instructions = body.instructions.iter();
        let result = match self.mode {
            Mode::Plain => instructions.try_for_each(|each| self.perform_traced(each)),
            _ => instructions.try_for_each(|each| self.perform_quickly(each)),
        };
        self.depth -= 1;
        result
    }

    #[inline(always)]
    fn perform_quickly(&mut self, instruction: &Instruction) -> Result<()> {
        match &instruction.action {
            Action::Push(value) => self.push(value.clone()),
            Action::Call(call) if self.in_place(call.command) => {}
            Action::Call(call) if self.try_kernel_on_loop(call, instruction) => {}
            Action::Call(_) => return self.perform(instruction),
        }
        Ok(())
    }

    /// Does what needs neither an overload nor an input, and says whether it could.
    #[inline(always)]
    fn in_place(&mut self, command: &Command) -> bool {
        let stack = &mut self.state.stack;
        match (command.fast, &mut stack[self.floor..]) {
            (Fast::Binary(operation), [.., Value::Int(left), Value::Int(right)]) => {
                let Some(result) = operation.apply(*left, *right) else {
                    return false;
                };
                *left = result;
                // An integer has nothing to drop, and skipping the check is measurably faster.
                std::mem::forget(stack.pop());
                true
            }
            (Fast::Never, own) => match command.overloads[0].run {
                Run::Shuffle(order) if own.len() >= command.takes => {
                    self.shuffle(command.takes, order);
                    true
                }
                _ => false,
            },
            (fast, [.., Value::Int(top)]) => {
                fast.of_one(*top).map(|result| *top = result).is_some()
            }
            _ => false,
        }
    }

    #[inline(never)]
    pub fn perform(&mut self, instruction: &Instruction) -> Result<()> {
        let call = match &instruction.action {
            Action::Call(call) => call,
            Action::Push(value) => {
                self.push(value.clone());
                return Ok(());
            }
        };
        let filled = self.fill(call.command.takes);
        if self.mode == Mode::Trial {
            return filled.and_then(|()| self.call(call));
        }
        let mut sketches = [const { Sketch::None }; 3];
        if filled.is_ok() {
            let arguments = &self.state.stack[self.state.stack.len() - call.command.takes..];
            for (sketch, argument) in sketches.iter_mut().zip(arguments) {
                *sketch = Sketch::of(argument);
            }
        }
        filled.and_then(|()| self.call(call)).map_err(|fault| {
            fault.at(|| Site {
                command: call.command.word.name,
                span: instruction.span.clone(),
                arguments: sketches.iter().filter_map(Sketch::describe).collect(),
            })
        })
    }

    /// The arguments are on the stack already.
    #[inline]
    fn call(
        &mut self,
        Call {
            command, operands, ..
        }: &Call,
    ) -> Result<()> {
        let arguments = &self.state.stack[self.state.stack.len() - command.takes..];
        let overload = command.overload(arguments);
        let run = overload.unwrap_or(&command.overloads[0]).run;
        let result = match (run, overload) {
            (Run::One(_), _) => command.of_one(self.pop()?)?,
            (Run::Two(_), _) => {
                let (right, left) = (self.pop()?, self.pop()?);
                command.of_two(left, right)?
            }
            (Run::Three(run), Some(_)) => {
                let (third, second, first) = (self.pop()?, self.pop()?, self.pop()?);
                run(first, second, third)?
            }
            (Run::Split(run), Some(overload)) => {
                let [first, second] = run(overload.coerce(0, self.pop()?)?)?;
                self.push(first);
                second
            }
            (Run::Constant(literal), _) => Value::from_input(literal),
            (Run::Shuffle(order), _) => {
                self.shuffle(command.takes, order);
                return Ok(());
            }
            (Run::Stack(_, run), Some(_)) => return run(self),
            (Run::Block(run) | Run::Control(.., run) | Run::Modifier(.., run), Some(_)) => {
                return run(self, operands);
            }
            (_, None) => return Err(Cause::Types.into()),
        };
        self.push(result);
        Ok(())
    }
}

/// Enough of an argument to name it in an error, without forcing a long copy of it.
enum Sketch {
    None,
    Whole(Value),
    Size(&'static str, usize, &'static str),
}

impl Sketch {
    #[inline]
    fn of(value: &Value) -> Self {
        match value {
            _ if !value.is_large_and_unshared() => Self::Whole(value.clone()),
            Value::Text(text) => Self::Size("string", text.length(), "characters"),
            _ => Self::Size("list", value.as_list().map_or(0, <[Value]>::len), "items"),
        }
    }

    fn describe(&self) -> Option<String> {
        match self {
            Self::None => None,
            Self::Whole(value) => Some(value.abridged(40)),
            Self::Size(kind, size, unit) => Some(format!("a {kind} of {size} {unit}")),
        }
    }
}
