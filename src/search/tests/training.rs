//! Turns the programs of `tests/data/golfed.tsv` into lessons for the model. The head of
//! `../model/train.py` says how to make new weights of them.

use std::fs::File;
use std::hash::Hasher;
use std::io::Write;
use std::sync::Mutex;

use itertools::Itertools;
use rayon::prelude::*;

use crate::machine::{Inputs, Limits, Machine, Random};
use crate::program::{Program, Spelling};
use crate::search::guided::{Examples, Problem};
use crate::search::model::{
    self, Choice, History, Move, MoveKind, Observation, after, instructions,
};
use crate::search::probe::probe;
use crate::search::shorten::parts;
use crate::search::trials::{Budget, Expected, limits};
use crate::syntax::Literal;
use crate::value::{Value, read_several};

/// Model-written. A line is some programs in words that do the same, with ` ;; ` between them; `?` if
/// only their truth matters, or else `=`; and some inputs.
const TASKS: &str = include_str!("../../../tests/data/golfed.tsv");
const BUDGET: Budget = Budget {
    steps: 3000,
    memory: 1 << 20,
};
/// Stands for the next move where the state is not on the way to the answers.
const ASTRAY: usize = 0xffff;

#[derive(Clone, Copy)]
enum Source {
    Program,
    Stretch,
    /// A program that the model made up, whose results are then taken as the answers.
    Invented,
}

struct Task {
    programs: Vec<Program>,
    is_truth: bool,
    cases: Vec<Vec<Value>>,
}

impl Task {
    fn read(line: &str) -> Self {
        let fields = line.split('\t').collect_vec();
        let program = |words| Program::compile(words, Spelling::Words).expect(line);
        let inputs = |cell: &&str| read_several(cell).expect(line);
        Self {
            programs: fields[0].split(" ;; ").map(program).collect(),
            is_truth: fields[1] == "?",
            cases: fields[2..].iter().map(inputs).collect(),
        }
    }
}

struct Teacher<'m> {
    choice: Choice<'m>,
    random: Random,
    /// The line of the task, so that whole tasks can be held out.
    task: usize,
    /// For each state: the facts about it and its problem; its tokens and the next; its origin.
    lessons: Vec<u64>,
}

fn choice() -> Vec<Move> {
    let mut moves = model::moves(&[], &(0..=u8::MAX).collect_vec(), &[]);
    for text in [",", "#", "-", "a", "0", "ab"] {
        let mut made = Move::literal(Literal::Text(text.into())).0;
        made.extra = 2.6;
        moves.push(made);
    }
    moves
}

/// The problem of giving what these moves give, if they run on every case.
fn problem_of(moves: &[&Move], cases: &[Vec<Value>], is_truth: bool) -> Option<Problem<'static>> {
    let machine = |inputs: &Vec<Value>| Machine::new(Inputs::given(inputs.clone()), &limits());
    let starts = |answers: Vec<Expected<'static>>| cases.iter().map(machine).zip(answers).collect();
    let ample = Budget {
        steps: 30 * BUDGET.steps,
        ..BUDGET
    };
    let mut blank = Problem::new(
        starts(vec![Expected::Truth(true); cases.len()]),
        0,
        ample,
        false,
    );
    let answer = |top: Value| match is_truth {
        true => Expected::Truth(top.is_truthy()),
        false => Expected::Value(top),
    };
    let answers = results(&mut blank, moves)?.into_iter().map(answer);
    Some(Problem::new(starts(answers.collect()), 0, BUDGET, false))
}

fn results(problem: &mut Problem, moves: &[&Move]) -> Option<Vec<Value>> {
    let code = instructions(moves.iter().copied());
    let cases = 0..problem.trials.cases();
    cases
        .map(|case| problem.trials.top(case, &code[..]))
        .collect()
}

/// Whether the moves leave nothing beneath their result that was not there before.
fn is_tidy(problem: &mut Problem, moves: &[&Move]) -> bool {
    let mut depth = |moves: &[&Move]| {
        let code = [instructions(moves.iter().copied()), vec![probe()]].concat();
        let (seen, _) = Box::<Observation>::default().take(&mut problem.trials, &code, false);
        seen.machine.trailing_zeros()
    };
    depth(moves) <= depth(&[]).max(1)
}

