//! The format of dictionary text. While the number is above zero, one is taken off it and a segment
//! is read from it, choice by choice.

use dashu_base::DivRemAssign;
use dashu_int::UBig;

use super::odds::{BAND, COPY_LENGTH, Context, OTHER_CHARACTER, SHORTEST_COPY};
use super::words::{self, BANDS};
use crate::syntax::numeration::Shares;

/// The longest text, in characters. There is a limit because packing is slow, and because a short
/// number could spell a great deal.
pub const LONGEST_TEXT: usize = 4096;
/// How far back a copy may start.
pub const WINDOW: usize = 2048;
const CODE_POINTS: usize = char::MAX as usize + 1;

/// The kinds of segment.
pub const SPACED_WORD: usize = 0;
pub const JOINED_WORD: usize = 1;
const CHARACTER: usize = 2;
const COPY: usize = 3;

#[derive(Clone, Copy)]
pub enum Segment {
    Word {
        kind: usize,
        case: usize,
        band: usize,
        place: usize,
    },
    Character(char),
    Copy {
        length: usize,
        distance: usize,
    },
}

#[derive(Clone, Copy)]
pub enum Choice {
    Weighted(&'static Shares, usize),
    /// An index, and the number of equally likely choices that it is among.
    Even(usize, usize),
}

impl Segment {
    /// The choices that spell the segment after `before` characters, in the order in which they are
    /// read.
    pub fn choices(
        self,
        context: Context,
        before: usize,
    ) -> impl DoubleEndedIterator<Item = Choice> {
        use Choice::{Even, Weighted};
        let kind = |kind| Some(Weighted(context.kind(), kind));
        let choices = match self {
            Self::Word {
                kind: spacing,
                case,
                band,
                place,
            } => [
                kind(spacing),
                Some(Weighted(context.case(), case)),
                Some(Weighted(&BAND, band)),
                Some(Even(place, BANDS[band].len())),
            ],
            Self::Character(character) => {
                let (code, shares) = (character as usize, context.character());
                let is_listed = code != OTHER_CHARACTER && shares.has(code);
                let first = Weighted(shares, if is_listed { code } else { OTHER_CHARACTER });
                let code_point = (!is_listed).then_some(Even(code, CODE_POINTS));
                [kind(CHARACTER), Some(first), code_point, None]
            }
            Self::Copy { length, distance } => {
                let length = Weighted(&COPY_LENGTH, length - SHORTEST_COPY);
                let distance = Even(distance - 1, before.min(WINDOW));
                [kind(COPY), Some(length), Some(distance), None]
            }
        };
        choices.into_iter().flatten()
    }
}

/// `None` for a text that is too long, or for a code point that is no character.
pub fn unpack(mut number: UBig) -> Option<String> {
    let (mut text, mut context) = (Vec::new(), Context::default());
    while !number.is_zero() {
        number -= 1u8;
        let before = text.len();
        match context.kind().take(&mut number) {
            CHARACTER => {
                let code = match context.character().take(&mut number) {
                    OTHER_CHARACTER => number.div_rem_assign(CODE_POINTS),
                    code => code,
                };
                text.push(char::from_u32(code as u32)?);
            }
            COPY => {
                let length = SHORTEST_COPY + COPY_LENGTH.take(&mut number);
                let start = before - 1 - number.div_rem_assign(before.min(WINDOW));
                (start..start + length).for_each(|place| text.push(text[place]));
            }
            kind => {
                let case = context.case().take(&mut number);
                let band = &BANDS[BAND.take(&mut number)];
                text.extend((kind == SPACED_WORD).then_some(' '));
                text.extend(words::spelt(band[number.div_rem_assign(band.len())], case));
            }
        }
        if text.len() > LONGEST_TEXT {
            return None;
        }
        context = text[before..]
            .iter()
            .fold(context, |context, &it| context.then(it));
    }
    Some(text.into_iter().collect())
}
