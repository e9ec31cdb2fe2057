//! A string that fits inside a value.

/// The bytes, zeros, and last the count of bytes times 16 plus the count of characters. So two
/// compare as their strings do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Short([u8; Self::MOST + 1]);

impl Short {
    pub const MOST: usize = 14;

    /// From bytes that are UTF-8, if they fit.
    #[inline]
    pub fn new(bytes: &[u8]) -> Option<Self> {
        const HIGH_BITS: u128 = u128::MAX / 255 * 128;
        // Overlapping reads of fixed size, as a copy of any size is a call.
        let size = bytes.len();
        let packed = match (bytes.first_chunk(), bytes.last_chunk()) {
            _ if size > Self::MOST => return None,
            (Some(&low), Some(&high)) => {
                let [low, high] = [low, high].map(|half| u128::from(u64::from_le_bytes(half)));
                low | high << (8 * (size - 8))
            }
            _ => u128::from(bytes.iter().rfold(0, |word, &it| word << 8 | u64::from(it))),
        };
        let length = match packed & HIGH_BITS {
            0 => size,
            high => size - (high & !(packed << 1)).count_ones() as usize,
        };
        Some(Self::pack(packed, size << 4 | length))
    }

    #[inline]
    fn pack(bytes: u128, counts: usize) -> Self {
        let [packed @ .., _] = (bytes | (counts as u128) << (8 * Self::MOST)).to_le_bytes();
        Self(packed)
    }

    /// All of it, with the first byte lowest.
    #[inline]
    pub fn bits(&self) -> u128 {
        let mut bytes = [0; 16];
        bytes[..=Self::MOST].copy_from_slice(&self.0);
        u128::from_le_bytes(bytes)
    }

    /// In the order of the strings.
    #[inline]
    pub fn rank(&self) -> u128 {
        self.bits().swap_bytes()
    }

    #[inline]
    fn counts(&self) -> usize {
        self.0[Self::MOST].into()
    }

    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..self.counts() >> 4]
    }

    #[inline]
    pub fn as_bytes_mut(&mut self) -> &mut [u8] {
        let size = self.counts() >> 4;
        &mut self.0[..size]
    }

    #[inline]
    pub fn length(&self) -> usize {
        self.counts() & 15
    }

    #[inline]
    pub fn followed_by(&self, next: &Self) -> Option<Self> {
        const BYTES: u128 = (1 << (8 * Short::MOST)) - 1;
        let size = self.counts() >> 4;
        (size + (next.counts() >> 4) <= Self::MOST).then(|| {
            let bytes = (self.bits() & BYTES) | (next.bits() & BYTES) << (8 * size);
            Self::pack(bytes, self.counts() + next.counts())
        })
    }
}

impl From<char> for Short {
    #[inline]
    fn from(character: char) -> Self {
        let mut bytes = [0; 4];
        let size = character.encode_utf8(&mut bytes).len();
        Self::pack(u32::from_le_bytes(bytes).into(), size << 4 | 1)
    }
}
