//! The score that an author gives.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

/// A score in bytes. Some languages count fractions of a byte.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize)]
#[serde(try_from = "f64")]
pub struct Claim(f64);

#[cfg(feature = "native")]
impl Claim {
    pub fn bytes(self) -> f64 {
        self.0
    }
}

impl TryFrom<f64> for Claim {
    type Error = &'static str;

    fn try_from(bytes: f64) -> Result<Self, Self::Error> {
        let is_size = bytes.is_finite() && bytes >= 0.0;
        (is_size.then_some(Self(bytes))).ok_or("expected a number of bytes, from 0 up")
    }
}

impl From<usize> for Claim {
    fn from(bytes: usize) -> Self {
        Self(bytes as f64)
    }
}

impl PartialEq<usize> for Claim {
    fn eq(&self, bytes: &usize) -> bool {
        *self == Self::from(*bytes)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A whole number has no decimal point.
impl Serialize for Claim {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0.fract() == 0.0 {
            true => out.serialize_i64(self.0 as i64),
            false => out.serialize_f64(self.0),
        }
    }
}
