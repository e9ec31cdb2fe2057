//! The flags and the progress bar of every subcommand that runs entries.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::error::CliResult;
use super::{interrupt, terminal};
use crate::challenge::languages::Languages;
use crate::challenge::{BrokenEntry, Challenge, Entry, HiddenTable, time_limit};
use crate::judge::{self, Batch, CaseLimits, Fit, Host};

#[derive(clap::Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct JudgeFlags {
    /// The time limit for one case [default: the challenge's, or 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Run other languages with your own rights: only for entries that you trust
    #[arg(long)]
    no_sandbox: bool,
    /// More languages [default: ~/.config/antgolf/languages.toml]
    #[arg(long, value_name = "FILE")]
    pub languages: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct HiddenFlags {
    /// Show the hidden cases that an entry fails: for the host's eyes only
    #[arg(long)]
    show_hidden: bool,
    /// Judge without the hidden cases, as one who does not have them must
    #[arg(long, conflicts_with = "show_hidden")]
    skip_hidden: bool,
}

impl HiddenFlags {
    pub fn load(&self, challenge: &Challenge) -> CliResult<Option<HiddenTable>> {
        match self.skip_hidden {
            true => Ok(None),
            false => Ok(challenge.hidden(self.show_hidden)?),
        }
    }
}

impl JudgeFlags {
    pub fn warn_about_hidden(&self, hidden: &HiddenTable) {
        let exposed = "with --no-sandbox, an entry can read the hidden table";
        let warnings = hidden.warnings.iter().map(String::as_str);
        for warning in warnings.chain(self.no_sandbox.then_some(exposed)) {
            terminal::warn(warning);
        }
    }

    pub fn languages(&self) -> CliResult<Languages> {
        Ok(Languages::load(self.languages.as_deref())?)
    }

    /// The sandbox hides the `private` paths, such as the table and the other entries.
    pub fn host<'a>(&self, private: impl IntoIterator<Item = &'a Path>) -> CliResult<Host> {
        Ok(Host::new(self.languages()?, !self.no_sandbox).hiding(private))
    }

    pub fn limits(&self, challenge: &Challenge, interrupt: &Arc<AtomicBool>) -> CaseLimits {
        let own = CaseLimits::of(&challenge.settings);
        CaseLimits {
            time: self.timeout.unwrap_or(own.time),
            interrupt: Some(Arc::clone(interrupt)),
            ..own
        }
    }

    /// Finds how each entry is called, in order. An unreadable entry gives `None`.
    pub fn fit(
        &self,
        challenge: Challenge,
        entries: Vec<Result<Entry, BrokenEntry>>,
    ) -> CliResult<Vec<Option<Fit>>> {
        let interrupt = interrupt::catch();
        let limits = self.limits(&challenge, &interrupt);
        let batch = Batch::new(challenge, entries, limits);
        let host = self.host(batch.files())?;
        let bar = progress_bar("Fitting", batch.entries.len());
        let fits = judge::fit_all(&batch, &host, || bar.inc(1));
        bar.finish_and_clear();
        interrupt::check(&interrupt)?;
        Ok(fits?)
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    time_limit(text.parse().unwrap_or(f64::NAN))
}

/// The bar is drawn on standard error, and only if that is a terminal.
pub fn progress_bar(verb: &'static str, entries: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:30} {pos} of {len} entries, {elapsed}");
    let bar = ProgressBar::new(entries as u64)
        .with_prefix(verb)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
