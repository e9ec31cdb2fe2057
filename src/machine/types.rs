//! The types that hold one another: a machine runs bodies of commands, whose functions take the
//! machine and give bodies back. Each type's methods are in the file for its job.

use std::cell::OnceCell;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::frames::{Function, Outer, Pass};
use super::loops::{Driver, Loop};
use super::{Effect, Inputs, Op, Random, Reduction, State, Traits};
use crate::syntax::{Span, Word};
use crate::value::meter::Charge;
use crate::value::{Result, Value, Walk};

pub struct Machine {
    pub state: State,
    pub inputs: Inputs,
    pub mode: Mode,
    pub random: Random,
    /// What was printed, unless there is a sink.
    pub output: String,
    pub sink: Option<Sink>,
    /// Filled in as the program runs, if present; that needs [`Mode::Plain`].
    pub trace: Option<Box<Trace>>,
    pub(super) output_limit: usize,
    pub(super) written: usize,
    /// Where the running block's own stack begins.
    pub(super) floor: usize,
    /// The stack's length up to which memory has been charged.
    pub(super) charged: (usize, Charge),
    /// Set aside by the modifiers and calls that are running.
    pub(super) held: Vec<Value>,
    pub(super) passes: Vec<Pass>,
    pub(super) function: Function,
    /// Items on their way from one instruction to the loop after it.
    pub(super) streamed: Option<Walk>,
    /// How many programs, and how many frames of theirs, wait for the running code.
    pub(super) outside: (usize, usize),
    pub(super) spare_frames: Vec<Frame<'static>>,
}

/// How hard the machine works at being fast. Results and errors are the same; steps and memory
/// are not, as fused operations spare some of both.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Every command through its row in the table: the reference.
    Plain,
    /// As a kernel if it has loops or recursion, and else by the rewritten operations.
    Tuned,
    /// For millions of tiny programs: nothing is compiled, and errors have no place.
    Trial,
}

/// Takes a program's output as it is printed.
pub type Sink = Box<dyn FnMut(&str) -> Result<()>>;

#[derive(Default)]
pub struct Body {
    pub instructions: Vec<Instruction>,
    pub effect: Effect,
    /// Whether there is a `break` anywhere inside.
    pub may_break: bool,
    pub traits: Traits,
    /// Only a whole program has one, made when it first runs.
    pub(super) kernel: OnceCell<Option<Compiled>>,
}

pub struct Instruction {
    pub action: Action,
    pub span: Span,
    pub(super) op: Op,
    /// How many instructions the operation stands for.
    pub(super) width: u8,
}

#[derive(Clone)]
pub enum Action {
    Push(Value),
    Call(Call),
}

pub struct Call {
    pub command: &'static Command,
    /// The parts of a block, or the operands of a modifier.
    pub operands: Vec<Rc<Body>>,
    /// What the next instruction makes of this one's list.
    pub(super) reduction: Option<Reduction>,
}

/// Runs a program's kernel. Gives `None` if the kernel cannot run from the machine's present state.
pub(super) type Compiled = Box<dyn Fn(&mut Machine) -> Option<Result<()>>>;

