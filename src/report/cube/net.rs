//! The net in a terminal. It reads without colour: every sticker has its letter.

use std::collections::BTreeMap;

use anstyle::{Ansi256Color, Style};
use itertools::Itertools;

use super::scene::{self, Scene, Visit, Walk};
use crate::cube::{Face, Heading};
use crate::report::style::paint;

pub fn draw(scene: &Scene) -> String {
    if !scene.can_be_drawn() {
        return format!("No net: {}.\n", scene::too_large());
    }
    let labels = scene.walk.as_ref().map(labels).unwrap_or_default();
    let layout = NetLayout::new(scene, &labels);
    let mut canvas = Canvas::default();
    for (sticker, &letter) in scene.stickers.iter().enumerate() {
        let letter = char::from(letter);
        let (text, style) = match labels.get(&sticker) {
            Some(label) => (format!("{letter} {label}"), Style::new().bold()),
            None if scene.walk.is_some() => (letter.to_string(), Style::new()),
            None => (format!("{letter:>2}"), Style::new()),
        };
        let text = format!("{text:width$}", width = layout.width);
        canvas.write(
            layout.place(sticker),
            &text,
            coloured(style, scene.home(sticker)),
        );
    }
    let Some(walk) = &scene.walk else {
        return canvas.render();
    };
    let mut notes = vec![format!(
        "The ant starts at 0 and ends at {}.",
        pointer(walk.ant.heading())
    )];
    layout.draw_edges(&mut canvas);
    let mut any_cut = false;
    for (from, to) in walk.trail.iter().tuple_windows() {
        let is_cut = scene.crosses_cut(from, to);
        layout.draw_step(&mut canvas, from, to, is_cut);
        any_cut |= is_cut;
    }
    if any_cut {
        notes.push(
            "An arrow with a number leaves the net and comes back at the same number.".into(),
        );
    }
    let mut crowded: Vec<_> = (walk.steps_by_sticker().into_iter())
        .filter(|(sticker, steps)| steps.len() > 1 && !labels[sticker].contains(','))
        .map(|(_, steps)| steps)
        .collect();
    if !crowded.is_empty() {
        crowded.sort();
        let mut crowded = crowded.iter().map(|steps| steps.iter().join("="));
        notes.push(format!("Steps on one sticker: {}.", crowded.join(", ")));
    }
    notes.extend(walk.omission());
    format!("{}\n{}\n", canvas.render(), notes.join("\n"))
}

/// The colours come from the fixed part of the palette, since a theme's own colours have no orange.
fn coloured(style: Style, face: Face) -> Style {
    let (black, white) = (16, 231);
    let (paper, ink) = match face {
        Face::U => (white, black),
        Face::R => (26, white),
        Face::F => (160, white),
        Face::D => (226, black),
        Face::L => (40, black),
        Face::B => (208, black),
    };
    (style.bg_color(Some(Ansi256Color(paper).into()))).fg_color(Some(Ansi256Color(ink).into()))
}

fn pointer(heading: Heading) -> char {
    ['▲', '►', '▼', '◄'][heading as usize]
}

/// Each visited sticker's step numbers, or only the last if they would widen the net.
fn labels(walk: &Walk) -> BTreeMap<usize, String> {
    let label = |(sticker, steps): (usize, Vec<usize>)| {
        let (all, last) = (steps.iter().join(","), steps[steps.len() - 1]);
        let label = match steps.len() {
            _ if sticker == walk.ant.sticker() => format!("{last}{}", pointer(walk.ant.heading())),
            2.. if all.len() > 3 => format!("{last}+"),
            _ => all,
        };
        (sticker, label)
    };
    walk.steps_by_sticker().into_iter().map(label).collect()
}

/// Where stickers go among the terminal's lines and columns. A trail needs gaps for its arrows.
struct NetLayout<'a> {
    scene: &'a Scene,
    width: usize,
    gap: usize,
    margin: usize,
}

