//! What the stack looks like after some moves, which is what the next move's cost rests on.

use super::kind::ValueKind;
use super::moves::{Move, MoveKind};
use super::outline::Outline;
use crate::machine::{Command, Machine};
use crate::search::digest::Digest;
use crate::search::probe::Observer;
use crate::search::trials::Expected;
use crate::syntax::Shape;
use crate::value::{Result, Value};

/// How many passes of a block are observed on a case.
const PASSES: usize = 6;

/// What a probe after some moves has seen, on one case after another.
#[derive(Default)]
pub struct Observation {
    pub digest: Digest,
    /// The kinds of the two values that a command would take, the top first.
    pub kinds: [ValueKind; 2],
    pub depth: usize,
    /// 0 if there is one input, and else 1 or 2 for whether the first is next.
    inputs: u8,
    /// How many passes have been seen on the present case.
    pub passes: usize,
    /// The top value of each pass.
    pub tops: Vec<Value>,
    outlines: Vec<Outline>,
}

impl Observation {
    /// The outlines of the top values. [`Situation::new`] fills them in.
    pub fn outlines(&self) -> &[Outline] {
        &self.outlines[..self.tops.len()]
    }
}

/// What is wanted on the first cases.
pub struct Answers {
    pub kind: ValueKind,
    pub outlines: Vec<Outline>,
}

impl Answers {
    pub fn new(expectations: &[Expected]) -> Self {
        let kinds = expectations.iter().map(|it| {
            if it.is_truth() {
                ValueKind::Truth
            } else {
                ValueKind::of(&it.example())
            }
        });
        Self {
            kind: kinds.max().unwrap_or_default(),
            outlines: expectations
                .iter()
                .map(|it| Outline::of(&it.example()))
                .collect(),
        }
    }

    /// Classifies how the numbers and characters of these values compare with the answers': 1 if
    /// they are the same, 2 if they are the same set, 3 if they include the answers', 4 if the
    /// answers' include them, 5 if there are as many, 6 otherwise, and 0 if they cannot be
    /// compared.
    fn relation(&self, tops: &[Outline]) -> u8 {
        if self.kind == ValueKind::Truth || tops.len() != self.outlines.len() {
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

impl Observer for Observation {
    fn observe(&mut self, machine: &mut Machine) -> Result<bool> {
        let (depth, cursor) = (machine.stack().len(), machine.state.cursor);
        self.digest.state(&machine.state, Some(depth));
        let argument = |machine: &mut Machine, place: usize| match place.checked_sub(depth) {
            None => Ok(machine.stack()[depth - 1 - place].clone()),
            Some(ahead) => machine.input(cursor + ahead),
        };
        let (top, under) = (argument(machine, 0)?, argument(machine, 1)?);
        self.kinds = [
            self.kinds[0].max(ValueKind::of(&top)),
            self.kinds[1].max(ValueKind::of(&under)),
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
    kinds: [ValueKind; 2],
    answer: ValueKind,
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
    /// How many values each feature has. The first feature is a constant, for the model's bias.
    pub const FEATURES: [usize; 11] = [1, 5, 5, 6, 4, 3, 6, 10, 7, 2, 7];

    pub fn new(observation: &mut Observation, moves: &[&Move], answers: &Answers) -> Self {
        let count = observation.outlines.len().max(observation.tops.len());
        observation.outlines.resize_with(count, Outline::default);
        observation
            .outlines
            .iter_mut()
            .zip(&observation.tops)
            .for_each(|(outline, top)| outline.read(top));
        let tops = observation.outlines();
        let after = moves.last().map_or(0, |last| match &last.kind {
            MoveKind::Open(..) => 1,
            MoveKind::Close => 2,
            MoveKind::Whole(only) if only.command().is_none() => 3,
            MoveKind::Whole(only) if only.action.effect().gives > 1 || last.is_operand() => 4,
            MoveKind::Whole(_) => 5,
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
            kinds: observation.kinds,
            answer: answers.kind,
            depth: observation.depth.min(3) as u8,
            inputs: observation.inputs,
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

    /// Whether a move could succeed here.
    pub fn allows(self, made: &Move) -> bool {
        match made.kind {
            MoveKind::Close => self.inside > 0,
            _ => {
                made.fits >> (self.kinds[1] as usize * ValueKind::COUNT + self.kinds[0] as usize)
                    & 1
                    == 1
            }
        }
    }
}

/// The command whose part is open, and how many things that part has so far.
fn innermost(moves: &[&Move]) -> Option<(&'static Command, usize)> {
    let (mut closers, mut count) = (0, 0);
    for each in moves.iter().rev() {
        match each.kind {
            MoveKind::Close => closers += 1,
            MoveKind::Open(command, parts) if parts > closers => return Some((command, count)),
            MoveKind::Open(_, parts) => closers -= parts,
            MoveKind::Whole(_) => {}
        }
        count += usize::from(closers == 0);
    }
    None
}
