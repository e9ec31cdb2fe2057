//! Modifiers, which take the next command, modified command or block as an operand.

use super::blocks::rebuilt;
use crate::machine::{Call, Effect, Loop, Machine, Next, Results};
use crate::value::{ItemStream, List, Result, Value, meter, push_onto};

const ONE_TO_ONE: fn(&[Effect]) -> Effect = |_| Effect::new(1, 1);
pub(super) const TWO_TO_ONE: fn(&[Effect]) -> Effect = |_| Effect::new(2, 1);

/// The most arguments that any operand takes, and at least one.
fn arity(operands: impl IntoIterator<Item = Effect>) -> usize {
    operands
        .into_iter()
        .fold(1, |most, each| most.max(each.takes))
}

fn to_one(operands: &[Effect]) -> Effect {
    Effect::new(arity(operands.iter().copied()), 1)
}

/// Makes sure that the arguments for all the operands are on the stack, and gives how many.
#[inline]
fn fill_arguments(machine: &mut Machine, call: &Call) -> Result<usize> {
    let count = arity(call.operands.iter().map(|body| body.effect));
    machine.fill(count).map(|()| count)
}

/// Starts a pass that has two arguments.
#[inline(always)]
fn two(others: &mut Vec<Value>, left: Value, right: Value) -> Value {
    push_onto(others, right);
    left
}

/// A pass for each set of arguments that a function gives, with the results in a list.
struct Applying<F>(F, Results);

impl<F> Loop for Applying<F>
where
    F: FnMut(&mut Vec<Value>, &mut Results) -> Result<Option<Value>> + 'static,
{
    #[inline]
    fn start_pass(&mut self, others: &mut Vec<Value>) -> Result<Option<Value>> {
        self.0(others, &mut self.1)
    }

    #[inline]
    fn take(&mut self, _: Value, result: Value) -> Result<()> {
        self.1.push(result)
    }

    fn finish(self) -> Result<Value> {
        self.1.finish()
    }
}

fn applying(
    results: Results,
    start_pass: impl FnMut(&mut Vec<Value>, &mut Results) -> Result<Option<Value>> + 'static,
) -> Result<Next> {
    Ok(Next::repeat(Applying(start_pass, results)))
}

command! { "e" "each" op(Open(Form::Each)) gathers() always(AList);
    also "map, vectorise, for each, apply to each, broadcast, each left, ¨";
    "" Modifier(1, to_one, |m, f| each(m, f, false)), "apply to each item of the left argument; a number is 1 to n", "[1 2] 9 each pair" => "[[1, 9], [2, 9]]";
}
command! { "E" "each-right" op(Open(Form::Each)) gathers() always(AList);
    also "map right, vectorise right, for each right";
    "" Modifier(1, to_one, |m, f| each(m, f, true)), "apply to each item of the right argument; a number is 1 to n", "9 [1 2] each-right pair" => "[[9, 1], [9, 2]]";
}
fn each(machine: &mut Machine, call: &Call, is_last: bool) -> Result<Next> {
    let mut each = Each::new(machine, call, is_last)?;
    let results = machine.results(call, each.items.left())?;
    applying(results, move |others, _| each.start_pass(others))
}

/// An operand's arguments, of which the first or the last runs through its items.
struct Each {
    items: ItemStream,
    is_text: bool,
    others: List,
    is_last: bool,
}

impl Each {
    #[inline]
    fn new(machine: &mut Machine, call: &Call, is_last: bool) -> Result<Self> {
        let count = fill_arguments(machine, call)?;
        let stack = &mut machine.state.stack;
        let looped = stack.remove(stack.len() - if is_last { 1 } else { count });
        Ok(Self {
            items: ItemStream::looping(&looped)?,
            is_text: looped.is_text(),
            others: List::collect(stack.drain(stack.len() + 1 - count..))?,
            is_last,
        })
    }

    #[inline]
    fn start_pass(&mut self, others: &mut Vec<Value>) -> Result<Option<Value>> {
        let Some(item) = self.items.advance()? else {
            return Ok(None);
        };
        meter::spend((self.others.len() + 1) / 4)?;
        let (first, rest, last) = match self.others.items() {
            [first, rest @ ..] if self.is_last => (first.clone(), rest, Some(item)),
            rest => (item, rest, None),
        };
        rest.iter().for_each(|it| push_onto(others, it.clone()));
        last.into_iter().for_each(|it| push_onto(others, it));
        Ok(Some(first))
    }
}

