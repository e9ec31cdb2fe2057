//! Writes out all the code of a given length, ready to run.
//!
//! Code is left out only where code that is no longer means the same: a needless space, group or
//! closer. Building instructions directly is many times faster than parsing each byte string.

use std::cell::Cell;
use std::rc::Rc;

use super::bytes::Bytes;
use super::literals;
use crate::machine::{Action, Body, Command, Instruction};
use crate::search::alarm::Alarm;
use crate::search::code::{call, rarity, usable};
use crate::syntax::code_page::{BLOCK, DIVIDER, END_ALL, GROUP_THREE, GROUP_TWO};
use crate::syntax::{Ending, Shape};
use crate::value::Value;

/// Pieces up to this length are made once and kept.
pub const KEPT: usize = 2;

/// A literal, or a command with its block or operands.
#[derive(Clone)]
pub struct Piece {
    pub bytes: Bytes,
    pub instruction: Instruction,
}

/// What a piece starts with, which is how long pieces are shared out as jobs.
#[derive(Clone, Copy)]
pub enum Head {
    Command(&'static Command),
    Number,
    Opener(u8),
}

/// Pieces in a row, being written.
#[derive(Default)]
pub struct Draft {
    pub bytes: Bytes,
    pub instructions: Vec<Instruction>,
    /// How many instructions come before the `else` or `do`.
    divider: Option<usize>,
}

impl Draft {
    pub fn after(bytes: Bytes) -> Self {
        Self {
            bytes,
            ..Self::default()
        }
    }

    pub fn is_divided(&self) -> bool {
        self.divider.is_some()
    }

    /// The instructions before the divider, and those after it.
    fn parts(&self) -> (&[Instruction], &[Instruction]) {
        let all = self.instructions.as_slice();
        all.split_at(self.divider.unwrap_or(all.len()))
    }

    /// Makes the draft the body of a block, and allocates nothing.
    pub fn refill(&self, block: &mut Instruction) {
        let (first, second) = self.parts();
        if let Action::Call(call) = &mut block.action {
            let bodies = call.operands.iter_mut().zip([first, second]);
            bodies.for_each(|(body, part)| Body::refill(body, [part]));
        }
    }

    /// The block command with the draft as its body.
    pub fn in_block(&self, command: &'static Command) -> Instruction {
        let (first, second) = self.parts();
        let mut parts = vec![Body::new(first.to_vec())];
        if can_divide(command) {
            parts.push(Body::new(second.to_vec()));
        }
        call(command, parts)
    }
}

/// The rules for a row of pieces.
#[derive(Clone, Copy)]
pub struct Row {
    pub between: Ending,
    pub last: Ending,
    pub can_divide: bool,
}

impl Row {
    pub fn in_block(command: &Command, last: Ending) -> Self {
        Self {
            between: Ending::Inner,
            last,
            can_divide: can_divide(command),
        }
    }
}

/// Sees a draft and the bytes still to be added, and says whether to add them.
pub type Visit<'a> = dyn FnMut(&mut Draft, usize) -> bool + 'a;
type Take<'a> = dyn FnMut(&Piece) + 'a;

pub struct Grammar<'a> {
    alphabet: &'a [u8],
    heads: Vec<Head>,
    /// By length, then by what follows.
    kept: Vec<[Vec<Piece>; 4]>,
    alarm: &'a Alarm,
    /// Counts pieces between looks at the clock.
    since_look: Cell<u8>,
}

pub fn heads(alphabet: &[u8]) -> Vec<Head> {
    let mut commands = usable(alphabet);
    commands.sort_by_cached_key(|command| {
        let bytes = command.word.code.bytes();
        (bytes.len(), rarity(&bytes))
    });
    let openers = literals::openers().filter(|opener| alphabet.contains(opener));
    let commands = commands.into_iter().map(Head::Command);
    let literals = [Head::Number].into_iter().chain(openers.map(Head::Opener));
    commands.chain(literals).collect()
}

