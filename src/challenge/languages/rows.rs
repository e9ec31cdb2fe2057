//! Reads the rows of a `languages.toml`, each with the keys that it inherits through `like`.

use toml::de::{DeTable, DeValue};

use super::language::Language;
use crate::challenge::toml_file::{self, TomlDocument};
use crate::error::{Error, unknown};

/// Reads every row of `rows`. A row may be `like` another of them, or one of `others`.
pub(super) fn read<'a>(
    document: &TomlDocument<'a>,
    rows: &DeTable<'a>,
    others: &DeTable<'a>,
    file: impl Fn(&str) -> Result<String, String>,
) -> Result<Vec<Language>, Error> {
    let language = |name: &str| {
        let mut row = inherited(name, &[rows, others], 0).map_err(Error::new)?;
        document.check_keys(&row, toml_file::keys::<Language>())?;
        if let Some(DeValue::Table(calls)) = row.get_mut("calls").map(|it| it.get_mut()) {
            let given = calls.clone();
            for (name, call) in calls.iter_mut() {
                let whole = inherited(name.get_ref(), &[&given], 0).map_err(Error::new)?;
                *call.get_mut() = DeValue::Table(whole);
            }
        }
        let mut language = Language {
            name: name.to_owned(),
            ..document.read(row)?
        };
        let unread = |why| Error::new(format!("in [{name}], {why}"));
        language.load(&file).map_err(unread)?;
        Ok(language)
    };
    rows.keys().map(|name| language(name.get_ref())).collect()
}

/// A row, with the keys that it lacks from the row that it is `like`.
fn inherited<'a>(name: &str, among: &[&DeTable<'a>], depth: usize) -> Result<DeTable<'a>, String> {
    let Some(place) = among.iter().position(|rows| rows.contains_key(name)) else {
        let known = among.iter().flat_map(|rows| rows.keys());
        let known: Vec<&str> = known.map(|key| key.get_ref().as_ref()).collect();
        return Err(format!("in `like`: {}", unknown("name", name, &known)));
    };
    let row = among[place]
        .get(name)
        .and_then(|row| row.get_ref().as_table());
    let mut row = row
        .ok_or(format!("`{name}` must be a heading, as [{name}]"))?
        .clone();
    let amends =
        !row.contains_key("run") && among[place + 1..].iter().any(|it| it.contains_key(name));
    let like = row.remove("like");
    let model = match &like {
        Some(like) => like.get_ref().as_str().filter(|_| depth < 10),
        None if amends => Some(name),
        None => return Ok(row),
    };
    let model = model.ok_or(format!(
        "in [{name}], `like` must name another row, and not in a circle"
    ))?;
    // A row that is like its own name changes the built-in one.
    let mut whole = inherited(
        model,
        &among[place + usize::from(model == name)..],
        depth + 1,
    )?;
    if row.contains_key("harness-file") {
        whole.remove("harness");
    }
    let calls = |row: &DeTable<'a>| row.get("calls")?.get_ref().as_table().cloned();
    if let Some((mut all, own)) = calls(&whole).zip(calls(&row)) {
        for (name, call) in own {
            // A call of the same name is changed, as a row is.
            match (all.get_mut(&name).map(|it| it.get_mut()), call.get_ref()) {
                (Some(DeValue::Table(old)), DeValue::Table(new))
                    if !new.contains_key("harness") && !new.contains_key("harness-file") =>
                {
                    old.extend(new.clone())
                }
                _ => drop(all.insert(name, call)),
            }
        }
        if let Some(calls) = row.get_mut("calls") {
            *calls.get_mut() = DeValue::Table(all);
        }
    }
    whole.extend(row);
    Ok(whole)
}
