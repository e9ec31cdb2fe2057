//! Finds commands and syntax by glyph, by name, by what other languages call them, and by meaning.
//!
//! An entry scores by how much of the query it has anywhere, and by how well its best single name
//! fits. Rare terms count most, and a term that no entry has counts against them all.

mod terms;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::commands;
use crate::machine::Command;
use crate::syntax::{CONSTRUCTS, Construct};

/// Of a query.
const MOST_CHARACTERS: usize = 200;
const MOST_TERMS: usize = 12;

/// What a term weighs if it is vague, and if no entry has it. The others lie between.
const VAGUE: f32 = 0.2;
const UNKNOWN: f32 = 1.3;

#[derive(Clone, Copy)]
pub enum Entry {
    Command(&'static Command),
    Syntax(&'static Construct),
}

impl Entry {
    /// In the order of the reference.
    pub fn all() -> impl Iterator<Item = Self> {
        let commands = commands::all().into_iter().map(Self::Command);
        commands.chain(CONSTRUCTS.iter().map(Self::Syntax))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Command(command) => command.word.name,
            Self::Syntax(construct) => construct.name,
        }
    }

    pub fn aliases(self) -> impl Iterator<Item = &'static str> {
        let aliases = match self {
            Self::Command(command) => command.aliases,
            Self::Syntax(construct) => construct.aliases,
        };
        aliases.split(", ")
    }

    pub fn theme(self) -> &'static str {
        match self {
            Self::Command(command) => commands::theme(command),
            Self::Syntax(_) => "Syntax",
        }
    }

    pub fn summary(self) -> String {
        match self {
            Self::Command(command) => command.overloads.iter().map(|it| it.summary).join(" / "),
            Self::Syntax(construct) => construct.summary.into(),
        }
    }

    /// The one word that is typed for it, if there is one.
    pub fn word(self) -> Option<&'static str> {
        match self {
            Self::Syntax(construct) if construct.words != construct.name => None,
            _ => Some(self.name()),
        }
    }

    fn has_glyphs(self, glyphs: &str) -> bool {
        match self {
            Self::Command(command) => command.word.code.glyphs() == glyphs,
            Self::Syntax(it) => glyphs.chars().count() == 1 && it.glyphs.contains(glyphs),
        }
    }
}

/// A name, or a query.
struct Phrase {
    /// Its words run together, as in `takewhile`.
    joined: String,
    terms: Vec<String>,
}

impl Phrase {
    fn new(text: &str) -> Self {
        let words = terms::words(text);
        Self {
            joined: words.concat(),
            terms: words.iter().filter_map(|it| terms::term(it)).collect(),
        }
    }

    fn is(&self, other: &Self) -> bool {
        self.joined == other.joined || !self.terms.is_empty() && self.terms == other.terms
    }
}

struct Indexed {
    entry: Entry,
    /// Its own comes first.
    names: Vec<Phrase>,
    /// The terms of its summaries and its theme.
    meaning: Vec<String>,
}

struct Index {
    entries: Vec<Indexed>,
    weights: BTreeMap<String, f32>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let indexed = |entry: Entry| {
        let meaning = format!("{} {}", entry.summary(), entry.theme());
        let mut meaning = Phrase::new(&meaning).terms;
        meaning.retain(|term| term.chars().all(char::is_alphanumeric));
        let names = [entry.name()].into_iter().chain(entry.aliases());
        Indexed {
            entry,
            names: names.map(Phrase::new).collect(),
            meaning,
        }
    };
    let entries = Entry::all().map(indexed).collect_vec();
    let mut weights = BTreeMap::<String, f32>::new();
    for each in &entries {
        let named = each.names.iter().flat_map(|name| &name.terms);
        for term in named.chain(&each.meaning).sorted().dedup() {
            *weights.entry(term.clone()).or_default() += 1.0;
        }
    }
    for (term, weight) in &mut weights {
        *weight = match terms::is_vague(term) {
            true => VAGUE,
            false => 0.6 + 0.4 / weight.sqrt(),
        };
    }
    Index { entries, weights }
});

fn weight<'a>(terms: impl IntoIterator<Item = &'a String>) -> f32 {
    let weight = |term| INDEX.weights.get(term).copied().unwrap_or(UNKNOWN);
    terms.into_iter().map(weight).sum()
}

impl Indexed {
    /// How much of the query it has, from 0 to 1.
    fn coverage(&self, query: &Phrase) -> f32 {
        let share = |term: &String| match self.names.iter().any(|it| it.terms.contains(term)) {
            true => weight([term]),
            false if self.meaning.contains(term) => 0.7 * weight([term]),
            false => 0.0,
        };
        match self.names.iter().any(|name| name.is(query)) {
            true => 1.0,
            false => query.terms.iter().map(share).sum::<f32>() / weight(&query.terms).max(VAGUE),
        }
    }

