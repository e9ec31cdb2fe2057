//! The search against plain enumeration of byte strings.

mod training;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::Hasher;

use itertools::Itertools;
use serde_json::json;

use super::code::{compile, uses};
use super::exhaustive::Exhaustive;
use super::finds::Finds;
use super::guided::{Guided, Round};
use super::model::{self, Move};
use super::ordering::order;
use super::trials::{Budget, Runnable, Trials};
use super::ways::Ways;
use super::workers::Workers;
use super::{SearchOptions, SearchReport, Shard, Stop, search, shorten_entry};
use crate::challenge::Challenge;
use crate::commands::VOCABULARY;
use crate::judge::{CaseLimits, Judge, varied_cases};
use crate::machine::{Action, Body, Limits, Machine};
use crate::program::{Program, Spelling};
use crate::syntax::Node;
use crate::syntax::code_page::{from_glyphs, to_glyphs};
use crate::value::{Cause, Value};

/// The bytes of some words, of literals' glyphs, and of the syntax that a search may always use.
pub fn alphabet(words: &str, glyphs: &str) -> Vec<u8> {
    let code = |name| VOCABULARY.by_name(name).unwrap().code.bytes();
    let commands = words.split_whitespace().flat_map(code);
    let structure = from_glyphs(" ]}|{†‡").unwrap();
    commands
        .chain(glyphs.bytes())
        .chain(structure)
        .unique()
        .collect()
}

/// Shortest first.
pub fn byte_strings(alphabet: &[u8], most: usize) -> impl Iterator<Item = Vec<u8>> {
    let bytes = alphabet.to_vec();
    (0..=most).flat_map(move |length| {
        vec![bytes.clone(); length]
            .into_iter()
            .multi_cartesian_product()
    })
}

pub fn is_left_out(body: &Body) -> bool {
    uses(body, |command| command.random || command.is_recursion())
}

