//! A log-linear model of the next move, from the weights that the test `learn_weights` writes.

use std::sync::LazyLock;

use itertools::Itertools;

use super::moves::Move;
use super::situation::Situation;
use crate::syntax::Opcode;

/// A line is a token, a tab, and a character for each weight: first its cost near the end of a
/// program, then how much likelier each value of each feature makes it.
const WEIGHTS: &str = include_str!("weights.txt");
/// The character for a weight of zero.
pub(super) const ZERO_CHARACTER: u8 = b'O';
/// A weight of one bit is this many characters further on.
pub(super) const STEPS_PER_BIT: f32 = 3.0;
/// The first two weights of a token that has no line.
const UNKNOWN: [f32; 2] = [13.0, -2.0];

pub struct Model {
    /// For each weight, its value for each token.
    pub(super) rows: Vec<[f32; Opcode::COUNT]>,
}

/// The cost and the index of each move that may come next, the cheapest first.
pub type Ranking = [(f32, u16)];

pub static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let mut model = Model::blank();
    model.rows[..2].copy_from_slice(&UNKNOWN.map(|weight| [weight; Opcode::COUNT]));
    for (token, weights) in WEIGHTS.lines().filter_map(|line| line.split_once('\t')) {
        let token = Opcode::of(token).index();
        for (row, weight) in model.rows.iter_mut().zip(weights.bytes()) {
            row[token] = (f32::from(weight) - f32::from(ZERO_CHARACTER)) / STEPS_PER_BIT;
        }
    }
    model
});

impl Model {
    pub(super) fn blank() -> Self {
        let count = 1 + Situation::FEATURES.iter().sum::<usize>();
        Self {
            rows: vec![[0.0; Opcode::COUNT]; count],
        }
    }

    /// The cost of a move as one of a program's last, whatever the situation.
    pub fn closing_cost(&self, of: &Move) -> f32 {
        self.rows[0][of.token] + of.extra
    }

    /// The cost of each token, where these moves are the choice.
    pub(super) fn costs(&self, moves: &[Move], situation: Situation) -> [f32; Opcode::COUNT] {
        let mut costs = [0.0; Opcode::COUNT];
        for feature in situation.features() {
            costs
                .iter_mut()
                .zip(&self.rows[1 + feature])
                .for_each(|(cost, weight)| *cost -= weight);
        }
        let allowed = moves.iter().filter(|it| situation.allows(it));
        let total: f32 = allowed.map(|it| (-costs[it.token] - it.extra).exp2()).sum();
        // Every move costs something, so that a path of near-certain moves still ends.
        const LEAST: f32 = 0.1;
        let shift = total.log2();
        costs.map(|cost| (cost + shift).max(LEAST))
    }

    pub fn ranking(&self, moves: &[Move], situation: Situation) -> Vec<(f32, u16)> {
        let costs = self.costs(moves, situation);
        let allowed = moves.iter().zip(0..).filter(|it| situation.allows(it.0));
        let ranking = allowed.map(|(it, place)| (costs[it.token] + it.extra, place));
        ranking.sorted_by_cached_key(|it| it.0.to_bits()).collect()
    }
}
