//! `antgolf explain`.

use antgolf::{Limits, Program, Spelling};
use insta::assert_snapshot;

use crate::common::run;

const COLLATZ: &str = "0 input for item while dup 1 greater do
    dup 2 mod if 3 mul inc else 2 div end swap inc swap end pop end";

/// The line that names these words.
fn step(args: &[&str], words: &str) -> String {
    let ran = run(&[&["explain"], args].concat());
    let mut lines = ran.out.lines();
    let line = lines.find(|line| line.contains(&format!("  {words} ")));
    line.unwrap_or_else(|| panic!("{}", ran.out)).into()
}

#[test]
fn a_short_program_is_a_staircase() {
    assert_snapshot!(run(&["explain", "-w", "map dup mul 7 mod end sum", "4"]).out);
}

#[test]
fn a_long_program_is_indented() {
    assert_snapshot!(run(&["explain", "-w", COLLATZ, "3"]).out);
}

#[test]
fn without_inputs_there_is_no_stack() {
    assert_snapshot!(run(&["explain", "-w", "each block dup mul end fold add"]).out);
}

#[test]
fn the_summary_is_of_the_overload_that_ran() {
    let [number, text] = ["4", "ab"].map(|input| step(&["-w", "3 mul", input], "3 mul"));
    assert!(number.contains("multiply") && !number.contains("repeat") && number.ends_with(" 12"));
    assert!(text.contains("repeat") && !text.contains("multiply") && text.ends_with("\"ababab\""));
}

#[test]
fn a_branch_not_taken_says_so() {
    let args = ["-w", "if 5 inc else 7 dec end", "0"];
    assert!(step(&args, "5 inc").ends_with("(not run)"));
    assert!(step(&args, "7 dec").ends_with(" 6"));
}

#[test]
fn an_endless_loop_shows_how_far_it_got() {
    let args = ["--timeout", "0.2", "-w", "7 while 1 do inc end dec"];
    assert!(step(&args, "while").ends_with("(stopped here)"));
    assert!(step(&args, "inc").ends_with(" 8"));
    assert!(step(&args, "dec").ends_with("(not run)"));
    let ran = run(&[&["explain"], &args[..]].concat());
    assert!(ran.status == 1 && ran.err.contains("over the time limit of 0.2 s"));
}

#[test]
fn an_error_in_a_loop_shows_its_own_pass() {
    let args = ["-w", "map 6 swap 2 sub div end", "3"];
    assert!(step(&args, "map").ends_with("(pass 2)"));
    assert!(step(&args, "2 sub").ends_with(" 6 0"));
    assert!(step(&args, "div").ends_with("(stopped here)"));
    let first = [&args[..], &["--pass", "1"]].concat();
    assert!(step(&first, "div").ends_with(" -6"));
    assert!(step(&first, "map").ends_with("stopped later)"));
}

#[test]
fn a_pass_is_chosen_of_each_loop_and_a_short_loop_shows_its_last() {
    let words = "map 2 for outer-item item mul end item is-even if inc else dec end end";
    let args = ["-w", words, "5", "--pass", "4"];
    assert!(step(&args, "map").ends_with("(pass 4 of 5)"));
    assert!(step(&args, "2 for").ends_with("(pass 2 of 2)"));
    assert!(step(&args, "mul").ends_with(" 4 4 8"));
    assert!(step(&args, "inc").ends_with(" 4 4 9"));
    assert!(step(&args, "dec").ends_with("(not run)"));
    let broken = [
        "-w",
        "0 while 1 do inc dup 3 equal if break end end",
        "--pass",
        "9",
    ];
    assert!(step(&broken, "while").ends_with("(pass 3 of 3)"));
    assert!(step(&broken, "inc").ends_with(" 3"));
    assert_eq!(run(&["explain", "-w", "1", "--pass", "0"]).status, 2);
}

#[test]
fn an_error_in_recursion_shows_the_call_that_met_it() {
    let args = ["-w", "6 swap div item dec recurse", "3"];
    assert!(step(&args, "swap").ends_with(" 6 0"));
    assert!(step(&args, "dec").ends_with("(not run)"));
    assert!(
        run(&[&["explain"], &args[..]].concat())
            .out
            .contains("3 calls deep")
    );
    // Tracing takes none of the depth that a run may use.
    let deep = "if item dec recurse item add else 0";
    let ran = run(&["explain", "--timeout", "100", "-w", deep, "30000"]);
    assert_eq!(ran.status, 0, "{}", ran.err);
}

#[test]
fn values_are_whole_and_names_are_the_programs_own() {
    let out = run(&["explain", "-w", "range =all 5 =k all k take k k add", "60"]).out;
    let whole = format!("{:?}", (1..=60).collect::<Vec<_>>());
    let unwrapped = out.replace([' ', '\n'], "");
    assert!(unwrapped.contains(&whole.replace(' ', "")), "{out}");
    assert!(out.contains(" =all ") && out.contains(" 5 =k "), "{out}");
    assert!(!out.contains("store") && !out.contains("load"), "{out}");
    let clash = "1 =a 2 =b 99 input store-at a a add b add";
    let ran = run(&["explain", "-w", clash, "0"]);
    assert!(
        ran.status == 1 && ran.err.contains("clashes"),
        "{}",
        ran.err
    );
}

#[test]
fn the_library_gives_each_moment_of_a_run_and_the_span_of_each_error() {
    let program = Program::compile("map 2 mul end 0 div", Spelling::Words).unwrap();
    let explanation = antgolf::explain(&program, &["2"], &Limits::default()).unwrap();
    let run = explanation.run.unwrap();
    let moments = run.moments.iter().map(|moment| {
        let step = &explanation.steps[moment.step];
        format!(
            "{} {}",
            &explanation.glyphs[step.span.clone()],
            moment.stack.join(" ")
        )
    });
    assert_eq!(moments.collect::<Vec<_>>(), ["2* 2", "2* 4", "] [2, 4]"]);
    assert!(explanation.steps[3].is_stop && !run.is_cut_short);
    assert_eq!(
        &explanation.glyphs[run.error.unwrap().diagnostic().unwrap().span],
        "/"
    );

    let error = antgolf::run(&program, &["2"], &Limits::default())
        .error
        .unwrap();
    assert_eq!(error.diagnostic().unwrap().span, 16..19);
    let error = Program::compile("\"é\" sun end", Spelling::Words)
        .err()
        .unwrap();
    let spans = error.diagnostics().iter().map(|it| it.span.clone());
    assert_eq!(spans.collect::<Vec<_>>(), [5..8, 9..12]);
}