impl<'a> NetLayout<'a> {
    fn new(scene: &'a Scene, labels: &BTreeMap<usize, String>) -> Self {
        let longest = labels.values().map(|label| label.chars().count()).max();
        let (width, gap, margin) = match longest {
            Some(longest) => (2 + longest, 1, longest + 1),
            None if scene.size.layers() <= 6 => (3, 0, 0),
            None => (2, 0, 0),
        };
        Self {
            scene,
            width,
            gap,
            margin,
        }
    }

    fn place(&self, sticker: usize) -> (usize, usize) {
        let (row, column) = self.scene.size.place_on_net(sticker);
        let faces_before = column / self.scene.size.layers();
        (
            self.gap + row * (1 + self.gap),
            self.margin + column * (self.width + self.gap) + faces_before * (1 - self.gap),
        )
    }

    fn draw_edges(&self, canvas: &mut Canvas) {
        const CORNERS: [&str; 4] = [" ┌┐", "┌┼┼┬┐", "└┼┼┴┘", " └┘"];
        let layers = self.scene.size.layers();
        let (height, width) = (2 * layers, (self.width + 1) * layers);
        let mut write = |line, column, text: &str| {
            canvas.write((line, self.margin - 1 + column), text, Style::new());
        };
        for (down, across) in Face::ALL.map(Face::place_on_net) {
            let (top, left) = (down * height, across * width);
            for edge in [0, 1] {
                write(top + edge * height, left, &"─".repeat(width));
                (top + 1..top + height).for_each(|line| write(line, left + edge * width, "│"));
            }
        }
        for (down, corners) in CORNERS.iter().enumerate() {
            for (across, corner) in corners.chars().enumerate() {
                write(down * height, across * width, &corner.to_string());
            }
        }
    }

    fn draw_step(&self, canvas: &mut Canvas, from: &Visit, to: &Visit, is_cut: bool) {
        let ends = [
            (from.sticker, to.left, to.left),
            (to.sticker, to.arrived.reversed(), to.arrived),
        ];
        for (sticker, side, heading) in ends {
            let (line, column) = self.place(sticker);
            let (line, column) = match side {
                Heading::Up => (line - 1, column + 2),
                Heading::Down => (line + 1, column + 2),
                Heading::Left => (line, column - 1),
                Heading::Right => (line, column + self.width),
            };
            let bold = Style::new().bold();
            let arrow = arrow(heading, canvas.at((line, column)));
            canvas.write((line, column), &arrow.to_string(), bold);
            if is_cut {
                let step = to.step.to_string();
                let column = match side {
                    Heading::Left => column - step.len(),
                    _ => column + 1,
                };
                canvas.write((line, column), &step, bold);
            }
        }
    }
}

/// The arrow has two heads where the ant has also gone the other way.
fn arrow(heading: Heading, earlier: char) -> char {
    let one_way = |heading| ['↑', '→', '↓', '←'][heading as usize];
    let both_ways = ['↕', '↔'][heading as usize % 2];
    if earlier == both_ways || earlier == one_way(heading.reversed()) {
        both_ways
    } else {
        one_way(heading)
    }
}

#[derive(Default)]
struct Canvas {
    lines: Vec<Vec<(char, Style)>>,
}

impl Canvas {
    fn at(&self, (line, column): (usize, usize)) -> char {
        let cell = self.lines.get(line).and_then(|line| line.get(column));
        cell.map_or(' ', |cell| cell.0)
    }

    fn write(&mut self, (line, column): (usize, usize), text: &str, style: Style) {
        self.lines.resize(self.lines.len().max(line + 1), vec![]);
        let line = &mut self.lines[line];
        for (column, character) in (column..).zip(text.chars()) {
            line.resize(line.len().max(column + 1), (' ', Style::new()));
            line[column] = (character, style);
        }
    }

    fn render(&self) -> String {
        let mut text = String::new();
        for line in &self.lines {
            let runs = line.chunk_by(|left, right| left.1 == right.1);
            let painted = runs.map(|run| paint(run[0].1, run.iter().map(|cell| cell.0).format("")));
            text += painted.collect::<String>().trim_end();
            text.push('\n');
        }
        text
    }
}