pub struct Command {
    pub word: Word,
    /// What users of other languages call it, with `, ` between the names.
    pub aliases: &'static str,
    /// The first that fits the arguments runs. All take and give equally many.
    pub overloads: &'static [Overload],
    /// Where no overload fits, goes into lists and tries their items.
    pub deep: bool,
    pub op: Op,
    /// What it makes of a list, if a loop before it can do that as it goes.
    pub reduction: Option<Reduction>,
    /// Its loop keeps its list in [`Machine::results`].
    pub gathers: bool,
    /// It gives any number of values, though modifiers count them as one.
    pub spills: bool,
    pub(super) gives: Gives,
    pub traits: Traits,
    /// The commands, in words, that often get its first argument back from its result.
    pub inverse: &'static str,
    /// Draws on the random generator.
    pub random: bool,
    /// The module and line of the declaration, which order the reference.
    pub place: (&'static str, u32),
    /// How many arguments it has, not counting those of its operands.
    pub takes: usize,
    pub(super) opens: bool,
    /// For each combination of argument kinds, the overload that fits.
    pub(super) fitting: [u8; 27],
    /// A bit for each argument that some overload takes as a list.
    pub(super) listed: u8,
}

pub struct Overload {
    /// A [`Type`] letter for each argument, deepest first.
    pub signature: &'static str,
    pub run: Run,
    pub summary: &'static str,
    /// A program in words, and the stack that it leaves.
    pub example: (&'static str, &'static str),
}

/// A function only borrows its arguments, so they are still there to be named if it fails.
#[derive(Clone, Copy)]
pub enum Run {
    /// A literal in words.
    Constant(&'static str),
    One(fn(&Value) -> Result<Value>),
    /// If the arguments fit only the other way round, they are swapped, as for all that take two.
    Two(fn(&Value, &Value) -> Result<Value>),
    Three(fn(&Value, &Value, &Value) -> Result<Value>),
    /// Turns its first argument into the result, as do the next two.
    EditOne(fn(&mut Value) -> Result<()>),
    EditTwo(fn(&mut Value, &mut Value) -> Result<()>),
    EditThree(fn(&mut Value, &Value, &Value) -> Result<()>),
    /// Turns its argument into the first result, and gives the second.
    Split(fn(&mut Value) -> Result<Value>),
    /// Gives a list an item at a time, so that a loop after it needs no list; and the next.
    YieldOne(fn(&Value) -> Result<Walk>),
    YieldTwo(fn(&Value, &Value) -> Result<Walk>),
    /// Runs the program or function again, with the arguments as its first inputs.
    Recursion,
    /// Makes code of its argument, which then runs on the current stack.
    Compile(fn(&Value) -> Result<Rc<Body>>),
    /// The results are these of the arguments, counted from the deepest.
    Shuffle(&'static [u8]),
    /// Pops its own arguments, and pushes this many results.
    Stack(usize, fn(&mut Machine) -> Result<()>),
    /// Opens a block, and gives one result.
    Block(BlockFn),
    /// Opens a block on the current stack, with the word that may divide it.
    Control(Option<&'static str>, fn(&[Effect]) -> Effect, BlockFn),
    /// Takes this many operands, whose effects decide its own.
    Modifier(usize, fn(&[Effect]) -> Effect, BlockFn),
}

/// What is sure of a command's result, by which a search spares itself running it.
#[derive(Clone, Copy)]
pub enum Gives {
    Anything,
    AList,
    ANumber,
    /// A string if its argument is one, and else a list.
    ItsItems,
}

pub type BlockFn = fn(&mut Machine, &Call) -> Result<Next>;

/// What the row of a block or a modifier asks the run loop to do. A row never runs its operands
/// itself, so the host's stack does not grow with the program's. A number is an operand's place.
#[repr(usize)]
pub enum Next {
    Done,
    /// Runs it on the current stack, and then asks again if there is a function.
    Run(usize, Option<BlockFn>),
    /// Runs the operand on a stack of its own, which starts with `takes` values from the top.
    /// Pushes its result, and asks `then` what comes next.
    Apply {
        operand: usize,
        takes: usize,
        then: BlockFn,
    },
    /// Runs the operand with the top set aside.
    Beneath,
    /// Runs the operand on a stack of its own, and pushes a list of all that it leaves.
    Gather,
    /// Runs the operand on the current stack for each item.
    For(Walk),
    /// Runs the first operand, and while that leaves true, the second. Says whether to push how
    /// often that was.
    While(bool),
    /// Runs the operand on a stack of its own for each pass.
    Repeat(Box<dyn Driver>),
    /// Runs the operand, or else the running function again, with the top values as its inputs.
    Function {
        takes: usize,
    },
    /// Runs code that it has made on the current stack.
    Inner(Rc<Body>),
}

impl Next {
    pub fn repeat(passes: impl Loop) -> Self {
        Self::Repeat(Box::new(passes))
    }
}

/// A block, loop or call that the run loop is inside.
pub(super) struct Frame<'a> {
    pub kind: Kind<'a>,
    pub opener: &'a Instruction,
    /// What runs once it has ended.
    pub rest: &'a [Instruction],
    /// How many values were held before it.
    pub held: usize,
}

/// What happens when the frame's code comes to its end.
#[repr(usize)]
pub(super) enum Kind<'a> {
    Run(Option<BlockFn>),
    Beneath,
    Apply(Outer, BlockFn),
    Gather(Outer),
    For(Walk),
    /// Says whether the test is running or the part after `do`, and whether passes are counted.
    While(bool, bool),
    /// Says whether its passes have an item.
    Repeat(Outer, Box<dyn Driver>, bool),
    Call(Outer, Function, Option<&'a Body>),
    /// Around one instruction, which is to be recorded.
    Traced,
}

/// The pass to record, from 1, for some runs of a block. A run is known by how many instructions
/// started before it.
pub type Passes = FxHashMap<u64, u64>;

/// Instructions are known by the start of their spans.
#[derive(Default)]
pub struct Trace {
    /// The first run of each instruction within the chosen passes.
    pub visits: IndexMap<usize, Visit, FxBuildHasher>,
    /// Each instruction within them as it finishes, with the stack.
    pub moments: Vec<(usize, Vec<String>)>,
    /// Whether there were more moments than there is room for.
    pub is_cut_short: bool,
    /// Of the longest loop.
    pub most_passes: u64,
    pub(super) chosen: Passes,
    /// Which pass of each loop to look for, and those found. It is 0 when none is looked for.
    pub(super) wanted: u64,
    pub(super) found: Vec<(u64, u64)>,
    /// Outermost first. After an error, what was running then.
    pub(super) running: Vec<Running>,
    pub(super) started: u64,
    pub(super) visit_text: usize,
    pub(super) moment_text: usize,
}

pub struct Visit {
    pub overload: Option<&'static Overload>,
    /// The top of the stack afterwards, below `…` if there is more. `None` if it did not finish.
    pub stack: Option<Vec<String>>,
    /// The pass of its block that was chosen.
    pub pass: Option<u64>,
    /// How many passes there were in all, if it ended.
    pub passes: Option<u64>,
    pub(super) serial: u64,
}

/// An instruction that a trace has seen start and not yet end.
pub(super) struct Running {
    pub key: usize,
    pub serial: u64,
    pub is_recursion: bool,
    /// A pass begins each time that this instruction of its block does.
    pub first_inner: Option<usize>,
    pub pass: u64,
    pub chosen: Option<u64>,
    /// Whether all that is around it is in a chosen pass.
    pub is_shown: bool,
    /// If it is within the wanted passes so far: how many had been found before it.
    pub found_before: Option<usize>,
}
