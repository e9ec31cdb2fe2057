//! Finds how an entry is called: `guess` lists ways, `trying` runs them, and `doubts` decides who
//! is to blame if none passes.
//!
//! Only the public cases are used, and no way that would do the task
//! itself is ever chosen.

mod attempt;
mod doubts;
mod guess;
mod near_miss;
mod readings;
mod shape;
mod trying;

use self::trying::Conclusion;
use crate::challenge::calling::{InputMethod, UNKNOWN_CALL};
use crate::challenge::languages::Languages;
use crate::challenge::{Entry, Facts};
use crate::judge::subprocess::Host;
use crate::judge::table_judge::Judge;
use crate::judge::verdict::FitStatus;
use crate::thread::link;

pub struct Fit {
    /// What the entry's `.toml` should say.
    pub facts: Facts,
    pub found: FitStatus,
    /// The cases that the entry gets wrong, counted from 1, if it passes most.
    pub wrong: Vec<usize>,
}

impl Judge<'_> {
    /// Finds how to call an entry. A way in its `.toml` is never replaced by a worse one.
    pub fn fit(&self, entry: &Entry, host: &Host) -> Fit {
        let unfitted = host.languages.as_unfitted(entry);
        let mut fit = self.fit_in_any_version(unfitted.as_ref().unwrap_or(entry), host);
        // Write at least one key. Otherwise a wrong answer would still look unfitted, and never be
        // blamed.
        if unfitted.is_some()
            && matches!(fit.found, FitStatus::Partly(..))
            && fit.facts == entry.facts
        {
            let usual = host.languages.of(entry).and_then(|it| it.input);
            fit.facts.input = usual.or(Some(InputMethod::Stdin));
        }
        fit
    }

    fn fit_in_any_version(&self, entry: &Entry, host: &Host) -> Fit {
        let first = self.fit_as(entry, host);
        let other = match &first.found {
            FitStatus::Right | FitStatus::NotRun(_) => None,
            FitStatus::Nothing(why) => other_version(entry, why, &host.languages),
            _ => other_version(entry, "", &host.languages),
        };
        let Some(other) = other else { return first };
        let mut other_entry = entry.clone();
        other_entry.facts.language = Some(other);
        let second = self.fit_as(&other_entry, host);
        match (&first.found, &second.found) {
            (_, FitStatus::Right) | (FitStatus::Nothing(_), FitStatus::Partly(..)) => second,
            _ => first,
        }
    }

    fn fit_as(&self, entry: &Entry, host: &Host) -> Fit {
        let (own, base) = (&entry.facts, entry.facts.uncalled());
        let has_own_way = *own != base && !own.is_doubted();
        let fit = |facts: Facts, found| Fit {
            facts: with_penalty(facts, own),
            found,
            wrong: Vec::new(),
        };
        let miss = match trying::run(self, entry, has_own_way, host) {
            Ok(Conclusion::Passes(facts)) => return fit(facts, FitStatus::Right),
            Ok(Conclusion::Misses(miss)) => miss,
            Err(error) => return fit(own.clone(), FitStatus::NotRun(error.into_reason())),
        };
        let doubt = doubts::about(&miss, entry, &host.languages);
        let found = match &doubt {
            Some(doubt) if miss.passed == 0 => FitStatus::Nothing(doubt.clone()),
            Some(doubt) if own.is_doubted() => FitStatus::Doubt(doubt.clone()),
            _ => FitStatus::Partly(miss.passed, miss.tried),
        };
        let wrong = miss.wrong_cases();
        // An entry that failed before must still fail. A poor guess is not written down, since it
        // would remain after the table is corrected.
        let is_plain = |way: &Facts| {
            *way == way.unformed() && way.arguments.is_none() && way.flags == own.flags
        };
        let keeps_way = miss.is_sound() || doubt.is_none();
        let facts = match miss.way.filter(|_| keeps_way) {
            Some(way) if own.is_doubted() => Facts { doubt, ..way },
            None if own.is_doubted() => Facts {
                call: Some(UNKNOWN_CALL.into()),
                doubt,
                ..base
            },
            Some(way) if !has_own_way && (miss.passed * 2 > miss.tried || is_plain(&way)) => way,
            _ => own.clone(),
        };
        Fit {
            wrong,
            ..fit(facts, found)
        }
    }
}

/// Another version of the language to try: the one that the entry's language name, its link or
/// `error` suggests. Failing that, an older one, which is what a bare name meant in the site's
/// first years.
fn other_version(entry: &Entry, error: &str, languages: &Languages) -> Option<String> {
    let (name, language) = (entry.facts.language.as_deref()?, languages.of(entry)?);
    let linked = link::of(&entry.facts).language;
    let about = format!("{name}\n{linked}\n{error}");
    let shown = language.retry.iter().find(|(_, sign)| sign.is_in(&about));
    let is_open = languages.unversioned(name).is_some() && language.version_of(&linked).is_none();
    let older = language.unversioned.as_ref().filter(|_| is_open);
    let other = shown.map(|(row, _)| row).or(older);
    other.filter(|it| **it != language.name).cloned()
}

/// Adjusts the penalty, which is charged for flags, when the flags have changed.
fn with_penalty(facts: Facts, before: &Facts) -> Facts {
    let size = |flag: &String| flag.trim_start_matches('-').len();
    let letters = |facts: &Facts| facts.flags.iter().map(size).sum::<usize>();
    let penalty = match before.flags.iter().all(|flag| facts.flags.contains(flag)) {
        true => before.penalty,
        false if before.penalty == 0 || facts.flags.is_empty() => 0,
        false => (before.penalty + letters(&facts)).saturating_sub(letters(before)),
    };
    Facts { penalty, ..facts }
}
