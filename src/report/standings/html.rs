//! The report as a web page: one file, with no script.

use itertools::Itertools;

use super::page::{Note, PagePart};
use crate::report::escape::html as escape;
use crate::report::style::plain;

pub fn render(page: &[PagePart]) -> String {
    let titles = page
        .iter()
        .enumerate()
        .filter_map(|(place, part)| match part {
            PagePart::Title { title, .. } => Some((place, escape(&title.text))),
            _ => None,
        });
    let link = |(place, title)| format!(r##"<a href="#board-{place}">{title}</a>"##);
    let (title, links) = match page {
        [PagePart::Banner(title), ..] => (escape(title), Some(titles.map(link).join("\n"))),
        _ => {
            let title = titles.exactly_one().map(|(_, title)| title);
            (title.unwrap_or("Leaderboards".into()), None)
        }
    };
    let mut parts = page
        .iter()
        .enumerate()
        .map(|(place, it)| part(it, place, links.as_deref()));
    format!(
        include_str!("page.html"),
        title = title,
        style = include_str!("page.css"),
        body = parts.join("\n"),
    )
}

/// Only a contest has `links`. Its boards stand under its banner, so their headings are smaller.
fn part(part: &PagePart, place: usize, links: Option<&str>) -> String {
    let folded = |summary: &str, notes: &[Note]| {
        let notes = notes.iter().map(note).join("");
        format!("<details>\n<summary>{summary}</summary>\n{notes}</details>")
    };
    match part {
        PagePart::Banner(title) => {
            let (title, links) = (escape(title), links.unwrap_or_default());
            format!("<h1>{title}</h1>\n<nav>\n{links}\n</nav>")
        }
        PagePart::Title {
            title,
            cases,
            legend,
            ..
        } => {
            let heading = match links {
                Some(_) => format!(r#"<h2 id="board-{place}">{}</h2>"#, title.html()),
                None => format!("<h1>{}</h1>", title.html()),
            };
            format!("{heading}\n<p>Checked on {cases}. {legend}</p>")
        }
        PagePart::Overall(grid) => format!(r#"<div class="overall">{}</div>"#, grid.html()),
        PagePart::Board(grid) => format!(r#"<div class="board">{}</div>"#, grid.html()),
        PagePart::Table(heading, grid) => {
            let tag = if links.is_some() { "h3" } else { "h2" };
            format!("<{tag}>{heading}</{tag}>\n<div>{}</div>", grid.html())
        }
        PagePart::Paragraph(text, advice) => {
            let tags = ["<code>", "</code>"].into_iter().cycle();
            let tags = tags.take(advice.matches('`').count());
            let advice: String = advice.split('`').interleave(tags).collect();
            format!("<p>{} {advice}</p>", escape(text))
        }
        PagePart::Notes(notes) => folded("Failures and notes", notes),
        PagePart::Code(notes) => folded("Code", notes),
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
