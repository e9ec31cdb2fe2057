//! The kernels and the other short cuts, against the plain evaluator.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use strum::VariantNames;

use super::programs::{general_programs, integer_programs};
use super::{compile, config, edges, machine};
use crate::commands;
use crate::machine::coverage::TAKEN;
use crate::machine::kernel::Operation;
use crate::machine::{Limits, Mode, Op, Traits};
use crate::program::RunError;
use crate::value::{ItemStream, Value, meter};

/// In every mode: all that a run shows, unless it meets a limit, which the modes do at other times.
/// Some programs must take each of the paths, in a kernel and in a trial.
fn assert_modes_agree(programs: BoxedStrategy<String>, inputs: &'static str, paths: [&[&str]; 2]) {
    const CASES: u32 = 5000;
    let limits = Limits {
        steps: Some(6000),
        memory: 1 << 20,
        ..Limits::default()
    };
    let inputs = select(Vec::from_iter(inputs.split(';').map(str::trim)));
    let (ended_well, counts) = (Cell::new(0), RefCell::new(HashMap::new()));
    let agree = |(words, inputs): (String, Vec<&str>)| {
        let program = compile(&format!("1 =u 2 =v 3 =w 5 input -3 swap {words}"));
        let inputs = Vec::from_iter(inputs.into_iter().map(Value::from_input));
        // The second tuned run has the kernel that the first has left.
        let modes = [Mode::Plain, Mode::Tuned, Mode::Tuned, Mode::Trial];
        let [
            (plain, plain_paths),
            (tuned, tuned_paths),
            (again, _),
            (trial, trial_paths),
        ] = modes.map(|mode| {
            let mut machine = machine(&inputs, &limits, mode);
            let ran = program.run_on(&mut machine, &limits);
            let state = format!("{:?}", machine.state.parts());
            ((machine.output, ran.map(|()| state)), TAKEN.take())
        });
        prop_assert!(plain_paths.is_empty());
        prop_assert_eq!(&tuned, &again, "{}", words);
        let is_cut = |run: &(_, Result<_, RunError>)| run.1.as_ref().is_err_and(RunError::is_limit);
        if [&plain, &tuned, &trial].into_iter().any(is_cut) {
            return Ok(());
        }
        prop_assert_eq!(&plain, &tuned, "{}", words);
        ended_well.update(|count| count + u32::from(plain.1.is_ok()));
        let unplaced =
            |run: (_, Result<_, RunError>)| (run.0, run.1.map_err(|it| it.cause().clone()));
        prop_assert_eq!(unplaced(plain), unplaced(trial), "{}", words);
        let has_kernel_ended = tuned_paths.contains(&"Return");
        let in_kernel = tuned_paths.into_iter().filter(|_| has_kernel_ended);
        for path in (in_kernel
            .map(|it| (0, it))
            .chain(trial_paths.into_iter().map(|it| (1, it))))
        .unique()
        {
            *counts.borrow_mut().entry(path).or_insert(0) += 1;
        }
        Ok(())
    };
    let cases = (programs, vec(inputs, 3));
    TestRunner::new(config(CASES)).run(&cases, agree).unwrap();
    assert!(
        ended_well.get() > CASES / 3,
        "only {ended_well:?} ended well"
    );
    let counts = counts.into_inner();
    let wanted = (0..2).flat_map(|mode| paths[mode].iter().map(move |&path| (mode, path)));
    let rare = wanted.filter(|path| counts.get(path).is_none_or(|&count| count < 5));
    assert_eq!(rare.collect_vec(), []);
}

/// Those on integers, and the rest.
fn operations() -> (&'static [&'static str], &'static [&'static str]) {
    let all = Operation::VARIANTS;
    all.split_at(all.iter().position(|&it| it == "At").unwrap())
}

#[test]
fn the_modes_agree_on_integers() {
    let paths = [operations().0, &["fused operation"]];
    assert_modes_agree(integer_programs(), "-9; -1; 0; 1; 2; 5; 12; 29", paths);
}

#[test]
fn the_modes_agree_on_every_source_and_sink() {
    let sinks = [
        "streamed to a loop",
        "streamed to a reduction",
        "folded results",
        "unfolded results",
        "counted results",
        "joined results",
    ];
    // Each of these rows has a source or a sink of its own.
    let loops = commands::all().into_iter().filter(|command| {
        let is_while = command.word.name.ends_with("while") && !command.has_own_stack();
        command.traits.has_any(Traits::LOOPS) && !is_while
    });
    let loops = loops.map(|command| command.word.name).collect_vec();
    let in_kernel = [
        operations().1,
        ItemStream::VARIANTS,
        &loops,
        &sinks,
        &["remembered result", "unpacked list"],
    ];
    let in_trial = [&sinks[..], &["taken register"]];
    let inputs = "0; 3; 120; abca; é😀 x; [2, 0, 2]; [[1, 2], [3, 4]]; [\"b\", 1]";
    assert_modes_agree(
        general_programs(),
        inputs,
        [&in_kernel.concat(), &in_trial.concat()],
    );
}

#[test]
fn a_kernel_charges_the_steps_that_the_plain_evaluator_does() {
    for words in [
        "0 9 for item add end",
        "9 map dup 4 less if inc else 2 mul dec end end last",
        "1 while dup 99 less do double end",
        "9 fold block both-pair add sub last end",
        "6 function item if item dec recurse inc else 0 end end",
        r#""ab" 40 mul sum-map "a" equal end"#,
    ] {
        let [plain, tuned] = [Mode::Plain, Mode::Tuned].map(|mode| {
            let (program, limits) = (compile(words), Limits::default());
            let _scope = limits.enforce();
            meter::renew(10_000, limits.memory);
            machine(&[], &limits, mode).execute(program.body()).unwrap();
            10_000 - meter::renew(0, 0)
        });
        // A modifier need not copy its arguments.
        assert!(
            tuned <= plain && tuned >= plain * 4 / 5,
            "{words}: {tuned}, not {plain}"
        );
    }
}

#[test]
fn a_deep_command_changes_a_long_list_in_place_as_it_would_a_copy() {
    let limits = Limits::default();
    let _scope = limits.enforce();
    let long = |item: &Value, count: i64| {
        Value::collect(
            (0..count)
                .map(Value::Int)
                .chain([item.clone(), 3i64.into()]),
        )
        .unwrap()
    };
    let deep = commands::all()
        .into_iter()
        .filter(|it| it.deep && !matches!(it.op, Op::Row));
    for (command, item) in deep.cartesian_product(edges()) {
        let lefts = || long(&item, 20);
        let rights = [
            item.clone(),
            long(&item, 3),
            long(&item, 20),
            long(&item, 30),
        ];
        for right in rights.into_iter().take(3 * command.takes - 2) {
            meter::renew(3000, 1 << 20);
            let wanted = match command.takes {
                1 => command.of_one(&lefts()),
                _ => command.of_two(&lefts(), &right),
            };
            let Some(wanted) = Some(meter::if_paid(wanted))
                .filter(|it| !it.as_ref().is_err_and(|it| it.is_limit()))
            else {
                continue;
            };
            meter::renew(30_000, 1 << 22);
            let mut arguments = [lefts(), right];
            let changed = command
                .apply(&mut arguments[..command.takes])
                .map(|()| arguments[0].take());
            let facts = |it: Value| (it.weight(), it.depth(), it);
            assert_eq!(
                changed.map(facts),
                wanted.map(facts),
                "{}",
                command.word.name
            );
        }
    }
}
