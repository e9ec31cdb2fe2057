//! A search's findings, for a terminal.

use unicode_width::UnicodeWidthStr;

use super::{CheckedCases, words};
use crate::challenge::Challenge;
use crate::report::evidence;
use crate::report::style::pad;
use crate::report::text::{counted, printable};
use crate::search::{Find, KeyedFind, SearchOptions, SearchReport, Stop};
use crate::syntax::code_page::to_glyphs;

pub struct Findings {
    pub report: SearchReport,
    /// The length of the entry that was shortened.
    pub original: Option<usize>,
    options: SearchOptions,
    checked: CheckedCases,
    has_generator: bool,
    takes_input: bool,
}

impl Findings {
    /// `further` is how many cases beyond the table's were checked.
    pub fn new(
        challenge: &Challenge,
        report: SearchReport,
        options: SearchOptions,
        further: usize,
    ) -> Self {
        let mut cases = challenge.table.cases.iter();
        Self {
            report,
            original: None,
            options,
            checked: CheckedCases::new(challenge, further),
            has_generator: challenge.settings.generator.is_some(),
            takes_input: cases.any(|case| !case.arguments.is_empty()),
        }
    }

    pub fn json(&self) -> serde_json::Value {
        super::json(&self.report, &self.checked, self.original)
    }

    pub fn text(&self) -> String {
        let report = &self.report;
        let length = report.programs.first().map(|it| it.bytes.len());
        let mut lines = vec![match (self.original, length) {
            (_, None) if report.keyed.is_empty() => "Nothing found.".to_owned(),
            (_, None) => "Nothing found that passes as the table stands.".to_owned(),
            (None, Some(length)) => format!("{}:", counted(length, "byte", "bytes")),
            (Some(old), Some(new)) if new < old => {
                format!("{}, from {old}:", counted(new, "byte", "bytes"))
            }
            (Some(old), _) => format!(
                "Nothing shorter than {} found:",
                counted(old, "byte", "bytes")
            ),
        }];
        lines.extend(listing(&report.programs));
        for KeyedFind { calling, find } in &report.keyed {
            let size = counted(find.bytes.len(), "byte", "bytes");
            lines.push(match calling.calling(&self.options.calling) {
                keys if keys.is_empty() => {
                    format!("{size}, with its inputs as the table has them:")
                }
                keys => format!("{size}, with `{keys}` in its .toml:"),
            });
            lines.extend(listing(std::slice::from_ref(find)));
        }
        let shown = || {
            report
                .programs
                .iter()
                .chain(report.keyed.iter().map(|it| &it.find))
        };
        lines.extend(shown().next().map(|_| self.checked_on()));
        if let Some(bits) = report.evidence.filter(|_| shown().any(|it| it.may_be_luck)) {
            lines.push(format!(
                "About one program in {:.0} passes these cases by luck. Add cases, or give a passing entry with --against.",
                bits.round().exp2()
            ));
        }
        let could_vary = self.takes_input && !self.has_generator;
        if self.original.is_some() && self.checked.varied == 0 && could_vary {
            lines.push("No varied inputs were tried.".into());
        }
        if let Some(fit) = &report.table_only {
            let failing = match self.checked.varied {
                0 => "fails a random case",
                _ => "differs from the entry on a varied input, which may not be a valid one",
            };
            let size = counted(fit.len(), "byte", "bytes");
            lines.push(format!("At {size}, this fits the table but {failing}:"));
            lines.extend(listing(&[Find {
                bytes: fit.clone(),
                may_be_luck: false,
            }]));
            let evidence = report.difference.as_ref().map(evidence::render);
            lines.extend(evidence.map(|text| text.trim_end().to_owned()));
        }
        lines.extend(report.exhausted.map(|bytes| self.exhausted(bytes)));
        lines.extend(report.stop.map(|stop| match stop {
            Stop::Time => format!(
                "Stopped after {} s (--seconds).",
                self.options.time.as_secs_f64()
            ),
            Stop::Interrupt => "Stopped by Ctrl-C.".into(),
            Stop::Memory => "Stopped at the memory limit (--max-memory).".into(),
        }));
        lines.join("\n") + "\n"
    }

    fn checked_on(&self) -> String {
        let table = format!(
            "Checked on the table's {}",
            counted(self.checked.table, "case", "cases")
        );
        let advice = "a program may only fit the table, so read it before you trust it";
        match (self.checked.random, self.checked.varied) {
            (0, 0) if !self.takes_input => format!("{table}."),
            (0, 0) if self.has_generator => format!("{table} alone: {advice}."),
            (0, 0) => format!("{table}. With no generator {advice}."),
            (random, 0) => format!(
                "{table} and {}.",
                counted(random, "random case", "random cases")
            ),
            (_, varied) => format!(
                "{table}, and against the entry on {} varied from them.",
                counted(varied, "input", "inputs")
            ),
        }
    }

    fn exhausted(&self, bytes: usize) -> String {
        let SearchOptions {
            shard, alphabet, ..
        } = &self.options;
        let mut what = counted(bytes, "byte", "bytes");
        if alphabet.len() <= usize::from(u8::MAX) {
            what += " of the given glyphs";
        }
        if shard.count > 1 {
            what += &format!(" in shard {}/{}", shard.index + 1, shard.count);
        }
        let budget = self.report.budget;
        let (steps, kibibytes) = (budget.steps, budget.memory / 1024);
        format!(
            "Exhausted {what}, within {steps} steps and {kibibytes} KiB a case, without chance or recursion."
        )
    }
}

/// Glyphs and words side by side, or one above the other if they are long.
fn listing(finds: &[Find]) -> impl Iterator<Item = String> {
    const WIDEST: usize = 24;
    let glyphs = |find: &Find| printable(&to_glyphs(&find.bytes));
    let width = finds.iter().map(|find| glyphs(find).width()).max();
    finds.iter().map(move |find| {
        let words = match find.bytes.len() {
            0 => "(the empty program)".to_owned(),
            _ => words(&find.bytes),
        };
        let line = match width.unwrap_or(0) {
            0 => format!("  {words}"),
            width @ ..=WIDEST => format!("  {}  {words}", pad(&glyphs(find), width)),
            _ => format!("  {}\n    {words}", glyphs(find)),
        };
        match find.may_be_luck {
            true => format!(
                "{line}  ({}; may be luck)",
                counted(find.bytes.len(), "byte", "bytes")
            ),
            false => line,
        }
    })
}
