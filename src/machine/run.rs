//! The run loop. Each of its functions gives the code to run next, and only code that
//! is made at run time starts a loop within the loop.

use super::frames::{Function, MAX_CALL_DEPTH, Pass};
use super::types::{Frame, FrameKind};
use super::{Body, Instruction, Machine, Mode, Next, Op, Trace};
use crate::value::{Cause, Fault, Limit, Result, Value, meter, push_onto};

/// Code that is made at run time does use the host's stack, so its nesting is limited.
const MAX_INNER_PROGRAMS: usize = 16;

type Instructions<'a> = &'a [Instruction];

struct Runner<'m, 'a> {
    machine: &'m mut Machine,
    frames: Vec<Frame<'a>>,
    /// What `recurse` runs.
    function: Option<&'a Body>,
}

impl Machine {
    /// Runs a whole program. A `break` that ends it comes back as its fault.
    pub(super) fn run_program(&mut self, program: &Body) -> Result<()> {
        meter::running(|| {
            let code = self.enter(program)?;
            self.run_code(code, Some(program))
        })
    }

    /// Runs one instruction that does not recurse, from the present state.
    #[inline]
    pub fn run_one(&mut self, instruction: &Instruction) -> Result<()> {
        meter::running(
            || match instruction.command().is_some_and(|it| it.opens()) {
                true => self.run_code(std::slice::from_ref(instruction), None),
                false => self.perform(instruction),
            },
        )
    }

    /// Runs code that a program has made, inside so many frames. A `break` goes no further.
    fn run_inner(&mut self, body: &Body, frames: usize) -> Result<()> {
        if self.outer_programs == MAX_INNER_PROGRAMS {
            return Err(Limit::RunDepth(MAX_INNER_PROGRAMS).into());
        }
        self.outer_programs += 1;
        self.outer_frames += frames;
        // The code's spans are not in the source, so neither a trace nor an error may name them.
        let trace = self.trace.take();
        let ran = self.run_program(body);
        self.trace = trace;
        self.outer_programs -= 1;
        self.outer_frames -= frames;
        ran.or_else(|fault| match (fault.cause(), fault.site()) {
            (Cause::Break, _) => Ok(()),
            (Cause::Types | Cause::Invalid(_), Some(site)) if site.command != "run" => {
                Err(Fault::invalid(format!("{} failed: {fault}", site.command)))
            }
            (cause, _) => Err(cause.clone().into()),
        })
    }

    fn run_code<'a>(&mut self, code: Instructions<'a>, function: Option<&'a Body>) -> Result<()> {
        let frames = std::mem::take(&mut self.spare_frames);
        let mut runner = Runner {
            machine: self,
            frames,
            function,
        };
        let ran = runner.run(code);
        self.spare_frames = reused(runner.frames);
        ran
    }

    /// Starts a body on the current stack.
    #[inline(always)]
    fn enter<'a>(&mut self, body: &'a Body) -> Result<Instructions<'a>> {
        self.charge_stack()?;
        meter::spend(body.steps())?;
        Ok(&body.instructions)
    }
}

