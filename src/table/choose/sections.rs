//! The blocks of a question, and what its prose says of where the cases are.

use itertools::Itertools;

use crate::table::text::{Fence, Line, LineKind, words};

/// How strongly the text above a block says that it holds the cases. The value is a weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    Nothing = 3,
    Mention = 10,
    Examples = 22,
    Tests = 74,
}

const CASES: &str = "test testcase example sample";
/// The headings of the parts of a question that hold no cases.
const OTHER: &str = "rule scoring score winning winner challenge task goal note spec specification clarification reference leaderboard background introduction related bonus edit hint explanation detail restriction requirement";

/// Whether a text is a question, and not just a table with some words around it.
pub fn is_question(lines: &[Line]) -> bool {
    let mut data = lines.iter().positions(|line| line.kind() == LineKind::Data);
    let opening = lines[..data.nth(2).unwrap_or(lines.len())].iter();
    let prose = opening.filter(|it| it.kind().is_prose());
    let count: usize = prose
        .map(|it| words::prose(words::undecorated(it.text())))
        .sum();
    count >= 30 || count >= 4 && sets_task(lines)
}

pub fn sets_task(lines: &[Line]) -> bool {
    const TASK: &str = "golf shortest challenge task program function";
    let says = |line: &Line| line.kind().is_prose() && words::mentions(line.text(), TASK);
    lines
        .iter()
        .any(|it| says(it) || section(it) == Some(Cue::Nothing))
}

/// Returns the cue that a heading gives, or `None` for any other line.
pub fn section(line: &Line) -> Option<Cue> {
    let text = line.text().split(" (").next().unwrap_or_default();
    let is_title =
        matches!(LineKind::of(text), LineKind::Title | LineKind::Heading) || text.starts_with('#');
    let count = words::of(text).count();
    if !is_title || count > 6 || line.fence == Fence::Inside {
        None
    } else if words::mentions(text, "test testcase") {
        Some(Cue::Tests)
    } else if words::mentions(text, CASES) {
        Some(Cue::Examples)
    } else {
        let is_other = words::of(text).take(2).any(|it| words::is_in(&it, OTHER));
        (is_other && count < 5).then_some(Cue::Nothing)
    }
}

/// Returns the position of each block, and the cue that its heading or the sentence before it
/// gives.
pub fn blocks(lines: &[Line]) -> Vec<(usize, Cue)> {
    let is_prose = |line: &Line| {
        line.kind() == LineKind::Sentence || line.kind().is_prose() && line.fence == Fence::Outside
    };
    let is_title = |line: &Line| matches!(line.kind(), LineKind::Heading | LineKind::Title);
    let announces = |line: &Line| {
        let says = |list| words::mentions(line.text(), list);
        line.kind().is_prose() && says(CASES)
            || line.kind() == LineKind::Heading && says("input") && says("output")
    };
    let (mut blocks, mut heading, mut above) = (Vec::new(), Cue::Nothing, None);
    for (at, line) in lines.iter().enumerate().filter(|it| !it.1.is_blank()) {
        let own = section(line);
        heading = own.unwrap_or(heading);
        // A block starts where prose ends or starts, at a heading, and at a code fence.
        let starts = above.is_none_or(|above: &Line| {
            is_prose(above) != is_prose(line)
                || own.is_some()
                || is_title(line) && (line.kind() == LineKind::Heading || lines[at - 1].is_blank())
                || above.kind() == LineKind::Heading && is_title(above)
                || above.fence != line.fence
        });
        if starts {
            let is_mentioned = announces(line) || above.is_some_and(announces);
            let mention = is_mentioned.then_some(Cue::Mention);
            blocks.push((at, heading.max(mention.unwrap_or(Cue::Nothing))));
        }
        above = Some(line);
    }
    blocks
}
