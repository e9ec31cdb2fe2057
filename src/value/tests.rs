//! Lists and strings against plain vectors, through changes that share and reuse their memory.

use crate::machine::Random;
use crate::value::sorting::grade;
use crate::value::{Slicer, Value, meter};

const CHARACTERS: [char; 5] = ['a', '\0', 'é', '€', '😀'];

fn built(model: &[char], is_text: bool) -> Value {
    let item = |&it: &char| match it {
        'a' => Value::from("a string too long to lie in its value"),
        'é' => Value::collect([it]).unwrap(),
        _ => it.into(),
    };
    match is_text {
        true => String::from_iter(model).as_str().into(),
        false => Value::collect(model.iter().map(item)).unwrap(),
    }
}

fn change(value: &mut Value, model: &mut Vec<char>, random: &mut Random) {
    let length = model.len();
    let [start, end] = [
        random.below(length / 8 + 1),
        length - random.below(length / 8 + 1),
    ];
    let place = [0, length, random.below(length + 1)][random.below(3)];
    let new = Vec::from_iter((0..random.below(60)).map(|_| CHARACTERS[random.below(5)]));
    let added = built(&new, !value.is_list());
    match (random.below(6), added.as_text()) {
        (0, ..) => value
            .keep(start..end)
            .map(|()| *model = model[start..end].into()),
        (1, ..) => {
            *model = model[start..end].into();
            Slicer::new(value)
                .and_then(|it| it.slice(start..end))
                .map(|it| *value = it)
        }
        (kind, Some(added)) => {
            let gone = place..length.min(place + kind % 2);
            model.splice(gone.clone(), new);
            value.edit_text(|text| text.splice(gone, &added))
        }
        (2, ..) => {
            model.rotate_left(start);
            model.rotate_right(start / 2);
            value.edit(|list| {
                list.rotate(start)
                    .and_then(|()| list.rotate(length - start / 2))
            })
        }
        (3, ..) if place < length => {
            model.remove(place);
            value.edit(|list| list.remove(place))
        }
        _ => {
            model.splice(place..place, new);
            let mut items = added.as_list().unwrap().iter().rev();
            value.edit(|list| items.try_for_each(|item| list.insert(place, item.clone())))
        }
    }
    .unwrap();
}

#[test]
fn changes_give_what_a_vector_does_and_leave_copies_alone() {
    let _scope = meter::Scope::enter(None, 1 << 24, None, None);
    for seed in 0..40 {
        let (mut random, is_text) = (Random::new(seed), seed % 2 == 0);
        let mut current = (built(&[], is_text), Vec::new());
        let mut copy = None;
        for _ in 0..150 {
            match random.below(6) {
                0 => copy = Some(current.clone()),
                1 | 2 => copy = None,
                _ => {}
            }
            change(&mut current.0, &mut current.1, &mut random);
            for (value, model) in [&current].into_iter().chain(&copy) {
                let wanted = built(model, is_text);
                let facts = |it: &Value| (it.length(), it.weight(), it.depth());
                assert_eq!((value, facts(value)), (&wanted, facts(&wanted)));
                for index in (0..model.len().min(4)).map(|_| random.below(model.len())) {
                    assert_eq!(
                        value.item(index),
                        built(&model[index..=index], is_text).item(0)
                    );
                }
            }
        }
    }
    assert!(
        meter::afford(1 << 24).is_ok(),
        "some memory was not given back"
    );
}

#[test]
fn many_keys_are_sorted_by_columns_as_they_would_be_by_comparing() {
    const SCALARS: [&str; 10] = [
        "-1",
        "0",
        "7",
        "",
        "a",
        "é",
        "abcdefgh",
        "abcdefghé",
        "0.5",
        "[0]",
    ];
    for seed in 0..60 {
        // The last kinds cannot be ranked, so most seeds leave them out.
        let (mut random, kinds) = (Random::new(seed), 2 + seed as usize % 9);
        let mut key = || {
            let (shape, length) = (random.below(seed as usize % 3 + 1), random.below(11));
            let mut items = (0..).map(|_| Value::from_input(SCALARS[random.below(kinds)]));
            match shape {
                0 => Value::collect(items.take(length)).unwrap(),
                1 => Value::join(&Vec::from_iter(items.take(length)), "")
                    .unwrap()
                    .into(),
                _ => items.next().unwrap(),
            }
        };
        let keys = Vec::from_iter((0..500).map(|_| key()));
        let mut wanted = Vec::from_iter(0..keys.len());
        wanted.sort_by(|&a, &b| keys[a].cmp(&keys[b]));
        assert_eq!(grade(&keys, false).unwrap().indices, wanted);
        wanted.sort_by(|&a, &b| keys[b].cmp(&keys[a]));
        assert_eq!(grade(&keys, true).unwrap().indices, wanted);
    }
}
