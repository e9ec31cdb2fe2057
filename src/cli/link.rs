//! `antgolf link`, and where the playground is.

use std::process::ExitCode;

use super::error::{CliError, ExitResult};
use super::run::ProgramArgs;
use super::terminal;
use crate::api::session::Session;
use crate::challenge::Entry;

/// Print the address at which a playground runs a program
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  antgolf link --site http://localhost:4173/ -w 'map dup mul end sum' 10"
)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    site: Site,
}

#[derive(clap::Args, Default)]
#[command(about = None, long_about = None)]
pub struct Site {
    /// Where the playground is hosted [default: $ANTGOLF_SITE]
    #[arg(long, value_name = "URL")]
    site: Option<String>,
}

impl Site {
    pub fn address(&self) -> Option<String> {
        let given = self
            .site
            .clone()
            .or_else(|| std::env::var("ANTGOLF_SITE").ok());
        given.filter(|address| !address.is_empty())
    }
}

pub fn run(args: Args) -> ExitResult {
    let missing = || {
        CliError::usage(
            "no playground is known: give its address with --site URL, or in ANTGOLF_SITE",
        )
    };
    let site = args.site.address().ok_or_else(missing)?;
    let (source, inputs) = args.program.read()?;
    let mut session = Session::of(&source.compile()?, source.spelling, &inputs);
    if let Some(path) = &source.path {
        session.calling = Session::calling_keys(&Entry::load(path)?.facts);
    }
    let link = session.link(&site);
    terminal::print(crate::report::text::printable(&link.map_err(CliError::failed)?) + "\n")?;
    Ok(ExitCode::SUCCESS)
}
