//! Which short cuts have run, so that tests can tell that they cover them. Free outside tests.

#[cfg(test)]
thread_local! {
    pub static TAKEN: std::cell::RefCell<Vec<&'static str>> = Default::default();
}

#[inline(always)]
pub(super) fn note(_name: &'static str, _is_taken: bool) {
    #[cfg(test)]
    TAKEN.with_borrow_mut(|taken| taken.extend(_is_taken.then_some(_name)));
}
