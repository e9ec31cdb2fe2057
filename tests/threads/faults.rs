//! Model-written threads that each show one way to judge an answer wrongly.

use crate::support::{Scratch, can_run, run};

/// Each verdict is `STATUS SCORE PASSED`, and then text that its keys or its reason must hold.
fn check(name: &str, programs: &[&str], expected: &[&str]) {
    if !can_run(programs) {
        return;
    }
    let thread = format!(
        "{}/tests/data/threads/faults/{}.md",
        env!("CARGO_MANIFEST_DIR"),
        name.replace('_', "-")
    );
    let scratch = Scratch::empty();
    let limit = if ["never_exits", "slow_but_right"].contains(&name) {
        "--timeout=1"
    } else {
        "--timeout=30"
    };
    let imported = run(scratch.antgolf(&["import", &thread, ".", "--json", limit])).json();
    let (entries, verdicts) = (
        imported["entries"].as_array().unwrap(),
        scratch.verdicts(&[limit]),
    );
    assert_eq!(
        (entries.len(), &imported["skipped"]),
        (expected.len(), &serde_json::json!([]))
    );
    for (entry, expected) in entries.iter().zip(expected) {
        let name = entry["entry"].as_str().unwrap();
        let verdict = verdicts.get(name);
        let (outline, detail) = expected.split_once(": ").unwrap_or((expected, ""));
        let said =
            scratch.read(&format!("entries/{name}.toml")) + &verdict["failures"][0].to_string();
        let got = format!(
            "{} {} {}",
            verdict["status"].as_str().unwrap(),
            verdict["score"],
            verdict["passed"]
        );
        assert!(got == outline && said.contains(detail), "{got}\n{said}");
    }
}

macro_rules! threads {
    ($($name:ident: $programs:expr => $expected:expr;)*) => {
        $(#[test]
        fn $name() {
            check(stringify!($name), &$programs, &$expected);
        })*
    };
}

threads! {
    awk_empty_separator: ["gawk"] => [r#"pass 24 5: flags = ["-F", ""]"#; 3];
    broken_as_posted: ["node"] => ["fail 15 0: SyntaxError"];
    character_type_with_empty_case: ["ghc"] => ["not-run 22 5: takes a character"];
    code_in_a_span: ["node"] => ["pass 6 5"];
    csharp_read_as_c: ["python3", "mcs"] => ["pass 12 5", "pass 6 5: C#", "pass 6 5: C#"];
    empty_program: ["perl"] => ["pass 0 5"];
    entry_point_not_tried: ["ghc"] => [r#"pass 39 5: function = "t""#];
    extra_argument: ["python3"] => ["not-run 29 0: wants another argument"];
    flag_cost_in_prose: ["perl"] => ["pass 6 5: penalty = 1"];
    haskell_import_clash: ["ghc"] => ["pass 31 5"];
    input_in_a_flag: ["perl"] => ["not-run 19 0"];
    java_curried_void: ["javac"] => [r#"pass 32 5: returns = "void""#];
    mixed_forms: ["python3"] => [r#"pass 30 5: forms = ["text", "plain"]"#];
    never_exits: ["tclsh"] => ["not-run 44 0: the output was right, but it did not stop"];
    own_separator: ["bash"] => [r#"pass 32 6: separator = ":""#];
    padded_number: ["python3"] => ["pass 21 5"];
    prints_after_returning: ["node", "python3"] => ["pass 36 5", "pass 72 5"];
    prolog_predicate: ["swipl"] => ["pass 14 5"];
    r_methods_package: ["Rscript"] => ["pass 45 5"];
    set_as_input: ["python3"] => [r#"pass 21 5: call = "set""#];
    slow_but_right: ["ruby"] => ["not-run 25 4: too slow"];
    snippet: ["tclsh"] => ["not-run 17 0: snippet"];
    snippet_wrapper_counted: ["node"] => ["pass 25 5"];
    tabs_as_eight_spaces: ["python2"] => ["pass 67 5"];
    terminal_control: ["perl"] => ["not-run 36 2: control codes"];
    thanks_as_heading: ["python3"] => ["pass 12 5: claimed = 12"];
    unary_output: ["perl"] => ["not-run 14 0"];
    unknown_name_of_known_language: ["gawk", "bash", "node"] => ["pass 11 5", "pass 12 5", "pass 19 5"];
    usage_block_taken: ["perl"] => ["pass 15 5: penalty = 1"];
    wrong_way_reported: ["python3"] => ["fail 42 5: IndexError"];
    zero_based_input: ["python3"] => ["pass 16 6: positions = [1]"];
}

/// The versions that these were written for pass them, and later ones do not.
#[test]
fn old_version() {
    if !can_run(&["php", "lua"]) {
        return;
    }
    let scratch = Scratch::empty().file(
        "thread.md",
        include_str!("../data/threads/faults/old-version.md"),
    );
    run(scratch.antgolf(&["import", "thread.md", "."]));
    let verdicts = scratch.verdicts(&[]);
    for name in ["php.php", "lua.lua"] {
        if verdicts.get(name)["status"] != "pass" {
            verdicts.assert_is(name, "not-run", "needs an older version");
        }
    }
}
