//! A few bytes of a program, small enough to copy and to keep by the million.

use crate::syntax::would_merge;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ShortBytes {
    bytes: [u8; Self::MOST],
    length: u8,
    pub merges: Merges,
    /// Whether it ends inside a block.
    pub is_open: bool,
}

/// Which bytes would be read as more of the last number, if they came next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Merges {
    digit: bool,
    point: bool,
}

impl ShortBytes {
    /// Far beyond what any search reaches.
    pub const MOST: usize = 12;

    pub fn token(token: &[u8]) -> Self {
        let mut bytes = [0; Self::MOST];
        bytes[..token.len()].copy_from_slice(token);
        let form = token.strip_prefix(b" ").unwrap_or(token);
        Self {
            bytes,
            length: token.len() as u8,
            merges: Merges {
                digit: would_merge(form, b'1'),
                point: would_merge(form, b'.'),
            },
            is_open: false,
        }
    }

    pub fn as_slice(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }

    /// `None` if two numbers would run together, or if a space between them is needless.
    #[inline]
    pub fn then(mut self, next: &Self) -> Option<Self> {
        let is_spaced = next.bytes[0] == b' ';
        let merges = match next.bytes[usize::from(is_spaced)] {
            b'0'..=b'9' => self.merges.digit,
            b'.' => self.merges.point,
            _ => false,
        };
        if merges != is_spaced {
            return None;
        }
        for &byte in next.as_slice() {
            self.bytes[usize::from(self.length)] = byte;
            self.length += 1;
        }
        (self.merges, self.is_open) = (next.merges, next.is_open);
        Some(self)
    }
}