impl<'a> Runner<'_, 'a> {
    fn run(&mut self, mut code: Instructions<'a>) -> Result<()> {
        while let Err(fault) = self.run_until_fault(code) {
            code = self.unwind(fault)?;
        }
        Ok(())
    }

    fn run_until_fault(&mut self, mut code: Instructions<'a>) -> Result<()> {
        let is_plain = self.machine.mode == Mode::Plain;
        loop {
            if !is_plain {
                code = self.machine.run_straight(code)?;
            }
            code = match code {
                [] if self.frames.is_empty() => return Ok(()),
                [] => self.resume()?,
                [first, rest @ ..] if is_plain => self.step_plainly(first, rest)?,
                [first, ..] => {
                    (self.open_by_op(code)).map_err(|it| self.machine.blame(first, it, 0))?
                }
            };
        }
    }

    #[cold]
    fn step_plainly(
        &mut self,
        opener: &'a Instruction,
        mut rest: Instructions<'a>,
    ) -> Result<Instructions<'a>> {
        if self.machine.trace.is_some() {
            self.machine.start_trace(opener);
            self.push(FrameKind::Traced, opener, std::mem::take(&mut rest));
        }
        match opener.command().is_some_and(|command| command.opens()) {
            true => (self.open(opener, rest)).map_err(|it| self.machine.blame(opener, it, 0)),
            false => self.machine.perform(opener).map(|()| rest),
        }
    }

    #[inline(always)]
    fn push(&mut self, kind: FrameKind<'a>, opener: &'a Instruction, rest: Instructions<'a>) {
        push_onto(
            &mut self.frames,
            Frame {
                kind,
                opener,
                rest,
                held: self.machine.held.len(),
            },
        );
    }

    /// Opens the first instruction by its operation.
    #[inline(always)]
    fn open_by_op(&mut self, code: Instructions<'a>) -> Result<Instructions<'a>> {
        let (opener, rest) = (&code[0], &code[usize::from(code[0].width)..]);
        match opener.op {
            Op::If => {
                let part = &opener.operands()[usize::from(!self.machine.pop_truth()?)];
                if !rest.is_empty() {
                    self.push(FrameKind::Run(None), opener, rest);
                }
                self.machine.enter(part)
            }
            _ => self.open(opener, rest),
        }
    }

    /// Opens an instruction by its row.
    #[inline(never)]
    fn open(
        &mut self,
        opener: &'a Instruction,
        rest: Instructions<'a>,
    ) -> Result<Instructions<'a>> {
        let held = self.machine.held.len();
        let next = self.machine.open(opener)?;
        self.follow(next, opener, rest, held)
    }

    /// Does what a row has asked for. The held values from index `held` on belong to that row.
    #[inline(always)]
    fn follow(
        &mut self,
        next: Next,
        opener: &'a Instruction,
        rest: Instructions<'a>,
        held: usize,
    ) -> Result<Instructions<'a>> {
        let (machine, Some(call)) = (&mut *self.machine, opener.call()) else {
            return Ok(rest);
        };
        let (kind, part) = match next {
            Next::Done => {
                machine.drop_held(held);
                return Ok(rest);
            }
            Next::Function { takes: count } => return self.call(opener, rest, count),
            Next::Inner(body) => return machine.run_inner(&body, self.frames.len()).map(|()| rest),
            Next::Run(part, then) => (FrameKind::Run(then), Some(part)),
            Next::Beneath => {
                machine.hold(1);
                (FrameKind::Beneath, Some(0))
            }
            Next::Apply {
                operand: part,
                takes: count,
                then,
            } => (
                FrameKind::Apply(machine.enter_own_stack(count), then),
                Some(part),
            ),
            Next::Gather => (FrameKind::Gather(machine.enter_own_stack(0)), Some(0)),
            Next::While { pushes_count } => {
                machine.passes.push(Pass::default());
                let kind = FrameKind::While {
                    is_testing: true,
                    pushes_count,
                };
                (kind, Some(0))
            }
            Next::For(mut items) => {
                let item @ Some(_) = items.advance()? else {
                    return Ok(rest);
                };
                machine.passes.push(Pass { item, index: 0 });
                (FrameKind::For(items), Some(0))
            }
            Next::Repeat(driver) => {
                let has_item = call.command.has_own_stack();
                if has_item {
                    machine.passes.push(Pass::default());
                }
                let outer = machine.enter_own_stack(0);
                let kind = FrameKind::Repeat {
                    outer,
                    driver,
                    has_item,
                };
                (kind, None)
            }
        };
        push_onto(
            &mut self.frames,
            Frame {
                kind,
                opener,
                rest,
                held,
            },
        );
        match part {
            Some(part) => machine.enter(&call.operands[part]),
            None => self.repeat(false),
        }
    }

    #[inline(always)]
    fn call(
        &mut self,
        opener: &'a Instruction,
        rest: Instructions<'a>,
        count: usize,
    ) -> Result<Instructions<'a>> {
        let body = opener.operands().first().map(|it| &**it).or(self.function);
        let traced = self.machine.trace.as_deref().map_or(0, Trace::frames);
        let depth = self.machine.outer_frames + self.frames.len() - traced;
        let Some(body) = body.filter(|_| depth < MAX_CALL_DEPTH) else {
            return Err(Limit::CallDepth(MAX_CALL_DEPTH).into());
        };
        let machine = &mut *self.machine;
        machine.fill(count)?;
        let callee = Function {
            start: machine.held.len(),
            count,
            loop_floor: machine.passes.len(),
        };
        machine.hold(count);
        // Each frame is charged as 16 slots, which covers its pass and the vector's spare room.
        machine.charge_slots(machine.state.stack.len() + 16 * depth)?;
        let outer = machine.enter_own_stack(0);
        machine.state.cursor = 0;
        let caller = std::mem::replace(&mut machine.function, callee);
        push_onto(
            &mut self.frames,
            Frame {
                kind: FrameKind::Call(outer, caller, self.function.replace(body)),
                opener,
                rest,
                held: callee.start,
            },
        );
        machine.enter(body)
    }

    /// Goes on with the innermost frame, which is a loop on a stack of its own.
    #[inline(always)]
    fn repeat(&mut self, has_run: bool) -> Result<Instructions<'a>> {
        if let Some(frame) = self.frames.last_mut()
            && let FrameKind::Repeat {
                outer,
                driver,
                has_item,
            } = &mut frame.kind
        {
            let (body, machine) = (&frame.opener.operands()[0], &mut *self.machine);
            let (mut first, mut result) = (Value::Int(0), None);
            if has_run {
                result = Some(machine.pop()?);
                machine.clear_own_stack();
                // The result may itself be an input, which the next pass must see again.
                machine.state.cursor = outer.cursor;
                if *has_item {
                    first.set(machine.end_pass());
                }
            }
            machine.push(Value::Int(0));
            if driver.advance(&mut first, result, &mut machine.state.stack)? {
                if *has_item {
                    machine.bind_item(first.clone());
                }
                machine.state.stack[machine.floor].set(first);
                machine.charge_stack()?;
                return meter::spend(body.steps()).map(|()| &body.instructions[..]);
            }
        }
        self.close()
    }

    /// Goes on with the innermost frame, whose code has come to its end.
    #[inline(always)]
    fn resume(&mut self) -> Result<Instructions<'a>> {
        let (machine, Some(frame)) = (&mut *self.machine, self.frames.last_mut()) else {
            return Ok(&[]);
        };
        let opener = frame.opener;
        match &mut frame.kind {
            FrameKind::Run(None) => {
                let rest = frame.rest;
                machine.drop_held(frame.held);
                std::mem::forget(self.frames.pop());
                return Ok(rest);
            }
            FrameKind::For(items) => {
                if let Some(item) = items.advance()? {
                    machine.end_pass().discard();
                    machine.bind_item(item);
                    return machine.enter(&opener.operands()[0]);
                }
            }
            FrameKind::While { is_testing, .. } if !*is_testing => {
                *is_testing = true;
                machine.end_pass().discard();
                return machine.enter(&opener.operands()[0]);
            }
            // The test's value is dropped here, so that the body finds its own unshared.
            FrameKind::While { is_testing, .. } if machine.pop_truth()? => {
                *is_testing = false;
                return machine.enter(&opener.operands()[1]);
            }
            FrameKind::Repeat { .. } => return self.repeat(true),
            FrameKind::Call(outer, caller, function) => {
                machine.fill(1)?;
                machine.return_from_own_stack(*outer);
                (machine.function, self.function) = (*caller, *function);
                let rest = frame.rest;
                machine.drop_held(frame.held);
                std::mem::forget(self.frames.pop());
                return Ok(rest);
            }
            _ => {}
        }
        self.close()
    }

    /// Ends the innermost frame normally, and pushes its result if it has one.
    #[inline(never)]
    fn close(&mut self) -> Result<Instructions<'a>> {
        let (machine, Some(frame)) = (&mut *self.machine, self.frames.last()) else {
            return Ok(&[]);
        };
        let (opener, rest, held) = (frame.opener, frame.rest, frame.held);
        let then = match frame.kind {
            FrameKind::Run(then) => then,
            FrameKind::Apply(outer, then) => {
                machine.fill(1)?;
                machine.return_from_own_stack(outer);
                Some(then)
            }
            FrameKind::Gather(outer) => {
                machine.gather()?;
                machine.return_from_own_stack(outer);
                None
            }
            FrameKind::Traced => {
                machine.finish_trace(true);
                None
            }
            FrameKind::While {
                pushes_count: true, ..
            } => {
                machine.push(machine.index().into());
                self.abandon();
                return Ok(rest);
            }
            _ => {
                if let Some(FrameKind::Repeat { driver, .. }) = self.abandon() {
                    let result = driver.finish();
                    let result = result.map_err(|it| self.machine.blame(opener, it, 0))?;
                    self.machine.push(result);
                }
                return Ok(rest);
            }
        };
        std::mem::forget(self.frames.pop());
        let next = match then.zip(opener.call()) {
            Some((then, call)) => then(machine, call),
            None => Ok(Next::Done),
        };
        let code = next.and_then(|next| self.follow(next, opener, rest, held));
        code.map_err(|fault| self.machine.blame(opener, fault, 0))
    }

    /// Undoes what the innermost frame set up.
    fn abandon(&mut self) -> Option<FrameKind<'a>> {
        let (machine, Frame { kind, held, .. }) = (&mut *self.machine, self.frames.pop()?);
        match &kind {
            FrameKind::Run(_) | FrameKind::Traced => {}
            FrameKind::Beneath => machine.release(1),
            FrameKind::For(_) | FrameKind::While { .. } => drop(machine.passes.pop()),
            FrameKind::Apply(outer, _) | FrameKind::Gather(outer) => {
                machine.leave_own_stack(*outer)
            }
            FrameKind::Repeat {
                outer, has_item, ..
            } => {
                machine.leave_own_stack(*outer);
                machine.passes.pop_if(|_| *has_item);
            }
            FrameKind::Call(outer, caller, function) => {
                machine.leave_own_stack(*outer);
                (machine.function, self.function) = (*caller, *function);
            }
        }
        machine.drop_held(held);
        Some(kind)
    }

    /// Leaves frames up to the one that a `break` ends, or all of them for any other fault.
    #[cold]
    fn unwind(&mut self, mut fault: Fault) -> Result<Instructions<'a>> {
        while let Some(frame) = self.frames.last() {
            let is_break = *fault.cause() == Cause::Break;
            let ends_here = match &frame.kind {
                FrameKind::For(_) | FrameKind::While { .. } => is_break,
                FrameKind::Repeat { has_item, .. } => is_break && *has_item,
                // A call goes on as if its code had come to its end.
                FrameKind::Call(..) if is_break => return Ok(&[]),
                _ => false,
            };
            if ends_here {
                fault.recycle();
                match self.close() {
                    Ok(rest) => return Ok(rest),
                    Err(other) => fault = other,
                }
            } else {
                // After any other fault the trace keeps what was running.
                if is_break && matches!(frame.kind, FrameKind::Traced) {
                    self.machine.finish_trace(false);
                }
                fault = self.machine.blame(frame.opener, fault, 0);
                self.abandon();
            }
        }
        Err(fault)
    }
}

/// Empties the vector and changes its lifetime, while keeping its allocation.
fn reused<'b>(mut frames: Vec<Frame>) -> Vec<Frame<'b>> {
    frames.clear();
    frames.into_iter().map(|_| unreachable!()).collect()
}
