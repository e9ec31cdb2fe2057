//! One part of the programs of a length, divided by what follows the merged prefix.

use std::mem::discriminant;
use std::rc::Rc;

use itertools::Itertools;

use super::bytes::Bytes;
use super::crew::{Jobs, Task};
use super::endings::Endings;
use super::finds::Finds;
use super::grammar::{Draft, Grammar, Head, KEPT, Next, Piece, Row, call, heads};
use super::holes::{Hole, Pruning};
use super::prefixes::Batch;
use super::trials::{Slot, Trials};
use crate::challenge::Error;
use crate::machine::{Action, Body, Command, Effect, Fast};
use crate::syntax::Shape;
use crate::value::Value;

/// Up to this length all programs take moments, so their order does not matter.
pub const QUICK_LENGTH: usize = 3;

#[derive(Clone, Copy)]
pub struct Stage {
    /// The length of the piece after the prefix.
    pub piece: usize,
    /// Whether one more byte follows that.
    pub is_bridge: bool,
    /// Whether to prune boldly. The same stage comes again later, in full.
    pub is_likely_only: bool,
}

impl Stage {
    pub fn all(length: usize) -> Vec<Self> {
        let bridges = (1..length).map(|piece| (piece, true));
        let lasts = (length.min(KEPT)..=length).map(|piece| (piece, false));
        let shapes = bridges.chain(lasts);
        let shapes = shapes.sorted_by_key(|&(piece, is_bridge)| (piece, !is_bridge));
        let passes = [true, false].into_iter();
        let passes = passes.skip(usize::from(length <= QUICK_LENGTH));
        let stage = |(is_likely_only, (piece, is_bridge))| Self {
            piece,
            is_bridge,
            is_likely_only,
        };
        passes.cartesian_product(shapes).map(stage).collect()
    }
}

/// A stage, as each thread sees it.
pub struct Work<'a> {
    pub task: &'a Task<'a>,
    pub batch: Batch<'a>,
    pub slots: Vec<Slot>,
    pub stage: Stage,
    pub length: usize,
    pub finds: &'a Finds<'a>,
}

impl Work<'_> {
    pub fn run(&self, jobs: &Jobs) -> Result<(), Error> {
        let (task, stage, batch) = (self.task, self.stage, &self.batch);
        let alphabet = &task.options.alphabet;
        let mut inner_heads = heads(alphabet);
        if stage.is_likely_only && stage.piece > KEPT {
            inner_heads.retain(|head| head.is_likely_inside());
        }
        let grammar = Grammar::new(inner_heads, alphabet, &task.stop);
        let trials = &mut Trials::new(task.judge()?, self.slots.clone());
        let mut last = match stage.piece {
            _ if stage.is_bridge => grammar.kept(1, Next::Nothing).to_vec(),
            ..=KEPT => grammar.kept(stage.piece, Next::Nothing).to_vec(),
            _ => Vec::new(),
        };
        last.retain(|piece| !stage.is_likely_only || is_likely_last(piece));
        let wanted = 64 << (5 * self.length.min(4));
        let mut endings = Endings::new(&last, task.memory_share().min(wanted));
        let mut tally = task.tally();
        let mut end = |trials: &mut Trials, before: Bytes| {
            endings.passing(trials, |trials, piece| {
                if let Some(bytes) = before.then(&piece.bytes) {
                    self.finds.offer(bytes.as_slice(), &trials.judge);
                }
            });
            tally.add(last.len());
        };
        while let Some(job) = jobs.take().map(|job| task.options.shard.job(job)) {
            let (prefix, head) = batch.job(job);
            prefix.start(trials);
            match head {
                _ if stage.piece == 0 => self.finds.offer(&[], &trials.judge),
                Some(Head::Opener(_)) if stage.is_likely_only => {}
                _ if stage.is_bridge => batch.pieces(job, &grammar, Next::Outer, |bytes, piece| {
                    trials.push(&piece.instruction);
                    end(trials, bytes);
                    trials.pop();
                }),
                None => end(trials, prefix.bytes),
                Some(head) => self.try_long(job, head, &grammar, trials),
            }
        }
        Ok(())
    }

    /// Tries the last pieces that are too many to keep.
    fn try_long(&self, job: usize, head: Head, grammar: &Grammar, trials: &mut Trials) {
        let (prefix, _) = self.batch.job(job);
        let is_likely_only = self.stage.is_likely_only;
        let is_wanted = match head {
            Head::Command(command) => !is_likely_only || can_answer(command, grammar, trials),
            // A last literal hides what the prefix did, so it would have passed alone.
            _ => self.length == self.stage.piece || prefix.has_ended,
        };
        if !is_wanted {
            return;
        }
        let mut tally = self.task.tally();
        let mut take = |trials: &mut Trials, bytes: Bytes, passed: usize| {
            tally.add(1);
            if passed == trials.cases() {
                self.finds.offer(bytes.as_slice(), &trials.judge);
            }
        };
        let Some(block) = head.block() else {
            return (self.batch).pieces(job, grammar, Next::Nothing, |bytes, piece| {
                let passed = trials.passed(&piece.instruction);
                take(trials, bytes, passed);
            });
        };
        let code = block.word.code.bytes();
        let around = |draft: &Draft| draft.in_block(block);
        let hole = Hole {
            row: Row::in_block(block, Next::Nothing),
            pruning: match is_likely_only {
                true => Pruning::Bold,
                false => Pruning::Sure,
            },
            around: &around,
            up_to: &around,
        };
        let opened = prefix.bytes.then(&Bytes::token(&code));
        let draft = Draft::after(opened.unwrap_or_default());
        let room = self.stage.piece - code.len();
        hole.fill(grammar, trials, draft, room, |trials, draft, passed| {
            take(trials, draft.bytes, passed);
        });
    }
}

