//! Counts the steps and the memory of the program running on this thread.
//!
//! Values never leave their thread, so a value can give its memory back when it is dropped, and
//! the primitives that all commands go through need no handle to charge for their work.
//!
//! Steps that cannot be paid stay owing, so every later charge fails too. A primitive that has no
//! way to fail, such as `==`, can therefore just stop early: its result will never be used.

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use super::{Cause, Limit, Result};

pub const DEFAULT_MEMORY: usize = 2 << 30;

/// The clock and the interrupt flag are checked after this many steps.
const POLL_INTERVAL: i64 = 1 << 14;

/// The bytes of one value. Writing or reading this many bytes costs a step.
pub(super) const VALUE_SIZE: usize = 16;

/// What a list, a long string or a big number costs beyond its contents.
pub(super) const OVERHEAD: usize = 96;

/// Scratch space is charged at its size on a 64-bit machine, so that wasm stops where others do.
pub const WORD: usize = 8;
pub const LIST: usize = 8 * WORD;

/// Converts an amount to charge. An amount too large for a `usize` is over any limit anyway.
#[inline]
pub fn saturated(amount: u64) -> usize {
    usize::try_from(amount).unwrap_or(usize::MAX)
}

#[derive(Default)]
struct StopSignals {
    time: Option<(Instant, Duration)>,
    interrupt: Option<Arc<AtomicBool>>,
}

#[derive(Clone, Copy)]
struct Allowance {
    step_limit: Option<u64>,
    /// Steps allowed and not yet moved to `FUEL`.
    reserve: i64,
    memory_limit: usize,
    /// The limit plus what was live before the run, which is not the program's doing.
    ceiling: usize,
}

thread_local! {
    /// The steps left before the next poll. It is negative while steps are owing.
    static FUEL: Cell<i64> = const { Cell::new(0) };
    static LIVE_BYTES: Cell<usize> = const { Cell::new(0) };
    static ALLOWANCE: Cell<Allowance> = const {
        Cell::new(Allowance {
            step_limit: None,
            reserve: 0,
            memory_limit: DEFAULT_MEMORY,
            ceiling: usize::MAX,
        })
    };
    static IS_RUNNING: Cell<bool> = const { Cell::new(false) };
    static STOP_SIGNALS: RefCell<StopSignals> = RefCell::default();
}

impl Allowance {
    #[inline]
    fn new(steps: Option<u64>, memory: usize) -> Self {
        // No allocation may be larger than `isize::MAX`, whatever the user allows.
        let memory = memory.min(isize::MAX as usize / 2);
        Self {
            step_limit: steps,
            reserve: steps.map_or(0, |steps| steps.min(i64::MAX as u64) as i64),
            memory_limit: memory,
            ceiling: LIVE_BYTES.get().saturating_add(memory),
        }
    }
}

/// Holds this thread to a set of limits until dropped.
pub struct Scope {
    outer: (StopSignals, Allowance, i64),
}

impl Scope {
    pub fn enter(
        steps: Option<u64>,
        memory: usize,
        time: Option<Duration>,
        interrupt: Option<Arc<AtomicBool>>,
    ) -> Self {
        let time = time.map(|limit| (Instant::now(), limit));
        Self {
            outer: (
                STOP_SIGNALS.replace(StopSignals { time, interrupt }),
                ALLOWANCE.replace(Allowance::new(steps, memory)),
                FUEL.replace(0),
            ),
        }
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        STOP_SIGNALS.set(std::mem::take(&mut self.outer.0));
        ALLOWANCE.set(self.outer.1);
        FUEL.set(self.outer.2);
    }
}

/// Starts the limits of the [`Scope`] in force afresh, far more cheaply than a new one would.
/// Gives the steps that were left.
#[inline]
pub fn renew(steps: u64, memory: usize) -> u64 {
    let mut allowance = Allowance::new(Some(steps), memory);
    let fuel = allowance.reserve.min(POLL_INTERVAL);
    allowance.reserve -= fuel;
    (ALLOWANCE.replace(allowance).reserve + FUEL.replace(fuel)).max(0) as u64
}

/// Runs a program's commands. Primitives stop early only inside this, and then it gives a fault.
#[inline]
pub fn running<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let was_running = IS_RUNNING.replace(true);
    let result = work();
    IS_RUNNING.set(was_running);
    match result {
        Err(fault) if fault.is_limit() => Err(fault),
        other => spend(0).and(other),
    }
}

/// No more than this is ever owed, or charged at once, so the sums cannot overflow.
const MOST_OWED: i64 = 1 << 61;

#[inline(always)]
fn deduct(steps: usize) -> bool {
    let left = FUEL.get() - (steps as u64).min(MOST_OWED as u64) as i64;
    // Here and in `resize`, the key's own `set` would be a call.
    _ = FUEL.try_with(|fuel| fuel.set(left));
    left >= 0
}

#[inline(always)]
pub fn spend(steps: usize) -> Result<()> {
    if deduct(steps) { Ok(()) } else { poll() }
}

/// Fails if steps are owing, because a primitive may then have stopped early and given a wrong
/// result.
#[inline(always)]
pub fn if_paid<T>(result: Result<T>) -> Result<T> {
    match is_paid_up() {
        true => result,
        false => poll().and(result),
    }
}

/// Whether no steps are owing.
#[inline(always)]
pub fn is_paid_up() -> bool {
    FUEL.get() >= 0
}

