//! Step one: each generator proposes the readings that the lines allow, likely or not.
//!
//! A generator never decides whether its layout fits. It only prices what is unusual in the shape.

mod by_pattern;
mod captions;
mod cell_choice;
mod csv;
mod cut;
pub mod groups;
mod header;
mod labels;
mod marked;
mod pattern_regex;
pub mod picture;
mod row_builder;
mod separated;
pub mod separator;
mod stacked;

use super::cell::multiline;
use super::options::{Layout, Options};
use super::reading::Sink;
use super::text::Line;
use crate::error::Error;

type Propose = fn(&[Line], Sink);

/// Offers the readings in the layouts that are `wanted`.
pub fn readings(
    lines: &[Line],
    options: &Options,
    wanted: &dyn Fn(Layout) -> bool,
    offer: Sink,
) -> Result<(), Error> {
    if options.given_layout() == Some(Layout::Pattern) {
        let missing =
            "the `pattern` layout needs a pattern, such as --pattern '{input} -> {output}'";
        let pattern = options.pattern.as_deref().ok_or(Error::new(missing))?;
        return by_pattern::propose(&multiline::unjoin(lines), pattern, offer);
    }
    for separator in separator::ALL.into_iter().filter(|it| wanted(it.layout())) {
        separated::propose(lines, separator, offer);
    }
    let generators: [(Layout, Propose); 7] = [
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
    Ok(())
}
