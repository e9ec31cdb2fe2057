//! Arithmetic on machine integers, for the fast paths.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum IntOp {
    Add,
    Sub,
    Mul,
    Div,
    FloorDiv,
    Mod,
    Divisible,
    Distance,
    Less,
    Greater,
    AtMost,
    AtLeast,
    Equal,
    Unequal,
    Larger,
    Smaller,
    BitAnd,
    BitOr,
    Xor,
    And,
    Or,
}

impl IntOp {
    /// Gives `None` if the result is not a machine integer. The command's row must then work it
    /// out.
    #[inline(always)]
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        Some(match self {
            Self::Add => left.checked_add(right)?,
            Self::Sub => left.checked_sub(right)?,
            Self::Mul => left.checked_mul(right)?,
            Self::Div => floored(left, right).filter(|&(_, rest)| rest == 0)?.0,
            Self::FloorDiv => floored(left, right)?.0,
            Self::Mod => floored(left, right)?.1,
            Self::Divisible => (left.checked_rem(right)? == 0).into(),
            Self::Distance => left.checked_sub(right)?.checked_abs()?,
            Self::Less => (left < right).into(),
            Self::Greater => (left > right).into(),
            Self::AtMost => (left <= right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Larger => left.max(right),
            Self::Smaller => left.min(right),
            Self::BitAnd => left & right,
            Self::BitOr => left | right,
            Self::Xor => left ^ right,
            Self::And if left == 0 => left,
            Self::Or if left != 0 => left,
            Self::And | Self::Or => right,
        })
    }
}

#[inline(always)]
fn floored(left: i64, right: i64) -> Option<(i64, i64)> {
    let (quotient, rest) = (left.checked_div(right)?, left % right);
    if rest != 0 && (rest ^ right) < 0 {
        return Some((quotient - 1, rest + right));
    }
    Some((quotient, rest))
}