    /// How well its best name fits the query: 2 or more if it is the query.
    fn fit(&self, query: &Phrase) -> f32 {
        let fit = |(place, name): (usize, &Phrase)| {
            let shared = weight(
                name.terms
                    .iter()
                    .filter(|it| query.terms.contains(it))
                    .unique(),
            );
            let overlap = shared * shared / (weight(&name.terms) * weight(&query.terms)).max(0.01);
            // The order tells `number to string` from `string to number`.
            let is_within = query
                .terms
                .windows(name.terms.len().max(1))
                .any(|it| it == name.terms);
            let fit = match () {
                _ if name.joined == query.joined => 3.0,
                _ if name.is(query) => 2.0,
                _ if is_within => 1.3 * overlap,
                _ => overlap,
            };
            // A row lists its commonest names first.
            fit * (1.0 + 0.1 / (place + 1) as f32)
        };
        self.names.iter().enumerate().map(fit).fold(0.0, f32::max)
    }
}

/// Whether one slip of the fingers makes the typed word of the known one. Short words are one letter
/// from many others, so theirs must keep the same letters.
fn is_slip(typed: &str, known: &str) -> bool {
    let letters = |word: &str| word.bytes().sorted().dedup().collect_vec();
    typed.bytes().next() == known.bytes().next()
        && typed.len().abs_diff(known.len()) < 2
        && strsim::osa_distance(typed, known) == 1
        && (typed.len().min(known.len()) > 5 || letters(typed) == letters(known))
}

/// The query, and what it may be if one of its words is unknown for being unfinished or mistyped.
fn readings(query: &str) -> Vec<Phrase> {
    let words = terms::words(query)
        .into_iter()
        .take(MOST_TERMS)
        .collect_vec();
    let is_unknown = |word: &&String| {
        word.len() > 2 && terms::term(word).is_some_and(|it| !INDEX.weights.contains_key(&it))
    };
    let mut readings = vec![Phrase::new(&words.join(" "))];
    let is_name = |it: &Indexed| it.names.iter().any(|name| name.is(&readings[0]));
    let unknown = words.iter().find_position(is_unknown);
    if let Some((place, typed)) = unknown.filter(|_| !INDEX.entries.iter().any(is_name)) {
        let is_last = place + 1 == words.len();
        let names = Entry::all().flat_map(|entry| entry.aliases().chain([entry.name()]));
        let known = names.flat_map(terms::words).sorted().dedup();
        for known in known.filter(|it| is_slip(typed, it) || is_last && it.starts_with(typed)) {
            let mut words = words.clone();
            words[place] = known;
            readings.push(Phrase::new(&words.join(" ")));
        }
    }
    readings
}

pub struct Found {
    pub entry: Entry,
    /// The query is its glyph or one of its names.
    pub is_exact: bool,
}

/// What fits the query, best first. It may well be nothing.
pub fn look_up(query: &str) -> Vec<Found> {
    let query = query
        .trim()
        .chars()
        .take(MOST_CHARACTERS)
        .collect::<String>();
    let readings = readings(&query);
    let score = |each: &Indexed| {
        if each.entry.has_glyphs(&query) {
            return (1.0, 9.0);
        }
        let scores = readings.iter().map(|it| (each.coverage(it), each.fit(it)));
        scores
            .max_by(|a, b| (a.0 + a.1).total_cmp(&(b.0 + b.1)))
            .unwrap_or_default()
    };
    let mut scored = INDEX
        .entries
        .iter()
        .map(|it| (it.entry, score(it)))
        .collect_vec();
    let best = scored
        .iter()
        .map(|(_, (coverage, _))| *coverage)
        .fold(0.0, f32::max);
    // A single character is in the names and summaries of too many.
    let is_letter = query.chars().count() == 1;
    scored.retain(|&(_, (coverage, fit))| {
        fit >= 2.0 || !is_letter && coverage > 0.43 && coverage >= 0.65 * best
    });
    scored.sort_by(|(_, a), (_, b)| (b.0 + b.1).total_cmp(&(a.0 + a.1)));
    let found = |(entry, (_, fit)): (Entry, (f32, f32))| Found {
        entry,
        is_exact: fit >= 2.0,
    };
    scored.into_iter().map(found).collect()
}

/// The entries that have another name that begins so, each with the first such name.
/// If `is_whole`, the name must end there too.
pub fn aliased(beginning: &str, is_whole: bool) -> Vec<(Entry, &'static str)> {
    let typed = terms::words(beginning).concat();
    let fits = |name: &Phrase| name.joined == typed || !is_whole && name.joined.starts_with(&typed);
    let named = |it: &Indexed| {
        let mut aliases = it.names[1..].iter().zip(it.entry.aliases());
        Some((it.entry, aliases.find(|(name, _)| fits(name))?.1))
    };
    INDEX.entries.iter().filter_map(named).collect()
}
