//! Every row on large and awkward arguments: its work must be in proportion to its charge.
//!
//! Work is counted from outside the meter: bytes by the allocator, and instructions by callgrind.

use std::process::Command as Process;

use itertools::Itertools;

use super::{compile, machine, usable};
use crate::commands;
use crate::machine::{Limits, Mode};
use crate::value::{Value, meter};

const STEPS: u64 = 6000;

/// Large enough that one forgotten pass over any of them stands out.
const AWKWARD: [&str; 9] = [
    "2",
    "30000",
    "3 60000 power",
    "3 9000 power 7 5000 power div",
    r#""é€ " 20000 mul"#,
    r#""ab^\n" 20000 mul"#,
    "30000 range",
    "3 3000 power 7 1700 power div dup 1 add pair 500 repeat",
    r#"3000 range "é" 9000 mul pair 200 repeat"#,
];

/// Shows each run as a name and a function, which does it and gives the steps charged.
fn sweep(memory: usize, mut take: impl FnMut(String, &mut dyn FnMut() -> u64)) {
    let value = |words| {
        compile(&format!("{words} 0 write"))
            .run(&[], &Limits::default())
            .stack
            .remove(0)
    };
    let values = AWKWARD.map(|words| (words, value(words)));
    for command in commands::all() {
        let program = compile(&usable(command));
        let takes = program.body().effect.takes;
        // Each beside itself, and beside a small number in every way.
        let picks = (0..values.len())
            .flat_map(|large| std::iter::repeat_n([0, large], takes).multi_cartesian_product());
        for picks in picks.unique() {
            let inputs: Vec<Value> = picks.iter().map(|&pick| values[pick].1.clone()).collect();
            let shown = picks.iter().map(|&pick| values[pick].0).join(" and ");
            let limits = Limits::default();
            let mut machine = machine(&inputs, &limits, Mode::Trial);
            let _scope = limits.enforce();
            take(format!("{} of {shown}", command.word.name), &mut || {
                meter::renew(STEPS, memory);
                let _ = machine.execute(program.body());
                STEPS - meter::renew(STEPS, memory)
            });
        }
    }
}

#[test]
fn no_row_allocates_beyond_its_steps_or_its_memory() {
    const MEMORY: usize = 200 << 10;
    /// For what is bounded by the size of one number, and an error's message.
    const SLACK: u64 = 160 << 10;
    let mut wrong = Vec::new();
    sweep(MEMORY, |name, run| {
        let mut steps = 0;
        let used = allocation_counter::measure(|| steps = run());
        if used.bytes_max > MEMORY as u64 + SLACK || used.count_total > 100 + 8 * steps {
            wrong.push(format!("{name}: {steps} steps, {used:?}"));
        }
    });
    assert_eq!(wrong.join("\n"), "");
}

/// Callgrind counts only inside this, and writes its count after it.
#[inline(never)]
fn counted_by_callgrind(run: &mut dyn FnMut() -> u64) -> u64 {
    std::hint::black_box(run())
}

#[test]
#[ignore = "run under callgrind by the next test"]
fn runs_to_be_counted() {
    // A control, which works and charges nothing, and which the count must catch.
    let mut idle = || (0..50_000).map(std::hint::black_box).min().unwrap();
    println!("\nrun {} control", counted_by_callgrind(&mut idle));
    sweep(16 << 20, |name, run| {
        println!("run {} {name}", counted_by_callgrind(run))
    });
}

#[test]
fn no_row_runs_more_instructions_than_its_steps_allow() {
    /// For a debug build. The dearest step changes the case of sixteen characters.
    const A_STEP: u64 = 16_000;
    const AT_THE_START: u64 = 200_000;
    let required = std::env::var("ANTGOLF_NO_SKIP").unwrap_or_default();
    if !required.contains("valgrind") {
        return eprintln!("skipped: takes minutes, so ask for it with ANTGOLF_NO_SKIP=valgrind");
    }
    let counts = tempfile::NamedTempFile::new().unwrap();
    let function = "antgolf::machine::tests::sweep::counted_by_callgrind";
    let ran = Process::new("valgrind")
        .args(["--tool=callgrind", "--combine-dumps=yes", "--dump-line=no"])
        .args(["toggle-collect", "dump-after"].map(|flag| format!("--{flag}={function}")))
        .arg(format!("--callgrind-out-file={}", counts.path().display()))
        .arg(std::env::current_exe().unwrap())
        .args(["--ignored", "--nocapture", "runs_to_be_counted"])
        .output()
        .expect("valgrind is missing");
    assert!(
        ran.status.success(),
        "{}",
        String::from_utf8_lossy(&ran.stderr)
    );
    let (runs, counts) = (
        String::from_utf8(ran.stdout).unwrap(),
        std::fs::read_to_string(counts).unwrap(),
    );
    let runs = runs
        .lines()
        .filter_map(|line| line.strip_prefix("run ")?.split_once(' '))
        .collect_vec();
    let counts = counts
        .lines()
        .filter_map(|line| line.strip_prefix("totals: ")?.parse::<u64>().ok());
    // The last count is of the program's end.
    let wrong = runs
        .iter()
        .zip_eq(counts.take(runs.len()))
        .filter_map(|((steps, name), count)| {
            let allowed = AT_THE_START + A_STEP * steps.parse::<u64>().unwrap();
            (count > allowed).then(|| format!("{name}: {count} instructions for {steps} steps"))
        });
    let wrong = wrong.collect_vec();
    assert!(
        wrong
            .first()
            .is_some_and(|first| first.starts_with("control")),
        "{wrong:?}"
    );
    assert_eq!(wrong[1..].join("\n"), "");
}
