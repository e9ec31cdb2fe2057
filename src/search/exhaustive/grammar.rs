//! Writes out all the code of a given length, ready to run.
//!
//! Code is left out only where code that is no longer means the same: a needless space, group or
//! closer. Building instructions directly is many times faster than parsing each byte string.

use std::cell::Cell;
use std::rc::Rc;

use super::bytes::ShortBytes;
use super::literals;
use crate::machine::{Action, Body, Command, Instruction};
use crate::search::code::{call, rarity, usable};
use crate::search::stop_signal::StopSignal;
use crate::syntax::code_page::{BLOCK, DIVIDER, END_ALL, GROUP_THREE, GROUP_TWO};
use crate::syntax::{Ending, Shape};
use crate::value::Value;

/// Pieces up to this length are made once and kept.
pub const KEPT: usize = 2;

/// A literal, or a command with its block or operands.
#[derive(Clone)]
pub struct Piece {
    pub bytes: ShortBytes,
    pub instruction: Instruction,
}

/// What a piece starts with, which is how long pieces are shared out as jobs.
#[derive(Clone, Copy)]
pub enum Head {
    Command(&'static Command),
    Number,
    Opener(u8),
}

/// A sequence of pieces that is being built.
#[derive(Default)]
pub struct Fragment {
    pub bytes: ShortBytes,
    pub instructions: Vec<Instruction>,
    /// How many instructions come before the `else` or `do`.
    divider: Option<usize>,
}

impl Fragment {
    pub fn after(bytes: ShortBytes) -> Self {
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

    /// Makes the fragment the body of an existing block, without allocating.
    pub fn refill(&self, block: &mut Instruction) {
        let (first, second) = self.parts();
        if let Action::Call(call) = &mut block.action {
            let bodies = call.operands.iter_mut().zip([first, second]);
            bodies.for_each(|(body, part)| Body::refill(body, [part]));
        }
    }

    /// The block command with the fragment as its body.
    pub fn in_block(&self, command: &'static Command) -> Instruction {
        let (first, second) = self.parts();
        let mut parts = vec![Body::new(first.to_vec())];
        if can_divide(command) {
            parts.push(Body::new(second.to_vec()));
        }
        call(command, parts)
    }
}

/// What follows the pieces of a sequence, and whether an `else` or a `do` may divide it.
#[derive(Clone, Copy)]
pub struct FillRules {
    pub between: Ending,
    pub last: Ending,
    pub can_divide: bool,
}

impl FillRules {
    pub fn in_block(command: &Command, last: Ending) -> Self {
        Self {
            between: Ending::Inner,
            last,
            can_divide: can_divide(command),
        }
    }
}

/// Is given a fragment and how many bytes it still lacks, and says whether to extend it.
pub type VisitFragment<'a> = dyn FnMut(&mut Fragment, usize) -> bool + 'a;
type Take<'a> = dyn FnMut(&Piece) + 'a;

pub struct Grammar<'a> {
    alphabet: &'a [u8],
    heads: Vec<Head>,
    /// The short pieces, indexed by length and then by what follows them.
    kept: Vec<[Vec<Piece>; 4]>,
    signal: &'a StopSignal,
    /// Counts pieces between looks at the clock.
    since_poll: Cell<u8>,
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
    /// Literals are spelt from the alphabet. Every enumeration ends early once the search stops.
    pub fn new(alphabet: &'a [u8], signal: &'a StopSignal) -> Self {
        let mut grammar = Self {
            alphabet,
            heads: heads(alphabet),
            kept: Vec::new(),
            signal,
            since_poll: Cell::new(0),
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
        self.since_poll.update(|count| count.wrapping_add(1));
        match self.since_poll.get() {
            0 => self.signal.poll(),
            _ => self.signal.is_stopped(),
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
        let (bytes, Some(room)) = (ShortBytes::token(&code), length.checked_sub(code.len())) else {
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
                let done =
                    &mut |bytes, fragment: &Fragment| give(bytes, fragment.in_block(command));
                self.block(bytes, room, ending, can_divide(command), done);
            }
            Shape::Modifier(count) => {
                let done = &mut |bytes, operands: &[_]| give(bytes, call(command, operands.into()));
                self.operands(bytes, &mut Vec::new(), count, room, ending, done);
            }
        }
    }

    /// Visits every way to add exactly `room` bytes to a fragment, and each stage on the way there.
    pub fn fill(
        &self,
        fragment: &mut Fragment,
        room: usize,
        rules: FillRules,
        visit: &mut VisitFragment,
    ) {
        if !visit(fragment, room) {
            return;
        }
        let before = fragment.bytes;
        for length in 1..=room {
            let ending = if length == room {
                rules.last
            } else {
                rules.between
            };
            self.pieces(length, ending, &mut |piece| {
                if let Some(bytes) = before.then(&piece.bytes) {
                    fragment.bytes = bytes;
                    fragment.instructions.push(piece.instruction.clone());
                    self.fill(fragment, room - length, rules, visit);
                    fragment.instructions.pop();
                }
            });
        }
        if rules.can_divide && !fragment.is_divided() && room > 1 {
            fragment.bytes = with(before, DIVIDER);
            fragment.divider = Some(fragment.instructions.len());
            self.fill(fragment, room - 1, rules, visit);
            fragment.divider = None;
        }
        fragment.bytes = before;
    }

    /// Gives every body that fills `room` bytes, with the closer that it needs.
    fn block(
        &self,
        opener: ShortBytes,
        room: usize,
        ending: Ending,
        can_divide: bool,
        take: &mut dyn FnMut(ShortBytes, &Fragment),
    ) {
        for &(last, closer) in ending.block_endings() {
            let Some(room) = room.checked_sub(closer.is_some().into()) else {
                continue;
            };
            let rules = FillRules {
                between: Ending::Inner,
                last,
                can_divide,
            };
            self.fill(
                &mut Fragment::after(opener),
                room,
                rules,
                &mut |fragment, left| {
                    let mut bytes = fragment.bytes;
                    match closer {
                        _ if left > 0 => return true,
                        Some(END_ALL) if !bytes.is_open => return false,
                        Some(closer) => bytes = with(bytes, closer),
                        None => bytes.is_open = true,
                    }
                    take(bytes, fragment);
                    false
                },
            );
        }
    }

    fn operands(
        &self,
        before: ShortBytes,
        operands: &mut Vec<Rc<Body>>,
        missing: usize,
        room: usize,
        ending: Ending,
        take: &mut dyn FnMut(ShortBytes, &[Rc<Body>]),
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
        before: ShortBytes,
        length: usize,
        ending: Ending,
        take: &mut dyn FnMut(ShortBytes, &[Instruction]),
    ) {
        self.pieces(length, ending, &mut |piece| {
            if let Some(bytes) = before.then(&piece.bytes) {
                take(bytes, std::slice::from_ref(&piece.instruction));
            }
        });
        let rules = FillRules {
            between: between(ending),
            last: ending,
            can_divide: false,
        };
        for (grouper, count) in [(GROUP_TWO, 2), (GROUP_THREE, 3)] {
            if length > count {
                let fragment = &mut Fragment::after(with(before, grouper));
                self.fill(fragment, length - 1, rules, &mut |fragment, left| {
                    let missing = count - fragment.instructions.len();
                    if (missing, left) == (0, 0) {
                        take(fragment.bytes, &fragment.instructions);
                    }
                    (1..=left).contains(&missing)
                });
            }
        }
        let mut bare_block = |bytes, fragment: &Fragment| {
            if !(1..=3).contains(&fragment.instructions.len()) {
                take(bytes, &fragment.instructions);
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

fn with(bytes: ShortBytes, syntax: u8) -> ShortBytes {
    bytes.then(&ShortBytes::token(&[syntax])).unwrap_or(bytes)
}
