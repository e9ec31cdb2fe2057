//! Ways to keep a run of choices in one natural number. All are bijective, so no digit string is
//! wasted on leading zeros.

use dashu_base::{BitTest, DivRemAssign};
use dashu_int::UBig;

/// The longest packed literal. There is a limit because unpacking takes quadratic time.
pub const MAX_BYTES: usize = 4096;

/// How common the letters are in English.
pub const LETTER_SHARES: [u64; 26] = [
    62, 12, 22, 32, 95, 17, 17, 43, 54, 2, 8, 33, 19, 52, 58, 15, 2, 47, 50, 68, 22, 8, 17, 3, 16,
    3,
];

pub fn within_limit(number: UBig) -> Option<UBig> {
    (number.bit_len() <= 8 * MAX_BYTES).then_some(number)
}

/// How many digits make one machine word, so that the big number is gone over once for them all.
fn digits_at_once(base: u64) -> u32 {
    (u64::MAX / 2).ilog(base)
}

/// The least significant digit comes first.
pub fn from_digits(digits: impl Iterator<Item = u64>, base: u64) -> Option<UBig> {
    let digits: Vec<u64> = digits.collect();
    let mut runs = digits.chunks(digits_at_once(base) as usize).rev();
    runs.try_fold(UBig::ZERO, |sum, run| {
        let low = run.iter().rfold(0, |sum, digit| sum * base + digit + 1);
        within_limit(sum * base.pow(run.len() as u32) + low)
    })
}

pub fn to_digits(mut number: UBig, base: u64) -> Vec<u64> {
    let mut digits = Vec::new();
    while !number.is_zero() {
        let count = if number.bit_len() > 64 {
            digits_at_once(base)
        } else {
            1
        };
        number -= (0..count).map(|place| base.pow(place)).sum::<u64>();
        let low: u64 = number.div_rem_assign(base.pow(count));
        digits.extend((0..count).map(|place| low / base.pow(place) % base));
    }
    digits
}

/// A numeration in which a choice with a larger share of the digits costs fewer bits.
pub struct Shares {
    /// For each digit, its choice and how many of that choice's digits come before it.
    pub digits: Vec<(u8, u64)>,
    /// For each choice, its digits.
    pub shares: Vec<Vec<u64>>,
}

impl Shares {
    pub fn new(sizes: impl IntoIterator<Item = u64>) -> Self {
        let sizes: Vec<u64> = sizes.into_iter().collect();
        let ranked = |(&size, choice): (&u64, u8)| (0..size).map(move |rank| (choice, rank));
        let mut digits: Vec<(u8, u64)> = sizes.iter().zip(0..).flat_map(ranked).collect();
        // Spread evenly, so that the last choice is as cheap as the others.
        digits.sort_by_key(|&(choice, rank)| ((2 * rank + 1) << 20) / sizes[usize::from(choice)]);
        let mut shares = vec![Vec::new(); sizes.len()];
        for (digit, &(choice, _)) in (0..).zip(&digits) {
            shares[usize::from(choice)].push(digit);
        }
        Self { digits, shares }
    }

    pub fn has(&self, choice: usize) -> bool {
        self.shares.get(choice).is_some_and(|it| !it.is_empty())
    }

    /// Puts a choice that has a share before those that the number holds.
    pub fn put(&self, mut number: UBig, choice: usize) -> UBig {
        let share = &self.shares[choice];
        let rank: usize = number.div_rem_assign(share.len());
        number * self.digits.len() + share[rank]
    }

    pub fn put_small(&self, number: u64, choice: usize) -> u64 {
        let (share, base) = (&self.shares[choice], self.digits.len() as u64);
        number / share.len() as u64 * base + share[(number % share.len() as u64) as usize]
    }

    /// Takes the first choice off the number.
    pub fn take(&self, number: &mut UBig) -> usize {
        let (choice, rank) = self.digits[number.div_rem_assign(self.digits.len())];
        *number *= self.shares[usize::from(choice)].len();
        *number += rank;
        choice.into()
    }
}
