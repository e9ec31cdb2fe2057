//! The figures under the net, and the same as JSON.

use std::fmt;

use serde::Serialize;
use serde_json::Number;

use super::scene::Scene;
use crate::cube::{self, Moves};

/// Past this, a sequence is not written out.
const MAX_WRITTEN: u64 = 10_000;

#[derive(Serialize)]
pub struct CubeFigures<'a> {
    size: usize,
    stickers: String,
    facelets: String,
    solved: bool,
    order: u64,
    inverse: Option<String>,
    simplified: Option<String>,
    htm: Number,
    qtm: Number,
    stm: Number,
    etm: Number,
    walk: Option<&'a str>,
    #[serde(skip)]
    scene: &'a Scene,
}

impl<'a> CubeFigures<'a> {
    pub fn new(scene: &'a Scene, moves: &Moves, order: u64) -> Self {
        let metrics = moves.metrics();
        let [htm, qtm, stm, etm] = [metrics.htm, metrics.qtm, metrics.stm, metrics.etm]
            .map(|count| count.to_string().parse().expect("digits are a JSON number"));
        let short = (moves.length() <= MAX_WRITTEN).then_some(moves);
        let homes = (0..scene.stickers.len()).map(|sticker| scene.home(sticker));
        Self {
            size: scene.size.layers(),
            stickers: homes.clone().map(|face| face.colour()).collect(),
            facelets: homes.map(|face| face.letter()).collect(),
            solved: cube::is_solved(scene.size, &scene.stickers),
            order,
            inverse: short.and_then(|moves| moves.inverse().ok()),
            simplified: short.and_then(|moves| moves.simplified().ok()),
            htm,
            qtm,
            stm,
            etm,
            walk: scene.walk.as_ref().map(|walk| walk.colours.as_str()),
            scene,
        }
    }
}

impl fmt::Display for CubeFigures<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut row = |name: &str, text: &str| {
            let text = if text.is_empty() { "(none)" } else { text };
            writeln!(formatter, "{name:<12}{text}")
        };
        if let Some(walk) = &self.scene.walk {
            row("Walk", &walk.colours)?;
            let (face, ..) = self.scene.size.locate(walk.ant.sticker());
            let (face, ahead) = (face.letter(), walk.ant.facing().letter());
            row("Ant", &format!("ends on {face}, heading for {ahead}"))?;
        }
        let too_long = format!("(not written out: over {MAX_WRITTEN} moves)");
        let Self {
            htm, qtm, stm, etm, ..
        } = self;
        row("Solved", if self.solved { "yes" } else { "no" })?;
        row("Order", &self.order.to_string())?;
        row("Inverse", self.inverse.as_ref().unwrap_or(&too_long))?;
        row("Simplified", self.simplified.as_ref().unwrap_or(&too_long))?;
        let counts = format!("{htm} HTM, {qtm} QTM, {stm} STM, {etm} ETM");
        row("Moves", &counts)
    }
}
