//! Step one: each generator proposes the readings that the lines allow, likely or not.
//!
//! A generator never decides whether it fits. It says what is unusual in its shape as a price.

mod build;
mod captions;
mod csv;
mod cut;
pub mod first;
mod groups;
pub mod header;
mod labels;
mod marked;
mod modelled;
mod pattern;
mod patterned;
mod pick;
mod picture;
mod rows;
pub mod separator;

mod stacked;
mod surroundings;

use super::cell::join;
use super::options::{Layout, Options};
use super::reading::Offer;
use super::text::Line;
use crate::error::Error;

type Generator = fn(&[Line], Offer);

/// Offers the readings in the layouts that are `wanted`.
pub fn readings(
    lines: &[Line],
    options: &Options,
    wanted: &dyn Fn(Layout) -> bool,
    offer: Offer,
) -> Result<(), Error> {
    if options.given_layout() == Some(Layout::Pattern) {
        let missing =
            "the `pattern` layout needs a pattern, such as --pattern '{input} -> {output}'";
        let pattern = options.pattern.as_deref().ok_or(Error::new(missing))?;
        return patterned::propose(&join::undone(lines), pattern, offer);
    }

    for separator in separator::ALL.into_iter().filter(|it| wanted(it.layout())) {
        rows::propose(lines, separator, offer);
    }
    let generators: [(Layout, Generator); 7] = [
        (Layout::Csv, csv::propose),
        (Layout::Blocks, labels::propose),
        (Layout::Groups, groups::propose),
        (Layout::Transcript, captions::prompts),
        (Layout::Alternating, captions::above_and_below),
        (Layout::Alternating, stacked::propose),
        (Layout::Sentences, captions::sentences),
    ];
    for (_, generator) in generators.into_iter().filter(|it| wanted(it.0)) {
        generator(lines, offer);
    }
    if let Some(first) = first::First::of(options) {
        modelled::propose(&first, &join::undone(lines), offer);
    }
    Ok(())
}
