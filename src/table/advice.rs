//! Saying why a table has no layout, and what would settle it.

use std::ops::Range;

use itertools::Itertools;

use super::error::{Error, excerpt};
use super::lines::{self, Line};
use super::options::Layout;
use super::{cell, mask, picture, separator, words};

/// A shape that a weak separator would fit by chance. `content` is the lines that may hold cases.
pub fn misleading_shape(content: &[&Line], all: &[Line]) -> Option<Error> {
    let message = if is_sequence(content, all) {
        "these are terms with no inputs; for a sequence use --kind sequence, and for one output --kind fixed"
    } else if has_varying_sign(content) {
        "the sign between the two sides changes from line to line; if it is the output, use --pattern '{input} {output} {input}'"
    } else {
        return None;
    };
    Some(Error::new(message).on_line(content.first()?.number))
}

fn is_sequence(content: &[&Line], all: &[Line]) -> bool {
    let terms = |line: &Line| {
        line.text
            .trim()
            .trim_end_matches(['.', '…', ',', ' '])
            .to_owned()
    };
    let runs_on = |line: &&Line| line.text.trim_end().ends_with([',', '.', '…']);
    let is_announced = |line: &Line| words::mentions(&line.text, "term sequence");
    let is_long = |line: &&Line| line.text.matches(',').count() > 4;
    let is_numbers =
        |line: &&Line| !line.text.contains(['"', '[']) && cell::is_values(&terms(line));
    content.iter().all(is_numbers)
        && (content.iter().any(runs_on)
            || content.len() == 1 && content.iter().all(is_long)
            || all.iter().any(is_announced)
                && !content
                    .iter()
                    .map(|it| it.text.matches(',').count())
                    .dedup()
                    .eq([1]))
}

fn has_varying_sign(content: &[&Line]) -> bool {
    let sign = |line: &&Line| {
        let is_sign = |word: &&str| word.chars().all(|it| "<>=!≠≤≥".contains(it)) && *word != "=>";
        let masked = mask::nested(&line.text);
        let words: Vec<&str> = masked.split_whitespace().collect();
        let at = words.iter().positions(is_sign).exactly_one().ok()?;
        (at > 0 && at * 2 + 1 == words.len()).then(|| words[at].to_owned())
    };
    let signs: Option<Vec<String>> = content.iter().map(sign).collect();
    signs.is_some_and(|signs| {
        signs.iter().any(|it| it.contains(['<', '>'])) && !signs.iter().all_equal()
    })
}

/// Two headings that take turns may be labels in the post's own words.
pub fn own_labels(all: &[Line]) -> Option<(usize, String)> {
    let is_label = |line: &&Line| words::skip_reason(line) == Some("heading");
    let labels: Vec<&Line> = all.iter().filter(is_label).collect();
    // A title may stand above them.
    let labels = &labels[labels.len() % 2..];
    let pairs = labels.iter().map(|line| line.text.trim()).tuples();
    let (first, second): (&str, &str) = pairs.dedup().exactly_one().ok()?;
    let is_title = |text| words::mentions(text, words::TITLE);
    if first == second || is_title(first) && is_title(second) {
        return None;
    }
    let pattern = [first, "{input...}", second, "{output...}"].join("\\n");
    let is_quotable = pattern.len() < 160 && !pattern.contains(['\'', '’']);
    let how = match is_quotable {
        true => format!("--pattern '{pattern}'"),
        false => "them in a --pattern, with {input...} and {output...} below them".to_owned(),
    };
    let [first, second] = [first, second].map(excerpt);
    let message = format!(
        "`{first}` and `{second}` are not known as labels; if they mark an input and its output, use {how}"
    );
    Some((labels[0].number, message))
}

/// Pictures side by side with signs between them, as in a sum of matrices.
pub fn pictures_between_signs(all: &[Line]) -> Option<(usize, String)> {
    fn signs(line: &Line) -> Vec<Range<usize>> {
        let mut words = mask::runs(&line.text, |it| it != ' ');
        let is_sign = |word: &str| matches!(word, "+" | "-" | "*" | "×" | "=" | "->" | "=>" | "→");
        words.retain(|word| is_sign(&line.text[word.clone()]));
        words
    }
    let paragraph = lines::paragraphs(all).find(|it| it.len() > 1)?;
    let row = paragraph
        .iter()
        .filter(|it| !signs(it).is_empty())
        .exactly_one()
        .ok()?;
    let signs = Some(signs(row)).filter(|signs| (2..=8).contains(&signs.len()))?;
    let columns = picture::cut(&paragraph.iter().collect_vec(), row, &signs)?;
    let is_picture = |column: &Vec<&str>| column.iter().filter(|it| !it.is_empty()).count() > 1;
    let pattern = signs
        .into_iter()
        .map(|sign| format!("{{input}} {} ", &row.text[sign]))
        .join("");
    let message = format!(
        "pictures stand side by side here, with signs between them; to read each as a cell, use --pattern '{pattern}{{output}}'"
    );
    columns
        .iter()
        .all(is_picture)
        .then_some((row.number, message))
}

/// The error for a table that no layout fits.
pub fn no_layout(content: &[&Line], all: &[Line]) -> Error {
    if let Some((line, message)) = own_labels(all).or_else(|| pictures_between_signs(all)) {
        return Error::new(format!("no cases found: {message}")).on_line(line);
    }
    let paragraphs: Vec<&[Line]> = lines::paragraphs(all).collect();
    let lone = paragraphs
        .iter()
        .find(|it| it.len() == 1 && words::skip_reason(&it[0]).is_none());
    let bare = content
        .iter()
        .find(|it| separator::strength(Layout::Arrow, &it.text) == 0);
    let (line, cause) = match lone {
        Some(lone) if paragraphs.len() > 1 => (
            lone[0].number,
            "there is no separator, and the blank lines do not show where each case starts; put one before every input, or give the shape, as in --pattern '{input}\\n\\n{output...}'",
        ),
        _ => (
            bare.or(content.first()).map_or(1, |line| line.number),
            "nothing known separates an input from its output; write `input -> output`, give the shape, as in --pattern '{input} / {output}', or use --kind for a challenge with no input",
        ),
    };
    Error::new(format!("no cases found: {cause}")).on_line(line)
}
