//! From the tree to instructions.

use std::rc::Rc;

use super::stack::for_name;
use crate::machine::{Action, Body, Instruction};
use crate::syntax::{Diagnostic, Literal, Node, NodeKind, Shape};
use crate::value::{self, Value};

pub fn lower(nodes: &[Node]) -> Result<Rc<Body>, Vec<Diagnostic>> {
    let mut instructions = Vec::with_capacity(nodes.len());
    lower_into(nodes, &mut instructions)?;
    Ok(Body::new(instructions))
}

fn lower_into(nodes: &[Node], instructions: &mut Vec<Instruction>) -> Result<(), Vec<Diagnostic>> {
    for Node { kind, span } in nodes {
        let action = match kind {
            NodeKind::Group(nodes) => {
                lower_into(nodes, instructions)?;
                continue;
            }
            NodeKind::Literal(literal) => Action::Push(build(literal).map_err(|fault| {
                vec![Diagnostic::new(
                    span.clone(),
                    fault.to_string(),
                    "too large",
                )]
            })?),
            NodeKind::Command(word, operands) => match word.shape {
                Shape::Constant(literal) => Action::Push(Value::from_input(literal)),
                _ => {
                    let operands = operands.iter().map(|nodes| lower(nodes));
                    // A name is a number and a command, written in one place.
                    let command = match instructions.last().is_some_and(|it| it.span == *span) {
                        true => for_name(super::row(word)),
                        false => super::row(word),
                    };
                    Action::call(command, operands.collect::<Result<_, _>>()?)
                }
            },
        };
        instructions.push(Instruction::new(action, span.clone()));
    }
    Ok(())
}

fn build(literal: &Literal) -> value::Result<Value> {
    match literal {
        Literal::Number(digits) => Value::from_owned_input(digits.clone()),
        Literal::Text(text) => Ok(text.as_str().into()),
        Literal::List(items) => Value::try_collect(items.iter().map(build)),
    }
}
