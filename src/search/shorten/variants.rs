//! Other programs that pass and are as long as the best. One of them may be a step from a gain.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;

use crate::search::code::rarity;

/// How many variants wait to be followed up.
const MOST_WAITING: usize = 1000;

pub struct Variants {
    pub waiting: BTreeSet<Vec<u8>>,
    followed: Vec<Vec<u8>>,
}

impl Variants {
    pub fn of(program: &[u8]) -> Self {
        Self {
            waiting: BTreeSet::new(),
            followed: vec![program.to_vec()],
        }
    }
}

impl Iterator for Variants {
    type Item = Vec<u8>;

    /// The variant that is least like all before it, as near ones are mostly synonyms.
    fn next(&mut self) -> Option<Vec<u8>> {
        let distance = |variant: &[u8]| {
            let differences =
                |other: &Vec<u8>| other.iter().zip(variant).filter(|(a, b)| a != b).count();
            self.followed.iter().map(differences).min()
        };
        let ranked = std::mem::take(&mut self.waiting).into_iter();
        let ranked = ranked.map(|it| (Reverse(distance(&it)), rarity(&it), it));
        let mut ranked = ranked.filter(|it| it.0.0 > Some(0)).sorted().map(|it| it.2);
        let next = ranked.next()?;
        self.waiting = ranked.take(MOST_WAITING).collect();
        self.followed.push(next.clone());
        Some(next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_variant_comes_once_and_the_least_alike_first() {
        let mut variants = Variants::of(b"abc");
        let found = [b"abc", b"abd", b"xyz", b"xyw", b"aqr"];
        variants.waiting.extend(found.map(Vec::from));
        assert_eq!(variants.next().unwrap(), b"xyw");
        variants.waiting.insert(b"xyw".into());
        assert_eq!(variants.collect_vec(), [b"aqr", b"abd", b"xyz"]);
    }
}
