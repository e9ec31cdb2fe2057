//! Puts first the cases that turn most candidates away for the least work.

use itertools::Itertools;

use super::trials::{Budget, Runnable, Trials, size};
use crate::judge::Judge;

/// Only so many of the smallest cases are weighed.
const WEIGHED: usize = 24;
/// What a run costs beyond its steps.
const OVERHEAD: u64 = 10;
/// The most steps that the sample may take on one case.
const MOST_STEPS: u64 = 20_000_000;

/// Orders every case, with the table's first. The same sample gives the same order on any machine.
pub fn order(
    judge: &Judge,
    sample: &[impl Runnable],
    budget: impl Fn(usize) -> Budget,
) -> Vec<usize> {
    let further = judge.checks.len()..judge.checks.len() + judge.random.len();
    let by_size = (0..judge.checks.len()).sorted_by_cached_key(|&case| size(&judge.checks[case]));
    let mut weighed: Vec<usize> = by_size.collect();
    let large = weighed.split_off(weighed.len().min(WEIGHED));
    // Large inputs have large budgets, so fewer samples are run on them.
    let most = weighed.iter().map(|&case| budget(case).steps).max();
    let affordable = (MOST_STEPS / most.unwrap_or(1).max(1)).max(1) as usize;
    let stride = sample.len().div_ceil(affordable).max(1);
    let sample = sample.iter().step_by(stride).collect_vec();
    let slots = weighed
        .iter()
        .map(|&case| (case, budget(case)))
        .collect_vec();
    let mut trials = Trials::on(judge, &slots);
    // For each case and each sample: whether it passed, and at what cost.
    let mut results = Vec::new();
    for (place, case) in weighed.into_iter().enumerate() {
        let run = |code| (trials.runs_and_passes(place, code), trials.steps + OVERHEAD);
        results.push((case, sample.iter().copied().map(run).collect_vec()));
    }

    let cost = |runs: &[(bool, u64)]| runs.iter().map(|run| run.1).sum::<u64>();
    let dearest = results.iter().map(|(_, runs)| cost(runs)).max();
    // A candidate that slips through goes on to cases with larger budgets.
    let slip = 4 * dearest.unwrap_or(0) / sample.len().max(1) as u64;
    let mut survivors: Vec<usize> = (0..sample.len()).collect();
    let mut order = Vec::new();
    loop {
        let best = results.iter().position_min_by_key(|(_, runs)| {
            let slips = survivors.iter().filter(|&&each| runs[each].0).count() as u64;
            cost(runs) + slip * slips * sample.len() as u64 / survivors.len().max(1) as u64
        });
        let Some((case, runs)) = best.map(|best| results.remove(best)) else {
            return order.into_iter().chain(large).chain(further).collect();
        };
        survivors.retain(|&each| runs[each].0);
        order.push(case);
    }
}
