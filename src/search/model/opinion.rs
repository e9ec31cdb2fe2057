//! Turns the network's scores into the cost of each move that may come next.

use super::kind::ValueKind;
use super::moves::Move;
use crate::syntax::Opcode;

/// The space is never a move, so its score is the state's promise.
pub(super) const NO_MOVE: usize = b' ' as usize;
/// Every move costs something, so that a path of near-certain moves still ends.
const LEAST_COST: f32 = 0.1;

/// The moves that may be made, arranged by their tokens.
pub struct Choice<'m> {
    pub moves: &'m [Move],
    by_token: Vec<Vec<usize>>,
    /// For each pair of kinds on top and each token, how much of its weight goes to moves that fit.
    shares: Vec<[f32; Opcode::COUNT]>,
}

impl<'m> Choice<'m> {
    pub fn new(moves: &'m [Move]) -> Self {
        let mut by_token = vec![Vec::new(); Opcode::COUNT];
        let mut shares = vec![[0.0; Opcode::COUNT]; ValueKind::COUNT * ValueKind::COUNT];
        for (index, made) in moves.iter().enumerate() {
            by_token[made.token].push(index);
            let share = (-made.extra).exp2();
            for (kinds, row) in shares.iter_mut().enumerate() {
                row[made.token] += (made.fits >> kinds & 1) as f32 * share;
            }
        }
        Self {
            moves,
            by_token,
            shares,
        }
    }
}

/// What the model makes of one state.
pub struct Opinion {
    /// For each token, the logarithm of its weight.
    pub(super) scores: Vec<f32>,
    /// The bit of [`Move::fits`] for the values on top.
    pub(super) kinds: usize,
}

impl Opinion {
    /// By how many bits a state like this is likelier on the way to the answers than elsewhere.
    pub fn promise(&self) -> f32 {
        self.scores[NO_MOVE]
    }

    pub fn cost(&self, token: usize, choice: &Choice) -> f32 {
        (self.total(choice) - self.scores[token]).max(LEAST_COST)
    }

    /// The cost and the index of each move that costs up to `most`, the cheapest first.
    pub fn ranking(&self, choice: &Choice, most: f32) -> Vec<(f32, usize)> {
        let (total, mut ranking) = (self.total(choice), Vec::with_capacity(64));
        for (token, (score, share)) in self
            .scores
            .iter()
            .zip(&choice.shares[self.kinds])
            .enumerate()
        {
            if total - score <= most && *share > 0.0 {
                let cost =
                    |index: usize| (total - score + choice.moves[index].extra).max(LEAST_COST);
                let costs = choice.by_token[token].iter().map(|&it| (cost(it), it));
                ranking.extend(costs.filter(|it| it.0 <= most));
            }
        }
        ranking.sort_unstable_by_key(|it| u64::from(it.0.to_bits()) << 32 | it.1 as u64);
        ranking
    }

    /// The logarithm of the weight of all the moves that fit.
    fn total(&self, choice: &Choice) -> f32 {
        // A float's bits are nearly its logarithm, so a shift raises 2 to a power, within 3%.
        let power =
            |score: f32| f32::from_bits((score.clamp(-100.0, 100.0) + 638.945).to_bits() << 9);
        let (scores, shares) = (
            self.scores.as_chunks::<16>().0,
            choice.shares[self.kinds].as_chunks::<16>().0,
        );
        let mut sums = [0.0; 16];
        for (scores, shares) in scores.iter().zip(shares) {
            (0..16).for_each(|lane| sums[lane] += power(scores[lane]) * shares[lane]);
        }
        sums.iter().sum::<f32>().log2()
    }
}
