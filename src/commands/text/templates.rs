//! Putting values into text: templates, zeros and quotes.

use crate::value::{Fault, List, Result, Text, TextBuilder, Value, meter, number};

const HOLE: char = '%';

/// The template is the top if that has a hole. Either way, values end up in the order pushed.
pub fn fill_one(left: &Value, right: &Value) -> Result<Value> {
    let (left, right) = (left.string()?, right.string()?);
    meter::spend((left.len() + right.len()) / 16)?;
    let last = right.rsplit_once(HOLE).map(|parts| (parts, &left));
    let ((before, after), value) = (last.or_else(|| Some((left.split_once(HOLE)?, &right))))
        .ok_or_else(|| Fault::invalid("neither has a % to fill"))?;
    let mut filled = TextBuilder::new();
    [before, value, after]
        .iter()
        .try_for_each(|part| filled.push_str(part))?;
    filled.finish().map(Value::from)
}

command! { "#f" "fill";
    also "format string, template, interpolate, string interpolation, printf, sprintf, placeholder";
    "sd" Two(fill), "fill each % with the next item, cycling", r#""%+%=%" [1 2 3] fill"# => r#""1+2=3""#;
}
fn fill(template: &Value, values: &Value) -> Result<Value> {
    let (template, values) = (template.string()?, values.items()?);
    let (mut values, mut filled) = (values.iter().cycle(), TextBuilder::new());
    for character in template.characters() {
        match character? {
            HOLE => {
                let value = values.next();
                meter::spend(1)?;
                filled.push_value(value.ok_or_else(Fault::no_items)?)?;
            }
            other => filled.push(other)?,
        }
    }
    filled.finish().map(Value::from)
}

command! { "#Θ" "zero-pad" deep();
    also "zfill, leading zeros, pad with zeros, left pad zeros";
    "xn" Two(zero_pad), "as text, with zeros up to a width: at the start, or at the end if it is negative", "-7 4 zero-pad" => r#""-007""#;
    "ln" Two(zero_pad), "add zeros up to a length, likewise", "[1 1] 4 zero-pad" => "[0, 0, 1, 1]";
}
pub fn zero_pad(value: &Value, width: &Value) -> Result<Value> {
    let (at_end, width) = (width.is_negative(), number::abs(width)?.count()?);
    if value.is_list() {
        let items = value.items()?;
        let zeros = std::iter::repeat_n(&Value::Int(0), width.saturating_sub(items.len()));
        let (before, after) = items.split_at(if at_end { items.len() } else { 0 });
        meter::afford_list(width)?;
        return List::collect(before.iter().chain(zeros).chain(after)).map(Value::from);
    }
    let (text, mut padded) = (value.string()?, TextBuilder::new());
    let sign = usize::from(text.starts_with('-'));
    let (before, after) = text.split_at(if at_end { text.len() } else { sign });
    padded.push_str(before)?;
    padded.repeat(&Text::from("0"), width.saturating_sub(text.length()))?;
    padded.push_str(after)?;
    padded.finish().map(Value::from)
}

command! { "#W" "quote";
    also "repr, uneval, escape string, quotify, inspect";
    "a" One(quote), "as it is written in a list, which `evaluate` reads back", r#""a" quote"# => r#""\"a\"""#;
}
fn quote(value: &Value) -> Result<Value> {
    let listed = Value::collect([value])?.string()?;
    listed.slice(1..listed.length() - 1).map(Value::from)
}
