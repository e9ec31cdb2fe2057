//! A string that fits inside a value.

/// The bytes, padded to one word with `0xff`, which never occurs in UTF-8.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Short(u64);

/// The lowest bit of each byte.
const ONES: u64 = u64::MAX / 255;

/// Ones in all but the first so many bytes.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn filling(size: usize) -> u64 {
    u64::MAX.unbounded_shl(8 * size as u32)
}

impl Short {
    pub const MOST: usize = 8;

    /// The bytes must be UTF-8. Gives `None` if they do not fit.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(bytes: &[u8]) -> Option<Self> {
        // Overlapping reads of fixed size avoid the call that a variable size needs.
        let size = bytes.len();
        let at = |place: usize| u64::from(bytes[place]) << (8 * place);
        let bits = match (bytes.first_chunk(), bytes.last_chunk()) {
            _ if size > Self::MOST => return None,
            (Some(&low), Some(&high)) => {
                let [low, high] = [low, high].map(|half| u64::from(u32::from_le_bytes(half)));
                low | high << (8 * (size - 4))
            }
            _ if size == 0 => 0,
            _ => at(0) | at(size / 2) | at(size - 1),
        };
        Some(Self::pack(bits, size))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn pack(bits: u64, size: usize) -> Self {
        Self((bits | filling(size)).to_le())
    }

    /// The word, with the first byte lowest.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn bits(self) -> u64 {
        u64::from_le(self.0)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn size(self) -> usize {
        Self::MOST - self.bits().leading_ones() as usize / 8
    }

    /// The code of its one character, if that is ASCII.
    #[inline(always)]
    pub fn as_ascii(self) -> Option<usize> {
        let code = self.bits() ^ filling(1);
        (code < 128).then_some(code as usize)
    }

    /// A number that sorts as the string does.
    #[inline]
    pub fn rank(self) -> u64 {
        (self.bits().wrapping_add(ONES) & !filling(self.size())).swap_bytes()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn as_bytes(&self) -> &[u8] {
        &bytemuck::bytes_of(&self.0)[..self.size()]
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).unwrap_or_default()
    }

    #[inline]
    pub fn as_bytes_mut(&mut self) -> &mut [u8] {
        let size = self.size();
        &mut bytemuck::bytes_of_mut(&mut self.0)[..size]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn length(self) -> usize {
        // Bytes that start with the bits 10 go on with a character.
        match self.bits() & !(self.bits() << 1) & ONES << 7 {
            0 => self.size(),
            continuing => self.size() - continuing.count_ones() as usize,
        }
    }

    #[inline]
    pub fn followed_by(self, next: Self) -> Option<Self> {
        let (size, both) = (self.size(), self.size() + next.size());
        let bits = self.bits() & !filling(size) | next.bits().unbounded_shl(8 * size as u32);
        (both <= Self::MOST).then(|| Self::pack(bits, both))
    }

    /// The string must be ASCII.
    #[inline]
    pub fn reversed(self) -> Self {
        let gap = 8 * (Self::MOST - self.size()) as u32;
        Self::pack(self.bits().swap_bytes().unbounded_shr(gap), self.size())
    }

    /// The digits, if they fit.
    #[inline]
    pub fn of_natural(number: i64) -> Option<Self> {
        let mut rest = u32::try_from(number).ok().filter(|&it| it < 100_000_000)?;
        let mut bits = u64::MAX;
        loop {
            (bits, rest) = (bits << 8 | u64::from(rest % 10 + 48), rest / 10);
            if rest == 0 {
                return Some(Self(bits.to_le()));
            }
        }
    }
}

impl From<char> for Short {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn from(character: char) -> Self {
        if character.is_ascii() {
            return Self::pack(character.into(), 1);
        }
        let mut bytes = [0; 4];
        let size = character.encode_utf8(&mut bytes).len();
        Self::pack(u32::from_le_bytes(bytes).into(), size)
    }
}
