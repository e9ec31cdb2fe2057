//! Runs every `console` block in the README and the docs, and compares the output shown.
//!
//! A line of `...` stands for any lines. Programs named after `console` must be installed.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::common::{can_run, run};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let docs = docs.map(|page| page.unwrap().path());
    let pages = docs.chain([Path::new(ROOT).join("README.md")]);
    pages
        .filter(|page| page.extension().is_some_and(|it| it == "md"))
        .collect()
}

fn matches(shown: &[&str], actual: &[&str]) -> bool {
    match (shown, actual) {
        (["...", rest @ ..], _) => (0..=actual.len()).any(|skip| matches(rest, &actual[skip..])),
        ([first, rest @ ..], [line, lines @ ..]) => {
            first.trim_end() == line.trim_end() && matches(rest, lines)
        }
        _ => shown.is_empty() && actual.is_empty(),
    }
}

#[cfg(unix)]
#[test]
fn every_console_block_shows_real_output() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_antgolf")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let (mut commands, mut wrong) = (0, String::new());
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        let shell = |script: &str| {
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1\n{script}")])
                .current_dir(&folder);
            let shell = shell
                .env("PATH", &path)
                .env("ROOT", ROOT)
                .env("ANTGOLF_INTERPRETERS", folder.path())
                .env("XDG_STATE_HOME", folder.path());
            String::from_utf8(shell.output().unwrap().stdout).unwrap()
        };
        shell(r#"cp -R "$ROOT/golf" "$ROOT/examples" ."#);
        for block in fs::read_to_string(&page)
            .unwrap()
            .split("\n```console")
            .skip(1)
        {
            let fence = block.split("\n```\n").next().unwrap();
            let needs: Vec<&str> = fence.lines().next().unwrap().split_whitespace().collect();
            if !needs.is_empty() && !can_run(&needs) {
                continue;
            }
            for step in fence.split("\n$ ").skip(1) {
                let lines: Vec<&str> = step.split('\n').collect();
                let actual = shell(lines[0]);
                commands += 1;
                if !matches(&lines[1..], &actual.lines().collect::<Vec<_>>()) {
                    wrong += &format!("{}: $ {}\n{actual}\n", page.display(), lines[0]);
                }
            }
        }
    }
    assert!(commands > 20 && wrong.is_empty(), "{wrong}");
}

#[test]
fn the_command_reference_is_up_to_date() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/commands.md")).unwrap();
    assert!(
        page == run(&["commands", "--markdown"]).out,
        "run: antgolf commands --markdown > docs/commands.md"
    );
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            let is_file = [".md", ".svg", ".rs"]
                .iter()
                .any(|ending| target.ends_with(ending));
            assert!(
                !is_file || page.with_file_name(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
