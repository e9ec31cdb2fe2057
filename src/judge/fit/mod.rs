//! Finding how an entry is called, by trying, and what of that to write down.

mod calls;
mod doubts;
mod guesser;
mod guesses;
mod hints;
mod inputs;
mod miss;
mod readings;
mod shape;
mod trial;
mod trials;
mod types;

use self::trials::Outcome;
use super::judging::Judge;
use super::outside::Host;
use super::verdict::{Found, Unfit};
use crate::challenge::calling::{InputMethod, UNKNOWN_CALL};
use crate::challenge::languages::Languages;
use crate::challenge::{Entry, Facts};
use crate::thread::link;

pub struct Fit {
    /// What the entry's `.toml` should say.
    pub facts: Facts,
    pub found: Found,
    /// The cases that it gets wrong, from 1, if it passes most.
    pub wrong: Vec<usize>,
}

impl Judge<'_> {
    /// Never gives up a way that the entry's `.toml` has for a worse one.
    pub fn fit(&self, entry: &Entry, host: &Host) -> Fit {
        let unfitted = host.languages.as_unfitted(entry);
        let mut fit = self.fit_in_any_version(unfitted.as_ref().unwrap_or(entry), host);
        // With no key at all, it would still look as if it had never been fitted.
        let fitted = Entry::exactly(&entry.path, Vec::new(), fit.facts.clone());
        if host.languages.as_unfitted(&fitted).is_some() {
            let usual = host.languages.of(&fitted).and_then(|it| it.input);
            fit.facts.input = usual.or(Some(InputMethod::Stdin));
        }
        fit
    }

    fn fit_in_any_version(&self, entry: &Entry, host: &Host) -> Fit {
        let first = self.fit_as(entry, host);
        let older = older_language(entry, &host.languages);
        if matches!(first.found, Found::Right | Found::NotRun(_)) || older.is_none() {
            return first;
        }
        let mut older_entry = entry.clone();
        older_entry.facts.language = older;
        let second = self.fit_as(&older_entry, host);
        match (&first.found, &second.found) {
            (_, Found::Right) | (Found::Nothing(_), Found::Partly(..)) => second,
            _ => first,
        }
    }

    fn fit_as(&self, entry: &Entry, host: &Host) -> Fit {
        let (own, base) = (&entry.facts, entry.facts.uncalled());
        let is_said = *own != base && !own.is_doubted();
        let fit = |facts: Facts, found| Fit {
            facts: with_penalty(facts, own),
            found,
            wrong: Vec::new(),
        };
        let miss = match trials::run(self, entry, is_said, host) {
            Ok(Outcome::Passes(facts)) => return fit(facts, Found::Right),
            Ok(Outcome::Misses(miss)) => miss,
            Err(Unfit::NotRun(why) | Unfit::Broken(why)) => {
                return fit(own.clone(), Found::NotRun(why));
            }
        };
        let doubt = doubts::about(&miss, entry, &host.languages);
        let found = match &doubt {
            Some(doubt) if miss.passed == 0 => Found::Nothing(doubt.clone()),
            Some(doubt) if own.is_doubted() => Found::Doubt(doubt.clone()),
            _ => Found::Partly(miss.passed, miss.tried),
        };
        let wrong = miss.wrong_cases();
        // An entry that failed before must still fail, and a poor guess must not outlast a mended table.
        let is_plain = |way: &Facts| {
            *way == way.unformed() && way.arguments.is_none() && way.flags == own.flags
        };
        let facts = match miss.way.filter(|_| miss.is_sound || doubt.is_none()) {
            Some(way) if own.is_doubted() => Facts { doubt, ..way },
            None if own.is_doubted() => Facts {
                call: Some(UNKNOWN_CALL.into()),
                doubt,
                ..base
            },
            Some(way) if !is_said && (miss.passed * 2 > miss.tried || is_plain(&way)) => way,
            _ => own.clone(),
        };
        Fit {
            wrong,
            ..fit(facts, found)
        }
    }
}

/// A name with no version meant an older language in the site's first years.
fn older_language(entry: &Entry, languages: &Languages) -> Option<String> {
    let (name, language) = (entry.facts.language.as_deref()?, languages.of(entry)?);
    let is_linked = language
        .version_of(&link::of(&entry.facts).language)
        .is_some();
    let may_be_older = languages.unversioned(name).is_some() && !is_linked
        || language.older.as_ref().is_some_and(|sign| sign.is_in(name));
    language
        .unversioned
        .clone()
        .filter(|older| may_be_older && *older != language.name)
}

/// A penalty is for flags, so it follows them.
fn with_penalty(facts: Facts, before: &Facts) -> Facts {
    let letters = |facts: &Facts| -> usize {
        facts
            .flags
            .iter()
            .map(|flag| flag.trim_start_matches('-').len())
            .sum()
    };
    let penalty = match before.flags.iter().all(|flag| facts.flags.contains(flag)) {
        true => before.penalty,
        false if before.penalty == 0 || facts.flags.is_empty() => 0,
        false => (before.penalty + letters(&facts)).saturating_sub(letters(before)),
    };
    Facts { penalty, ..facts }
}
