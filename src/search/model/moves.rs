//! A program as a flat row of moves, which can stop anywhere, as closers at the end may be left off.

use super::kind::fitting;
use crate::commands::lower::lower;
use crate::commands::{VOCABULARY, row};
use crate::machine::{Body, Command, Instruction};
use crate::search::code::{call, usable};
use crate::search::spy::spy;
use crate::syntax::code_page::{END, SHORT_NUMBER};
use crate::syntax::{Literal, Node, NodeKind, Shape, Word, encode};

pub struct Move {
    pub role: Role,
    /// Without its operands.
    node: Option<NodeKind>,
    /// What the model counts it as: its code or, for a longer literal, that of its sort.
    pub token: usize,
    /// The cost of telling it from the others with its token.
    pub extra: f32,
    /// In bytes.
    pub length: usize,
    /// The kinds that it may take, as [`fitting`] gives them.
    pub(super) fits: u64,
}

pub enum Role {
    /// A literal, or a command with no operands.
    Whole(Instruction),
    /// Starts a block or a modifier, which has this many parts.
    Open(&'static Command, usize),
    /// Ends a part.
    Close,
}

impl Move {
    pub fn command(word: &'static Word) -> Self {
        let node = NodeKind::Command(word, Vec::new());
        let role = match word.shape {
            Shape::Block(divider) => Role::Open(row(word), 1 + usize::from(divider.is_some())),
            Shape::Modifier(count) => Role::Open(row(word), count),
            Shape::Plain | Shape::Constant(_) => whole(&node),
        };
        Self {
            role,
            node: Some(node),
            token: word.code.index(),
            length: word.code.bytes().len(),
            ..Self::close()
        }
    }

    /// The move and its bytes.
    pub fn literal(literal: Literal) -> (Self, Vec<u8>) {
        let sort = match literal {
            Literal::Number(_) => SHORT_NUMBER,
            _ => b'"',
        };
        let node = NodeKind::Literal(literal);
        let bytes = encode(&[placed(node.clone())], &VOCABULARY);
        let made = Self {
            role: whole(&node),
            node: Some(node),
            token: usize::from(if let [only] = bytes[..] { only } else { sort }),
            length: bytes.len(),
            ..Self::close()
        };
        (made, bytes)
    }

    pub fn close() -> Self {
        Self {
            role: Role::Close,
            node: None,
            token: usize::from(END),
            extra: 0.0,
            length: 0,
            fits: u64::MAX,
        }
    }

    pub fn spy() -> Self {
        Self {
            role: Role::Whole(spy()),
            ..Self::close()
        }
    }

    pub fn instruction(&self) -> Option<&Instruction> {
        match &self.role {
            Role::Whole(instruction) => Some(instruction),
            _ => None,
        }
    }

    pub fn opener(&self) -> Option<&'static Command> {
        match self.role {
            Role::Open(command, _) => Some(command),
            _ => None,
        }
    }

    /// Whether it only puts a value on the stack.
    pub fn is_operand(&self) -> bool {
        let effect = self.instruction().map(|it| it.action.effect());
        effect.is_some_and(|effect| (effect.takes, effect.gives) == (0, 1))
    }
}

fn placed(kind: NodeKind) -> Node {
    Node { kind, span: 0..0 }
}

fn whole(node: &NodeKind) -> Role {
    let body = lower(&[placed(node.clone())]).expect("a literal has been a value already");
    Role::Whole(body.instructions[0].clone())
}

/// The closer, and a move for each command that the alphabet spells.
pub fn commands(alphabet: &[u8]) -> Vec<Move> {
    let commands = usable(alphabet).into_iter();
    let commands = commands.map(|command| Move {
        fits: if command.is_function() {
            fitting(command)
        } else {
            u64::MAX
        },
        ..Move::command(&command.word)
    });
    [Move::close()].into_iter().chain(commands).collect()
}

/// The moves of a program, without the closers at its end.
pub fn of_program(nodes: &[Node]) -> Vec<Move> {
    fn add(nodes: &[Node], moves: &mut Vec<Move>) {
        for node in nodes {
            match &node.kind {
                NodeKind::Group(inner) => add(inner, moves),
                NodeKind::Literal(literal) => moves.push(Move::literal(literal.clone()).0),
                NodeKind::Command(word, parts) => {
                    moves.push(Move::command(word));
                    for part in parts {
                        add(part, moves);
                        moves.push(Move::close());
                    }
                }
            }
        }
    }
    let mut moves = Vec::new();
    add(nodes, &mut moves);
    let is_closer = |last: &mut Move| matches!(last.role, Role::Close);
    while moves.pop_if(is_closer).is_some() {}
    moves
}

type Moves<'a, 'm> = dyn Iterator<Item = &'m Move> + 'a;

pub fn instructions<'m>(mut moves: impl Iterator<Item = &'m Move>) -> Vec<Instruction> {
    nested(&mut moves, |it, parts| match &it.role {
        Role::Open(command, _) => Some(call(command, parts.into_iter().map(Body::new).collect())),
        _ => it.instruction().cloned(),
    })
}

pub fn nodes<'m>(mut moves: impl Iterator<Item = &'m Move>) -> Vec<Node> {
    nested(&mut moves, |it, parts| match it.node.clone()? {
        NodeKind::Command(word, _) => Some(placed(NodeKind::Command(word, parts))),
        literal => Some(placed(literal)),
    })
}

/// Reads up to the closer of the present part.
fn nested<T>(moves: &mut Moves, make: fn(&Move, Vec<Vec<T>>) -> Option<T>) -> Vec<T> {
    let mut made = Vec::new();
    while let Some(next) = moves.next() {
        let count = match next.role {
            Role::Close => break,
            Role::Open(_, count) => count,
            Role::Whole(_) => 0,
        };
        let parts = (0..count).map(|_| nested(moves, make)).collect();
        made.extend(make(next, parts));
    }
    made
}
