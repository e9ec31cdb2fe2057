//! Reading a table of test cases as a challenge posted it.
//!
//! The text becomes tidy `lines`; `detect` picks a layout, whose reader makes rows of text; `clean`
//! takes comments and wrappers off the cells; `typing` gives them values; and `doubts` looks over
//! the result. Whatever a step passes over or is unsure of goes into `notes`.

mod blocks;
mod case;
mod cell;
mod clean;
mod detect;
mod doubts;
mod error;
mod groups;
mod header;
mod join;
mod jsonl;
mod lines;
mod mask;
mod notes;
mod options;
mod picture;
mod rows;
mod separator;
mod split;
mod stacked;
mod typing;
mod words;

pub use case::{Answer, Case};
pub use error::{Error, excerpt, unknown};
use lines::Line;
use notes::Notes;
pub use notes::{Skipped, Warning};
pub use options::{Compare, Layout, Named, Options, Spaces};

#[derive(Clone, Debug)]
pub struct Table {
    pub layout: Layout,
    /// The comparison that the table itself calls for.
    pub compare: Compare,
    /// At least one.
    pub cases: Vec<Case>,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<Warning>,
}

/// A case as text. Cells written on one line are trimmed.
struct Row {
    line: usize,
    /// One for each input column or label.
    inputs: Vec<String>,
    output: String,
    /// The truthy or falsy heading that the row is under.
    group: Option<bool>,
    /// The header says that an output may list alternatives.
    offers_choice: bool,
}

impl Row {
    fn new(line: usize, inputs: Vec<String>, output: String) -> Self {
        Self {
            line,
            inputs,
            output,
            group: None,
            offers_choice: false,
        }
    }
}

impl Table {
    pub fn read(text: &str, options: &Options) -> Result<Self, Error> {
        let mut notes = Notes::new(options.layout.is_some());
        let lines = lines::numbered(text)?;
        let is_jsonl = |layout| layout == Layout::Jsonl;
        let (layout, cases) = if options.layout.map_or_else(|| jsonl::fits(&lines), is_jsonl) {
            (Layout::Jsonl, jsonl::read(&lines, &mut notes)?)
        } else {
            read_posted(lines, options, &mut notes)?
        };
        if cases.is_empty() {
            let name = layout.name();
            return Err(Error::new(format!(
                "no cases found in the `{name}` layout; --layout chooses another"
            )));
        }
        doubts::contradictions(&cases, &mut notes);
        let (skipped, warnings) = notes.finish();
        Ok(Self {
            layout,
            skipped,
            warnings,
            ..Self::from_cases(cases)
        })
    }

    /// A table of cases that are typed already, as those of JSON Lines are.
    pub fn from_cases(cases: Vec<Case>) -> Self {
        let mut answers = cases.iter().flat_map(|case| &case.answers);
        let is_truthy = answers.all(|answer: &Answer| answer.truth.is_some());
        Self {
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

fn read_posted(
    mut lines: Vec<Line>,
    options: &Options,
    notes: &mut Notes,
) -> Result<(Layout, Vec<Case>), Error> {
    lines::tidy(&mut lines, notes);
    let joined = join::long_values(&lines);
    let layout = match options.layout {
        Some(layout) => layout,
        None => detect::layout(&lines, &joined, notes)?,
    };
    let mut rows = match layout {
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
        "</pre>", "<br>", "**", "(empty)", "...", "≈", "−",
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
        ) {
            let text = pieces.concat();
            let layouts = Layout::VARIANTS.iter().map(|name| name.parse().ok());
            for layout in layouts.chain([None]) {
                let options = Options { layout, spaces, ..Options::default() };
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
