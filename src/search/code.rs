//! Questions about a candidate's code.

use crate::machine::{Action, Body, Command};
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
