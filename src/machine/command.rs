//! The type of a row in the table of commands.

use std::rc::Rc;

use super::{BlockFn, Body, Effect, Form, Machine, Op, Reduction, Traits};
use crate::syntax::{Code, Shape, Word};
use crate::value::{Result, Value, Walk};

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
    gives: Gives,
    pub traits: Traits,
    /// The commands, in words, that often get its first argument back from its result.
    pub inverse: &'static str,
    /// Draws on the random generator.
    pub random: bool,
    /// The module and line of the declaration, which order the reference.
    pub place: (&'static str, u32),
    /// How many arguments it has, not counting those of its operands.
    pub takes: usize,
    opens: bool,
    /// For each combination of argument kinds, the overload that fits.
    fitting: [u8; 27],
    /// A bit for each argument that some overload takes as a list.
    listed: u8,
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

/// What an overload accepts for one argument.
#[derive(Clone, Copy, PartialEq)]
pub struct Type(u8);

impl Type {
    /// A sequence, or a number n read as 1 to n.
    pub const RANGE: Self = Self(b'r');

    /// A bit each for numbers, strings and lists, and the name in the reference.
    const fn meaning(self) -> (u8, &'static str) {
        match self.0 {
            b'n' => (0b001, "number"),
            b's' => (0b010, "string"),
            b'l' => (0b100, "list"),
            b'x' => (0b011, "scalar"),
            b'q' => (0b110, "sequence"),
            b'd' => (0b111, "digits"),
            b'r' => (0b111, "range"),
            b'a' => (0b111, "any"),
            _ => panic!("not a type letter"),
        }
    }

    pub fn name(self) -> &'static str {
        self.meaning().1
    }
}

/// Numbers, strings and lists count as 0, 1 and 2.
#[inline(always)]
pub(super) fn kind(value: &Value) -> usize {
    match value {
        Value::Int(_) | Value::Float(_) | Value::Big(_) | Value::Ratio(_) => 0,
        Value::Short(_) | Value::Long(_) => 1,
        Value::List(_) => 2,
    }
}

impl Overload {
    pub const fn new(
        signature: &'static str,
        run: Run,
        summary: &'static str,
        example: (&'static str, &'static str),
    ) -> Self {
        Self {
            signature,
            run,
            summary,
            example,
        }
    }

    pub fn types(&self) -> impl Iterator<Item = Type> {
        self.signature.bytes().map(Type)
    }

    const fn listed(&self) -> u8 {
        let (mut letters, mut bits) = (self.signature.as_bytes(), 0);
        while let [deeper @ .., top] = letters {
            (letters, bits) = (deeper, bits << 1 | Type(*top).meaning().0 >> 2);
        }
        bits
    }

    /// The combination is a base-3 number with the top argument's kind as its lowest digit.
    const fn fits(&self, mut combination: usize) -> bool {
        let mut letters = self.signature.as_bytes();
        while let [deeper @ .., top] = letters {
            if Type(*top).meaning().0 >> (combination % 3) & 1 == 0 {
                return false;
            }
            (letters, combination) = (deeper, combination / 3);
        }
        true
    }
}

