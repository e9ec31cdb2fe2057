//! Gives neighbouring instructions operations that do their work together.
//!
//! Every instruction stays in its place, so if a fused operation meets a case that it does not
//! cover, its own instruction runs by the row and the next ones follow.

use super::{Action, Instruction, Op, Reduction, Traits};

/// Looks at an instruction and those after it.
type Rule = fn(&mut Instruction, &[Instruction]) -> Option<()>;

const RULES: [Rule; 4] = [
    literal_and_operation,
    items_and_loop,
    items_and_reduction,
    load_and_store,
];

/// Works from the end, so that a rule can build on the rewrites after it.
pub(super) fn rewrite(instructions: &mut [Instruction]) {
    for place in (1..instructions.len()).rev() {
        if let ([.., this], rest) = instructions.split_at_mut(place) {
            RULES.iter().find_map(|rule| rule(this, rest));
        }
    }
}

/// `7 mod`
fn literal_and_operation(this: &mut Instruction, rest: &[Instruction]) -> Option<()> {
    let (Op::Number(right), Op::Binary(operation)) = (this.op, rest[0].op) else {
        return None;
    };
    (this.op, this.width) = (Op::Right(operation, right), 1 + rest[0].width);
    Some(())
}

/// `permutations filter … end`
fn items_and_loop(this: &mut Instruction, rest: &[Instruction]) -> Option<()> {
    (this.command()?.yields() && rest[0].command()?.loops_over_top()).then(|| this.op = Op::Stream)
}

/// `filter … end length`, and `range sum`
fn items_and_reduction(this: &mut Instruction, rest: &[Instruction]) -> Option<()> {
    let reduction = rest[0].command()?.reduction?;
    let Action::Call(call) = &mut this.action else {
        return None;
    };
    match call.command {
        command if command.yields() && reduction != Reduction::Join => this.op = Op::Stream,
        command => command.gathers.then_some(())?,
    }
    // A fold leaves a short list for its command to finish, and a count needs nothing more.
    this.width = if reduction == Reduction::Count { 2 } else { 1 };
    call.reduction = Some(reduction);
    Some(())
}

/// `load … store`
fn load_and_store(this: &mut Instruction, rest: &[Instruction]) -> Option<()> {
    matches!(this.op, Op::Load).then_some(())?;
    let shows = Traits::SEES_REGISTER
        .with(Traits::BREAKS)
        .with(Traits::CALLS);
    let next = rest.iter().find(|each| each.traits().has_any(shows))?;
    matches!(next.op, Op::Store).then(|| this.op = Op::Take)
}
