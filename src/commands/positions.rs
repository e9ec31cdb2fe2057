//! Changing and cutting a sequence at indices, or under a mask.

use itertools::Itertools;

use super::blocks::group_by;
use super::grids::{get, set};
use super::matrices::cells;
use super::modifiers::TWO_TO_ONE;
use crate::machine::{Call, Loop, Machine, Next};
use crate::value::{ItemStream, Kind, Result, Slicer, Value, meter};

/// Replaces the item at each place by the operand's result for it.
struct Editing {
    /// A list even for a string, so that a longer item moves no later index.
    items: Value,
    kind: Kind,
    places: ItemStream,
    place: Value,
}

impl Loop for Editing {
    fn start_pass(&mut self, _: &mut Vec<Value>) -> Result<Option<Value>> {
        let Some(place) = self.places.advance()? else {
            return Ok(None);
        };
        self.place.set(place);
        get(&self.items, &self.place).map(Some)
    }

    fn take(&mut self, _: Value, result: Value) -> Result<()> {
        set(&mut self.items, &self.place, result)
    }

    fn finish(self) -> Result<Value> {
        match self.kind {
            Kind::List => Ok(self.items),
            kind => kind.build(self.items.to_list()?),
        }
    }
}

fn edit(sequence: Value, places: &Value) -> Result<Next> {
    let kind = sequence.kind();
    let items = match kind {
        Kind::List => sequence,
        _ => sequence.to_list()?.into(),
    };
    Ok(Next::repeat(Editing {
        items,
        kind,
        places: ItemStream::looping(places)?,
        place: Value::Int(0),
    }))
}

command! { "┴" "apply-at" op(Open(Form::ApplyAt));
    also "apply at index, modify at, map at index, adjust, update item, sparse";
    "dn" Modifier(1, TWO_TO_ONE, apply_at), "apply to the item at an index", r#""abc" -1 apply-at upper"# => r#""abC""#;
    "dl" Modifier(1, TWO_TO_ONE, apply_at), "apply to the items at the indices, or at the [row, column] points", "[1 2 3] [0 2] apply-at negate" => "[-1, 2, -3]";
}
fn apply_at(machine: &mut Machine, _: &Call) -> Result<Next> {
    let places = Value::collect(cells(&machine.pop()?)?.iter())?;
    edit(machine.pop()?, &places)
}

/// The indices of a sequence at which a mask, which cycles, is true.
fn masked(sequence: &Value, mask: &Value) -> Result<Value> {
    let (length, mask) = (sequence.length()?, mask.items()?);
    meter::spend(length)?;
    Value::collect(mask.iter().cycle().take(length).positions(Value::is_truthy))
}

command! { "#┴" "apply-where" op(Open(Form::Loop(1)));
    also "apply at mask, map where, apply to every other, conditional map";
    "dd" Modifier(1, TWO_TO_ONE, apply_where), "apply to the items where a mask, which cycles, is true", r#""hello" [1 0] apply-where upper"# => r#""HeLlO""#;
}
fn apply_where(machine: &mut Machine, _: &Call) -> Result<Next> {
    let (mask, sequence) = (machine.pop()?, machine.pop()?);
    let places = masked(&sequence, &mask)?;
    edit(sequence, &places)
}

command! { "#┬" "split-where" always(AList);
    also "partitioned enclose, split at indices, split before, partition at truthy, cut, ⊆";
    "dd" Two(split_where), "start a new piece at each item where a mask, which cycles, is true", r#""abcde" [1 0 0 1 1] split-where"# => r#"["abc", "d", "e"]"#;
}
fn split_where(sequence: &Value, mask: &Value) -> Result<Value> {
    let (slicer, starts) = (Slicer::new(sequence)?, masked(sequence, mask)?);
    let mut start = 0;
    let (starts, last) = (starts.items()?, slicer.length()?.into());
    let ends = starts.iter().chain([&last]).filter(|end| end.is_truthy());
    Value::try_collect(ends.map(|end| {
        let end = end.count()?;
        slicer.slice(std::mem::replace(&mut start, end)..end)
    }))
}

command! { "#Γ" "group-indices" always(AList);
    also "indices by value, positions of each item, key, ⌸";
    "d" One(group_indices), "the indices of each distinct item, in ascending order of item", r#""banana" group-indices"# => "[[1, 3, 5], [0], [2, 4]]";
}
fn group_indices(sequence: &Value) -> Result<Value> {
    let items = sequence.items()?;
    let indices = ItemStream::counting(0, items.len() as i64).into_list()?;
    group_by(indices.items(), &items, false)
}
