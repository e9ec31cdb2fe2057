//! Reads a table of test cases as a challenge posted it.
//!
//! `text` splits it into lines. Each generator in `propose` offers readings of them, `price` gives
//! every reading a price, and `choose` takes the cheapest. `cell` gives its cells their values.
//! `pipeline` runs those steps, and `warnings` words the doubts.
//!
//! Readings compete only by price, and a line that is part of no case is listed as skipped.

mod case;
mod cell;
mod choose;
mod excerpt;
mod first_case;
mod jsonl;
mod kinds;
mod notes;
mod options;
mod pipeline;
mod price;
mod propose;
mod reading;
mod tally;
mod text;
mod warnings;

pub use case::Case;
pub use cell::notation::plain_decimal;
pub use excerpt::Excerpt;
#[cfg(feature = "native")]
pub use jsonl::typed as value_of_json;
pub use notes::Warning;
#[cfg(feature = "native")]
pub use options::LineRange;
pub use options::{Compare, Kind, Layout, Named, Options, Spaces};

use crate::error::Error;
use choose::sections;
use notes::{Skip, SkippedLine};
use text::{Line, from_html, lines};
use warnings::Advisor;

#[derive(Clone, Debug)]
pub struct Table {
    pub kind: Kind,
    pub layout: Layout,
    /// The comparison that the table itself calls for.
    pub compare: Compare,
    /// There is always at least one case.
    pub cases: Vec<Case>,
    pub skipped: Vec<SkippedLine>,
    pub warnings: Vec<Warning>,
    /// Where the table is, if the text was a whole question.
    pub excerpt: Option<Excerpt>,
    /// The options that select this reading with no guess.
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub shape: Options,
    /// The options that select a second reading, if one is nearly as likely.
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub rival: Option<Options>,
}

impl Table {
    /// Reads a text that is all table.
    #[cfg(feature = "native")]
    pub fn read(text: &str, options: &Options) -> Result<Self, Error> {
        Self::of_table(lines_of(text, options)?, options)
    }

    /// Reads a table, or a whole question with one in it.
    pub fn find(text: &str, options: &Options) -> Result<Self, Error> {
        let lines = lines_of(text, options)?;
        let is_settled = options.is_stored
            || options.lines.is_some()
            || options.pattern.is_some()
            || options.kind() == Kind::Fixed;
        if is_settled || jsonl::fits(&lines) || !sections::is_question(&lines) {
            return Self::of_table(lines, options);
        }
        // A table of sentences looks like a question too, but leaves little prose unexplained.
        let (mut is_all, mut is_most) = (false, false);
        if let Ok(whole) = pipeline::run(lines.clone(), options)
            && !whole.is_guess
        {
            let is_prose = |it: &&SkippedLine| {
                matches!(it.why, Skip::Text | Skip::NoCase | Skip::OutsideFence)
            };
            let prose = whole.notes.skipped.iter().filter(is_prose).count();
            is_all = prose == 0 && (whole.notes.doubts.is_empty() || whole.layout.is_marked());
            is_most = whole.cases.len() > 2 * prose && !sections::sets_task(&lines);
        }
        if is_all || is_most && options.has_shape() {
            return Self::of_table(lines, options);
        }
        match Self::of_question(&lines, options) {
            Err(_) if is_most => Self::of_table(lines, options),
            found => found,
        }
    }

    /// Finds the table in a text that is known to be a question.
    #[cfg(feature = "native")]
    pub fn in_question(text: &str, options: &Options) -> Result<Self, Error> {
        Self::of_question(&lines_of(text, options)?, options)
    }

    fn of_question(lines: &[Line], options: &Options) -> Result<Self, Error> {
        let (excerpt, own) = Excerpt::find(lines, options)?;
        let mut table = Self::of_table(own, options)?;
        table.warnings.extend(excerpt.doubt.clone());
        table.excerpt = Some(excerpt);
        Ok(table)
    }

    fn of_table(lines: Vec<Line>, options: &Options) -> Result<Self, Error> {
        let advisor = Advisor::new(&lines, options);
        let mut parsed = pipeline::run(lines, options).map_err(|mut error| {
            error.message += advisor.sequence_hint();
            error
        })?;
        let (mut warnings, rival) = advisor.warnings(&parsed);
        warnings.sort_by_cached_key(|it| it.line);
        parsed.notes.skipped.sort_by_cached_key(|it| it.line);
        let mut shape = options.shape();
        shape.spaces = parsed.spaces;
        shape.layout =
            Some(parsed.layout).filter(|it| !matches!(it, Layout::Pattern | Layout::Plain));
        let mut answers = parsed.cases.iter().flat_map(|case| &case.answers);
        let compare = match answers.all(|answer| answer.truth.is_some()) {
            true => Compare::Truthy,
            false => Compare::Value,
        };
        Ok(Self {
            kind: options.kind(),
            layout: parsed.layout,
            compare,
            cases: parsed.cases,
            skipped: parsed.notes.skipped,
            warnings,
            excerpt: None,
            shape,
            rival,
        })
    }

    /// Picks a case to demonstrate a program on, avoiding edge cases and long inputs.
    pub fn typical_case(&self) -> Option<&Case> {
        const IDEAL_LENGTH: usize = 12;
        let oddness = |case: &&Case| match case.input.parse::<i64>() {
            Ok(number) => number.abs_diff(10),
            Err(_) => case.input.len().abs_diff(IDEAL_LENGTH) as u64,
        };
        self.cases.iter().min_by_key(oddness)
    }
}

/// Splits a text into lines. HTML is first turned into Markdown.
fn lines_of(text: &str, options: &Options) -> Result<Vec<Line>, Error> {
    let lines = lines::numbered(text)?;
    lines::bounded(match options.kind() {
        Kind::Fixed => lines,
        _ if from_html::is_html(&lines) => from_html::to_markdown(&lines),
        _ => from_html::with_fences(lines),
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
