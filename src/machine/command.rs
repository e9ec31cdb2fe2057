//! The type of a row in the table of commands.

use super::{Effect, IntOp, Machine, Operands};
use crate::syntax::{Code, Shape, Word};
use crate::value::{Result, Value};

pub struct Command {
    pub word: Word,
    /// The first that fits the arguments runs. All take and give equally many.
    pub overloads: &'static [Overload],
    /// Where no overload fits, goes into lists and tries their items.
    pub deep: bool,
    pub fast: Fast,
    /// Draws on the random generator.
    pub random: bool,
    /// The module and line of the declaration, which order the reference.
    pub place: (&'static str, u32),
    pub(super) takes: usize,
    /// For each combination of argument kinds, the overload that fits.
    fitting: [u8; 27],
}

pub struct Overload {
    /// A [`Type`] letter for each argument, deepest first.
    pub signature: &'static str,
    pub run: Run,
    /// Whether a number among the arguments may have to become a range first.
    pub(super) coerces: bool,
    pub summary: &'static str,
    /// A program in words, and the stack that it leaves.
    pub example: (&'static str, &'static str),
}

pub type BlockFn = fn(&mut Machine, &Operands) -> Result<()>;

#[derive(Clone, Copy)]
pub enum Run {
    /// A literal in words.
    Constant(&'static str),
    One(fn(Value) -> Result<Value>),
    /// If the arguments fit only the other way round, they are swapped.
    Two(fn(Value, Value) -> Result<Value>),
    Three(fn(Value, Value, Value) -> Result<Value>),
    /// One argument, two results.
    Split(fn(Value) -> Result<[Value; 2]>),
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

/// What a command does when its arguments are machine integers, for the tuned evaluator.
#[derive(Clone, Copy, PartialEq)]
pub enum Fast {
    Never,
    Binary(IntOp),
    /// With this as the right argument.
    Right(IntOp, i64),
    /// With this as the left argument.
    Left(i64, IntOp),
    /// With its argument on both sides.
    Twice(IntOp),
    /// The item of the loop this many out from the innermost.
    Item(usize),
    Index,
    Input(usize),
    NextInput,
    If,
    While,
    For,
    Map,
    Sum,
    SumMap,
    Break,
    Load,
    Store,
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

    pub(super) fn takes_list(self) -> bool {
        self.meaning().0 & 0b100 != 0
    }

    pub fn name(self) -> &'static str {
        self.meaning().1
    }
}

impl Overload {
    pub const fn new(
        signature: &'static str,
        run: Run,
        summary: &'static str,
        example: (&'static str, &'static str),
    ) -> Self {
        const RANGE: u8 = Type::RANGE.0;
        let coerces = matches!(signature.as_bytes(), [RANGE, ..] | [_, RANGE, ..]);
        Self {
            signature,
            run,
            coerces,
            summary,
            example,
        }
    }

    pub fn types(&self) -> impl Iterator<Item = Type> {
        self.signature.bytes().map(Type)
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
        let code = Code::of(glyphs);
        Self {
            word: Word { code, name, shape },
            overloads,
            deep: false,
            fast: Fast::Never,
            random: false,
            place,
            takes: overloads[0].signature.len(),
            fitting,
        }
    }

    pub const fn deep(self) -> Self {
        Self { deep: true, ..self }
    }

    pub const fn fast(self, fast: Fast) -> Self {
        Self { fast, ..self }
    }

    pub const fn random(self) -> Self {
        Self {
            random: true,
            ..self
        }
    }

    #[inline]
    pub fn overload<'a>(
        &self,
        arguments: impl IntoIterator<Item = &'a Value>,
    ) -> Option<&'static Overload> {
        let kind = |value: &Value| match value {
            Value::List(_) => 2,
            Value::Text(_) => 1,
            _ => 0,
        };
        let combination = (arguments.into_iter()).fold(0, |sum, value| sum * 3 + kind(value));
        self.overloads.get(usize::from(self.fitting[combination]))
    }

    /// How many values it takes and gives, with operands that have the given effects.
    pub fn effect(&self, operands: &[Effect]) -> Effect {
        let gives = match self.overloads[0].run {
            Run::Control(_, effect, _) | Run::Modifier(_, effect, _) => return effect(operands),
            Run::Split(_) => 2,
            Run::Shuffle(order) => order.len(),
            Run::Stack(gives, _) => gives,
            _ => 1,
        };
        Effect::new(self.takes, gives)
    }
}
