//! The net as a picture. A dashed line outside the net joins the two ends of a step over a cut.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::point::Point;
use super::scene::{Scene, Visit, Walk};
use crate::cube::Heading;
use crate::report::text::is_invisible;

/// Every picture starts with this, which shows that the file is safe to replace.
pub const SIGNATURE: &str = "<!-- Drawn by antgolf cube. -->";

/// For each face, the colour of its stickers and the colour of their letters.
const COLOURS: [(&str, &str); 6] = [
    ("#ffffff", "#555"),
    ("#3b7ddd", "#fff"),
    ("#e5423c", "#fff"),
    ("#ffdd33", "#555"),
    ("#3cb55e", "#fff"),
    ("#ff962e", "#333"),
];
const STICKER: f64 = 60.0;
const DISC: f64 = 10.0;
const MARGIN: f64 = 24.0;
const CAPTION_LINE: f64 = 26.0;
const CAPTION_CHARACTER: f64 = 11.0;
const MAX_WIDTH: f64 = 1200.0;

pub fn draw(scene: &Scene, moves: &str, path: Option<&str>) -> String {
    let face = scene.size.layers() as f64 * STICKER;
    let mut picture = Picture {
        scene,
        elements: Vec::new(),
        least: Point(0.0, 0.0),
        most: Point(4.0 * face, 3.0 * face),
    };
    picture.stickers();
    let mut captions = vec![moves.to_string()];
    if let (Some(walk), Some(path)) = (&scene.walk, path) {
        picture.trail(walk);
        if !walk.colours.is_empty() {
            captions.push(format!("{} → {}", shortened(path, 32), walk.colours));
        }
        captions.extend(walk.omission());
    }
    captions.retain(|caption| !caption.trim().is_empty());
    for caption in captions {
        picture.caption(&shortened(&caption, 64));
    }
    picture.finish()
}

/// Puts the text on one line, and cuts it after `length` characters.
fn shortened(text: &str, length: usize) -> String {
    let text = text.split_whitespace().join(" ");
    // XML cannot hold control characters or the last two of the basic plane, even escaped.
    let shown = |&c: &char| !is_invisible(c) && !matches!(c, '\u{fffe}' | '\u{ffff}');
    let mut characters = text.chars().filter(shown);
    let start: String = characters.by_ref().take(length).collect();
    start + characters.next().map_or("", |_| "…")
}

struct Picture<'a> {
    scene: &'a Scene,
    elements: Vec<String>,
    /// The corners of all that is drawn.
    least: Point,
    most: Point,
}

