//! Compressed literals. Each is one natural number, written in the 255 bytes that are not its
//! quote.

use std::sync::LazyLock;

use dashu_base::{BitTest, DivRemAssign};
use dashu_int::UBig;

use super::code_page::{DICTIONARY_TEXT, PACKED_LIST, PACKED_NUMBER, PACKED_TEXT};
use super::numeration::{LETTER_SHARES, MAX_BYTES, Shares, from_digits, to_digits, within_limit};
use super::{Literal, dictionary};

/// A short number's byte counts from 101, and its highest values pick one of these.
const ROUND_NUMBERS: [u64; 26] = [
    360,
    365,
    366,
    400,
    500,
    512,
    600,
    720,
    900,
    999,
    1000,
    1024,
    1440,
    2000,
    2048,
    3600,
    4096,
    10_000,
    65_535,
    65_536,
    86_400,
    100_000,
    1_000_000,
    1_000_000_000,
    1 << 31,
    1 << 32,
];

pub fn short_number(byte: u8) -> u64 {
    match usize::from(byte).checked_sub(256 - ROUND_NUMBERS.len()) {
        Some(index) => ROUND_NUMBERS[index],
        None => 101 + u64::from(byte),
    }
}

/// The literal between two quotes, or `None` if it is too large.
pub fn unpack(quote: u8, bytes: &[u8]) -> Option<Literal> {
    if bytes.len() > MAX_BYTES {
        return None;
    }
    let digits = bytes.iter().map(|&b| u64::from(b - u8::from(b > quote)));
    let number = from_digits(digits, 255)?;
    match quote {
        PACKED_TEXT => Some(Literal::Text(unpack_text(number))),
        DICTIONARY_TEXT => dictionary::unpack(number).map(Literal::Text),
        PACKED_LIST => unpack_list(number),
        _ => Some(Literal::integer(number)),
    }
}

/// Each way to pack the literal: its opening quote, and the bytes after that.
pub fn pack(literal: &Literal) -> impl Iterator<Item = Vec<u8>> {
    let numbers = match literal {
        Literal::Number(digits) if digits.len() > 3 * MAX_BYTES => vec![],
        Literal::Number(digits) => vec![(PACKED_NUMBER, digits.parse().ok())],
        Literal::Text(text) => vec![
            (PACKED_TEXT, pack_text(text)),
            (DICTIONARY_TEXT, dictionary::pack(text)),
        ],
        Literal::List(items) => vec![(PACKED_LIST, pack_list(items))],
    };
    let forms = numbers.into_iter().filter_map(|(quote, number)| {
        let digits = to_digits(number?, 255).into_iter().map(|digit| digit as u8);
        let bytes = digits.map(|digit| digit + u8::from(digit >= quote));
        Some([quote].into_iter().chain(bytes).collect::<Vec<u8>>())
    });
    forms.filter(|bytes| bytes.len() <= MAX_BYTES + 1)
}

/// Keeps a list's header within twelve groups of four bits.
const MAX_BASE: u64 = 1 << 47;

/// The items are digits. Below them a header gives the base and whether odd digits stand for
/// negative items, four bits at a time with a fifth that says whether more follow.
fn pack_list(items: &[Literal]) -> Option<UBig> {
    let integer = |item: &Literal| match item {
        Literal::Number(digits) => digits.parse::<i64>().ok(),
        _ => None,
    };
    let items: Vec<i64> = items.iter().map(integer).collect::<Option<_>>()?;
    let signed = items.iter().any(|&item| item < 0);
    let digits = items.iter().map(|&item| match signed {
        true => ((item << 1) ^ (item >> 63)) as u64,
        false => item as u64,
    });
    let largest = digits.clone().max()?.max(1);
    if largest > MAX_BASE {
        return None;
    }
    let header = (largest - 1) * 2 + u64::from(signed);
    let mut number = from_digits(digits, largest + 1)?;
    let groups = header.max(1).ilog2() / 4 + 1;
    for group in (0..groups).rev() {
        let more = u64::from(group + 1 < groups);
        number = number * 32u8 + (more << 4 | (header >> (4 * group)) & 15);
    }
    Some(number)
}

