//! Arithmetic written as text, worked out exactly.

use logos::Logos;

use super::evaluate;
use crate::value::meter::{self, Charge};
use crate::value::number::{add, div, floor_div, modulo, mul, negate, power, sub};
use crate::value::{Fault, Result, Text, Value};

/// An operator's precedence and function.
type Operator = (u8, fn(&Value, &Value) -> Result<Value>);

const BRACKET: u8 = 0;
const PRODUCT: Operator = (2, mul);
const SIGN: u8 = 3;
const POWER: u8 = 4;

#[derive(Logos, PartialEq)]
#[logos(skip r"[ \t\r\n]")]
enum Token {
    #[regex(r"[0-9]+(\.[0-9]+)?|\.[0-9]+")]
    Number,
    #[regex(r"[-+*/%^×÷]|\*\*|//")]
    Operator,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
}

fn operator(symbol: &str) -> Operator {
    match symbol {
        "+" => (1, add),
        "-" => (1, sub),
        "*" | "×" => PRODUCT,
        "/" | "÷" => (2, div),
        "//" => (2, floor_div),
        "%" => (2, modulo),
        _ => (POWER, power),
    }
}

/// Left operands that wait for their right ones, so that no depth of brackets recurses.
#[derive(Default)]
struct Waiting {
    operands: Vec<(Value, Operator)>,
    charge: Charge,
}

impl Waiting {
    fn push(&mut self, left: Value, operator: Operator) -> Result<()> {
        self.charge.reach(8 * meter::WORD * self.operands.len())?;
        self.operands.push((left, operator));
        Ok(())
    }

    /// Applies the waiting operators that have at least this precedence.
    fn settle(&mut self, mut right: Value, tightness: u8) -> Result<Value> {
        while let Some((left, (_, apply))) = self.operands.pop_if(|it| it.1.0 >= tightness) {
            right = apply(&left, &right)?;
        }
        Ok(right)
    }

    fn push_after(&mut self, left: Value, operator: Operator) -> Result<()> {
        let left = self.settle(left, operator.0 + u8::from(operator.0 == POWER))?;
        self.push(left, operator)
    }
}

command! { "#C" "calculate" deep();
    also "evaluate expression, calculator, infix arithmetic, eval maths";
    "s" One(calculate), "work out as arithmetic, with `+ - * / // % ^` and brackets", r#""2(3 + 4) - 1/2^2" calculate"# => "13.75";
}
fn calculate(text: &Value) -> Result<Value> {
    let text = text.string()?;
    meter::spend(text.len())?;
    let wrong = |offset: usize| {
        let place = text[..offset].chars().count() + 1;
        Fault::invalid(format!("this is not arithmetic, at character {place}"))
    };
    let (mut waiting, mut value) = (Waiting::default(), None);
    for (token, span) in Token::lexer(&text).spanned() {
        meter::spend(1)?;
        let (symbol, nothing) = (&text[span.clone()], Value::Int(0));
        match (token, value.take()) {
            (Ok(Token::Number), None) => value = Some(evaluate(&Text::new(symbol)?.into())?),
            (Ok(Token::Operator), Some(left)) => waiting.push_after(left, operator(symbol))?,
            (Ok(Token::Operator), None) if symbol == "+" => {}
            (Ok(Token::Operator), None) if symbol == "-" => {
                waiting.push(nothing, (SIGN, |_, right| negate(right)))?;
            }
            (Ok(Token::Open), left) => {
                left.map_or(Ok(()), |left| waiting.push_after(left, PRODUCT))?;
                waiting.push(nothing, (BRACKET, add))?;
            }
            (Ok(Token::Close), Some(inner)) => {
                value = Some(waiting.settle(inner, BRACKET + 1)?);
                waiting.operands.pop().ok_or_else(|| wrong(span.start))?;
            }
            _ => return Err(wrong(span.start)),
        }
    }
    let result = value.map(|last| waiting.settle(last, BRACKET + 1));
    (result.filter(|result| result.is_err() || waiting.operands.is_empty()))
        .unwrap_or_else(|| Err(wrong(text.len())))
}
