//! Which short cuts have run, so that tests can tell that they cover them. Free outside tests.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Path {
    KernelOfBody,
    KernelOfLoop,
    KernelOfPass,
    KernelOfCall,
    FusedOperation,
    StreamedToLoop,
    StreamedToReduction,
    FoldedResults,
    UnfoldedResults,
    CountedResults,
    TakenRegister,
}

#[cfg(test)]
thread_local! {
    /// A bit for each path that this thread has taken.
    pub static TAKEN: std::cell::Cell<u32> = const { std::cell::Cell::new(0) };
}

impl Path {
    #[cfg(test)]
    pub const COUNT: usize = Self::TakenRegister as usize + 1;

    #[inline(always)]
    pub(super) fn note(self, is_taken: bool) -> bool {
        #[cfg(test)]
        TAKEN.set(TAKEN.get() | u32::from(is_taken) << self as u32);
        is_taken
    }
}
