//! What a sequence does to the stickers.

use std::mem;

use super::item::{Item, Part};
use super::{Cost, Error, Face, Moves, Size};

/// The work cannot be interrupted, so it is kept to a couple of seconds and modest memory.
const LIMIT: Cost = Cost {
    steps: 500_000_000,
    bytes: 512 << 20,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Permutation {
    size: Size,
    /// For each place, where its sticker comes from.
    sources: Vec<u32>,
}

impl Moves<'_> {
    pub fn permutation(&self, size: Size) -> Result<Permutation, Error> {
        let cost = self.permutation_cost(size)?;
        if cost.steps > LIMIT.steps || cost.bytes > LIMIT.bytes {
            let message = format!("this sequence is too long or too deep for a {size} cube");
            return Err(Error::new(self.span.clone(), message));
        }
        Permutation::of(size, &self.items)
    }

    /// The cost does not grow with repeat counts. Fails if a move does not fit the cube.
    pub fn permutation_cost(&self, size: Size) -> Result<Cost, Error> {
        cost(size, &self.items)
    }
}

fn cost(size: Size, items: &[Item]) -> Result<Cost, Error> {
    let (layers, stickers) = (size.layers() as u64, size.stickers() as u64);
    let (mut steps, mut inner_bytes) = (stickers, 0);
    for item in items {
        let bodies: &[&[Item]] = match &item.part {
            Part::Turn(turn) => {
                let (_, depths) = turn.on(size)?;
                let faces = [0, size.layers() - 1].map(|depth| u64::from(depths.contains(&depth)));
                steps += 4 * layers * depths.count() as u64 + (faces[0] + faces[1]) * stickers / 6;
                continue;
            }
            Part::Group(body) => &[body],
            Part::Commutator(first, second) | Part::Conjugate(first, second) => &[first, second],
        };
        for body in bodies {
            let body = cost(size, body)?;
            steps += body.steps + 6 * stickers;
            inner_bytes = body.bytes.max(inner_bytes);
        }
    }
    // Each level of brackets holds up to five tables of four bytes a sticker.
    let bytes = inner_bytes + 20 * stickers;
    Ok(Cost { steps, bytes })
}

impl Permutation {
    /// For each place in order, the index of the sticker that ends up there.
    pub fn sources(&self) -> impl ExactSizeIterator<Item = usize> {
        self.sources.iter().map(|&source| source as usize)
    }

    /// `stickers` must be a whole cube of this size.
    pub fn apply<T: Clone>(&self, stickers: &[T]) -> Vec<T> {
        (self.sources().map(|source| stickers[source].clone())).collect()
    }

    /// How many repeats bring the solved cube's colours back to every place.
    ///
    /// A cube can be held in 24 ways, so no cycle is longer and the order divides lcm(1..=24).
    pub fn order(&self) -> u64 {
        let mut order = 1;
        self.for_each_cycle(|cycle| {
            let face = |at: usize| self.size.locate(cycle[at % cycle.len()]).0;
            let period = (1..cycle.len())
                .find(|shift| (0..cycle.len()).all(|at| face(at) == face(at + shift)))
                .unwrap_or(cycle.len()) as u64;
            let so_far = order;
            while order % period != 0 {
                order += so_far;
            }
        });
        order
    }

    fn of(size: Size, items: &[Item]) -> Result<Self, Error> {
        let sources = (0..size.stickers() as u32).collect();
        let mut whole = Self { size, sources };
        for item in items {
            let part = match &item.part {
                Part::Turn(turn) => {
                    let (face, depths) = turn.on(size)?;
                    depths.for_each(|depth| whole.turn(face, depth, item.quarters()));
                    continue;
                }
                Part::Group(body) => Self::of(size, body)?,
                Part::Conjugate(first, second) => {
                    Self::of(size, second)?.set_up_by(&Self::of(size, first)?)
                }
                Part::Commutator(first, second) => {
                    let second = Self::of(size, second)?;
                    let conjugate = second.set_up_by(&Self::of(size, first)?);
                    conjugate.then(&second.power(-1))
                }
            };
            whole = whole.then(&part.power(item.amount));
        }
        Ok(whole)
    }

    fn then(&self, next: &Self) -> Self {
        Self {
            size: self.size,
            sources: next.apply(&self.sources),
        }
    }

    fn set_up_by(&self, setup: &Self) -> Self {
        setup.then(self).then(&setup.power(-1))
    }

    /// Shifts each cycle along, so that the time does not depend on the exponent.
    fn power(&self, exponent: i64) -> Self {
        let mut power = self.clone();
        self.for_each_cycle(|cycle| {
            let (front, back) = cycle.split_at(exponent.rem_euclid(cycle.len() as i64) as usize);
            for (&place, &source) in cycle.iter().zip(back.iter().chain(front)) {
                power.sources[place] = source as u32;
            }
        });
        power
    }

    /// Stickers that stay in place are left out.
    fn for_each_cycle(&self, mut visit: impl FnMut(&[usize])) {
        let mut seen = vec![false; self.sources.len()];
        let mut cycle = Vec::new();
        for start in 0..seen.len() {
            let mut place = start;
            cycle.clear();
            while !mem::replace(&mut seen[place], true) {
                cycle.push(place);
                place = self.sources[place] as usize;
            }
            if cycle.len() > 1 {
                visit(&cycle);
            }
        }
    }

    /// Turns one layer, counted from 0 at `face`.
    fn turn(&mut self, face: Face, depth: usize, quarters: usize) {
        let (size, layers) = (self.size, self.size.layers());
        let corner = size.centre_of(size.sticker(face, 0, 0));
        let above = corner - face.down() - face.normal() * (2 * depth as i32 + 1);
        let strip = [0, size.radius() - 1].map(|column| above + face.right() * (2 * column));
        let [first, last] = strip.map(|mut centre| {
            [(); 4].map(|()| {
                centre = centre.clockwise(face.normal());
                size.sticker_at(centre) as isize
            })
        });
        // A strip is a row or a column, so its stickers are evenly spaced.
        let gaps =
            [0, 1, 2, 3].map(|side| (last[side] - first[side]) / (layers as isize - 1).max(1));
        for along in 0..layers as isize {
            let places = [0, 1, 2, 3].map(|side| (first[side] + gaps[side] * along) as usize);
            self.cycle(places, quarters);
        }
        if depth == 0 {
            self.spin(face, quarters);
        }
        if depth == layers - 1 {
            self.spin(face.opposite(), 4 - quarters);
        }
    }

    /// Turns the stickers of a face itself.
    fn spin(&mut self, face: Face, quarters: usize) {
        let (size, layers) = (self.size, self.size.layers());
        for top in 0..layers / 2 {
            for left in 0..layers.div_ceil(2) {
                let (bottom, right) = (layers - 1 - top, layers - 1 - left);
                let places = [(top, left), (left, bottom), (bottom, right), (right, top)];
                let places = places.map(|(row, column)| size.sticker(face, row, column));
                self.cycle(places, quarters);
            }
        }
    }

    /// Moves the sticker in each place to the next, `quarters` times.
    fn cycle(&mut self, places: [usize; 4], quarters: usize) {
        let stickers = places.map(|place| self.sources[place]);
        for (side, sticker) in stickers.into_iter().enumerate() {
            self.sources[places[(side + quarters) % 4]] = sticker;
        }
    }
}
