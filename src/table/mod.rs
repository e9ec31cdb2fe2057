//! Reading a table of test cases as a challenge posted it.
//!
//! The `text` becomes lines. Generators `propose` readings of them, one function gives each its
//! `price`, and the cheapest is chosen, in `choose`. `cell` says what is data in a cell and gives it
//! its value. `read` runs those steps, and this file adds the advice, each `remedy` tried first.

mod case;
mod cell;
mod choose;
mod error;
mod jsonl;
mod kinds;
mod notes;
mod options;
mod price;
mod propose;
mod read;
mod reading;
mod remedy;
mod text;

pub use case::{Answer, Case};
use cell::join;
pub use cell::notation::plain_decimal;
use choose::question;
pub use error::{Error, excerpt, unknown};
use itertools::Itertools;
pub use jsonl::typed as value_of_json;
use notes::{Doubt, Notes};
pub use notes::{Skipped, Warning};
pub use options::{Compare, Kind, Layout, LineRange, Named, Options, Spaces};
use read::Outcome;
use reading::Reading;
use text::{Line, Place, html, lines, tidy};

/// Trying a remedy reads the table again, which a longer one is spared.
const MOST_RETRIED: usize = 200_000;

#[derive(Clone, Debug)]
pub struct Table {
    pub kind: Kind,
    pub layout: Layout,
    /// The comparison that the table itself calls for.
    pub compare: Compare,
    /// At least one.
    pub cases: Vec<Case>,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<Warning>,
    /// Where the table is, if the text was a whole question.
    pub excerpt: Option<Excerpt>,
    /// The options that select this reading with no guess at the layout.
    pub shape: Options,
    /// Those that select another which is nearly as likely.
    pub rival: Option<Options>,
}

/// The part of a question that holds its cases.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub first: usize,
    pub last: usize,
    /// The table alone, which reads as the same cases.
    pub text: String,
    /// Why these may not be the right lines.
    pub doubt: Option<Warning>,
    /// The question's other lines.
    pub rest: Vec<Skipped>,
}

impl Table {
    /// Reads a text that is all table.
    pub fn read(text: &str, options: &Options) -> Result<Self, Error> {
        Self::of_lines(lines_of(text, options)?, options)
    }

    /// Reads a table, or a whole question with one in it.
    pub fn find(text: &str, options: &Options) -> Result<Self, Error> {
        let lines = lines_of(text, options)?;
        let is_settled =
            options.lines.is_some() || options.pattern.is_some() || options.kind() == Kind::Fixed;
        let (is_question, sets_task) = (question::is_question(&lines), question::sets_task(&lines));
        if is_settled || !is_question && !sets_task {
            return Self::of_lines(lines, options);
        }
        if is_question && question::has_sections(&lines) && !jsonl::fits(&lines) {
            return Self::among(&lines, options);
        }
        let whole = read::read(lines.clone(), options).ok();
        let Some(whole) = whole.filter(|it| !it.is_guess) else {
            return Self::among(&lines, options);
        };
        let Notes { skipped, doubts } = whole.notes;
        let is_prose =
            |it: &&Skipped| matches!(it.why, "text" | "fits no case" | "outside the code fence");
        let prose = skipped.iter().filter(is_prose).count();
        // A table whose cases are sentences looks like a question too, but leaves no prose over.
        let is_whole = whole.layout == Layout::Jsonl
            || !is_question && !doubts.contains_key(&Doubt::Skipped)
            || options.first_input.is_some() && !sets_task
            || prose == 0 && (doubts.is_empty() || !sets_task);
        if is_whole {
            return Self::of_lines(lines, options);
        }
        // A table that nothing announces is still one, if it is most of the text.
        let is_most = !sets_task && whole.cases.len() > 2 * prose;
        match Self::among(&lines, options) {
            Err(_) if is_most || !is_question => Self::of_lines(lines, options),
            found => found,
        }
    }

    /// Finds the table in a text that is known to be a question.
    pub fn in_question(text: &str, options: &Options) -> Result<Self, Error> {
        Self::among(&lines_of(text, options)?, options)
    }

