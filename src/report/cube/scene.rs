//! What the terminal and the picture both show: a cube, and the ant's trail over it.

use std::collections::{BTreeMap, VecDeque};

use crate::cube::{self, Ant, AntCommand, Face, Heading, Size};

const MAX_DRAWN_SIZE: usize = 100;
/// A longer trail would hide the cube.
const MAX_DRAWN_STEPS: usize = 99;

pub fn too_large() -> String {
    format!("cubes are drawn up to size {MAX_DRAWN_SIZE}")
}

pub struct Scene {
    pub size: Size,
    /// The initials of the colours.
    pub stickers: Vec<u8>,
    pub walk: Option<Walk>,
}

pub struct Walk {
    /// The colour of each sticker stepped onto.
    pub colours: String,
    /// The latest steps; never empty, since the start is step 0.
    pub trail: Vec<Visit>,
    pub ant: Ant,
}

#[derive(Clone, Copy)]
pub struct Visit {
    pub step: usize,
    pub sticker: usize,
    /// The ant's heading as it left the sticker before.
    pub left: Heading,
    /// The ant's heading on reaching this sticker, which can differ across a cut in the net.
    pub arrived: Heading,
}

impl Scene {
    pub fn new(size: Size, stickers: Vec<u8>, path: Option<&str>) -> Result<Self, cube::Error> {
        let walk = path.map(|path| Walk::new(size, &stickers, path));
        Ok(Self {
            size,
            walk: walk.transpose()?,
            stickers,
        })
    }

    pub fn can_be_drawn(&self) -> bool {
        self.size.layers() <= MAX_DRAWN_SIZE
    }

    /// The face that a sticker is on in the solved cube.
    pub fn home(&self, sticker: usize) -> Face {
        let colour = char::from(self.stickers[sticker]);
        (Face::ALL.into_iter())
            .find(|face| face.colour() == colour)
            .expect("the stickers are those of the solved cube")
    }

    /// Whether a step joins stickers that the net has parted.
    pub fn crosses_cut(&self, from: &Visit, to: &Visit) -> bool {
        let [from, to] = [from, to].map(|visit| self.size.place_on_net(visit.sticker));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1) != 1
    }
}

impl Walk {
    fn new(size: Size, stickers: &[u8], path: &str) -> Result<Self, cube::Error> {
        let visit = |step, before: Ant, after: Ant| Visit {
            step,
            sticker: after.sticker(),
            left: before.heading(),
            arrived: after.heading(),
        };
        let mut ant = Ant::start(size);
        let mut colours = String::new();
        let mut trail = VecDeque::from([visit(0, ant, ant)]);
        for command in cube::commands(path) {
            let command = command?;
            let next = ant.after(command);
            if command == AntCommand::Step {
                colours.push(char::from(stickers[next.sticker()]));
                if trail.len() > MAX_DRAWN_STEPS {
                    trail.pop_front();
                }
                trail.push_back(visit(colours.len(), ant, next));
            }
            ant = next;
        }
        Ok(Self {
            colours,
            trail: trail.into(),
            ant,
        })
    }

    /// The drawn steps that reached each sticker, in order.
    pub fn steps_by_sticker(&self) -> BTreeMap<usize, Vec<usize>> {
        let mut steps = BTreeMap::<_, Vec<_>>::new();
        for visit in &self.trail {
            steps.entry(visit.sticker).or_default().push(visit.step);
        }
        steps
    }

    /// Gives a note if the start of the trail is not drawn.
    pub fn omission(&self) -> Option<String> {
        let first = self.trail[0].step;
        (first > 0).then(|| format!("The trail is drawn from step {first}."))
    }
}
