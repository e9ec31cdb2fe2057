//! `antgolf verify`.

mod round;
mod watch;

use std::process::ExitCode;

pub use self::round::Args;
use self::round::Round;
use super::failure::{FAILED, Outcome};
use super::verifier::Verifier;

pub fn run(args: Args) -> Outcome {
    let round = Round {
        verifier: Verifier::new(&args.flags),
        args: &args,
    };
    if args.watch {
        return watch::run(&round);
    }
    let mut batches = round.load()?;
    let report = round.report(&mut batches)?;
    Ok(if report.is_success(args.flags.strict) {
        ExitCode::SUCCESS
    } else {
        ExitCode::from(FAILED)
    })
}
