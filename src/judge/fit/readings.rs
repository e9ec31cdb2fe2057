//! The ways in which an entry's answer might be read. Trying one costs no run.

use itertools::iproduct;

use super::shape::{Shape, is_spelt_list};
use crate::challenge::calling::{Output, Source};
use crate::judge::calling::Reader;
use crate::judge::judging::Judge;
use crate::judge::reading::trimmed;
use crate::judge::runner::Job;
use crate::table::Compare;

/// The likeliest first. None is offered that could hide a fault which the table looks for.
pub fn readings<'a>(plain: Reader<'a>, judge: &Judge, jobs: &[Job]) -> Vec<Reader<'a>> {
    let answers = || jobs.iter().map(|job| job.check.example());
    let (shape, wants_truth) = (Shape::of(answers()), judge.rules.expects_truth);
    let mut sources = match (plain.is_function, plain.has_spare) {
        (_, true) => vec![Some(Source::Changed)],
        (true, _) => vec![None, Some(Source::Printed), Some(Source::Changed)],
        (false, _) => vec![None],
    };
    let is_a_status = || answers().all(|answer| answer.to_string().parse::<u8>().is_ok());
    if plain.language.is_some() && jobs.len() > 2 && (wants_truth || is_a_status()) {
        sources.push(Some(Source::ExitStatus));
    }

    let mut outputs = vec![plain.output];
    if judge.challenge.compare != Compare::Exact {
        outputs.extend(
            match shape {
                _ if wants_truth => vec![Output::Value],
                Shape::List(_) => {
                    // With no separator, only characters and bits can be told apart for any input.
                    let is_bits =
                        || answers().all(|it| it.to_string().chars().all(|c| "01[], ".contains(c)));
                    let joined = (*shape.atom() == Shape::Character || is_bits())
                        .then_some(Output::Characters);
                    [Output::Words, Output::Value, Output::Lines, Output::Codes]
                        .into_iter()
                        .chain(joined)
                        .collect()
                }
                Shape::Text | Shape::Character => {
                    let tidied = |text: &str| trimmed(text).trim_start_matches('\n').to_owned();
                    let inputs = |job: &Job| {
                        job.check
                            .inputs
                            .iter()
                            .filter_map(|it| it.as_str().map(str::to_owned))
                            .collect::<Vec<_>>()
                    };
                    // The task may be to trim or to unquote its input.
                    let is_tidy = jobs.iter().all(|job| {
                        let answer = job.check.example().to_string();
                        tidied(&answer) == answer
                            && inputs(job)
                                .iter()
                                .all(|input| *input == answer || tidied(input) != answer)
                    });
                    let is_unquoted = !jobs
                        .iter()
                        .flat_map(inputs)
                        .any(|input| input.starts_with(['"', '\'']));
                    let is_flat = answers().all(|answer| !answer.to_string().contains('\n'));
                    let offers = [
                        (is_flat && answers().all(is_spelt_list), Output::Words),
                        (true, Output::Characters),
                        (true, Output::Lines),
                        (is_unquoted, Output::Value),
                        (is_tidy, Output::Trimmed),
                        (true, Output::Codes),
                    ];
                    offers
                        .into_iter()
                        .filter_map(|(is_safe, output)| is_safe.then_some(output))
                        .collect()
                }
                _ => vec![Output::Value, Output::Characters],
            }
            .into_iter()
            .map(Some),
        );
    }
    let both = |is_open: bool| [false, true].into_iter().take(1 + usize::from(is_open));
    let has_own_truth = wants_truth && plain.language.is_some_and(|it| !it.truthy.is_empty());
    iproduct!(both(wants_truth), both(has_own_truth), sources, outputs)
        .map(|(is_inverted, is_strict, source, output)| Reader {
            source,
            output,
            is_inverted,
            is_strict,
            ..plain
        })
        .collect()
}
