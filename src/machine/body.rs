//! Instructions: the tree with its literals built and its commands looked up.

use std::rc::Rc;

use super::kernel::Tier;
use super::rewrite::rewrite;
use super::{Command, Effect, Op, Reduction};
use crate::syntax::Span;
use crate::value::Value;

#[derive(Default)]
pub struct Body {
    pub instructions: Vec<Instruction>,
    pub effect: Effect,
    /// Whether there is a `break` anywhere inside.
    pub may_break: bool,
    may_show_register: bool,
    /// Compiled forms, for the current stack and for a stack of its own.
    pub(super) tiers: [Tier; 2],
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
    /// The compiled form of a whole loop.
    pub(super) tier: Tier,
}

/// A copy may get other neighbours, so it forgets what rewrites did.
impl Clone for Instruction {
    #[inline]
    fn clone(&self) -> Self {
        Self::new(self.action.clone(), self.span.clone())
    }
}

impl Clone for Call {
    #[inline]
    fn clone(&self) -> Self {
        Self::new(self.command, self.operands.clone())
    }
}

impl Call {
    #[inline]
    fn new(command: &'static Command, operands: Vec<Rc<Body>>) -> Self {
        Self {
            command,
            operands,
            reduction: None,
            tier: Tier::default(),
        }
    }
}

impl Action {
    pub fn call(command: &'static Command, operands: Vec<Rc<Body>>) -> Self {
        Self::Call(Call::new(command, operands))
    }

    pub fn effect(&self) -> Effect {
        let Self::Call(call) = self else {
            return Effect::new(0, 1);
        };
        match &call.operands[..] {
            [] => call.command.effect(&[]),
            [only] => call.command.effect(&[only.effect]),
            [first, second, ..] => call.command.effect(&[first.effect, second.effect]),
        }
    }
}

impl Instruction {
    #[inline]
    pub fn new(action: Action, span: Span) -> Self {
        let op = match &action {
            Action::Push(Value::Int(number)) => Op::Number(*number),
            Action::Push(_) => Op::Literal,
            Action::Call(call) => call.command.op,
        };
        Self {
            action,
            span,
            op,
            width: 1,
        }
    }

    #[inline]
    pub fn call(&self) -> Option<&Call> {
        match &self.action {
            Action::Push(_) => None,
            Action::Call(call) => Some(call),
        }
    }

    #[inline]
    pub fn command(&self) -> Option<&'static Command> {
        self.call().map(|call| call.command)
    }

    #[inline]
    pub(super) fn operands(&self) -> &[Rc<Body>] {
        self.call().map_or(&[], |call| &call.operands)
    }

    fn may_break(&self) -> bool {
        matches!(self.op, Op::Break) || self.operands().iter().any(|body| body.may_break)
    }

    /// Whether it may use the register, or go to code that does.
    pub(super) fn may_show_register(&self) -> bool {
        matches!(self.op, Op::Break | Op::Recurse)
            || self.command().is_some_and(Command::uses_register)
            || self.operands().iter().any(|body| body.may_show_register)
    }
}

impl Body {
    pub fn new(instructions: Vec<Instruction>) -> Rc<Self> {
        let mut body = Self {
            instructions,
            ..Self::default()
        };
        body.survey();
        rewrite(&mut body.instructions);
        Rc::new(body)
    }

    /// Gives it other instructions and allocates nothing, for code that will run only briefly.
    pub fn refill<'a>(body: &mut Rc<Self>, parts: impl IntoIterator<Item = &'a [Instruction]>) {
        if Rc::strong_count(body) > 1 {
            *body = Rc::default();
        }
        let body = Rc::get_mut(body).expect("nothing else holds it");
        body.instructions.clear();
        (parts.into_iter()).for_each(|part| body.instructions.extend_from_slice(part));
        body.tiers = Default::default();
        body.survey();
    }

    fn survey(&mut self) {
        let all = || self.instructions.iter();
        let effects = all().map(|each| each.action.effect());
        self.effect = effects.fold(Effect::default(), Effect::then);
        self.may_break = all().any(Instruction::may_break);
        self.may_show_register = all().any(Instruction::may_show_register);
    }

    /// Charged on entry. The one extra makes an empty loop cost something.
    #[inline]
    pub(super) fn steps(&self) -> usize {
        self.instructions.len() + 1
    }
}
