//! The lines of an explanation, before they are laid out.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::program::explain::{Explanation, Role, Step};
use crate::syntax::{Shape, Span};

/// The width of the words on a line that has several steps.
const LONGEST_PHRASE: usize = 38;

#[derive(Default)]
pub struct StepRow {
    pub glyphs: Span,
    pub depth: usize,
    pub words: String,
    pub summary: String,
    /// The deepest value comes first.
    pub stack: Vec<String>,
}

/// What there is to say of a step in place of its stack.
pub fn remark(step: &Step) -> Option<String> {
    let pass = step.pass.map(|pass| match step.passes {
        Some(passes) => format!("pass {pass} of {passes}"),
        None => format!("pass {pass}"),
    });
    let state = match &step.stack {
        _ if step.is_stop && pass.is_some() => Some("stopped later"),
        _ if step.is_stop => Some("stopped here"),
        _ if step.is_skipped => Some("not run"),
        Some(values) if values.is_empty() => Some("empty"),
        _ => None,
    };
    let all = pass.as_deref().into_iter().chain(state).join("; ");
    (!all.is_empty()).then_some(all)
}

pub fn of_step(step: &Step) -> StepRow {
    StepRow {
        glyphs: step.span.clone(),
        depth: step.depth,
        words: step.words.clone(),
        summary: step.summary.clone(),
        stack: match remark(step) {
            Some(remark) => vec![format!("({remark})")],
            None => step.stack.clone().unwrap_or_default(),
        },
    }
}

/// Puts as many steps on a line as fit. A block that does not fit on one line is indented.
pub fn of_phrases(steps: &[Step]) -> Vec<StepRow> {
    let mut rows: Vec<StepRow> = Vec::new();
    let mut rest = steps;
    while let [first, others @ ..] = rest {
        let belongs = |step: &&Step| {
            let continues = matches!(step.role, Role::Divider | Role::Close);
            step.depth > first.depth || step.depth == first.depth && continues
        };
        let inner = others
            .iter()
            .take(LONGEST_PHRASE)
            .take_while(belongs)
            .count();
        let is_whole = inner < LONGEST_PHRASE && words(&rest[..=inner]).width() <= LONGEST_PHRASE;
        let (taken, after) = rest.split_at(if is_whole { inner + 1 } else { 1 });
        let (last, words) = (&taken[taken.len() - 1], words(taken));
        let has_room = |row: &mut StepRow| {
            row.depth == first.depth && row.words.width() + words.width() < LONGEST_PHRASE
        };
        let start = rows.pop_if(has_room).unwrap_or(StepRow {
            glyphs: first.span.clone(),
            ..StepRow::default()
        });
        rows.push(StepRow {
            glyphs: start.glyphs.start..last.span.end,
            depth: first.depth,
            words: format!("{} {words}", start.words).trim().into(),
            summary: String::new(),
            stack: last.stack.clone().unwrap_or_default(),
        });
        rest = after;
    }
    rows.retain(|row| !row.glyphs.is_empty());
    rows
}

fn words(steps: &[Step]) -> String {
    // The steps leave out a closer that has no glyph and no result, but words need it.
    let (mut words, mut unclosed) = (Vec::new(), Vec::new());
    for step in steps {
        let is_inside = |depth: usize| depth < step.depth + usize::from(step.role == Role::Divider);
        while unclosed.pop_if(|depth| !is_inside(*depth)).is_some() {
            words.push("end");
        }
        match step.role {
            Role::Open(None) => words.push("block"),
            Role::Close if steps.len() == 1 && !step.span.is_empty() => words.push("end"),
            Role::Close => {}
            _ => words.push(&step.words),
        }
        let needs_end = match step.role {
            Role::Open(word) => word.is_none_or(|it| matches!(it.shape, Shape::Block(_))),
            role => role == Role::Divider && unclosed.is_empty(),
        };
        unclosed.extend((needs_end && steps.len() > 1).then_some(step.depth));
    }
    words.extend(unclosed.iter().map(|_| "end"));
    words.join(" ")
}

pub fn aside(words: &str, stack: Vec<String>) -> StepRow {
    StepRow {
        words: words.into(),
        stack,
        ..StepRow::default()
    }
}

pub fn of_inputs(explanation: &Explanation) -> Option<StepRow> {
    let inputs = &explanation.run.as_ref()?.inputs;
    (!inputs.is_empty()).then(|| aside("(input)", inputs.clone()))
}
