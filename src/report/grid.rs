//! A table of users' text, laid out for a terminal, Markdown or HTML.

use anstyle::{AnsiColor, Color, Style};
use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use unicode_width::UnicodeWidthStr;

use super::escape::{self, readable};
use super::style::paint;

/// One long name must not push every other row off the screen.
const MAX_PADDING: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
    /// A terminal shows this long and rare text on a line of its own.
    Below,
    /// As `Right`, but the heading is users' text.
    Named,
}

#[derive(Clone, Default)]
pub struct Cell {
    pub text: String,
    link: Option<String>,
    style: Style,
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::styled(text, Style::new())
    }
}

impl Cell {
    pub fn styled(text: String, style: Style) -> Self {
        let link = None;
        Self { text, link, style }
    }

    /// Only an http or https address becomes a link.
    pub fn linked(text: &str, address: Option<&str>) -> Self {
        /// What could end an address, or begin an entity, in Markdown or HTML.
        const UNSAFE: &AsciiSet = &CONTROLS
            .add(b' ')
            .add(b'"')
            .add(b'(')
            .add(b')')
            .add(b';')
            .add(b'<')
            .add(b'>')
            .add(b'\\')
            .add(b'`')
            .add(b'|');
        let is_web = |address: &&str| {
            let (scheme, _) = address.split_once("://").unwrap_or_default();
            ["http", "https"].contains(&scheme.to_ascii_lowercase().as_str())
        };
        let address = address.map(str::trim).filter(is_web);
        Self {
            link: address.map(|it| utf8_percent_encode(it, UNSAFE).to_string()),
            ..text.to_owned().into()
        }
    }

    pub fn markdown(&self) -> String {
        let text = escape::markdown(&self.text);
        match &self.link {
            Some(link) => format!("[{text}]({link})"),
            None => text,
        }
    }

    pub fn html(&self) -> String {
        let text = escape::html(&self.text);
        let class = match self.style.get_fg_color() {
            Some(Color::Ansi(AnsiColor::Green)) => Some("good"),
            Some(Color::Ansi(AnsiColor::Red)) => Some("bad"),
            colour => colour.map(|_| "unsure"),
        };
        match (&self.link, class) {
            (Some(link), _) => format!(r#"<a href="{}">{text}</a>"#, escape::html(link)),
            (None, Some(class)) => format!(r#"<span class="{class}">{text}</span>"#),
            (None, None) => text,
        }
    }
}

pub struct Grid {
    columns: Vec<(String, Align)>,
    rows: Vec<Vec<Cell>>,
}

impl Grid {
    /// A column with nothing in it is left out.
    pub fn new<const N: usize>(
        columns: [(&'static str, Align); N],
        rows: impl IntoIterator<Item = [Cell; N]>,
    ) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        let used: Vec<usize> = (0..N)
            .filter(|&at| rows.iter().any(|row| !row[at].text.is_empty()))
            .collect();
        let cut = |row: &[Cell; N]| used.iter().map(|&at| row[at].clone()).collect();
        Self {
            columns: used
                .iter()
                .map(|&at| (columns[at].0.into(), columns[at].1))
                .collect(),
            rows: rows.iter().map(cut).collect(),
        }
    }

    /// Adds a column with a number for each row, under a name that is users' text.
    pub fn add_column(&mut self, name: &str, cells: impl Iterator<Item = Cell>) {
        self.columns.push((readable(name), Align::Named));
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.push(cell);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// A row's link is written out at its end.
    pub fn text(&self) -> String {
        let widest = |at: usize| {
            let cells = self.rows.iter().map(|row| readable(&row[at].text).width());
            let widest = cells.fold(self.columns[at].0.width(), usize::max);
            widest.min(MAX_PADDING)
        };
        let widths = (0..self.columns.len()).map(widest).collect_vec();
        let lines = |row: &[Cell]| {
            let (mut line, mut below) = (Vec::new(), String::new());
            for ((cell, &width), (heading, align)) in row.iter().zip(&widths).zip(&self.columns) {
                let text = readable(&cell.text);
                let spaces = " ".repeat(width.saturating_sub(text.width()));
                let shown = paint(cell.style, &text);
                match align {
                    Align::Left => line.push(shown + &spaces),
                    Align::Right | Align::Named => line.push(spaces + &shown),
                    Align::Below if text.is_empty() => {}
                    Align::Below => below += &format!("\n{:8}{heading}: {shown}", ""),
                }
            }
            line.extend(row.iter().find_map(|cell| cell.link.clone()));
            line.join("  ").trim_end().to_owned() + &below
        };
        let heading = |(heading, align): &(String, Align)| match align {
            Align::Below => Cell::default(),
            _ => heading.clone().into(),
        };
        let mut headings = self.columns.iter().map(heading).collect_vec();
        let has_links = self.rows.iter().flatten().any(|it| it.link.is_some());
        if has_links {
            headings[0].link = Some("Post".into());
        }
        let rows = self.rows.iter().map(|row| lines(row) + "\n");
        paint(Style::new().bold(), lines(&headings)) + "\n" + &rows.collect::<String>()
    }

    pub fn markdown(&self) -> String {
        let mut headings = self.columns.iter().map(|it| escape::markdown(&it.0));
        let headings = headings.join(" | ");
        let rule = |(_, align): &(String, Align)| match align {
            Align::Right | Align::Named => "--:",
            Align::Left | Align::Below => "---",
        };
        let rules = self.columns.iter().map(rule).join(" | ");
        let rows = (self.rows.iter()).map(|row| row.iter().map(Cell::markdown).join(" | "));
        let lines = [headings, rules].into_iter().chain(rows);
        lines.map(|line| format!("| {line} |\n")).collect()
    }

    /// Each cell's class is its column's heading, so that a narrow screen can rearrange a row.
    pub fn html(&self) -> String {
        let line = |tag: &str, cells: Vec<String>| {
            let cell = |(content, (heading, align)): (String, &(String, Align))| {
                let class = heading.to_ascii_lowercase().replace(' ', "-");
                let attributes = match align {
                    Align::Named => {
                        let name = escape::html(heading);
                        format!(r#"class="named number" data-name="{name}""#)
                    }
                    Align::Right => format!(r#"class="{class} number""#),
                    Align::Left | Align::Below => format!(r#"class="{class}""#),
                };
                format!("<{tag} {attributes}>{content}</{tag}>")
            };
            format!(
                "<tr>{}</tr>\n",
                cells.into_iter().zip(&self.columns).map(cell).join("")
            )
        };
        let head = line(
            "th",
            self.columns.iter().map(|it| escape::html(&it.0)).collect(),
        );
        let row = |row: &Vec<Cell>| line("td", row.iter().map(Cell::html).collect());
        let body: String = self.rows.iter().map(row).collect();
        format!("<table>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table>")
    }
}
