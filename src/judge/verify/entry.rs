//! Judging an entry in any language.

use super::hidden::HiddenJudge;
use crate::challenge::calling::{Terms, UNKNOWN_CALL};
use crate::challenge::languages::Language;
use crate::challenge::{Entry, Facts, HiddenTable};
use crate::judge::calling::{arguments::arguments, harness};
use crate::judge::printed::JudgeError;
use crate::judge::runner::Job;
use crate::judge::subprocess::Host;
use crate::judge::table_judge::{Judge, REFUSED_WAY};
use crate::judge::tally::{FailureCause, Tally};
use crate::judge::verdict::{Status, Uncounted, Verdict};
use crate::table::Kind;

const FIT_HINT: &str =
    "if it is a function, or takes its input another way, `antgolf fit` finds how to call it";

const NO_WAY: &str =
    "no way to call it was found: `antgolf fit` tries again, or say how in its .toml";
const NO_CODE: &str = "it passes without its code, so the work is done by what is not counted";

/// Whether an entry's header, footer and flags are in its score.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extras {
    Free,
    Counted,
}

impl Judge<'_> {
    /// Judges an entry on the table and on any hidden cases. The verdict has no rank.
    pub fn entry(&self, entry: &Entry, hidden: Option<&HiddenTable>, host: &Host) -> Verdict {
        let hidden = hidden.map(|table| HiddenJudge::new(self, table));
        self.verdict(entry, hidden.as_ref(), Extras::Free, host)
    }

    /// Tries the table, then the random cases, and last the hidden ones.
    pub(super) fn verdict(
        &self,
        entry: &Entry,
        hidden: Option<&HiddenJudge>,
        extras: Extras,
        host: &Host,
    ) -> Verdict {
        // Discard any failure of the checker that happened on an earlier entry.
        self.checker_outage();
        let unfitted = host.languages.as_unfitted(entry);
        let entry = unfitted.as_ref().unwrap_or(entry);
        host.count(entry, Job::of(&self.checks[0]), &self.limits);
        let facts = &entry.facts;
        let mut verdict = unjudged(entry, host);
        let plain = self.plain_way_if_refused(facts);
        let mut way = plain.clone().unwrap_or_else(|| facts.clone());
        let is_unknown = way.call.take_if(|call| call == UNKNOWN_CALL).is_some();
        let mut tried = match is_unknown && !self.may_pass(entry, &way, host) {
            true => host.language_of(entry).map(|_| false),
            false => self.run_all_cases(entry, &way, hidden, host, &mut verdict),
        };
        if let Some(why) = self.checker_outage() {
            tried = Err(JudgeError::NotRun(why));
        }
        let language = host.languages.of(entry);
        // If not even the simplest program runs, the fault is ours or the machine's.
        if !matches!(tried, Ok(true) | Err(JudgeError::NotRun(_)))
            && facts.doubt.is_none()
            && let Some(why) = language.and_then(|language| host.fault(language, &self.limits))
        {
            verdict.tally = Tally::default();
            tried = Err(JudgeError::NotRun(why));
        }
        let is_silent = match &tried {
            Ok(has_passed) => {
                !has_passed && verdict.tally.failures.iter().all(|it| it.actual.is_empty())
            }
            Err(_) => {
                language.is_some_and(|it| lacks_main(entry, it)) && host.language_of(entry).is_ok()
            }
        };
        (verdict.status, verdict.reason) = match tried {
            Ok(true) if extras == Extras::Free && self.passes_without_code(entry, &way, host) => {
                (Status::NotRun, Some(NO_CODE.into()))
            }
            Ok(true) => (Status::Pass, None),
            Ok(false) | Err(JudgeError::Broken(_)) if facts.is_doubted() => (
                Status::NotRun,
                Some(facts.doubt.as_deref().unwrap_or(NO_WAY).into()),
            ),
            Ok(false) => (Status::Fail, None),
            Err(JudgeError::NotRun(why)) => (Status::NotRun, Some(why)),
            Err(JudgeError::Broken(why)) => (Status::Error, Some(why)),
        };
        let failures = &verdict.tally.failures;
        let is_stopped = verdict.status == Status::Fail
            && failures.iter().all(|it| {
                matches!(
                    it.cause,
                    FailureCause::Time | FailureCause::Memory | FailureCause::Output
                )
            });
        let is_plain_program =
            facts.call.is_none() && facts.footer.is_none() && !facts.is_doubted();
        if is_silent && !is_stopped && language.is_some() && is_plain_program {
            verdict.tally.notes.push(match extras {
                Extras::Free => format!("prints nothing; {FIT_HINT}"),
                Extras::Counted => "prints nothing, and passes in no way of calling it".into(),
            });
        }
        verdict
            .tally
            .notes
            .extend(plain.map(|_| REFUSED_WAY.into()));
        verdict.tally.notes.extend(notes(entry, verdict.score));
        verdict
    }

    /// Why the checker could not be run, if that has happened since this was last asked.
    pub(super) fn checker_outage(&self) -> Option<String> {
        let why = self.rules.checker.as_ref()?.take_outage()?;
        Some(format!("the checker was not run: {why}"))
    }

    /// Whether the entry passes the first case, which spares running a hopeless one on the rest.
    fn may_pass(&self, entry: &Entry, way: &Facts, host: &Host) -> bool {
        self.passes_job(entry, way, self.jobs(way.sequence)[0], host)
    }

    pub(super) fn passes_job(&self, entry: &Entry, way: &Facts, job: Job, host: &Host) -> bool {
        let printed = host
            .runner(entry, way, &self.limits)
            .and_then(|runner| runner.answer(job));
        printed.is_ok_and(|it| job.check.failure(&it, &self.limits).is_none())
    }

    /// Whether the header, footer or flags do the work. The site's rules allow a switch such as
    /// `-p` to be the whole answer, but not code in a flag.
    fn passes_without_code(&self, entry: &Entry, way: &Facts, host: &Host) -> bool {
        const LONGEST_SWITCH: usize = 4;
        let is_switch = |flag: &String| {
            let letters = flag.trim_start_matches('-');
            letters.chars().count() <= LONGEST_SWITCH
                && (flag.starts_with('-') || way.flags.len() == 1)
        };
        let has_more =
            way.header.is_some() || way.footer.is_some() || !way.flags.iter().all(is_switch);
        let empty = Entry::exactly(&entry.path, Vec::new(), entry.facts.clone());
        let passes = || {
            let runner = host.runner(&empty, way, &self.limits);
            let tally = runner.and_then(|mut runner| self.table(&mut runner, way.sequence));
            tally.is_ok_and(|tally| tally.is_pass())
        };
        let is_hopeless = || {
            way.sequence.is_none()
                && self.challenge.table.kind == Kind::Cases
                && !self.may_pass(&empty, way, host)
        };
        has_more && !entry.is_antgolf() && !is_hopeless() && passes()
    }

    /// Fills in the verdict's results, and says whether the entry passes.
    fn run_all_cases(
        &self,
        entry: &Entry,
        way: &Facts,
        hidden: Option<&HiddenJudge>,
        host: &Host,
        verdict: &mut Verdict,
    ) -> Result<bool, JudgeError> {
        self.check_types(entry, way, host)?;
        let mut runner = host.runner(entry, way, &self.limits)?;
        verdict.tally = self.table(&mut runner, way.sequence)?;
        // A generator's cases ask for the nth term from 1, so they suit no other way of giving a
        // sequence.
        if verdict.tally.is_pass() && matches!(verdict.tally.sequence, None | Some(Terms::FromOne))
        {
            self.try_random(&runner, host, verdict)?;
        }
        // An entry that has run out of time has failed, and would cost as much again.
        let is_slow = (verdict.tally.failures.iter()).any(|it| it.cause == FailureCause::Time);
        let passes_hidden = match hidden.filter(|_| !is_slow) {
            // An error on the hidden cases must not replace a failure on the public ones.
            Some(hidden) if !verdict.tally.is_pass() => hidden.judge(runner, verdict).is_ok(),
            Some(hidden) => hidden.judge(runner, verdict)?,
            None => true,
        };
        Ok(verdict.tally.is_pass() && passes_hidden)
    }

    /// A harness with too few types would fail to compile, as if the entry were at fault.
    fn check_types(&self, entry: &Entry, facts: &Facts, host: &Host) -> Result<(), JudgeError> {
        let call = (host.languages.of(entry))
            .and_then(|language| harness::call_of(language, facts).ok()?);
        if call.is_none_or(|call| !call.is_typed()) || facts.input.is_some() {
            return Ok(());
        }
        let first = self.jobs(facts.sequence)[0].check;
        match arguments(&first.inputs, facts).map(|groups| groups.concat().len()) {
            Ok(count) if count != facts.types.len() => Err(JudgeError::NotRun(format!(
                "`types` must give a type for each of its {count} arguments, which `antgolf fit` finds"
            ))),
            _ => Ok(()),
        }
    }
}

