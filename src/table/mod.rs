//! Reading a table of test cases as a challenge posted it.
//!
//! The text becomes `tidy` lines. The user's `pattern`, or the layout that `detect` picks, makes rows
//! of text; `clean` takes comments and wrappers off the cells; `typing` gives them values; and
//! `doubts` looks over the result.
//! Whatever a step passes over or is unsure of goes into `notes`.

mod advice;
mod asides;
mod blocks;
mod case;
mod cell;
mod clean;
mod columns;
mod csv;
mod detect;
mod doubts;
mod error;
mod groups;
mod header;
mod join;
mod jsonl;
mod kinds;
mod lines;
mod mask;
mod names;
mod notation;
mod notes;
mod options;
mod pattern;
mod patterned;
mod picture;
mod respelled;
mod row;
mod rows;
mod separator;
mod split;
mod stacked;
mod tidy;
mod typing;
mod words;

pub use case::{Answer, Case};
pub use error::{Error, excerpt, unknown};
use lines::Line;
pub use notation::plain_decimal;
use notes::Notes;
pub use notes::{Skipped, Warning};
pub use options::{Compare, Kind, Layout, LineRange, Named, Options, Spaces};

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
}

impl Table {
    pub fn read(text: &str, options: &Options) -> Result<Self, Error> {
        if let Some(message) = options.contradiction() {
            return Err(Error::new(message));
        }
        let mut notes = Notes::new(options.given_layout().is_some());
        let mut lines = lines::numbered(text)?;
        lines.retain(|line| {
            let is_chosen = options.lines.is_none_or(|it| it.contains(line.number));
            if !is_chosen {
                notes.skip(line, "outside the chosen lines");
            }
            is_chosen
        });
        let kind = options.kind();
        let is_list = kind != Kind::Cases && !kinds::is_table(&lines, options);
        if is_list && kind != Kind::Fixed {
            tidy::tidy(&mut lines, &mut notes);
        }
        let (layout, mut cases) = match kind {
            Kind::Fixed => (None, kinds::fixed(&lines)?),
            Kind::Sequence if is_list => (None, kinds::terms(&lines, options, &mut notes)?),
            Kind::Random if is_list => (None, kinds::outcomes(&lines, options, &mut notes)),
            _ => {
                let (layout, cases) = read_cases(lines, options, &mut notes)?;
                (Some(layout), cases)
            }
        };
        if cases.is_empty() {
            return Err(Error::new(match layout {
                Some(layout) => format!(
                    "no cases found in the `{}` layout; choose another --layout, or give the shape with --pattern",
                    layout.name()
                ),
                None => "no cases: the table is empty".to_owned(),
            }));
        }
        match kind {
            Kind::Sequence => kinds::number_terms(&mut cases)?,
            Kind::Random => cases = kinds::merge_outcomes(cases)?,
            Kind::Cases | Kind::Fixed => doubts::contradictions(&cases, &mut notes),
        }
        if kind != Kind::Fixed {
            doubts::lax_comparison(&cases, options, &mut notes);
        }
        let (skipped, warnings) = notes.finish();
        Ok(Self {
            kind,
            layout: layout.unwrap_or(Layout::Plain),
            skipped,
            warnings,
            ..Self::from_cases(cases)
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
        }
    }
}

fn read_cases(
    mut lines: Vec<Line>,
    options: &Options,
    notes: &mut Notes,
) -> Result<(Layout, Vec<Case>), Error> {
    let given = options.given_layout();
    if given.map_or_else(|| jsonl::fits(&lines), |layout| layout == Layout::Jsonl) {
        return Ok((Layout::Jsonl, jsonl::read(&lines, notes)?));
    }
    tidy::tidy(&mut lines, notes);
    if given != Some(Layout::Pattern) {
        asides::drop_footnotes(&mut lines, notes);
    }
    if given != Some(Layout::Arrow) {
        asides::drop_unlike_header(&mut lines, notes);
    }
    let joined = join::long_values(&lines);
    let layout = match given {
        Some(layout) => layout,
        None => detect::layout(&lines, &joined, notes)?,
    };
    let mut rows = match layout {
        Layout::Pattern => patterned::read(&lines, options, notes)?,
        Layout::Plain => {
            return Err(Error::new(
                "the `plain` layout has no inputs, so it needs a --kind",
            ));
        }
        Layout::Csv => csv::read(&lines, notes)?,
        Layout::Blocks => blocks::read(&lines, notes)?,
        Layout::Groups => groups::read(&joined, notes),
        Layout::Alternating => stacked::read_alternating(&joined, notes)?,
        Layout::Transcript => stacked::read_transcript(&lines, notes),
        _ => rows::read(&joined, layout, notes),
    };
    clean::rows(&mut rows, layout, options, notes);
    let cases = typing::cases(&rows, options, notes);
    doubts::leftovers(&cases, layout, notes);
    if matches!(layout, Layout::Columns | Layout::Tab | Layout::Markdown) {
        doubts::pictures_in_columns(&cases, notes);
    }
    doubts::crowded_outputs(&cases, notes);
    doubts::odd_cells(&cases, options, notes);
    Ok((layout, cases))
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
                let options = Options { layout, spaces, pattern, kind: Some(kind), ..Options::default() };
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
