//! The Markdown of an answer on Code Golf Stack Exchange.

use std::cmp::Reverse;

use itertools::Itertools;

use super::explanation::{self, POST_WIDTH};
use super::markdown::{escape, fenced, inline_code};
use super::text::counted;
use crate::challenge::{Entry, Facts};
use crate::machine::Limits;
use crate::program::explain::Explanation;
use crate::program::{CompileError, Program};
use crate::value::Value;

/// The size of input, in characters, that shows the most and still fits the stack column.
const IDEAL_INPUT: usize = 9;
const CASES_TRIED: usize = 20;
/// In steps rather than seconds, so that the same entry always gives the same post.
const EXAMPLE_STEPS: u64 = 1_000_000;

/// `examples` are the inputs from which one is chosen for the explanation.
pub fn in_antgolf(
    program: &Program,
    facts: &Facts,
    examples: Vec<Vec<Value>>,
) -> Result<String, CompileError> {
    let (bytes, glyphs) = (program.bytes(), program.glyphs());
    let mut parts = vec![
        heading("Antgolf", bytes.len(), facts.penalty),
        fenced("text", &glyphs),
    ];
    parts.extend(argument_order(facts));
    if !bytes.is_empty() {
        let explanation = best_explanation(program, facts, examples)?;
        let table = explanation::render(&explanation, POST_WIDTH);
        parts.push("## Explanation\n".into());
        if explanation.has_run() {
            parts.push(
                "On the right is the stack after each step, the first time it runs.\n".into(),
            );
        }
        parts.push(fenced("text", table.trim_end_matches('\n')));
    }
    if !glyphs.is_ascii() {
        parts.push("Each glyph is one byte in Antgolf's code page. Hex dump:\n".into());
        parts.push(hex_dump(bytes));
    }
    Ok(parts.join("\n"))
}

pub fn in_other_language(language: &str, entry: &Entry) -> String {
    let facts = &entry.facts;
    // Leaderboard scripts take the language to end at the first comma.
    let mut title = escape(&language.replace(',', ""));
    if !facts.flags.is_empty() {
        title += &format!(" {}", inline_code(&facts.flags.join(" ")));
    }
    let is_plain = entry.extension.chars().all(|c| c.is_ascii_alphanumeric());
    let highlighting = match is_plain && !entry.extension.is_empty() {
        true => format!("lang-{}", entry.extension),
        false => "text".into(),
    };
    let code = |code: &str| fenced(&highlighting, &visible(code));
    let text = String::from_utf8_lossy(&entry.code);
    let mut parts = vec![
        heading(&title, entry.code.len(), facts.penalty),
        code(&text),
    ];
    parts.extend(argument_order(facts));
    for (place, extra) in [("before", &facts.header), ("after", &facts.footer)] {
        if let Some(extra) = extra {
            parts.push(format!("Run with this {place} it, not counted:\n"));
            parts.push(code(extra));
        }
    }
    // Stack Exchange shows a tab as spaces.
    if !text.is_ascii() || text.contains(|c: char| c.is_control() && c != '\n') {
        parts.push("Hex dump:\n".into());
        parts.push(hex_dump(&entry.code));
    }
    parts.join("\n")
}

/// Leaderboard scripts take the heading's last number as the score.
fn heading(title: &str, bytes: usize, penalty: usize) -> String {
    let score = counted(bytes + penalty, "byte", "bytes");
    match penalty {
        0 => format!("# {title}, {score}\n"),
        _ => format!("# {title}, {bytes} + {penalty} = {score}\n"),
    }
}

fn argument_order(facts: &Facts) -> Option<String> {
    let order = facts
        .arguments
        .as_ref()
        .filter(|order| !order.is_sorted())?;
    let order = order.iter().join(", ");
    Some(format!("Takes the inputs in the order {order}.\n"))
}

/// With the example that reaches the most steps, or with none if none ends soon.
fn best_explanation(
    program: &Program,
    facts: &Facts,
    mut examples: Vec<Vec<Value>>,
) -> Result<Explanation, CompileError> {
    let limits = Limits {
        steps: Some(EXAMPLE_STEPS),
        ..Limits::default()
    };
    let awkwardness = |inputs: &[Value]| match inputs {
        [Value::Int(number)] => number.abs_diff(5) as usize,
        _ => (inputs.iter().map(|input| input.abridged(99).len()))
            .sum::<usize>()
            .abs_diff(IDEAL_INPUT),
    };
    examples.sort_by_cached_key(|inputs| awkwardness(inputs));
    let unrun = || Explanation::of(program);
    let mut best = unrun()?;
    for mut inputs in examples.into_iter().take(CASES_TRIED) {
        if let Some(order) = &facts.arguments {
            let input = |place: &usize| inputs.get(place - 1).cloned();
            inputs = order.iter().filter_map(input).collect();
        }
        let mut tried = unrun()?;
        tried.run(&inputs, &limits);
        if !tried.error().is_some_and(|error| error.is_limit()) {
            best = std::cmp::min_by_key(best, tried, |each| Reverse(each.interest()));
        }
    }
    Ok(best)
}

/// One character for each that a post or a terminal would swallow; the hex dump has the truth.
fn visible(code: &str) -> String {
    let shown = |character: char| match character {
        '\n' | '\t' => character,
        '\0'..' ' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(character),
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    code.chars().map(shown).collect()
}

/// As `xxd` writes it, so that `xxd -r` gives the bytes back.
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
