//! Guesses at which last pieces cannot give the answer. They only change the order of the work.

use std::mem::{Discriminant, discriminant};

use super::grammar::{Draft, Grammar, Next, Piece, call};
use super::prefixes::Prefix;
use super::trials::Trials;
use crate::machine::{Action, Body, Command, Effect, Instruction, Op};
use crate::syntax::Shape;
use crate::value::Value;

/// A value's kind, which all numbers share, and its length if it is a list.
type Outline = (Option<Discriminant<Value>>, Option<usize>);

fn outline(value: &Value) -> Outline {
    let kind = (!value.is_number()).then(|| discriminant(value));
    (kind, value.as_list().map(<[Value]>::len))
}

/// For the first case. `None` if any kind may do, as when only truth matters.
fn expected(trials: &Trials) -> Option<Outline> {
    let check = trials.check(0);
    let value = Value::from_input(&check.expected);
    let is_loose = [0, 1].iter().any(|&n| check.accepts_value(&Value::Int(n)));
    (!is_loose || value.is_number()).then(|| outline(&value))
}

/// What the prefix and this code give on the first case, if they end well.
fn result(code: &Instruction, trials: &mut Trials) -> Option<Outline> {
    let (ran, machine) = trials.watch(0, code)?;
    // Any block can print, but only `for` is there to.
    let is_for = code.command().is_some_and(|it| matches!(it.op, Op::For));
    match machine.state.printed {
        true => is_for.then(|| outline(&Value::from(""))),
        false => ran.ok().and(machine.stack().last().map(outline)),
    }
}

/// Drops the pieces that give a wrong kind of value after some prefixes, and the right after none.
pub fn keep_likely(pieces: &mut Vec<Piece>, prefixes: &[Prefix], trials: &mut Trials) {
    pieces.retain(|piece| match &piece.instruction.action {
        Action::Push(_) => true,
        Action::Call(call) => {
            let first = call.operands.first();
            !is_endless(call.command) && first.is_none_or(|body| !body.instructions.is_empty())
        }
    });
    let Some((kind, _)) = expected(trials) else {
        return;
    };
    let mut is_right = vec![None; pieces.len()];
    for prefix in prefixes {
        prefix.start(trials);
        for (piece, is_right) in pieces.iter().zip(&mut is_right) {
            if *is_right != Some(true) {
                let given = result(&piece.instruction, trials);
                *is_right = given.map(|given| given.0 == kind).or(*is_right);
            }
        }
    }
    let mut is_right = is_right.into_iter();
    pieces.retain(|_| is_right.next().flatten() != Some(false));
}

/// With the few bytes in reach, a `while` does little but use up its budget.
fn is_endless(command: &Command) -> bool {
    matches!(command.op, Op::While)
}

/// Whether a block or modifier, with one-byte operands, can leave one value shaped like the answer.
pub fn can_answer(
    command: &'static Command,
    prefix: &Prefix,
    grammar: &Grammar,
    trials: &mut Trials,
) -> bool {
    let count = match command.word.shape {
        Shape::Modifier(count) => count,
        _ => 0,
    };
    let is_wasteful = match count {
        1.. => command.effect(&vec![Effect::new(1, 1); count]).gives > 1,
        _ if command.has_own_stack() => command.takes == 0 && !prefix.bytes.as_slice().is_empty(),
        _ => is_endless(command),
    };
    let Some((kind, length)) = expected(trials).filter(|_| !is_wasteful) else {
        return !is_wasteful;
    };
    let results = grammar.kept(1, Next::Inner).iter().filter_map(|piece| {
        let mut draft = Draft::default();
        draft.instructions.push(piece.instruction.clone());
        let body = Some(Body::new(draft.instructions.clone())).filter(|body| !body.may_break)?;
        let code = match count {
            0 => draft.in_block(command),
            _ => call(command, vec![body; count]),
        };
        result(&code, trials)
    });
    // Where the operand has no say in the length, that must be right too.
    let mut lengths = results.filter(|given| given.0 == kind).map(|given| given.1);
    let first = lengths.next();
    first.is_some_and(|first| first == length || lengths.any(|other| other != first))
}
