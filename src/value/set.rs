//! A set of values, in the order of insertion, that charges for its work and memory.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::meter::{self, Charge};
use super::{List, Result, Value};

/// Looking through this many is quicker than hashing.
const FEW: usize = 12;
/// Bytes in the table for each member, with its share of the empty places.
const ENTRY: usize = 20;

pub struct Set {
    members: List,
    /// Each member's hash and place, once they are more than a few.
    table: HashTable<(u64, usize)>,
    charge: Charge,
}

impl Set {
    /// `most` is a hint of how many members there may be.
    pub fn new(most: usize) -> Result<Self> {
        Ok(Self {
            members: List::with_capacity(most.min(FEW))?,
            table: HashTable::new(),
            charge: Charge::default(),
        })
    }

    pub fn members(&self) -> &[Value] {
        self.members.items()
    }

    pub fn into_list(self) -> List {
        self.members
    }

    /// The value's place among the members, or else its hash if they are hashed.
    #[inline]
    fn search(&self, value: &Value) -> std::result::Result<usize, Option<u64>> {
        let members = self.members.items();
        if self.table.is_empty() {
            return members.iter().position(|it| it == value).ok_or(None);
        }
        let hash = FxBuildHasher.hash_one(value);
        // Probes are charged, because values can be chosen to collide. The first few misses are
        // free, because they happen by chance, and differ in wasm.
        let mut misses = 0;
        let is_it = |it: &(u64, usize)| {
            let is_it = it.0 == hash && members[it.1] == *value;
            misses += usize::from(!is_it);
            !meter::spend_or_stop(usize::from(is_it || misses > FEW)) || is_it
        };
        let found = self.table.find(hash, is_it);
        found.map(|&(_, place)| place).ok_or(Some(hash))
    }

    #[inline]
    pub fn place(&self, value: &Value) -> Option<usize> {
        self.search(value).ok()
    }

    /// Adds the value at the end if it is new, and gives its place among the members.
    #[inline]
    pub fn insert(&mut self, value: &Value) -> Result<usize> {
        meter::spend(1)?;
        let hash = match self.search(value) {
            Ok(place) => return Ok(place),
            Err(hash) => hash,
        };
        let place = self.members.len();
        self.members.push(value.clone())?;
        match hash {
            Some(hash) => self.index(hash, place)?,
            None if place < FEW => {}
            None => (0..=place).try_for_each(|place| {
                self.index(FxBuildHasher.hash_one(&self.members()[place]), place)
            })?,
        }
        Ok(place)
    }

    fn index(&mut self, hash: u64, place: usize) -> Result<()> {
        if self.table.len() == self.table.capacity() {
            // While it doubles, the old table is still there.
            meter::prepare_bytes(2 * ENTRY * self.table.capacity())?;
            self.table.reserve(2 * FEW, |it| it.0);
            self.charge.reach(ENTRY * self.table.capacity())?;
        }
        self.table.insert_unique(hash, (hash, place), |it| it.0);
        Ok(())
    }
}
