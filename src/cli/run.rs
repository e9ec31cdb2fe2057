//! `antgolf run`.

use super::failure::{Failure, Outcome};

#[derive(clap::Args, Default)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    Err(Failure::usage("`run` is not built yet"))
}
