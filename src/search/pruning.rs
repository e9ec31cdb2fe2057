//! Tells, without running it, that a last piece cannot pass a case.
//!
//! The candidates that this rules out are the slowest, as many are loops that never end.

use crate::judge::Check;
use crate::machine::{Body, Call, Gives, Op, State, Traits};
use crate::value::Value;

/// Code with one of these traits may print or leave early, so its result need not be the answer.
const SIDE_EFFECTS: Traits = Traits::PRINTS.with(Traits::BREAKS).with(Traits::CALLS);

/// Whether this is a `while` that can only take values from the stack. Its parts must hold no
/// blocks, as a block's declared effect is not exact.
fn leaves_nothing(call: &Call) -> bool {
    let is_flat = |body: &Body| {
        let mut calls = body.instructions.iter().filter_map(|each| each.call());
        calls.all(|call| call.operands.is_empty())
    };
    matches!((call.command.op, &call.operands[..]), (Op::While, [test, body])
        if test.effect.gives <= 1 && body.effect.gives == 0 && is_flat(test) && is_flat(body))
}

pub fn cannot_pass(call: &Call, state: &State, check: &Check) -> bool {
    let inputs = &check.inputs;
    let top = || state.stack.last().or_else(|| inputs.get(state.cursor));
    let is_wrong = match call.command.gives() {
        _ if state.printed => false,
        Gives::AList => !check.may_accept_a_list(),
        Gives::ItsItems => {
            top().is_some_and(|it| it.as_text().is_none()) && !check.may_accept_a_list()
        }
        Gives::ANumber => !check.may_accept_a_number(),
        Gives::Anything => {
            let is_right = |value: &Value| check.accepts_value(value);
            leaves_nothing(call)
                && !inputs.is_empty()
                && !state.stack.iter().chain(inputs).any(is_right)
        }
    };
    is_wrong
        && !call
            .operands
            .iter()
            .any(|body| body.traits.has_any(SIDE_EFFECTS))
}
