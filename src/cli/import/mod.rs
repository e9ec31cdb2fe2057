//! `antgolf import`.

mod evidence;
mod fetch;
mod source;

use std::path::PathBuf;
use std::process::ExitCode;

use itertools::Itertools;

use super::cases::{self, TableFlags};
use super::failure::{FAILED, Failure, Outcome};
use super::judging::RunFlags;
use super::{interrupt, terminal};
use crate::challenge::calling::UNKNOWN_CALL;
use crate::challenge::store::NewFiles;
use crate::challenge::{self, Challenge, Entry, Options, file};
use crate::judge::Found;
use crate::report::imported::{Import, Imported};
use crate::report::reading;
use crate::thread::{self, Thread, question};

/// Make entries of a thread's answers, and find how each is called
///
/// Where the folder has no table, it is taken from the question. Importing again adds what is new
/// and reports what has changed. Nothing is ever overwritten.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antgolf import https://codegolf.stackexchange.com/questions/75522 ant
  antgolf import saved-page.html ant")]
pub struct Args {
    /// A question's address or number, a saved page, the API's JSON, a Markdown thread, or a folder of posts
    source: PathBuf,
    /// The challenge folder, which is made if it is missing
    folder: PathBuf,
    /// The base address of the Stack Exchange API
    #[arg(long, value_name = "URL", default_value = fetch::API)]
    api: String,
    /// Report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub fn run(args: Args) -> Outcome {
    if args.folder.exists() && !args.folder.is_dir() {
        return Err(Failure::usage(format!(
            "{} is a file, and FOLDER must be a folder",
            args.folder.display()
        )));
    }
    let languages = args.running.languages()?;
    let (thread, unread) = source::read(&args.source, &args.api)?;
    let answers = thread
        .answers(&languages)
        .map_err(|error| error.in_file(&args.source))?;
    let (answers, mut skipped): (Vec<_>, Vec<_>) = answers.into_iter().partition_result();
    skipped.extend(unread);

    let entries = challenge::entries_folder(&args.folder);
    let present = if entries.exists() {
        file::list(&entries)?
    } else {
        Vec::new()
    };
    let stored = present
        .iter()
        .filter(|path| file::extension(path) != "toml" && path.is_file());
    let mut stored = stored.filter_map(|path| Entry::load(path).ok()).collect();
    let mut files = NewFiles::default();
    files.resume(&present, answers.iter().map(|it| &it.entry), &mut stored);
    let taken = present
        .iter()
        .map(|path| file::name(path).to_lowercase())
        .collect();
    let placed = thread::place(answers, stored, taken, &entries, &languages);
    let mut report = Import {
        entries: placed
            .into_iter()
            .map(|placed| Imported {
                placed,
                found: None,
            })
            .collect(),
        skipped,
        folder: &args.folder,
        languages: &languages,
        missing: thread
            .answer_count
            .unwrap_or(0)
            .saturating_sub(thread.answers.len()),
        has_table: true,
    };

    if !report.entries.is_empty() || thread.question.is_some() {
        let all = report.entries.iter().map(|it| &it.placed.answer.entry);
        let challenge = challenge(&args, &thread, &all.collect_vec(), &mut files)?;
        report.has_table = challenge.is_some();
        let mut new = report
            .entries
            .iter_mut()
            .filter(|it| it.placed.stored.is_none())
            .collect_vec();
        let unfitted = new
            .iter()
            .map(|it| Ok(it.placed.answer.entry.clone()))
            .collect();
        let fits = challenge
            .map(|challenge| args.running.fit(challenge, unfitted))
            .transpose()?;
        let mut fits = fits.into_iter().flatten();
        for Imported { placed, found } in &mut new {
            let entry = &mut placed.answer.entry;
            if let Some(fit) = fits.next().flatten() {
                (entry.facts, *found) = (fit.facts, Some(fit.found));
            }
            // Until it has been tried, it must not be judged as a whole program.
            let can_run = languages
                .of(entry)
                .is_some_and(|language| !language.run.is_empty());
            if can_run && matches!(found, None | Some(Found::NotRun(_))) {
                entry.facts.call = Some(UNKNOWN_CALL.into());
            }
            files.add_entry(entry);
        }
        interrupt::catch();
        files.write(&entries)?;
    }
    match args.json {
        true => terminal::print_json(&report.json())?,
        false => terminal::print(report.text())?,
    }
    Ok(ExitCode::from(if report.entries.is_empty() {
        FAILED
    } else {
        0
    }))
}

/// The folder's challenge or else the question's, whose files are added to `files`.
fn challenge(
    args: &Args,
    thread: &Thread,
    entries: &[&Entry],
    files: &mut NewFiles,
) -> Result<Option<Challenge>, Failure> {
    let flags = args.table.options();
    if challenge::has_table(&args.folder) {
        let challenge = Challenge::load(&args.folder, &flags)?;
        cases::warn(&challenge.table);
        return Ok(Some(challenge));
    }
    let own = challenge::settings_in(&args.folder)?;
    let options = flags.or(&own
        .as_ref()
        .map_or_else(Options::default, |own| own.options.clone()));
    let of = |found: &question::Found| {
        let mut challenge = Challenge::of(&found.text, found.table.clone(), &found.options);
        if let Some(own) = &own {
            challenge.settings = challenge::Settings {
                options: own.options.or(&found.options),
                ..own.clone()
            };
        }
        challenge
    };
    let post = thread.question.as_ref();
    let mut found = post.and_then(|post| question::table(post, &thread.tags, &options));
    if let Some(rival) = found.as_ref().and_then(question::Found::rival)
        && let Some(first) = &found
        && evidence::favours(of(&rival), of(first), entries, &args.running)?
    {
        terminal::note("Note: the table could be read in two ways, and the answers pass this one.");
        found = Some(rival);
    }
    let options = found
        .as_ref()
        .map_or(options, |it| it.table.shape.or(&it.options));
    if own.is_none() {
        let url = post.and_then(|post| post.url.as_deref());
        files.add_settings(&args.folder, thread.title.as_deref(), url, &options);
    }
    let Some(found) = &found else {
        return Ok(None);
    };
    files.add_table(&args.folder, &found.text, &found.table);
    let challenge = of(found);
    let summary = reading::summary(&challenge.table, challenge.compare);
    let shown = format!(
        "The table, from the question: {summary}\n\n{}\n",
        reading::listing(&challenge.table)
    );
    match args.json {
        true => terminal::note(crate::report::text::plain(&shown)),
        false => terminal::print(shown)?,
    }
    cases::warn(&challenge.table);
    if let Some(tolerance) = options.tolerance.filter(|_| flags.tolerance.is_none()) {
        terminal::note(format!(
            "Note: a long decimal may be off by a unit in its last place, and by {tolerance} at most; `rounded` and `tolerance` in challenge.toml change that."
        ));
    }
    Ok(Some(challenge))
}
