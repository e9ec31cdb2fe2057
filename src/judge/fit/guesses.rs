//! The ways in which an entry might be called, the likeliest first.
//!
//! Each choice has a cost, which says how unusual it is, and a way costs the sum of its choices.

use itertools::Itertools;

use super::shape::{Shape, has_number, is_spelt_list};
use crate::challenge::Facts;
use crate::challenge::calling::{Forms, InputMethod, Spare, Terms};
use crate::challenge::languages::{Call, Language, Takes};
use crate::judge::calling::{forms, harness};
use crate::judge::check::Check;
use crate::judge::judging::Judge;
use crate::table::Kind;
use crate::value::Value;

/// More than are ever tried.
const MOST: usize = 300;
/// Enough cases to show the inputs' shapes.
const SAMPLE: usize = 50;

type Guess = (usize, Facts);

/// What a language's own rows and the table's shapes suggest.
pub struct Guesser<'a> {
    pub judge: &'a Judge<'a>,
    /// `None` for Antgolf.
    pub language: Option<&'a Language>,
    pub code: &'a str,
}

impl<'a> Guesser<'a> {
    pub fn guesses(&self, base: &Facts) -> Vec<Facts> {
        let steps: [fn(&Self, &Facts) -> Vec<Guess>; 9] = [
            Self::terms,
            Self::calls,
            Self::flags,
            Self::channels,
            Self::orders,
            Self::forms,
            Self::separators,
            Self::spares,
            Self::types,
        ];
        let mut guesses = vec![(0, base.clone())];
        for step in steps {
            let choices = |(cost, facts): &Guess| {
                step(self, facts)
                    .into_iter()
                    .map(|(more, facts)| (cost + more, facts))
                    .collect_vec()
            };
            guesses = guesses
                .iter()
                .flat_map(choices)
                .sorted_by_key(|(cost, _)| *cost)
                .take(MOST)
                .collect();
        }
        guesses.into_iter().map(|(_, facts)| facts).collect()
    }

