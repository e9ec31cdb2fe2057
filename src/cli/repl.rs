//! `antgolf repl`.

use super::failure::{Failure, Outcome};

#[derive(clap::Args, Default)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    Err(Failure::usage("`repl` is not built yet"))
}
