//! Amounts of memory, as people write them.

use std::fmt;
use std::str::FromStr;

const UNITS: [&str; 4] = ["", "K", "M", "G"];

#[derive(Clone, Copy)]
pub struct ByteSize(pub usize);

/// Writes the size in the largest unit that is exact.
impl fmt::Display for ByteSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.trailing_zeros() as usize / 10).min(UNITS.len() - 1) {
            scale if scale == 0 || self.0 == 0 => write!(out, "{} bytes", self.0),
            scale => write!(out, "{} {}iB", self.0 >> (10 * scale), UNITS[scale]),
        }
    }
}

impl FromStr for ByteSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.trim_end_matches(char::is_alphabetic);
        let unit = text[digits.len()..].to_ascii_uppercase();
        let unit = unit
            .strip_suffix("IB")
            .or(unit.strip_suffix('B'))
            .unwrap_or(&unit);
        let scale = UNITS.iter().position(|known| *known == unit);
        (scale.zip(digits.trim().parse::<usize>().ok()))
            .and_then(|(scale, count)| count.checked_mul(1 << (10 * scale)))
            .map(Self)
            .ok_or("expected a size such as 1000000, 64K, 512M or 2G")
    }
}
