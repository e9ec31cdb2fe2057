//! What the stack looks like after some moves, which is what the next move's cost rests on.

use super::kind::Kind;
use super::moves::{Move, Role};
use super::outline::Outline;
use crate::machine::{Command, Machine};
use crate::search::digest::Digest;
use crate::search::spy::Watcher;
use crate::search::trials::Want;
use crate::syntax::Shape;
use crate::value::{Result, Value};

/// How many passes of a block are watched on a case.
const PASSES: usize = 6;

/// What a spy after some moves has seen, on one case after another.
#[derive(Default)]
pub struct Sight {
    pub digest: Digest,
    /// Of the two values that a command would take, the top first.
    pub kinds: [Kind; 2],
    pub depth: usize,
    /// 0 if there is one input, and else 1 or 2 for whether the first is next.
    inputs: u8,
    /// On the present case.
    pub passes: usize,
    /// The top value of each pass.
    pub tops: Vec<Value>,
    outlines: Vec<Outline>,
}

impl Sight {
    /// Those of the top values, once a situation has been made of it.
    pub fn outlines(&self) -> &[Outline] {
        &self.outlines[..self.tops.len()]
    }
}

/// What is wanted on the first cases.
pub struct Answers {
    pub kind: Kind,
    pub outlines: Vec<Outline>,
}

impl Answers {
    pub fn new(wants: &[Want]) -> Self {
        let kinds = wants.iter().map(|it| {
            if it.is_truth() {
                Kind::Truth
            } else {
                Kind::of(&it.example())
            }
        });
        Self {
            kind: kinds.max().unwrap_or_default(),
            outlines: wants.iter().map(|it| Outline::of(&it.example())).collect(),
        }
    }

    /// How the numbers and characters of these values stand to those of the answers.
    fn relation(&self, tops: &[Outline]) -> u8 {
        if self.kind == Kind::Truth || tops.len() != self.outlines.len() {
            return 0;
        }
        let always = |holds: fn(&Outline, &Outline) -> bool| {
            tops.iter().zip(&self.outlines).all(|(a, b)| holds(a, b))
        };
        match (
            always(Outline::covers),
            always(|top, answer| answer.covers(top)),
        ) {
            (true, true) if always(|top, answer| top.bag == answer.bag) => 1,
            (true, true) => 2,
            (true, false) => 3,
            (false, true) => 4,
            _ if self.outlines.iter().any(|it| it.leaves.len() > 1)
                && always(|top, answer| top.leaves.len() == answer.leaves.len()) =>
            {
                5
            }
            _ => 6,
        }
    }
}

impl Watcher for Sight {
    fn see(&mut self, machine: &mut Machine) -> Result<bool> {
        let (depth, cursor) = (machine.stack().len(), machine.state.cursor);
        self.digest.state(&machine.state, Some(depth));
        let argument = |machine: &mut Machine, place: usize| match place.checked_sub(depth) {
            None => Ok(machine.stack()[depth - 1 - place].clone()),
            Some(ahead) => machine.input(cursor + ahead),
        };
        let (top, under) = (argument(machine, 0)?, argument(machine, 1)?);
        self.kinds = [
            self.kinds[0].max(Kind::of(&top)),
            self.kinds[1].max(Kind::of(&under)),
        ];
        if self.tops.is_empty() {
            let count = machine.inputs.count()?;
            self.depth = depth;
            self.inputs = if count < 2 {
                0
            } else {
                1 + u8::from(cursor % count > 0)
            };
        }
        self.tops.push(top);
        self.passes += 1;
        // A false result keeps a search for a true one going.
        machine.push(Value::Int(0));
        Ok(self.passes < PASSES)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    kinds: [Kind; 2],
    answer: Kind,
    depth: u8,
    inputs: u8,
    /// The sort of the last move.
    after: u8,
    /// The sort of the innermost open block, and how much is in it.
    inside: u8,
    numbers: u8,
    is_constant: bool,
    relation: u8,
}

impl Situation {
    /// How many values each feature has. The first is always there.
    pub const FEATURES: [usize; 11] = [1, 5, 5, 6, 4, 3, 6, 10, 7, 2, 7];

    pub fn new(sight: &mut Sight, moves: &[&Move], answers: &Answers) -> Self {
        let count = sight.outlines.len().max(sight.tops.len());
        sight.outlines.resize_with(count, Outline::default);
        sight
            .outlines
            .iter_mut()
            .zip(&sight.tops)
            .for_each(|(outline, top)| outline.read(top));
        let tops = sight.outlines();
        let after = moves.last().map_or(0, |last| match &last.role {
            Role::Open(..) => 1,
            Role::Close => 2,
            Role::Whole(only) if only.command().is_none() => 3,
            Role::Whole(only) if only.action.effect().gives > 1 || last.is_operand() => 4,
            Role::Whole(_) => 5,
        });
        let inside = innermost(moves).map_or(0, |(command, count)| {
            let sort = match command.word.shape {
                Shape::Modifier(_) => 0,
                _ if command.has_own_stack() => 1,
                _ => 2,
            };
            1 + 3 * sort + count.min(2) as u8
        });
        Self {
            kinds: sight.kinds,
            answer: answers.kind,
            depth: sight.depth.min(3) as u8,
            inputs: sight.inputs,
            after,
            inside,
            numbers: tops.iter().map(|it| it.numbers).max().unwrap_or_default() as u8,
            is_constant: tops.len() > 1 && tops.iter().all(|it| it.digest == tops[0].digest),
            relation: if inside == 0 {
                answers.relation(tops)
            } else {
                0
            },
        }
    }

    /// The place of each feature's value, among all the values of all the features.
    pub fn features(self) -> [usize; Self::FEATURES.len()] {
        let [top, under] = self.kinds;
        let values = [
            0,
            top as u8,
            under as u8,
            self.answer as u8,
            self.depth,
            self.inputs,
            self.after,
            self.inside,
            self.numbers,
            self.is_constant.into(),
            self.relation,
        ];
        let mut start = 0;
        std::array::from_fn(|feature| {
            start += Self::FEATURES[feature];
            start - Self::FEATURES[feature] + usize::from(values[feature])
        })
    }

    /// Whether a move is not sure to fail here.
    pub fn allows(self, made: &Move) -> bool {
        match made.role {
            Role::Close => self.inside > 0,
            _ => {
                made.fits >> (self.kinds[1] as usize * Kind::COUNT + self.kinds[0] as usize) & 1
                    == 1
            }
        }
    }
}

/// The command whose part is open, and how many things that part has so far.
fn innermost(moves: &[&Move]) -> Option<(&'static Command, usize)> {
    let (mut closers, mut count) = (0, 0);
    for each in moves.iter().rev() {
        match each.role {
            Role::Close => closers += 1,
            Role::Open(command, parts) if parts > closers => return Some((command, count)),
            Role::Open(_, parts) => closers -= parts,
            Role::Whole(_) => {}
        }
        count += usize::from(closers == 0);
    }
    None
}
