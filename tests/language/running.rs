//! `run`, `convert` and `commands`.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::common::{antgolf, run, run_with_input};

#[test]
fn the_ant_takes_its_path_from_an_argument_or_standard_input() {
    assert_eq!(run(&["run", "-w", "ant", "^^>^^<^^^"]).out, "wrrgggy\n");
    for input in ["^^>^^<^^^", "^^>^^<^^^\n", "\u{feff}^^>^^<^^^\r\n"] {
        assert_eq!(
            run_with_input(&["run", "-w", "ant"], input).out,
            "wrrgggy\n"
        );
    }
    assert_eq!(run(&["run", "-w", "ant", ""]).out, "\n");
    assert_eq!(run(&["run", "-w", "ant"]).out, "\n");
    assert!(
        run(&["run", "-w", "ant", "^^x"])
            .err
            .contains("character 3")
    );
}

#[test]
fn inputs_may_be_negative_or_forced_to_text() {
    assert_eq!(run(&["run", "-e", "-", "-12", "-2.5"]).out, "-9.5\n");
    assert_eq!(run(&["run", "-w", "wrap", "-1/3"]).out, "[-1/3]\n");
    assert_eq!(run(&["run", "--text", "-w", "reverse", "120"]).out, "021\n");
    assert_eq!(
        run_with_input(&["run", "-w", "pair", "--text"], "1\n[2]\n").out,
        "[\"1\", \"[2]\"]\n"
    );
}

fn spawn(words: &str) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_antgolf"));
    let command = command.args(["run", "-w", words]).stdin(Stdio::piped());
    command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn standard_input_is_read_only_when_needed() {
    let mut child = spawn("1 2 add");
    let _held_open = child.stdin.take();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"3\n");
}

#[test]
fn a_closed_pipe_ends_an_endless_program_quietly() {
    let mut child = spawn("while 1 do index print");
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 4])
        .unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn a_seed_repeats_random_choices() {
    let pick = |seed| run(&["run", "-w", "50 shuffle", "--seed", seed]).out;
    assert_eq!(pick("1"), pick("1"));
    assert_ne!(pick("1"), pick("2"));
}

#[test]
fn every_byte_survives_glyphs_and_a_final_newline() {
    let folder = tempfile::tempdir().unwrap();
    let convert = |name: &str, contents: &[u8], to: &str| {
        std::fs::write(folder.path().join(name), contents).unwrap();
        let mut command = antgolf();
        command
            .current_dir(&folder)
            .args(["convert", name, "--to", to]);
        command.output().unwrap().stdout
    };
    let bytes: Vec<u8> = (0..=255).chain([b'\n']).collect();
    assert_eq!(
        convert("a.ant", &convert("a.antb", &bytes, "glyphs"), "bytes"),
        bytes
    );
    assert_eq!(
        convert("b.ANT", "\u{feff}Ж\r\n".as_bytes(), "words"),
        b"ant\n"
    );
    assert_eq!(convert("c.antw", b"ant # walk\n", "bytes").len(), 1);
}

#[test]
fn an_error_deep_in_a_long_line_shows_a_window_and_the_true_column() {
    let glyphs = format!("{}1 0/", "Ŧx".repeat(500));
    let ran = run(&["run", "-e", &glyphs]);
    assert!(
        ran.err.contains("-e:1:1004") && ran.err.len() < 700,
        "{}",
        ran.err
    );
}

#[test]
fn commands_are_found_by_name_glyph_and_meaning() {
    for (query, name) in [
        ("sum", "sum"),
        ("Ж", "ant"),
        ("-", "sub"),
        ("fixed point", "converge"),
        ("revrse", "reverse"),
    ] {
        assert_eq!(run(&["commands", "--json", query]).json()[0]["name"], name);
    }
    assert_eq!(run(&["commands", "--json", "twist"]).json()[0]["bytes"], 2);
    assert_eq!(run(&["commands", "qqqqqq"]).status, 1);
}