/// If a challenge could ask for what these moves give, says whether it would ask for truths.
fn as_a_task(problem: &mut Problem, moves: &[&Move]) -> Option<bool> {
    let last = moves.last()?;
    let is_unused = last.is_operand() && History::of(moves).open == 0;
    (!is_unused && !matches!(last.kind, MoveKind::Close)).then_some(())?;
    let tops = results(problem, moves)?;
    let truths = tops.iter().filter(|it| it.is_truthy()).count();
    let are_bits = tops.iter().all(|top| matches!(top, Value::Int(0 | 1)));
    let is_truth = are_bits && truths > 1 && truths + 1 < tops.len();
    let is_varied = is_truth || tops.iter().unique().count() > 2;
    let is_small = tops.iter().all(|it| it.weight() < 4000);
    (is_varied && is_small && is_tidy(problem, moves)).then_some(())?;
    // Moves that can be left out would teach the model to waste bytes.
    let end = moves.len();
    let mut gaps = (0..end).flat_map(|at| [at..at + 1, at..end.min(at + 2), at..end, 0..at + 1]);
    let is_needless = |gap: std::ops::Range<usize>| {
        let rest = instructions(moves[..gap.start].iter().chain(&moves[gap.end..]).copied());
        let is_same = |(case, top)| problem.trials.top(case, &rest[..]).as_ref() == Some(top);
        tops.iter().enumerate().all(is_same)
    };
    (!gaps.any(is_needless)).then_some(is_truth)
}

impl<'m> Teacher<'m> {
    fn note(
        &mut self,
        problem: &mut Problem,
        seen: &Observation,
        path: &[&Move],
        next: usize,
        source: Source,
    ) {
        let situation = problem.scene.situation(seen, path);
        let tokens = situation.tokens.into_iter().chain([next]);
        self.lessons.extend(situation.facts);
        self.lessons.extend(problem.scene.facts);
        self.lessons
            .push(tokens.rev().fold(0, |all, it| all << 16 | it as u64));
        self.lessons.push((self.task as u64) << 16 | source as u64);
    }

    /// Notes each state on the way, and about as many that the model would go to by itself.
    fn teach(&mut self, problem: &mut Problem, moves: &[&Move], source: Source) {
        for (count, made) in moves.iter().enumerate() {
            let (seen, is_sound) = after(&moves[..count], &mut problem.trials);
            if is_sound {
                self.note(problem, &seen, &moves[..count], made.token, source);
            }
        }
        let start = self.random.below(moves.len()) * self.random.below(2);
        let mut path = moves[..start].to_vec();
        self.wander(problem, &mut path, moves.len() - 1, Some(source));
    }

    /// Adds moves by the model's odds, each to a new state, until there are so many.
    fn wander<'p>(
        &mut self,
        problem: &mut Problem,
        path: &mut Vec<&'p Move>,
        count: usize,
        noted: Option<Source>,
    ) where
        'm: 'p,
    {
        /// Over 1, unlikely moves are picked more often, as a search gets to them too.
        const HEAT: f32 = 1.15;
        /// One move in this many is any at all, so that what every command does is learned.
        const WHIM: usize = 12;
        let (mut seen, _) = after(path, &mut problem.trials);
        let mut states = vec![(History::of(path).open, seen.digest.finish())];
        while path.len() < count {
            let ranking = problem
                .scene
                .opinion(&seen, path)
                .ranking(&self.choice, 14.0);
            let weight = |cost: f32| (1e6 * (-cost / HEAT).exp2()) as usize;
            let total = ranking.iter().map(|it| weight(it.0)).sum();
            let next = (0..8).find_map(|_| {
                let mut left = self.random.below(total) as isize;
                let likely = ranking.iter().find(|it| {
                    left -= weight(it.0) as isize;
                    left < 0
                });
                let made = match self.random.below(WHIM) {
                    0 => &self.choice.moves[self.random.below(self.choice.moves.len())],
                    _ => &self.choice.moves[likely?.1],
                };
                let longer = [&path[..], &[made]].concat();
                let (seen, is_sound) = after(&longer, &mut problem.trials);
                let state = (History::of(&longer).open, seen.digest.finish());
                let is_stray = matches!(made.kind, MoveKind::Close) && History::of(path).open == 0;
                (is_sound && !is_stray && !states.contains(&state)).then_some((made, seen, state))
            });
            let Some(next) = next else { return };
            seen = next.1;
            path.push(next.0);
            states.push(next.2);
            if let Some(source) = noted {
                self.note(problem, &seen, path, ASTRAY, source);
            }
        }
    }

    /// Teaches a made-up program that starts as this one may.
    fn invent(&mut self, problem: &mut Problem, moves: &[&Move], cases: &[Vec<Value>]) {
        let count = 3 + self.random.below(3) + self.random.below(4);
        let kept = self.random.below(count.min(moves.len()).min(4));
        let mut path = moves[..kept].to_vec();
        self.wander(problem, &mut path, count, None);
        let shared = path
            .iter()
            .zip(moves)
            .take_while(|(a, b)| a.token == b.token);
        let shortest = (shared.count() + 1).max(3);
        let invented = (shortest..=path.len()).rev().find_map(|length| {
            let is_truth = as_a_task(problem, &path[..length])?;
            Some((problem_of(&path[..length], cases, is_truth)?, length))
        });
        if let Some((mut problem, length)) = invented {
            self.teach(&mut problem, &path[..length], Source::Invented);
        }
    }

    /// `inventions` is how many are tried for each program.
    fn teach_task(&mut self, task: Task, inventions: usize) {
        let mut cases = task.cases;
        for program in task.programs {
            // As in a search, the first cases are among the smallest.
            cases.sort_by_cached_key(|_| self.random.below(1 << 20));
            cases[..4]
                .sort_by_key(|inputs| inputs.iter().map(|it| it.literal().len()).sum::<usize>());
            let moves = model::of_program(program.tree());
            let moves = moves.iter().collect_vec();
            let problem = problem_of(&moves, &cases, task.is_truth);
            let Some(mut problem) = problem.filter(|_| !moves.is_empty()) else {
                continue;
            };
            self.teach(&mut problem, &moves, Source::Program);
            for _ in 0..inventions {
                self.invent(&mut problem, &moves, &cases);
            }
            for (examples, nodes) in parts(&program, &mut problem.trials) {
                if self.random.below(2) == 0 {
                    self.teach_part(examples, &model::of_program(&nodes));
                }
            }
        }
    }

    fn teach_part(&mut self, examples: Examples, moves: &[Move]) {
        let is_varied = !examples.0.iter().map(|it| it.1.example()).all_equal();
        let moves = moves.iter().collect_vec();
        if let Some(mut part) = Problem::part(examples, BUDGET)
            && is_varied
            && (2..=8).contains(&moves.len())
            && is_tidy(&mut part, &moves)
        {
            self.teach(&mut part, &moves, Source::Stretch);
        }
    }
}

