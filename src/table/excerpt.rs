//! Cuts the table out of a whole question, so that it can be read and stored alone.

use itertools::Itertools;

use super::cell::multiline;
use super::choose::in_question;
use super::notes::{Notes, Skip, SkippedLine, Warning};
use super::options::Options;
use super::text::{Fence, Line, lines, tidy};
use crate::error::Error;

/// The part of a question that holds its cases.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub first: usize,
    pub last: usize,
    /// The table alone, which reads as the same cases.
    pub text: String,
    /// Why these may not be the right lines.
    pub doubt: Option<Warning>,
    /// The question's other lines.
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub rest: Vec<SkippedLine>,
}

impl Excerpt {
    /// Returns the excerpt and its lines, which keep their numbers in the question.
    pub(super) fn find(lines: &[Line], options: &Options) -> Result<(Self, Vec<Line>), Error> {
        let mut tidied = lines.to_vec();
        tidy::tidy(&mut tidied, &mut Notes::default());
        let joined = multiline::join(&tidied);
        let (found, doubt) = in_question::find(&joined, options).ok_or(Error::new(
            "no cases found in this question; if it has some, show the first with --first-input and --first-output",
        ))?;
        let start = joined[found.start].index;
        let mut end = joined.get(found.end).map_or(lines.len(), |it| it.index);
        // A footnote may stand outside its block.
        let mut below = lines[end..].iter().take(4);
        if let Some((note, (mark, _))) = below.find_map(|it| Some((it, tidy::footnote(it)?)))
            && lines[start..end]
                .iter()
                .any(|it| it.trimmed().ends_with(mark))
        {
            end = note.index + 1;
        }
        let mut own = lines[start..end].to_vec();
        // Part of a fenced block needs no fence, but a table that leaves its block needs them all.
        if !tidied[start..end].iter().map(|it| it.fence).all_equal() {
            let is_inside = |at: usize| tidied[at].fence == Fence::Inside;
            own.splice(..0, is_inside(start).then(|| own[0].with("```")));
            own.extend(is_inside(end - 1).then(|| lines[end - 1].with("```")));
        }
        lines::renumber(&mut own);
        let mut rest = Notes::default();
        for line in lines[..start].iter().chain(&lines[end..]) {
            rest.skip(line.number, line.text(), Skip::RestOfQuestion);
        }
        let excerpt = Self {
            first: lines[start].number,
            last: lines[end - 1].number,
            text: lines::block(own.iter().map(Line::text), lines::margin(&own)) + "\n",
            doubt: doubt.map(|(at, doubt)| doubt.warning(&[joined[at].number])),
            rest: rest.skipped,
        };
        Ok((excerpt, own))
    }
}
