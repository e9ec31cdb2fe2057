//! `verify --watch`: judges what has changed whenever a file is saved.

use std::collections::HashMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use itertools::Itertools;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::round::Round;
use crate::cli::error::{CliError, CliResult, ExitResult};
use crate::cli::terminal;
use crate::judge::{Batch, Verdict};
use crate::report::escape::readable;
use crate::report::standings::{Board, Leaderboards};

/// An editor saves in several steps, so a save is over only after this long with no event.
const QUIET: Duration = Duration::from_millis(80);

const LOOK_AGAIN: Duration = Duration::from_secs(2);

pub fn run(round: &Round) -> ExitResult {
    // An error at the start is the user's mistake. A later one may be a file that is half saved.
    round.load()?;
    let mut state = WatchState::default();
    let mut last_error = String::new();
    loop {
        // A watch stays with a folder that has been replaced, so the watches are made anew. No
        // event comes when a missing folder returns, so the files are also read every so often.
        let watching = watch(round);
        let (_watcher, saves) = match watching {
            Err(error) if state.verdicts.is_empty() => {
                return Err(CliError::usage(format!("cannot watch the files: {error}")));
            }
            watching => watching.ok().unzip(),
        };
        match state.refresh(round) {
            _ if round.verifier.is_interrupted() => return Ok(ExitCode::SUCCESS),
            Ok(()) => last_error.clear(),
            Err(failure) if failure.text() == last_error => {}
            Err(failure) => {
                last_error = failure.text().to_owned();
                state.shown = None;
                failure.report();
            }
        }
        let is_saved = || match &saves {
            Some(saves) => saves.recv_timeout(QUIET).is_ok(),
            None => {
                std::thread::sleep(QUIET);
                false
            }
        };
        let since = Instant::now();
        while !is_saved() && since.elapsed() < LOOK_AGAIN {
            if round.verifier.is_interrupted() {
                return Ok(ExitCode::SUCCESS);
            }
        }
        let first = Instant::now();
        while is_saved() && first.elapsed() < 10 * QUIET {}
    }
}

fn watch(round: &Round) -> notify::Result<(RecommendedWatcher, Receiver<()>)> {
    let (sender, saves) = mpsc::sync_channel(1);
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = sender.try_send(());
        }
    })?;
    let args = &round.args;
    let batches = round.load().unwrap_or_default();
    let named = args
        .entries
        .iter()
        .chain([&args.challenge])
        .chain(&args.flags.running.languages);
    let paths = named
        .map(|path| path.as_path())
        .chain(batches.iter().flat_map(Batch::files));
    // Editors replace a file, so it is its folder that must be watched.
    let folder = |path: &Path| {
        let path = path.canonicalize().ok()?;
        Some(if path.is_dir() {
            path
        } else {
            path.parent()?.to_owned()
        })
    };
    let challenge = args
        .challenge
        .canonicalize()
        .ok()
        .filter(|path| path.is_dir());
    for folder in paths.filter_map(folder).unique() {
        match &challenge {
            Some(challenge) if folder == *challenge => {
                watcher.watch(&folder, RecursiveMode::Recursive)?
            }
            Some(challenge) if folder.starts_with(challenge) => {}
            _ => watcher.watch(&folder, RecursiveMode::NonRecursive)?,
        }
    }
    Ok((watcher, saves))
}

/// A challenge's name and an entry's path.
type EntryKey = (String, String);

#[derive(Default)]
struct WatchState {
    /// The fingerprint of all that the last report was made from.
    shown: Option<u64>,
    /// Each verdict is kept with the fingerprint of its entry and challenge.
    verdicts: HashMap<EntryKey, (u64, Verdict)>,
    /// The last score that each entry had, which outlasts a save that does not compile.
    scores: HashMap<EntryKey, usize>,
}

impl WatchState {
    fn refresh(&mut self, round: &Round) -> CliResult {
        let mut batches = round.load()?;
        let languages = round
            .args
            .flags
            .running
            .languages
            .as_ref()
            .map(|path| fs::read(path).ok());
        let mut whole = DefaultHasher::new();
        let mut fingerprints = HashMap::new();
        for batch in &mut batches {
            let rules = fingerprint((
                format!("{:?}", (&batch.challenge, &batch.hidden)),
                &languages,
            ));
            let passed_over = batch.challenge.passed_over(&round.args.entries);
            (rules, passed_over).hash(&mut whole);
            batch.entries.retain(|entry| {
                let print = fingerprint((rules, format!("{entry:?}")));
                print.hash(&mut whole);
                let Ok(entry) = entry else { return true };
                let key = (
                    batch.challenge.name.clone(),
                    entry.path.display().to_string(),
                );
                let known = self
                    .verdicts
                    .get(&key)
                    .filter(|(earlier, _)| *earlier == print);
                batch
                    .settled
                    .extend(known.map(|(_, verdict)| verdict.clone()));
                fingerprints.insert(key, print);
                known.is_none()
            });
        }
        if self.shown.replace(whole.finish()) == Some(whole.finish()) {
            return Ok(());
        }
        let report = round.report(&mut batches)?;
        let changes = self.remember(&report, &fingerprints);
        if round.args.flags.is_document() {
            changes.iter().for_each(terminal::note);
        } else if !changes.is_empty() {
            terminal::print(format!("\n{}\n", changes.join("\n")))?;
        }
        terminal::note("\nWatching for changes. Ctrl-C stops.\n");
        Ok(())
    }

    /// Returns a line for each entry that has changed.
    fn remember(
        &mut self,
        report: &Leaderboards,
        fingerprints: &HashMap<EntryKey, u64>,
    ) -> Vec<String> {
        let mut changes = Vec::new();
        for row in report.boards.iter().flat_map(Board::rows) {
            let key = (row.challenge.name.clone(), row.verdict.path.clone());
            let Some(&print) = fingerprints.get(&key) else {
                continue;
            };
            let earlier = self
                .verdicts
                .insert(key.clone(), (print, row.verdict.clone()));
            let Some(score) = row.verdict.score else {
                continue;
            };
            if let Some(before) = self.scores.insert(key, score)
                && earlier.is_some_and(|(earlier, _)| earlier != print)
            {
                let (name, change) = (readable(row.name), score as i64 - before as i64);
                changes.push(format!(
                    "{name}: {before} -> {score} bytes ({change:+}), {}",
                    row.result()
                ));
            }
        }
        changes
    }
}

fn fingerprint(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}
