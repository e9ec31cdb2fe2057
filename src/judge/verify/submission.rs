//! Judging an entry of a contest, whose `.toml` is not trusted.

use itertools::Itertools;

use super::entry::Extras;
use super::hidden::HiddenJudge;
use crate::challenge::calling::UNKNOWN_CALL;
use crate::challenge::{Entry, Facts};
use crate::error::excerpt;
use crate::judge::subprocess::Host;
use crate::judge::table_judge::Judge;
use crate::judge::verdict::{FitStatus, Status, Verdict};
use crate::program::Spelling;
use crate::syntax::code_page;

impl Judge<'_> {
    /// Fits the entry on the public cases, and counts all that is run with it.
    pub(super) fn submission(
        &self,
        given: &Entry,
        hidden: Option<&HiddenJudge>,
        host: &Host,
    ) -> Verdict {
        let mut entry = distrusted(given);
        let judged = |entry: &Entry| self.verdict(entry, hidden, Extras::Counted, host);
        let passes_table = |verdict: &Verdict| verdict.tally.passed == self.checks.len();
        // One case shows cheaply whether the entry works as given. In a compiled language, the
        // compiler shows that.
        let compiles = (host.languages.of(&entry)).is_some_and(|it| !it.compile.is_empty());
        let last = *self.jobs(None).last().expect("a table has a case");
        let is_promising =
            compiles || entry.is_antgolf() || self.passes_job(&entry, &entry.facts, last, host);
        let mut verdict = match is_promising.then(|| judged(&entry)) {
            Some(verdict) if passes_table(&verdict) || verdict.bytes.is_none() => verdict,
            as_given => {
                let (way, found) = self.way_to_call(&entry, host);
                let as_given = as_given.filter(|_| way == entry.facts);
                entry.facts = way;
                let mut verdict = as_given.unwrap_or_else(|| judged(&entry));
                // The search for a way was cut short by the machine, so a failure proves nothing.
                if let (FitStatus::NotRun(why), Status::Fail) = (found, verdict.status) {
                    (verdict.status, verdict.reason) = (Status::NotRun, Some(why));
                }
                verdict
            }
        };
        let flags = match entry.is_antgolf() {
            true => String::new(),
            false => entry.facts.flags.join(" "),
        };
        verdict.bytes = verdict.bytes.map(|bytes| bytes + flags.len());
        verdict.score = verdict.bytes;
        verdict.uncounted.clear();
        verdict.tally.notes.extend(notes(given, &entry, &flags));
        let code = match entry.spelling() {
            Some(Spelling::Bytes) => code_page::to_glyphs(&entry.code),
            _ => String::from_utf8_lossy(&entry.code).into_owned(),
        };
        verdict.code = Some(code);
        verdict.flags = Some(flags).filter(|it| !it.is_empty());
        verdict
    }

    /// The author's way of calling is kept only if it passes, so that it can never keep a wrong
    /// entry from failing.
    fn way_to_call(&self, entry: &Entry, host: &Host) -> (Facts, FitStatus) {
        let mut fit = self.fit(entry, host);
        let mut unsaid = entry.clone();
        unsaid.facts = entry.facts.uncalled();
        if fit.found != FitStatus::Right && unsaid.facts != entry.facts {
            fit = self.fit(&unsaid, host);
        }
        let found = self.checker_outage().map_or(fit.found, FitStatus::NotRun);
        (undoubted(fit.facts), found)
    }
}

/// Gives the entry with its header and footer as part of its code, and with only those keys that
/// cannot give it an advantage.
fn distrusted(given: &Entry) -> Entry {
    let facts = &given.facts;
    let is_name = |name: &String| name.chars().all(|it| it.is_alphanumeric() || it == '_');
    let is_gap = |text: &String| [" ", ",", ", ", "\t", "\n"].contains(&text.as_str());
    // These keys are free text that reaches the program, so they could hold code. `fit` finds them anew.
    let is_plain = facts.types.is_empty()
        && facts.returns.is_none()
        && facts.function.iter().all(is_name)
        && facts.separator.iter().all(is_gap);
    let mut facts = Facts {
        language: facts.language.as_deref().map(excerpt),
        author: None,
        date: None,
        url: None,
        link: None,
        claimed: None,
        claim_only: false,
        // A contest has one way to count.
        indexed: None,
        positions: Vec::new(),
        ..undoubted(if is_plain {
            facts.clone()
        } else {
            facts.uncalled()
        })
    };
    let around = [facts.header.take(), facts.footer.take()];
    let [header, footer] = around.map(|it| it.filter(|_| !given.is_antgolf()).unwrap_or_default());
    let parts = [header.as_bytes(), &given.code, footer.as_bytes()];
    let parts = parts.into_iter().filter(|it| !it.is_empty()).collect_vec();
    let mut entry = Entry::exactly(&given.path, parts.join(&b'\n'), facts);
    entry.extension.clone_from(&given.extension);
    entry
}

fn undoubted(facts: Facts) -> Facts {
    Facts {
        doubt: None,
        penalty: 0,
        call: facts.call.clone().filter(|call| call != UNKNOWN_CALL),
        ..facts
    }
}

/// Says whatever bears on the score and is not in the entry's own file.
fn notes(given: &Entry, judged: &Entry, flags: &str) -> impl Iterator<Item = String> {
    const LONGEST_WAY: usize = 200;
    let (way, is_wrapped) = (&judged.facts, judged.code != given.code);
    let is_ignored = |key: &&str| !(is_wrapped && ["header", "footer"].contains(key));
    let keys = |changes: Vec<(&'static str, _)>| changes.into_iter().map(|(key, _)| key);
    let said = keys(given.facts.changes_from(&Facts::default())).collect_vec();
    let changed = keys(way.changes_from(&given.facts)).filter(|key| said.contains(key));
    let ignored = changed.filter(is_ignored).join(", ");
    let usual = Facts {
        call: Some("function".into()),
        ..way.unformed()
    };
    let unusual = way.changes_from(&usual).into_iter();
    let mut unusual = unusual.filter_map(|(key, value)| Some(format!("{key} = {}", value?)));
    let unusual: String = unusual.join(", ").chars().take(LONGEST_WAY).collect();
    [
        is_wrapped.then(|| "its score includes its header and footer".into()),
        (!flags.is_empty()).then(|| format!("its score includes {} for flags", flags.len())),
        (!ignored.is_empty()).then(|| format!("not taken from its .toml: {ignored}")),
        (!unusual.is_empty()).then(|| format!("called with {unusual}")),
    ]
    .into_iter()
    .flatten()
}