/// As [`spend`], for work that has no way to fail. Says whether to go on with it.
#[inline(always)]
pub(super) fn spend_or_stop(steps: usize) -> bool {
    #[cold]
    fn may_go_on() -> bool {
        poll().is_ok() || !IS_RUNNING.get()
    }
    deduct(steps) || may_go_on()
}

/// Checks the clock, the interrupt flag and the step limit, and refills `FUEL`.
#[cold]
pub fn poll() -> Result<()> {
    FUEL.set(FUEL.get().max(-MOST_OWED));
    let is_set = |flag: &Arc<AtomicBool>| flag.load(Ordering::Relaxed);
    if STOP_SIGNALS.with_borrow(|watch| watch.interrupt.as_ref().is_some_and(is_set)) {
        return Err(Cause::Interrupted.into());
    }
    check_time()?;
    let mut allowance = ALLOWANCE.get();
    let Some(limit) = allowance.step_limit else {
        FUEL.set(POLL_INTERVAL);
        return Ok(());
    };
    let left = allowance.reserve + FUEL.get();
    if left < 0 {
        return Err(Limit::Steps(limit).into());
    }
    FUEL.set(left.min(POLL_INTERVAL));
    allowance.reserve = left - FUEL.get();
    ALLOWANCE.set(allowance);
    Ok(())
}

pub fn check_time() -> Result<()> {
    match STOP_SIGNALS.with_borrow(|watch| watch.time) {
        Some((start, limit)) if start.elapsed() > limit => Err(Limit::Time(limit).into()),
        _ => Ok(()),
    }
}

#[cold]
fn out_of_memory() -> Result<()> {
    Err(Limit::Memory(ALLOWANCE.get().memory_limit).into())
}

/// Fails if this many more bytes would pass the limit. Call it before allocating them.
#[inline]
pub fn afford(bytes: usize) -> Result<()> {
    match LIVE_BYTES.get().saturating_add(bytes) > ALLOWANCE.get().ceiling {
        true => out_of_memory(),
        false => afford_alone(bytes),
    }
}

/// Fails if this many bytes would pass the limit even with nothing else in memory.
#[inline]
pub(super) fn afford_alone(bytes: usize) -> Result<()> {
    match bytes > ALLOWANCE.get().memory_limit {
        true => out_of_memory(),
        false => Ok(()),
    }
}

/// Fails if a new list of this many items would pass the limit.
#[inline]
pub fn afford_list(count: usize) -> Result<()> {
    afford(count.saturating_mul(VALUE_SIZE).saturating_add(OVERHEAD))
}

/// How many bytes a buffer should grow by. It gets `wanted` if that is at most half of the free
/// memory, and never less than `needed`.
#[inline]
pub(super) fn growth(needed: usize, wanted: usize) -> Result<usize> {
    afford(needed)?;
    let room = ALLOWANCE.get().ceiling - LIVE_BYTES.get();
    Ok(wanted.min(room / 2).max(needed))
}

/// Checks the memory and charges the steps for writing this many bytes.
#[inline]
pub fn prepare_bytes(bytes: usize) -> Result<()> {
    afford(bytes)?;
    spend(bytes / VALUE_SIZE)
}

/// Checks the memory and charges the steps for making this many list items.
#[inline]
pub fn prepare_items(count: usize) -> Result<()> {
    prepare_bytes(count.saturating_mul(VALUE_SIZE))
}

/// Counts a buffer's change of size, for an owner that knows both.
#[inline(always)]
pub(super) fn resize(before: usize, after: usize) {
    _ = LIVE_BYTES.try_with(|live| live.set(live.get() + after - before));
}

/// Memory that counts against the limit until this is dropped.
#[derive(Default)]
pub struct Charge(usize);

impl Charge {
    /// Charges for `count` things of `size` bytes each, before they are allocated.
    #[inline]
    pub fn of(count: usize, size: usize) -> Result<Self> {
        let mut charge = Self(0);
        charge.reach(count.saturating_mul(size))?;
        Ok(charge)
    }

    /// Raises the charge to this many bytes, before the allocation grows.
    #[inline]
    pub fn reach(&mut self, bytes: usize) -> Result<()> {
        if bytes > self.0 {
            afford(bytes - self.0)?;
            resize(std::mem::replace(&mut self.0, bytes), bytes);
        }
        Ok(())
    }
}

impl Drop for Charge {
    #[inline]
    fn drop(&mut self) {
        resize(self.0, 0);
    }
}

/// A big number and the memory that it holds.
pub struct Charged<T> {
    contents: T,
    charge: Charge,
}

impl<T> Charged<T> {
    #[inline]
    pub(super) fn new(contents: T, bytes: usize) -> Result<Self> {
        let charge = Charge::of(bytes + OVERHEAD, 1)?;
        spend(bytes / VALUE_SIZE).map(|()| Self { contents, charge })
    }

    /// `grow` gives the new size.
    #[inline]
    pub(super) fn change(&mut self, grow: impl FnOnce(&mut T) -> usize) -> Result<()> {
        let bytes = grow(&mut self.contents);
        self.charge.reach(bytes + OVERHEAD)?;
        spend(bytes / VALUE_SIZE)
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.charge.0 - OVERHEAD
    }
}

impl<T> Deref for Charged<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.contents
    }
}