/// Starts a verdict with all that is known before the entry is run.
fn unjudged(entry: &Entry, host: &Host) -> Verdict {
    let (facts, bytes) = (&entry.facts, host.languages.bytes(entry));
    Verdict {
        language: host.languages.name(entry),
        author: facts.author.clone(),
        date: facts.date.clone(),
        url: facts.url.clone(),
        bytes,
        score: bytes.map(|bytes| bytes + facts.penalty),
        claimed: facts.claimed,
        claim_only: host.languages.is_claim_only(entry),
        uncounted: uncounted(entry),
        lack: host.lack(entry),
        ..Verdict::broken(&entry.name, &entry.path, String::new())
    }
}

/// Whether a compiler was given what is no whole program.
fn lacks_main(entry: &Entry, language: &Language) -> bool {
    let code = String::from_utf8_lossy(&entry.code);
    !language.compile.is_empty()
        && language
            .program
            .as_ref()
            .is_some_and(|main| !main.is_in(&code))
}

fn uncounted(entry: &Entry) -> Vec<Uncounted> {
    let facts = &entry.facts;
    let flags = shlex::try_join(facts.flags.iter().map(String::as_str)).ok();
    let parts = [
        ("header", facts.header.clone()),
        ("footer", facts.footer.clone()),
        ("flags", flags),
    ];
    let part = |(key, text): (&'static str, Option<String>)| {
        let text = text.filter(|text| !text.is_empty() && !entry.is_antgolf())?;
        Some(Uncounted {
            key,
            bytes: text.len(),
            text,
        })
    };
    parts.into_iter().filter_map(part).collect()
}

/// What is worth saying of an entry, however it did.
fn notes(entry: &Entry, score: Option<usize>) -> impl Iterator<Item = String> {
    let facts = &entry.facts;
    let claim = facts
        .claimed
        .zip(score)
        .filter(|(claimed, score)| claimed != score);
    let claim = claim.map(|(claimed, score)| format!("claimed {claimed}, but scores {score}"));
    let has_extras = facts.header.is_some() || facts.footer.is_some() || !facts.flags.is_empty();
    let extras = (entry.is_antgolf() && has_extras).then(|| {
        "header, footer and flags are ignored: an Antgolf entry is a whole program".to_owned()
    });
    claim.into_iter().chain(extras)
}
