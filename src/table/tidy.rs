//! Taking off a pasted table what the web page, the editor or Markdown put around it.

use super::lines::{Line, Place, unescape_html};
use super::notes::Notes;

pub fn tidy(lines: &mut [Line], notes: &mut Notes) {
    let is_html = lines
        .iter()
        .any(|line| line.text.contains("<pre>") || line.text.contains("-&gt;"));
    for line in lines.iter_mut() {
        straighten(line, notes);
        // A whole row may be one code span.
        let text = line.text.trim();
        let span = text.strip_prefix('`').and_then(|it| it.strip_suffix('`'));
        if let Some(row) = span.filter(|it| !it.contains('`') && it.contains(" -> ")) {
            line.text = row.to_owned();
        }
    }
    unquote(lines);
    mark_fences(lines, notes);
    if is_html {
        for line in lines.iter_mut() {
            line.text = unescape_html(&line.text);
        }
    }
    dedent(lines);
}

/// Undoes typography: non-breaking spaces, and curly quotes around a value.
fn straighten(line: &mut Line, notes: &mut Notes) {
    const SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];
    if line.text.is_ascii() {
        return;
    }
    for (curly, straight) in [(['“', '”'], "\""), (['‘', '’'], "'")] {
        let Some((before, _)) = line.text.split_once(curly[0]) else {
            continue;
        };
        let word_before = before.strip_suffix(' ').unwrap_or(before);
        if !word_before.ends_with(char::is_alphanumeric) && !line.text.contains(['"', '\'']) {
            line.text = line.text.replace(curly, straight);
            let message = "curly quotes were read as straight ones; to keep them, put straight quotes around the cell";
            notes.warn(line.number, message);
        }
    }
    let mut quoted = line.text.split('"').skip(1).step_by(2);
    if quoted.any(|part| part.contains(SPACES)) {
        let message = "a non-breaking space was read as a plain one; to keep it, use JSON Lines";
        notes.warn(line.number, message);
    }
    line.text = line.text.replace(SPACES, " ");
}

/// Removes the `> ` of a Markdown quotation that holds the whole table.
fn unquote(lines: &mut [Line]) {
    let written = || lines.iter().filter(|line| !line.is_blank());
    let is_quoted = |line: &Line| line.text.starts_with("> ") || line.text == ">";
    // `> -> x` is a case about `>`.
    let is_case = |line: &Line| {
        ["> :", "> ->", "> =>", "> →"]
            .iter()
            .any(|it| line.text.starts_with(it))
    };
    if written().count() > 1 && written().all(is_quoted) && !written().any(is_case) {
        for line in lines {
            line.text = line.text.get(2..).unwrap_or_default().to_owned();
        }
    }
}

/// Blanks each code fence, and tells every line which side of one it is on.
fn mark_fences(lines: &mut [Line], notes: &mut Notes) {
    // Tildes are also drawn in pictures, so they only count around a whole table.
    let first = lines.iter().find(|line| !line.is_blank());
    let has_tildes = first.is_some_and(|line| line.text.trim().starts_with("~~~"));
    let is_fence = |text: &str| {
        let mark = if has_tildes { '~' } else { '`' };
        let language = text.trim_start_matches(mark);
        let is_name = |letter: char| letter.is_alphanumeric() || letter == '-';
        text.len() - language.len() >= 3 && language.trim().chars().all(is_name)
    };
    let mut fences = 0;
    for line in lines.iter_mut() {
        let inner = without_pre(&line.text);
        let is_whole = is_fence(line.text.trim());
        let opens = line.text.trim_start().starts_with("<pre>");
        let closes = line.text.trim_end().ends_with("</pre>");
        fences += usize::from(is_whole || opens);
        line.place = [Place::OutsideFence, Place::InsideFence][fences % 2];
        fences += usize::from(closes);
        if is_whole || (opens || closes) && inner.trim().is_empty() {
            notes.skip(line, "code fence");
            line.text.clear();
        } else if opens || closes {
            line.text = inner.to_owned();
        }
    }
    // With half a fence there is no telling which side is the table.
    if fences == 0 || fences % 2 == 1 {
        lines.iter_mut().for_each(|line| line.place = Place::Plain);
    }
}

fn without_pre(text: &str) -> &str {
    let text = text
        .trim_start_matches("<pre>")
        .trim_start_matches("<code>");
    text.trim_end_matches("</pre>").trim_end_matches("</code>")
}

/// Removes the spaces or tabs that every line starts with.
fn dedent(lines: &mut [Line]) {
    for padding in ['\t', ' '] {
        let depth = |line: &Line| line.text.len() - line.text.trim_start_matches(padding).len();
        let written = lines.iter().filter(|line| !line.is_blank());
        let shared = written.map(depth).min().unwrap_or(0);
        for line in lines.iter_mut() {
            line.text.drain(..shared.min(depth(line)));
        }
    }
}
