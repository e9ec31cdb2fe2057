//! How an entry is called, in a post's words.

use itertools::Itertools;

use crate::challenge::Facts;
use crate::challenge::calling::{AnswerSource, InputMethod, OutputFormat};
use crate::report::markdown::inline_code;

/// `None` for a whole program that takes the table's inputs as they are.
pub fn paragraph(facts: &Facts) -> Option<String> {
    let function = match (facts.call.as_deref(), &facts.function) {
        (Some(call), Some(name)) if call.contains("curried") => {
            Some(format!("The curried function {}.", inline_code(name)))
        }
        (_, Some(name)) => Some(format!("The function {}.", inline_code(name))),
        (Some(call), _) if call.contains("curried") => Some("A curried function.".into()),
        (Some("browser" | "untagged" | "bare-words" | "unknown") | None, _) => None,
        _ => Some("A function.".into()),
    };
    let order = facts.arguments.as_ref().filter(|order| !order.is_sorted());
    let order =
        order.map(|order| format!("Takes the inputs in the order {}.", order.iter().join(", ")));
    let forms = facts.forms.iter().zip(1..).filter_map(|(forms, place)| {
        let ways = forms
            .0
            .iter()
            .map(|form| form.phrase)
            .filter(|phrase| !phrase.is_empty())
            .join(", then ");
        let input = if facts.forms.len() > 1 {
            format!("input {place}")
        } else {
            "the input".into()
        };
        (!ways.is_empty()).then(|| format!("Takes {input} {ways}."))
    });
    let truth = facts.truth.as_ref().map(|[yes, no]| {
        format!(
            "Gives {} for yes, and {} for no.",
            inline_code(yes),
            inline_code(no)
        )
    });
    let fixed = [
        facts.gather.then_some("Takes the inputs as one list."),
        (facts.input == Some(InputMethod::Args)).then_some("Takes its input as arguments."),
        facts.spare.map(|_| "Its last argument is for the answer."),
        facts.result.and_then(|source| match source {
            AnswerSource::Returned => None,
            AnswerSource::Printed => Some("Prints the answer."),
            AnswerSource::Changed => Some("Changes its argument in place."),
            AnswerSource::ExitStatus => Some("Answers by its exit status."),
        }),
        facts.output.and_then(|output| match output {
            OutputFormat::Words => Some("Gives the items with separators between."),
            OutputFormat::Paragraphs => {
                Some("Gives an item a line, with a blank line between rows.")
            }
            OutputFormat::Lines => Some("Gives the answer line by line."),
            OutputFormat::Characters => Some("Gives the answer character by character."),
            OutputFormat::Codes => Some("Gives code points."),
            OutputFormat::Value | OutputFormat::Trimmed => None,
        }),
        facts
            .inverted
            .then_some("Gives falsy for yes, and truthy for no."),
        facts
            .indexed
            .map(|it| if it == 0 { "0-indexed." } else { "1-indexed." }),
        facts.sequence.map(|terms| terms.sentence()),
    ];
    let mut sentences = function
        .into_iter()
        .chain(order)
        .chain(forms)
        .chain(truth)
        .chain(fixed.into_iter().flatten().map(String::from));
    Some(sentences.join("\n") + "\n").filter(|paragraph| paragraph.len() > 1)
}
