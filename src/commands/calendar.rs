//! Dates in the Gregorian calendar, as day numbers. There is no clock.

use jiff::SignedDuration;
use jiff::civil::{self, Date};

use crate::value::number::{add, floor_div, mul, sub};
use crate::value::{Fault, Result, Value, meter};

/// The calendar repeats after so many months and days, which is how any year fits a [`Date`].
const ERA_MONTHS: usize = 4800;
const ERA_DAYS: usize = 146_097;
const FIRST_DAY: Date = civil::date(1, 1, 1);
const ONE: Value = Value::Int(1);

command! { "#Д" "date";
    also "day of week, weekday, calendar, days between dates, leap year, ordinal date";
    "l" One(day_number), "the day number of [year, month, day], which may overflow; 0001-01-01 is 1, and a Sunday is a multiple of 7", "[2024 3 1] date [2024 2 1] date sub" => "29";
    "s" One(read_date), "the day number of a year, month and day, with anything but digits between them", r#""2000-01-01" date 7 mod"# => "6";
    "n" One(to_date), "the [year, month, day] of a day number", "730120 date" => "[2000, 1, 1]";
}
/// A missing month or day is 1, and a list of dates gives a list.
fn day_number(date: &Value) -> Result<Value> {
    let parts = date.items()?;
    let (year, month, day) = match &*parts {
        dates if dates.is_empty() || !dates.iter().all(Value::is_number) => {
            return Value::try_collect(dates.iter().map(|date| match date {
                Value::List(_) => day_number(date),
                _ => read_date(date),
            }));
        }
        [year] => (year, &ONE, &ONE),
        [year, month] => (year, month, &ONE),
        [year, month, day] => (year, month, day),
        _ => return Err(Fault::invalid("a date is [year, month, day]")),
    };
    year.whole().and(month.whole()).and(day.whole())?;
    meter::spend(8)?;
    let months = add(&mul(year, &Value::Int(12))?, &sub(month, &Value::Int(13))?)?;
    let within = months.wrapped(ERA_MONTHS)? as i16;
    let first = civil::date(1 + within / 12, 1 + (within % 12) as i8, 1);
    let eras = mul(&floor_div(&months, &ERA_MONTHS.into())?, &ERA_DAYS.into())?;
    add(
        &add(&eras, day)?,
        &Value::Int(first.duration_since(FIRST_DAY).as_hours() / 24),
    )
}

fn read_date(text: &Value) -> Result<Value> {
    let text = text.string()?;
    meter::spend(text.len())?;
    let parts = text
        .split(|it: char| !it.is_ascii_digit())
        .filter(|it| !it.is_empty());
    match Value::try_collect(parts.take(4).map(Value::from_digits))? {
        date if date.is_truthy() => day_number(&date),
        _ => Err(Fault::invalid("a date starts with its year, in digits")),
    }
}

fn to_date(day: &Value) -> Result<Value> {
    meter::spend(8)?;
    let days = sub(day, &ONE)?;
    let within = SignedDuration::from_hours(24 * days.wrapped(ERA_DAYS)? as i64);
    // `+` would bring all of jiff's messages into the playground's download.
    let date = FIRST_DAY.saturating_add(within);
    let years = mul(&floor_div(&days, &ERA_DAYS.into())?, &Value::Int(400))?;
    let [month, day] = [date.month(), date.day()].map(|it| Value::Int(it.into()));
    Value::collect([add(&years, &Value::Int(date.year().into()))?, month, day])
}

command! { "#J" "month-names";
    also "months";
    "" Constant(r#"["January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"]"#), "the months, from January", "month-names last" => r#""December""#;
}
command! { "#j" "day-names";
    also "weekdays, days of the week";
    "" Constant(r#"["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"]"#), "the days of the week, from Sunday", "day-names [1969 7 20] date at" => r#""Sunday""#;
}
