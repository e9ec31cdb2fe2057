//! Guessing the order and the forms in which an entry takes its inputs.

use itertools::Itertools;

use super::guesser::{FormsKey, Guess, Guesser, MOST, guess};
use crate::challenge::Facts;
use crate::challenge::calling::InputMethod;
use crate::challenge::forms::{FORMS, Form, Forms, InputKind, NEVER};
use crate::challenge::languages::{Takes, Values};
use crate::judge::fit::shape::{ValueShape, has_number, sorts};
use crate::value::Value;

/// A chain of forms that is more unusual than this is not tried.
const MOST_COST: usize = 6;

impl Guesser<'_> {
    /// Positions are shifted only for an answer that says whether it counts from 0 or 1.
    pub(super) fn positions(&self, facts: &Facts) -> Vec<Guess> {
        if facts.indexed.is_none() || facts.sequence.is_some() {
            return vec![(0, facts.clone())];
        }
        let inputs = self.columns(facts);
        let shapes = [self.answer_shape(facts)]
            .into_iter()
            .chain(inputs.iter().map(ValueShape::of));
        let places = shapes
            .positions(|shape| matches!(shape.atom(), ValueShape::Integer | ValueShape::Long));
        let shifted = |places: Vec<usize>| guess(places.len(), facts, |it| it.positions = places);
        places.take(4).powerset().map(shifted).collect()
    }

    pub(super) fn orders(&self, facts: &Facts) -> Vec<Guess> {
        let counts = self.cases(facts).into_iter().map(|it| it.inputs.len());
        let gathered = |cost| guess(cost, facts, |it| it.gather = true);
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
            guess(1 + rank.div_ceil(5), facts, |it| it.arguments = Some(order))
        });
        [(0, facts.clone()), gathered(2)]
            .into_iter()
            .chain(orders)
            .collect()
    }

    /// Inputs of one shape mostly have one form, but any one of them may differ.
    pub(super) fn forms(&self, facts: &Facts) -> Vec<Guess> {
        let key = FormsKey {
            gathers: facts.gather,
            takes_values: self.takes_values(facts),
            has_pointers: self.call(facts).is_some_and(|it| it.pointers),
        };
        let mut known = self.forms.borrow_mut();
        let choices = known
            .entry(key)
            .or_insert_with(|| self.choices_of_forms(facts, key));
        let choices = choices.iter().cloned();
        choices
            .map(|(cost, forms)| guess(cost, facts, |it| it.forms = forms))
            .collect()
    }

    fn takes_values(&self, facts: &Facts) -> bool {
        self.language.is_none_or(|it| it.values.is_some()) || self.takes_parameters(facts)
    }

    fn choices_of_forms(&self, facts: &Facts, key: FormsKey) -> Vec<(usize, Vec<Forms>)> {
        let columns = self.columns(facts);
        let lists = columns.iter().map(|it| self.chains(it, key)).collect_vec();
        let kind = |place: usize| (sorts(&columns[place]), lists[place][0].1.clone());
        let kinds = (0..columns.len()).map(kind).collect_vec();
        let first_alike = |place: usize| kinds.iter().position(|it| *it == kinds[place]);
        let leaders = (0..columns.len())
            .filter_map(first_alike)
            .unique()
            .take(3)
            .collect_vec();
        let choices = leaders.iter().map(|&place| lists[place].iter().take(24));
        let alike = choices.multi_cartesian_product().map(|choice| {
            let chosen = |place: usize| {
                let leader = leaders
                    .iter()
                    .position(|&it| Some(it) == first_alike(place));
                leader.map_or(&lists[place][0], |at| choice[at]).1.clone()
            };
            (
                choice.iter().map(|it| it.0).sum(),
                (0..columns.len()).map(chosen).collect_vec(),
            )
        });
        let usual = lists.iter().map(|list| list[0].1.clone()).collect_vec();
        // Texts are all passed in one way.
        let free = lists.iter().enumerate().take(4);
        let free = free.filter(|(place, _)| !ValueShape::of(&columns[*place]).is_textual());
        let single = free.flat_map(|(place, list)| {
            let usual = &usual;
            list.iter().map(move |(cost, forms)| {
                let mut all = usual.clone();
                all[place] = forms.clone();
                (cost + 1, all)
            })
        });
        let choices = alike.chain(single).sorted_by_key(|it| it.0);
        let choices = choices.unique_by(|it| it.1.iter().cloned().map(String::from).collect_vec());
        let unless_plain = |(cost, mut all): (usize, Vec<Forms>)| {
            if all.iter().all(|forms| forms.0.is_empty()) {
                all.clear();
            }
            (cost, all)
        };
        choices.take(MOST / 4).map(unless_plain).collect()
    }

    /// The chains of up to two forms that make something new of one input, the likeliest first.
    fn chains(&self, column: &[Value], key: FormsKey) -> Vec<(usize, Forms)> {
        let named = |name| Form::named(name).into_iter().collect_vec();
        let cost_on = |form: &Form, sorts: &[InputKind]| {
            let suits = form.suits.iter().filter(|it| sorts.contains(&it.0));
            let cost = suits
                .map(|it| if key.takes_values { it.1 } else { it.2 })
                .min()?;
            // An array that does not know its length is usually passed along with it.
            let is_needed =
                key.has_pointers && (form.name.contains("length") || form.name.contains("size"));
            (cost < NEVER).then(|| cost.saturating_sub(3 * usize::from(is_needed)))
        };
        let applied = |forms: &Forms| column.iter().map(|value| forms.apply(value)).collect_vec();
        let longer = |(cost, forms): &(usize, Forms)| {
            let sorts = sorts(&applied(forms).concat());
            let chain = |form: &'static Form| {
                // The brackets of a list that a form made would hide an empty text from the entry.
                if key.takes_values && form.name == "quoted" && !forms.0.is_empty() {
                    return None;
                }
                let cost = cost + cost_on(form, &sorts)?;
                (cost <= MOST_COST).then(|| (cost, Forms([&forms.0[..], &[form]].concat())))
            };
            FORMS.iter().filter_map(chain).collect_vec()
        };
        // In a column of texts, the table reads `123` as a number, so it is turned back into text.
        let is_mixed = ValueShape::of(column).is_textual() && column.iter().any(has_number);
        let mut chains = vec![(0, Forms(if is_mixed { named("text") } else { Vec::new() }))];
        let once = longer(&chains[0]);
        let twice = once.iter().flat_map(longer).collect_vec();
        chains.extend(
            once.into_iter()
                .chain(twice)
                .chain(is_mixed.then(|| (2, Forms::default()))),
        );
        chains.sort_by_key(|(cost, _)| *cost);
        let made = |(_, forms): &(usize, Forms)| format!("{:?}", applied(forms));
        let mut chains = chains.into_iter().unique_by(made).collect_vec();
        if self.language.and_then(|it| it.values) == Some(Values::Quoted) {
            let gives_text = |(_, forms): &&(usize, Forms)| {
                applied(forms)
                    .concat()
                    .iter()
                    .any(|it| it.as_str().is_some())
            };
            let bare = |(cost, forms): &(usize, Forms)| {
                (cost + 1, Forms([forms.0.clone(), named("bare")].concat()))
            };
            chains.extend(chains.iter().filter(gives_text).map(bare).collect_vec());
            chains.sort_by_key(|(cost, _)| *cost);
        }
        chains
    }

    pub(super) fn separators(&self, facts: &Facts) -> Vec<Guess> {
        let mut guesses = vec![(0, facts.clone())];
        let count = || self.widest(facts);
        let takes = self.call(facts).map(|call| call.takes);
        if takes == Some(Takes::Curried) && count() < 2 {
            return Vec::new();
        }
        let Some((language, channel)) = self
            .caller(facts)
            .and_then(|it| Some((it.language, it.channel()?)))
        else {
            return guesses;
        };
        let count = count();
        let is_text = channel == InputMethod::Stdin && language.values.is_none() && count > 0;
        if count > 1 {
            let usual = [" ", ","]
                .into_iter()
                .filter(|_| is_text)
                .map(|it| (1, it.to_owned()));
            let linked = self.linked_separator(facts).map(|it| (0, it));
            let separated = |(cost, between)| guess(cost, facts, |it| it.separator = Some(between));
            let all = linked.into_iter().chain(usual);
            guesses.extend(all.unique_by(|it| it.1.clone()).map(separated));
        }
        if is_text {
            let unended = |(cost, facts): &Guess| guess(cost + 1, facts, |it| it.newline = false);
            guesses.extend(guesses.iter().map(unended).collect_vec());
        }
        guesses
    }
}
