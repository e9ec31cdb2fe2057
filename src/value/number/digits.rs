//! The digits of big numbers, by halves, so that the limits can stop the work between them.

use std::fmt;

use dashu_base::{BitTest, DivRem, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::product_steps;
use crate::value::{Result, meter};

/// A number up to this size is not worth halving.
const PIECE_BITS: usize = 1 << 12;

/// Calls `take` on the number's pieces from the highest, each with the width to pad it to. Gives
/// `None` if `take` or a limit has stopped the work.
fn each_piece(
    number: UBig,
    base: u64,
    take: &mut dyn FnMut(UBig, usize) -> Option<()>,
) -> Option<()> {
    fn halve(
        (number, width): (UBig, usize),
        scales: &[(UBig, usize)],
        take: &mut dyn FnMut(UBig, usize) -> Option<()>,
    ) -> Option<()> {
        let bits = number.bit_len();
        meter::spend_or_stop(bits / 16 + product_steps(bits / 2, bits / 2)).then_some(())?;
        let [smaller @ .., (scale, digits)] = scales else {
            return take(number, width);
        };
        if number < *scale {
            return halve((number, width), smaller, take);
        }
        let (high, low) = number.div_rem(scale);
        halve((high, width.saturating_sub(*digits)), scales, take)?;
        halve((low, *digits), smaller, take)
    }
    // Powers of the base, each the square of the last, and their counts of zeros.
    let mut scales = Vec::new();
    if number.bit_len() > PIECE_BITS {
        let digits = PIECE_BITS / 2 / base.ilog2() as usize;
        scales.push((UBig::from(base).pow(digits), digits));
    }
    while let Some((scale, digits)) = scales
        .last()
        .filter(|it| 3 * it.0.bit_len() < number.bit_len())
    {
        meter::spend_or_stop(product_steps(scale.bit_len(), scale.bit_len())).then_some(())?;
        scales.push((scale.sqr(), 2 * digits));
    }
    halve((number, 0), &scales, take)
}

/// Writes only a part if a limit stops it, and then the run fails.
pub fn write_decimal(number: &IBig, out: &mut dyn fmt::Write) -> fmt::Result {
    let mut written = out.write_str(if number.sign() == Sign::Negative {
        "-"
    } else {
        ""
    });
    each_piece(number.unsigned_abs(), 10, &mut |piece, width| {
        // Padded here, as a format panics at a width past 65,535.
        let digits = piece.to_string();
        let zeros = "0".repeat(width.saturating_sub(digits.len()));
        written = written.and_then(|()| out.write_str(&(zeros + &digits)));
        written.ok()
    });
    written
}

/// Calls `take` on the digits of a number, from the highest, in a base from 2 up.
pub fn each_digit(number: UBig, base: u64, mut take: impl FnMut(u64) -> Result<()>) -> Result<()> {
    let mut taken = Ok(());
    // As many digits as fit a word are split off at a time.
    let group = u64::MAX.ilog(base);
    each_piece(number, base, &mut |mut piece, width| {
        let mut digits = Vec::new();
        while !piece.is_zero() {
            let mut word: u64;
            (piece, word) = piece.div_rem(base.pow(group));
            for _ in 0..group {
                digits.push(word % base);
                word /= base;
            }
        }
        let own = digits.iter().rposition(|&digit| digit != 0);
        digits.resize(width.max(own.map_or(0, |last| last + 1)), 0);
        taken = digits.into_iter().rev().try_for_each(&mut take);
        taken.is_ok().then_some(())
    });
    taken.and_then(|()| meter::spend(0))
}
