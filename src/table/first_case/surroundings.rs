//! Finds the cells of a later case by the text that surrounds the cells of the first.

use std::ops::Range;

use itertools::Itertools;

use crate::table::text::mask;

/// How many tokens on either side of a place are looked at.
const REACH: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Atom<'a> {
    /// The start or the end of the text.
    Edge,
    Space,
    /// Two spaces or more, or a tab.
    Gap,
    Break,
    BlankLine,
    Number,
    /// Something in quotes or brackets.
    Nested,
    Word(&'a str),
    Sign(char),
}

use Atom::*;

impl Atom<'_> {
    /// Scores how alike two tokens are, or returns `None` if they do not match at all.
    fn likeness(self, other: Self) -> Option<f32> {
        match (self, other) {
            (Word(_) | Sign(_) | Edge, _) if self == other => Some(3.0),
            (Gap | Break | BlankLine, _) if self == other => Some(2.0),
            (Space | Gap, Space | Gap)
            | (Break | BlankLine, Break | BlankLine)
            | (Number | Nested | Word(_), Number | Nested | Word(_)) => Some(1.0),
            _ => None,
        }
    }
}

/// A text as tokens, each with its offset, between two edges.
struct Atoms<'a>(Vec<(usize, Atom<'a>)>);

impl<'a> Atoms<'a> {
    fn of(text: &'a str, sees_inside: bool) -> Self {
        let masked = match sees_inside {
            true => text.to_owned(),
            false => text.split('\n').map(mask::nested).join("\n"),
        };
        let class = |&(at, it): &(usize, char)| match it {
            mask::HIDDEN => (Nested, 0),
            _ if it.is_whitespace() => (Space, 0),
            _ if it.is_numeric() => (Number, 0),
            '-' | '.' if masked[at + 1..].starts_with(char::is_numeric) => (Number, 0),
            _ if it.is_alphabetic() => (Word(""), 0),
            // A run of strokes is one sign, but each bracket counts.
            _ => (Sign(it), if "()[]{}".contains(it) { at } else { 0 }),
        };
        let mut tokens = vec![(0, Edge)];
        for ((token, _), run) in &masked.char_indices().chunk_by(class) {
            let run = run.map(|(at, it)| at..at + it.len_utf8());
            let run = run.reduce(|a, b| a.start..b.end).unwrap_or_default();
            let own = &text[run.clone()];
            let token = match (token, own.matches('\n').count()) {
                (Word(_), _) => Word(own),
                (Space, 0) if own != " " => Gap,
                (Space, 1) => Break,
                (Space, 2..) => BlankLine,
                _ => token,
            };
            tokens.push((run.start, token));
        }
        tokens.push((text.len(), Edge));
        Self(tokens)
    }

    /// The place before the token that starts at an offset.
    fn place(&self, offset: usize) -> Option<usize> {
        let found = self.0[1..].binary_search_by_key(&offset, |it| it.0);
        found.ok().map(|at| at + 1)
    }

    /// The tokens from a place on, in one direction.
    fn from(&self, place: usize, is_forward: bool) -> Vec<Atom<'a>> {
        let (before, after) = self.0.split_at(place);
        match is_forward {
            true => after.iter().take(REACH).map(|it| it.1).collect(),
            false => before.iter().rev().take(REACH).map(|it| it.1).collect(),
        }
    }
}

/// How alike two runs of tokens start. The nearer a token, the more it counts.
fn likeness(mut ours: &[Atom], mut theirs: &[Atom]) -> f32 {
    let (mut sum, mut weight) = (0.0, 1.0);
    while let ([a, our_rest @ ..], [b, their_rest @ ..]) = (ours, theirs) {
        match (a.likeness(*b), a, b) {
            (Some(likeness), ..) => {
                (sum, ours, theirs) = (sum + weight * likeness, our_rest, their_rest);
            }
            // Space around a sign is optional.
            (None, Space | Gap, Sign(_)) => ours = our_rest,
            (None, Sign(_), Space | Gap) => theirs = their_rest,
            _ => break,
        }
        weight *= 2.0 / 3.0;
    }
    sum
}

/// One end of a cell, by what stands outside it and inside.
struct End<'a> {
    outside: Vec<Atom<'a>>,
    inside: Vec<Atom<'a>>,
    is_start: bool,
}

impl End<'_> {
    /// Finds the offset in `within` whose surroundings are most like this end's, if any is close
    /// enough.
    fn find(&self, tokens: &Atoms, within: Range<usize>) -> Option<usize> {
        // Nothing but space stands between this end and the edge.
        if let [Edge] | [Space | Gap | Break | BlankLine, Edge] = self.outside[..] {
            return None;
        }
        let least = likeness(&self.outside, &self.outside) * 0.45;
        let score = |place: usize| {
            let outside = likeness(&self.outside, &tokens.from(place, !self.is_start));
            let inside = || likeness(&self.inside, &tokens.from(place, self.is_start));
            (outside >= least).then(|| (outside + inside() / 2.0, tokens.0[place].0))
        };
        let places = (1..tokens.0.len()).rev();
        let places = places.filter(|&it| (within.start..=within.end).contains(&tokens.0[it].0));
        let best = places.filter_map(score).max_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|it| it.1)
    }
}

/// What stands before, between and after the cells of the first case.
pub struct Surroundings<'a> {
    ends: Vec<End<'a>>,
    /// A cell ends inside quotes or brackets.
    sees_inside: bool,
}

impl<'a> Surroundings<'a> {
    /// The cells are in order. `None` if one ends in the middle of a token.
    pub fn of(text: &'a str, cells: &[Range<usize>]) -> Option<Self> {
        [false, true].into_iter().find_map(|sees_inside| {
            let tokens = Atoms::of(text, sees_inside);
            let end = |offset: usize, is_start: bool| {
                let place = tokens.place(offset)?;
                let [outside, inside] = [!is_start, is_start].map(|it| tokens.from(place, it));
                Some(End {
                    outside,
                    inside,
                    is_start,
                })
            };
            let ends = cells
                .iter()
                .map(|it| [end(it.start, true), end(it.end, false)]);
            let ends = ends.flatten().collect::<Option<_>>()?;
            Some(Self { ends, sees_inside })
        })
    }

    /// Finds the cells of another case. It may lack the text before and after them, but not the
    /// text between.
    pub fn cells(&self, text: &str) -> Option<Vec<Range<usize>>> {
        let tokens = Atoms::of(text, self.sees_inside);
        let [first, between @ .., last] = &self.ends[..] else {
            return None;
        };
        let mut offsets = Vec::new();
        for end in between {
            offsets.push(end.find(&tokens, offsets.last().copied().unwrap_or(0)..text.len())?);
        }
        let start = text.len() - text.trim_start().len();
        let before = offsets.first().copied().unwrap_or(text.len());
        let start = first.find(&tokens, 0..before).unwrap_or(start.min(before));
        offsets.insert(0, start);
        let after = offsets[offsets.len() - 1] + 1;
        offsets.push(last.find(&tokens, after..text.len()).unwrap_or(text.len()));
        Some(offsets.chunks(2).map(|it| it[0]..it[1]).collect())
    }
}
