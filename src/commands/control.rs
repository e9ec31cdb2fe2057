//! Branches and loops on the current stack, and recursion.

use std::rc::Rc;

use super::VOCABULARY;
use super::lower::lower;
use super::stack::push;
use crate::machine::{Body, Call, Effect, Machine, Next};
use crate::syntax::{self, byte_lexer, code_page};
use crate::value::meter::{self, Charge};
use crate::value::{Cause, Fault, Result, Value};

const POP: Effect = Effect::new(1, 0);

command! { "?" "if" op(If);
    also "conditional, branch, ternary, if else, if statement, then, condition, switch, elif";
    "a" Control(Some("else"), branch_effect, branch), "run the block if the top is true, or else the part after `else`", "0 if 1 else 2 end" => "2";
}
fn branch(machine: &mut Machine, _: &Call) -> Result<Next> {
    Ok(Next::Run(usize::from(!machine.pop_truth()?), None))
}

fn branch_effect(parts: &[Effect]) -> Effect {
    POP.then(parts[0].reaching(parts[1].takes))
}

command! { "O" "for" op(For);
    also "for loop, for each, foreach, loop, repeat n times, do n times, times, iterate over";
    "r" Control(None, |parts| POP.then(parts[0]), |m, _| Ok(Next::For(m.pop_items()?.0))), "run the block once for each item, pushing nothing", "0 4 for item add end" => "10";
}

command! { "W" "while" op(While);
    also "while loop, loop, until, do while, infinite loop, loop forever, repeat until, repeat while";
    "" Control(Some("do"), while_effect, |_, _| Ok(Next::While { pushes_count: false })), "run the block; while it leaves true, run the part after `do` and start again", "1 while dup 9 less do double end" => "16";
}
command! { "#i" "count-while" op(Open(Form::CountWhile));
    also "count iterations, count steps, number of steps until, loop counter";
    "" Control(Some("do"), |parts| while_effect(parts).then(Effect::new(0, 1)), |_, _| Ok(Next::While { pushes_count: true })), "as `while`, and then push how often the block left true", "20 count-while dup is-even do halve end" => "5 2";
}

fn while_effect(parts: &[Effect]) -> Effect {
    let test = parts[0].then(POP);
    test.then(parts[1]).then(test)
}

command! { "■" "break" op(Break);
    also "exit, quit, halt, stop, return, terminate, leave loop, exit loop, end program, early return";
    "" Stack(0, |_| Err(Cause::Break.into())), "leave the innermost loop, or else the function or program", "5 for item break end" => "1";
}

command! { "n" "item" op(Item(0));
    also "current item, loop variable, context variable, loop value, it";
    "" Stack(1, |m| item(m, 0)), "the innermost loop's item, or else the first input", "2 for item end" => "1 2";
}
command! { "η" "outer-item" op(Item(1));
    also "outer loop variable, parent context, nested loop";
    "" Stack(1, |m| item(m, 1)), "the enclosing loop's item, or else the first input", "\"a\" for 2 for outer-item end end" => "\"a\" \"a\"";
}
fn item(machine: &mut Machine, outwards: usize) -> Result<()> {
    let item = machine.item(outwards);
    push(machine, item)
}

command! { "i" "index" op(Index);
    also "loop index, loop counter, iteration number, current index, counter";
    "" Stack(1, |m| push(m, Ok(m.index().into()))), "the innermost loop's pass, counted from 0", "\"ab\" for index end" => "0 1";
}

command! { "ß" "recurse";
    also "recursion, recursive call, call self, this link, ∇";
    "a" Recursion, "run the program or `function` again, with this as its first input", "5 function if item dec recurse item mul else 1 end end" => "120";
}
command! { "#ß" "recurse-two";
    also "recursion with two arguments, dyadic recursion";
    "aa" Recursion, "as `recurse`, with these as its first two inputs", "12 function second-input if second-input first-input second-input mod recurse-two end end" => "4";
}
command! { "#ƒ" "function" op(Open(Form::Function));
    also "lambda, def, define function, subroutine, procedure, link, dfn, anonymous function, call";
    "a" Block(|_, _| Ok(Next::Function { takes: 1 })), "run the block as a program of its own, with this as its first input", "3 function input first-input mul end" => "9";
}

command! { "#э" "run" spills() does(Traits::SEES_REGISTER);
    also "exec, execute, eval code, run string as code, interpret, ⍎";
    "s" Compile(compile), "run as Antgolf in glyphs, on this stack and under the same limits", r#"3 "D)" run"# => "7";
}
fn compile(text: &Value) -> Result<Rc<Body>> {
    /// Compiling cannot be stopped midway.
    const MOST_GLYPHS: usize = 4096;
    let text = text.string()?;
    if text.length() > MOST_GLYPHS {
        return Err(Fault::invalid(format!("runs at most {MOST_GLYPHS} glyphs")));
    }
    meter::spend(64 + 16 * text.length())?;
    let _scratch = Charge::of(text.length(), 512)?;
    let tree = code_page::from_glyphs(&text)
        .and_then(|bytes| syntax::nodes(&syntax::parse(byte_lexer::lex(&bytes, &VOCABULARY))));
    let body = tree.and_then(|tree| lower(&tree));
    body.map_err(|errors| Fault::invalid(format!("the text is no program: {}", errors[0])))
}
