//! How far a search for likely code has gone.

/// Each round allows costlier code than the last, and takes two or three times as long.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Round(pub usize);

impl Round {
    pub const COUNT: usize = 40;

    pub fn bits(self) -> f32 {
        10.0 + 1.5 * self.0 as f32
    }

    /// Whether this round can add much to the code of this length that earlier rounds have tried.
    pub fn has_any_of(self, length: usize) -> bool {
        self.bits() <= 6.0 + 8.0 * length as f32
    }
}
