//! Reads inputs: numbers, quoted strings and lists.

use dashu_int::IBig;

use super::{Limit, List, MAX_NESTING, Result, Value, meter, number};
use crate::syntax::unquote;

/// The value, if the whole text is one.
pub fn read(text: &str) -> Option<Value> {
    read_within_limits(text).ok().flatten()
}

/// As [`read`], but a value beyond the limits is an error.
pub fn read_within_limits(text: &str) -> Result<Option<Value>> {
    // Space around a number or a quote may well be data; around a list it is not.
    let is_list = text.trim_start().starts_with('[');
    let mut reader = Reader(if is_list { text.trim() } else { text });
    Ok(reader.value(0)?.filter(|_| reader.0.is_empty()))
}

/// The values, if the whole text is values with commas between, in round brackets or not.
pub fn read_several(text: &str) -> Option<Vec<Value>> {
    let text = text.trim();
    let inner = text.strip_prefix('(').and_then(|t| t.strip_suffix(')'));
    let mut reader = Reader(inner.unwrap_or(text).trim());
    let mut values = Vec::new();
    loop {
        values.push(reader.value(0).ok()??);
        if reader.0.is_empty() {
            return Some(values);
        }
        reader.skip_space();
        if !reader.take(",") {
            return None;
        }
        reader.skip_space();
    }
}

/// The text still to be read.
struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn take(&mut self, prefix: &str) -> bool {
        let rest = self.0.strip_prefix(prefix);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn skip_space(&mut self) -> bool {
        let length = self.0.len();
        self.0 = self.0.trim_start();
        self.0.len() < length
    }

    fn value(&mut self, depth: usize) -> Result<Option<Value>> {
        if self.take("[") {
            return self.list(depth + 1);
        }
        if let Some((text, rest)) = unquote(self.0) {
            self.0 = rest;
            return Value::text(text).map(Some);
        }
        self.number()
    }

    fn list(&mut self, depth: usize) -> Result<Option<Value>> {
        if depth > MAX_NESTING {
            // A run of brackets that never closes is only text.
            let count = |bracket: char| self.0.matches(bracket).count();
            return match count(']') == count('[') + depth {
                true => Err(Limit::ValueNesting(MAX_NESTING).into()),
                false => Ok(None),
            };
        }
        let mut list = List::new();
        self.skip_space();
        while !self.take("]") {
            let Some(item) = self.value(depth)? else {
                return Ok(None);
            };
            meter::spend(1)?;
            list.push(item)?;
            let separated = self.skip_space() | self.take(",");
            self.skip_space();
            if !separated && !self.0.starts_with(']') {
                return Ok(None);
            }
        }
        Ok(Some(list.into()))
    }

    fn digits(&mut self) -> &'a str {
        let length = self.0.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.0.split_at(length);
        self.0 = rest;
        digits
    }

    fn number(&mut self) -> Result<Option<Value>> {
        let sign = if self.take("-") { "-" } else { "" };
        let whole = self.digits();
        if whole.is_empty() || (whole.starts_with('0') && whole != "0") {
            return Ok(None);
        }
        let (top, bottom) = if self.take(".") {
            let places = self.digits();
            if places.is_empty() {
                return Ok(None);
            }
            let bottom = format!("1{}", "0".repeat(places.len()));
            (format!("{sign}{whole}{places}"), bottom)
        } else if self.take("/") {
            let bottom = self.digits();
            if bottom.is_empty() || bottom.starts_with('0') {
                return Ok(None);
            }
            (format!("{sign}{whole}"), bottom.into())
        } else {
            return Value::from_digits(&format!("{sign}{whole}")).map(Some);
        };
        number::div(&Value::from_digits(&top)?, &Value::from_digits(&bottom)?).map(Some)
    }
}

impl Value {
    /// A number, a quoted string or a list if the text reads wholly as one, else the text.
    pub fn from_input(text: &str) -> Self {
        read(text).unwrap_or_else(|| Self::from(text))
    }

    /// As [`Self::from_input`], but a value beyond the limits is an error, and text is not copied.
    pub fn from_owned_input(text: String) -> Result<Self> {
        read_within_limits(&text)?.map_or_else(|| Self::text(text), Ok)
    }

    /// The integer for decimal digits, which may have a sign. No digits are 0.
    pub fn from_digits(digits: &str) -> Result<Self> {
        if let Ok(small) = digits.parse() {
            return Ok(Self::Int(small));
        }
        number::prepare_bits(digits.len() as f64 * std::f64::consts::LOG2_10)?;
        let size = parse(digits.trim_start_matches(['-', '+']))?;
        Self::integer(if digits.starts_with('-') { -size } else { size })
    }
}

/// Parses long digits by halves, so that the limits can stop the work.
fn parse(digits: &str) -> Result<IBig> {
    if digits.len() < 1 << 17 {
        return Ok(digits.parse().unwrap_or_default());
    }
    let (high, low) = digits.split_at(digits.floor_char_boundary(digits.len() / 2));
    let sum = parse(high)? * IBig::from(10).pow(low.len()) + parse(low)?;
    meter::poll().map(|()| sum)
}
