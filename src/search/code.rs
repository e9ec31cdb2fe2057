//! Small helpers that make and examine a candidate's code.

use std::rc::Rc;

use crate::commands;
use crate::machine::{Action, Body, Command, Instruction};
use crate::program::{Program, Spelling};

pub fn compile(bytes: &[u8]) -> Option<Program> {
    Program::compile(bytes, Spelling::Bytes).ok()
}

pub fn uses(body: &Body, is_wanted: fn(&Command) -> bool) -> bool {
    body.instructions.iter().any(|each| match &each.action {
        Action::Push(_) => false,
        Action::Call(call) => {
            is_wanted(call.command) || call.operands.iter().any(|body| uses(body, is_wanted))
        }
    })
}

/// The commands that new code may use. A random command could pass by luck, and recursion would
/// make each piece depend on all the others.
pub fn usable(alphabet: &[u8]) -> Vec<&'static Command> {
    let mut commands = commands::all();
    commands.retain(|command| {
        let bytes = command.word.code.bytes();
        let is_spelt = bytes.iter().all(|byte| alphabet.contains(byte));
        is_spelt && !command.random && !command.is_recursion()
    });
    commands
}

pub fn call(command: &'static Command, operands: Vec<Rc<Body>>) -> Instruction {
    Instruction::new(Action::call(command, operands), 0..0)
}

/// Counts the bytes that are not ASCII. The commonest commands have ASCII glyphs, so of two
/// programs the one with the lower count is more likely to be wanted.
pub fn rarity(bytes: &[u8]) -> usize {
    bytes.iter().filter(|b| !b.is_ascii_graphic()).count()
}
