//! Decides what `import` makes of a thread: which entries are new, which table is taken, and
//! whether a failure is the entry's fault. It only plans the files, and the caller writes them.

mod witnesses;

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;

use self::witnesses::Fitter;
use crate::challenge::calling::UNKNOWN_CALL;
use crate::challenge::languages::Languages;
use crate::challenge::store::NewFiles;
use crate::challenge::{self, Challenge, Entry, Options, Settings, file};
use crate::error::Error;
use crate::report::imported::{ImportReport, ImportedEntry};
use crate::thread::{self, Answer, Skipped, Thread, question};

const OWN_WAY: &str = "its post says how it is called, which `antgolf fit` looks for";

pub struct Importer<'a, E> {
    pub folder: &'a Path,
    pub flags: Options,
    pub languages: &'a Languages,
    pub fit: Fitter<'a, E>,
}

/// Where the table came from.
pub enum TableOrigin {
    Folder,
    Question,
    /// The question has two readings, and the answers pass the less likely one better.
    Answers,
}

impl<'a, E: From<Error>> Importer<'a, E> {
    /// Gives the report and the files to write. `show` gets the table before the slow work starts.
    pub fn plan(
        &self,
        thread: &Thread,
        answers: Vec<Result<Answer, Skipped>>,
        show: impl FnOnce(&Challenge, TableOrigin) -> Result<(), E>,
    ) -> Result<(ImportReport<'a>, NewFiles), E> {
        let (answers, skipped) = answers.into_iter().partition_result();
        let mut files = NewFiles::default();
        let mut report = ImportReport {
            entries: self.place(answers, &mut files)?,
            skipped,
            folder: self.folder,
            languages: self.languages,
            missing: thread
                .answer_count
                .unwrap_or(0)
                .saturating_sub(thread.answers.len()),
            has_table: true,
            doubts: Vec::new(),
        };
        if report.entries.is_empty() && thread.question.is_none() {
            return Ok((report, files));
        }
        let mut new = report
            .entries
            .iter_mut()
            .filter(|it| it.placed.stored.is_none())
            .collect_vec();
        for answer in new.iter_mut().map(|it| &mut it.placed.answer) {
            let entry = &mut answer.entry;
            // Until a way is found, a failure is not the answer's fault.
            if self
                .languages
                .of(entry)
                .is_some_and(|it| !it.run.is_empty())
            {
                entry.facts.call = Some(UNKNOWN_CALL.into());
                entry.facts.doubt = answer.describes_call.then(|| OWN_WAY.into());
            }
        }
        let entries = new
            .iter()
            .map(|it| it.placed.answer.entry.clone())
            .collect_vec();
        let challenge = self.challenge(thread, &entries, &mut files)?;
        report.has_table = challenge.is_some();
        if let Some((challenge, origin)) = challenge {
            show(&challenge, origin)?;
            let mut fits = (self.fit)(challenge.clone(), entries)?;
            report.doubts = witnesses::check_table(&challenge.table, &mut fits);
            for (imported, fit) in new.iter_mut().zip(fits) {
                (imported.placed.answer.entry.facts, imported.found) = (fit.facts, Some(fit.found));
            }
        }
        new.iter()
            .for_each(|it| files.add_entry(&it.placed.answer.entry));
        Ok((report, files))
    }

    fn place(
        &self,
        answers: Vec<Answer>,
        files: &mut NewFiles,
    ) -> Result<Vec<ImportedEntry>, Error> {
        let entries = challenge::entries_folder(self.folder);
        let present = if entries.exists() {
            file::list(&entries)?
        } else {
            Vec::new()
        };
        let stored = present
            .iter()
            .filter(|path| file::extension(path) != "toml" && path.is_file());
        let mut stored = stored.filter_map(|path| Entry::load(path).ok()).collect();
        files.resume(&present, answers.iter().map(|it| &it.entry), &mut stored);
        let taken: HashSet<_> = present
            .iter()
            .map(|path| file::name(path).to_lowercase())
            .collect();
        let placed = thread::place(answers, stored, taken, &entries, self.languages);
        Ok(placed
            .into_iter()
            .map(|placed| ImportedEntry {
                placed,
                found: None,
            })
            .collect())
    }

    /// Loads the folder's challenge, or else takes the question's and adds its files to `files`.
    fn challenge(
        &self,
        thread: &Thread,
        entries: &[Entry],
        files: &mut NewFiles,
    ) -> Result<Option<(Challenge, TableOrigin)>, E> {
        if challenge::has_table(self.folder) {
            return Ok(Some((
                Challenge::load(self.folder, &self.flags)?,
                TableOrigin::Folder,
            )));
        }
        let own = challenge::settings_in(self.folder)?;
        let options = self.flags.or(&own
            .as_ref()
            .map_or_else(Options::default, |own| own.options.clone()));
        let of = |found: &question::QuestionTable| {
            let mut challenge = Challenge::of(&found.text, found.table.clone(), &found.options);
            if let Some(own) = &own {
                challenge.settings = Settings {
                    options: own.options.or(&found.options),
                    ..own.clone()
                };
            }
            challenge
        };
        let post = thread.question.as_ref();
        let mut found = post.and_then(|post| question::table(post, &thread.tags, &options));
        let mut origin = TableOrigin::Question;
        if let Some(first) = &found
            && let Some(rival) = first.rival()
            && witnesses::favour(of(&rival), of(first), entries, self.languages, self.fit)?
        {
            (found, origin) = (Some(rival), TableOrigin::Answers);
        }
        if own.is_none() {
            let options = found
                .as_ref()
                .map_or(options, |it| it.table.shape.or(&it.options));
            let url = post.and_then(|post| post.url.as_deref());
            files.add_settings(self.folder, thread.title.as_deref(), url, &options);
        }
        Ok(found.map(|found| {
            files.add_table(self.folder, &found.text, &found.table);
            (of(&found), origin)
        }))
    }
}
