//! Reading a table of test cases as a challenge posted it.
//!
//! The `text` becomes lines. Generators `propose` readings of them, one function gives each its
//! `price`, and the cheapest is chosen, in `choose`. `cell` says what is data in a cell and gives it
//! its value. `read` runs those steps, and `remedy` words the warnings, trying each option first.

mod case;
mod cell;
mod choose;
mod jsonl;
mod kinds;
mod notes;
mod options;
mod price;
mod propose;
mod read;
mod reading;
mod remedy;
mod tally;
mod text;

use crate::error::Error;
pub use case::{Answer, Case};
use cell::join;
pub use cell::notation::plain_decimal;
use choose::{blocks, question};
use itertools::Itertools;
pub use jsonl::typed as value_of_json;
use notes::Notes;
pub use notes::{Skipped, Warning};
pub use options::{Compare, Kind, Layout, LineRange, Named, Options, Spaces};
use read::Outcome;
use remedy::Trials;
use text::{Line, Place, html, lines, tidy};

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
    /// The options that select this reading with no guess.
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
        let is_settled = options.is_stored
            || options.lines.is_some()
            || options.pattern.is_some()
            || options.kind() == Kind::Fixed;
        if is_settled || jsonl::fits(&lines) || !blocks::is_question(&lines) {
            return Self::of_lines(lines, options);
        }
        // A table whose cases are sentences looks like a question too, but leaves little prose over.
        let whole = read::read(lines.clone(), options)
            .ok()
            .filter(|it| !it.is_guess);
        let is_prose =
            |it: &&Skipped| matches!(it.why, "text" | "fits no case" | "outside the code fence");
        let (is_all, is_most) = whole.map_or(
            (false, false),
            |Outcome {
                 layout,
                 cases,
                 notes,
                 ..
             }| {
                let prose = notes.skipped.iter().filter(is_prose).count();
                let is_clear = notes.doubts.is_empty() || layout.is_marked();
                (
                    prose == 0 && is_clear,
                    cases.len() > 2 * prose && !blocks::sets_task(&lines),
                )
            },
        );
        if is_all || is_most && options.has_shape() {
            return Self::of_lines(lines, options);
        }
        match Self::among(&lines, options) {
            Err(_) if is_most => Self::of_lines(lines, options),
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
        let (found, doubt) = question::find(&joined, options).ok_or(Error::new(
            "no cases found in this question; if it has some, show the first with --first-input and --first-output",
        ))?;
        let start = joined[found.start].index;
        let mut end = joined.get(found.end).map_or(lines.len(), |it| it.index);
        // A footnote may stand outside its block.
        let mut below = lines[end..].iter().take(4);
        if let Some((note, (mark, _))) = below.find_map(|it| Some((it, tidy::footnote(it)?)))
            && lines[start..end]
                .iter()
                .any(|it| it.trimmed().ends_with(mark))
        {
            end = note.index + 1;
        }
        let mut own = lines[start..end].to_vec();
        // Part of a fenced block needs no fence, but a table that leaves its block needs them all.
        if !tidied[start..end].iter().map(|it| it.place).all_equal() {
            let is_inside = |at: usize| tidied[at].place == Place::InsideFence;
            own.splice(..0, is_inside(start).then(|| own[0].with("```")));
            own.extend(is_inside(end - 1).then(|| lines[end - 1].with("```")));
        }
        lines::renumber(&mut own);
        let mut rest = Notes::default();
        for line in lines[..start].iter().chain(&lines[end..]) {
            rest.skip(line.number, line.text(), "rest of the question");
        }
        let excerpt = Excerpt {
            first: lines[start].number,
            last: lines[end - 1].number,
            text: lines::block(own.iter().map(Line::text), lines::margin(&own)) + "\n",
            doubt: doubt.map(|(at, doubt)| doubt.warning(&[joined[at].number])),
            rest: rest.skipped,
        };
        let mut table = Self::of_lines(own, options)?;
        table.warnings.extend(excerpt.doubt.clone());
        table.excerpt = Some(excerpt);
        Ok(table)
    }

    fn of_lines(lines: Vec<Line>, options: &Options) -> Result<Self, Error> {
        let trials = Trials::new(&lines, options);
        let mut outcome = read::read(lines, options).map_err(|mut error| {
            error.message += trials.as_sequence();
            error
        })?;
        let (mut warnings, rival) = trials.warnings(&outcome);
        warnings.sort_by_cached_key(|it| it.line);
        outcome.notes.skipped.sort_by_cached_key(|it| it.line);
        let mut shape = options.shape();
        shape.spaces = outcome.spaces;
        shape.layout =
            Some(outcome.layout).filter(|it| !matches!(it, Layout::Pattern | Layout::Plain));
        Ok(Self {
            kind: options.kind(),
            layout: outcome.layout,
            skipped: outcome.notes.skipped,
            warnings,
            shape,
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