command! { "∩" "select" op(Open(Form::Each));
    also "filter, keep if, filter by command";
    "" Modifier(1, to_one, select), "the items of the left argument for which it is true", "[1 5 2 7] 3 select greater" => "[5, 7]";
}
fn select(machine: &mut Machine, call: &Call) -> Result<Next> {
    Ok(Next::repeat(Selecting {
        each: Each::new(machine, call, false)?,
        item: Value::Int(0),
        kept: List::new(),
    }))
}

struct Selecting {
    each: Each,
    item: Value,
    kept: List,
}

impl Loop for Selecting {
    fn start_pass(&mut self, others: &mut Vec<Value>) -> Result<Option<Value>> {
        let item = self.each.start_pass(others)?;
        Ok(item.inspect(|item| self.item.set(item.clone())))
    }

    fn take(&mut self, _: Value, result: Value) -> Result<()> {
        match result.is_truthy() {
            true => self.kept.push(self.item.take()),
            false => Ok(()),
        }
    }

    fn finish(self) -> Result<Value> {
        rebuilt(self.each.is_text, self.kept.into())
    }
}

command! { "\\" "fold" op(Open(Form::Loop(2)));
    also "reduce, foldl, foldl1, foldr, fold left, inject, aggregate, insert between";
    "r" Modifier(1, ONE_TO_ONE, fold), "combine the items from the left; no items give 0", "[10 2 3] fold sub" => "5";
}
fn fold(machine: &mut Machine, _: &Call) -> Result<Next> {
    let (mut items, is_text) = machine.pop_items()?;
    let blank = if is_text { "".into() } else { Value::Int(0) };
    let so_far = items.advance()?.unwrap_or(blank);
    Ok(Next::repeat(Folding { items, so_far }))
}

struct Folding {
    items: ItemStream,
    so_far: Value,
}

impl Loop for Folding {
    #[inline]
    fn start_pass(&mut self, others: &mut Vec<Value>) -> Result<Option<Value>> {
        // The result so far is moved, so that the operand can change it in place.
        let start = |item| two(others, self.so_far.take(), item);
        Ok(self.items.advance()?.map(start))
    }

    #[inline]
    fn take(&mut self, _: Value, result: Value) -> Result<()> {
        self.so_far.set(result);
        Ok(())
    }

    fn finish(self) -> Result<Value> {
        Ok(self.so_far)
    }
}

command! { "ς" "scan" op(Open(Form::Loop(2))) always(AList);
    also "cumulative reduce, accumulate, scanl, scanl1, cumulative fold, cumulative product, cumprod, cumulative maximum, cumulative minimum, prefix reduce, ⍀";
    "r" Modifier(1, ONE_TO_ONE, scan), "fold, keeping every step", "4 scan mul" => "[1, 2, 6, 24]";
}
fn scan(machine: &mut Machine, _: &Call) -> Result<Next> {
    let (mut items, _) = machine.pop_items()?;
    let mut steps = List::with_capacity(items.left())?;
    items.advance()?.map_or(Ok(()), |first| steps.push(first))?;
    applying(Results::List(steps), move |others, steps| {
        let pair = steps.last().cloned().zip(items.advance()?);
        Ok(pair.map(|(a, b)| two(others, a, b)))
    })
}

command! { "∂" "pairs" op(Open(Form::Loop(2))) gathers() always(AList);
    also "pairwise, map adjacent pairs, each prior, pairwise reduce, apply to neighbours, mapAdjacent";
    "r" Modifier(1, ONE_TO_ONE, pairs), "apply to each two adjacent items", "[1 2 4] pairs add" => "[3, 6]";
}
fn pairs(machine: &mut Machine, call: &Call) -> Result<Next> {
    let (mut items, _) = machine.pop_items()?;
    let mut previous = items.advance()?;
    applying(machine.results(call, items.left())?, move |others, _| {
        let pair =
            (items.advance()?).and_then(|item| Some([previous.replace(item.clone())?, item]));
        Ok(pair.map(|[a, b]| two(others, a, b)))
    })
}

