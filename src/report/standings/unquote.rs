//! Keeping a contest's code out of what is published.

use std::collections::HashSet;

use itertools::Itertools;

use crate::judge::Verdict;

/// A stretch of fewer characters is a word or a name, which an error may well mention.
const SHORTEST_QUOTE: usize = 10;

/// Takes the entry's code and flags out of its messages, where an interpreter has quoted them.
pub fn unquote(verdict: &mut Verdict) {
    let parts = verdict.code.iter().chain(&verdict.flags);
    // An error is put on one line, with single spaces.
    let code = parts.flat_map(|it| it.split_whitespace()).join(" ");
    let code = code.chars().collect_vec();
    let quotes: HashSet<&[char]> = code.windows(SHORTEST_QUOTE).collect();
    let failures = [
        &mut verdict.tally.failures,
        &mut verdict.hidden_failures,
        &mut verdict.doubts,
    ];
    let reasons = failures.into_iter().flatten().map(|it| &mut it.reason);
    let messages = reasons
        .chain(&mut verdict.reason)
        .chain(&mut verdict.tally.notes);
    for message in messages {
        let characters = message.chars().collect_vec();
        let mut shown = characters.iter().copied().map(Some).collect_vec();
        for (start, window) in characters.windows(SHORTEST_QUOTE).enumerate() {
            if quotes.contains(window) {
                shown[start..start + SHORTEST_QUOTE].fill(None);
            }
        }
        let shown = shown.into_iter().dedup_by(|a, b| a.or(*b).is_none());
        *message = shown.map(|it| it.unwrap_or('…')).collect();
    }
}
