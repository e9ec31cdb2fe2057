//! The report for a terminal.

use anstyle::Style;
use itertools::Itertools;

use super::page::{Note, PagePart};
use crate::report::escape::readable;
use crate::report::style::paint;

pub fn render(page: &[PagePart]) -> String {
    let part = |part: &PagePart| match part {
        PagePart::Title { name, cases, .. } => format!("{}: {cases}\n", bold(name)),
        PagePart::Banner(title) => bold(title) + "\n",
        PagePart::Board(grid) | PagePart::Overall(grid) => grid.text(),
        PagePart::Table(heading, grid) => format!("{heading}:\n{}", grid.text()),
        PagePart::Paragraph(text, advice) => {
            format!("{} {advice}", readable(text)).trim_end().to_owned() + "\n"
        }
        PagePart::Notes(notes) | PagePart::Code(notes) => notes.iter().map(note).join("\n"),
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
