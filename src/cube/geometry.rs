//! Where each sticker is in space. Turns, the ant and the pieces all follow from this.
//!
//! The cube is centred on the origin, with x to the right, y up and z to the front. A sticker is
//! two units wide, so that its centre has whole coordinates and the faces lie at ±n.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use super::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Vector(i32, i32, i32);

const X: Vector = Vector(1, 0, 0);
const Y: Vector = Vector(0, 1, 0);
const Z: Vector = Vector(0, 0, 1);

impl Vector {
    pub fn dot(self, other: Self) -> i32 {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    pub fn cross(self, other: Self) -> Self {
        Self(
            self.1 * other.2 - self.2 * other.1,
            self.2 * other.0 - self.0 * other.2,
            self.0 * other.1 - self.1 * other.0,
        )
    }

    /// After a quarter turn, clockwise as seen from the tip of `axis`.
    pub fn clockwise(self, axis: Self) -> Self {
        axis * self.dot(axis) + self.cross(axis)
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl Mul<i32> for Vector {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }
}

impl Neg for Vector {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    U,
    R,
    F,
    D,
    L,
    B,
}

impl Face {
    /// In sticker order, which puts opposite faces three apart.
    pub const ALL: [Self; 6] = [Self::U, Self::R, Self::F, Self::D, Self::L, Self::B];

    pub fn letter(self) -> char {
        char::from(b"URFDLB"[self as usize])
    }

    /// The initial of its colour on the solved cube.
    pub fn colour(self) -> char {
        char::from(b"wbrygo"[self as usize])
    }

    /// Its row and column on the net, counted in faces.
    pub fn place_on_net(self) -> (usize, usize) {
        [(0, 1), (1, 2), (1, 1), (2, 1), (1, 0), (1, 3)][self as usize]
    }

    pub(super) fn axis(self) -> usize {
        self as usize % 3
    }

    pub(super) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 3) % 6]
    }

    pub(super) fn normal(self) -> Vector {
        [Y, X, Z, -Y, -X, -Z][self as usize]
    }

    /// The way in which its rows are counted.
    pub(super) fn down(self) -> Vector {
        match self {
            Self::U => Z,
            Self::D => -Z,
            _ => -Y,
        }
    }

    /// The way in which its columns are counted.
    pub(super) fn right(self) -> Vector {
        self.normal().cross(self.down())
    }
}

/// The n of an n×n×n cube.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size(usize);

impl Size {
    pub const STANDARD: Self = Self(3);
    pub const MAX: usize = 1000;

    pub fn new(layers: usize) -> Result<Self, Error> {
        if (1..=Self::MAX).contains(&layers) {
            return Ok(Self(layers));
        }
        let message = format!("a cube's size must be from 1 to {}", Self::MAX);
        Err(Error::new(0..0, message))
    }

    pub fn from_stickers(count: usize) -> Result<Self, Error> {
        let layers = (count / 6).isqrt();
        if count > 0 && 6 * layers * layers == count {
            return Self::new(layers);
        }
        let message = format!("a cube has 6·n² stickers (6, 24, 54, 96, …), not {count}");
        Err(Error::new(0..0, message))
    }

    pub fn layers(self) -> usize {
        self.0
    }

    pub fn stickers(self) -> usize {
        6 * self.0 * self.0
    }

    /// A sticker's face, and its row and column there.
    pub fn locate(self, sticker: usize) -> (Face, usize, usize) {
        let row = sticker / self.0;
        (Face::ALL[row / self.0], row % self.0, sticker % self.0)
    }

    pub(super) fn sticker(self, face: Face, row: usize, column: usize) -> usize {
        (face as usize * self.0 + row) * self.0 + column
    }

    /// How far each face is from the origin.
    pub(super) fn radius(self) -> i32 {
        self.0 as i32
    }

    pub(super) fn centre_of(self, sticker: usize) -> Vector {
        let (face, row, column) = self.locate(sticker);
        let offset = |line: usize| 2 * line as i32 + 1 - self.radius();
        face.normal() * self.radius() + face.down() * offset(row) + face.right() * offset(column)
    }

    pub(super) fn face_at(self, centre: Vector) -> Face {
        (Face::ALL.into_iter())
            .find(|face| centre.dot(face.normal()) == self.radius())
            .expect("a sticker's centre lies on a face")
    }

    pub(super) fn sticker_at(self, centre: Vector) -> usize {
        let face = self.face_at(centre);
        let line = |way: Vector| (centre.dot(way) + self.radius()) as usize / 2;
        self.sticker(face, line(face.down()), line(face.right()))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{0}×{0}×{0}", self.0)
    }
}
