//! A twisted cube, and each pose of the ant on it.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::json;

use super::display::stickers;
use super::setup::{self, PageResult};
use crate::api::session::Session;
use crate::cube::{self, Ant, AntCommand, Heading, Moves, Size};

const MOST_LAYERS: usize = 20;
/// The most bytes of the moves, and of the path.
const LONGEST: usize = 5000;
const SCRAMBLE_LENGTH: usize = 20;

pub fn walk(layers: usize, moves: &str, path: &str) -> PageResult {
    if !(1..=MOST_LAYERS).contains(&layers) {
        return Err(format!("cubes are drawn from size 1 to {MOST_LAYERS}").into());
    }
    if moves.len().max(path.len()) > LONGEST {
        return Err(format!("the moves and the path may each have {LONGEST} characters").into());
    }
    let size = Size::new(layers)?;
    let twisted = Moves::parse(moves).and_then(|moves| moves.permutation(size));
    let colours = twisted
        .map_err(fault_in("moves"))?
        .apply(cube::solved(size).as_bytes());
    let pose = |ant: Ant, steps: usize| {
        let (row, column) = size.place_on_net(ant.sticker());
        let degrees = (ant.heading() as i32 - Heading::Right as i32) * 90;
        json!({"row": row, "column": column, "degrees": degrees, "steps": steps})
    };
    let (mut ant, mut walked) = (Ant::start(size), String::new());
    let mut poses = vec![pose(ant, 0)];
    for command in cube::commands(path) {
        let command = command.map_err(fault_in("path"))?;
        ant = ant.after(command);
        walked.extend((command == AntCommand::Step).then(|| char::from(colours[ant.sticker()])));
        poses.push(pose(ant, walked.len()));
    }
    Ok(json!({"net": stickers(size, &colours), "poses": poses, "colours": walked}))
}

fn fault_in(place: &str) -> impl Fn(cube::Error) -> String {
    move |error| {
        let help = error.help.map_or(String::new(), |help| format!("; {help}"));
        format!("in the {place}: {error}{help}")
    }
}

/// Finds an input that is a path for the ant.
pub fn path_in(session: &Session) -> Option<String> {
    let is_path =
        |text: &&str| !text.trim().is_empty() && cube::commands(text).all(|it| it.is_ok());
    let inputs = setup::inputs(session).ok()?.values;
    inputs
        .iter()
        .filter_map(|it| it.as_str())
        .find(is_path)
        .map(String::from)
}

pub fn scramble(seed: u64) -> String {
    let mut random = SplitMix64::seed_from_u64(seed);
    cube::scramble(SCRAMBLE_LENGTH, |bound| random.next_u32() as usize % bound)
}