    fn call(&self, facts: &Facts) -> Option<&'a Call> {
        harness::call_of(self.language?, facts).ok()?
    }

    fn takes_parameters(&self, facts: &Facts) -> bool {
        facts.input.is_none()
            && self
                .call(facts)
                .is_some_and(|call| call.takes != Takes::Input)
    }

    fn cases(&self, facts: &Facts) -> Vec<&'a Check> {
        let jobs = self.judge.jobs(facts.sequence);
        let step = jobs.len().div_ceil(SAMPLE);
        jobs.into_iter()
            .rev()
            .step_by(step)
            .map(|job| job.check)
            .collect()
    }

    /// The values that each input has, after any gathering.
    fn columns(&self, facts: &Facts) -> Vec<Vec<Value>> {
        let gathered = Facts {
            gather: facts.gather,
            ..Facts::default()
        };
        self.argument_columns(&gathered).unwrap_or_default()
    }

    /// The values that each argument has. `None` if their number varies.
    fn argument_columns(&self, facts: &Facts) -> Option<Vec<Vec<Value>>> {
        let rows = self
            .cases(facts)
            .into_iter()
            .map(|check| forms::arguments(&check.inputs, facts).ok());
        let rows: Vec<Vec<Value>> = rows
            .map(|groups| Some(groups?.concat()))
            .collect::<Option<_>>()?;
        let width = rows.iter().map(Vec::len).all_equal_value().ok()?;
        Some(
            (0..width)
                .map(|place| rows.iter().map(|row| row[place].clone()).collect())
                .collect(),
        )
    }

    fn terms(&self, facts: &Facts) -> Vec<Guess> {
        match self.judge.challenge.table.kind {
            Kind::Sequence => Terms::ALL
                .map(|terms| {
                    (
                        0,
                        Facts {
                            sequence: Some(terms),
                            ..facts.clone()
                        },
                    )
                })
                .into(),
            _ => vec![(0, facts.clone())],
        }
    }

    fn calls(&self, facts: &Facts) -> Vec<Guess> {
        let Some(language) = self.language.filter(|_| facts.footer.is_none()) else {
            return vec![(0, facts.clone())];
        };
        let is_program = language
            .program
            .as_ref()
            .is_none_or(|sign| sign.is_in(self.code));
        let mut guesses = vec![(if is_program { 0 } else { 3 }, facts.clone())];
        let inputs = self.cases(facts)[0].inputs.len();
        for (name, call) in &language.calls {
            let is_needless = ["stdin", "args"].contains(&name.as_str())
                || call.takes == Takes::Curried && inputs < 2;
            if is_needless
                || call
                    .when
                    .as_ref()
                    .is_some_and(|sign| !sign.is_in(self.code))
            {
                continue;
            }
            let is_anonymous = call
                .anonymous
                .as_ref()
                .map_or(call.names.is_none(), |sign| sign.is_in(self.code));
            let functions = is_anonymous
                .then_some(None)
                .into_iter()
                .chain(names(call, self.code).map(Some));
            guesses.extend(functions.enumerate().map(|(rank, function)| {
                (
                    usize::from(is_program) + rank,
                    Facts {
                        call: Some(name.clone()),
                        function,
                        ..facts.clone()
                    },
                )
            }));
        }
        guesses
    }

    fn flags(&self, facts: &Facts) -> Vec<Guess> {
        let Some(language) = self.language else {
            return vec![(0, facts.clone())];
        };
        let given = &facts.flags;
        let mut choices = vec![(0, given.clone()), (2, Vec::new())];
        // Those for reading lines mean nothing to a function.
        let usual = language
            .usual_flags
            .iter()
            .filter(|_| !self.takes_parameters(facts));
        for (rank, usual) in usual.enumerate() {
            choices.push((1 + rank / 2, usual.clone()));
            choices.push((2 + rank / 2, [given.as_slice(), usual].concat()));
        }
        let free = language
            .free_flags
            .iter()
            .filter(|(_, sign)| sign.is_in(self.code));
        let free = free.map(|(flag, _)| flag.clone()).collect_vec();
        let whole = |(cost, mut flags): (usize, Vec<String>)| {
            flags.extend(
                free.iter()
                    .filter(|flag| !flags.contains(flag))
                    .cloned()
                    .collect_vec(),
            );
            (
                cost,
                Facts {
                    flags,
                    ..facts.clone()
                },
            )
        };
        choices
            .into_iter()
            .map(whole)
            .unique_by(|(_, facts)| facts.flags.clone())
            .collect()
    }

    fn channels(&self, facts: &Facts) -> Vec<Guess> {
        let mut guesses = vec![(0, facts.clone())];
        if self.language.is_none()
            || self
                .cases(facts)
                .iter()
                .all(|check| check.inputs.is_empty())
        {
            return guesses;
        }
        let mentions = |signs: &[&str]| signs.iter().any(|sign| self.code.contains(sign));
        let (input, cost) = match self.takes_parameters(facts) {
            true if mentions(&[
                "getchar",
                "scanf",
                "gets",
                "input(",
                "prompt",
                "scan(",
                "cin",
                "System.in",
            ]) =>
            {
                (InputMethod::Stdin, 2)
            }
            true => return guesses,
            false
                if mentions(&[
                    "arg", "ARG", "Arg", "$*", "$1", "$@", "pop", "shift", "...", "a[0]", "param",
                ]) =>
            {
                (InputMethod::Args, 0)
            }
            false => (InputMethod::Args, 2),
        };
        guesses.push((
            cost,
            Facts {
                input: Some(input),
                ..facts.clone()
            },
        ));
        guesses
    }

    fn orders(&self, facts: &Facts) -> Vec<Guess> {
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
    fn forms(&self, facts: &Facts) -> Vec<Guess> {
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
            .collect()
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
                (3, "split"),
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

    fn separators(&self, facts: &Facts) -> Vec<Guess> {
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

    fn spares(&self, facts: &Facts) -> Vec<Guess> {
        let is_custom = self
            .call(facts)
            .is_some_and(|call| call.types.text.iter().any(|text| text.ends_with('*')));
        let spare = match self.answer_shape(facts) {
            Shape::List(_) => Spare::List,
            Shape::Text | Shape::Character => Spare::Text,
            _ => Spare::Number,
        };
        let spared = (is_custom && facts.input.is_none()).then(|| {
            (
                2,
                Facts {
                    spare: Some(spare),
                    ..facts.clone()
                },
            )
        });
        [(0, facts.clone())].into_iter().chain(spared).collect()
    }

    fn answer_shape(&self, facts: &Facts) -> Shape {
        Shape::of(self.cases(facts).into_iter().map(Check::example))
    }

    /// Arguments of one shape are taken to have one type.
    fn types(&self, facts: &Facts) -> Vec<Guess> {
        let Some(call) = self.call(facts).filter(|call| call.is_typed()) else {
            return vec![(0, facts.clone())];
        };
        let columns = if facts.input.is_some() {
            Some(Vec::new())
        } else {
            self.argument_columns(facts)
        };
        let Some(mut shapes) = columns.map(|columns| columns.iter().map(Shape::of).collect_vec())
        else {
            return Vec::new();
        };
        if let Some(spare) = shapes.last_mut().filter(|_| facts.spare.is_some()) {
            *spare = self.answer_shape(facts);
        }
        let lists = shapes
            .iter()
            .map(|shape| shape.types(&call.types))
            .collect_vec();
        let kinds = lists.iter().unique().take(3).collect_vec();
        let mut guesses = Vec::new();
        for choice in kinds
            .iter()
            .map(|kind| kind.iter().take(8))
            .multi_cartesian_product()
        {
            let chosen = |list: &Vec<_>| {
                kinds
                    .iter()
                    .position(|kind| *kind == list)
                    .map(|at| choice[at])
                    .or(list.first())
                    .cloned()
            };
            let types = lists
                .iter()
                .filter_map(chosen)
                .map(|(_, name)| name)
                .collect_vec();
            let cost: usize = choice.iter().map(|(cost, _)| cost).sum();
            guesses.push((
                cost,
                Facts {
                    types: types.clone(),
                    ..facts.clone()
                },
            ));
            for returns in call.returns.iter().skip(1) {
                // Java's code shows when there is no result, and only text is worth a cast in C.
                let more = match returns.as_str() {
                    "void" if self.code.contains("return") => continue,
                    "void" => {
                        usize::from(!self.code.contains(['{']) && !self.code.contains("print")) * 3
                    }
                    _ if self.answer_shape(facts) == Shape::Text => 1,
                    _ => continue,
                };
                guesses.push((
                    cost + more,
                    Facts {
                        types: types.clone(),
                        returns: Some(returns.clone()),
                        ..facts.clone()
                    },
                ));
            }
        }
        guesses.sort_by_key(|(cost, _)| *cost);
        guesses.truncate(MOST / 10);
        guesses
    }
}

/// The functions that the code defines: `f` first, and then from the last.
fn names(call: &Call, code: &str) -> impl Iterator<Item = String> {
    let mut depth = 0_usize;
    let is_outside = |character: &char| {
        depth -= usize::from(*character == '}' && depth > 0);
        let is_outside = depth == 0 || !call.outermost;
        depth += usize::from(*character == '{');
        is_outside
    };
    let outline: String = code.chars().filter(is_outside).collect();
    let found = call.names.iter().flat_map(|names| names.groups(&outline));
    let names = found
        .map(|name| name.as_str().to_owned())
        .filter(|name| name != "main")
        .collect_vec();
    names
        .into_iter()
        .rev()
        .unique()
        .sorted_by_key(|name| name != "f")
        .take(4)
}
