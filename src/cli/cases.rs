//! `antgolf cases`, and the flags of every subcommand that reads a table.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::failure::{Failure, Outcome};
use crate::challenge::{self, Compare, Layout, Named, Options, Spaces};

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
        }
    }
}

fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::NAMES).try_map(|name| T::from_name(&name).ok_or("unknown name"))
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(tolerance) if tolerance.is_finite() && tolerance >= 0.0 => Ok(tolerance),
        _ => Err("expected a number from 0 up, such as 1e-6"),
    }
}

impl From<challenge::Error> for Failure {
    fn from(error: challenge::Error) -> Self {
        Self::usage(error)
    }
}

#[derive(clap::Args, Default)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    Err(Failure::usage("`cases` is not built yet"))
}
