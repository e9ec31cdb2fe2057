//! All that the model is told: facts about the problem, about the state, and the last moves.

use itertools::Itertools;

use super::kind::ValueKind;
use super::moves::{Move, MoveKind};
use super::network::{NETWORK, Sums};
use super::observation::{Observation, SAMPLES};
use super::opinion::{NO_MOVE, Opinion};
use super::outline::{Outline, bits, dependence};
use crate::search::probe::probe;
use crate::search::trials::Trials;
use crate::syntax::Opcode;

/// The words of facts about a state.
const STATE: usize = 14;
/// The words of facts about a problem: its first state, its answers, and what sort it is.
const PROBLEM: usize = STATE + 3;
/// How many of an answer's items are set beside the passes of a block.
const ITEMS: usize = 14;

pub struct Situation {
    pub facts: [u64; STATE],
    /// The tokens of the last two moves, and of the innermost open block.
    pub tokens: [usize; 3],
}

/// The model's view of one problem.
pub struct Scene {
    pub facts: [u64; PROBLEM],
    pub wants_truth: bool,
    /// For each case, its answer and then that answer's first items.
    answers: Vec<Vec<Outline>>,
    /// For each case, what was on top at the start.
    starts: Vec<Outline>,
    /// What the problem's facts add to the network's first layer, which is the same in every state.
    sums: Sums,
    /// Scratch space for the top values, and for those under them.
    outlines: [[Outline; SAMPLES]; 2],
}

impl Scene {
    pub fn new(trials: &mut Trials, is_part: bool) -> Self {
        let cases = 0..trials.cases().min(SAMPLES);
        let answer = |case| {
            let answer = trials.expected(case).example();
            let items = answer.as_list().unwrap_or_default().iter().take(ITEMS);
            [&answer]
                .into_iter()
                .chain(items)
                .map(Outline::of)
                .collect()
        };
        let answers: Vec<Vec<Outline>> = cases.clone().map(answer).collect();
        let wants_truth = cases.clone().all(|case| trials.expected(case).is_truth());
        let (start, _) = Box::<Observation>::default().take(trials, &[probe()], false);
        let mut scene = Self {
            facts: [0; PROBLEM],
            wants_truth,
            answers,
            starts: (start.samples.iter().map(|it| Outline::of(&it.top))).collect(),
            sums: Vec::new(),
            outlines: Default::default(),
        };
        scene.starts.resize_with(cases.len(), Outline::default);
        let first = scene.situation(&start, &[]).facts;
        let [always, sometimes] = spread(scene.answers.iter().map(|it| it[0].traits));
        scene.facts[..STATE].copy_from_slice(&first);
        scene.facts[STATE..].copy_from_slice(&[always, sometimes, bits([wants_truth, is_part])]);
        scene.sums = NETWORK.sums(None, places(&scene.facts, STATE));
        scene
    }

    /// The situation after the problem's first `moves`.
    pub fn situation(&mut self, observation: &Observation, moves: &[&Move]) -> Situation {
        let (samples, history) = (&observation.samples, History::of(moves));
        let [tops, unders] = &mut self.outlines;
        for ((top, under), sample) in tops.iter_mut().zip(&mut *unders).zip(samples) {
            top.read(&sample.top);
            under.read(&sample.under);
        }
        let [tops, unders] = self.outlines.each_ref().map(|it| &it[..samples.len()]);
        // A pass of a block is likely to make the matching item of the answer.
        let answers = samples.iter().zip(&self.answers).map(|(sample, answer)| {
            let item = answer.get(1 + sample.pass).filter(|_| history.open > 0);
            item.unwrap_or(&answer[0])
        });
        let (answers, starts) = (answers.collect_vec(), self.starts.iter().collect_vec());
        let beneath = unders.iter().collect_vec();
        let related = |values: &[Outline], others: &[&Outline]| {
            let [always, sometimes] = spread(values.iter().zip(others).map(|(a, b)| a.relation(b)));
            always | sometimes << 32
        };
        let [top, under] = [tops, unders].map(|all| spread(all.iter().map(|it| it.traits)));
        let traits = self.telling(tops.iter().map(|it| it.traits));
        let telling = |others: &[&Outline]| {
            let [holds, fails] = self.telling(tops.iter().zip(others).map(|(a, b)| a.relation(b)));
            holds | fails << 32
        };
        Situation {
            facts: [
                top[0],
                top[1],
                under[0],
                under[1],
                related(tops, &answers),
                related(unders, &answers),
                related(tops, &beneath),
                related(tops, &starts),
                dependence(tops, &answers)
                    | dependence(unders, &answers) << 16
                    | dependence(tops, &starts) << 32,
                observation.machine | history.facts << 16,
                traits[0],
                traits[1],
                telling(&beneath),
                telling(&starts),
            ],
            tokens: history.tokens,
        }
    }

