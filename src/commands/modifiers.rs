//! Modifiers, which take the next command, modified command or block as an operand.

use itertools::Itertools;

use super::stack::push;
use crate::machine::{Body, Effect, Machine, Operands, looping_items};
use crate::value::{List, Result, Value, meter};

const ONE_TO_ONE: fn(&[Effect]) -> Effect = |_| Effect::new(1, 1);
const TWO_TO_ONE: fn(&[Effect]) -> Effect = |_| Effect::new(2, 1);

/// As many arguments as the hungriest operand takes, and at least one.
fn arity(operands: impl IntoIterator<Item = Effect>) -> usize {
    operands
        .into_iter()
        .fold(1, |most, each| most.max(each.takes))
}

fn to_one(operands: &[Effect]) -> Effect {
    Effect::new(arity(operands.iter().copied()), 1)
}

fn pop_arguments(machine: &mut Machine, operands: &Operands) -> Result<Vec<Value>> {
    machine.pop_several(arity(operands.iter().map(|body| body.effect)))
}

fn copies(values: &[Value]) -> Result<Vec<Value>> {
    meter::spend(values.len() / 4).map(|()| values.to_vec())
}

command! { "e" "each";
    "" Modifier(1, to_one, |m, f| each(m, f, |_| 0)), "apply to each item of the left argument; a number is 1 to n", "[1 2] 9 each pair" => "[[1, 9], [2, 9]]";
}
command! { "E" "each-right";
    "" Modifier(1, to_one, |m, f| each(m, f, |last| last)), "apply to each item of the right argument; a number is 1 to n", "9 [1 2] each-right pair" => "[[9, 1], [9, 2]]";
}
fn each(machine: &mut Machine, operand: &Operands, place: fn(usize) -> usize) -> Result<()> {
    let arguments = pop_arguments(machine, operand)?;
    let place = place(arguments.len() - 1);
    let results = looping_items(&arguments[place])?.map(|item| match (&arguments[..], place) {
        ([_], _) => machine.apply(&operand[0], [item]),
        ([_, right], 0) => machine.apply(&operand[0], [item, right.clone()]),
        ([left, _], _) => machine.apply(&operand[0], [left.clone(), item]),
        _ => {
            let mut arguments = copies(&arguments)?;
            arguments[place] = item;
            machine.apply(&operand[0], arguments)
        }
    });
    let results = Value::try_collect(results);
    push(machine, results)
}

command! { "\\" "fold";
    "r" Modifier(1, ONE_TO_ONE, fold), "combine the items from the left; no items give 0", "[10 2 3] fold sub" => "5";
}
fn fold(machine: &mut Machine, operand: &Operands) -> Result<()> {
    let sequence = machine.pop()?;
    let mut items = looping_items(&sequence)?;
    let first = items.next().unwrap_or_else(|| sequence.blank());
    let result = items.try_fold(first, |sum, item| machine.apply(&operand[0], [sum, item]));
    push(machine, result)
}

command! { "ς" "scan";
    "r" Modifier(1, ONE_TO_ONE, scan), "fold, keeping every step", "4 scan mul" => "[1, 2, 6, 24]";
}
fn scan(machine: &mut Machine, operand: &Operands) -> Result<()> {
    let sequence = machine.pop()?;
    let items = looping_items(&sequence)?;
    let mut steps = List::with_capacity(items.len())?;
    for item in items {
        steps.push(match steps.items().last() {
            Some(sum) => machine.apply(&operand[0], [sum.clone(), item])?,
            None => item,
        })?;
    }
    push(machine, Ok(steps.into()))
}

command! { "∂" "pairs";
    "r" Modifier(1, ONE_TO_ONE, pairs), "apply to each two adjacent items", "[1 2 4] pairs add" => "[3, 6]";
}
fn pairs(machine: &mut Machine, operand: &Operands) -> Result<()> {
    let sequence = machine.pop()?;
    let pairs = looping_items(&sequence)?.tuple_windows();
    let results = Value::try_collect(pairs.map(|(a, b)| machine.apply(&operand[0], [a, b])));
    push(machine, results)
}

command! { "┼" "table";
    "rr" Modifier(1, TWO_TO_ONE, table), "apply to every left item with every right item: the outer product", "2 3 table mul" => "[[1, 2, 3], [2, 4, 6]]";
}
fn table(machine: &mut Machine, operand: &Operands) -> Result<()> {
    let (rights, lefts) = (machine.pop()?, machine.pop()?);
    let rows = Value::try_collect(looping_items(&lefts)?.map(|left| {
        let row = looping_items(&rights)?;
        Value::try_collect(row.map(|right| machine.apply(&operand[0], [left.clone(), right])))
    }));
    push(machine, rows)
}

