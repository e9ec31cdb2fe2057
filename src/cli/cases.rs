//! `antgolf cases`, and the flags of every subcommand that reads a table.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::failure::{Failure, Outcome};
use super::terminal;
use crate::challenge::{Challenge, file};
use crate::report::text::{counted, pad, paint, printable};
use crate::table::{self, Case, Compare, Layout, Named, Options, Spaces, Table};

#[derive(clap::Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct TableFlags {
    /// The table's shape [default: whichever fits the whole table]
    #[arg(long, value_name = "NAME", value_parser = named::<Layout>(), help_heading = HEADING)]
    layout: Option<Layout>,
    /// Take each input cell as plain text
    #[arg(long, conflicts_with = "spaces", help_heading = HEADING)]
    text: bool,
    /// Split each input cell at spaces, into several inputs or one list
    #[arg(long, value_name = "INTO", value_parser = named::<Spaces>(), help_heading = HEADING)]
    spaces: Option<Spaces>,
    /// When an output passes [default: value, or truthy for a truthy/falsy table]
    #[arg(long, value_name = "MODE", value_parser = named::<Compare>(), help_heading = HEADING)]
    compare: Option<Compare>,
    /// How far a number may be from the expected one
    #[arg(long, value_name = "AMOUNT", value_parser = tolerance, help_heading = HEADING)]
    tolerance: Option<f64>,
    /// The same, as a share of the expected number's size
    #[arg(long, value_name = "SHARE", value_parser = tolerance, help_heading = HEADING)]
    relative_tolerance: Option<f64>,
}

const HEADING: &str = "Table options";

impl TableFlags {
    pub fn options(&self) -> Options {
        Options {
            layout: self.layout,
            text: self.text,
            spaces: self.spaces,
            compare: self.compare,
            tolerance: self.tolerance,
            relative_tolerance: self.relative_tolerance,
        }
    }
}

fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| T::from_name(&name))
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(tolerance) if tolerance.is_finite() && tolerance >= 0.0 => Ok(tolerance),
        _ => Err("expected a number from 0 up, such as 1e-6"),
    }
}

impl From<table::Error> for Failure {
    fn from(error: table::Error) -> Self {
        Self::usage(error)
    }
}

/// Show how a table of test cases is read
///
/// Lists each case with its inputs and output as values, every line that was skipped, and anything
/// doubtful.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  antgolf cases golf/ant-cube")]
pub struct Args {
    /// A table's file, a challenge folder, or - for standard input
    table: PathBuf,
    /// Print the reading as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: TableFlags,
}

pub fn run(args: Args) -> Outcome {
    let options = args.flags.options();
    let (table, compare) = if args.table == Path::new("-") {
        let table = Table::read(&pasted()?, &options)?;
        let compare = options.compare.unwrap_or(table.compare);
        (table, compare)
    } else {
        let challenge = Challenge::load(&args.table, &options)?;
        (challenge.table, challenge.compare)
    };
    if args.json {
        terminal::print_json(&json!({
            "layout": table.layout,
            "compare": compare,
            "cases": table.cases,
            "skipped": table.skipped,
            "warnings": table.warnings,
        }))?;
    } else {
        terminal::print(format!(
            "{}\n\n{}",
            summary(&table, compare),
            listing(&table)
        ))?;
        warn(&table);
    }
    Ok(ExitCode::SUCCESS)
}

/// The table on standard input.
pub fn pasted() -> Result<String, Failure> {
    if io::stdin().is_terminal() {
        terminal::note("Paste the table, then press Ctrl-D on an empty line.");
    }
    Ok(file::decode(&file::read_bounded(io::stdin())?)?)
}

pub fn summary(table: &Table, compare: Compare) -> String {
    let cases = counted(table.cases.len(), "case", "cases");
    let (layout, compare) = (table.layout.name(), compare.name());
    format!("{cases} (layout: {layout}, compare: {compare})")
}

pub fn warn(table: &Table) {
    for warning in &table.warnings {
        terminal::note(format!("Warning: {warning}"));
    }
}

/// The cases and the skipped lines, in the table's order.
fn listing(table: &Table) -> String {
    /// One long input does not push every output off the screen.
    const WIDEST: usize = 40;
    let inputs = |case: &Case| match &case.arguments[..] {
        [] => "(none)".to_owned(),
        arguments => printable(&arguments.join(", ")),
    };
    let widths = table.cases.iter().map(|case| inputs(case).width());
    let width = widths.filter(|&width| width <= WIDEST).max().unwrap_or(0);
    let row = |input: &str, output: &str| format!("{}  {output}", pad(input, width.max(6)));
    let cases = table.cases.iter();
    let cases = cases.map(|case| (case.line, row(&inputs(case), &outputs(case))));
    let skipped = table.skipped.iter().map(|skipped| {
        let text = format!("skipped ({}): {}", skipped.why, printable(&skipped.text));
        (skipped.line, paint(AnsiColor::Yellow.on_default(), text))
    });
    let heading = format!("line  {}", row("inputs", "output"));
    let lines = cases.merge_by(skipped, |a, b| a.0 <= b.0);
    let lines: String = lines
        .map(|(line, text)| format!("{line:>4}  {text}\n"))
        .collect();
    format!(
        "{}\n{lines}{}",
        paint(Style::new().bold(), heading),
        hint(table)
    )
}

fn outputs(case: &Case) -> String {
    let mut shown = case
        .expected()
        .into_iter()
        .map(|expected| match expected.truth {
            Some(true) => "truthy".to_owned(),
            Some(false) => "falsy".to_owned(),
            None => printable(&expected.value.literal()),
        });
    shown.join(" or ")
}

/// Numbers with spaces between are one text unless the user says otherwise.
fn hint(table: &Table) -> &'static str {
    let is_spaced_numbers = |case: &Case| {
        let mut words = case.input.split_whitespace();
        let is_one_text = matches!(&case.arguments[..], [only] if only.starts_with('"'));
        is_one_text && case.input.contains(' ') && words.all(|word| word.parse::<f64>().is_ok())
    };
    if table.cases.iter().any(is_spaced_numbers) {
        "\nNumbers with spaces between are one text; --spaces args or --spaces list splits them.\n"
    } else {
        ""
    }
}
