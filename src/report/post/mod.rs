//! The Markdown of an answer on Code Golf Stack Exchange.

mod calling;
mod shell;

use std::cmp::Reverse;

use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::explanation;
use super::markdown::{escape, fenced, inline_code};
use super::text::counted;
use crate::challenge::{Entry, Facts};
use crate::machine::Limits;
use crate::program::explain::Explanation;
use crate::program::{CompileError, Program, Spelling, editor};
use crate::table::Case;
use crate::value::Value;

const WIDTH: usize = 80;
/// In characters: the most that the site is sure to take.
const LONGEST: usize = 30_000;
/// The size of input, in characters, that shows the most and still fits the stack column.
const IDEAL_INPUT: usize = 9;
const CASES_TRIED: usize = 20;
/// In steps rather than seconds, so that the same entry always gives the same post.
const EXAMPLE_STEPS: u64 = 1_000_000;

/// An Antgolf program that is to be posted.
pub struct Answer<'a> {
    pub program: &'a Program,
    pub facts: &'a Facts,
    pub cases: &'a [Case],
    /// The case to run and explain; by default a short one that reaches the most steps.
    pub example: Option<&'a Case>,
    /// Where a reader can run it.
    pub link: Option<&'a str>,
}

pub fn in_antgolf(answer: &Answer) -> Result<String, CompileError> {
    let Answer { program, facts, .. } = *answer;
    let (bytes, glyphs) = (program.bytes(), program.glyphs());
    let (inputs, explanation) = best_example(answer)?;
    let mut parts = vec![
        heading("Antgolf", bytes.len(), facts.penalty),
        fenced("text", &glyphs),
    ];
    let is_fragile = is_changed_by_copying(program);
    if is_fragile {
        let remedies = "Copying may lose it, so use the command or the hex dump below.";
        parts.push(format!("{}\n{remedies}\n", white_space(&glyphs)));
    }
    parts.extend(
        answer
            .link
            .map(|link| format!("[Try it online!](<{}>)\n", address(link))),
    );
    parts.extend(calling::paragraph(facts));

    let all_inputs = || answer.cases.iter().flat_map(Case::inputs);
    let is_text = all_inputs().all(|it| it.as_str().is_some())
        && all_inputs().any(|it| shell::is_misread(&it));
    let mut command = shell::command(&glyphs, &inputs, is_text, WIDTH);
    // With no input given, a program that takes one would wait for it.
    let is_waiting = inputs.is_empty() && explanation.run.is_none();
    command.extend(is_waiting.then(|| "</dev/null".into()));
    parts.push("To run it:\n".into());
    parts.push(fenced("lang-sh", &shell::lines(&command, WIDTH)));

    if !bytes.is_empty() {
        parts.push("## Explanation\n\nIn words:\n".into());
        parts.push(fenced("text", &editor::lay_out(program)));
        parts.push(match explanation.run {
            Some(_) => {
                "On the right is the stack after each step, the first time it runs.\n".into()
            }
            None => "Step by step:\n".into(),
        });
        let table = explanation::render(&explanation, WIDTH);
        parts.push(fenced("text", table.trim_end_matches('\n')));
    }
    if is_fragile || !glyphs.is_ascii() {
        parts.push("Each glyph is one byte in Antgolf's code page. Hex dump:\n".into());
        parts.push(hex_dump(bytes));
    }
    Ok(parts.join("\n"))
}

/// What to tell the author of a post that the site may refuse.
pub fn warning(post: &str) -> Option<String> {
    let length = post.encode_utf16().count();
    let advice = "cut the explanation or the hex dump";
    (length > LONGEST).then(|| {
        format!("this post has {length} characters, and the site may refuse one of over 30,000: {advice}")
    })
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

/// Nothing in it can end the link.
fn address(link: &str) -> impl std::fmt::Display {
    const UNSAFE: &AsciiSet = &CONTROLS.add(b' ').add(b'<').add(b'>').add(b'\\').add(b'`');
    utf8_percent_encode(link, UNSAFE)
}

pub fn in_other_language(language: &str, bytes: usize, entry: &Entry) -> String {
    let facts = &entry.facts;
    // Leaderboard scripts take the language to end at the first comma.
    let mut title = escape(&language.replace(',', ""));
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

/// Leaderboard scripts take the heading's last number as the score.
fn heading(title: &str, bytes: usize, penalty: usize) -> String {
    let score = counted(bytes + penalty, "byte", "bytes");
    match penalty {
        0 => format!("# {title}, {score}\n"),
        _ => format!("# {title}, {bytes} + {penalty} = {score}\n"),
    }
}

/// The inputs that reach the most steps; or short ones and no run, if none ends soon.
fn best_example(answer: &Answer) -> Result<(Vec<Value>, Explanation), CompileError> {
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
    let ordered = |case: &Case| {
        let inputs = case.inputs();
        crate::judge::arguments(&inputs, answer.facts).map_or(inputs, |groups| groups.concat())
    };
    let cases = answer.example.map_or(answer.cases, std::slice::from_ref);
    let examples = cases
        .iter()
        .map(ordered)
        .sorted_by_cached_key(|it| awkwardness(it));
    let first = examples.as_slice().first().cloned().unwrap_or_default();
    let mut best = (first, Explanation::of(answer.program, None, &limits)?);
    for inputs in examples.take(CASES_TRIED) {
        let tried = Explanation::of(answer.program, Some(&inputs), &limits)?;
        if !tried.error().is_some_and(|error| error.is_limit())
            && interest(&tried) > interest(&best.1)
        {
            best = (inputs, tried);
        }
    }
    Ok(best)
}

/// Orders runs by how much they show: the steps reached, then the variety of the output.
fn interest(explanation: &Explanation) -> Option<(Reverse<usize>, usize)> {
    let variety = (explanation.run.as_ref()?.output.trim().chars().unique()).count();
    let skipped = explanation.steps.iter().filter(|step| step.is_skipped);
    Some((Reverse(skipped.count()), variety.min(2)))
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
