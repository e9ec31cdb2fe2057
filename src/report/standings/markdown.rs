//! The report for a post.

use itertools::Itertools;

use super::page::{Note, Part};
use crate::report::markdown::{escape, fenced};
use crate::report::text::plain;

pub fn render(page: &[Part]) -> String {
    let part = |part: &Part| match part {
        Part::Banner(title) => format!("# {}\n", escape(title)),
        Part::Title {
            title,
            cases,
            legend,
            ..
        } => {
            format!("## {}\n\nChecked on {cases}. {legend}\n", title.markdown())
        }
        Part::Board(grid) | Part::Overall(grid) => grid.markdown(),
        Part::Table(heading, grid) => format!("### {heading}\n\n{}", grid.markdown()),
        Part::Paragraph(text, advice) => {
            format!("{} {advice}", escape(text)).trim_end().to_owned() + "\n"
        }
        Part::Notes(notes) => format!("### Notes\n\n{}", notes.iter().map(note).join("")),
        Part::Code(notes) => format!("### Code\n\n{}", notes.iter().map(note).join("")),
    };
    page.iter().map(part).join("\n")
}

fn note(note: &Note) -> String {
    let (entry, sentence) = (escape(&note.entries), escape(&note.sentence()));
    let mut item = format!("- **{entry}** {sentence}\n");
    if !note.evidence.is_empty() {
        let block = fenced("text", plain(&note.evidence).trim_end());
        item += &format!("\n  {}\n\n", block.lines().join("\n  "));
    }
    item
}
