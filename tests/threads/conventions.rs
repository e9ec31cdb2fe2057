//! Each language's ways of calling, from a post to a verdict.

use serde_json::Value;

use crate::common::Ran;
use crate::support::{Scratch, Verdicts, can_run, run};
use crate::{SAMPLE, SAMPLE_CASES};

const ANSWERS: &str = include_str!("../data/threads/conventions.txt");

/// Imports and verifies the answers whose headings start with one of `names`.
fn check(names: &[&str], programs: &[&str]) {
    if !can_run(programs) {
        return;
    }
    let (mut count, mut wrong) = (0, String::new());
    for challenge in ANSWERS.split("\n=== ").skip(1) {
        let mut parts = challenge.trim_end().split("\n--- ");
        let (command, table) = parts.next().unwrap().split_once('\n').unwrap();
        let answers = parts.map(|part| part.split_once('\n').unwrap());
        let answers: Vec<_> = answers
            .filter(|(line, _)| names.iter().any(|name| line.starts_with(name)))
            .collect();
        if answers.is_empty() {
            continue;
        }
        let post = |(line, code): &(&str, &str)| {
            format!(
                "# {}, {} bytes\n\n```\n{code}\n```\n\n---\n",
                line.split(" | ").next().unwrap(),
                code.chars().count()
            )
        };
        let scratch =
            Scratch::empty().file("thread.md", answers.iter().map(post).collect::<String>());
        let new =
            scratch.antgolf(&[vec!["new", "."], command.split(' ').skip(1).collect()].concat());
        assert_eq!(
            Ran::of(assert_cmd::Command::from_std(new).write_stdin(table)).status,
            0
        );
        let imported =
            run(scratch.antgolf(&["import", "thread.md", ".", "--json", "--timeout=30"])).json();
        let verdicts = scratch.verdicts(&["--timeout=30"]);
        assert_eq!(imported["entries"].as_array().unwrap().len(), answers.len());
        for ((line, code), entry) in answers.iter().zip(imported["entries"].as_array().unwrap()) {
            let [_, status, keys] = line.split(" | ").collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let name = entry["entry"].as_str().unwrap();
            let (verdict, facts) = (
                verdicts.get(name),
                scratch.read(&format!("entries/{name}.toml")),
            );
            if verdict["status"] != status || !facts.contains(keys) {
                wrong += &format!(
                    "\n{command}: {line}\n{code}\n{facts}{} {} {}\n",
                    entry["notes"], verdict["status"], verdict["failures"][0]
                );
            }
            count += 1;
        }
    }
    assert!(count > 0 && wrong.is_empty(), "{wrong}");
}

macro_rules! languages {
    ($($test:ident: $names:expr, $programs:expr;)*) => {
        $(#[test]
        fn $test() {
            check(&$names, &$programs);
        })*
    };
}

languages! {
    python: ["Python 3"], ["python3"];
    python_2: ["Python 2", "Python |"], ["python2", "python3"];
    javascript: ["JavaScript"], ["node"];
    ruby: ["Ruby"], ["ruby"];
    perl: ["Perl 5"], ["perl"];
    c: ["C (gcc)"], ["cc"];
    clang: ["C (clang)"], ["cc", "clang"];
    cpp: ["C++"], ["c++"];
    java: ["Java "], ["javac"];
    haskell: ["Haskell"], ["ghc"];
    r: ["R |"], ["Rscript"];
    php: ["PHP"], ["php"];
    lua: ["Lua"], ["lua"];
    raku: ["Raku", "Perl 6"], ["raku"];
    awk: ["AWK"], ["gawk"];
    shell: ["sed", "Bash"], ["sed", "bash", "rev"];
    tcl: ["Tcl"], ["tclsh"];
    powershell: ["PowerShell"], ["pwsh"];
    prolog: ["Prolog"], ["swipl"];
    brainfuck: ["brainfuck"], ["beef"];
    zsh: ["Zsh"], ["zsh"];
    csharp: ["C#"], ["mcs"];
    julia: ["Julia"], ["julia"];
    vyxal: ["Vyxal"], ["vyxal"];
    thunno: ["Thunno"], ["thunno2"];
    jelly: ["Jelly"], ["python3", "jelly/jelly"];
    osabie: ["05AB1E |"], ["05ab1e/osabie"];
    osabie_legacy: ["05AB1E (legacy)"], ["python3", "05ab1e-legacy/osabie.py"];
    pyth: ["Pyth |"], ["python3", "pyth/pyth.py"];
    japt: ["Japt"], ["node", "japt/src"];
    pip: ["Pip"], ["python3", "pip/pip.py"];
    golfscript: ["GolfScript"], ["ruby", "golfscript/golfscript.rb"];
    charcoal: ["Charcoal"], ["python3", "charcoal/charcoal.py"];
}

#[test]
fn the_sample_thread_gets_its_right_verdicts() {
    if !can_run(&[
        "python3", "python2", "node", "ruby", "cc", "perl", "javac", "bash", "pwsh", "tclsh",
    ]) {
        return;
    }
    let scratch = Scratch::empty()
        .file("cases.jsonl", SAMPLE_CASES)
        .file("thread.md", SAMPLE);
    // The verdicts are those of a machine with no golfing language.
    let without = |arguments: &[&str]| {
        let mut command = scratch.antgolf(
            &[
                arguments,
                &["--json", "--timeout=30", "--languages=none.toml"],
            ]
            .concat(),
        );
        command.env("ANTGOLF_INTERPRETERS", scratch.path("none"));
        run(command)
    };
    scratch.write(
        "none.toml",
        "[Jelly]\ninterpreter = [['jelly/jelly']]\n[05AB1E]\ninterpreter = [['05ab1e/osabie']]",
    );
    let imported = without(&["import", "thread.md", "."]).json();
    let verdicts = Verdicts::of(&without(&["verify", "."]));
    let expected: Vec<Value> =
        serde_json::from_str(include_str!("../data/threads/sample/expected.json")).unwrap();
    assert_eq!(
        imported["entries"].as_array().unwrap().len(),
        expected.len()
    );
    for (entry, expected) in imported["entries"].as_array().unwrap().iter().zip(expected) {
        let verdict = verdicts.get(entry["entry"].as_str().unwrap());
        for key in ["language", "claimed", "bytes"] {
            assert!(
                entry[key] == expected[key] && verdict[key] == expected[key],
                "{entry}"
            );
        }
        assert_eq!(
            verdict["status"], expected["status"],
            "{expected}\n{verdict:#}"
        );
    }
}
