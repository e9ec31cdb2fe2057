//! `antgolf completions`, and every subcommand's `--help`.

use std::process::Command;

use crate::common::run;
use crate::{Desk, is_installed};

/// What the shell prints for a script that may load `completions`.
fn in_shell(shell: &str, script: &str) -> Option<String> {
    let desk = Desk::new();
    desk.write("completions", run(&["completions", shell]).out);
    is_installed(shell).then(|| {
        let mut command = Command::new(shell);
        command.current_dir(&desk.0).env("HOME", desk.0.path());
        let output = command.args(["-c", script]).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    })
}

#[test]
fn bash_completes_a_subcommand() {
    let script = "source completions; COMP_WORDS=(antgolf expl); COMP_CWORD=1
        _antgolf antgolf expl antgolf; echo $COMPREPLY";
    if let Some(printed) = in_shell("bash", script) {
        assert_eq!(printed, "explain\n");
    }
}

#[test]
fn fish_completes_a_flag() {
    if let Some(printed) = in_shell(
        "fish",
        "source completions; complete -C 'antgolf verify --wat'",
    ) {
        assert!(printed.starts_with("--watch\t"), "{printed}");
    }
}

#[test]
fn zsh_registers_its_function() {
    let script = "autoload compinit; compinit -uD; source ./completions; echo $_comps[antgolf]";
    if let Some(printed) = in_shell("zsh", script) {
        assert_eq!(printed, "_antgolf\n");
    }
}