impl Head {
    pub fn block(self) -> Option<&'static Command> {
        match self {
            Self::Command(command) if matches!(command.word.shape, Shape::Block(_)) => {
                Some(command)
            }
            _ => None,
        }
    }

    /// Whether it can start a piece that is too long to be kept.
    pub fn can_be_long(self) -> bool {
        !matches!(self, Self::Command(command)
            if matches!(command.word.shape, Shape::Plain | Shape::Constant(_)))
    }
}

impl<'a> Grammar<'a> {
    /// Literals are spelt from the alphabet. Every enumeration ends early once the alarm rings.
    pub fn new(alphabet: &'a [u8], alarm: &'a Alarm) -> Self {
        let mut grammar = Self {
            alphabet,
            heads: heads(alphabet),
            kept: Vec::new(),
            alarm,
            since_look: Cell::new(0),
        };
        for length in 0..=KEPT {
            let kept = [
                Ending::Inner,
                Ending::Outermost,
                Ending::Closing,
                Ending::Final,
            ]
            .map(|ending| {
                let mut pieces = Vec::new();
                grammar.pieces(length, ending, &mut |piece| pieces.push(piece.clone()));
                pieces
            });
            grammar.kept.push(kept);
        }
        grammar.heads.retain(|head| head.can_be_long());
        grammar
    }

    pub fn is_stopped(&self) -> bool {
        self.since_look.update(|count| count.wrapping_add(1));
        match self.since_look.get() {
            0 => self.alarm.is_due(),
            _ => self.alarm.has_rung(),
        }
    }

    pub fn kept(&self, length: usize, ending: Ending) -> &[Piece] {
        &self.kept[length][ending as usize]
    }

    pub fn pieces(&self, length: usize, ending: Ending, take: &mut Take) {
        match self.kept.get(length) {
            Some(kept) => {
                let pieces = kept[ending as usize].iter();
                pieces.take_while(|_| !self.is_stopped()).for_each(take);
            }
            None => (self.heads.iter()).for_each(|&head| self.headed(head, length, ending, take)),
        }
    }

    pub fn headed(&self, head: Head, length: usize, ending: Ending, take: &mut Take) {
        let mut literal = |bytes, instruction| {
            take(&Piece { bytes, instruction });
            !self.is_stopped()
        };
        let command = match head {
            Head::Command(command) => command,
            Head::Number => return literals::numbers(length, self.alphabet, &mut literal),
            Head::Opener(opener) => {
                let is_last = ending == Ending::Final;
                return literals::opened_by(opener, length, is_last, self.alphabet, &mut literal);
            }
        };
        let code = command.word.code.bytes();
        let (bytes, Some(room)) = (Bytes::token(&code), length.checked_sub(code.len())) else {
            return;
        };
        let mut give = |bytes, instruction| take(&Piece { bytes, instruction });
        match command.word.shape {
            Shape::Plain | Shape::Constant(_) if room > 0 => {}
            Shape::Plain => give(bytes, call(command, Vec::new())),
            Shape::Constant(text) => {
                let push = Action::Push(Value::from_input(text));
                give(bytes, Instruction::new(push, 0..0));
            }
            Shape::Block(_) => {
                let done = &mut |bytes, draft: &Draft| give(bytes, draft.in_block(command));
                self.block(bytes, room, ending, can_divide(command), done);
            }
            Shape::Modifier(count) => {
                let done = &mut |bytes, operands: &[_]| give(bytes, call(command, operands.into()));
                self.operands(bytes, &mut Vec::new(), count, room, ending, done);
            }
        }
    }

