//! The report for a post.

use itertools::Itertools;

use super::page::{LEGEND, Note, Part};
use crate::report::markdown::{escape, fenced};
use crate::report::text::plain;

pub fn render(page: &[Part]) -> String {
    let part = |part: &Part| match part {
        Part::Title { title, cases, .. } => {
            format!("## {}\n\nChecked on {cases}. {LEGEND}\n", title.markdown())
        }
        Part::Board(grid) => grid.markdown(),
        Part::Table(heading, grid) => format!("### {heading}\n\n{}", grid.markdown()),
        Part::Paragraph(text, advice) => {
            format!("{} {advice}", escape(text)).trim_end().to_owned() + "\n"
        }
        Part::Notes(notes) => format!("### Notes\n\n{}", notes.iter().map(note).join("")),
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
