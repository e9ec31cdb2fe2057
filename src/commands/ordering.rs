//! Putting items in another order.

use crate::value::sorting::{self, sort_by_plain_key};
use crate::value::{ItemStream, List, Result, Text, Value, meter};

command! { "R" "reverse" inverse("reverse");
    also "reversed, rev, backwards, flip, reverse string, reverse list, reverse digits, [::-1], ⌽, ⊖, invert order";
    "d" EditOne(reverse_in_place), "reverse", "120 reverse" => "21";
}
command! { "╣" "reverse-each" inverse("reverse-each");
    also "upend, vectorised reverse, reverse rows, flip horizontally, reversed range, descending range, ⌽";
    "l" One(|a| Value::try_collect(a.items()?.iter().map(reverse))), "reverse each item", r#"[[1 2] "ab"] reverse-each"# => r#"[[2, 1], "ba"]"#;
    "n" One(|a| reverse(&ItemStream::looping(a)?.into_list()?.into())), "1 to n, reversed", "3 reverse-each" => "[3, 2, 1]";
}
pub(super) fn reverse(sequence: &Value) -> Result<Value> {
    let mut reversed = sequence.clone();
    reverse_in_place(&mut reversed).map(|()| reversed)
}

fn reverse_in_place(sequence: &mut Value) -> Result<()> {
    let Some(text) = sequence.as_text() else {
        return sequence
            .edit(|list| meter::spend(list.len() / 4).map(|()| list.rearrange(<[_]>::reverse)));
    };
    text.reversed()
        .map(|reversed| sequence.set(reversed.into()))
}

command! { "Φ" "rotate" deep();
    also "roll, cyclic shift, circular shift, rotate by n, ⌽";
    "dn" EditTwo(|a, b| rotate(a, b)), "move the first n items to the end", "[1 2 3 4] -1 rotate" => "[4, 1, 2, 3]";
}
command! { "◄" "rotate-left" inverse("rotate-right");
    also "shift left, cycle left";
    "d" EditOne(|a| rotate(a, &Value::Int(1))), "move the first item to the end", r#""abc" rotate-left"# => r#""bca""#;
}
command! { "►" "rotate-right" inverse("rotate-left");
    also "shift right, cycle right";
    "d" EditOne(|a| rotate(a, &Value::Int(-1))), "move the last item to the start", r#""abc" rotate-right"# => r#""cab""#;
}
fn rotate(sequence: &mut Value, places: &Value) -> Result<()> {
    let length = sequence.length()?;
    let places = places.wrapped(length.max(1))?;
    if !sequence.is_text() {
        return sequence.edit(|list| list.rotate(places));
    }
    // Only the shorter part moves.
    let (moved, kept, place) = match places <= length / 2 {
        true => (0..places, places..length, length - places),
        false => (places..length, 0..places, 0),
    };
    sequence.edit_text(|text| {
        let moved = Text::new(&text.slice(moved)?)?;
        text.keep(kept)?;
        text.splice(place..place, &moved)
    })
}

command! { "s" "sort";
    also "sorted, order, ascending, sort ascending, sort descending, alphabetise, sort lexicographically";
    "d" EditOne(sort), "sort: numbers, then strings, then lists", r#"[3 "a" [0] 1] sort"# => r#"[1, 3, "a", [0]]"#;
}
fn sort(sequence: &mut Value) -> Result<()> {
    match sequence.as_text().filter(Text::is_ascii) {
        Some(text) => text
            .with_ascii(sort_bytes)
            .map(|it| sequence.set(it.into())),
        None => sequence.edit(List::sort),
    }
}

fn sort_bytes(bytes: &mut [u8]) -> Result<()> {
    if bytes.len() < 256 {
        return sort_by_plain_key(bytes, |&byte| byte);
    }
    let (mut counts, mut end) = ([0; 256], 0);
    for piece in bytes.chunks(1 << 16) {
        meter::spend(piece.len() / 4)?;
        piece
            .iter()
            .for_each(|&byte| counts[usize::from(byte)] += 1);
    }
    for (byte, count) in (0..=u8::MAX).zip(counts) {
        bytes[end..end + count].fill(byte);
        end += count;
    }
    Ok(())
}

command! { "╔" "grade-up";
    also "argsort, sort indices, sorting permutation, rank, argmin, index of minimum, ⍋, grade";
    "d" One(|a| grade(a, false)), "the indices in the order that sorts the items", "[30 10 20] grade-up" => "[1, 2, 0]";
}
command! { "╗" "grade-down";
    also "descending argsort, argmax, index of maximum, ⍒";
    "d" One(|a| grade(a, true)), "the indices from that of the largest item down", "[30 10 20] grade-down" => "[0, 2, 1]";
}
fn grade(sequence: &Value, is_descending: bool) -> Result<Value> {
    let grade = sorting::grade(&sequence.items()?, is_descending)?;
    Value::collect(grade.indices.iter().copied())
}
