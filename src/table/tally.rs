//! Small tests and counts over a whole column.

use std::cmp::Reverse;
use std::hash::Hash;

use itertools::Itertools;

/// Returns the commonest item. In a tie, the least wins.
pub fn commonest<T: Ord + Hash + Copy>(items: impl Iterator<Item = T>) -> Option<T> {
    let counts = items.counts().into_iter();
    let most = counts.max_by_key(|&(item, count)| (count, Reverse(item)));
    most.map(|it| it.0)
}

/// Whether more than half pass a test.
pub fn most<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    let vote = |item| if test(item) { 1 } else { -1 };
    items.into_iter().map(vote).sum::<isize>() > 0
}

/// Whether the texts are consecutive integers.
pub fn counts_up<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    let mut pairs = texts.map(|it| it.parse::<i64>().ok()).tuple_windows();
    pairs.all(|(a, b)| b.is_some() && a.and_then(|it| it.checked_add(1)) == b)
}
