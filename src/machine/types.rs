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
use crate::value::{ItemStream, Result, Value};

pub struct Machine {
    pub state: State,
    pub inputs: Inputs,
    pub mode: Mode,
    pub random: Random,
    /// What was printed, unless there is a sink.
    pub output: String,
    pub sink: Option<OutputSink>,
    /// If there is a trace, it is filled in as the program runs. That needs [`Mode::Plain`].
    pub trace: Option<Box<Trace>>,
    pub(super) output_limit: usize,
    pub(super) written: usize,
    /// Where the running block's own stack begins.
    pub(super) floor: usize,
    /// The stack may grow to this length before more memory is charged.
    pub(super) charged_slots: usize,
    pub(super) stack_charge: Charge,
    /// The values that running modifiers and calls have set aside.
    pub(super) held: Vec<Value>,
    pub(super) passes: Vec<Pass>,
    pub(super) function: Function,
    /// Items on their way from one instruction to the loop after it.
    pub(super) streamed: Option<ItemStream>,
    /// How many programs are waiting for a `run` to end, and how many frames they have in all.
    pub(super) outer_programs: usize,
    pub(super) outer_frames: usize,
    /// An empty vector that is reused, so that a trial need not allocate one.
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
pub type OutputSink = Box<dyn FnMut(&str) -> Result<()>>;

#[derive(Default)]
pub struct Body {
    pub instructions: Vec<Instruction>,
    pub effect: Effect,
    /// Whether there is a `break` anywhere inside.
    pub may_break: bool,
    pub traits: Traits,
    /// Only a whole program gets a kernel, which is compiled when the program first runs.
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
    /// What the next instruction reduces this command's list to, if the list need not be built.
    pub(super) reduction: Option<Reduction>,
}

/// Runs a program's kernel. Gives `None` if the kernel cannot run from the machine's present state.
pub(super) type Compiled = Box<dyn Fn(&mut Machine) -> Option<Result<()>>>;

pub struct Command {
    pub word: Word,
    /// What users of other languages call it, with `, ` between the names.
    pub aliases: &'static str,
    /// The first overload that fits the arguments runs. All take and give equally many values.
    pub overloads: &'static [Overload],
    /// If no overload fits, the command goes into lists and tries their items.
    pub deep: bool,
    pub op: Op,
    /// What the command reduces a list to, if a loop before it can do that as it goes.
    pub reduction: Option<Reduction>,
    /// The command is a loop that collects its list through [`Machine::results`].
    pub gathers: bool,
    /// The command gives any number of values, though modifiers count them as one.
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
    /// Any command of two arguments swaps them if they fit only the other way round.
    Two(fn(&Value, &Value) -> Result<Value>),
    Three(fn(&Value, &Value, &Value) -> Result<Value>),
    /// Turns its first argument into the result, as do the next two.
    EditOne(fn(&mut Value) -> Result<()>),
    EditTwo(fn(&mut Value, &mut Value) -> Result<()>),
    EditThree(fn(&mut Value, &Value, &Value) -> Result<()>),
    /// Turns its argument into the first result, and gives the second.
    Split(fn(&mut Value) -> Result<Value>),
    /// This and the next give a list an item at a time, so that a loop after them needs no list.
    YieldOne(fn(&Value) -> Result<ItemStream>),
    YieldTwo(fn(&Value, &Value) -> Result<ItemStream>),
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

/// What is certain about a command's result. The search uses this to skip hopeless programs.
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
    /// Runs the operand on the current stack. Then the function, if any, says what comes next.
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
    For(ItemStream),
    /// Runs the first operand, and while that leaves true, the second.
    While {
        pushes_count: bool,
    },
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
    pub kind: FrameKind<'a>,
    pub opener: &'a Instruction,
    /// What runs once it has ended.
    pub rest: &'a [Instruction],
    /// How many values were held before it.
    pub held: usize,
}

/// What happens when the frame's code comes to its end.
#[repr(usize)]
pub(super) enum FrameKind<'a> {
    Run(Option<BlockFn>),
    Beneath,
    Apply(Outer, BlockFn),
    Gather(Outer),
    For(ItemStream),
    While {
        /// False while the part after `do` is running.
        is_testing: bool,
        pushes_count: bool,
    },
    Repeat {
        outer: Outer,
        driver: Box<dyn Driver>,
        /// A block's passes have an `item`, and a modifier's do not.
        has_item: bool,
    },
    Call(Outer, Function, Option<&'a Body>),
    /// This frame surrounds one instruction, so that the trace can record its end.
    Traced,
}

/// The pass to record, from 1, for some runs of a block. A run is known by how many instructions
/// started before it.
pub type Passes = FxHashMap<u64, u64>;

/// Instructions are known by the start of their spans.
#[derive(Default)]
pub struct Trace {
    /// The first run of each instruction within the chosen passes.
    pub visits: IndexMap<usize, TracedInstruction, FxBuildHasher>,
    /// Each instruction within them as it finishes, with the stack.
    pub moments: Vec<(usize, Vec<String>)>,
    /// Whether there were more moments than there is room for.
    pub is_cut_short: bool,
    /// The number of passes of the longest loop.
    pub most_passes: u64,
    pub(super) chosen: Passes,
    /// Which pass of each loop to look for, or 0 for none.
    pub(super) wanted: u64,
    pub(super) found: Vec<(u64, u64)>,
    /// The running instructions, outermost first. After an error, these are the ones that it ended.
    pub(super) running: Vec<Running>,
    pub(super) started: u64,
    pub(super) visit_text: usize,
    pub(super) moment_text: usize,
}

pub struct TracedInstruction {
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
    /// How many passes had been found when it started, if it is inside the wanted passes.
    pub found_before: Option<usize>,
}
