//! Instructions: the tree with its literals built and its commands looked up.

use std::rc::Rc;

use super::kernel::Tier;
use super::quick::Quick;
use super::{Command, Fast};
use crate::syntax::Span;
use crate::value::Value;

/// The parts of a block, or the operands of a modifier.
pub type Operands = [Rc<Body>];

pub struct Body {
    pub instructions: Vec<Instruction>,
    pub effect: Effect,
    /// Whether there is a `break` anywhere inside.
    pub may_break: bool,
    /// One for each instruction.
    pub(super) quick: Vec<Quick>,
    /// Compiled forms, for the current stack and for a stack of its own.
    pub(super) tiers: [Tier; 2],
}

#[derive(Clone)]
pub struct Instruction {
    pub action: Action,
    pub span: Span,
}

#[derive(Clone)]
pub enum Action {
    Push(Value),
    Call(Call),
}

#[derive(Clone)]
pub struct Call {
    pub command: &'static Command,
    pub operands: Vec<Rc<Body>>,
    /// The compiled form of a whole loop.
    pub(super) tier: Tier,
}

/// How many values something takes from the stack, and how many it leaves in their place.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Effect {
    pub takes: usize,
    pub gives: usize,
}

impl Effect {
    pub const fn new(takes: usize, gives: usize) -> Self {
        Self { takes, gives }
    }

    /// Modifiers can double an effect at each level of nesting, so the sums saturate.
    pub fn then(self, next: Self) -> Self {
        Self::new(
            self.takes
                .saturating_add(next.takes.saturating_sub(self.gives)),
            next.gives
                .saturating_add(self.gives.saturating_sub(next.takes)),
        )
    }

    /// The same effect, seen as reaching at least this deep.
    pub fn reaching(self, depth: usize) -> Self {
        Self::new(depth, depth).then(self)
    }
}

impl Action {
    pub fn call(command: &'static Command, operands: Vec<Rc<Body>>) -> Self {
        Self::Call(Call {
            command,
            operands,
            tier: Tier::default(),
        })
    }

    pub fn effect(&self) -> Effect {
        match self {
            Self::Push(_) => Effect::new(0, 1),
            Self::Call(call) => {
                let operands: Vec<Effect> = call.operands.iter().map(|body| body.effect).collect();
                call.command.effect(&operands)
            }
        }
    }
}

impl Instruction {
    pub(super) fn operands(&self) -> &Operands {
        match &self.action {
            Action::Push(_) => &[],
            Action::Call(call) => &call.operands,
        }
    }

    pub(super) fn fast(&self) -> Fast {
        match &self.action {
            Action::Push(_) => Fast::Never,
            Action::Call(call) => call.command.fast,
        }
    }
}

impl Body {
    pub fn new(instructions: Vec<Instruction>) -> Rc<Self> {
        let effects = instructions.iter().map(|each| each.action.effect());
        Rc::new(Self {
            effect: effects.fold(Effect::default(), Effect::then),
            may_break: instructions.iter().any(|each| {
                each.fast() == Fast::Break || each.operands().iter().any(|body| body.may_break)
            }),
            quick: (0..instructions.len())
                .map(|place| Quick::of(&instructions[place], &instructions[place + 1..]))
                .collect(),
            instructions,
            tiers: Default::default(),
        })
    }

    /// Charged on entry. The one extra makes an empty loop cost something.
    #[inline]
    pub(super) fn steps(&self) -> usize {
        self.instructions.len() + 1
    }
}
