//! Finds commands and syntax by glyph, by name, by what other languages call them, and by meaning.
//!
//! An entry scores by how much of the query it has anywhere, and by how well its best single name
//! fits. Rare terms count most, and a term that no entry has counts against them all.

mod terms;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use itertools::Itertools;

use crate::commands;
use crate::machine::Command;
use crate::syntax::{CONSTRUCTS, Construct};

/// Only this much of a query is read.
const MOST_CHARACTERS: usize = 200;
const MOST_TERMS: usize = 12;

/// The weights of a vague term, and of a term that no entry has. All other weights lie between.
const VAGUE: f32 = 0.2;
const UNKNOWN: f32 = 1.3;

#[derive(Clone, Copy)]
pub enum Topic {
    Command(&'static Command),
    Syntax(&'static Construct),
}

impl Topic {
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
struct Wording {
    /// Its words run together, as in `takewhile`.
    joined: String,
    terms: Vec<String>,
}

impl Wording {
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
    entry: Topic,
    /// The entry's own name, and then its aliases.
    names: Vec<Wording>,
    /// The terms of its summaries and its theme.
    meaning: Vec<String>,
}

struct Index {
    entries: Vec<Indexed>,
    weights: BTreeMap<String, f32>,
    /// The words of all the names, as they are spelt.
    words: BTreeSet<String>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let indexed = |entry: Topic| {
        let meaning = format!("{} {}", entry.summary(), entry.theme());
        let mut meaning = Wording::new(&meaning).terms;
        meaning.retain(|term| term.chars().all(char::is_alphanumeric));
        let names = [entry.name()].into_iter().chain(entry.aliases());
        Indexed {
            entry,
            names: names.map(Wording::new).collect(),
            meaning,
        }
    };
    let entries = Topic::all().map(indexed).collect_vec();
    let mut weights = BTreeMap::<String, f32>::new();
    for each in &entries {
        let named = each.names.iter().flat_map(|name| &name.terms);
        for term in named.chain(&each.meaning).sorted().dedup() {
            *weights.entry(term.clone()).or_default() += 1.0;
        }
    }
    for weight in weights.values_mut() {
        *weight = 0.6 + 0.4 / weight.sqrt();
    }
    weights.extend(terms::vague().map(|term| (term, VAGUE)));
    let names = Topic::all().flat_map(|entry| entry.aliases().chain([entry.name()]));
    let words = names.flat_map(terms::words).collect();
    Index {
        entries,
        weights,
        words,
    }
});

fn weight<'a>(terms: impl IntoIterator<Item = &'a String>) -> f32 {
    let weight = |term| INDEX.weights.get(term).copied().unwrap_or(UNKNOWN);
    terms.into_iter().map(weight).sum()
}

/// How well an entry answers a query.
#[derive(Clone, Copy, Default)]
struct Score {
    /// How much of the query the entry has anywhere, from 0 to 1.
    coverage: f32,
    /// How well the entry's best single name fits. It is [`EXACT`] or more if that name is the
    /// query.
    fit: f32,
    /// Whether the query holds the entry's own name, or an alias of several words.
    is_named: bool,
}

const EXACT: f32 = 2.0;

impl Score {
    fn total(&self) -> f32 {
        self.coverage + self.fit
    }
}

impl Indexed {
    fn score(&self, query: &Wording, whole: f32) -> Score {
        let mut score = Score::default();
        for (place, name) in self.names.iter().enumerate() {
            let shared = name.terms.iter().filter(|it| query.terms.contains(it));
            let fit = match weight(shared) {
                _ if name.joined == query.joined => EXACT + 1.0,
                0.0 => continue,
                _ if name.terms == query.terms => EXACT,
                shared => {
                    // The order tells `number to string` from `string to number`.
                    let is_within = query
                        .terms
                        .windows(name.terms.len())
                        .any(|it| it == name.terms);
                    score.is_named |= is_within && shared > if place == 0 { 0.6 } else { 1.2 };
                    let overlap = shared / weight(&name.terms) * (shared / whole).min(1.0);
                    overlap * if is_within { 1.3 } else { 1.0 }
                }
            };
            // A row lists its commonest names first.
            score.fit = score.fit.max(fit * (1.0 + 0.1 / (place + 1) as f32));
        }
        let share = |term: &String| match self.names.iter().any(|it| it.terms.contains(term)) {
            true => weight([term]),
            false if self.meaning.contains(term) => 0.7 * weight([term]),
            false => 0.0,
        };
        score.coverage = match score.fit >= EXACT {
            true => 1.0,
            false => query.terms.iter().map(share).sum::<f32>() / whole,
        };
        score
    }
}

/// Whether the typed word is one typo away from the known one. Short words are one letter from many
/// others, so in them only a doubled or a swapped letter counts.
fn is_typo(typed: &str, known: &str) -> bool {
    let is_doubling = || typed.bytes().dedup().eq(known.bytes().dedup());
    let is_swap = || typed.bytes().sorted().eq(known.bytes().sorted());
    typed.bytes().next() == known.bytes().next()
        && typed.len().abs_diff(known.len()) < 2
        && strsim::osa_distance(typed, known) == 1
        && (typed.len().min(known.len()) > 5 || is_doubling() || is_swap())
}

/// The query as typed, and then its corrections if one word is unfinished or mistyped.
fn readings(query: &str) -> Vec<Wording> {
    let words = terms::words(query)
        .into_iter()
        .take(MOST_TERMS)
        .collect_vec();
    let is_unknown = |word: &&String| {
        word.len() > 2 && terms::term(word).is_some_and(|it| !INDEX.weights.contains_key(&it))
    };
    let mut readings = vec![Wording::new(&words.join(" "))];
    let is_name = |it: &Indexed| it.names.iter().any(|name| name.is(&readings[0]));
    let unknown = words.iter().find_position(is_unknown);
    if let Some((place, typed)) = unknown.filter(|_| !INDEX.entries.iter().any(is_name)) {
        let is_last = place + 1 == words.len();
        let is_meant = |it: &&String| is_typo(typed, it) || is_last && it.starts_with(typed);
        for known in INDEX.words.iter().filter(is_meant) {
            let mut words = words.clone();
            words[place].clone_from(known);
            readings.push(Wording::new(&words.join(" ")));
        }
    }
    readings
}

pub struct Hit {
    pub entry: Topic,
    /// Whether the query is the entry's glyph or one of its names.
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub is_exact: bool,
}

/// What fits the query, best first. It may well be nothing.
pub fn look_up(query: &str) -> Vec<Hit> {
    let query = query
        .trim()
        .chars()
        .take(MOST_CHARACTERS)
        .collect::<String>();
    let readings = readings(&query);
    let wholes = readings
        .iter()
        .map(|it| weight(&it.terms).max(VAGUE))
        .collect_vec();
    let score = |each: &Indexed| {
        if each.entry.has_glyphs(&query) {
            return Score {
                coverage: 1.0,
                fit: f32::MAX,
                is_named: true,
            };
        }
        let mut scores = readings
            .iter()
            .zip(&wholes)
            .map(|(it, &whole)| each.score(it, whole));
        let as_typed = scores.next().unwrap_or_default();
        // A guess at what was meant must explain all of the query.
        let guesses = scores.filter(|it| it.coverage > 0.8);
        guesses.fold(as_typed, |a, b| if b.total() > a.total() { b } else { a })
    };
    let mut scored = INDEX
        .entries
        .iter()
        .map(|it| (it.entry, score(it)))
        .collect_vec();
    let least = match scored.iter().any(|(_, it)| it.fit >= EXACT) {
        true => 0.65,
        false => 0.45,
    };
    // A single character is in the names and summaries of too many.
    let is_letter = query.chars().count() == 1;
    scored.retain(|(_, it)| {
        let is_enough = it.coverage > least || it.is_named && it.coverage > least - 0.2;
        it.fit >= EXACT || is_enough && !is_letter
    });
    scored.sort_by(|(_, a), (_, b)| b.total().total_cmp(&a.total()));
    let found = |(entry, score): (Topic, Score)| Hit {
        entry,
        is_exact: score.fit >= EXACT,
    };
    scored.into_iter().map(found).collect()
}

/// The entries that have an alias that starts with `beginning`, each with the first such alias. If
/// `is_whole`, the alias must end there too.
pub fn aliased(beginning: &str, is_whole: bool) -> Vec<(Topic, &'static str)> {
    let typed = terms::words(beginning).concat();
    let fits =
        |name: &Wording| name.joined == typed || !is_whole && name.joined.starts_with(&typed);
    let named = |it: &Indexed| {
        let mut aliases = it.names[1..].iter().zip(it.entry.aliases());
        Some((it.entry, aliases.find(|(name, _)| fits(name))?.1))
    };
    INDEX.entries.iter().filter_map(named).collect()
}
