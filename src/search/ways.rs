//! The ways of calling that are tried: as the table stands, then in the others that the site allows.

use itertools::Itertools;

use super::code::compile;
use super::finds::{Finds, OUTWEIGHED};
use super::luck::Luck;
use super::options::SearchOptions;
use super::trials::{Budget, Trials};
use super::workers::Task;
use crate::challenge::{Challenge, Facts};
use crate::commands::VOCABULARY;
use crate::judge::Judge;

/// The cost of taking the inputs in another order.
const REORDER_BITS: f32 = 2.5;
/// The cost of taking the inputs as one list.
const GATHER_BITS: f32 = 3.0;
const UNTRIED_STEPS: u64 = 1_000_000;
/// At the start of a program, one of these may do the work of a calling key.
const ADAPTERS: [&str; 5] = ["swap", "input", "rot", "gather", "input pop"];

pub struct Way {
    pub calling: Facts,
    pub extra_bits: f32,
    pub finds: Finds,
}

impl Way {
    /// Offers a program that seems to pass the table, but fails a further case.
    pub fn offer_table_only(&self, bytes: &[u8], task: &Task) {
        let passes_table = || task.passes_table(bytes, &self.calling);
        self.finds.offer_table_only(bytes, passes_table);
    }
}

pub struct Ways {
    /// The first way is as the table stands.
    pub all: Vec<Way>,
    /// The most bytes that a program may have.
    most: usize,
    adapters: Vec<Vec<u8>>,
    /// What a program that is only guessed to pass may use.
    untried: Budget,
}

impl Ways {
    /// Finds are weighed against the evidence of the judge's cases, if there is one.
    pub fn new(challenge: &Challenge, options: &SearchOptions, judge: Option<&Judge>) -> Self {
        let way = |(calling, extra_bits): (Facts, f32)| Way {
            finds: Finds::new(
                options.count,
                judge.and_then(|it| Luck::new(it, &calling, &options.alphabet)),
            ),
            calling,
            extra_bits,
        };
        let byte = |name| {
            Some(VOCABULARY.by_name(name)?.code.byte).filter(|it| options.alphabet.contains(it))
        };
        let adapters = ADAPTERS
            .iter()
            .filter_map(|words| words.split(' ').map(byte).collect());
        Self {
            all: callings(challenge, &options.calling)
                .into_iter()
                .map(way)
                .collect(),
            most: options.max_bytes,
            adapters: adapters.collect(),
            untried: Budget {
                steps: options.steps.unwrap_or(0).max(UNTRIED_STEPS),
                memory: options.memory / 4 / options.threads.max(1),
            },
        }
    }

    pub fn plain(&self) -> &Finds {
        &self.all[0].finds
    }

    /// The most bytes that a better find could have, among programs that cost so many bits.
    pub fn room(&self, way: usize, bits: f32) -> Option<usize> {
        let sure = [self.plain(), &self.all[way].finds]
            .into_iter()
            .filter_map(Finds::sure);
        match sure.map(|bytes| bytes.len()).min() {
            Some(length) => Some(length.checked_sub(1)?.min(self.most)),
            None if bits > self.plain().least_bits() + OUTWEIGHED => None,
            None => Some(self.most),
        }
    }

    /// Whether a program that has not been run in this way passes the table in few steps. The judge would
    /// wait seconds for each that never ends.
    pub fn passes_soon(&self, bytes: &[u8], judge: &Judge) -> bool {
        let slots = (0..judge.checks.len()).map(|case| (case, self.untried));
        let mut trials = Trials::on(judge, &slots.collect_vec());
        compile(bytes).is_some_and(|it| trials.passed(it.body()) == judge.checks.len())
    }

    /// Offers a program that passes in this way. It is also tried in the plain way, with and
    /// without an adapter. There is a judge for each way.
    pub fn offer(&self, way: usize, bytes: &[u8], judges: &[Judge]) {
        let plainly = |bytes: &[u8]| {
            bytes.len() <= self.most
                && (way == 0 || self.passes_soon(bytes, &judges[0]))
                && self.plain().offer(bytes, &judges[0])
        };
        if !plainly(bytes)
            && way > 0
            && bytes.len() <= self.most
            && self.all[way].finds.offer(bytes, &judges[way])
        {
            for adapter in &self.adapters {
                plainly(&[adapter, bytes].concat());
            }
        }
    }
}

fn callings(challenge: &Challenge, own: &Facts) -> Vec<(Facts, f32)> {
    let counts = challenge
        .table
        .cases
        .iter()
        .map(|case| case.arguments.len());
    let count = counts.dedup().exactly_one().unwrap_or(0);
    let mut callings = vec![(own.clone(), 0.0)];
    if count < 2 || !own.forms.is_empty() || own.spare.is_some() {
        return callings;
    }
    let plain = Facts {
        arguments: None,
        gather: false,
        ..own.clone()
    };
    let orders = match count {
        ..=3 => (1..=count).permutations(count).skip(1).collect(),
        _ => vec![(1..=count).rev().collect()],
    };
    let extra_bits = REORDER_BITS + (orders.len() as f32).log2();
    let ordered = |order| Facts {
        arguments: Some(order),
        ..plain.clone()
    };
    let gathered = Facts {
        gather: true,
        ..plain.clone()
    };
    let orders = orders.into_iter().map(|order| (ordered(order), extra_bits));
    let others = orders.chain([(gathered, GATHER_BITS), (plain.clone(), REORDER_BITS)]);
    callings.extend(others.filter(|other| other.0 != *own));
    callings
}
