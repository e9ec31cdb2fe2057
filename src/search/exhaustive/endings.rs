//! Tries every short last piece after a prefix, remembering the results.
//!
//! Most pieces read only the top value or two, and on one case few prefixes differ there. So what
//! passes is remembered for each case and each view of it, and most prefixes run nothing at all.

use std::hash::Hasher;
use std::rc::Rc;

use itertools::Itertools;

use super::grammar::Piece;
use crate::machine::{Action, Body, Instruction};
use crate::search::trials::Trials;
use crate::syntax::Shape;

/// A set of a group's pieces is one of these.
type Bits = u64;
/// A key, the pieces tried there, and those of them that passed.
type Memory = [u64; 3];

pub struct Endings<'a> {
    groups: Vec<(Option<usize>, Vec<&'a Piece>)>,
    /// A newer entry overwrites an older, which costs only time.
    memory: Vec<Memory>,
}

impl<'a> Endings<'a> {
    pub fn new(pieces: &'a [Piece], bytes: usize) -> Self {
        let by_reach = (pieces.iter()).into_group_map_by(|piece| reach(&piece.instruction));
        let mut groups = Vec::new();
        for (reach, pieces) in by_reach.into_iter().sorted_by_cached_key(|group| group.0) {
            let chunks = pieces.chunks(Bits::BITS as usize);
            groups.extend(chunks.map(|chunk| (reach, chunk.to_vec())));
        }
        let memory = vec![[0; 3]; 1 << (bytes / size_of::<Memory>()).max(1).ilog2()];
        Self { groups, memory }
    }

    /// Shows each piece with which the prefix passes every case.
    pub fn passing(&mut self, trials: &mut Trials, mut take: impl FnMut(&Piece)) {
        let mut first_view = None;
        for (group, (reach, pieces)) in self.groups.iter().enumerate() {
            let mut alive = Bits::MAX >> (Bits::BITS as usize - pieces.len());
            for case in 0..trials.cases() {
                let view = match first_view {
                    Some((known, view)) if case == 0 && known == reach => Some(view),
                    _ => trials.view(case, *reach),
                };
                let Some(mut view) = view else { return };
                if case == 0 {
                    first_view = Some((reach, view));
                }
                view.number((case << 16 | group) as u64);
                let key = view.finish();
                let place = key as usize & (self.memory.len() - 1);
                let entry = &mut self.memory[place];
                if entry[0] != key {
                    *entry = [key, 0, 0];
                }
                let [_, tried, passed] = entry;
                for bit in members(alive & !*tried) {
                    *passed |= Bits::from(trials.passes(case, &pieces[bit].instruction)) << bit;
                }
                *tried |= alive;
                alive &= *passed;
                if alive == 0 {
                    break;
                }
            }
            members(alive).for_each(|bit| take(pieces[bit]));
        }
    }
}

fn members(mut bits: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(lowest)
    })
}

/// How much of the stack decides what an instruction leaves on top, if that is known.
fn reach(instruction: &Instruction) -> Option<usize> {
    let Action::Call(call) = &instruction.action else {
        return Some(0);
    };
    // Some modifiers run their operands on the current stack, and `when` may not run its own.
    let is_contained = |operand: &Rc<Body>| match operand.instructions.as_slice() {
        [only] => !operand.may_break && reach(only).is_some_and(|reach| reach > 0),
        _ => false,
    };
    let is_known = match call.command.word.shape {
        Shape::Modifier(_) => call.operands.iter().all(is_contained),
        _ if call.command.has_own_stack() => !call.operands.iter().any(|body| body.may_break),
        _ => call.command.is_function(),
    };
    is_known.then(|| instruction.action.effect().takes)
}
