//! The programs that have passed the judge, and which of them are best.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

use super::code::{compile, rarity};
use super::luck::Luck;
use crate::judge::Judge;

/// A find that costs this many bits more than the likeliest one is too unlikely to count.
pub const OUTWEIGHED: f32 = 7.0;

/// Programs are ranked by their length, then their rarity, then their bytes.
type Rank = (usize, usize, Vec<u8>);

pub struct Find {
    pub bytes: Vec<u8>,
    pub may_be_luck: bool,
}

/// A group of programs that behave alike on inputs beyond the table.
#[derive(Default)]
struct Group {
    /// The best few of the group's shortest programs.
    ranked: BTreeSet<Rank>,
    /// The sum of the probabilities of all the programs that have joined the group.
    chance: f32,
}

#[derive(Default)]
struct Kept {
    /// The programs that are too likely to have passed by luck.
    sure: Group,
    /// The programs that may be luck, grouped by a digest of their behaviour.
    doubted: BTreeMap<u64, Group>,
    weighed: BTreeSet<Vec<u8>>,
    table_only: Option<Rank>,
}

pub struct Finds {
    kept: Mutex<Kept>,
    most: usize,
    /// If this is `None`, every program that passes is trusted.
    pub luck: Option<Luck>,
}

impl Group {
    fn add(&mut self, ranks: impl IntoIterator<Item = Rank>, most: usize) {
        self.ranked.extend(ranks);
        let shortest = self.length().unwrap_or(usize::MAX);
        while self.ranked.len() > most || self.ranked.last().is_some_and(|last| last.0 > shortest) {
            self.ranked.pop_last();
        }
    }

    fn length(&self) -> Option<usize> {
        self.ranked.first().map(|first| first.0)
    }

    fn bits(&self) -> f32 {
        -self.chance.log2()
    }
}

impl Kept {
    fn shortest(&self) -> Option<usize> {
        self.doubted
            .values()
            .chain([&self.sure])
            .filter_map(Group::length)
            .min()
    }

    fn least_bits(&self) -> f32 {
        self.doubted
            .values()
            .map(Group::bits)
            .fold(f32::INFINITY, f32::min)
    }
}

impl Finds {
    pub fn new(most: usize, luck: Option<Luck>) -> Self {
        Self {
            kept: Mutex::default(),
            most,
            luck,
        }
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a program if it ranks high enough and passes, and says whether it did.
    pub fn offer(&self, bytes: &[u8], judge: &Judge) -> bool {
        let rank = rank(bytes.to_vec());
        let is_wanted = {
            let Kept { sure, weighed, .. } = &*self.kept();
            let is_outranked = sure.ranked.len() >= self.most && sure.ranked.last() < Some(&rank);
            let is_longer = sure.length().is_some_and(|length| length < bytes.len());
            !(is_outranked || is_longer || sure.ranked.contains(&rank) || weighed.contains(bytes))
        };
        let Some(program) = is_wanted.then(|| compile(bytes)).flatten() else {
            return false;
        };
        // No program costs much more than its bytes, so a strong table needs no model.
        let luck = (self.luck.as_ref()).filter(|luck| !luck.vouches_for(8.0 * bytes.len() as f32));
        let doubt = luck.map(|luck| (luck, luck.bits(&program, judge)));
        let Some((luck, bits)) = doubt.filter(|(luck, bits)| !luck.vouches_for(*bits)) else {
            return judge
                .passes(&program)
                .then(|| self.keep(vec![rank.2]))
                .is_some();
        };
        let is_wanted = {
            let kept = self.kept();
            bits < kept.least_bits() + OUTWEIGHED || kept.shortest() > Some(bytes.len())
        };
        if !(is_wanted && judge.passes(&program)) {
            return false;
        }
        let behaviour = luck.behaviour(&program, judge);
        let kept = &mut *self.kept();
        if kept.weighed.insert(bytes.to_vec()) {
            let group = kept.doubted.entry(behaviour).or_default();
            group.chance += (-bits.min(100.0)).exp2();
            group.add([rank], self.most);
        }
        true
    }

    /// Keeps programs that the judge has already passed, and trusts them.
    pub fn keep(&self, programs: Vec<Vec<u8>>) {
        self.kept()
            .sure
            .add(programs.into_iter().map(rank), self.most);
    }

    /// Keeps a program that fails the further cases, if it passes the table and outranks the last
    /// one that was kept.
    pub fn offer_table_only(&self, bytes: &[u8], passes_table: impl FnOnce() -> bool) {
        let rank = rank(bytes.to_vec());
        let is_better = |kept: &Kept| kept.table_only.as_ref().is_none_or(|best| rank < *best);
        // The lock is not held while the judge runs, so the rank is compared again afterwards.
        if !is_better(&self.kept()) || !passes_table() {
            return;
        }
        let kept = &mut *self.kept();
        if is_better(kept) {
            kept.table_only = Some(rank);
        }
    }

    /// The best program that passes only the table, if it is shorter than every real find.
    pub fn table_only(&self) -> Option<Vec<u8>> {
        let kept = self.kept();
        let (length, _, bytes) = kept.table_only.clone()?;
        kept.shortest()
            .is_none_or(|shortest| length < shortest)
            .then_some(bytes)
    }

    /// The length of the shortest program that passes, trusted or not.
    pub fn shortest(&self) -> Option<usize> {
        self.kept().shortest()
    }

    /// The shortest trusted program.
    pub fn sure(&self) -> Option<Vec<u8>> {
        self.kept().sure.ranked.first().map(|rank| rank.2.clone())
    }

    /// The cost of the likeliest group of programs that may be luck.
    pub fn least_bits(&self) -> f32 {
        self.kept().least_bits()
    }

    /// Lists the trusted programs, and then any shorter ones that may be luck, the likeliest first.
    pub fn programs(&self) -> Vec<Find> {
        let Kept { sure, doubted, .. } = &*self.kept();
        let groups = doubted
            .values()
            .sorted_by_cached_key(|it| std::cmp::Reverse(it.chance.to_bits()));
        let doubted = groups.flat_map(|group| &group.ranked);
        let doubted = doubted.filter(|rank| sure.length().is_none_or(|length| rank.0 < length));
        let all =
            (sure.ranked.iter().map(|rank| (rank, false))).chain(doubted.map(|rank| (rank, true)));
        let find = |(rank, may_be_luck): (&Rank, bool)| Find {
            bytes: rank.2.clone(),
            may_be_luck,
        };
        all.take(self.most).map(find).collect()
    }
}

fn rank(bytes: Vec<u8>) -> Rank {
    (bytes.len(), rarity(&bytes), bytes)
}
