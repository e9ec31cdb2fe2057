//! The report for a terminal.

use anstyle::Style;
use itertools::Itertools;

use super::page::{Note, Part};
use crate::report::text::{paint, readable};

pub fn render(page: &[Part]) -> String {
    let part = |part: &Part| match part {
        Part::Title { name, cases, .. } => format!("{}: {cases}\n", bold(name)),
        Part::Banner(title) => bold(title) + "\n",
        Part::Board(grid) | Part::Overall(grid) => grid.text(),
        Part::Table(heading, grid) => format!("{heading}:\n{}", grid.text()),
        Part::Paragraph(text, advice) => {
            format!("{} {advice}", readable(text)).trim_end().to_owned() + "\n"
        }
        Part::Notes(notes) | Part::Code(notes) => notes.iter().map(note).join("\n"),
    };
    page.iter().map(part).join("\n")
}

fn bold(text: &str) -> String {
    paint(Style::new().bold(), readable(text))
}

fn note(note: &Note) -> String {
    let (entry, explanation) = (bold(&note.entries), readable(&note.explanation));
    let remark = |remark: &String| format!("  note: {}\n", readable(remark));
    let remarks: String = note.remarks.iter().map(remark).collect();
    let more = match note.unshown {
        0 => String::new(),
        more => format!("  and {more} more, which --all-failures shows\n"),
    };
    format!("{entry} {explanation}\n{}{more}{remarks}", note.evidence)
}
