//! Runs an instruction by its command's row, and names the instruction in any fault.

use super::dispatch::{SHOWN_ITEMS, put};
use super::{Action, Command, Instruction, Machine, Mode, Next, Run};
use crate::value::meter::if_paid;
use crate::value::{Cause, Fault, Result, Site, Value};

impl Machine {
    /// Runs an instruction that opens no block.
    #[inline(never)]
    pub(super) fn perform(&mut self, instruction: &Instruction) -> Result<()> {
        let command = match &instruction.action {
            Action::Call(call) => call.command,
            Action::Push(value) => {
                self.push(value.clone());
                return Ok(());
            }
        };
        (self.fill(command.takes)).map_err(|fault| self.blame(instruction, fault, 0))?;
        let performed = match (command.takes, &mut self.state.stack[..]) {
            (1, [.., only]) => match command.overload([&*only]).map(|it| &it.run) {
                Some(Run::One(run)) => put(run(only), only),
                Some(Run::EditOne(edit)) => if_paid(edit(only)),
                None if !command.deep => Err(Cause::Types.into()),
                _ => return self.perform_otherwise(instruction, command),
            },
            (2, [.., left, right]) => match command.overload([&*left, right]).map(|it| &it.run) {
                Some(Run::Two(run)) => put(run(left, right), left),
                Some(Run::EditTwo(edit)) => if_paid(edit(left, right)),
                _ => return self.perform_otherwise(instruction, command),
            }
            .map(|()| self.drop_top()),
            _ => return self.perform_otherwise(instruction, command),
        };
        // The arguments stay on the stack until the command has succeeded.
        performed.map_err(|fault| self.blame(instruction, fault, command.takes))
    }

    #[inline(never)]
    fn perform_otherwise(&mut self, instruction: &Instruction, command: &Command) -> Result<()> {
        let start = self.state.stack.len() - command.takes;
        let arguments = &mut self.state.stack[start..];
        let run = command.overload(&*arguments).map(|it| &it.run);
        let performed = match (run, arguments) {
            (Some(Run::Stack(_, run)), _) => {
                return run(self).map_err(|fault| self.blame(instruction, fault, 0));
            }
            (Some(Run::Shuffle(order)), _) => {
                self.shuffle(command.takes, order);
                return Ok(());
            }
            (Some(Run::Constant(literal)), _) => {
                self.push(Value::from_input(literal));
                return Ok(());
            }
            (Some(Run::Split(run)), [only]) => match if_paid(run(only)) {
                Ok(second) => {
                    self.push(second);
                    return Ok(());
                }
                Err(fault) => Err(fault),
            },
            (_, arguments) => command.apply(arguments),
        };
        performed.map_err(|fault| self.blame(instruction, fault, command.takes))?;
        (1..command.takes).for_each(|_| self.drop_top());
        Ok(())
    }

    /// Asks the row of an instruction that opens a block what to run.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn open(&mut self, opener: &Instruction) -> Result<Next> {
        let Some(call) = opener.call() else {
            return Ok(Next::Done);
        };
        let takes = call.command.takes;
        self.fill(takes)?;
        let arguments = &self.state.stack[self.state.stack.len() - takes..];
        match call.command.overload(arguments).map(|it| &it.run) {
            Some(Run::Block(start) | Run::Control(.., start) | Run::Modifier(.., start)) => {
                start(self, call)
            }
            Some(Run::Compile(compile)) => {
                let body = compile(&arguments[0]).map_err(|it| self.blame(opener, it, 1))?;
                self.drop_top();
                Ok(Next::Inner(body))
            }
            Some(Run::Recursion) => Ok(Next::Function { takes }),
            _ => Err(self.blame(opener, Cause::Types.into(), takes)),
        }
    }

    /// Names the instruction, and so many values from the top as its arguments.
    #[cold]
    pub(super) fn blame(&self, instruction: &Instruction, fault: Fault, shown: usize) -> Fault {
        let Some(command) = instruction.command().filter(|_| self.mode != Mode::Trial) else {
            return fault;
        };
        let arguments = &self.state.stack[self.state.stack.len() - shown..];
        fault.at(|| Site {
            command: command.word.name,
            span: instruction.span.clone(),
            arguments: arguments.iter().map(describe).collect(),
        })
    }
}

fn describe(argument: &Value) -> String {
    match argument {
        Value::List(list) if list.len() > SHOWN_ITEMS => format!("a list of {} items", list.len()),
        Value::Long(text) if text.as_bytes().len() > 256 => {
            format!("a string of {} characters", text.length())
        }
        _ => argument.abridged(40),
    }
}
