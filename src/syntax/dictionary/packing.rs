//! Finds the segments that spell a text in the smallest number.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::format::{Choice, JOINED_WORD, LONGEST_TEXT, SPACED_WORD, Segment, WINDOW};
use super::odds::{Context, LONGEST_COPY, SHORTEST_COPY};
use super::words::{self, BANDS};
use crate::syntax::numeration::within_limit;

/// The least number that spells the text. A segment put before a smaller number gives a smaller
/// number, so the best spelling is found from the end, one place at a time.
pub fn pack(text: &str) -> Option<UBig> {
    let text = Text::new(text)?;
    let length = text.characters.len();
    let mut sizes = vec![Size::default(); length + 1];
    let mut firsts = vec![(Segment::Character(' '), length); length];
    for start in (0..length).rev() {
        let sized = text.segments(start).map(|(segment, end)| {
            let choices = segment.choices(text.contexts[start], start);
            (sizes[end].after(choices), (segment, end))
        });
        (sizes[start], firsts[start]) = sized.min_by_key(|(size, _)| *size)?;
    }
    let starts = std::iter::successors(Some(0), |&start| Some(firsts.get(start)?.1));
    let starts: Vec<usize> = starts.take_while(|&start| start < length).collect();
    starts.iter().try_rfold(UBig::ZERO, |mut number, &start| {
        for choice in firsts[start].0.choices(text.contexts[start], start).rev() {
            number = match choice {
                Choice::Weighted(shares, choice) => shares.put(number, choice),
                Choice::Even(choice, count) => number * count + choice,
            };
        }
        within_limit(number + 1u8)
    })
}

/// A number by its top bits, which is enough to compare it, and exact while it is small.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    dropped: u32,
    top: u64,
}

impl Size {
    /// Leaves room to multiply by the number of code points.
    const BITS: u32 = 42;

    fn of(dropped: u32, top: u64) -> Self {
        let excess = (u64::BITS - top.leading_zeros()).saturating_sub(Self::BITS);
        Self {
            dropped: dropped + excess,
            top: top >> excess,
        }
    }

    /// The size once one more segment is put before the number.
    fn after(self, choices: impl DoubleEndedIterator<Item = Choice>) -> Self {
        let size = choices.rfold(self, |Self { dropped, top }, choice| match choice {
            Choice::Weighted(shares, choice) => Self::of(dropped, shares.put_small(top, choice)),
            Choice::Even(choice, count) => Self::of(dropped, top * count as u64 + choice as u64),
        });
        Self::of(size.dropped, size.top + 1)
    }
}

struct Text {
    characters: Vec<char>,
    /// The characters in lower case, with a zero for each that cannot be in a word.
    letters: Vec<u8>,
    /// The context before each character.
    contexts: Vec<Context>,
    /// For each place, the nearest earlier place that starts with the same few characters.
    earlier_matches: Vec<Option<usize>>,
}

impl Text {
    fn new(text: &str) -> Option<Self> {
        let characters: Vec<char> = text.chars().take(LONGEST_TEXT + 1).collect();
        if characters.len() > LONGEST_TEXT {
            return None;
        }
        let letter = |&it: &char| match it {
            'a'..='z' | 'A'..='Z' | '\'' => it.to_ascii_lowercase() as u8,
            _ => 0,
        };
        let contexts = characters.iter().scan(Context::default(), |context, &it| {
            Some(std::mem::replace(context, context.then(it)))
        });
        let mut latest = FxHashMap::default();
        let starts = characters.windows(SHORTEST_COPY).enumerate();
        Some(Self {
            letters: characters.iter().map(letter).collect(),
            contexts: contexts.collect(),
            earlier_matches: starts
                .map(|(place, start)| latest.insert(start, place))
                .collect(),
            characters,
        })
    }

    /// Every segment that could start here, with where it would end.
    fn segments(&self, start: usize) -> impl Iterator<Item = (Segment, usize)> {
        let character = self.characters[start];
        let (kind, word) = match character {
            ' ' => (SPACED_WORD, start + 1),
            _ => (JOINED_WORD, start),
        };
        let alone = [(Segment::Character(character), start + 1)];
        alone
            .into_iter()
            .chain(self.words(kind, word))
            .chain(self.copies(start))
    }

    fn words(&self, kind: usize, start: usize) -> impl Iterator<Item = (Segment, usize)> {
        let run = self.letters[start..].iter().take(words::LONGEST);
        let ends = start + 1..=start + run.take_while(|&&it| it != 0).count();
        let found =
            ends.filter_map(move |end| Some((words::find(&self.letters[start..end])?, end)));
        found.flat_map(move |((band, place), end)| {
            let is_right = move |&case: &usize| {
                words::spelt(BANDS[band][place], case)
                    .eq(self.characters[start..end].iter().copied())
            };
            let cases = (0..words::CASES).filter(is_right);
            cases.map(move |case| {
                (
                    Segment::Word {
                        kind,
                        case,
                        band,
                        place,
                    },
                    end,
                )
            })
        })
    }

    /// For each length, the nearest copy, as that makes the smallest number.
    fn copies(&self, start: usize) -> Vec<(Segment, usize)> {
        let wanted = &self.characters[start..self.characters.len().min(start + LONGEST_COPY)];
        let earlier_match = |place: &usize| self.earlier_matches.get(*place).copied().flatten();
        let sources = std::iter::successors(earlier_match(&start), earlier_match);
        let mut copies = Vec::new();
        for source in sources.take_while(|source| start - source <= WINDOW) {
            let (distance, shortest) = (start - source, SHORTEST_COPY + copies.len());
            let Some(wanted_next) = wanted.get(shortest - 1) else {
                break;
            };
            if self.characters[source + shortest - 1] == *wanted_next {
                let pairs = wanted.iter().zip(&self.characters[source..]);
                let lengths = shortest..=pairs.take_while(|(left, right)| left == right).count();
                copies.extend(
                    lengths.map(|length| (Segment::Copy { length, distance }, start + length)),
                );
            }
        }
        copies
    }
}
