//! How likely each choice is, given the text before it. Every figure here is part of the format.

use std::sync::LazyLock;

use crate::syntax::numeration::{LETTER_SHARES, Shares};

pub const SHORTEST_COPY: usize = 3;
pub const LONGEST_COPY: usize = 66;
/// The choice that stands for any character without a share, whose code point follows.
pub const OTHER_CHARACTER: usize = 0;

/// The class of the last character.
#[derive(Clone, Copy, Default, PartialEq)]
enum After {
    #[default]
    Nothing,
    Newline,
    Letter,
    /// `.`, `!` or `?`.
    Stop,
    /// `,`, `;` or `:`.
    Pause,
    Space,
    Other,
}

/// How the last run of letters is capitalised.
#[derive(Clone, Copy, Default, PartialEq)]
enum Casing {
    /// There is none in this sentence yet.
    #[default]
    None,
    Lower,
    /// A capital that says little: alone, or at the start of a sentence.
    Opening,
    Title,
    Upper,
}

/// The shares of a word after a space, a word with no space, a character and a copy.
const KINDS: [(After, [u64; 4]); 7] = [
    (After::Nothing, [1, 56, 7, 0]),
    (After::Newline, [3, 38, 11, 12]),
    (After::Letter, [45, 2, 14, 3]),
    (After::Stop, [36, 1, 25, 2]),
    (After::Pause, [48, 2, 9, 5]),
    (After::Space, [2, 12, 46, 4]),
    (After::Other, [16, 10, 34, 4]),
];

/// For each capitalisation of the last word, the shares of the next word's cases.
const CASES: [[u64; 4]; 5] = [
    [20, 38, 4, 2],
    [57, 5, 1, 1],
    [43, 19, 1, 1],
    [26, 36, 1, 1],
    [8, 6, 49, 1],
];

pub static BAND: LazyLock<Shares> =
    LazyLock::new(|| Shares::new([26, 13, 13, 15, 16, 18, 18, 19, 21, 22, 22, 21, 17, 12, 3]));

pub static COPY_LENGTH: LazyLock<Shares> = LazyLock::new(|| {
    let lengths = SHORTEST_COPY as u64..=LONGEST_COPY as u64;
    Shares::new(lengths.map(|length| 96 / length + if length <= 10 { 4 } else { 0 }))
});

fn character_share(after: After, byte: u8) -> u64 {
    use After::*;
    match (after, byte) {
        (Letter | Space, b'a'..=b'z') => LETTER_SHARES[usize::from(byte - b'a')] / 2 + 1,
        (_, b'a'..=b'z') => LETTER_SHARES[usize::from(byte - b'a')] / 4 + 1,
        (Letter, b'A'..=b'Z') => 1,
        (_, b'A'..=b'Z') => 8,
        (Letter, b'0'..=b'9') => 2,
        (_, b'0'..=b'9') => 24,
        (Letter, b',') => 130,
        (Letter, b'.') => 110,
        (Letter, b' ') => 90,
        (Letter, b'\n') => 60,
        (Letter, b'!') => 45,
        (Letter, b'-') => 25,
        (Letter, b'?') | (Stop, b'"') => 20,
        (Letter, b'\'' | b':') => 15,
        (Stop, b'\n' | b'.') => 160,
        (Stop, b' ') => 100,
        (Stop, b'!') => 30,
        (Pause, b' ' | b'\n') => 300,
        (Letter | Stop | Pause, b'!'..=b'~') => 3,
        (_, b' ') => 70,
        (_, b'\n') => 30,
        (_, b'.' | b',' | b'-') => 15,
        (_, b'!'..=b'~' | 0) => 3,
        _ => 0,
    }
}

/// All that matters of the text so far.
#[derive(Clone, Copy, Default)]
pub struct Context {
    after: After,
    casing: Casing,
    /// Whether the last run of letters opened its sentence, and whether it is all capitals.
    is_first_word: bool,
    is_all_capitals: bool,
}

impl Context {
    pub fn then(mut self, character: char) -> Self {
        let after = match character {
            'a'..='z' | 'A'..='Z' => After::Letter,
            '\n' => After::Newline,
            '.' | '!' | '?' => After::Stop,
            ',' | ';' | ':' => After::Pause,
            ' ' => After::Space,
            _ => After::Other,
        };
        let is_capital = character.is_ascii_uppercase();
        self.casing = match (self.after, after, self.casing) {
            (After::Letter, After::Letter, casing) => {
                self.is_all_capitals &= is_capital;
                match casing {
                    Casing::Lower => Casing::Lower,
                    _ if self.is_all_capitals => Casing::Upper,
                    _ if self.is_first_word => Casing::Opening,
                    _ => Casing::Title,
                }
            }
            (_, After::Letter, casing) => {
                (self.is_first_word, self.is_all_capitals) = (casing == Casing::None, is_capital);
                if is_capital {
                    Casing::Opening
                } else {
                    Casing::Lower
                }
            }
            (_, After::Stop | After::Newline, casing) if casing != Casing::Upper => Casing::None,
            (.., casing) => casing,
        };
        Self { after, ..self }
    }

    pub fn kind(self) -> &'static Shares {
        static TABLES: LazyLock<[Shares; 7]> = LazyLock::new(|| KINDS.map(|it| Shares::new(it.1)));
        &TABLES[self.after as usize]
    }

    pub fn case(self) -> &'static Shares {
        static TABLES: LazyLock<[Shares; 5]> = LazyLock::new(|| CASES.map(Shares::new));
        &TABLES[self.casing as usize]
    }

    pub fn character(self) -> &'static Shares {
        static TABLES: LazyLock<[Shares; 7]> = LazyLock::new(|| {
            KINDS.map(|(after, _)| Shares::new((0..128).map(|byte| character_share(after, byte))))
        });
        &TABLES[self.after as usize]
    }
}
