//! A program as a flat row of moves, which can stop anywhere, as closers at the end may be left off.

use super::kind::accepted_kinds;
use crate::commands::lower::lower;
use crate::commands::{VOCABULARY, row};
use crate::machine::{Body, Command, Instruction};
use crate::search::code::{call, usable};
use crate::search::probe::probe;
use crate::syntax::code_page::{END, SHORT_NUMBER};
use crate::syntax::{Literal, Node, NodeKind, Shape, Word, encode};

pub struct Move {
    pub kind: MoveKind,
    /// The command or the literal, without its operands. A closer has none.
    node: Option<NodeKind>,
    /// The model's index for the move: its code or, for a longer literal, the code of its type.
    pub token: usize,
    /// The cost of choosing this move among the others that have its token.
    pub extra: f32,
    /// Its length in bytes.
    pub length: usize,
    /// The kinds that it may take, as [`accepted_kinds`] gives them.
    pub(super) fits: u64,
}

pub enum MoveKind {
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
        let kind = match word.shape {
            Shape::Block(divider) => MoveKind::Open(row(word), 1 + usize::from(divider.is_some())),
            Shape::Modifier(count) => MoveKind::Open(row(word), count),
            Shape::Plain | Shape::Constant(_) => whole(&node),
        };
        Self {
            kind,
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
            kind: whole(&node),
            node: Some(node),
            token: usize::from(if let [only] = bytes[..] { only } else { sort }),
            length: bytes.len(),
            ..Self::close()
        };
        (made, bytes)
    }

    pub fn close() -> Self {
        Self {
            kind: MoveKind::Close,
            node: None,
            token: usize::from(END),
            extra: 0.0,
            length: 0,
            fits: u64::MAX,
        }
    }

    pub fn probe() -> Self {
        Self {
            kind: MoveKind::Whole(probe()),
            ..Self::close()
        }
    }

    pub fn instruction(&self) -> Option<&Instruction> {
        match &self.kind {
            MoveKind::Whole(instruction) => Some(instruction),
            _ => None,
        }
    }

    pub fn opener(&self) -> Option<&'static Command> {
        match self.kind {
            MoveKind::Open(command, _) => Some(command),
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

fn whole(node: &NodeKind) -> MoveKind {
    let body = lower(&[placed(node.clone())]).expect("a literal has been a value already");
    MoveKind::Whole(body.instructions[0].clone())
}

/// The closer, and a move for each command that the alphabet spells.
pub fn commands(alphabet: &[u8]) -> Vec<Move> {
    let commands = usable(alphabet).into_iter();
    let commands = commands.map(|command| Move {
        fits: if command.is_function() {
            accepted_kinds(command)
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
    let is_closer = |last: &mut Move| matches!(last.kind, MoveKind::Close);
    while moves.pop_if(is_closer).is_some() {}
    moves
}

type Moves<'a, 'm> = dyn Iterator<Item = &'m Move> + 'a;

pub fn instructions<'m>(mut moves: impl Iterator<Item = &'m Move>) -> Vec<Instruction> {
    nested(&mut moves, |it, parts| match &it.kind {
        MoveKind::Open(command, _) => {
            Some(call(command, parts.into_iter().map(Body::new).collect()))
        }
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
        let count = match next.kind {
            MoveKind::Close => break,
            MoveKind::Open(_, count) => count,
            MoveKind::Whole(_) => 0,
        };
        let parts = (0..count).map(|_| nested(moves, make)).collect();
        made.extend(make(next, parts));
    }
    made
}
