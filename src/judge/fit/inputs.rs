//! Guessing the order and the forms in which an entry takes its inputs.

use itertools::Itertools;

use super::guesser::{Guess, Guesser, MOST};
use super::shape::{Shape, has_number, is_spelt_list};
use crate::challenge::Facts;
use crate::challenge::calling::{Forms, InputMethod};
use crate::judge::calling::forms;
use crate::judge::check::Check;
use crate::value::Value;

impl Guesser<'_> {
    pub(super) fn orders(&self, facts: &Facts) -> Vec<Guess> {
        let counts = self
            .cases(facts)
            .into_iter()
            .map(|check| check.inputs.len());
        let gathered = |cost| {
            (
                cost,
                Facts {
                    gather: true,
                    ..facts.clone()
                },
            )
        };
        let count = match counts.unique().exactly_one() {
            Ok(0 | 1) => return vec![(0, facts.clone())],
            Ok(count) => count,
            Err(_) => return vec![gathered(0), (0, facts.clone())],
        };
        let backwards = (1..=count).rev().collect_vec();
        let others = (1..=count)
            .permutations(count)
            .skip(1)
            .take(if count <= 4 { 23 } else { 0 });
        let orders = [backwards].into_iter().chain(others).unique().enumerate();
        let orders = orders.map(|(rank, order)| {
            (
                1 + rank.div_ceil(5),
                Facts {
                    arguments: Some(order),
                    ..facts.clone()
                },
            )
        });
        [(0, facts.clone()), gathered(2)]
            .into_iter()
            .chain(orders)
            .collect()
    }

    /// Inputs of one shape are taken to have one form.
    pub(super) fn forms(&self, facts: &Facts) -> Vec<Guess> {
        let columns = self.columns(facts);
        let lists = columns
            .iter()
            .map(|column| self.forms_of(column, facts))
            .collect_vec();
        let kinds = lists.iter().unique().take(4).collect_vec();
        let guess = |choice: Vec<&(usize, String)>| {
            let chosen = |list: &Vec<(usize, String)>| {
                kinds
                    .iter()
                    .position(|kind| *kind == list)
                    .map_or(&list[0], |at| choice[at])
                    .clone()
            };
            let names = lists
                .iter()
                .map(|list| chosen(list).1.clone())
                .collect_vec();
            let is_plain = names.iter().all(|name| name == "plain");
            let forms = names
                .into_iter()
                .filter(|_| !is_plain)
                .filter_map(|name| Forms::try_from(name).ok());
            let cost = choice.iter().map(|(cost, _)| cost).sum();
            (
                cost,
                Facts {
                    forms: forms.collect(),
                    ..facts.clone()
                },
            )
        };
        let choices = kinds
            .iter()
            .map(|kind| kind.iter())
            .multi_cartesian_product();
        let cost =
            |choice: &Vec<&(usize, String)>| choice.iter().map(|(cost, _)| cost).sum::<usize>();
        choices
            .sorted_by_key(cost)
            .take(MOST / 4)
            .map(guess)
            .filter(|(_, facts)| !self.gives_the_answer(facts))
            .collect()
    }

    /// Whether the forms do the task themselves, as `digits` would where digits are asked for.
    fn gives_the_answer(&self, facts: &Facts) -> bool {
        let is_given = |check: &Check| {
            let arguments = forms::arguments(&check.inputs, facts).unwrap_or_default();
            let bare = |value: &Value| value.literal().replace('"', "");
            let is_new = check
                .inputs
                .iter()
                .all(|input| bare(input) != bare(check.example()));
            is_new
                && arguments
                    .iter()
                    .flatten()
                    .map(bare)
                    .eq([bare(check.example())])
        };
        !facts.forms.is_empty() && self.cases(facts).into_iter().all(is_given)
    }

    fn forms_of(&self, column: &[Value], facts: &Facts) -> Vec<(usize, String)> {
        let shape = Shape::of(column);
        let is_call = self.language.is_none() || self.takes_parameters(facts);
        // Where an array does not know its length, that mostly comes with it.
        let is_bare = self
            .call(facts)
            .is_some_and(|call| call.types.list.iter().any(|list| list.ends_with('*')));
        let length = if is_bare { 0 } else { 3 };
        let has_rows = column
            .iter()
            .any(|value| value.as_str().is_some_and(|text| text.contains('\n')));
        let is_spelt = shape == Shape::Text && column.iter().all(is_spelt_list);
        let mut forms: Vec<(usize, &str)> = match (&shape, is_call) {
            (Shape::Integer | Shape::Long, true) => vec![
                (1, "text"),
                (2, "digits"),
                (3, "characters"),
                (length + 3, "digits with-length"),
            ],
            (Shape::Float, true) => vec![(2, "text")],
            (Shape::Character, true) => vec![(2, "codes spread")],
            (Shape::Text, true) => vec![
                (1, "characters"),
                (2, "codes"),
                (length + 1, "with-length"),
                (3, "characters spread"),
                (length + 3, "codes with-length"),
            ],
            (Shape::Character | Shape::Text, false) => {
                vec![(1, "quoted"), (3, "characters"), (3, "characters spread")]
            }
            (Shape::List(_), true) => vec![
                (1, "spread"),
                (length, "with-length"),
                (length + 1, "length-first"),
                (3, "joined"),
                (3, "words"),
                (4, "text"),
                (4, "commas"),
                (4, "quoted"),
            ],
            (Shape::List(_), false) => vec![
                (0, "words"),
                (1, "spread"),
                (2, "commas"),
                (2, "length-first spread"),
                (3, "joined"),
            ],
            _ => Vec::new(),
        };
        match &shape {
            Shape::List(items) if matches!(**items, Shape::List(_)) => {
                forms.extend([
                    (length, "with-size"),
                    (3, "joined lines"),
                    (3, "spread spread"),
                ]);
            }
            Shape::List(items) if **items == Shape::Text => {
                forms.extend([(1, "characters"), (2, "lines")])
            }
            _ if has_rows => forms.extend([
                (1, "rows"),
                (1, "rows characters"),
                (length + 1, "rows with-size"),
            ]),
            _ => {}
        }
        if is_spelt {
            forms.splice(
                0..0,
                [
                    (0, "split"),
                    (1, "split spread"),
                    (length, "split with-length"),
                    (length + 1, "split length-first"),
                ],
            );
        }
        // A table reads the 123 among its texts as a number.
        let plain = if shape.is_textual() && column.iter().any(has_number) {
            "text"
        } else {
            "plain"
        };
        let named = |(cost, name): (usize, &str)| match plain {
            "text" if !name.starts_with("split") => (cost, format!("text {name}")),
            _ => (cost, name.to_owned()),
        };
        let mixed = (plain == "text").then(|| (2, "plain".to_owned()));
        let all = [(0, plain.to_owned())]
            .into_iter()
            .chain(forms.into_iter().map(named))
            .chain(mixed);
        all.unique_by(|(_, name)| name.clone()).collect()
    }

    pub(super) fn separators(&self, facts: &Facts) -> Vec<Guess> {
        let mut guesses = vec![(0, facts.clone())];
        let count = self
            .argument_columns(facts)
            .map_or(usize::MAX, |columns| columns.len());
        if self.language.is_none()
            || self.takes_parameters(facts)
            || facts.input == Some(InputMethod::Args)
            || count == 0
        {
            return guesses;
        }
        if count > 1 {
            let separated = |between: &str| {
                (
                    1,
                    Facts {
                        separator: Some(between.into()),
                        ..facts.clone()
                    },
                )
            };
            guesses.extend([" ", ","].map(separated));
        }
        let unended = |(cost, facts): &Guess| {
            (
                cost + 1,
                Facts {
                    newline: false,
                    ..facts.clone()
                },
            )
        };
        guesses.extend(guesses.iter().map(unended).collect_vec());
        guesses
    }
}
