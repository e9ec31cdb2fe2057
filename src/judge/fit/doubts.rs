//! Whether an entry that no way passes is wrong, or may only be called or run wrongly.

use itertools::Itertools;

use super::near_miss::{NearMiss, Quality};
use crate::challenge::languages::{Language, Languages};
use crate::challenge::{Entry, Facts};
use crate::error::excerpt;
use crate::judge::calling::harness;
use crate::judge::output_text::names_nothing;
use crate::judge::tally::{FailedCase, FailureCause};
use crate::thread::link;

/// Says why the failure may not be the entry's fault, or gives `None` if it is.
pub fn about(miss: &NearMiss, entry: &Entry, languages: &Languages) -> Option<String> {
    let (facts, language) = (&entry.facts, languages.of(entry));
    let score = languages.bytes(entry).map(|bytes| bytes + facts.penalty);
    let is_as_claimed = facts
        .claimed
        .zip(score)
        .is_none_or(|(claimed, score)| claimed == score);
    let cause = language.and_then(|language| of_the_language(miss, entry, language));
    let cause = cause.or_else(|| of_the_failures(miss, language));
    let is_unparsed = || {
        let unparsed = language.and_then(|language| language.unparsed.as_ref());
        miss.quality == Quality::Errors
            && unparsed.is_some_and(|it| miss.complaints.iter().all(|why| it.is_in(why)))
    };
    let is_published = facts.url.is_some() || facts.link.is_some() || facts.doubt.is_some();
    let cause = match cause {
        Some(cause) => cause,
        None if miss.quality == Quality::Unfinished => {
            "the time for trying ways to call it ran out".into()
        }
        None if !is_as_claimed => {
            "its code has not the size that was claimed, so it may not be whole".into()
        }
        None if is_unparsed() => return None,
        None if miss.quality < Quality::MoreThanLuck => "no way to call it was found".into(),
        None if let Some(cause) = is_published.then(|| of_a_published_answer(miss)).flatten() => {
            cause.into()
        }
        None => return None,
    };
    Some(match seen(miss) {
        Some(seen) => format!("{cause} ({seen})"),
        None => cause,
    })
}

fn of_the_language(miss: &NearMiss, entry: &Entry, language: &Language) -> Option<String> {
    let errors = miss.failures.iter().map(|it| &it.reason);
    let errors = errors.chain(miss.complaints.iter().filter(|_| !miss.is_sound()));
    let mut doubts = language.doubts.iter();
    if let Some((doubt, _)) = doubts.find(|(_, sign)| errors.clone().any(|why| sign.is_in(why))) {
        return Some(format!("it {doubt}"));
    }
    let name = entry.language();
    let address = entry.facts.link.as_deref().unwrap_or_default();
    let place = address.split(['#', '?']).next().unwrap_or_default();
    let about = format!("{name}\n{place}\n{}", link::of(&entry.facts).language);
    let is_older = language
        .older
        .as_ref()
        .is_some_and(|sign| sign.is_in(&about));
    is_older.then(|| {
        format!(
            "it may need an older version of {}, or another implementation",
            language.name
        )
    })
}

fn of_the_failures(miss: &NearMiss, language: Option<&Language>) -> Option<String> {
    let all = |is_so: &dyn Fn(&FailedCase) -> bool| {
        !miss.failures.is_empty() && miss.failures.iter().all(is_so)
    };
    let too_deep = language.and_then(|it| it.too_deep.as_ref());
    let is_out_of_room = |failure: &FailedCase| {
        matches!(failure.cause, FailureCause::Time | FailureCause::Memory)
            || too_deep.is_some_and(|sign| sign.is_in(&failure.reason))
    };
    let cause = match () {
        () if miss.is_slow() && miss.passed > 0 => {
            "it is right where it finishes, but too slow or too large for some cases"
        }
        () if miss.is_slow() => "it does not finish",
        () if miss.passed == 0 => return None,
        () if all(&is_out_of_room) => {
            "it is right where it finishes, but recurses too deeply on some cases"
        }
        () if all(&|it| has_large_number(it) || is_out_of_room(it)) => {
            "it fails only on numbers that may be beyond its language's types"
        }
        () if all(&is_close) => {
            "its numbers are close, and the table does not say how close they must be"
        }
        () if all(&has_control_code) => {
            "its output holds control codes, which may look right on a terminal"
        }
        () if all(&lacks_character) && takes_character(miss, language) => {
            "it takes a character, so a case with none cannot be given"
        }
        () => return None,
    };
    Some(cause.into())
}

