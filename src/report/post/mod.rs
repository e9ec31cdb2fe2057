//! Writes the Markdown of an answer on Code Golf Stack Exchange.
//!
//! A reader can always recover the scored bytes: code that copying could change gets a hex dump.

mod calling;
#[cfg(feature = "native")]
pub mod other_language;

use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

pub use calling::paragraph as calling;

use super::explanation;
use super::markdown::fenced;
use super::text::counted;
use crate::challenge::Facts;
use crate::program::explain::Explanation;
use crate::program::{Program, Spelling};

const WIDTH: usize = 80;

pub fn in_antgolf(
    program: &Program,
    facts: &Facts,
    explanation: &Explanation,
    link: Option<&str>,
) -> String {
    let (bytes, glyphs) = (program.bytes(), program.glyphs());
    let mut parts = vec![
        heading("Antgolf", bytes.len(), facts.penalty),
        fenced("text", &glyphs),
    ];
    parts.extend(link.map(|link| format!("[Try it online!](<{}>)\n", address(link))));
    parts.extend(calling::paragraph(facts));
    if !glyphs.is_ascii() {
        parts.push("Each glyph is one byte in Antgolf's code page.\n".into());
    }
    if is_changed_by_copying(program) {
        let remedy = "Copying may lose it, so here is a hex dump:";
        parts.push(format!("{}\n{remedy}\n", white_space(&glyphs)));
        parts.push(hex_dump(bytes));
    }
    if !bytes.is_empty() {
        parts.push("## Explanation\n".into());
        let steps = explanation::briefly(explanation, WIDTH);
        parts.push(fenced("text", steps.trim_end_matches('\n')));
    }
    parts.join("\n")
}

/// A page, a selection or an editor may drop white space at the end of a line, and around the code.
fn copied(code: &str) -> String {
    code.trim().lines().map(str::trim_end).join("\n")
}

fn is_changed_by_copying(program: &Program) -> bool {
    let copy = Program::compile(copied(&program.glyphs()), Spelling::Glyphs);
    !copy.is_ok_and(|copy| copy.tree() == program.tree() || copy.bytes() == program.bytes())
}

fn white_space(code: &str) -> &'static str {
    match code.chars().next_back() {
        Some(' ') => "The code ends in a space that matters.",
        Some('\n') => "The code ends in a newline that matters.",
        _ => "The white space at the edge of a line matters.",
    }
}

/// Escapes whatever could end the link early.
fn address(link: &str) -> impl std::fmt::Display {
    const UNSAFE: &AsciiSet = &CONTROLS.add(b' ').add(b'<').add(b'>').add(b'\\').add(b'`');
    utf8_percent_encode(link, UNSAFE)
}

/// Leaderboard scripts take the heading's last number as the score.
fn heading(title: &str, bytes: usize, penalty: usize) -> String {
    let score = counted(bytes + penalty, "byte", "bytes");
    match penalty {
        0 => format!("# {title}, {score}\n"),
        _ => format!("# {title}, {bytes} + {penalty} = {score}\n"),
    }
}

/// The format is that of `xxd`, so that `xxd -r` gives the bytes back.
fn hex_dump(bytes: &[u8]) -> String {
    let line = |(index, row): (usize, &[u8])| {
        let pair = |pair: &[u8]| pair.iter().map(|byte| format!("{byte:02x}")).join("");
        let shown = |&byte: &u8| match byte {
            b' '..=b'~' => char::from(byte),
            _ => '.',
        };
        let (hex, text) = (row.chunks(2).map(pair).join(" "), row.iter().map(shown));
        format!("{:08x}: {hex:39}  {}", index * 16, String::from_iter(text))
    };
    fenced("text", &bytes.chunks(16).enumerate().map(line).join("\n"))
}
