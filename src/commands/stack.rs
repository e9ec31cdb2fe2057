//! The stack, the inputs, the registers and printing.

use crate::machine::{Command, Machine, Op, Overload, Owner, Run};
use crate::value::{Fault, Result, Value};

command! { ":" "dup" op(Dup);
    also "duplicate, duplicate top of stack, copy, clone, self, ⍨";
    "a" Shuffle(&[0, 0]), "copy the top", "1 dup" => "1 1";
}
command! { "$" "swap" op(Swap);
    also "exchange, flip arguments, commute, swap top two, reverse arguments, ⍨";
    "aa" Shuffle(&[1, 0]), "swap the top two", "1 2 swap" => "2 1";
}
command! { "x" "pop" op(Pop);
    also "discard, drop top of stack, remove top, delete top, throw away, pop stack";
    "a" Shuffle(&[]), "discard the top", "1 2 pop" => "1";
}
command! { "Œ" "over" op(Over);
    also "copy second, peek, pick";
    "aa" Shuffle(&[0, 1, 0]), "copy the second to the top", "1 2 over" => "1 2 1";
}
command! { "Я" "rot";
    also "rotate stack, roll, triple swap, rotate top three, shift stack";
    "aaa" Shuffle(&[1, 2, 0]), "bring the third to the top", "1 2 3 rot" => "2 3 1";
}
command! { "Ξ" "triplicate";
    also "triple, three copies, dup twice";
    "a" Shuffle(&[0, 0, 0]), "copy the top twice", "1 triplicate" => "1 1 1";
}

command! { "Ш" "gather" does(Traits::UNEVEN);
    also "wrap stack, stack to list, collect stack, all inputs, all arguments, argv, read all lines, whole stack";
    "" Stack(1, gather), "wrap the whole stack in a list, or all the inputs if it is empty", "1 2 3 gather" => "[1, 2, 3]";
}
fn gather(machine: &mut Machine) -> Result<()> {
    if !machine.stack().is_empty() {
        return machine.gather();
    }
    let inputs = Value::try_collect((0..machine.inputs.count()?).map(|place| machine.input(place)));
    push(machine, inputs)
}

command! { "X" "spill" op(Spill) spills();
    also "dump, unpack, splat, spread, unwrap, list to stack, push all items, destructure";
    "d" Stack(1, spill), "push each item onto the stack", "[1 2] spill" => "1 2";
}
fn spill(machine: &mut Machine) -> Result<()> {
    let sequence = machine.pop()?;
    machine.push_items(&sequence)
}

command! { "I" "input" op(NextInput);
    also "read, read line, stdin, next input, getline, ⎕";
    "" Stack(1, |m| m.next_input().map(|input| m.push(input))), "the next input", "input input" => "7 8";
}
command! { "○" "first-input" op(Input(0));
    also "left argument, first argument, input 1, ⍺";
    "" Stack(1, |m| input(m, 0)), "the first input", "first-input" => "7";
}
command! { "●" "second-input" op(Input(1));
    also "right argument, second argument, input 2, ⍵";
    "" Stack(1, |m| input(m, 1)), "the second input", "second-input" => "8";
}
command! { "#○" "third-input" op(Input(2));
    also "third argument, input 3";
    "" Stack(1, |m| input(m, 2)), "the third input", "third-input" => "9";
}
fn input(machine: &mut Machine, position: usize) -> Result<()> {
    let input = machine.input(position);
    push(machine, input)
}

command! { "£" "store" op(Store);
    also "save, set register, store variable, put, assign register";
    "a" Stack(0, |m| m.pop().map(|top| m.state.register = top)), "move the top to the register", "5 store load load" => "5 5";
}
command! { "ъ" "remember" op(Remember);
    also "copy to register, save without popping, tee";
    "a" Stack(1, remember), "copy the top to the register", "5 remember inc load" => "6 5";
}
fn remember(machine: &mut Machine) -> Result<()> {
    machine.state.register = machine.pop()?;
    push(machine, Ok(machine.state.register.clone()))
}
command! { "¥" "load" op(Load);
    also "recall, get register, retrieve, restore, push register, load variable";
    "" Stack(1, |m| push(m, Ok(m.state.register.clone()))), "the register, which starts as 0", "load" => "0";
}

command! { "#►" "store-at" op(StoreAt(Owner::Number));
    also "set numbered register, global array, poke, memory";
    "an" Stack(0, |m| store_at(m, Owner::Number)), "move a value to the register of this number; names in words use it", "5 1 store-at 1 load-at" => "5";
}

fn store_at(machine: &mut Machine, owner: Owner) -> Result<()> {
    let (number, value) = (register_number(machine)?, machine.pop()?);
    machine.state.own(number, owner).set(value);
    Ok(())
}

command! { "#◄" "load-at" op(LoadAt(Owner::Number));
    also "get numbered register, global array, peek, memory";
    "n" Stack(1, |m| load_at(m, Owner::Number)), "the register of this number, which starts as 0", "9 load-at" => "0";
}

fn load_at(machine: &mut Machine, reader: Owner) -> Result<()> {
    let number = register_number(machine)?;
    if !machine.state.clashes(number, reader) {
        let value = machine.state.numbered.get(number).cloned();
        return push(machine, Ok(value.unwrap_or(Value::Int(0))));
    }
    let clash = match reader {
        Owner::Name => "this name has it, and `store-at` has overwritten it",
        Owner::Number => "it holds the value of a name",
    };
    Err(Fault::invalid(format!(
        "a name clashes with a computed number in register {number}: {clash}"
    )))
}

/// What a name runs in place of `store-at` or `load-at`, so that a clash with those is noticed.
pub(super) fn for_name(command: &'static Command) -> &'static Command {
    const fn row(glyphs: &str, name: &'static str, overloads: &'static [Overload]) -> Command {
        Command::new(glyphs, name, (module_path!(), line!()), overloads)
    }
    const SET: Run = Run::Stack(0, |m| store_at(m, Owner::Name));
    const GET: Run = Run::Stack(1, |m| load_at(m, Owner::Name));
    static ROWS: [Command; 2] = [
        row(
            "#►",
            "store-at",
            &[Overload::new("an", SET, "move a value to a name", ("", ""))],
        )
        .op(Op::StoreAt(Owner::Name)),
        row(
            "#◄",
            "load-at",
            &[Overload::new("n", GET, "the value of a name", ("", ""))],
        )
        .op(Op::LoadAt(Owner::Name)),
    ];
    ROWS.iter()
        .find(|it| it.word == command.word)
        .unwrap_or(command)
}

fn register_number(machine: &mut Machine) -> Result<usize> {
    let top = machine.pop()?;
    match top.count()? {
        number @ ..256 if !top.is_negative() => Ok(number),
        _ => Err(Fault::invalid("registers are numbered from 0 to 255")),
    }
}

command! { "P" "print" does(Traits::PRINTS);
    also "println, puts, output, display, show, echo, say, print line, stdout, putStrLn, ⎕←, print with newline";
    "a" Stack(0, |m| write(m, "\n")), "print with a newline", "1 print 2 print" => "1\n2\n";
}
command! { "þ" "write" does(Traits::PRINTS);
    also "print without newline, output without newline, putStr, putchar, no trailing newline";
    "a" Stack(0, |m| write(m, "")), "print with no newline", "1 write 2 write" => "12";
}
fn write(machine: &mut Machine, ending: &str) -> Result<()> {
    let top = machine.pop()?;
    machine.write(&top, ending)
}

pub(super) fn push(machine: &mut Machine, result: Result<Value>) -> Result<()> {
    result.map(|value| machine.push(value))
}
