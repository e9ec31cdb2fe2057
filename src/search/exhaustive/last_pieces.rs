//! Tries every short last piece after a prefix, remembering the results.
//!
//! Most pieces read only the top value or two, and on one case few prefixes differ there. So the
//! pieces that pass are cached for each case and each top of the stack, and most prefixes need no
//! runs at all.

use std::hash::Hasher;
use std::rc::Rc;

use itertools::Itertools;

use super::grammar::Piece;
use crate::machine::{Action, Body, Instruction};
use crate::search::trials::Trials;
use crate::syntax::Shape;

/// A set of the pieces in one group, with a bit for each.
type Bits = u64;
/// A cache entry holds its key, the pieces that have been tried, and those of them that passed.
type CacheEntry = [u64; 3];

pub struct LastPieces<'a> {
    groups: Vec<(Option<usize>, Vec<&'a Piece>)>,
    /// A newer entry overwrites an older, which costs only time.
    cache: Vec<CacheEntry>,
}

impl<'a> LastPieces<'a> {
    pub fn new(pieces: &'a [Piece], bytes: usize) -> Self {
        let by_reach = (pieces.iter()).into_group_map_by(|piece| values_read(&piece.instruction));
        let mut groups = Vec::new();
        for (reach, pieces) in by_reach.into_iter().sorted_by_cached_key(|group| group.0) {
            let chunks = pieces.chunks(Bits::BITS as usize);
            groups.extend(chunks.map(|chunk| (reach, chunk.to_vec())));
        }
        let cache = vec![[0; 3]; 1 << (bytes / size_of::<CacheEntry>()).max(1).ilog2()];
        Self { groups, cache }
    }

    /// Calls `take` with each piece that makes the prefix pass every case.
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
                let place = key as usize & (self.cache.len() - 1);
                let entry = &mut self.cache[place];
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
fn values_read(instruction: &Instruction) -> Option<usize> {
    let Action::Call(call) = &instruction.action else {
        return Some(0);
    };
    // Some modifiers run their operands on the current stack, and `when` may not run its own.
    let is_contained = |operand: &Rc<Body>| match operand.instructions.as_slice() {
        [only] => !operand.may_break && values_read(only).is_some_and(|reach| reach > 0),
        _ => false,
    };
    let is_known = match call.command.word.shape {
        Shape::Modifier(_) => call.operands.iter().all(is_contained),
        _ if call.command.has_own_stack() => !call.operands.iter().any(|body| body.may_break),
        _ => call.command.is_function(),
    };
    is_known.then(|| instruction.action.effect().takes)
}
