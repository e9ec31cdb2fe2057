//! Antgolf's total beside each other language's, from the records in `challenge.toml`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::ranking::Standings;

/// Totals over the challenges where the peer has a record and an Antgolf entry passes.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Total {
    pub challenges: usize,
    pub antgolf: usize,
    /// Some languages score half bytes.
    #[serde(serialize_with = "whole_if_it_is")]
    pub record: f64,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct PeerTotal {
    pub peer: String,
    #[serde(flatten)]
    pub all: Total,
    /// Leaves out the records whose answers took a looser form of input or output.
    pub without_loose: Total,
    /// Challenges with a record but no passing Antgolf entry, which are in neither total.
    pub unsolved: usize,
}

/// Gives a total for each peer, starting with the one that has the most records.
pub fn peer_totals(all: &[Standings]) -> Vec<PeerTotal> {
    let mut peers: BTreeMap<&String, PeerTotal> = BTreeMap::new();
    for standings in all {
        let ours = standings
            .best_per_language()
            .find(|best| best.language == "Antgolf");
        let settings = &standings.challenge.settings;
        for (peer, &record) in &settings.records {
            let totals = peers.entry(peer).or_insert_with(|| PeerTotal {
                peer: peer.clone(),
                ..PeerTotal::default()
            });
            let Some(score) = ours.and_then(|best| best.score) else {
                totals.unsolved += 1;
                continue;
            };
            totals.all.add(score, record);
            if !settings.loose.contains(peer) {
                totals.without_loose.add(score, record);
            }
        }
    }
    let mut peers: Vec<PeerTotal> = peers.into_values().collect();
    peers.sort_by_key(|peer| Reverse(peer.all.challenges + peer.unsolved));
    peers
}

impl Total {
    fn add(&mut self, score: usize, record: f64) {
        self.challenges += 1;
        self.antgolf += score;
        // Rounded, so that tenths add up as they do on paper.
        self.record = ((self.record + record) * 1e6).round() / 1e6;
    }
}

pub fn whole_if_it_is<S: Serializer>(bytes: &f64, out: S) -> Result<S::Ok, S::Error> {
    if bytes.fract() == 0.0 {
        out.serialize_u64(*bytes as u64)
    } else {
        out.serialize_f64(*bytes)
    }
}
