//! `antgolf cube`.

use super::failure::{Failure, Outcome};

#[derive(clap::Args, Default)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    Err(Failure::usage("`cube` is not built yet"))
}
