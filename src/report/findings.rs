//! What a search found, what that was checked on, and what was ruled out.

use itertools::Itertools;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::evidence;
use super::text::{counted, pad, printable};
use crate::challenge::Challenge;
use crate::program::{Program, Spelling};
use crate::search::{Options, Report, Stop};
use crate::syntax::code_page::to_glyphs;

/// How many cases of each kind every program has passed.
pub struct Checked {
    table: usize,
    random: usize,
    /// Inputs like the table's, on which it printed what the entry does.
    pub varied: usize,
    has_generator: bool,
    takes_input: bool,
}

impl Checked {
    pub fn new(challenge: &Challenge, random: usize) -> Self {
        Self {
            table: challenge.table.cases.len(),
            random,
            varied: 0,
            has_generator: challenge.settings.generator.is_some(),
            takes_input: (challenge.table.cases.iter()).any(|case| !case.arguments.is_empty()),
        }
    }

    fn text(&self) -> String {
        let table = format!(
            "Checked on the table's {}",
            counted(self.table, "case", "cases")
        );
        let advice = "a program may only fit the table, so read it before you trust it";
        match (self.random, self.varied) {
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
}

pub struct Findings {
    pub report: Report,
    pub options: Options,
    pub checked: Checked,
    /// The length of the entry that was shortened.
    pub original: Option<usize>,
}

impl Findings {
    pub fn text(&self) -> String {
        let report = &self.report;
        let length = report.programs.first().map(Vec::len);
        let mut lines = vec![match (self.original, length) {
            (_, None) => "Nothing found.".to_owned(),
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
        lines.extend(length.map(|_| self.checked.text()));
        let Checked {
            varied,
            has_generator,
            takes_input,
            ..
        } = self.checked;
        if self.original.is_some() && varied == 0 && takes_input && !has_generator {
            lines.push("No varied inputs were tried.".into());
        }
        if let Some(fit) = &report.table_only {
            let failing = match self.checked.varied {
                0 => "fails a random case",
                _ => "differs from the entry on a varied input, which may not be a valid one",
            };
            let size = counted(fit.len(), "byte", "bytes");
            lines.push(format!("At {size}, this fits the table but {failing}:"));
            lines.extend(listing(std::slice::from_ref(fit)));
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

    fn exhausted(&self, bytes: usize) -> String {
        let Options {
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

    pub fn json(&self) -> serde_json::Value {
        let Self {
            report, checked, ..
        } = self;
        let program = |bytes: &Vec<u8>| json!({"glyphs": to_glyphs(bytes), "words": words(bytes), "bytes": bytes.len()});
        let mut json = json!({
            "programs": report.programs.iter().map(program).collect_vec(),
            "exhausted_bytes": report.exhausted,
            "budget": {"steps": report.budget.steps, "memory": report.budget.memory},
            "checked": {"table": checked.table, "random": checked.random, "varied": checked.varied},
            "stopped": report.stop.map(|stop| match stop {
                Stop::Time => "time",
                Stop::Interrupt => "interrupt",
                Stop::Memory => "memory",
            }),
            "tried": report.tried,
            "seconds": report.elapsed.as_millis() as f64 / 1000.0,
        });
        if let Some(original) = self.original {
            json["original_bytes"] = json!(original);
            json["table_only"] = json!(report.table_only.as_ref().map(program));
            json["difference"] = json!(report.difference);
        }
        json
    }
}

/// Glyphs and words side by side, or one above the other if they are long.
fn listing(programs: &[Vec<u8>]) -> impl Iterator<Item = String> {
    const WIDEST: usize = 24;
    let glyphs = |bytes: &Vec<u8>| printable(&to_glyphs(bytes));
    let width = programs.iter().map(|bytes| glyphs(bytes).width()).max();
    programs.iter().map(move |bytes| match width.unwrap_or(0) {
        0 => "  (the empty program)".to_owned(),
        width @ ..=WIDEST => format!("  {}  {}", pad(&glyphs(bytes), width), words(bytes)),
        _ => format!("  {}\n    {}", glyphs(bytes), words(bytes)),
    })
}

fn words(bytes: &[u8]) -> String {
    Program::compile(bytes, Spelling::Bytes).map_or_else(|_| String::new(), |p| p.words())
}
