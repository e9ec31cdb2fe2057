//! The Markdown of an answer that is not in Antgolf.

use super::{calling, copied, heading, hex_dump, white_space};
use crate::challenge::Entry;
use crate::report::escape;
use crate::report::markdown::{fenced, inline_code};

pub fn markdown(language: &str, bytes: usize, entry: &Entry) -> String {
    let facts = &entry.facts;
    // Leaderboard scripts take the language to end at the first comma.
    let mut title = escape::markdown(&language.replace(',', ""));
    let flags = (!facts.flags.is_empty()).then(|| inline_code(&facts.flags.join(" ")));
    let flags_below = flags.clone().filter(|flags| flags.contains(','));
    if let Some(flags) = flags.filter(|_| flags_below.is_none()) {
        title += &format!(" {flags}");
    }
    let is_plain = entry.extension.chars().all(|c| c.is_ascii_alphanumeric());
    let highlighting = match is_plain && !entry.extension.is_empty() {
        true => format!("lang-{}", entry.extension),
        false => "text".into(),
    };
    let code = |code: &str| fenced(&highlighting, &visible(code));
    let text = String::from_utf8_lossy(&entry.code);
    let mut parts = vec![heading(&title, bytes, facts.penalty), code(&text)];
    let is_fragile = copied(&text) != text;
    if is_fragile {
        let remedy = "Copying may lose it, so use the hex dump below.";
        parts.push(format!("{}\n{remedy}\n", white_space(&text)));
    }
    parts.extend(flags_below.map(|flags| format!("Run with {flags}.\n")));
    parts.extend(calling::paragraph(facts));
    for (place, extra) in [("before", &facts.header), ("after", &facts.footer)] {
        if let Some(extra) = extra {
            parts.push(format!("Run with this {place} it, not counted:\n"));
            parts.push(code(extra));
        }
    }
    // Stack Exchange shows a tab as spaces.
    if is_fragile || !text.is_ascii() || text.contains(|c: char| c.is_control() && c != '\n') {
        parts.push("Hex dump:\n".into());
        parts.push(hex_dump(&entry.code));
    }
    parts.join("\n")
}

/// Shows a symbol for each control character. The hex dump has the real bytes.
fn visible(code: &str) -> String {
    let shown = |character: char| match character {
        '\n' | '\t' => character,
        '\0'..' ' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(character),
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    code.chars().map(shown).collect()
}
