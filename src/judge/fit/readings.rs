//! The ways in which an entry's answer might be read. Trying one costs no run.

use itertools::iproduct;

use super::shape::ValueShape;
use crate::challenge::calling::{AnswerSource, OutputFormat};
use crate::judge::calling::AnswerReader;
use crate::judge::runner::Job;
use crate::judge::table_judge::Judge;
use crate::table::{Compare, Kind};

/// Lists the readings, the likeliest first.
pub fn readings<'a>(
    plain: &AnswerReader<'a>,
    judge: &Judge,
    jobs: &[Job],
) -> Vec<AnswerReader<'a>> {
    use OutputFormat::{Characters, Codes, Lines, Paragraphs, Trimmed, Value, Words};
    let answers = || jobs.iter().map(|job| job.check.example());
    let (shape, wants_truth) = (ValueShape::of(answers()), judge.rules.expects_truth);
    let mut sources = match (plain.is_function, plain.has_spare) {
        (_, true) => vec![Some(AnswerSource::Changed)],
        (true, _) => vec![
            None,
            Some(AnswerSource::Printed),
            Some(AnswerSource::Changed),
        ],
        (false, _) => vec![None],
    };
    let is_a_status = || answers().all(|answer| answer.to_string().parse::<u8>().is_ok());
    if plain.language.is_some() && jobs.len() > 2 && (wants_truth || is_a_status()) {
        sources.push(Some(AnswerSource::ExitStatus));
    }

    let all_have =
        |allowed: fn(char) -> bool| answers().all(|it| it.to_string().chars().all(allowed));
    let offers = match &shape {
        _ if judge.challenge.compare == Compare::Exact => Vec::new(),
        _ if wants_truth => vec![(true, Value)],
        ValueShape::List(items) => vec![
            (true, Words),
            (true, Value),
            (true, Lines),
            (matches!(**items, ValueShape::List(_)), Paragraphs),
            (true, Codes),
            // With no separator, only characters and bits can be told apart for any input.
            (
                *shape.atom() == ValueShape::Character || all_have(|c| "01[], ".contains(c)),
                Characters,
            ),
        ],
        ValueShape::Text | ValueShape::Character => vec![
            (true, Characters),
            (true, Lines),
            (true, Value),
            (true, Trimmed),
            (
                judge.challenge.table.kind != Kind::Fixed || all_have(|c| c != '\n'),
                Words,
            ),
            (true, Codes),
        ],
        _ => vec![(true, Value), (true, Characters)],
    };
    let outputs = offers.into_iter().filter(|it| it.0).map(|it| Some(it.1));
    let outputs: Vec<_> = [plain.output].into_iter().chain(outputs).collect();
    let both = |is_open: bool| [false, true].into_iter().take(1 + usize::from(is_open));
    let has_own_truth = wants_truth
        && plain
            .language
            .is_some_and(|it| !it.truthy.is_empty() || it.only_truthy.is_some());
    iproduct!(both(wants_truth), both(has_own_truth), sources, outputs)
        .map(|(is_inverted, is_strict, source, output)| AnswerReader {
            source,
            output,
            is_inverted,
            is_strict,
            ..plain.clone()
        })
        .collect()
}
