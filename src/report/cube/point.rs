//! A place or a direction in a picture, with y running down.

use std::fmt;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy)]
pub struct Point(pub f64, pub f64);

impl Point {
    pub fn unit(self) -> Self {
        self * self.0.hypot(self.1).recip()
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:.1} {:.1}", self.0, self.1)
    }
}
