//! `antgolf cases`, and the flags of every subcommand that reads a table.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use serde_json::json;

use super::error::{CliResult, ExitResult};
use super::terminal;
use crate::challenge::{Challenge, file};
use crate::report::case_list::listing;
use crate::report::reading::summary;
use crate::table::{Compare, Kind, Layout, LineRange, Named, Options, Spaces, Table};

#[derive(clap::Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct TableFlags {
    /// What the challenge asks for [default: cases]
    #[arg(long, value_name = "NAME", value_parser = named::<Kind>(), help_heading = HEADING)]
    kind: Option<Kind>,
    /// The table's shape [default: whichever fits the whole table]
    #[arg(long, value_name = "NAME", value_parser = named::<Layout>(), help_heading = HEADING)]
    layout: Option<Layout>,
    /// The table's shape as one case with holes, such as '{input} -> {output}'
    ///
    /// {_} is left out, {input...} and {output...} may take several lines, and \n is a line break.
    #[arg(long, value_name = "CASE", conflicts_with = "layout", allow_hyphen_values = true, help_heading = HEADING)]
    pattern: Option<String>,
    /// The first case's input, copied from the table, to settle a shape that is misread
    #[arg(long, value_name = "TEXT", requires = "first_output", allow_hyphen_values = true, help_heading = HEADING)]
    first_input: Option<String>,
    /// The first case's output, copied likewise
    #[arg(long, value_name = "TEXT", requires = "first_input", allow_hyphen_values = true, help_heading = HEADING)]
    first_output: Option<String>,
    /// Read only these lines of the table, such as 3-10
    #[arg(long, value_name = "RANGE", value_parser = line_range, allow_hyphen_values = true, help_heading = HEADING)]
    lines: Option<LineRange>,
    /// What stands between the alternatives of an output, such as ', '
    #[arg(long, value_name = "TEXT", help_heading = HEADING)]
    alternatives: Option<String>,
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
    /// Let each long decimal be off by a unit in its last place, within any tolerance
    #[arg(long, help_heading = HEADING)]
    rounded: bool,
}

const HEADING: &str = "Table options";

impl TableFlags {
    pub fn options(&self) -> Options {
        Options {
            kind: self.kind,
            lines: self.lines,
            pattern: self.pattern.clone(),
            first_input: self.first_input.clone(),
            first_output: self.first_output.clone(),
            alternatives: self.alternatives.clone(),
            layout: self.layout,
            text: self.text,
            spaces: self.spaces,
            compare: self.compare,
            tolerance: self.tolerance,
            relative_tolerance: self.relative_tolerance,
            rounded: self.rounded,
            is_stored: false,
        }
    }
}

fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| T::from_name(&name))
}

fn line_range(text: &str) -> Result<LineRange, &'static str> {
    text.to_owned().try_into()
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(tolerance) if tolerance.is_finite() && tolerance >= 0.0 => Ok(tolerance),
        _ => Err("expected a number from 0 up, such as 1e-6"),
    }
}

/// Show how a table of test cases is read
///
/// Lists each case with its inputs and output as values, every line that was skipped, and anything
/// doubtful.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  antgolf cases golf/ant-cube")]
pub struct Args {
    /// A table's or a whole question's file, a challenge folder, or - for standard input
    table: PathBuf,
    /// Print the reading as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: TableFlags,
}

pub fn run(args: Args) -> ExitResult {
    let options = args.flags.options();
    let (table, compare) = if args.table == Path::new("-") {
        let table = Table::find(&pasted()?, &options)?;
        let compare = options.compare.unwrap_or(table.compare);
        (table, compare)
    } else {
        let challenge = Challenge::load(&args.table, &options)?;
        (challenge.table, challenge.compare)
    };
    if args.json {
        let rest = table.excerpt.iter().flat_map(|it| &it.rest);
        let skipped = table.skipped.iter().merge_by(rest, |a, b| a.line <= b.line);
        let mut reading = json!({
            "layout": table.layout,
            "compare": compare,
            "cases": table.cases,
            "skipped": skipped.collect_vec(),
            "warnings": table.warnings,
        });
        if table.kind != Kind::Cases {
            reading["kind"] = json!(table.kind);
        }
        if let Some(excerpt) = &table.excerpt {
            reading["lines"] = json!([excerpt.first, excerpt.last]);
        }
        terminal::print_json(&reading)?;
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

/// Reads a table from standard input.
pub fn pasted() -> CliResult<String> {
    if io::stdin().is_terminal() {
        terminal::note("Paste the table, then press Ctrl-D on an empty line.");
    }
    Ok(file::decode(&file::read_bounded(io::stdin())?)?)
}

pub fn warn(table: &Table) {
    for warning in &table.warnings {
        terminal::warn(warning);
    }
}
