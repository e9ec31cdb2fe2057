//! Counts the steps and the memory of the program running on this thread.
//!
//! Values never leave their thread, so a value can give its memory back when it is dropped,
//! and a command needs no handle to charge for its work.

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use super::{Cause, Limit, Result};

pub const DEFAULT_MEMORY: usize = 2 << 30;

/// Steps between looks at the clock and the interrupt flag.
const TANK: u64 = 1 << 14;

/// Roughly what an allocation and its reference count cost beyond their contents.
const OVERHEAD: usize = 80;

#[derive(Default)]
struct Watch {
    step_limit: Option<u64>,
    /// Steps allowed and not yet moved to `FUEL`.
    steps_left: u64,
    time: Option<(Instant, Duration)>,
    interrupt: Option<Arc<AtomicBool>>,
}

thread_local! {
    static FUEL: Cell<u64> = const { Cell::new(0) };
    static LIVE_BYTES: Cell<usize> = const { Cell::new(0) };
    static MEMORY_LIMIT: Cell<usize> = const { Cell::new(DEFAULT_MEMORY) };
    /// The limit plus what was live before the run, which is not the program's doing.
    static CEILING: Cell<usize> = const { Cell::new(usize::MAX) };
    static WATCH: RefCell<Watch> = RefCell::default();
}

/// Holds this thread to a set of limits until dropped.
pub struct Scope {
    outer: (Watch, u64, usize, usize),
}

impl Scope {
    pub fn enter(
        steps: Option<u64>,
        memory: usize,
        time: Option<Duration>,
        interrupt: Option<Arc<AtomicBool>>,
    ) -> Self {
        let watch = Watch {
            step_limit: steps,
            steps_left: steps.unwrap_or_default(),
            time: time.map(|limit| (Instant::now(), limit)),
            interrupt,
        };
        // No allocation may be larger than `isize::MAX`, whatever the user allows.
        let memory = memory.min(isize::MAX as usize / 4);
        Self {
            outer: (
                WATCH.replace(watch),
                FUEL.replace(0),
                MEMORY_LIMIT.replace(memory),
                CEILING.replace(LIVE_BYTES.get().saturating_add(memory)),
            ),
        }
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        let (watch, fuel, memory, ceiling) = std::mem::take(&mut self.outer);
        WATCH.set(watch);
        FUEL.set(fuel);
        MEMORY_LIMIT.set(memory);
        CEILING.set(ceiling);
    }
}

/// Starts the limits of the [`Scope`] in force afresh, far more cheaply than a new one would.
/// Gives the steps that were left.
#[inline]
pub fn renew(steps: u64, memory: usize) -> u64 {
    let fuel = steps.min(TANK);
    MEMORY_LIMIT.set(memory);
    CEILING.set(LIVE_BYTES.get().saturating_add(memory));
    WATCH.with_borrow_mut(|watch| {
        watch.step_limit = Some(steps);
        std::mem::replace(&mut watch.steps_left, steps - fuel) + FUEL.replace(fuel)
    })
}

#[inline]
pub fn spend(steps: usize) -> Result<()> {
    match FUEL.get().checked_sub(steps as u64) {
        Some(left) => {
            FUEL.set(left);
            Ok(())
        }
        None => refuel(steps as u64),
    }
}

#[cold]
fn refuel(steps: u64) -> Result<()> {
    WATCH.with_borrow_mut(|watch| {
        if (watch.interrupt.as_ref()).is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Cause::Interrupted.into());
        }
        if let Some((start, limit)) = watch.time
            && start.elapsed() > limit
        {
            return Err(Limit::Time(limit).into());
        }
        let Some(limit) = watch.step_limit else {
            FUEL.set(TANK);
            return Ok(());
        };
        let left = (watch.steps_left + FUEL.get()).checked_sub(steps);
        let left = left.ok_or(Limit::Steps(limit))?;
        FUEL.set(left.min(TANK));
        watch.steps_left = left - FUEL.get();
        Ok(())
    })
}

/// Looks at the clock and the interrupt flag, during long work that is already paid for.
pub fn poll() -> Result<()> {
    refuel(0)
}

/// Whether [`spend`] would succeed, without spending.
pub fn would_allow(steps: u64) -> bool {
    let left = WATCH.with_borrow(|watch| watch.step_limit.map(|_| watch.steps_left + FUEL.get()));
    left.is_none_or(|left| steps <= left) && poll().is_ok()
}

/// Fails if this many more bytes would pass the limit. Call it before allocating them.
#[inline]
pub fn afford(bytes: usize) -> Result<()> {
    if LIVE_BYTES.get().saturating_add(bytes) > CEILING.get() {
        return Err(Limit::Memory(MEMORY_LIMIT.get()).into());
    }
    afford_alone(bytes)
}

/// Fails if this many bytes would pass the limit even with nothing else in memory.
#[inline]
pub fn afford_alone(bytes: usize) -> Result<()> {
    if bytes > MEMORY_LIMIT.get() {
        return Err(Limit::Memory(MEMORY_LIMIT.get()).into());
    }
    Ok(())
}

/// Fails if a new list of this many items would pass the limit.
pub fn afford_list(count: usize) -> Result<()> {
    afford(count.saturating_mul(super::SIZE).saturating_add(OVERHEAD))
}

/// Checks the memory and charges the steps for writing this many bytes.
pub fn prepare_bytes(bytes: usize) -> Result<()> {
    afford(bytes)?;
    spend(bytes / super::SIZE)
}

/// Checks the memory and charges the steps for making this many list items.
pub fn prepare_items(count: usize) -> Result<()> {
    prepare_bytes(count.saturating_mul(super::SIZE))
}

/// Memory that counts against the limit until this is dropped.
#[derive(Default)]
pub struct Charge(usize);

impl Charge {
    /// For an allocation that has been made already.
    #[inline]
    pub fn record(bytes: usize) -> Self {
        LIVE_BYTES.set(LIVE_BYTES.get() + bytes + OVERHEAD);
        Self(bytes + OVERHEAD)
    }

    /// For an allocation that is about to grow.
    #[inline]
    pub fn grow(&mut self, bytes: usize) -> Result<()> {
        afford(bytes)?;
        LIVE_BYTES.set(LIVE_BYTES.get() + bytes);
        self.0 += bytes;
        Ok(())
    }
}

impl Drop for Charge {
    #[inline]
    fn drop(&mut self) {
        LIVE_BYTES.set(LIVE_BYTES.get() - self.0);
    }
}

/// A big number and the memory that it holds.
pub struct Charged<T> {
    contents: T,
    charge: Charge,
}

impl<T> Charged<T> {
    pub(super) fn new(contents: T, bytes: usize) -> Result<Self> {
        prepare_bytes(bytes)?;
        let charge = Charge::record(bytes);
        Ok(Self { contents, charge })
    }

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