    /// Shows every way to add exactly `room` bytes to a draft, and each stage on the way there.
    pub fn fill(&self, draft: &mut Draft, room: usize, row: Row, visit: &mut Visit) {
        if !visit(draft, room) {
            return;
        }
        let before = draft.bytes;
        for length in 1..=room {
            let ending = if length == room {
                row.last
            } else {
                row.between
            };
            self.pieces(length, ending, &mut |piece| {
                if let Some(bytes) = before.then(&piece.bytes) {
                    draft.bytes = bytes;
                    draft.instructions.push(piece.instruction.clone());
                    self.fill(draft, room - length, row, visit);
                    draft.instructions.pop();
                }
            });
        }
        if row.can_divide && !draft.is_divided() && room > 1 {
            draft.bytes = with(before, DIVIDER);
            draft.divider = Some(draft.instructions.len());
            self.fill(draft, room - 1, row, visit);
            draft.divider = None;
        }
        draft.bytes = before;
    }

    /// Every body, with the closer that it needs.
    fn block(
        &self,
        opener: Bytes,
        room: usize,
        ending: Ending,
        can_divide: bool,
        take: &mut dyn FnMut(Bytes, &Draft),
    ) {
        for &(last, closer) in ending.block_endings() {
            let Some(room) = room.checked_sub(closer.is_some().into()) else {
                continue;
            };
            let row = Row {
                between: Ending::Inner,
                last,
                can_divide,
            };
            self.fill(&mut Draft::after(opener), room, row, &mut |draft, left| {
                let mut bytes = draft.bytes;
                match closer {
                    _ if left > 0 => return true,
                    Some(END_ALL) if !bytes.is_open => return false,
                    Some(closer) => bytes = with(bytes, closer),
                    None => bytes.is_open = true,
                }
                take(bytes, draft);
                false
            });
        }
    }

    fn operands(
        &self,
        before: Bytes,
        operands: &mut Vec<Rc<Body>>,
        missing: usize,
        room: usize,
        ending: Ending,
        take: &mut dyn FnMut(Bytes, &[Rc<Body>]),
    ) {
        let (lengths, own_ending) = match missing {
            0 => return take(before, operands),
            1 => (room.max(1)..room + 1, ending),
            _ => (1..room, between(ending)),
        };
        for length in lengths {
            self.operand(before, length, own_ending, &mut |bytes, instructions| {
                operands.push(Body::new(instructions.to_vec()));
                self.operands(bytes, operands, missing - 1, room - length, ending, take);
                operands.pop();
            });
        }
    }

    fn operand(
        &self,
        before: Bytes,
        length: usize,
        ending: Ending,
        take: &mut dyn FnMut(Bytes, &[Instruction]),
    ) {
        self.pieces(length, ending, &mut |piece| {
            if let Some(bytes) = before.then(&piece.bytes) {
                take(bytes, std::slice::from_ref(&piece.instruction));
            }
        });
        let row = Row {
            between: between(ending),
            last: ending,
            can_divide: false,
        };
        for (grouper, count) in [(GROUP_TWO, 2), (GROUP_THREE, 3)] {
            if length > count {
                let draft = &mut Draft::after(with(before, grouper));
                self.fill(draft, length - 1, row, &mut |draft, left| {
                    let missing = count - draft.instructions.len();
                    if (missing, left) == (0, 0) {
                        take(draft.bytes, &draft.instructions);
                    }
                    (1..=left).contains(&missing)
                });
            }
        }
        let mut bare_block = |bytes, draft: &Draft| {
            if !(1..=3).contains(&draft.instructions.len()) {
                take(bytes, &draft.instructions);
            }
        };
        let opener = with(before, BLOCK);
        self.block(opener, length - 1, ending, false, &mut bare_block);
    }
}

/// What follows a modifier's earlier operands. Once inside a block, always inside.
fn between(last: Ending) -> Ending {
    match last {
        Ending::Inner | Ending::Closing => Ending::Inner,
        Ending::Outermost | Ending::Final => Ending::Outermost,
    }
}

fn can_divide(command: &Command) -> bool {
    matches!(command.word.shape, Shape::Block(Some(_)))
}

fn with(bytes: Bytes, syntax: u8) -> Bytes {
    bytes.then(&Bytes::token(&[syntax])).unwrap_or(bytes)
}
