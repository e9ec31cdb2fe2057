//! Gives more steps to the few candidates that run out of them and look right so far.
//!
//! Candidates are classed by how many cases they have passed, and by how likely they are. Each class
//! gets a step for each candidate tried, which is about a hundredth of the work. So the fewer there
//! are in a class, the longer each may run.

const CASES: usize = 8;
const LIKELIHOODS: usize = 6;
/// A class of likelihood spans this many bits.
const SPAN: f32 = 3.0;

#[derive(Default)]
pub struct Patience {
    pub candidates: u64,
    /// For each class, how many of its candidates have run out of steps.
    counts: [[u64; LIKELIHOODS]; CASES],
}

impl Patience {
    /// The steps for a candidate that has passed so many cases, and has `slack` bits to spare.
    pub fn steps(&mut self, passed: usize, slack: f32) -> u64 {
        // Each further case is passed by few of those that got this far.
        let further = passed.saturating_sub(CASES - 1) as u64;
        let class = ((slack / SPAN) as usize).min(LIKELIHOODS - 1);
        let count = &mut self.counts[passed.min(CASES - 1)][class];
        *count += 1;
        self.candidates * (1 + further) / *count
    }
}
