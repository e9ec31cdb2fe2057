//! `antgolf verify`.

mod verifier;
mod watch;

use std::process::ExitCode;

pub use self::verifier::Args;
use self::verifier::Verifier;
use super::failure::{FAILED, Outcome};

pub fn run(args: Args) -> Outcome {
    let verifier = Verifier::new(args);
    if verifier.args.watch {
        return watch::run(&verifier);
    }
    let mut batches = verifier.load()?;
    let report = verifier.judge(&mut batches)?;
    verifier.print(&report)?;
    Ok(if report.is_success(verifier.args.strict) {
        ExitCode::SUCCESS
    } else {
        ExitCode::from(FAILED)
    })
}
