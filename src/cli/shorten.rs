//! `antgolf shorten`.

use super::failure::{Failure, Outcome};

#[derive(clap::Args, Default)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    Err(Failure::usage("`shorten` is not built yet"))
}
