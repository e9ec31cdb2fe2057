//! `antgolf completions`.

use std::process::ExitCode;

use clap_complete::Shell;

use super::error::ExitResult;
use super::terminal;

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

/// clap's script for bash splits a file's name at its spaces, so that line is replaced.
const SPLIT_FILES: &str = r#"COMPREPLY=($(compgen -f "${cur}"))"#;
const WHOLE_FILES: &str = r#"compopt -o filenames 2>/dev/null; IFS=$'\n' read -rd '' -a COMPREPLY < <(compgen -f -- "${cur}")"#;

pub fn run(args: Args, mut command: clap::Command) -> ExitResult {
    // clap would panic on a closed pipe if it wrote straight to standard output.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "antgolf", &mut script);
    let mut script = String::from_utf8_lossy(&script).into_owned();
    if args.shell == Shell::Bash {
        script = script.replace(SPLIT_FILES, WHOLE_FILES);
    }
    terminal::print(script)?;
    Ok(ExitCode::SUCCESS)
}
