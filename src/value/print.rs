//! How values are printed.

use std::fmt::{self, Write};

use dashu_base::{Abs, BitTest};
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Result, Text, TextBuilder, Value, meter, number};

impl Value {
    /// The value as it appears inside a list, which reads back as the same value.
    pub fn literal(&self) -> String {
        format!("{self:?}")
    }

    /// The value as it prints. The running program is charged for the work.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn string(&self) -> Result<Text> {
        match self {
            _ if let Some(text) = self.as_text() => Ok(text),
            Self::Int(number) => Ok((*number).into()),
            _ => Self::join([self], ""),
        }
    }

    /// The literal, cut to about this many characters, in time that does not depend on its size.
    pub fn abridged(&self, width: usize) -> String {
        let mut cut = Truncated {
            text: String::new(),
            room: width,
        };
        match write!(cut, "{self:#?}") {
            Ok(()) => cut.text,
            Err(_) => cut.text + "…",
        }
    }
}

impl TextBuilder {
    /// Adds a value as it prints.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push_value(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Short(short) => self.push_text(&Text::Short(*short)),
            Value::Long(long) => self.push_str(long.as_str()),
            Value::Int(digit @ 0..10) => self.push((b'0' + *digit as u8).into()),
            Value::Int(number) => self.push_str(itoa::Buffer::new().format(*number)),
            _ => self.push_literal(value),
        }
    }

    fn push_literal(&mut self, value: &Value) -> Result<()> {
        let mut metered = Metered {
            text: self,
            outcome: Ok(()),
        };
        let _ = write!(metered, "{value:?}");
        metered.outcome
    }
}

/// Charges for what is written, and keeps the fault that `fmt::Error` cannot carry.
struct Metered<'a> {
    text: &'a mut TextBuilder,
    outcome: Result<()>,
}

impl Write for Metered<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.outcome = meter::spend(text.len()).and_then(|()| self.text.push_str(text));
        self.outcome.as_ref().map_err(|_| fmt::Error).copied()
    }
}

/// Fails once it has no room for more characters.
struct Truncated {
    text: String,
    room: usize,
}

impl Write for Truncated {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.text.push(character);
        }
        Ok(())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_str() {
            Some(text) => out.write_str(text),
            None => write!(out, "{self:?}"),
        }
    }
}

/// The literal form. The alternate flag spares the work of printing a huge number.
impl fmt::Debug for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const HUGE_BYTES: usize = 4096;
        match self {
            Self::Big(_) | Self::Ratio(_) if out.alternate() && self.weight() > HUGE_BYTES => {
                write!(out, "(a number of about {} bits)", self.weight() * 8)
            }
            Self::Int(number) => out.write_str(itoa::Buffer::new().format(*number)),
            Self::Big(number) => number::write_decimal(number, out),
            Self::Ratio(number) => write_ratio(number, out),
            Self::Float(number) if number.get().fract() == 0.0 => {
                write!(out, "{:.0}", number.get())
            }
            Self::Float(number) => write!(out, "{}", number.get()),
            Self::Short(short) => write_quoted(short.as_str(), out),
            Self::Long(long) => write_quoted(long.as_str(), out),
            Self::List(list) => {
                out.write_char('[')?;
                for (index, item) in list.items().iter().enumerate() {
                    if index > 0 {
                        out.write_str(", ")?;
                    }
                    fmt::Debug::fmt(item, out)?;
                }
                out.write_char(']')
            }
        }
    }
}

/// A decimal when that is exact, else a fraction.
fn write_ratio(number: &RBig, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let denominator = number.denominator();
    let twos = denominator.trailing_zeros().unwrap_or(0);
    let odd = denominator >> twos;
    let five = UBig::from(5u8);
    let fives = odd.ilog(&five);
    if odd.bit_len() > 1 && five.pow(fives) != odd {
        number::write_decimal(number.numerator(), out)?;
        out.write_char('/')?;
        return number::write_decimal(denominator.as_ibig(), out);
    }
    let places = twos.max(fives);
    let scaled = (number.numerator().abs() * five.pow(places - fives)) << (places - twos);
    let mut digits = String::new();
    number::write_decimal(&scaled, &mut digits)?;
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let sign = if *number < RBig::ZERO { "-" } else { "" };
    write!(out, "{sign}{whole}.{fraction}")
}

fn write_quoted(text: &str, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    out.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(out, "{}", character.escape_default())?,
            _ if character.is_control() => write!(out, "\\u{:04x}", u32::from(character))?,
            _ => out.write_char(character)?,
        }
    }
    out.write_char('"')
}
