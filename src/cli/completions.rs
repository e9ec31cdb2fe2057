//! `antgolf completions`.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use super::failure::Outcome;
use super::{Cli, terminal};

/// Print a script that lets a shell complete subcommands, flags and paths
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antgolf completions bash > ~/.local/share/bash-completion/completions/antgolf
  antgolf completions zsh > ~/.zfunc/_antgolf
  antgolf completions fish > ~/.config/fish/completions/antgolf.fish")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: Args) -> Outcome {
    // Written straight to standard output, a closed pipe would be a panic.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "antgolf", &mut script);
    terminal::written(terminal::write(&script))?;
    Ok(ExitCode::SUCCESS)
}
