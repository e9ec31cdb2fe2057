//! Judging an entry in any language.

use super::calling::{arguments::arguments, harness};
use super::check::Check;
use super::hidden::HiddenJudge;
use super::judging::{Judge, REFUSED_WAY};
use super::outside::Host;
use super::random::Reference;
use super::runner::{Job, Runner};
use super::shrink;
use super::verdict::{Cause, Ending, FailedCase, Status, Tally, Uncounted, Unfit, Verdict};
use crate::challenge::calling::{Terms, UNKNOWN_CALL};
use crate::challenge::languages::Language;
use crate::challenge::{Entry, Facts, Hidden};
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
    /// How an entry in any language does on the table, and on any hidden cases. Unranked.
    pub fn entry(&self, entry: &Entry, hidden: Option<&Hidden>, host: &Host) -> Verdict {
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
        // One from before is none of this entry's.
        self.checker_outage();
        let unfitted = host.languages.as_unfitted(entry);
        let entry = unfitted.as_ref().unwrap_or(entry);
        host.count(entry, Job::of(&self.checks[0]), &self.limits);
        let (facts, bytes) = (&entry.facts, host.languages.bytes(entry));
        let mut verdict = Verdict {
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
        };
        let plain = self.in_place_of(facts);
        let mut way = plain.clone().unwrap_or_else(|| facts.clone());
        let is_unknown = way.call.take_if(|call| call == UNKNOWN_CALL).is_some();
        let mut tried = match is_unknown && !self.may_pass(entry, &way, host) {
            true => host.language_of(entry).map(|_| false),
            false => self.try_out(entry, &way, hidden, host, &mut verdict),
        };
        if let Some(why) = self.checker_outage() {
            tried = Err(Unfit::NotRun(why));
        }
        let language = host.languages.of(entry);
        // Whatever keeps every program from running is ours, or the machine's.
        if !matches!(tried, Ok(true) | Err(Unfit::NotRun(_)))
            && facts.doubt.is_none()
            && let Some(why) = language.and_then(|language| host.fault(language, &self.limits))
        {
            verdict.tally = Tally::default();
            tried = Err(Unfit::NotRun(why));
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
            Ok(false) | Err(Unfit::Broken(_)) if facts.is_doubted() => (
                Status::NotRun,
                Some(facts.doubt.as_deref().unwrap_or(NO_WAY).into()),
            ),
            Ok(false) => (Status::Fail, None),
            Err(Unfit::NotRun(why)) => (Status::NotRun, Some(why)),
            Err(Unfit::Broken(why)) => (Status::Error, Some(why)),
        };
        let is_stopped = verdict
            .tally
            .failures
            .iter()
            .all(|it| matches!(it.cause, Cause::Time | Cause::Memory | Cause::Output))
            && verdict.status == Status::Fail;
        if is_silent
            && !is_stopped
            && language.is_some()
            && facts.call.is_none()
            && !facts.is_doubted()
            && facts.footer.is_none()
        {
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

    /// Whether it passes the first case, which spares running a hopeless entry on the rest.
    fn may_pass(&self, entry: &Entry, way: &Facts, host: &Host) -> bool {
        self.passes_job(entry, way, self.jobs(way.sequence)[0], host)
    }

    pub(super) fn passes_job(&self, entry: &Entry, way: &Facts, job: Job, host: &Host) -> bool {
        let printed = host
            .runner(entry, way, &self.limits)
            .and_then(|runner| runner.answer(job));
        printed.is_ok_and(|it| job.check.failure(&it, &self.limits).is_none())
    }

    /// The site's rules let a switch such as `-p` be all there is, but not code in a flag.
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

    /// Whether it passes.
    fn try_out(
        &self,
        entry: &Entry,
        way: &Facts,
        hidden: Option<&HiddenJudge>,
        host: &Host,
        verdict: &mut Verdict,
    ) -> Result<bool, Unfit> {
        self.check_types(entry, way, host)?;
        let mut runner = host.runner(entry, way, &self.limits)?;
        verdict.tally = self.table(&mut runner, way.sequence)?;
        // A generator's cases are in the table's terms.
        if verdict.tally.is_pass() && matches!(verdict.tally.sequence, None | Some(Terms::FromOne))
        {
            self.try_random(&runner, host, verdict)?;
        }
        // An entry that has run out of time has failed, and would cost as much again.
        let is_slow = (verdict.tally.failures.iter()).any(|it| it.cause == Cause::Time);
        let passes_hidden = match hidden.filter(|_| !is_slow) {
            // Whatever happens on them, a failure in public stands.
            Some(hidden) if !verdict.tally.is_pass() => hidden.judge(runner, verdict).is_ok(),
            Some(hidden) => hidden.judge(runner, verdict)?,
            None => true,
        };
        Ok(verdict.tally.is_pass() && passes_hidden)
    }

    fn try_random(&self, runner: &Runner, host: &Host, verdict: &mut Verdict) -> Result<(), Unfit> {
        let results = runner.answers(self.random.iter().map(Job::of).collect());
        if self.challenge.generator.is_none() {
            let varied = self.tally(self.random.iter(), results, false)?;
            (verdict.random_passed, verdict.doubts) = (varied.passed, varied.failures);
            return Ok(());
        }
        let mut first_failure = None;
        for (check, printed) in self.random.iter().zip(results) {
            let printed = printed?;
            if let Some(failure) = check.failure(&printed, &self.limits) {
                first_failure = Some((check, printed.ending, failure));
                break;
            }
            verdict.random_passed += 1;
        }
        if let Some((check, ending, failure)) = first_failure {
            let shrunk_from = Some(failure.input.clone());
            let smaller = self.smaller_failure(check, &ending, runner, host);
            let failure = smaller.map_or(failure, |smaller| FailedCase {
                shrunk_from,
                ..smaller
            });
            verdict.tally.failures.push(failure);
        }
        Ok(())
    }

    /// A harness with too few types would fail to compile, as if the entry were at fault.
    fn check_types(&self, entry: &Entry, facts: &Facts, host: &Host) -> Result<(), Unfit> {
        let call = (host.languages.of(entry))
            .and_then(|language| harness::call_of(language, facts).ok()?);
        if call.is_none_or(|call| !call.is_typed()) || facts.input.is_some() {
            return Ok(());
        }
        let first = self.jobs(facts.sequence)[0].check;
        match arguments(&first.inputs, facts).map(|groups| groups.concat().len()) {
            Ok(count) if count != facts.types.len() => Err(Unfit::NotRun(format!(
                "`types` must give a type for each of its {count} arguments, which `antgolf fit` finds"
            ))),
            _ => Ok(()),
        }
    }

    /// A smaller input that the reference answers, and on which the entry fails in the same way.
    fn smaller_failure(
        &self,
        failed: &Check,
        ending: &Ending,
        runner: &Runner,
        host: &Host,
    ) -> Option<FailedCase> {
        let reference = Reference::load(self.challenge).ok()?;
        let reference = reference.runner(host, &self.limits).ok()?;
        let known = self
            .checks
            .iter()
            .chain(&self.random)
            .map(|check| check.inputs.as_slice());
        let mut smallest = None;
        shrink::shrink(&failed.inputs, known, &self.limits, |inputs| {
            let failure = || {
                let answer = reference
                    .answer(Job::of(&self.question(inputs.to_vec())))
                    .ok();
                let answer = answer.filter(|answer| matches!(answer.ending, Ending::Clean))?;
                let check = self.rules.check(inputs.to_vec(), &answer.into_answer());
                let printed = runner.answer(Job::of(&check)).ok()?;
                let is_alike =
                    std::mem::discriminant(&printed.ending) == std::mem::discriminant(ending);
                check.failure(&printed, &self.limits).filter(|_| is_alike)
            };
            failure().map(|failure| smallest = Some(failure)).is_some()
        });
        smallest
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
