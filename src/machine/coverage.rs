//! Records which fast paths have run, so that tests can prove that they cover them. It costs
//! nothing outside tests.

#[cfg(test)]
thread_local! {
    pub static TAKEN: std::cell::RefCell<Vec<&'static str>> = Default::default();
}

#[inline(always)]
pub(super) fn record(_name: &'static str, _is_taken: bool) {
    #[cfg(test)]
    TAKEN.with_borrow_mut(|taken| taken.extend(_is_taken.then_some(_name)));
}
