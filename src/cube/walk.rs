//! The ant on a cube of any size, one command at a time.

use super::error::quoted;
use super::geometry::Vector;
use super::{Error, Face, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AntCommand {
    Left,
    Right,
    Step,
}

impl AntCommand {
    pub(super) const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Step];

    /// Reads the character found at `offset` in `path`. White space is no command.
    pub(super) fn read(path: &str, offset: usize, character: char) -> Result<Option<Self>, Error> {
        match character {
            '<' => Ok(Some(Self::Left)),
            '>' => Ok(Some(Self::Right)),
            '^' => Ok(Some(Self::Step)),
            '\u{200b}' | '\u{feff}' => Ok(None),
            _ if character.is_whitespace() => Ok(None),
            _ => Err(stray(path, offset, character)),
        }
    }
}

#[cold]
fn stray(path: &str, offset: usize, character: char) -> Error {
    let position = path[..offset].chars().count() + 1;
    let message = format!(
        "character {position} of the path is {}, not `^`, `<` or `>`",
        quoted(character)
    );
    Error::new(offset..offset + character.len_utf8(), message)
        .help("`^` steps forward; `<` and `>` turn left and right on the spot")
}

pub fn commands(path: &str) -> impl Iterator<Item = Result<AntCommand, Error>> {
    (path.char_indices())
        .filter_map(|(offset, character)| AntCommand::read(path, offset, character).transpose())
}

/// The index of each sticker that the ant steps onto. The cost does not depend on the size.
pub fn walk(size: Size, path: &str) -> impl Iterator<Item = Result<usize, Error>> {
    let mut ant = Ant::start(size);
    commands(path).filter_map(move |command| match command {
        Ok(command) => {
            ant = ant.after(command);
            (command == AntCommand::Step).then(|| Ok(ant.sticker()))
        }
        Err(error) => Some(Err(error)),
    })
}

/// A direction on the net.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    Up,
    Right,
    Down,
    Left,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    #[cfg(feature = "native")]
    pub fn reversed(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    fn on(self, face: Face) -> Vector {
        match self {
            Self::Up => -face.down(),
            Self::Right => face.right(),
            Self::Down => face.down(),
            Self::Left => -face.right(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ant {
    size: Size,
    position: Vector,
    forward: Vector,
    /// This points out of the face that the ant stands on.
    up: Vector,
}

impl Ant {
    /// The ant starts on the centre of U, facing F.
    pub fn start(size: Size) -> Self {
        let middle = size.layers() / 2;
        Self::new(size, size.sticker(Face::U, middle, middle), Heading::Down)
    }

    pub(super) fn new(size: Size, sticker: usize, heading: Heading) -> Self {
        let (face, ..) = size.locate(sticker);
        Self {
            size,
            position: size.centre_of(sticker),
            forward: heading.on(face),
            up: face.normal(),
        }
    }

    pub fn after(mut self, command: AntCommand) -> Self {
        let at_edge = self.position.dot(self.forward) == self.size.radius() - 1;
        match command {
            AntCommand::Left => self.forward = self.up.cross(self.forward),
            AntCommand::Right => self.forward = self.forward.cross(self.up),
            AntCommand::Step if at_edge => {
                self.position = self.position + self.forward - self.up;
                (self.forward, self.up) = (-self.up, self.forward);
            }
            AntCommand::Step => self.position = self.position + self.forward * 2,
        }
        self
    }

    pub fn sticker(self) -> usize {
        self.size.sticker_at(self.position)
    }

    pub fn heading(self) -> Heading {
        let face = self.size.face_at(self.position);
        (Heading::ALL.into_iter())
            .find(|heading| heading.on(face) == self.forward)
            .expect("the ant looks along its face")
    }

    /// The face that the ant would reach by going straight on.
    #[cfg(feature = "native")]
    pub fn facing(self) -> Face {
        self.size.face_at(self.forward * self.size.radius())
    }
}
