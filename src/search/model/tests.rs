//! Fits the weights to `tests/data/golfed.tsv`, and checks that they still suit it.
//!
//! `cargo test --release learn_weights -- --ignored --nocapture` writes them again.

use itertools::Itertools;

use super::moves::Move;
use super::replay::replay;
use super::situation::Situation;
use super::weights::{MODEL, Model, STEPS_PER_BIT, ZERO_CHARACTER};
use crate::machine::Limits;
use crate::program::{Program, Spelling};
use crate::search::trials::Expected;
use crate::syntax::Opcode;
use crate::value::read_several;

/// A line is a program in words, `?` if only its truth matters or else `=`, and some inputs.
const EXAMPLES: &str = include_str!("../../../tests/data/golfed.tsv");

type Replayed = Vec<(Situation, Move)>;

fn replayed(line: &str) -> Replayed {
    let fields = line.split('\t').collect_vec();
    let program = Program::compile(fields[0], Spelling::Words).unwrap();
    let inputs = fields[2..]
        .iter()
        .map(|it| read_several(it).unwrap())
        .collect_vec();
    let cases = inputs.iter().map(|inputs| {
        let top = program.run(inputs, &Limits::default()).stack.pop().unwrap();
        let expected = if fields[1] == "?" {
            Expected::Truth(top.is_truthy())
        } else {
            Expected::Value(top)
        };
        (&inputs[..], expected)
    });
    replay(program.tree(), &cases.collect_vec())
}

fn choice() -> Vec<Move> {
    let mut moves = super::moves(&[], &(0..=u8::MAX).collect_vec());
    moves.push(Move::literal(crate::syntax::Literal::Text("ab".into())).0);
    moves
}

fn mean_bits(model: &Model, examples: &[&Replayed]) -> f32 {
    let (choice, moves) = (choice(), examples.iter().copied().flatten());
    let bits = moves
        .map(|(situation, made)| model.costs(&choice, *situation)[made.token])
        .collect_vec();
    bits.iter().sum::<f32>() / bits.len() as f32
}

/// Fits by gradient descent with Adam. Each weight is drawn towards zero, as examples are few.
fn fit(examples: &[&Replayed]) -> Model {
    let (mut model, choice) = (Model::blank(), choice());
    let (mut speeds, mut scales) = (Model::blank().rows, Model::blank().rows);
    for pass in 1..=60 {
        let mut slopes = Model::blank().rows;
        for (situation, made) in examples.iter().copied().flatten() {
            let (costs, mut errors) = (model.costs(&choice, *situation), [0.0; Opcode::COUNT]);
            for each in choice.iter().filter(|it| situation.allows(it)) {
                errors[each.token] += (-costs[each.token] - each.extra).exp2();
            }
            errors[made.token] -= 1.0;
            for feature in situation.features() {
                slopes[1 + feature]
                    .iter_mut()
                    .zip(errors)
                    .for_each(|(slope, error)| *slope += error);
            }
        }
        for (row, token) in (1..slopes.len()).cartesian_product(0..Opcode::COUNT) {
            let pull = if row == 1 { 0.2 } else { 1.4 };
            let slope = slopes[row][token] + pull * model.rows[row][token];
            let (speed, scale) = (&mut speeds[row][token], &mut scales[row][token]);
            (*speed, *scale) = (
                0.8 * *speed + 0.2 * slope,
                0.99 * *scale + 0.01 * slope * slope,
            );
            model.rows[row][token] -=
                0.2 * *speed / ((*scale / (1.0 - 0.99_f32.powi(pass))).sqrt() + 1e-6);
        }
    }
    let endings = examples.iter().flat_map(|it| it.iter().rev().take(2));
    let counts = endings.map(|it| it.1.token).counts();
    model.rows[0] = std::array::from_fn(|token| {
        let count = counts.get(&token).copied().unwrap_or(0) as f32;
        (2.0 * examples.len() as f32 / (count + 0.5)).log2()
    });
    model
}

#[test]
#[ignore = "it rewrites weights.txt"]
fn learn_weights() {
    let all = EXAMPLES.lines().map(replayed).collect_vec();
    let (held_out, rest): (Vec<_>, Vec<_>) = all.iter().zip(0..).partition(|it| it.1 % 5 == 0);
    let [held_out, rest] =
        [held_out, rest].map(|part| part.into_iter().map(|it| it.0).collect_vec());
    let [alike, learned] = [Model::blank(), fit(&rest)].map(|model| mean_bits(&model, &held_out));
    println!("bits a move on a fifth held out: {learned:.2}, or {alike:.2} with no weights");

    let model = fit(&all.iter().collect_vec());
    let line = |token: usize| {
        let code = Opcode {
            prefixed: token > 0xff,
            byte: token as u8,
        };
        let character = |row: &[f32; Opcode::COUNT]| {
            char::from(
                (f32::from(ZERO_CHARACTER) + STEPS_PER_BIT * row[token])
                    .round()
                    .clamp(33.0, 126.0) as u8,
            )
        };
        format!(
            "{}\t{}\n",
            code.glyphs(),
            String::from_iter(model.rows.iter().map(character))
        )
    };
    let text = choice()
        .iter()
        .map(|it| it.token)
        .sorted()
        .dedup()
        .map(line)
        .join("");
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/src/search/model/weights.txt"),
        text,
    )
    .unwrap();
}

#[test]
fn the_weights_suit_the_features() {
    let some = EXAMPLES.lines().step_by(20).map(replayed).collect_vec();
    let bits = mean_bits(&MODEL, &some.iter().collect_vec());
    assert!(bits < 5.0, "a move costs {bits} bits: run learn_weights");
}