fn unpack_list(mut number: UBig) -> Option<Literal> {
    let mut header = 0;
    for group in 0..12 {
        let bits: u64 = number.div_rem_assign(32u64);
        header |= (bits & 15) << (4 * group);
        if bits < 16 {
            let item = |digit: u64| match header % 2 {
                1 => Literal::integer((digit >> 1) as i64 ^ -((digit & 1) as i64)),
                _ => Literal::integer(digit),
            };
            let digits = to_digits(number, header / 2 + 2);
            return Some(Literal::List(digits.into_iter().map(item).collect()));
        }
    }
    None
}

/// How many characters are packed at once: as many as keep the work within 128 bits.
const RUN: usize = 12;

/// English with all of printable ASCII, then letters and the space at equal cost.
static MODELS: LazyLock<[TextModel; 2]> = LazyLock::new(|| {
    let letters = |byte: u8| u64::from(byte == b' ' || byte.is_ascii_alphabetic());
    [TextModel::new(english_share), TextModel::new(letters)]
});

fn english_share(byte: u8) -> u64 {
    match byte {
        b' ' => 150,
        b'a'..=b'z' => LETTER_SHARES[usize::from(byte - b'a')],
        b',' | b'.' | b'\n' => 8,
        b'A'..=b'Z' | b'!' | b'\'' | b'?' | b'-' => 3,
        _ => u64::from(byte.is_ascii_graphic()),
    }
}

/// Text in which each character is one choice.
struct TextModel(Shares);

impl TextModel {
    fn new(share: fn(u8) -> u64) -> Self {
        Self(Shares::new((0..128).map(share)))
    }

    /// Packs a run of characters at a time, as going over the big number for each character makes
    /// long strings slow to compile. A run changes the high part by one division and one
    /// multiplication, so only the low part is taken through the characters one by one.
    fn pack(&self, text: &str) -> Option<UBig> {
        let base = self.0.digits.len() as u128;
        let share = |byte: &u8| {
            self.0
                .shares
                .get(usize::from(*byte))
                .filter(|it| !it.is_empty())
        };
        text.as_bytes()
            .rchunks(RUN)
            .try_fold(UBig::ZERO, |mut high, run| {
                let shares: Vec<_> = run.iter().map(share).collect::<Option<_>>()?;
                let low: u128 =
                    high.div_rem_assign(shares.iter().map(|it| it.len() as u128).product::<u128>());
                let low = shares.iter().rfold(low, |low, share| {
                    let size = share.len() as u128;
                    low / size * base + u128::from(share[(low % size) as usize]) + 1
                });
                within_limit(high * base.pow(run.len() as u32) + low)
            })
    }

    /// Unpacks in runs too. The low part is kept large enough that it never has to borrow.
    fn unpack(&self, mut number: UBig) -> String {
        let base = self.0.digits.len() as u128;
        let mut text = String::new();
        while !number.is_zero() {
            let (mut low, count) = match u128::try_from(&number) {
                Ok(whole) => (whole, 1),
                Err(_) => (
                    &number % base.pow(RUN as u32) + 2 * base.pow(RUN as u32),
                    RUN,
                ),
            };
            let high = (number - low) / base.pow(count as u32);
            let mut scale = 1;
            for _ in 0..count {
                let (byte, rank) = self.0.digits[((low - 1) % base) as usize];
                let size = self.0.shares[usize::from(byte)].len() as u128;
                text.push(byte.into());
                (low, scale) = ((low - 1) / base * size + u128::from(rank), scale * size);
            }
            number = high * scale + low;
        }
        text
    }
}

/// The lowest bit picks the model.
fn pack_text(text: &str) -> Option<UBig> {
    let packed = |(model, bit): (&TextModel, u8)| Some(model.pack(text)? * 2u8 + bit);
    MODELS.iter().zip(0..).filter_map(packed).min()
}

fn unpack_text(number: UBig) -> String {
    MODELS[usize::from(number.bit(0))].unpack(number >> 1)
}
