//! Matches a thread's answers to the entries that a folder already has, and names the new ones.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::Path;

use itertools::Itertools;

use super::answer::Answer;
use crate::challenge::Entry;
use crate::challenge::languages::Languages;

pub struct Placed {
    /// The answer, whose entry now has its name in the folder.
    pub answer: Answer,
    /// What the folder holds for this answer already.
    pub stored: Option<Entry>,
}

impl Placed {
    pub fn has_changed(&self) -> bool {
        let new = &self.answer.entry;
        (self.stored.as_ref())
            .is_some_and(|old| old.code != new.code || old.facts.claimed != new.facts.claimed)
    }
}

/// `taken` are the names of all files in `folder`, in lower case.
pub fn place(
    answers: Vec<Answer>,
    stored: Vec<Entry>,
    mut taken: HashSet<String>,
    folder: &Path,
    languages: &Languages,
) -> Vec<Placed> {
    let mut stored: Vec<Option<Entry>> = stored.into_iter().map(Some).collect();
    let mut placed = answers
        .into_iter()
        .map(|answer| Placed {
            answer,
            stored: None,
        })
        .collect_vec();
    // The surest matches are made first, so that an author's second answer is not taken for an edit
    // of the first.
    pair(&mut placed, &mut stored, |it| {
        Some((it.facts.url.clone()?, it.code.clone()))
    });
    pair(&mut placed, &mut stored, |it| {
        Some((it.facts.author.clone(), it.code.clone()))
    });
    pair(&mut placed, &mut stored, |it| {
        Some((it.facts.url.clone()?, it.extension.clone()))
    });
    pair(&mut placed, &mut stored, |it| {
        Some((it.facts.author.clone()?, it.extension.clone()))
    });

    // Counting on from the last number keeps this linear when many answers have one stem.
    let mut last_numbers: HashMap<String, usize> = HashMap::new();
    for Placed { answer, stored } in &mut placed {
        let entry = &mut answer.entry;
        entry.name = match stored {
            Some(stored) => stored.name.clone(),
            None => {
                let stem = stem(entry, languages);
                let number = last_numbers.entry(stem.clone()).or_default();
                free_name(&stem, &entry.extension, number, &mut taken)
            }
        };
        entry.path = folder.join(&entry.name);
    }
    placed
}

/// A file's name without its number and extension, such as `python-ada`.
fn stem(entry: &Entry, languages: &Languages) -> String {
    let author = entry.facts.author.as_deref().unwrap_or_default();
    let slugs = [slug(&languages.name(entry)), slug(author)];
    match slugs.iter().filter(|slug| !slug.is_empty()).join("-") {
        stem if stem.is_empty() => "answer".into(),
        stem => stem,
    }
}

/// Takes the first name after `number` that is free, and whose `.toml` is free too.
fn free_name(
    stem: &str,
    extension: &str,
    number: &mut usize,
    taken: &mut HashSet<String>,
) -> String {
    loop {
        *number += 1;
        let name = match *number {
            1 => format!("{stem}.{extension}"),
            _ => format!("{stem}-{number}.{extension}"),
        };
        if !taken.contains(&format!("{name}.toml")) && taken.insert(name.clone()) {
            return name;
        }
    }
}

/// Pairs the unpaired answers and entries that have the same key, in order. It never pairs two with
/// different addresses.
fn pair<K: Hash + Eq>(
    placed: &mut [Placed],
    stored: &mut [Option<Entry>],
    key: impl Fn(&Entry) -> Option<K>,
) {
    let keyed = stored
        .iter()
        .enumerate()
        .rev()
        .filter_map(|(place, entry)| Some((key(entry.as_ref()?)?, place)));
    let mut places = keyed.into_group_map();
    for new in placed.iter_mut().filter(|new| new.stored.is_none()) {
        let entry = &new.answer.entry;
        let is_one_post = |place: &mut usize| {
            let old = stored[*place]
                .as_ref()
                .and_then(|old| old.facts.url.as_ref());
            old.zip(entry.facts.url.as_ref())
                .is_none_or(|(old, new)| old == new)
        };
        let place = key(entry).and_then(|key| places.get_mut(&key)?.pop_if(is_one_post));
        new.stored = place.and_then(|place| stored[place].take());
    }
}

/// Keeps only small letters, digits and dashes, so that no post can choose another folder or file.
fn slug(text: &str) -> String {
    let text = text.to_lowercase().replace("++", "pp");
    let text = text.replace('#', "sharp");
    let words = text.split(|it: char| !it.is_ascii_alphanumeric());
    let slug = words.filter(|word| !word.is_empty()).join("-");
    format!("{slug:.30}").trim_end_matches('-').to_owned()
}
