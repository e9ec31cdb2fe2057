//! The command line: one file a subcommand, and what they share.
//!
//! Only this module talks to the user. It reads flags and files, calls the library, and prints what
//! `report` has worded. Results go to standard output, and all else to standard error.

mod cases;
mod commands;
mod completions;
mod contest;
mod convert;
mod cube;
mod error;
mod explain;
mod fit;
mod fmt;
mod import;
mod interrupt;
mod judge_flags;
mod languages;
mod link;
mod lsp;
mod new;
mod post;
mod repl;
mod run;
mod score;
mod search;
mod shorten;
mod source;
mod terminal;
mod verifier;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::judge::worker;

/// A tiny stack-based code-golf language, with a verifier for golf entries.
///
/// With no subcommand, opens the REPL.
#[derive(Parser)]
#[command(name = "antgolf", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    subcommand: Option<Subcommand>,
}

const EXAMPLES: &str = "Examples:
  antgolf run -w 'map dup mul end sum' 10
  antgolf verify golf/ant-cube";

#[derive(clap::Subcommand)]
enum Subcommand {
    Repl(repl::Args),
    Run(run::Args),
    Verify(verify::Args),
    Contest(contest::Args),
    Import(import::Args),
    Fit(fit::Args),
    Languages(languages::Args),
    Cases(cases::Args),
    New(new::Args),
    Score(score::Args),
    Convert(convert::Args),
    Fmt(fmt::Args),
    Explain(explain::Args),
    Post(post::Args),
    Link(link::Args),
    Search(search::Args),
    Shorten(shorten::Args),
    Cube(cube::Args),
    Commands(commands::Args),
    Lsp(lsp::Args),
    Completions(completions::Args),
}

/// Runs the subcommand that the arguments name.
pub fn main() -> ExitCode {
    // The worker bypasses clap, which would list it in completions and is slow to build the flags.
    if std::env::args_os()
        .nth(1)
        .is_some_and(|name| name == worker::SUBCOMMAND)
    {
        return worker::serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let repl = || Subcommand::Repl(repl::Args::default());
    let outcome = match Cli::parse_from(run::mark_fractions(std::env::args_os()))
        .subcommand
        .unwrap_or_else(repl)
    {
        Subcommand::Repl(args) => repl::run(args),
        Subcommand::Run(args) => run::run(args),
        Subcommand::Verify(args) => verify::run(args),
        Subcommand::Contest(args) => contest::run(args),
        Subcommand::Import(args) => import::run(args),
        Subcommand::Fit(args) => fit::run(args),
        Subcommand::Languages(args) => languages::run(args),
        Subcommand::Cases(args) => cases::run(args),
        Subcommand::New(args) => new::run(args),
        Subcommand::Score(args) => score::run(args),
        Subcommand::Convert(args) => convert::run(args),
        Subcommand::Fmt(args) => fmt::run(args),
        Subcommand::Explain(args) => explain::run(args),
        Subcommand::Post(args) => post::run(args),
        Subcommand::Link(args) => link::run(args),
        Subcommand::Search(args) => search::run(args),
        Subcommand::Shorten(args) => shorten::run(args),
        Subcommand::Cube(args) => cube::run(args),
        Subcommand::Commands(args) => commands::run(args),
        Subcommand::Lsp(args) => lsp::run(args),
        Subcommand::Completions(args) => completions::run(args, Cli::command()),
    };
    interrupt::end_if_asked();
    outcome.unwrap_or_else(error::CliError::report)
}
