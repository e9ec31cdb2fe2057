//! A small neural network, from facts to a score for each token. It works in 16-bit integers, of
//! which any processor takes eight at a time.

use std::sync::LazyLock;

use super::moves::Move;

/// For each layer: its inputs and outputs as 16-bit counts, the size of a step as a 32-bit float, and
/// a row of signed bytes, in steps, for its bias and then for each input. `train.py` writes it.
const WEIGHTS: &[u8] = include_bytes!("weights.bin");
/// A layer's outputs are summed this many at a time, which fit in registers.
const LANES: usize = 32;
/// Fractions are in 256ths.
const WHOLE: f32 = 256.0;

struct Layer {
    /// Row after row, the bias first. Each weight is in the high byte.
    weights: Vec<[i16; LANES]>,
    /// The length of a row.
    width: usize,
    step: f32,
}

pub struct Network {
    /// Its inputs are 0 or 1, and its outputs are in its own steps.
    first: Layer,
    /// A rectifier comes before each, and their outputs are in 256ths.
    later: [Layer; 2],
    /// Its bias is the cost of each token as one of a program's last, whatever the situation.
    endings: Layer,
}

/// A layer's outputs.
pub type Sums = Vec<[i16; LANES]>;

pub static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    let rest = &mut { WEIGHTS };
    let mut read = || {
        Some(Network {
            first: Layer::read(rest)?,
            later: [Layer::read(rest)?, Layer::read(rest)?],
            endings: Layer::read(rest)?,
        })
    };
    read().expect("the weights are built in")
});

impl Layer {
    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let &[a, b, c, d, step @ ..] = bytes.split_off(..8)?.first_chunk::<8>()?;
        let [inputs, outputs] = [[a, b], [c, d]].map(|it| usize::from(u16::from_le_bytes(it)));
        let (rows, _) = bytes.split_off(..(1 + inputs) * outputs)?.as_chunks();
        let widened = |lanes: &[u8; LANES]| lanes.map(|byte| i16::from_be_bytes([byte, 0]));
        Some(Self {
            weights: rows.iter().map(widened).collect(),
            width: outputs / LANES,
            step: f32::from_le_bytes(step),
        })
    }

    /// Adds to the sums so many 256ths of each of these rows.
    fn add(&self, sums: &mut Sums, rows: &[(usize, i16)]) {
        for (column, outputs) in sums.iter_mut().enumerate() {
            let mut sums = *outputs;
            for &(row, times) in rows {
                let (weights, mut lane) = (&self.weights[row * self.width + column], 0);
                // An iterator would be many times slower in a debug build.
                while lane < LANES {
                    let part = (weights[lane] as i32).wrapping_mul(times as i32) >> 16;
                    sums[lane] = sums[lane].wrapping_add(part as i16);
                    lane += 1;
                }
            }
            *outputs = sums;
        }
    }

    /// The outputs for these inputs, each of which counts in this `unit`.
    fn apply(&self, inputs: &Sums, unit: f32) -> Sums {
        let (inputs, scale) = (inputs.as_flattened(), self.step * WHOLE * WHOLE);
        let factor = (unit * scale * WHOLE) as i32;
        // Which inputs are positive cannot be foreseen, so they are picked without a branch.
        let (mut rows, mut count) = (vec![(0, scale as i16); 1 + inputs.len()], 1);
        for (&value, row) in inputs.iter().zip(1..) {
            let times = (i64::from(value) * i64::from(factor)) >> 8;
            rows[count] = (row, times.min(i16::MAX.into()) as i16);
            count += usize::from(value > 0);
        }
        // Each part is rounded down, and so loses a half on average.
        let mut sums = vec![[count as i16 / 2; LANES]; self.width];
        self.add(&mut sums, &rows[..count]);
        sums
    }
}

impl Network {
    /// The first layer's sums for these inputs, and for those that gave `known`.
    pub(super) fn sums(&self, known: Option<&Sums>, inputs: impl Iterator<Item = usize>) -> Sums {
        let mut rows = Vec::with_capacity(256);
        rows.extend(known.is_none().then_some((0, WHOLE as i16)));
        inputs.for_each(|input| rows.push((1 + input, WHOLE as i16)));
        let mut sums = known.map_or_else(|| vec![[0; LANES]; self.first.width], Sums::clone);
        self.first.add(&mut sums, &rows);
        sums
    }

    pub(super) fn scores(&self, sums: &Sums) -> Vec<f32> {
        let [middle, last] = &self.later;
        let scores = last.apply(&middle.apply(sums, self.first.step), 1.0 / WHOLE);
        let scores = scores.as_flattened().iter();
        scores.map(|&score| f32::from(score) / WHOLE).collect()
    }

    pub fn closing_cost(&self, of: &Move) -> f32 {
        let steps = self.endings.weights.as_flattened()[of.token] >> 8;
        f32::from(steps) * self.endings.step + of.extra
    }
}

#[test]
fn integers_give_nearly_the_scores_that_floats_do() {
    let exactly = |layer: &Layer, inputs: &[f32]| -> Vec<f32> {
        let rows = layer.weights.as_flattened().chunks(layer.width * LANES);
        let mut outputs = vec![0.0; layer.width * LANES];
        for (row, input) in rows.zip([1.0].iter().chain(inputs)) {
            for (output, weight) in outputs.iter_mut().zip(row) {
                *output += f32::from(weight >> 8) * layer.step * input.max(0.0);
            }
        }
        outputs
    };
    let facts = (0..2000)
        .map(|it| f32::from(it % 13 == 0))
        .collect::<Vec<_>>();
    let layers = [&NETWORK.first].into_iter().chain(&NETWORK.later);
    let wanted = layers.fold(facts, |inputs, layer| exactly(layer, &inputs));
    let scores = NETWORK.scores(&NETWORK.sums(None, (0..2000).step_by(13)));
    let errors = scores.iter().zip(&wanted).map(|(a, b)| (a - b).abs());
    assert!(errors.fold(0.0, f32::max) < 0.25 && wanted.iter().any(|it| it.abs() > 2.0));
}
