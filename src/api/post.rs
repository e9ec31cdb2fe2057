//! An answer that is ready to paste: the same from the command line, the REPL and the page.

use std::cmp::Reverse;
use std::error::Error;

use itertools::Itertools;

use super::session::{Session, TextSpelling, typed};
use crate::challenge::{Case, Facts};
use crate::judge::{Tally, case_inputs};
use crate::machine::Limits;
use crate::program::explain::Explanation;
use crate::program::{CompileError, Program};
use crate::report::post;
use crate::value::Value;

/// The site is sure to take a post of this many characters.
const LONGEST: usize = 30_000;
/// A longer link would crowd out the rest of a post.
const LONGEST_LINK: usize = 8000;
/// The size of input, in characters, that shows the most and still fits the stack column.
const IDEAL_INPUT: usize = 9;
const CASES_TRIED: usize = 20;
/// The limit is in steps rather than seconds, so that the same entry always gives the same post.
const EXAMPLE_STEPS: u64 = 1_000_000;

pub struct Post {
    pub markdown: String,
    /// What its author should know before publishing it.
    pub warnings: Vec<String>,
}

/// An Antgolf program that is to be posted.
pub struct PostRequest<'a> {
    pub program: &'a Program,
    pub facts: &'a Facts,
    /// `None` if there is no table to judge it on.
    pub tally: Option<&'a Tally>,
    pub examples: Examples<'a>,
    /// A playground's address, and the session that the link opens with the program in it.
    pub link: Option<(String, Session)>,
}

/// What the program is explained on.
pub enum Examples<'a> {
    /// The post picks a short case that reaches the most steps.
    Cases(&'a [Case]),
    Inputs(Vec<Value>),
}

pub fn in_antgolf(request: PostRequest) -> Result<Post, Box<dyn Error>> {
    let PostRequest { program, tally, .. } = request;
    let facts = Facts {
        sequence: tally.and_then(|it| it.sequence),
        ..request.facts.clone()
    };
    let examples = match request.examples {
        Examples::Cases(cases) => cases
            .iter()
            .flat_map(|it| case_inputs(it, &facts))
            .collect(),
        Examples::Inputs(inputs) => vec![inputs],
    };
    let (inputs, explanation) = best_example(program, examples)?;
    let mut warnings = Vec::new();
    let link = request.link.map(|(site, session)| {
        let mut session = Session {
            code: program.glyphs(),
            spelling: TextSpelling::Glyphs,
            inputs: typed(&inputs),
            ..session
        };
        match session.link(&site) {
            Ok(link) if link.len() <= LONGEST_LINK || session.table.is_empty() => Ok(link),
            _ => {
                warnings.push("the post's link leaves the table out, as it is too long".into());
                session.table.clear();
                session.link(&site)
            }
        }
    });
    let markdown = post::in_antgolf(program, &facts, &explanation, link.transpose()?.as_deref());
    Ok(finished(markdown, tally, warnings))
}

#[cfg(feature = "native")]
pub fn in_other_language(entry: &crate::challenge::Entry, verdict: &crate::judge::Verdict) -> Post {
    let mut entry = entry.clone();
    entry.facts.sequence = verdict.tally.sequence;
    let markdown =
        post::other_language::markdown(&verdict.language, verdict.bytes.unwrap_or(0), &entry);
    finished(markdown, Some(&verdict.tally), Vec::new())
}

fn finished(markdown: String, tally: Option<&Tally>, others: Vec<String>) -> Post {
    let doubt = match tally {
        None => Some("this program has not been judged on any case".into()),
        Some(tally) if tally.is_pass() => None,
        Some(it) => Some(format!(
            "this program passes only {} of {}",
            it.passed,
            it.total()
        )),
    };
    let notes = tally.into_iter().flat_map(|it| it.notes.clone());
    let length = markdown.encode_utf16().count();
    let excess = (length > LONGEST).then(|| {
        format!("this post has {length} characters, and the site may refuse one of over 30,000: cut the explanation or the hex dump")
    });
    let warnings = doubt.into_iter().chain(notes).chain(others).chain(excess);
    Post {
        markdown,
        warnings: warnings.collect(),
    }
}

/// Picks the inputs that reach the most steps. If no run ends soon, the explanation has no run.
fn best_example(
    program: &Program,
    mut examples: Vec<Vec<Value>>,
) -> Result<(Vec<Value>, Explanation), CompileError> {
    let limits = Limits {
        steps: Some(EXAMPLE_STEPS),
        ..Limits::default()
    };
    examples.sort_by_cached_key(|inputs| match inputs[..] {
        [Value::Int(number)] => number.abs_diff(5),
        _ => {
            let lengths = inputs.iter().map(|input| input.abridged(99).len());
            lengths.sum::<usize>().abs_diff(IDEAL_INPUT) as u64
        }
    });
    examples.dedup();
    let first = examples.first().cloned().unwrap_or_default();
    let mut best = (first, Explanation::of(program, None, None, &limits)?);
    for inputs in examples.into_iter().take(CASES_TRIED) {
        let tried = Explanation::of(program, Some(&inputs), None, &limits)?;
        if !tried.error().is_some_and(|error| error.is_limit())
            && interest(&tried) > interest(&best.1)
        {
            best = (inputs, tried);
        }
    }
    Ok(best)
}

/// Orders runs by how much they show: the steps reached, then the variety of their values.
fn interest(explanation: &Explanation) -> Option<(Reverse<usize>, usize)> {
    const VARIED_ENOUGH: usize = 4;
    let (run, steps) = (explanation.run.as_ref()?, explanation.steps.iter());
    let skipped = steps.clone().filter(|step| step.is_skipped).count();
    let values = steps
        .flat_map(|it| it.stack.iter().flatten())
        .chain([&run.output]);
    let characters = values
        .flat_map(|it| it.chars())
        .filter(|it| it.is_alphanumeric());
    Some((
        Reverse(skipped),
        characters.unique().take(VARIED_ENOUGH).count(),
    ))
}