/// An empty block does nothing new, and a very short `while` mostly just uses up its budget.
fn is_likely_last(piece: &Piece) -> bool {
    let Action::Call(call) = &piece.instruction.action else {
        return true;
    };
    let is_empty = |body: &Rc<Body>| body.instructions.is_empty();
    call.command.fast != Fast::While && !call.operands.first().is_some_and(is_empty)
}

/// Whether a block or modifier, with one-byte operands, can leave one value shaped like the answer.
fn can_answer(command: &'static Command, grammar: &Grammar, trials: &mut Trials) -> bool {
    let count = match command.word.shape {
        Shape::Modifier(count) => count,
        _ => 0,
    };
    if count > 0 && command.effect(&vec![Effect::new(1, 1); count]).gives > 1 {
        return false;
    }
    let check = trials.check(0);
    let expected = Value::from_input(&check.expected);
    let is_loose = [0, 1].iter().any(|&n| check.accepts_value(&Value::Int(n)));
    if is_loose && !expected.is_number() {
        return true;
    }
    let kind = |value: &Value| (!value.is_number()).then(|| discriminant(value));
    let length = |value: &Value| value.as_list().map(<[Value]>::len);
    let mut results = grammar.kept(1, Next::Inner).iter().filter_map(|piece| {
        let mut draft = Draft::default();
        draft.instructions.push(piece.instruction.clone());
        let body = Some(Body::new(draft.instructions.clone())).filter(|body| !body.may_break)?;
        let code = match count {
            0 => draft.in_block(command),
            _ => call(command, vec![body; count]),
        };
        let (ran, machine) = trials.watch(0, &code)?;
        let top = machine.stack().last().filter(|_| ran.is_ok());
        // Any block can print, but only `for` is there to.
        let is_printing = machine.state.printed && command.fast == Fast::For;
        match top {
            _ if is_printing && expected.as_str().is_some() => Some(None),
            Some(top) if !machine.state.printed => {
                (kind(top) == kind(&expected)).then(|| length(top))
            }
            _ => None,
        }
    });
    // Where the operand has no say in the length, that must be right too.
    let first = results.next();
    first.is_some_and(|first| first == length(&expected) || results.any(|other| other != first))
}
