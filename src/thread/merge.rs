//! Setting a thread's answers beside the entries that a folder already has.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::Path;

use itertools::Itertools;

use super::answer::Answer;
use crate::challenge::Entry;
use crate::challenge::languages::Languages;

pub struct Placed {
    /// Its entry has the name that it has, or is to have, in the folder.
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
    // The surest signs first, so that an author's second answer is not taken for an edit of the first.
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

    let mut next_number: HashMap<String, usize> = HashMap::new();
    for Placed { answer, stored } in &mut placed {
        let entry = &mut answer.entry;
        let new_name = || {
            let words = [
                languages.name(entry),
                entry.facts.author.clone().unwrap_or_default(),
            ];
            let stem = words
                .iter()
                .map(|word| slug(word))
                .filter(|slug| !slug.is_empty())
                .join("-");
            let stem = if stem.is_empty() {
                "answer".into()
            } else {
                stem
            };
            let number = next_number.entry(stem.clone()).or_insert(0);
            loop {
                *number += 1;
                let suffix = if *number > 1 {
                    format!("-{number}")
                } else {
                    String::new()
                };
                let name = format!("{stem}{suffix}.{}", entry.extension);
                if !taken.contains(&format!("{name}.toml")) && taken.insert(name.clone()) {
                    return name;
                }
            }
        };
        entry.name = stored
            .as_ref()
            .map_or_else(new_name, |stored| stored.name.clone());
        entry.path = folder.join(&entry.name);
    }
    placed
}

/// Pairs, in order, what is still unpaired and has the same key. Two addresses are two posts.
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

/// Only small letters, digits and dashes, so that no text can choose another folder or file.
fn slug(text: &str) -> String {
    let text = text
        .to_lowercase()
        .replace("++", "pp")
        .replace('#', "sharp");
    let mut words = text
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    words
        .join("-")
        .chars()
        .take(30)
        .collect::<String>()
        .trim_end_matches('-')
        .to_owned()
}