command! { "┼" "table" op(Open(Form::Loop(2))) always(AList);
    also "outer product, outer, multiplication table, double vectorise, ∘.";
    "rr" Modifier(1, TWO_TO_ONE, table), "apply to every left item with every right item: the outer product", "2 3 table mul" => "[[1, 2, 3], [2, 4, 6]]";
}
fn table(machine: &mut Machine, _: &Call) -> Result<Next> {
    let (rights, lefts) = (machine.pop()?, ItemStream::looping(&machine.pop()?)?);
    let rows = List::with_capacity(lefts.left())?;
    Ok(Next::repeat(Table {
        lefts,
        rights,
        row: None,
        rows,
    }))
}

struct Table {
    lefts: ItemStream,
    rights: Value,
    /// The current row's left item, the right items still to come, and its results so far.
    row: Option<(Value, ItemStream, List)>,
    rows: List,
}

impl Loop for Table {
    fn start_pass(&mut self, others: &mut Vec<Value>) -> Result<Option<Value>> {
        loop {
            if let Some((left, rights, _)) = &mut self.row
                && let Some(right) = rights.advance()?
            {
                return Ok(Some(two(others, left.clone(), right)));
            }
            (self.row.take()).map_or(Ok(()), |row| self.rows.push(row.2.into()))?;
            let Some(left) = self.lefts.next().transpose()? else {
                return Ok(None);
            };
            let rights = ItemStream::looping(&self.rights)?;
            let results = List::with_capacity(rights.left())?;
            self.row = Some((left, rights, results));
        }
    }

    fn take(&mut self, _: Value, result: Value) -> Result<()> {
        self.row.as_mut().map_or(Ok(()), |row| row.2.push(result))
    }

    fn finish(self) -> Result<Value> {
        Ok(self.rows.into())
    }
}

command! { "ζ" "zip-with" op(Open(Form::Loop(2))) gathers() always(AList);
    also "zipmap, elementwise, map two lists, map2, pairwise combine";
    "rr" Modifier(1, TWO_TO_ONE, zip_with), "apply to matching items, keeping the longer tail", "[1 2 3] [4 5] zip-with concat" => "[14, 25, 3]";
}
fn zip_with(machine: &mut Machine, call: &Call) -> Result<Next> {
    let mut rights = ItemStream::looping(&machine.pop()?)?;
    let mut lefts = ItemStream::looping(&machine.pop()?)?;
    let results = machine.results(call, lefts.left().max(rights.left()))?;
    applying(results, move |others, results| {
        loop {
            match (lefts.next().transpose()?, rights.advance()?) {
                (Some(left), Some(right)) => return Ok(Some(two(others, left, right))),
                (Some(only), None) | (None, Some(only)) => results.push(only)?,
                (None, None) => return Ok(None),
            }
        }
    })
}

command! { "~" "keep" op(Open(Form::Keep));
    also "without popping, preserve arguments, keep arguments, non-destructive";
    "" Modifier(1, |f| Effect::new(f[0].takes, f[0].takes.saturating_add(f[0].gives)), keep), "apply, keeping the arguments beneath the result", "5 2 keep sub" => "5 2 3";
}
fn keep(machine: &mut Machine, call: &Call) -> Result<Next> {
    let takes = call.operands[0].effect.takes;
    machine
        .fill(takes)
        .and_then(|()| machine.duplicate(takes))?;
    Ok(Next::Run(0, None))
}

command! { "Ψ" "both" op(Open(Form::Both));
    also "parallel apply, fork, bi, cleave, apply two functions";
    "" Modifier(2, |f| Effect::new(to_one(f).takes, f[0].gives.saturating_add(f[1].gives)), both), "apply two operands to the same arguments", "5 2 both add sub" => "7 3";
}
fn both(machine: &mut Machine, call: &Call) -> Result<Next> {
    let count = fill_arguments(machine, call)?;
    let [first, second] = [0, 1].map(|part| call.operands[part].effect.takes);
    machine.duplicate(second)?;
    machine.hold(second);
    machine.drop_beneath(count - first, first);
    Ok(Next::Run(
        0,
        Some(|machine, call| run_on_held(machine, call, 1)),
    ))
}

