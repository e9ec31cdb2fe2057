//! The stack, the inputs, the registers and printing.

use crate::machine::Machine;
use crate::value::{Fault, Result, Value};

command! { ":" "dup" op(Dup);
    "a" Shuffle(&[0, 0]), "copy the top", "1 dup" => "1 1";
}
command! { "$" "swap" op(Swap);
    "aa" Shuffle(&[1, 0]), "swap the top two", "1 2 swap" => "2 1";
}
command! { "x" "pop" op(Pop);
    "a" Shuffle(&[]), "discard the top", "1 2 pop" => "1";
}
command! { "Œ" "over" op(Over);
    "aa" Shuffle(&[0, 1, 0]), "copy the second to the top", "1 2 over" => "1 2 1";
}
command! { "Я" "rot";
    "aaa" Shuffle(&[1, 2, 0]), "bring the third to the top", "1 2 3 rot" => "2 3 1";
}
command! { "Ξ" "triplicate";
    "a" Shuffle(&[0, 0, 0]), "copy the top twice", "1 triplicate" => "1 1 1";
}

command! { "Ш" "gather";
    "" Stack(1, gather), "wrap the whole stack in a list, or all the inputs if it is empty", "1 2 3 gather" => "[1, 2, 3]";
}
fn gather(machine: &mut Machine) -> Result<()> {
    if !machine.stack().is_empty() {
        return machine.gather();
    }
    let inputs = Value::try_collect((0..machine.inputs.count()?).map(|place| machine.input(place)));
    push(machine, inputs)
}

command! { "X" "spill" spills();
    "d" Stack(1, spill), "push each item onto the stack", "[1 2] spill" => "1 2";
}
fn spill(machine: &mut Machine) -> Result<()> {
    let sequence = machine.pop()?;
    machine.push_copies(&sequence.items()?)
}

command! { "I" "input" op(NextInput);
    "" Stack(1, |m| m.next_input().map(|input| m.push(input))), "the next input", "input input" => "7 8";
}
command! { "○" "first-input" op(Input(0));
    "" Stack(1, |m| input(m, 0)), "the first input", "first-input" => "7";
}
command! { "●" "second-input" op(Input(1));
    "" Stack(1, |m| input(m, 1)), "the second input", "second-input" => "8";
}
command! { "#○" "third-input" op(Input(2));
    "" Stack(1, |m| input(m, 2)), "the third input", "third-input" => "9";
}
fn input(machine: &mut Machine, position: usize) -> Result<()> {
    let input = machine.input(position);
    push(machine, input)
}

command! { "£" "store" op(Store);
    "a" Stack(0, |m| m.pop().map(|top| m.state.register = top)), "move the top to the register", "5 store load load" => "5 5";
}
command! { "ъ" "remember" sees_register();
    "a" Stack(1, remember), "copy the top to the register", "5 remember inc load" => "6 5";
}
fn remember(machine: &mut Machine) -> Result<()> {
    machine.state.register = machine.pop()?;
    push(machine, Ok(machine.state.register.clone()))
}
command! { "¥" "load" op(Load);
    "" Stack(1, |m| push(m, Ok(m.state.register.clone()))), "the register, which starts as 0", "load" => "0";
}

command! { "#►" "store-at";
    "an" Stack(0, store_at), "move a value to the register of this number; names in words use it", "5 1 store-at 1 load-at" => "5";
}
fn store_at(machine: &mut Machine) -> Result<()> {
    let (number, value) = (register_number(machine)?, machine.pop()?);
    let numbered = &mut machine.state.numbered;
    numbered.resize(numbered.len().max(number + 1), Value::Int(0));
    numbered[number] = value;
    Ok(())
}
command! { "#◄" "load-at";
    "n" Stack(1, load_at), "the register of this number, which starts as 0", "9 load-at" => "0";
}
fn load_at(machine: &mut Machine) -> Result<()> {
    let number = register_number(machine)?;
    let value = machine.state.numbered.get(number).cloned();
    push(machine, Ok(value.unwrap_or(Value::Int(0))))
}
fn register_number(machine: &mut Machine) -> Result<usize> {
    let top = machine.pop()?;
    match top.count()? {
        number @ ..256 if !top.is_negative() => Ok(number),
        _ => Err(Fault::invalid("registers are numbered from 0 to 255")),
    }
}

command! { "P" "print";
    "a" Stack(0, |m| write(m, "\n")), "print with a newline", "1 print 2 print" => "1\n2\n";
}
command! { "þ" "write";
    "a" Stack(0, |m| write(m, "")), "print with no newline", "1 write 2 write" => "12";
}
fn write(machine: &mut Machine, ending: &str) -> Result<()> {
    let top = machine.pop()?;
    machine.write(&top, ending)
}

pub(super) fn push(machine: &mut Machine, result: Result<Value>) -> Result<()> {
    result.map(|value| machine.push(value))
}
