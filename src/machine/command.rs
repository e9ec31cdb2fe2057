//! Builds a row of the table of commands, and answers questions about it.

use super::{Command, Effect, Form, Gives, Op, Overload, Reduction, Run, Traits};
use crate::syntax::{Opcode, Shape, Word};
use crate::value::Value;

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

    fn yields(&self) -> bool {
        matches!(self.run, Run::YieldOne(_) | Run::YieldTwo(_))
    }

    /// A bit for each argument that may be a list.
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
        let code = Opcode::of(glyphs);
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

    /// Adds traits. It must come after [`Self::op`], which replaces them.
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
        match self.overloads.iter().all(Overload::yields) {
            true => Gives::AList,
            false => self.gives,
        }
    }

    pub(super) fn yields(&self) -> bool {
        self.overloads.iter().any(Overload::yields)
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
