//! `antgolf completions`, and every subcommand's `--help`.

use std::process::Command;

use crate::Desk;
use crate::common::{has, run};

/// What the shell prints for a script that may load `completions`.
fn in_shell(shell: &str, script: &str) -> Option<String> {
    let desk = Desk::new();
    desk.write("completions", run(&["completions", shell]).out);
    has(&[shell]).then(|| {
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

#[test]
fn every_subcommand_has_an_example() {
    let help = run(&["--help"]).out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(names.len() >= 14);
    let lacks_example = |name: &&str| {
        let help = run(&[name, "--help"]).out;
        let examples = help.split_once("\nExample").map(|(_, rest)| rest);
        !examples.is_some_and(|text| text.contains(&format!("antgolf {name}")))
    };
    assert_eq!(
        names.into_iter().filter(lacks_example).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn bash_keeps_a_name_with_spaces_whole() {
    let script = "source completions; touch 'my tongues.toml'
        COMP_WORDS=(antgolf verify --languages my); COMP_CWORD=3
        _antgolf antgolf my --languages; printf '<%s>' \"${COMPREPLY[@]}\"";
    if let Some(printed) = in_shell("bash", script) {
        assert_eq!(printed, "<my tongues.toml>");
    }
}
