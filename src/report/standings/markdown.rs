//! The report for a post.

use itertools::Itertools;

use super::page::{Note, PagePart};
use crate::report::escape::markdown as escape;
use crate::report::markdown::fenced;
use crate::report::style::plain;

pub fn render(page: &[PagePart]) -> String {
    let part = |part: &PagePart| match part {
        PagePart::Banner(title) => format!("# {}\n", escape(title)),
        PagePart::Title {
            title,
            cases,
            legend,
            ..
        } => {
            format!("## {}\n\nChecked on {cases}. {legend}\n", title.markdown())
        }
        PagePart::Board(grid) | PagePart::Overall(grid) => grid.markdown(),
        PagePart::Table(heading, grid) => format!("### {heading}\n\n{}", grid.markdown()),
        PagePart::Paragraph(text, advice) => {
            format!("{} {advice}", escape(text)).trim_end().to_owned() + "\n"
        }
        PagePart::Notes(notes) => format!("### Notes\n\n{}", notes.iter().map(note).join("")),
        PagePart::Code(notes) => format!("### Code\n\n{}", notes.iter().map(note).join("")),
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
