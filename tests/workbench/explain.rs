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