fn challenge(inputs: &[Vec<Value>], outputs: &[String]) -> Challenge {
    let row = |(inputs, output): (&Vec<Value>, &String)| {
        let inputs = inputs.iter().map(Value::literal).join(", ");
        format!("{{\"input\": [{inputs}], \"output\": {}}}\n", json!(output))
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.jsonl");
    std::fs::write(&path, inputs.iter().zip(outputs).map(row).join("")).unwrap();
    Challenge::load(&path, &Default::default()).unwrap()
}

/// For each list of outputs that some program prints, the shortest byte string that prints it.
fn plain_enumeration(
    alphabet: &[u8],
    most: usize,
    inputs: &[Vec<Value>],
) -> Vec<(Vec<String>, Vec<u8>)> {
    let limits = Limits {
        steps: Some(200),
        memory: 10_000,
        ..Limits::default()
    };
    let programs = byte_strings(alphabet, most).filter_map(|bytes| {
        let program = compile(&bytes).filter(|program| !is_left_out(program.body()))?;
        let output = |inputs: &Vec<Value>| {
            let run = program.run(inputs, &limits);
            match run.error.as_ref().map(|error| error.cause()) {
                Some(Cause::Limit(_)) => None,
                Some(_) if run.output.is_empty() => None,
                _ => Some(run.output.strip_suffix('\n').unwrap_or(&run.output).into()),
            }
        };
        Some((
            inputs.iter().map(output).collect::<Option<Vec<String>>>()?,
            bytes,
        ))
    });
    programs.unique_by(|program| program.0.clone()).collect()
}

/// The finds of the exhaustive pass alone, the length exhausted, and how many it tried.
fn exhaust(
    challenge: &Challenge,
    alphabet: &[u8],
    most: usize,
    shard: Shard,
) -> (Vec<Vec<u8>>, Option<usize>, u64) {
    let options = SearchOptions {
        alphabet: alphabet.to_vec(),
        steps: Some(200),
        shard,
        ..SearchOptions::default()
    };
    let finds = Finds::new(10_000, None);
    let workers = Workers::new(challenge, &[], &options, &|_| {}, &finds);
    let mut exhaustive = Exhaustive::new(&workers).unwrap();
    exhaustive.search(most, &finds).unwrap();
    let (found, exhausted) = (
        finds.programs().into_iter().map(|it| it.bytes),
        exhaustive.exhausted,
    );
    (found.collect(), exhausted, workers.task.tried.into_inner())
}

fn programs(report: SearchReport) -> Vec<Vec<u8>> {
    report.programs.into_iter().map(|it| it.bytes).collect()
}

fn rows(cells: &[&str]) -> Vec<Vec<Value>> {
    let row = |cell: &&str| crate::value::read_several(cell).unwrap();
    cells.iter().map(row).collect()
}

/// Checks the search on an even spread of targets. `SEARCH_TARGETS` asks for more of them.
fn assert_search_matches(alphabet: &[u8], most: usize, inputs: &[Vec<Value>], targets: usize) {
    let targets = std::env::var("SEARCH_TARGETS").map_or(targets, |n| n.parse().unwrap());
    let all = plain_enumeration(alphabet, most, inputs);
    assert!(all.len() > 100, "only {} behaviours", all.len());
    for (outputs, bytes) in all.iter().step_by(all.len().div_ceil(targets)) {
        let (finds, exhausted, _) =
            exhaust(&challenge(inputs, outputs), alphabet, most, Shard::WHOLE);
        let found = finds.first().map(Vec::len);
        let is_matched = found.is_some_and(|found| found <= bytes.len());
        assert!(
            is_matched,
            "{}: {found:?} for {outputs:?}",
            to_glyphs(bytes)
        );
        assert!(exhausted.map_or(0, |done| done + 1) >= found.unwrap_or(0));
    }
}

#[test]
fn search_matches_plain_enumeration_of_all_bytes() {
    let inputs = rows(&["[3, 1, 2], 2", "[5, 0, 5, 7], 3"]);
    assert_search_matches(&(0..=u8::MAX).collect_vec(), 2, &inputs, 6);
}

#[test]
fn search_matches_plain_enumeration_with_blocks_and_modifiers() {
    let alphabet = alphabet("map fold keep sub range item", "2'");
    assert_search_matches(&alphabet, 4, &rows(&["3, 4", "[2, 5], 1", "2, 7"]), 20);
}

#[test]
fn search_matches_plain_enumeration_with_breaks_printing_and_the_register() {
    let alphabet = alphabet("if when break print store load reciprocal dec", "3");
    assert_search_matches(&alphabet, 4, &rows(&["0, 4", "1, 0", "5, 2"]), 20);
}

#[test]
fn search_matches_plain_enumeration_with_loops_that_it_can_rule_out() {
    let alphabet = alphabet("while filter first-where orbit dec dup pop print", "");
    assert_search_matches(&alphabet, 4, &rows(&["3, 4", "0, 2", r#""ab", 1"#]), 20);
}

#[test]
fn shards_together_cover_the_whole() {
    let alphabet = alphabet("map each dup add double inc range", "12");
    let outputs = ["6", "8"].map(String::from);
    let found =
        |challenge, most, index, count| exhaust(challenge, &alphabet, most, Shard { index, count });
    let easy = challenge(&rows(&["1", "2"]), &outputs);
    let whole = found(&easy, 3, 0, 1).0;
    let parts = (0..16)
        .map(|index| found(&easy, 3, index, 16).0)
        .collect_vec();
    assert!(parts.iter().filter(|part| !part.is_empty()).count() > 1);
    assert_eq!(parts.concat().len(), whole.len());
    assert_eq!(
        BTreeSet::from_iter(parts.concat()),
        BTreeSet::from_iter(whole)
    );

    // With nothing to find, each candidate of every stage is tried by exactly one shard.
    let hopeless = challenge(&rows(&["1", "1"]), &outputs);
    let tried = (0..5)
        .map(|index| found(&hopeless, 4, index, 5).2)
        .collect_vec();
    assert!(tried.iter().all(|&tried| tried > 0));
    assert_eq!(tried.iter().sum::<u64>(), found(&hopeless, 4, 0, 1).2);
}

/// Runs the rounds alone, so that no clock has a say.
fn likely(challenge: &Challenge, last: Round, shard: Shard) -> Vec<Vec<u8>> {
    let options = SearchOptions {
        shard,
        threads: 0,
        time: std::time::Duration::MAX,
        ..SearchOptions::default()
    };
    let ways = Ways::new(challenge, &options, None);
    let workers = Workers::new(challenge, &[], &options, &|_| {}, ways.plain());
    let order = (0..challenge.table.cases.len()).collect_vec();
    let mut guided = Guided::new(&workers, &order, 1000);
    guided
        .run(&ways, last, &|| ways.plain().sure().is_none())
        .unwrap();
    ways.plain()
        .programs()
        .into_iter()
        .map(|it| it.bytes)
        .collect()
}

fn table_of(words: &str, cells: &[&str]) -> Challenge {
    let (program, inputs) = (
        Program::compile(words, Spelling::Words).unwrap(),
        rows(cells),
    );
    let row = |inputs: &Vec<Value>| {
        let answer = program.run(inputs, &Limits::default()).stack.pop().unwrap();
        let inputs = inputs.iter().map(Value::literal).join(", ");
        format!(
            "{{\"input\": [{inputs}], \"output\": {}}}\n",
            answer.literal()
        )
    };
    Challenge::from_table(&inputs.iter().map(row).join("")).unwrap()
}

const SENTENCES: [&str; 4] = [
    r#""golf is fun""#,
    r#""ant on cubes""#,
    r#""short code wins prizes""#,
    r#""bytes""#,
];

#[test]
fn early_rounds_reach_long_programs_by_goals_bodies_and_the_tables_literals() {
    let lists = [
        "[3, 10, 4]",
        "[7, 1, 12, 6]",
        "[25, 9]",
        "[2, 18, 5, 5, 31]",
    ];
    let records = [r#""a;bc;d""#, r#""xy;z""#, r#""p;q;rs;t""#];
    for (words, cells) in [
        ("sort differences 7 mul reverse", &lists[..]),
        (
            "split-spaces map dup first concat end join-spaces",
            &SENTENCES,
        ),
        (r#"";" split reverse "=" join-with"#, &records),
    ] {
        let found = likely(&table_of(words, cells), Round(8), Shard::WHOLE);
        assert!(
            found.first().is_some_and(|it| it.len() >= 5),
            "{words}: {found:?}"
        );
    }
}

#[test]
fn a_likely_program_is_given_the_steps_that_it_needs() {
    let cells = [
        "73510", "8120", "21003", "960", "5432", "61000", "3090", "4417",
    ];
    let found = likely(
        &table_of("next-where unchanged sort", &cells),
        Round(8),
        Shard::WHOLE,
    );
    assert!(!found.is_empty());
}

#[test]
fn a_body_that_changes_only_numbers_of_two_digits_is_followed_up() {
    let cells = ["3", "12", "25", "14", "31", "19", "40", "22"];
    let table = table_of("map reverse square end maximum", &cells);
    let moves = Program::compile("map reverse", Spelling::Words).unwrap();
    let moves = model::of_program(moves.tree());
    let judge = Judge::new(&table, CaseLimits::of(&table.settings)).unwrap();
    let (steps, memory) = (1000, 1 << 20);
    let slots = (0..cells.len()).map(|case| (case, Budget { steps, memory }));
    let _scope = Limits::default().enforce();
    let mut trials = Trials::on(&judge, &slots.collect_vec());
    let mut state = |moves: &[&Move]| model::after(moves, &mut trials).0.digest.finish();
    assert_ne!(state(&[&moves[0]]), state(&[&moves[0], &moves[1]]));
}

#[test]
fn a_known_programs_literals_are_among_the_moves() {
    let known = Program::compile(r#"86400 mul "zq" add"#, Spelling::Words).unwrap();
    let has = |known: &[Node], literal: &str| {
        let moves = model::moves(&[], &(0..=u8::MAX).collect_vec(), known);
        let mut actions = moves
            .iter()
            .filter_map(|it| Some(&it.instruction()?.action));
        actions.any(|it| matches!(it, Action::Push(value) if value.to_string() == literal))
    };
    for literal in ["86400", "zq"] {
        assert!(has(known.tree(), literal) && !has(&[], literal));
    }
}

#[test]
fn a_guess_that_never_ends_is_dropped_without_the_judges_clock() {
    let words = "nth-positive second-input greater";
    let table = table_of(words, &["2, 0", "1, 5", "3, 9"]);
    let options = SearchOptions::default();
    let (_scope, ways) = (
        Limits::default().enforce(),
        Ways::new(&table, &options, None),
    );
    let judge = Judge::new(&table, CaseLimits::of(&table.settings)).unwrap();
    let passes_soon = |words| {
        let program = Program::compile(words, Spelling::Words).unwrap();
        ways.passes_soon(program.bytes(), &judge)
    };
    assert!(passes_soon(words) && !passes_soon("nth-positive second-input less"));
}

#[test]
fn shards_of_the_rounds_together_find_what_the_whole_does() {
    let table = table_of("split-spaces map rotate-left end join-lines", &SENTENCES);
    let finds = |index| !likely(&table, Round(7), Shard { index, count: 3 }).is_empty();
    assert!((0..3).any(finds));
}

#[test]
fn every_inverse_undoes_its_command_on_some_example() {
    for command in crate::commands::all()
        .into_iter()
        .filter(|it| !it.inverse.is_empty())
    {
        let undoes = |(value, operand): (&str, &str)| {
            let (name, operand) = (
                command.word.name,
                if command.takes == 2 { operand } else { "" },
            );
            let inverse = format!(
                "{} {}",
                if command.takes == 2
                    && !command.inverse.starts_with("drop")
                    && command.inverse != "flatten-once"
                {
                    operand
                } else {
                    ""
                },
                command.inverse
            );
            let result = |words: String| {
                let run = Program::compile(words, Spelling::Words)
                    .unwrap()
                    .run(&[], &Limits::default());
                run.stack.last().cloned().filter(|_| run.error.is_none())
            };
            let once = result(format!("{value} {operand} {name}"));
            once.is_some()
                && once
                    == result(format!(
                        "{value} {operand} {name} {inverse} {operand} {name}"
                    ))
        };
        let values = ["9", "[1 0 1]", r#""ab cd""#, r#"["ab" "c"]"#].into_iter();
        let mut samples = values.cartesian_product(["2", r#"" ""#, r#""yn""#]);
        assert!(samples.any(undoes), "{}", command.word.name);
    }
}

#[test]
fn with_no_threads_it_shows_progress_and_stops_on_time() {
    let hopeless = challenge(&rows(&["1", "1"]), &["6", "8"].map(String::from));
    let options = SearchOptions {
        time: std::time::Duration::from_millis(300),
        threads: 0,
        ..SearchOptions::default()
    };
    let shown = std::cell::Cell::new(0);
    let report = search(&hopeless, &[], &options, &|_| shown.update(|n| n + 1)).unwrap();
    assert!(report.stop == Some(Stop::Time) && shown.get() > 0);
}

#[test]
fn shortening_notices_one_changed_character_and_names_the_input() {
    // All the strings are alike, so no swap or copy within them tells `same` from a constant.
    let table = challenge(&rows(&[r#""11", "11""#]), &["1".into()]);
    let entry = compile(&from_glyphs("$≡:*").unwrap()).unwrap();
    let options = SearchOptions {
        alphabet: alphabet("same", "1"),
        ..SearchOptions::default()
    };
    let shortened = shorten_entry(&table, &entry, &[], 20, &options, &|_| {}).unwrap();
    assert!(shortened.further > 0);
    assert_eq!(programs(shortened.report), [from_glyphs("≡").unwrap()]);

    let table = challenge(&rows(&[r#""11""#]), &["11".into()]);
    let entry = compile(b"R:x").unwrap();
    let report = shorten_entry(&table, &entry, &[], 20, &options, &|_| {})
        .unwrap()
        .report;
    assert_eq!(
        (report.programs[0].bytes.clone(), report.table_only),
        (b"R".to_vec(), Some(vec![]))
    );
    let difference = report.difference.unwrap();
    let reversed: String = difference.actual.trim().chars().rev().collect();
    assert!(difference.input.contains(difference.actual.trim()));
    assert_eq!(difference.expected.trim(), reversed);
}

#[test]
fn a_program_is_listed_as_passing_the_table_only_if_the_judge_agrees() {
    let table = challenge(&rows(&["3", "5"]), &["9", "25"].map(String::from));
    let options = SearchOptions::default();
    let ways = Ways::new(&table, &options, None);
    let workers = Workers::new(&table, &[], &options, &|_| {}, ways.plain());
    ways.all[0].offer_table_only(b"9", &workers.task);
    assert_eq!(ways.plain().table_only(), None);
    ways.all[0].offer_table_only(b":*", &workers.task);
    assert_eq!(ways.plain().table_only(), Some(b":*".to_vec()));
}

#[test]
fn varied_inputs_reach_both_answers_of_a_table_of_truths() {
    let inputs = rows(&[
        r#""racecar""#,
        r#""redder""#,
        r#""golfing""#,
        r#""strokes""#,
        r#""bytes""#,
    ]);
    let table = challenge(&inputs, &["1", "1", "0", "0", "0"].map(String::from));
    let is_palindrome = compile(&from_glyphs(":R≡").unwrap()).unwrap();
    let cases = varied_cases(&table, &is_palindrome, &Default::default(), 100).unwrap();
    let truthy = cases.iter().filter(|case| case.output.trim() == "1");
    assert_eq!((truthy.count(), cases.len()), (50, 100));
}

#[test]
fn cases_with_a_large_budget_are_weighed_with_few_runs() {
    struct Counted<'a>(&'a Cell<usize>);
    impl Runnable for Counted<'_> {
        fn run_on(&self, _: &mut Machine) -> crate::value::Result<()> {
            self.0.set(self.0.get() + 1);
            Ok(())
        }
    }
    let table = challenge(&rows(&["1"]), &["2".into()]);
    let runs_within = |steps| {
        let runs = Cell::new(0);
        let sample = (0..1000).map(|_| Counted(&runs)).collect_vec();
        let judge = Judge::new(&table, CaseLimits::of(&table.settings)).unwrap();
        order(&judge, &sample, |_| Budget {
            steps,
            memory: 1 << 20,
        });
        runs.get()
    };
    assert_eq!([1000, 5_000_000].map(runs_within), [1000, 4]);
}
