//! Branches and loops on the current stack, and recursion.

use super::stack::push;
use crate::machine::{Effect, Machine, Operands, looping_items, stopping_at_break};
use crate::value::{Cause, Result};

const POP: Effect = Effect::new(1, 0);

command! { "?" "if" fast(If);
    "a" Control(Some("else"), branch_effect, branch), "run the block if the top is true, or else the part after `else`", "0 if 1 else 2 end" => "2";
}
fn branch(machine: &mut Machine, parts: &Operands) -> Result<()> {
    let is_false = !machine.pop()?.is_truthy();
    machine.run(&parts[usize::from(is_false)])
}

fn branch_effect(parts: &[Effect]) -> Effect {
    POP.then(parts[0].reaching(parts[1].takes))
}

command! { "O" "for" fast(For);
    "r" Control(None, |parts| POP.then(parts[0]), for_each), "run the block once for each item, pushing nothing", "0 4 for item add end" => "10";
}
fn for_each(machine: &mut Machine, parts: &Operands) -> Result<()> {
    let sequence = machine.pop()?;
    let mut passes = looping_items(&sequence)?.enumerate();
    stopping_at_break(passes.try_for_each(|(index, item)| {
        machine.in_pass(Some(item), index, |machine| machine.run(&parts[0]))
    }))
}

command! { "W" "while" fast(While);
    "" Control(Some("do"), while_effect, repeat_while), "run the block; while it leaves true, run the part after `do` and start again", "1 while dup 9 less do double end" => "16";
}
fn repeat_while(machine: &mut Machine, parts: &Operands) -> Result<()> {
    stopping_at_break((0..usize::MAX).try_for_each(|index| {
        machine.in_pass(None, index, |machine| {
            machine.run(&parts[0])?;
            match machine.pop()?.is_truthy() {
                true => machine.run(&parts[1]),
                false => Err(Cause::Break.into()),
            }
        })
    }))
}

fn while_effect(parts: &[Effect]) -> Effect {
    let test = parts[0].then(POP);
    test.then(parts[1]).then(test)
}

command! { "■" "break" fast(Break);
    "" Stack(0, |_| Err(Cause::Break.into())), "leave the innermost loop, or else the function or program", "5 for item break end" => "1";
}

command! { "n" "item" fast(Item(0));
    "" Stack(1, |m| item(m, 0)), "the innermost loop's item, or else the first input", "2 for item end" => "1 2";
}
command! { "η" "outer-item" fast(Item(1));
    "" Stack(1, |m| item(m, 1)), "the enclosing loop's item, or else the first input", "\"a\" for 2 for outer-item end end" => "\"a\" \"a\"";
}
fn item(machine: &mut Machine, outwards: usize) -> Result<()> {
    let item = machine.item(outwards);
    push(machine, item)
}

command! { "i" "index" fast(Index);
    "" Stack(1, |m| push(m, Ok(m.index().into()))), "the innermost loop's pass, counted from 0", "\"ab\" for index end" => "0 1";
}

command! { "ß" "recurse";
    "a" Stack(1, |m| call(m, &[], 1)), "run the program or `function` again, with this as its first input", "5 function if item dec recurse item mul else 1 end end" => "120";
}
command! { "#ß" "recurse-two";
    "aa" Stack(1, |m| call(m, &[], 2)), "as `recurse`, with these as its first two inputs", "12 function second-input if second-input first-input second-input mod recurse-two end end" => "4";
}
command! { "#ƒ" "function";
    "a" Block(|m, body| call(m, body, 1)), "run the block as a program of its own, with this as its first input", "3 function input first-input mul end" => "9";
}
fn call(machine: &mut Machine, body: &Operands, count: usize) -> Result<()> {
    let second = (count > 1).then(|| machine.pop()).transpose()?;
    let arguments = [Some(machine.pop()?), second];
    let result = machine.call_function(body.first(), arguments);
    push(machine, result)
}