impl Command {
    pub const fn new(
        glyphs: &str,
        name: &'static str,
        place: (&'static str, u32),
        overloads: &'static [Overload],
    ) -> Self {
        let shape = match overloads[0].run {
            Run::Constant(literal) => Shape::Constant(literal),
            Run::Block(_) => Shape::Block(None),
            Run::Control(divider, ..) => Shape::Block(divider),
            Run::Modifier(operands, ..) => Shape::Modifier(operands),
            _ => Shape::Plain,
        };
        let op = match (overloads[0].run, shape) {
            (Run::Recursion, _) => Op::Recurse,
            (Run::Block(_), _) => Op::Open(Form::Loop(1)),
            (Run::Compile(_), _) | (_, Shape::Block(_) | Shape::Modifier(_)) => {
                Op::Open(Form::Unknown)
            }
            _ => Op::Row,
        };
        let mut fitting = [0; 27];
        let mut combination = 0;
        while combination < fitting.len() {
            let mut index = 0;
            while index < overloads.len() && !overloads[index].fits(combination) {
                index += 1;
            }
            fitting[combination] = index as u8;
            combination += 1;
        }
        let (mut listed, mut index) = (0, 0);
        while index < overloads.len() {
            listed |= overloads[index].listed();
            index += 1;
        }
        let code = Code::of(glyphs);
        Self {
            word: Word { code, name, shape },
            aliases: "",
            overloads,
            deep: false,
            op,
            opens: !matches!(op, Op::Row),
            reduction: None,
            gathers: false,
            spills: false,
            gives: Gives::Anything,
            traits: op.traits(),
            inverse: "",
            random: false,
            place,
            takes: overloads[0].signature.len(),
            fitting,
            listed,
        }
    }

    pub const fn also(self, aliases: &'static str) -> Self {
        Self { aliases, ..self }
    }

    pub const fn deep(self) -> Self {
        Self { deep: true, ..self }
    }

    pub const fn op(self, op: Op) -> Self {
        Self {
            op,
            traits: op.traits(),
            ..self
        }
    }

    pub const fn reduces(mut self, reduction: Reduction) -> Self {
        self.reduction = Some(reduction);
        self
    }

    pub const fn gathers(mut self) -> Self {
        self.gathers = true;
        self
    }

    pub const fn always(mut self, gives: Gives) -> Self {
        self.gives = gives;
        self
    }

    /// Adds to the traits of its operation, so it comes after that.
    pub const fn does(mut self, traits: Traits) -> Self {
        self.traits = self.traits.with(traits);
        self
    }

    pub const fn spills(mut self) -> Self {
        self.spills = true;
        self.does(Traits::UNEVEN)
    }

    pub const fn random(mut self) -> Self {
        self.random = true;
        self.does(Traits::RANDOM)
    }

    pub const fn inverse(self, inverse: &'static str) -> Self {
        Self { inverse, ..self }
    }

    /// The overload that stands for them all in a summary.
    pub fn first(&self) -> &'static Overload {
        &self.overloads[0]
    }

    pub fn uses_register(&self) -> bool {
        self.traits.has_any(Traits::SEES_REGISTER)
    }

    pub fn is_recursion(&self) -> bool {
        matches!(self.op, Op::Recurse)
    }

    #[inline]
    pub(super) fn takes_list(&self, place: usize) -> bool {
        self.listed >> place & 1 == 1
    }

    /// Whether it runs other code.
    #[inline]
    pub(super) fn opens(&self) -> bool {
        self.opens
    }

    /// Whether its results depend on its arguments alone.
    pub fn is_function(&self) -> bool {
        use Run::{Constant, Shuffle, Stack};
        !self.opens && !matches!(self.first().run, Constant(_) | Shuffle(_) | Stack(..))
    }

    /// Whether it is a block with a stack of its own.
    pub fn has_own_stack(&self) -> bool {
        matches!(self.first().run, Run::Block(_))
    }

    /// Whether it is a loop whose one argument goes through [`Machine::pop_items`].
    pub(super) fn loops_over_top(&self) -> bool {
        self.opens && self.first().types().eq([Type::RANGE])
    }

    /// What its one result is, whenever it has one.
    pub fn gives(&self) -> Gives {
        let yields = |it: &Overload| matches!(it.run, Run::YieldOne(_) | Run::YieldTwo(_));
        match self.overloads.iter().all(yields) {
            true => Gives::AList,
            false => self.gives,
        }
    }

    pub(super) fn yields(&self) -> bool {
        let yields = |it: &Overload| matches!(it.run, Run::YieldOne(_) | Run::YieldTwo(_));
        self.overloads.iter().any(yields)
    }

    /// The places of its results among its arguments, if it only moves them.
    pub fn shuffle(&self) -> Option<&'static [u8]> {
        match self.first().run {
            Run::Shuffle(order) => Some(order),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn overload<'a>(
        &self,
        arguments: impl IntoIterator<Item = &'a Value>,
    ) -> Option<&'static Overload> {
        let kinds = arguments.into_iter().map(kind);
        self.fitting(kinds.fold(0, |sum, kind| sum * 3 + kind))
    }

    #[inline(always)]
    pub(super) fn fitting(&self, combination: usize) -> Option<&'static Overload> {
        self.overloads.get(usize::from(self.fitting[combination]))
    }

    /// How many values it takes and gives, with operands that have the given effects.
    pub fn effect(&self, operands: &[Effect]) -> Effect {
        let gives = match self.first().run {
            Run::Control(_, effect, _) | Run::Modifier(_, effect, _) => return effect(operands),
            Run::Split(_) => 2,
            Run::Shuffle(order) => order.len(),
            Run::Stack(gives, _) => gives,
            _ => 1,
        };
        Effect::new(self.takes, gives)
    }
}
