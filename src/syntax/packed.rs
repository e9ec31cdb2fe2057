//! Compressed literals. Each is one natural number, written in the 255 bytes that are not its
//! quote. All numerations here are bijective, so no digit string is wasted on leading zeros.

use std::sync::LazyLock;

use dashu_base::{BitTest, DivRemAssign};
use dashu_int::UBig;

use super::Literal;
use super::code_page::{PACKED_LIST, PACKED_NUMBER, PACKED_TEXT};

/// Unpacking takes quadratic time.
pub const MAX_BYTES: usize = 4096;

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
        PACKED_LIST => unpack_list(number),
        _ => Some(Literal::integer(number)),
    }
}

/// The literal's opening quote and the bytes after it, if it can be packed.
pub fn pack(literal: &Literal) -> Option<Vec<u8>> {
    let (quote, number) = match literal {
        Literal::Number(digits) if digits.len() > 3 * MAX_BYTES => return None,
        Literal::Number(digits) => (PACKED_NUMBER, digits.parse().ok()?),
        Literal::Text(text) => (PACKED_TEXT, pack_text(text)?),
        Literal::List(items) => (PACKED_LIST, pack_list(items)?),
    };
    let digits = to_digits(number, 255).into_iter().map(|digit| digit as u8);
    let bytes = digits.map(|digit| digit + u8::from(digit >= quote));
    Some([quote].into_iter().chain(bytes).collect::<Vec<_>>()).filter(|b| b.len() <= MAX_BYTES + 1)
}

fn fitting(number: UBig) -> Option<UBig> {
    (number.bit_len() <= 8 * MAX_BYTES).then_some(number)
}

/// How many digits make one machine word, so that the big number is gone over once for them all.
fn digits_at_once(base: u64) -> u32 {
    (u64::MAX / 2).ilog(base)
}

/// Least significant first.
fn from_digits(digits: impl Iterator<Item = u64>, base: u64) -> Option<UBig> {
    let digits: Vec<u64> = digits.collect();
    let mut runs = digits.chunks(digits_at_once(base) as usize).rev();
    runs.try_fold(UBig::ZERO, |sum, run| {
        let low = run.iter().rfold(0, |sum, digit| sum * base + digit + 1);
        fitting(sum * base.pow(run.len() as u32) + low)
    })
}

fn to_digits(mut number: UBig, base: u64) -> Vec<u64> {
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

/// A numeration in which a character with a larger share of the digits costs fewer bits.
struct Model {
    /// For each digit, its character and how many of that character's digits come before it.
    digits: Vec<(u8, u64)>,
    /// For each ASCII character, its digits.
    shares: Vec<Vec<u64>>,
}

/// How many characters are packed at once: as many as keep the work within 128 bits.
const RUN: usize = 12;

/// English with all of printable ASCII, then letters and the space at equal cost.
static MODELS: LazyLock<[Model; 2]> = LazyLock::new(|| {
    let letters = |byte: u8| u64::from(byte == b' ' || byte.is_ascii_alphabetic());
    [Model::new(english_share), Model::new(letters)]
});

fn english_share(byte: u8) -> u64 {
    const LETTERS: [u64; 26] = [
        62, 12, 22, 32, 95, 17, 17, 43, 54, 2, 8, 33, 19, 52, 58, 15, 2, 47, 50, 68, 22, 8, 17, 3,
        16, 3,
    ];
    match byte {
        b' ' => 150,
        b'a'..=b'z' => LETTERS[usize::from(byte - b'a')],
        b',' | b'.' | b'\n' => 8,
        b'A'..=b'Z' | b'!' | b'\'' | b'?' | b'-' => 3,
        _ => u64::from(byte.is_ascii_graphic()),
    }
}

impl Model {
    fn new(share: fn(u8) -> u64) -> Self {
        let ranked = |byte: u8| (0..share(byte)).map(move |rank| (byte, rank));
        let mut digits: Vec<(u8, u64)> = (0..128).flat_map(ranked).collect();
        // Spread evenly, so that the last character is as cheap as the others.
        digits.sort_by_key(|&(byte, rank)| ((2 * rank + 1) << 20) / share(byte));
        let mut shares = vec![Vec::new(); 128];
        for (digit, &(byte, _)) in (0..).zip(&digits) {
            shares[usize::from(byte)].push(digit);
        }
        Self { digits, shares }
    }

    /// A run of characters changes the number's high part by one division and one multiplication,
    /// so only its low part is taken through them one by one.
    fn pack(&self, text: &str) -> Option<UBig> {
        let base = self.digits.len() as u128;
        let share = |byte: &u8| {
            self.shares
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
                fitting(high * base.pow(run.len() as u32) + low)
            })
    }

    /// In runs too. The low part is kept large enough that it never has to borrow.
    fn unpack(&self, mut number: UBig) -> String {
        let base = self.digits.len() as u128;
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
                let (byte, rank) = self.digits[((low - 1) % base) as usize];
                let size = self.shares[usize::from(byte)].len() as u128;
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
    let packed = |(model, bit): (&Model, u8)| Some(model.pack(text)? * 2u8 + bit);
    MODELS.iter().zip(0..).filter_map(packed).min()
}

fn unpack_text(number: UBig) -> String {
    MODELS[usize::from(number.bit(0))].unpack(number >> 1)
}