/// Runs an operand on the arguments that were set aside for it.
fn run_on_held(machine: &mut Machine, call: &Call, part: usize) -> Result<Next> {
    machine.release(call.operands[part].effect.takes);
    Ok(Next::Run(part, None))
}

command! { "ψ" "both-pair" op(Open(Form::BothPair)) always(AList);
    also "parallel apply and wrap, fork and pair, juxt, &&&";
    "" Modifier(2, to_one, both_pair), "as `both`, and pair the results", "5 2 both-pair add sub" => "[7, 3]";
}
fn both_pair(machine: &mut Machine, call: &Call) -> Result<Next> {
    fn second(machine: &mut Machine, call: &Call) -> Result<Next> {
        let (first, count) = (
            machine.pop()?,
            arity(call.operands.iter().map(|it| it.effect)),
        );
        machine.release(count);
        machine.push(first);
        machine.hold(1);
        Ok(Next::Apply {
            operand: 1,
            takes: count,
            then: pair,
        })
    }
    fn pair(machine: &mut Machine, _: &Call) -> Result<Next> {
        machine.release(1);
        let pair = Value::pair(machine.pop()?, machine.pop()?)?;
        machine.push(pair);
        Ok(Next::Done)
    }
    let count = fill_arguments(machine, call)?;
    machine.duplicate(count)?;
    machine.hold(count);
    Ok(Next::Apply {
        operand: 0,
        takes: count,
        then: second,
    })
}

command! { "€" "twice" op(Open(Form::Twice));
    also "apply to both, apply to top two, on, over both, ⍥";
    "" Modifier(1, |f| Effect::new(f[0].takes.saturating_mul(2), f[0].gives.saturating_mul(2)), twice), "apply to two sets of arguments, one after the other", "3 4 twice square" => "9 16";
}
fn twice(machine: &mut Machine, call: &Call) -> Result<Next> {
    let takes = call.operands[0].effect.takes;
    machine.fill(takes.saturating_mul(2))?;
    meter::spend(takes)?;
    machine.hold(takes);
    Ok(Next::Run(
        0,
        Some(|machine, call| run_on_held(machine, call, 0)),
    ))
}

command! { "╨" "dip" op(Open(Form::Dip));
    also "under top, apply to second, beneath";
    "" Modifier(1, |f| Effect::new(1, 0).then(f[0]).then(Effect::new(0, 1)), dip), "apply beneath the top", "3 4 dip square" => "9 4";
}
fn dip(machine: &mut Machine, call: &Call) -> Result<Next> {
    machine.fill(call.operands[0].effect.takes.saturating_add(1))?;
    Ok(Next::Beneath)
}

command! { "‰" "when" op(Open(Form::When));
    also "apply if, conditional apply, unless, guard";
    "a" Modifier(1, |f| Effect::new(1, 0).then(f[0]), when), "pop a condition, and apply only if it is true", "3 1 when negate 4 0 when negate" => "-3 4";
}
fn when(machine: &mut Machine, _: &Call) -> Result<Next> {
    Ok(match machine.pop_truth()? {
        true => Next::Run(0, None),
        false => Next::Done,
    })
}

command! { "◊" "unchanged" op(Open(Form::Unchanged)) always(ANumber);
    also "is palindrome, palindrome, palindromic, is sorted, invariant, is symmetric, same after, is ascending, is increasing";
    "" Modifier(1, to_one, unchanged), "whether it is left as it was: is sorted, is a palindrome", "\"noon\" unchanged reverse" => "1";
}
fn unchanged(machine: &mut Machine, call: &Call) -> Result<Next> {
    fn compare(machine: &mut Machine, _: &Call) -> Result<Next> {
        machine.release(1);
        let is_same = machine.pop()? == machine.pop()?;
        machine.push(is_same.into());
        Ok(Next::Done)
    }
    let count = fill_arguments(machine, call)?;
    machine.push(machine.stack()[machine.stack().len() - count].clone());
    machine.hold(1);
    Ok(Next::Apply {
        operand: 0,
        takes: count,
        then: compare,
    })
}
