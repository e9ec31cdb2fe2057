//! Whether a table is strong enough to vouch for a program that passes it.
//!
//! A table of ten truths is passed by one program in a thousand, so it is ten bits of evidence. A
//! program that costs twenty bits is one of a million that are as likely, and may pass by luck.

use std::hash::Hasher;
use std::sync::OnceLock;

use itertools::Itertools;

use super::digest::Digest;
use super::model::{self, COMPARED_CASES, Move};
use super::trials::{Budget, Trials};
use crate::challenge::Facts;
use crate::judge::{Check, Judge, RandomCase, arguments, varied_cases};
use crate::machine::Limits;
use crate::program::Program;

/// By how many bits the evidence must pass a program's cost.
const MARGIN: f32 = 2.0;
/// Programs are compared on this many inputs, which are varied from the table's.
const VARIED: usize = 40;
/// A program is priced by what it does within this many steps.
const STEPS: u64 = 100_000;

pub struct Luck {
    /// How unlikely a wrong program is to pass, in bits.
    pub evidence: f32,
    calling: Facts,
    alphabet: Vec<u8>,
    varied: OnceLock<Vec<RandomCase>>,
}

impl Luck {
    /// Gives `None` if no case has an input, as then passing the table is the whole task.
    pub fn new(judge: &Judge, calling: &Facts, alphabet: &[u8]) -> Option<Self> {
        let cases = judge.checks.iter().chain(&judge.random);
        let cases = cases.unique_by(|check| &check.input).collect_vec();
        cases
            .iter()
            .any(|check| !check.inputs.is_empty())
            .then(|| Self {
                evidence: evidence(&cases),
                calling: calling.clone(),
                alphabet: alphabet.to_vec(),
                varied: OnceLock::new(),
            })
    }

    pub fn vouches_for(&self, bits: f32) -> bool {
        bits + MARGIN <= self.evidence
    }

    pub fn bits(&self, program: &Program, judge: &Judge) -> f32 {
        thread_local! {
            static MOVES: std::cell::RefCell<(Vec<u8>, Vec<Move>)> = Default::default();
        }
        let _scope = Limits::default().enforce();
        let budget = Budget {
            steps: STEPS,
            memory: Budget::memory_for(STEPS),
        };
        let cases = (0..judge.checks.len()).rev().take(COMPARED_CASES);
        let mut trials = Trials::on(judge, &cases.map(|case| (case, budget)).collect_vec());
        MOVES.with_borrow_mut(|(alphabet, moves)| {
            if *alphabet != self.alphabet || moves.is_empty() {
                (*alphabet, *moves) = (
                    self.alphabet.clone(),
                    model::moves(&[], &self.alphabet, &[]),
                );
            }
            model::bits_of(program.tree(), &mut trials, moves)
        })
    }

    /// A digest of what the program does beyond the table. The right answer tends to have several
    /// programs, and a coincidence only one.
    pub fn behaviour(&self, program: &Program, judge: &Judge) -> u64 {
        let vary = || varied_cases(judge.challenge, program, &self.calling, VARIED);
        let limits = Limits {
            steps: Some(20_000),
            memory: 1 << 20,
            ..Limits::default()
        };
        let (mut digest, first) = (Digest::default(), &judge.checks[0]);
        for case in self.varied.get_or_init(|| vary().unwrap_or_default()) {
            let inputs = arguments(&case.inputs(), &self.calling).unwrap_or_default();
            let output = program.run(&inputs.concat(), &limits).output;
            match first.wants_truth() && !output.is_empty() {
                true => digest.number(first.accepts(&output).into()),
                false => digest.write(output.as_bytes()),
            }
        }
        digest.finish()
    }
}

/// How surprising the answers are, in bits. An answer that recurs counts by how rare it is, and any
/// other by its length.
fn evidence(cases: &[&Check]) -> f32 {
    let answer = |check: &&Check| match check.wants_truth() {
        true => check.accepts("1").to_string(),
        false => check.example().to_string(),
    };
    let counts = cases.iter().map(answer).counts();
    let bits = |(answer, &count): (&String, &usize)| {
        let rarity = (cases.len() as f32 / count as f32).log2();
        match count {
            1 if !cases[0].wants_truth() => rarity.max(1.0 + 3.0 * answer.len().min(8) as f32),
            _ => count as f32 * rarity,
        }
    };
    counts.iter().sorted().map(bits).sum()
}
