//! How long a sequence is, as written: nothing is cancelled first.

use dashu_int::UBig;

use super::Moves;
use super::item::{Item, Part};
use super::turn::Layers;

#[derive(Debug, PartialEq)]
pub struct Metrics {
    /// Half-turn metric: an outer block counts 1, an inner one 2, a rotation 0.
    pub htm: UBig,
    /// Quarter-turn metric: as `htm`, for each quarter turn.
    pub qtm: UBig,
    /// Slice-turn metric: any block counts 1, a rotation 0.
    pub stm: UBig,
    /// Execution-turn metric: every move counts 1.
    pub etm: UBig,
}

impl Moves<'_> {
    pub fn metrics(&self) -> Metrics {
        let cuts = |layers| match layers {
            Layers::All(_) => 0,
            Layers::Block(_, 1, _) | Layers::Unknown(_) => 1,
            Layers::Block(..) | Layers::Middle(_) => 2,
        };
        Metrics {
            htm: count(&self.items, &|layers, _| cuts(layers)),
            qtm: count(&self.items, &|layers, quarters| cuts(layers) * quarters),
            stm: count(&self.items, &|layers, _| cuts(layers).min(1)),
            etm: count(&self.items, &|_, _| 1),
        }
    }

    /// How many moves it has when written out in full, or `u64::MAX` if more.
    pub fn length(&self) -> u64 {
        u64::try_from(count(&self.items, &|_, _| 1)).unwrap_or(u64::MAX)
    }
}

fn count(items: &[Item], weight: &impl Fn(Layers, u64) -> u64) -> UBig {
    let of = |items| count(items, weight);
    let each = items.iter().filter(|item| item.amount != 0).map(|item| {
        let times = item.amount.unsigned_abs();
        match &item.part {
            Part::Turn(turn) => UBig::from(weight(turn.layers, times)),
            Part::Group(body) => of(body) * times,
            Part::Commutator(first, second) => (of(first) + of(second)) * 2u8 * times,
            Part::Conjugate(first, second) => (of(first) * 2u8 + of(second)) * times,
        }
    });
    each.fold(UBig::ZERO, |total, count| total + count)
}
