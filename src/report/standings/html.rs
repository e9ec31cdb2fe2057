//! The report as a web page: one file, with no script.

use itertools::Itertools;

use super::page::{LEGEND, Note, Part};
use crate::report::html::escape;
use crate::report::text::plain;

pub fn render(page: &[Part]) -> String {
    let titles = page.iter().filter_map(|part| match part {
        Part::Title { title, .. } => Some(escape(&title.text)),
        _ => None,
    });
    format!(
        include_str!("page.html"),
        title = titles.exactly_one().unwrap_or("Leaderboards".into()),
        style = include_str!("page.css"),
        body = page.iter().map(part).join("\n"),
    )
}

fn part(part: &Part) -> String {
    match part {
        Part::Title { title, cases, .. } => {
            format!(
                "<h1>{}</h1>\n<p>Checked on {cases}. {LEGEND}</p>",
                title.html()
            )
        }
        Part::Board(grid) => format!(r#"<div class="board">{}</div>"#, grid.html()),
        Part::Table(heading, grid) => format!("<h2>{heading}</h2>\n<div>{}</div>", grid.html()),
        Part::Paragraph(text, advice) => {
            let tags = ["<code>", "</code>"].into_iter().cycle();
            let tags = tags.take(advice.matches('`').count());
            let advice: String = advice.split('`').interleave(tags).collect();
            format!("<p>{} {advice}</p>", escape(text))
        }
        Part::Notes(notes) => format!(
            "<details>\n<summary>Failures and notes</summary>\n{}</details>",
            notes.iter().map(note).join("")
        ),
    }
}

fn note(note: &Note) -> String {
    let (entry, sentence) = (escape(&note.entries), escape(&note.sentence()));
    let mut html = format!("<p><b><bdi>{entry}</bdi></b> {sentence}</p>\n");
    if !note.evidence.is_empty() {
        let lines = plain(&note.evidence).lines().map(escape).join("\n");
        html += &format!("<pre>{lines}</pre>\n");
    }
    html
}