    fn among(lines: &[Line], options: &Options) -> Result<Self, Error> {
        let mut tidied = lines.to_vec();
        tidy::tidy(&mut tidied, &mut Notes::default());
        let joined = join::long_values(&tidied);
        let found = question::find(&joined, options).ok_or(Error::new(
            "no cases found in this question; if it has some, show the first with --first-input and --first-output",
        ))?;
        let start = joined[found.lines.start].index;
        let mut end = joined
            .get(found.lines.end)
            .map_or(lines.len(), |line| line.index);
        // The footnote that ends a text is blank by now.
        if tidied[end..].iter().all(Line::is_blank)
            && lines[start..end]
                .iter()
                .any(|it| it.text().trim_end().ends_with(['*', '†', '‡']))
        {
            end = lines.len();
        }
        let mut own = lines[start..end].to_vec();
        // Part of a fenced block needs no fence, but a table that leaves its block needs them all.
        if !tidied[start..end].iter().map(|it| it.place).all_equal() {
            let is_inside = |at: usize| tidied[at].place == Place::InsideFence;
            own.splice(..0, is_inside(start).then(|| own[0].with("```")));
            own.extend(is_inside(end - 1).then(|| lines[end - 1].with("```")));
        }
        own.iter_mut()
            .enumerate()
            .for_each(|(index, line)| line.index = index);
        let mut rest = Notes::default();
        for line in lines[..start].iter().chain(&lines[end..]) {
            rest.skip(line.number, line.text(), "rest of the question");
        }
        let excerpt = Excerpt {
            first: lines[start].number,
            last: lines[end - 1].number,
            text: lines::block(own.iter().map(Line::text), lines::margin(&own)) + "\n",
            doubt: found
                .doubt
                .map(|(at, doubt)| doubt.warning(&[joined[at].number])),
            rest: rest.skipped,
        };
        let mut table = Self::of_lines(own, options)?;
        table.warnings.extend(excerpt.doubt.clone());
        Ok(Self {
            excerpt: Some(excerpt),
            ..table
        })
    }

    fn of_lines(lines: Vec<Line>, options: &Options) -> Result<Self, Error> {
        let size: usize = lines.iter().map(|line| line.text().len() + 1).sum();
        let kept = (size <= MOST_RETRIED).then(|| lines.clone());
        let retry = |remedy: &Options| read::read(kept.clone()?, &remedy.or(options)).ok();
        let as_sequence = || {
            let remedy = Options {
                kind: Some(Kind::Sequence),
                ..Options::default()
            };
            let is_numbers = |it: &Outcome| {
                it.cases.len() > 4
                    && it
                        .cases
                        .iter()
                        .all(|case| case.expected()[0].value.is_number())
            };
            let terms = retry(&remedy).filter(|it| it.layout == Layout::Plain && is_numbers(it));
            terms
                .filter(|_| options.kind.is_none() && !options.has_shape())
                .map_or(
                    "",
                    |_| "; as the terms of a sequence it reads with --kind sequence",
                )
        };
        let outcome = read::read(lines, options).map_err(|mut error| {
            error.message += as_sequence();
            error
        })?;
        let select = |reading: &Reading| {
            let selects = |remedy: &Options| {
                retry(remedy)
                    .and_then(|it| it.reading)
                    .is_some_and(|it| it.has_same_cases(reading))
            };
            remedy::selecting(reading).into_iter().find(selects)
        };
        let mut warnings = Vec::new();
        for (&doubt, lines) in &outcome.notes.doubts {
            let mut warning = doubt.warning(lines);
            let settles = |remedy: &Options| {
                let is_changed = |it: &Outcome| {
                    remedy.alternatives.is_none()
                        || it
                            .cases
                            .iter()
                            .any(|case| case.line == warning.line && case.accept.len() > 1)
                };
                retry(remedy).is_some_and(|it| {
                    !it.notes.doubts.contains_key(&doubt)
                        && it.layout == outcome.layout
                        && is_changed(&it)
                })
            };
            if let Some(remedy) = remedy::for_doubt(doubt, warning.line, outcome.layout)
                .into_iter()
                .find(settles)
            {
                warning.message += &format!("; {} settles it", remedy::flags(&remedy));
            }
            warnings.push(warning);
        }
        let rival = outcome.rival.as_ref().and_then(select);
        if let (Some(ours), Some(theirs)) = (&outcome.reading, &outcome.rival) {
            let mut warning = remedy::rivalry(ours, theirs, rival.as_ref());
            warning.message += as_sequence();
            warnings.push(warning);
        } else if outcome.is_guess {
            let (line, name) = (outcome.cases[0].line, outcome.layout.name());
            let message = format!(
                "the `{name}` layout is a guess, which --layout {name} confirms{}",
                as_sequence()
            );
            warnings.push(Warning { line, message });
        }
        let layout =
            Some(outcome.layout).filter(|it| !matches!(it, Layout::Pattern | Layout::Plain));
        Ok(Self {
            kind: options.kind(),
            layout: outcome.layout,
            skipped: outcome
                .notes
                .skipped
                .into_iter()
                .sorted_by_cached_key(|it| it.line)
                .collect(),
            warnings: warnings
                .into_iter()
                .sorted_by_cached_key(|it| it.line)
                .collect(),
            shape: Options {
                layout,
                ..options.shape()
            },
            rival,
            ..Self::from_cases(outcome.cases)
        })
    }

