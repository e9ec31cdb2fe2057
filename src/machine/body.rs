//! Instructions: the tree with its literals built and its commands looked up.

use std::rc::Rc;

use super::rewrite::rewrite;
use super::{Action, Body, Call, Command, Effect, Form, Instruction, Op, Traits};
use crate::syntax::Span;
use crate::value::Value;

/// A copy may get other neighbours, so it forgets the rewrites that fused it with these.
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
        }
    }

    pub(super) fn effect(&self) -> Effect {
        match &self.operands[..] {
            [] => self.command.effect(&[]),
            [only] => self.command.effect(&[only.effect]),
            [first, second, ..] => self.command.effect(&[first.effect, second.effect]),
        }
    }

    #[inline]
    pub(super) fn traits(&self) -> Traits {
        let [first, others @ ..] = &self.operands[..] else {
            return self.command.traits;
        };
        let second = others.first();
        let all = (self.command.traits.with(first.traits))
            .with(second.map_or(Traits::NONE, |it| it.traits));
        let growth = |body: &Rc<Body>| body.effect.gives.wrapping_sub(body.effect.takes);
        let (first, second) = (growth(first), second.map_or(0, growth));
        let is_even = match self.command.op {
            Op::If | Op::For | Op::Open(Form::When) => first == second,
            Op::While | Op::Open(Form::CountWhile) => first.wrapping_add(second) == 1,
            Op::Open(Form::Keep | Form::Dip | Form::Twice | Form::Both) => true,
            _ => return all.without(Traits::UNEVEN),
        };
        if is_even {
            all
        } else {
            all.with(Traits::UNEVEN)
        }
    }
}

impl Action {
    pub fn call(command: &'static Command, operands: Vec<Rc<Body>>) -> Self {
        Self::Call(Call::new(command, operands))
    }

    pub fn effect(&self) -> Effect {
        match self {
            Self::Push(_) => Effect::new(0, 1),
            Self::Call(call) => call.effect(),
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

    #[inline]
    pub fn traits(&self) -> Traits {
        self.call().map_or(Traits::NONE, Call::traits)
    }

    /// As `clone`, for a copy that keeps its neighbours.
    pub(super) fn rewritten_copy(&self) -> Self {
        let mut copy = self.clone();
        (copy.op, copy.width) = (self.op, self.width);
        if let (Action::Call(copy), Some(call)) = (&mut copy.action, self.call()) {
            copy.reduction = call.reduction;
        }
        copy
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

    /// Replaces a body's instructions, with no allocation or rewrites, for code that runs only
    /// briefly.
    pub fn refill<'a>(body: &mut Rc<Self>, parts: impl IntoIterator<Item = &'a [Instruction]>) {
        if Rc::strong_count(body) > 1 {
            *body = Rc::default();
        }
        let body = Rc::get_mut(body).expect("nothing else holds it");
        body.instructions.clear();
        (parts.into_iter()).for_each(|part| body.instructions.extend_from_slice(part));
        body.kernel.take();
        body.survey();
    }

    fn survey(&mut self) {
        let all = || self.instructions.iter();
        let effects = all().map(|each| each.action.effect());
        self.effect = effects.fold(Effect::default(), Effect::then);
        self.traits = all().fold(Traits::NONE, |sum, each| sum.with(each.traits()));
        self.may_break = self.traits.has_any(Traits::BREAKS);
    }

    /// See [`Traits::IMPURE`].
    pub fn is_pure(&self) -> bool {
        !self.traits.has_any(Traits::IMPURE)
    }

    /// The steps to charge on entering the body. The extra one makes an empty loop cost something.
    #[inline]
    pub(super) fn steps(&self) -> usize {
        self.instructions.len() + 1
    }
}