    /// On a table of truths: the facts that all the true cases have, and those that they all lack,
    /// unlike most of the false ones.
    fn telling(&self, cases: impl Iterator<Item = u64>) -> [u64; 2] {
        if !self.wants_truth {
            return [0; 2];
        }
        let is_true = self.answers.iter().map(|it| it[0].size != 0.0);
        let (mut shared, mut once, mut twice, mut falses) = ([u64::MAX; 2], [0; 2], [0; 2], 0);
        for (facts, is_true) in cases.zip(is_true) {
            falses += usize::from(!is_true);
            for (side, facts) in [facts, !facts].into_iter().enumerate() {
                if is_true {
                    shared[side] &= facts;
                } else {
                    twice[side] |= once[side] & !facts;
                    once[side] |= !facts;
                }
            }
        }
        let unlike = if falses > 2 { twice } else { once };
        // With no true case, a fact would be both had and lacked.
        [0, 1].map(|side| shared[side] & !shared[1 - side] & unlike[side])
    }

    /// What the model makes of the state after the problem's first `moves`.
    pub fn opinion(&mut self, observation: &Observation, moves: &[&Move]) -> Opinion {
        let Situation { facts, tokens } = self.situation(observation, moves);
        let token = |slot: usize| 64 * (STATE + PROBLEM) + slot * Opcode::COUNT + tokens[slot];
        let inputs = places(&facts, 0).chain((0..tokens.len()).map(token));
        let [top, under] = observation.kinds.map(|kind| kind as usize);
        Opinion {
            scores: NETWORK.scores(&NETWORK.sums(Some(&self.sums), inputs)),
            kinds: under * ValueKind::COUNT + top,
        }
    }
}

/// The facts that hold on all the cases, and those that hold on only some.
fn spread(cases: impl Iterator<Item = u64>) -> [u64; 2] {
    let (all, any) = cases.fold((u64::MAX, 0), |(all, any), it| (all & it, any | it));
    [all & any, any & !all]
}

/// The places of the set bits, counted from this many words before them.
fn places(words: &[u64], before: usize) -> impl Iterator<Item = usize> {
    words.iter().zip(before..).flat_map(|(&word, index)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        let rests = rests.take_while(|&rest| rest > 0);
        rests.map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

pub struct History {
    /// How many parts of blocks are open.
    pub open: usize,
    tokens: [usize; 3],
    facts: u64,
}

impl History {
    pub fn of(moves: &[&Move]) -> Self {
        // For each open part, its command's token and the number of the move that it began with.
        let mut parts = Vec::new();
        let (none, mut has_looped) = (Move::close().token, false);
        let (mut last, mut before) = (NO_MOVE, none);
        for (place, made) in moves.iter().enumerate() {
            (before, last) = (last, made.token);
            match made.kind {
                MoveKind::Open(_, count) => parts.extend([(last, place + 1)].repeat(count)),
                // What a block gives rests on its command, more than on the end of its body.
                MoveKind::Close => {
                    (before, has_looped) = (parts.pop().map_or(none, |it| it.0), true)
                }
                MoveKind::Whole(_) => {}
            }
        }
        let (opener, start) = parts.last().copied().unwrap_or((none, 0));
        let one_hot = |count: usize, most: usize| 1_u64 << count.min(most);
        Self {
            open: parts.len(),
            tokens: [last, before, opener],
            facts: one_hot(moves.len(), 9)
                | one_hot(moves.len() - start, 5) << 10
                | one_hot(parts.len(), 3) << 16
                | u64::from(has_looped) << 20,
        }
    }
}