    /// A case to show a program on: neither an edge case nor a wall of text.
    pub fn typical_case(&self) -> Option<&Case> {
        const IDEAL_LENGTH: usize = 12;
        let oddness = |case: &&Case| match case.input.parse::<i64>() {
            Ok(number) => number.abs_diff(10),
            Err(_) => case.input.len().abs_diff(IDEAL_LENGTH) as u64,
        };
        self.cases.iter().min_by_key(oddness)
    }

    /// A table of cases that are typed already, as those of JSON Lines are.
    pub fn from_cases(cases: Vec<Case>) -> Self {
        let mut answers = cases.iter().flat_map(|case| &case.answers);
        let is_truthy = answers.all(|answer: &Answer| answer.truth.is_some());
        Self {
            kind: Kind::Cases,
            layout: Layout::Jsonl,
            compare: if is_truthy {
                Compare::Truthy
            } else {
                Compare::Value
            },
            cases,
            skipped: Vec::new(),
            warnings: Vec::new(),
            excerpt: None,
            shape: Options::default(),
            rival: None,
        }
    }
}

/// HTML is read as the Markdown that it stands for.
fn lines_of(text: &str, options: &Options) -> Result<Vec<Line>, Error> {
    let lines = lines::numbered(text)?;
    lines::bounded(match options.kind() {
        Kind::Fixed => lines,
        _ if html::is_html(&lines) => html::to_markdown(&lines),
        _ => html::with_fences(lines),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};
    use strum::VariantNames;

    use super::*;

    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "\n", "\n", "\n", "\n\n", " ", "  ", "    ", "\t", " -> ", "->", " <", " : ", ":", " | ", "|",
        "│", "→", "\"", "'", "`", "```", "[", "]", "(", ")", ", ", "# ", "---", "- ", "1", "1. ",
        "2.", "é", "İ", "漢", "\u{3000}", "\u{a0}", "ab", " or ", " (or ", "Input", "Output", "Input:",
        "Output:", "Truthy:", "False", "Case 1: ", "$ ", "> ", "./a ", "n = ", "f(", "\\", "“", "<pre>",
        "</pre>", "<br>", "**", "(empty)", "...", "≈", "−", "{", "}", "1e3", "2^3", "*", ";", ",", "-----", "or",
    ];

    const PATTERN_PIECES: &[&str] = &[
        "{input}",
        "{input...}",
        "{_}",
        "\n",
        "\n",
        " ",
        "  ",
        " -> ",
        ":",
        "é",
    ];

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn any_text_is_read_or_refused(
            pieces in prop::collection::vec(select(PIECES), 0..40),
            spaces in prop::option::of(select(&[Spaces::Args, Spaces::List][..])),
            kind in select(&[Kind::Cases, Kind::Cases, Kind::Fixed, Kind::Sequence, Kind::Random][..]),
            pattern in prop::collection::vec(select(PATTERN_PIECES), 0..5),
            at in 0..5_usize,
        ) {
            let mut pattern = pattern;
            pattern.insert(at.min(pattern.len()), ["{output}", "{output...}"][pieces.len() % 2]);
            let text = pieces.concat();
            let layouts = Layout::VARIANTS.iter().map(|name| name.parse().ok());
            for layout in layouts.chain([None]) {
                let pattern = (layout == Some(Layout::Pattern)).then(|| pattern.concat());
                let shown = |from: usize| pieces.get(from..from + 1 + at % 3).filter(|_| layout.is_none() && at > 0).map(<[_]>::concat);
                let (first_input, first_output) = shown(at / 2).zip(shown(at + 3)).unzip();
                let options = Options { layout, spaces, pattern, first_input, first_output, kind: Some(kind), ..Options::default() };
                for case in Table::read(&text, &options).map_or(Vec::new(), |table| table.cases) {
                    prop_assert!((1..=text.lines().count()).contains(&case.line));
                    let literals: Vec<String> = case.inputs().iter().map(|it| it.literal()).collect();
                    prop_assert_eq!(&literals, &case.arguments);
                    prop_assert!(!case.expected().is_empty());
                }
            }
        }
    }
}