impl Picture<'_> {
    fn centre(&self, sticker: usize) -> Point {
        let (row, column) = self.scene.size.place_on_net(sticker);
        Point(column as f64 + 0.5, row as f64 + 0.5) * STICKER
    }

    fn include(&mut self, Point(x, y): Point) {
        self.least = Point(self.least.0.min(x), self.least.1.min(y));
        self.most = Point(self.most.0.max(x), self.most.1.max(y));
    }

    fn stickers(&mut self) {
        let size = self.scene.size;
        let corner = |picture: &Self, sticker| picture.centre(sticker) - Point(0.5, 0.5) * STICKER;
        for sticker in 0..size.stickers() {
            let home = self.scene.home(sticker);
            let (Point(x, y), (paper, ink)) = (corner(self, sticker), COLOURS[home as usize]);
            self.elements.push(format!(
                r##"<rect x="{x}" y="{y}" width="{STICKER}" height="{STICKER}" fill="{paper}" stroke="#444"/><text x="{}" y="{}" fill="{ink}">{}</text>"##,
                x + 9.0,
                y + 13.0,
                home.colour()
            ));
        }
        let side = size.layers() as f64 * STICKER;
        for first in (0..size.stickers()).step_by(size.stickers() / 6) {
            let Point(x, y) = corner(self, first);
            self.elements.push(format!(
                r##"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="none" stroke="#444" stroke-width="4" stroke-linejoin="round"/>"##
            ));
        }
    }

    fn trail(&mut self, walk: &Walk) {
        // Visits to one sticker stand in a ring, so that no line hides another.
        let steps = walk.steps_by_sticker();
        let spot = |visit: &Visit| {
            let steps = &steps[&visit.sticker];
            let share = steps.partition_point(|&step| step < visit.step) as f64;
            let angle = TAU * (share / steps.len() as f64 - 0.125);
            let radius = [0.0, 14.0, 15.0, 17.0, 19.0][steps.len().min(5) - 1];
            self.centre(visit.sticker) + Point(angle.cos(), angle.sin()) * radius
        };
        let stops: Vec<_> = (walk.trail.iter().map(|visit| (visit, spot(visit)))).collect();
        for (&(from, start), &(to, end)) in stops.iter().tuple_windows() {
            if self.scene.crosses_cut(from, to) {
                let corners = self.detour(start, end, to);
                self.arrow(&corners, r#" stroke-dasharray="7 5""#);
            } else {
                self.arrow(&[start, end], "");
            }
        }
        for &(visit, spot) in &stops {
            let is_last = visit.step == walk.colours.len();
            if is_last {
                self.ant(spot, walk.ant.heading());
            }
            let (paper, ink) = if is_last {
                ("#000", "#fff")
            } else {
                ("#fff", "#000")
            };
            let (Point(x, y), step) = (spot, visit.step.to_string());
            let size = 12.min(28 / step.len());
            self.elements.push(format!(
                r##"<circle cx="{x:.1}" cy="{y:.1}" r="{DISC}" fill="{paper}" stroke="#000" stroke-width="1.5"/><text x="{x:.1}" y="{:.1}" fill="{ink}" font-size="{size}" font-weight="bold">{step}</text>"##,
                y + 4.0
            ));
        }
    }

    /// The corners of a way from `start` to `end` that keeps off the net.
    fn detour(&self, start: Point, end: Point, step: &Visit) -> Vec<Point> {
        let face = self.scene.size.layers() as f64 * STICKER;
        let is_level = |heading| matches!(heading, Heading::Left | Heading::Right);
        match (is_level(step.left), is_level(step.arrived)) {
            (true, false) => vec![start, Point(end.0, start.1), end],
            (false, true) => vec![start, Point(start.0, end.1), end],
            // Between B and U or D. The longer ways pass outside the shorter.
            (false, false) => {
                let clearance = 16.0 + ((start.0 - end.0).abs() - face).max(0.0) / 10.0;
                let y = match step.left {
                    Heading::Up => -clearance,
                    _ => 3.0 * face + clearance,
                };
                vec![start, Point(start.0, y), Point(end.0, y), end]
            }
            // Between L and B, over the top.
            (true, true) => {
                let clearance = 24.0 + (start.1 - face) / 5.0;
                let beside = |point: Point| match point.0 < 2.0 * face {
                    true => -clearance,
                    false => 4.0 * face + clearance,
                };
                let (from, to, y) = (beside(start), beside(end), -clearance - face / 6.0);
                let corners = [(from, start.1), (from, y), (to, y), (to, end.1)];
                let corners = corners.map(|(x, y)| Point(x, y));
                [&[start], &corners[..], &[end]].concat()
            }
        }
    }

    /// A line with rounded corners, whose head touches the last disc.
    fn arrow(&mut self, corners: &[Point], dashes: &str) {
        let mut line = format!("M{}", corners[0]);
        for (&before, &corner, &after) in corners.iter().tuple_windows() {
            self.include(corner);
            let near = |other: Point| corner + (other - corner).unit() * 20.0;
            line += &format!("L{}Q{corner} {}", near(before), near(after));
        }
        let end = corners[corners.len() - 1];
        let back = (corners[corners.len() - 2] - end).unit();
        let (tip, base) = (end + back * DISC, end + back * (DISC + 10.0));
        let wing = Point(back.1, -back.0) * 5.5;
        self.elements.push(format!(
            r##"<path d="{line}L{base}" fill="none" stroke="#000" stroke-width="2.5"{dashes}/><path d="M{tip}L{} {}z"/>"##,
            base + wing,
            base - wing
        ));
    }

    /// A head, feelers and legs round the last disc, which is its body.
    fn ant(&mut self, spot: Point, heading: Heading) {
        let degrees = (heading as i32 - Heading::Right as i32) * 90;
        self.elements.push(format!(
            r##"<g transform="translate({spot}) rotate({degrees})"><circle cx="14" r="5.5"/><path d="M17-2l5-5 5 1M17 2l5 5 5-1M4-8l4-6 5-2M4 8l4 6 5 2M0-9v-9M0 9v9M-4-8l-4-6-5-2M-4 8l-4 6-5 2" fill="none" stroke="#000" stroke-width="1.8" stroke-linecap="round"/></g>"##
        ));
    }

    fn caption(&mut self, text: &str) {
        // A large net is scaled down to fit, so its caption grows with it.
        let scale = (self.scene.size.layers() as f64 / 5.0).max(1.0);
        let y = self.most.1 + (CAPTION_LINE + 4.0) * scale;
        self.include(Point(
            text.chars().count() as f64 * CAPTION_CHARACTER * scale,
            y,
        ));
        let text = (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;");
        self.elements.push(format!(
            r#"<text y="{y:.1}" font-family="monospace" font-size="{:.1}" text-anchor="start">{text}</text>"#,
            18.0 * scale
        ));
    }

    fn finish(self) -> String {
        let corner = self.least - Point(MARGIN, MARGIN);
        let extent = self.most + Point(MARGIN, MARGIN) - corner;
        let Point(width, height) = extent * (MAX_WIDTH / extent.0).min(1.0);
        format!(
            r##"{SIGNATURE}
<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="{corner} {extent}" font-family="sans-serif" font-size="11" text-anchor="middle">
<title>The net of a {} cube</title>
<path d="M{corner}h{:.1}v{:.1}H{:.1}z" fill="#f6f6f6"/>
{}
</svg>
"##,
            self.scene.size,
            extent.0,
            extent.1,
            corner.0,
            self.elements.join("\n")
        )
    }
}
