//! `antgolf score`.

use super::failure::{Failure, Outcome};

#[derive(clap::Args, Default)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    Err(Failure::usage("`score` is not built yet"))
}