/// A published answer has been tried by its readers, and its question may allow what the table does
/// not show. So it gets more benefit of the doubt.
fn of_a_published_answer(miss: &NearMiss) -> Option<&'static str> {
    let all = |is_so: fn(&FailedCase) -> bool| miss.failures.iter().all(is_so);
    let has_forms = miss.way.as_ref().is_some_and(|way| !way.forms.is_empty());
    Some(match () {
        () if all(has_other_layout) => "it gives the right items, in another order or layout",
        () if all(is_of_no_answer) => {
            "it fails only where there is no answer, which it may show in another way"
        }
        () if miss.passed * 3 < miss.tried * 2
            || has_forms && miss.failures.len() * 5 > miss.tried =>
        {
            "it may take its input, or give its answer, in a way that was not found"
        }
        () => return None,
    })
}

fn has_other_layout(failure: &FailedCase) -> bool {
    let items = |text: &str| {
        text.to_lowercase()
            .chars()
            .filter(|c| !c.is_whitespace() && !",[]\"".contains(*c))
            .sorted()
            .collect_vec()
    };
    failure.cause == FailureCause::Wrong && items(&failure.wanted) == items(&failure.actual)
}

fn is_of_no_answer(failure: &FailedCase) -> bool {
    let wanted = failure.wanted.trim().to_lowercase();
    names_nothing(&wanted) || ["", "[]", "-1", "error", "invalid", "nan"].contains(&wanted.as_str())
}

/// Whether a number in the case is beyond 32 bits, or so near that an intermediate result may be.
fn has_large_number(failure: &FailedCase) -> bool {
    const DIGITS: usize = 9;
    let mut numbers = [&failure.input, &failure.expected]
        .into_iter()
        .flat_map(|cell| cell.split(|c: char| !c.is_ascii_digit() && c != '.'));
    numbers.any(|number| number.find('.').unwrap_or(number.len()) >= DIGITS)
}

fn is_close(failure: &FailedCase) -> bool {
    let numbers = |text: &str| -> Vec<f64> {
        text.split(|c: char| !c.is_ascii_digit() && !".-e".contains(c))
            .flat_map(str::parse)
            .collect()
    };
    let (wanted, actual) = (numbers(&failure.wanted), numbers(&failure.actual));
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-3 * a.abs().max(1.0);
    [&failure.wanted, &failure.actual]
        .iter()
        .any(|text| text.contains('.'))
        && wanted != actual
        && wanted.len() == actual.len()
        && wanted.iter().zip(&actual).all(is_near)
}

fn has_control_code(failure: &FailedCase) -> bool {
    failure
        .actual
        .contains(['\0', '\x08', '\x0b', '\x0c', '\r', '\x1b'])
}

fn lacks_character(failure: &FailedCase) -> bool {
    failure.input.contains("\"\"")
}

fn takes_character(miss: &NearMiss, language: Option<&Language>) -> bool {
    let takes = |(way, language): (&Facts, _)| {
        let call = harness::call_of(language, way).ok()??;
        Some(way.types.iter().any(|it| call.types.character.contains(it)))
    };
    miss.way.as_ref().zip(language).and_then(takes) == Some(true)
}

/// Describes what the likeliest way did.
fn seen(miss: &NearMiss) -> Option<String> {
    let Some(failure) = miss.failures.first() else {
        return miss.complaints.first().cloned();
    };
    let (actual, input) = (excerpt(&failure.actual), excerpt(&failure.input));
    Some(match () {
        () if actual.is_empty() || failure.cause != FailureCause::Wrong => failure.reason.clone(),
        () if input.is_empty() => format!("gives `{actual}`"),
        () => format!("gives `{actual}` for `{input}`"),
    })
}