fn lessons<'a>(tasks: impl Iterator<Item = &'a str>, seed: u64, inventions: usize) -> Vec<u64> {
    let (_scope, choice) = (Limits::default().enforce(), choice());
    let mut teacher = Teacher {
        choice: Choice::new(&choice),
        random: Random::new(seed),
        task: 0,
        lessons: Vec::new(),
    };
    for (task, line) in tasks.enumerate() {
        teacher.task = task;
        teacher.teach_task(Task::read(line), inventions);
    }
    teacher.lessons
}

#[test]
#[ignore = "it takes minutes, and writes gigabytes"]
fn write_lessons() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/target/lessons.bin");
    let file = Mutex::new(File::create(path).unwrap());
    (0..8).into_par_iter().for_each(|seed| {
        let lessons = lessons(TASKS.lines(), seed, 7);
        let bytes = bytemuck::cast_slice(&lessons);
        file.lock().unwrap().write_all(bytes).unwrap();
    });
}

/// With no weights a move costs nearly 9 bits, as it does if the facts have moved.
#[test]
fn the_weights_suit_tasks_that_they_were_not_fitted_to() {
    let (_scope, moves) = (Limits::default().enforce(), choice());
    let (choice, mut costs, mut promises) = (Choice::new(&moves), Vec::new(), [0.0; 2]);
    let tasks = TASKS.lines().take(80).map(Task::read).collect_vec();
    for (task, other) in tasks.iter().tuple_windows() {
        let [own, others] = [task, other].map(|it| model::of_program(it.programs[0].tree()));
        let own = own.iter().collect_vec();
        let Some(mut problem) = problem_of(&own, &task.cases, task.is_truth) else {
            continue;
        };
        let mut opinion = |moves: &[&Move]| {
            let (seen, _) = after(moves, &mut problem.trials);
            problem.scene.opinion(&seen, moves)
        };
        costs.extend((0..own.len()).map(|at| opinion(&own[..at]).cost(own[at].token, &choice)));
        promises[0] += opinion(&own[..1]).promise();
        promises[1] += opinion(&[&others[0]]).promise();
    }
    let mean = costs.iter().sum::<f32>() / costs.len() as f32;
    assert!(costs.len() > 300 && mean < 4.3, "a move costs {mean} bits");
    assert!(promises[0] > promises[1].max(0.0) + 20.0, "{promises:?}");
}

#[test]
fn lessons_come_from_every_source_and_from_states_astray() {
    const LENGTH: usize = 33;
    let lessons = lessons(TASKS.lines().take(6), 0, 7);
    let (lessons, rest) = lessons.as_chunks::<LENGTH>();
    let sort =
        |&[.., tokens, origin]: &[u64; LENGTH]| (origin as u16, tokens >> 48 == ASTRAY as u64);
    let sorts = lessons.iter().map(sort).sorted().dedup().collect_vec();
    assert_eq!(sorts, (0..3).cartesian_product([false, true]).collect_vec());
    assert!(rest.is_empty());
}