command! { "ζ" "zip-with";
    "rr" Modifier(1, TWO_TO_ONE, zip_with), "apply to matching items, keeping the longer tail", "[1 2 3] [4 5] zip-with concat" => "[14, 25, 3]";
}
fn zip_with(machine: &mut Machine, operand: &Operands) -> Result<()> {
    let listed = |sequence: Value| Value::collect(looping_items(&sequence)?)?.into_items();
    let (rights, lefts) = (listed(machine.pop()?)?, listed(machine.pop()?)?);
    let combine = |a: &Value, b: &Value| machine.apply(&operand[0], [a.clone(), b.clone()]);
    let results = Value::zip_with(&lefts, &rights, combine);
    push(machine, results)
}

/// Runs an operand on the current stack, on copies of as many of the last values as it takes.
fn run_on(machine: &mut Machine, operand: &Body, values: &[Value]) -> Result<()> {
    machine.push_several(copies(&values[values.len() - operand.effect.takes..])?)?;
    machine.run(operand)
}

command! { "~" "keep";
    "" Modifier(1, |f| Effect::new(f[0].takes, f[0].takes.saturating_add(f[0].gives)), keep), "apply, keeping the arguments beneath the result", "5 2 keep sub" => "5 2 3";
}
fn keep(machine: &mut Machine, operand: &Operands) -> Result<()> {
    let arguments = machine.pop_several(operand[0].effect.takes)?;
    machine.push_several(copies(&arguments)?)?;
    run_on(machine, &operand[0], &arguments)
}

command! { "Ψ" "both";
    "" Modifier(2, |f| Effect::new(to_one(f).takes, f[0].gives.saturating_add(f[1].gives)), both), "apply two operands to the same arguments", "5 2 both add sub" => "7 3";
}
fn both(machine: &mut Machine, operands: &Operands) -> Result<()> {
    let arguments = pop_arguments(machine, operands)?;
    (operands.iter()).try_for_each(|operand| run_on(machine, operand, &arguments))
}

command! { "ψ" "both-pair";
    "" Modifier(2, to_one, both_pair), "as `both`, and pair the results", "5 2 both-pair add sub" => "[7, 3]";
}
fn both_pair(machine: &mut Machine, operands: &Operands) -> Result<()> {
    let arguments = pop_arguments(machine, operands)?;
    let results = operands
        .iter()
        .map(|operand| machine.apply(operand, copies(&arguments)?));
    let results = Value::try_collect(results);
    push(machine, results)
}

command! { "€" "twice";
    "" Modifier(1, |f| Effect::new(f[0].takes.saturating_mul(2), f[0].gives.saturating_mul(2)), twice), "apply to two sets of arguments, one after the other", "3 4 twice square" => "9 16";
}
fn twice(machine: &mut Machine, operand: &Operands) -> Result<()> {
    let takes = operand[0].effect.takes;
    let arguments = machine.pop_several(takes.saturating_mul(2))?;
    run_on(machine, &operand[0], &arguments[..takes])?;
    run_on(machine, &operand[0], &arguments)
}

command! { "╨" "dip";
    "" Modifier(1, |f| Effect::new(1, 0).then(f[0]).then(Effect::new(0, 1)), dip), "apply beneath the top", "3 4 dip square" => "9 4";
}
fn dip(machine: &mut Machine, operand: &Operands) -> Result<()> {
    machine.fill(operand[0].effect.takes.saturating_add(1))?;
    let top = machine.pop()?;
    let result = machine.run(&operand[0]);
    machine.push(top);
    result
}

command! { "‰" "when";
    "a" Modifier(1, |f| Effect::new(1, 0).then(f[0]), when), "pop a condition, and apply only if it is true", "3 1 when negate 4 0 when negate" => "-3 4";
}
fn when(machine: &mut Machine, operand: &Operands) -> Result<()> {
    match machine.pop()?.is_truthy() {
        true => machine.run(&operand[0]),
        false => Ok(()),
    }
}

command! { "◊" "unchanged";
    "" Modifier(1, to_one, unchanged), "whether it is left as it was: is sorted, is a palindrome", "\"noon\" unchanged reverse" => "1";
}
fn unchanged(machine: &mut Machine, operand: &Operands) -> Result<()> {
    let arguments = pop_arguments(machine, operand)?;
    let before = arguments[0].clone();
    let after = machine.apply(&operand[0], arguments)?;
    push(machine, after.visit().map(|()| (before == after).into()))
}
