//! Tells, without running it, that a last piece cannot pass a case.
//!
//! These are the dearest candidates, as many are loops that never end.

use crate::judge::Check;
use crate::machine::{Body, Call, Gives, Op, State};
use crate::value::Value;

/// Whether code is sure neither to print nor to leave early.
fn is_quiet(body: &Body) -> bool {
    use Op::{Index, Input, Item, Load, NextInput, Store};
    let mut calls = body.instructions.iter().filter_map(|each| each.call());
    calls.all(
        |Call {
             command, operands, ..
         }| {
            let is_known = matches!(
                command.op,
                Item(_) | Index | Input(_) | NextInput | Load | Store
            );
            let is_plain = is_known || command.is_function() || command.shuffle().is_some();
            is_plain || !operands.is_empty() && operands.iter().all(|body| is_quiet(body))
        },
    )
}

/// Whether a `while` can only take values from the stack. Blocks' effects are not exact.
fn leaves_nothing(call: &Call) -> bool {
    let is_flat = |body: &Body| {
        let mut calls = body.instructions.iter().filter_map(|each| each.call());
        calls.all(|call| call.operands.is_empty())
    };
    matches!((call.command.op, &call.operands[..]), (Op::While, [test, body])
        if test.effect.gives <= 1 && body.effect.gives == 0 && is_flat(test) && is_flat(body))
}

pub fn is_hopeless(call: &Call, state: &State, check: &Check) -> bool {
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
    is_wrong && call.operands.iter().all(|body| is_quiet(body))
}
