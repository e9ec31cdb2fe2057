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

/// Steps between looks at the clock and the interrupt flag.
const TANK: i64 = 1 << 14;

/// The bytes of one value. Writing or reading this many bytes costs a step.
pub(super) const SIZE: usize = 16;

/// What a list, a long string or a big number costs beyond its contents.
pub(super) const OVERHEAD: usize = 96;

/// Scratch space is charged at its size on a 64-bit machine, so that wasm stops where others do.
pub const WORD: usize = 8;
pub const LIST: usize = 8 * WORD;

/// An amount to charge. One that does not fit is more than any limit allows.
#[inline]
pub fn saturated(amount: u64) -> usize {
    usize::try_from(amount).unwrap_or(usize::MAX)
}

#[derive(Default)]
struct Watch {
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
    /// Negative while steps are owing.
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
    static WATCH: RefCell<Watch> = RefCell::default();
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
    outer: (Watch, Allowance, i64),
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
                WATCH.replace(Watch { time, interrupt }),
                ALLOWANCE.replace(Allowance::new(steps, memory)),
                FUEL.replace(0),
            ),
        }
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        WATCH.set(std::mem::take(&mut self.outer.0));
        ALLOWANCE.set(self.outer.1);
        FUEL.set(self.outer.2);
    }
}

/// Starts the limits of the [`Scope`] in force afresh, far more cheaply than a new one would.
/// Gives the steps that were left.
#[inline]
pub fn renew(steps: u64, memory: usize) -> u64 {
    let mut allowance = Allowance::new(Some(steps), memory);
    let fuel = allowance.reserve.min(TANK);
    allowance.reserve -= fuel;
    (ALLOWANCE.replace(allowance).reserve + FUEL.replace(fuel)).max(0) as u64
}

/// Runs a program's commands. Only here may primitives stop early, and then this fails.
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
fn burn(steps: usize) -> bool {
    let left = FUEL.get() - (steps as u64).min(MOST_OWED as u64) as i64;
    // Here and in `resize`, the key's own `set` would be a call.
    _ = FUEL.try_with(|fuel| fuel.set(left));
    left >= 0
}

#[inline(always)]
pub fn spend(steps: usize) -> Result<()> {
    if burn(steps) { Ok(()) } else { poll() }
}

/// A result that was reached after a limit had stopped some primitive is worth nothing.
#[inline(always)]
pub fn paid<T>(result: Result<T>) -> Result<T> {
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
pub(super) fn note(steps: usize) -> bool {
    #[cold]
    fn may_go_on() -> bool {
        poll().is_ok() || !IS_RUNNING.get()
    }
    burn(steps) || may_go_on()
}

/// Looks at the clock and the interrupt flag, and fills the tank.
#[cold]
pub fn poll() -> Result<()> {
    FUEL.set(FUEL.get().max(-MOST_OWED));
    let is_set = |flag: &Arc<AtomicBool>| flag.load(Ordering::Relaxed);
    if WATCH.with_borrow(|watch| watch.interrupt.as_ref().is_some_and(is_set)) {
        return Err(Cause::Interrupted.into());
    }
    check_time()?;
    let mut allowance = ALLOWANCE.get();
    let Some(limit) = allowance.step_limit else {
        FUEL.set(TANK);
        return Ok(());
    };
    let left = allowance.reserve + FUEL.get();
    if left < 0 {
        return Err(Limit::Steps(limit).into());
    }
    FUEL.set(left.min(TANK));
    allowance.reserve = left - FUEL.get();
    ALLOWANCE.set(allowance);
    Ok(())
}

pub fn check_time() -> Result<()> {
    match WATCH.with_borrow(|watch| watch.time) {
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
    afford(count.saturating_mul(SIZE).saturating_add(OVERHEAD))
}

/// By how many bytes a buffer should grow: those needed, and of those wanted all that leave room.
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
    spend(bytes / SIZE)
}

/// Checks the memory and charges the steps for making this many list items.
#[inline]
pub fn prepare_items(count: usize) -> Result<()> {
    prepare_bytes(count.saturating_mul(SIZE))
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
    /// For so many things of a size in bytes, about to be allocated.
    #[inline]
    pub fn of(count: usize, size: usize) -> Result<Self> {
        let mut charge = Self(0);
        charge.reach(count.saturating_mul(size))?;
        Ok(charge)
    }

    /// For an allocation that is about to have at least this size.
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
        spend(bytes / SIZE).map(|()| Self { contents, charge })
    }

    /// `grow` gives the new size.
    #[inline]
    pub(super) fn change(&mut self, grow: impl FnOnce(&mut T) -> usize) -> Result<()> {
        let bytes = grow(&mut self.contents);
        self.charge.reach(bytes + OVERHEAD)?;
        spend(bytes / SIZE)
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
