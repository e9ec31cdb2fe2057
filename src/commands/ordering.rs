//! Putting items in another order.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::value::{Result, Value, meter};

command! { "R" "reverse";
    "d" One(reverse), "reverse", "120 reverse" => "21";
}
pub(super) fn reverse(sequence: Value) -> Result<Value> {
    match sequence.as_str() {
        Some(text) => Value::text(text.chars().rev().collect()),
        None => sequence.rearranged(|items| items.reverse()),
    }
}

command! { "Φ" "rotate" deep();
    "dn" Two(rotate), "move the first n items to the end", "[1 2 3 4] -1 rotate" => "[4, 1, 2, 3]";
}
command! { "◄" "rotate-left";
    "d" One(|a| rotate(a, Value::Int(1))), "move the first item to the end", r#""abc" rotate-left"# => r#""bca""#;
}
command! { "►" "rotate-right";
    "d" One(|a| rotate(a, Value::Int(-1))), "move the last item to the start", r#""abc" rotate-right"# => r#""cab""#;
}
fn rotate(sequence: Value, places: Value) -> Result<Value> {
    let places = places.wrapped(sequence.length()?.max(1))?;
    sequence.rearranged(|items| items.rotate_left(places))
}

fn prepare_sort(count: usize) -> Result<()> {
    meter::spend(count * count.max(1).ilog2() as usize / 4)
}

command! { "s" "sort";
    "d" One(sort), "sort: numbers, then strings, then lists", r#"[3 "a" [0] 1] sort"# => r#"[1, 3, "a", [0]]"#;
}
pub(super) fn sort(sequence: Value) -> Result<Value> {
    sequence.visit()?;
    let (kind, mut items) = (sequence.kind(), sequence.into_items()?);
    let integer = |item: &Value| match item {
        Value::Int(number) => Some(*number),
        _ => None,
    };
    // Bare integers sort several times faster.
    let Some(mut integers) = items.iter().map(integer).collect::<Option<Vec<i64>>>() else {
        let order = sorted_by_keys(&items, Value::cmp)?;
        return kind.collect(order.into_iter().map(|index| &items[index]));
    };
    prepare_sort(integers.len())?;
    integers.sort_unstable();
    items.clear();
    items.extend(integers.into_iter().map(Value::Int));
    kind.build(items)
}

command! { "╔" "grade-up";
    "d" One(|a| grade(a, Value::cmp)), "the indices in the order that sorts the items", "[30 10 20] grade-up" => "[1, 2, 0]";
}
command! { "╗" "grade-down";
    "d" One(|a| grade(a, |a, b| b.cmp(a))), "the indices from that of the largest item down", "[30 10 20] grade-down" => "[0, 2, 1]";
}
fn grade(sequence: Value, order: impl Fn(&Value, &Value) -> Ordering) -> Result<Value> {
    sequence.visit()?;
    Value::collect(sorted_by_keys(&sequence.items()?, order)?)
}

/// The keys' indices. Ties keep their order.
pub(super) fn sorted_by_keys(
    keys: &[Value],
    order: impl Fn(&Value, &Value) -> Ordering,
) -> Result<Vec<usize>> {
    prepare_sort(keys.len())?;
    meter::prepare_items(keys.len())?;
    let mut indices: Vec<usize> = (0..keys.len()).collect();
    let order = |a: &usize, b: &usize| order(&keys[*a], &keys[*b]).then(a.cmp(b));
    // In pieces and then merged, so that the time limit and Ctrl-C get their turn.
    const PIECE: usize = 1 << 17;
    for piece in indices.chunks_mut(PIECE) {
        piece.sort_unstable_by(order);
        meter::spend(piece.len())?;
    }
    let merged = indices.chunks(PIECE).kmerge_by(|a, b| order(a, b).is_lt());
    merged
        .map(|&index| meter::spend(1).map(|()| index))
        .collect()
}
