//! `antgolf verify`: judges and reports once, or with `--watch` after every save.
//!
//! Both go through the same `Round`, so they give the same report.

mod round;
mod watch;

pub use self::round::Args;
use self::round::Round;
use super::error::{ExitResult, exit_code};
use super::verifier::Verifier;

pub fn run(args: Args) -> ExitResult {
    let round = Round {
        verifier: Verifier::new(&args.flags),
        args: &args,
    };
    if args.watch {
        return watch::run(&round);
    }
    let mut batches = round.load()?;
    let report = round.report(&mut batches)?;
    Ok(exit_code(!report.is_success(args.flags.strict)))
}
