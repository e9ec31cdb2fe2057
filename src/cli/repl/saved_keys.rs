//! How the program is called on a challenge's cases, and the keys that say so beside its file.

use std::path::Path;

use itertools::Itertools;

use super::state::{Repl, have_same_inputs};
use crate::challenge::calling::OutputFormat;
use crate::challenge::forms::{FORMS, Forms};
use crate::challenge::{Challenge, Entry, Facts, Options, store};
use crate::cli::error::CliResult;
use crate::cli::terminal;
use crate::judge::{CaseLimits, Judge};

/// Reads the challenge as `verify` would with no flags. `None` if the flags changed nothing.
pub fn without_flags(challenge: &Challenge) -> Option<Challenge> {
    let options = Options::default();
    let plain = match challenge.folder.as_ref().or(challenge.table_path.as_ref()) {
        Some(path) => Challenge::load(path, &options),
        None => Challenge::from_text(&challenge.text, &options),
    };
    let flags = |it: &Challenge| it.settings.options.to_toml();
    plain.ok().filter(|plain| flags(plain) != flags(challenge))
}

/// Finds the keys under which `verify`, with no flags, calls the program as it is called here.
///
/// Unlike `fit`, this compares inputs, so it also serves a program that does not pass yet.
fn for_verify(repl: &Repl) -> Facts {
    let own = repl.facts();
    let Some((flagged, plain)) = repl.challenge.as_ref().zip(repl.unflagged.as_ref()) else {
        return own;
    };
    let most_inputs = plain.table.cases.iter().map(|it| it.arguments.len()).max();
    let forms = FORMS
        .iter()
        .flat_map(|form| [form.name.to_owned(), format!("{} spread", form.name)]);
    let forms = forms.flat_map(Forms::try_from);
    let forms = forms.map(|forms| vec![forms; most_inputs.unwrap_or(0)]);
    let forms = [own.forms.clone()].into_iter().chain(forms);
    let ways = forms.cartesian_product([own.gather, true]);
    let mut ways = ways.map(|(forms, gather)| Facts {
        forms,
        gather,
        ..own.clone()
    });
    let way = ways
        .find(|it| have_same_inputs((plain, it), (flagged, &own)))
        .unwrap_or(own);
    if !repl.tally(None).is_ok_and(|it| it.is_pass()) {
        return way;
    }
    let passes = |facts: &Facts| {
        let judge = Judge::new(plain, CaseLimits::of(&plain.settings)).ok();
        let both = judge.zip(repl.draft.code().compile().ok());
        both.is_some_and(|(judge, program)| judge.program(&program, facts).is_pass())
    };
    let outputs = [way.output, Some(OutputFormat::Words)].into_iter();
    let passing = outputs
        .map(|output| Facts {
            output,
            ..way.clone()
        })
        .find(passes);
    passing.unwrap_or_else(|| {
        terminal::note(
            "Note: this passes only with the table's flags, so give them to `verify` too.",
        );
        repl.facts()
    })
}

/// Writes how the program is called to the `.toml` beside its file, and keeps the other keys.
pub fn write_keys(repl: &Repl, path: &Path) -> CliResult {
    let Facts {
        gather,
        forms,
        arguments,
        spare,
        output,
        inverted,
        truth,
        sequence,
        ..
    } = for_verify(repl);
    let called = |base: &Facts| Facts {
        forms: forms.clone(),
        arguments: arguments.clone(),
        gather,
        spare,
        output,
        inverted,
        truth: truth.clone(),
        sequence,
        ..base.clone()
    };
    let plain = Facts::default();
    // With no keys and no challenge, the REPL knows no better than the file's own keys.
    if repl.challenge.is_none() && called(&plain) == plain || !path.is_file() {
        return Ok(());
    }
    let entry = Entry::load(path)?;
    let facts = called(&entry.facts);
    if facts != entry.facts {
        store::amend(&entry, &facts)?;
        let keys = Some(facts.calling(&facts)).filter(|it| !it.is_empty());
        let keys = keys.unwrap_or_else(|| "nothing of how it is called".into());
        let flags = if repl.unflagged.is_some() {
            ", so `verify` needs no flags"
        } else {
            ""
        };
        repl.screen
            .say(format!("{}.toml now says {keys}{flags}.", path.display()));
    }
    Ok(())
}
