//! Antgolf entries run in copies of this program, which can be ended whatever they are doing. So
//! the limits hold even where a command fails to watch them, and a crash costs one case.

use std::collections::VecDeque;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{ExitStatusExt, parent_id};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use super::clock::{Clock, MOST_LIMITS};
use super::lock;
use super::process::{ProcessGroup, TICK};
use super::usage::Usage;
use super::worker_task::{RequestRunner, Task};
use crate::judge::limits::{CaseLimits, StopReason};
use crate::judge::printed::{Ending, JudgeError, Printed};
use crate::judge::runner::{CaseResults, Engine, Job};

/// The hidden subcommand that runs [`serve`].
pub const SUBCOMMAND: &str = "judge-worker";
/// A program gets this long past its limit to stop itself, which saves starting a new worker.
const GRACE: Duration = Duration::from_millis(250);
/// Cases go out together, as a round trip costs more than most of them.
const BATCH: usize = 256;

/// Answers requests until standard input closes.
pub fn serve() -> io::Result<()> {
    static REPLIES: Mutex<Option<BufWriter<UnixStream>>> = Mutex::new(None);
    fn reply(write: impl FnOnce(&mut BufWriter<UnixStream>) -> io::Result<()>) -> io::Result<()> {
        lock(&REPLIES).as_mut().map_or(Ok(()), write)
    }
    let socket = UnixStream::from(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?);
    *lock(&REPLIES) = Some(BufWriter::new(socket.try_clone()?));
    // The parent must know which case is taking long, and a worker must not outlive it.
    let parent = parent_id();
    std::thread::Builder::new().spawn(move || {
        while parent_id() == parent && reply(Write::flush).is_ok() {
            std::thread::sleep(TICK);
        }
        std::process::exit(0);
    })?;
    let (mut requests, mut server) = (BufReader::new(socket), RequestRunner::default());
    while let Ok(request) = rmp_serde::from_read(&mut requests) {
        for result in server.answer(request) {
            reply(|out| rmp_serde::encode::write(out, &result).map_err(io::Error::other))?;
        }
        reply(Write::flush)?;
    }
    Ok(())
}

/// The workers that are waiting for work.
#[derive(Default)]
pub struct WorkerPool(Mutex<Vec<Worker>>);

struct Worker {
    replies: BufReader<WatchedSocket>,
}

/// A worker's socket, whose reads give up when the worker passes a limit.
struct WatchedSocket {
    socket: UnixStream,
    group: ProcessGroup,
    limits: CaseLimits,
    /// Times the case that is being waited for.
    clock: Clock,
    passed: Option<StopReason>,
    /// The worker has run for long enough to hold memory that would count against the next entry.
    may_hold_memory: bool,
}

impl Read for WatchedSocket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        while self.passed.is_none() {
            match self.socket.read(buffer) {
                Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
                read => return read,
            }
            self.may_hold_memory |= self.clock.elapsed() > 10 * TICK;
            // The meter counts values alone, so the process gets a margin for all else.
            let memory = self
                .limits
                .memory
                .saturating_add(self.limits.memory / 4 + (32 << 20));
            let usage = Usage::of(self.group.leader.id());
            self.passed = (self
                .limits
                .is_interrupted()
                .then_some(StopReason::Interrupt))
            .or(self.clock.look(&usage, self.limits.time + GRACE))
            .or_else(|| usage.excess(memory));
        }
        Err(TimedOut.into())
    }
}

impl Worker {
    fn start() -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(TICK))?;
        // On Linux this is the running program even after its file has been replaced.
        let program = match cfg!(target_os = "linux") {
            true => "/proc/self/exe".into(),
            false => std::env::current_exe()?,
        };
        let mut command = Command::new(program);
        command
            .arg(SUBCOMMAND)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let group = ProcessGroup::spawn(command)?;
        let limits = CaseLimits::default();
        let watched = WatchedSocket {
            socket,
            group,
            limits,
            clock: Clock::start(),
            passed: None,
            may_hold_memory: false,
        };
        Ok(Self {
            replies: BufReader::new(watched),
        })
    }
}

impl WorkerPool {
    pub(super) fn engine<'a>(&'a self, task: Task<'a>) -> impl Engine + 'a {
        WorkerEngine { pool: self, task }
    }
}

struct WorkerEngine<'a> {
    pool: &'a WorkerPool,
    task: Task<'a>,
}

impl Engine for WorkerEngine<'_> {
    fn run_each<'a>(&'a self, jobs: Vec<Job<'a>>) -> CaseResults<'a> {
        Box::new(Exchange {
            engine: self,
            jobs: jobs.into(),
            worker: None,
            awaited: 0,
            batch: BATCH,
            is_busy: false,
        })
    }
}

struct Exchange<'a> {
    engine: &'a WorkerEngine<'a>,
    /// The jobs that have no result yet.
    jobs: VecDeque<Job<'a>>,
    worker: Option<Worker>,
    /// How many of those jobs the worker has been sent.
    awaited: usize,
    batch: usize,
    /// The machine is busy, so the worker's own clock would stop it too soon.
    is_busy: bool,
}

impl Exchange<'_> {
    fn send(&mut self) -> io::Result<Worker> {
        let WorkerEngine { pool, task } = self.engine;
        let limits = task.limits;
        let idle = lock(&pool.0).pop();
        let mut worker = idle.map_or_else(Worker::start, Ok)?;
        self.awaited = self.jobs.len().min(self.batch);
        let own = CaseLimits {
            time: limits.time * if self.is_busy { 2 * MOST_LIMITS } else { 1 },
            ..limits.clone()
        };
        let request = task.request(own, self.jobs.iter().take(self.awaited));
        let watched = worker.replies.get_mut();
        watched.limits = limits.clone();
        watched
            .socket
            .write_all(&rmp_serde::to_vec(&request).map_err(io::Error::other)?)?;
        Ok(worker)
    }

    fn receive(&mut self) -> Result<Printed, JudgeError> {
        let worker = self.worker.take().map_or_else(|| self.send(), Ok);
        let mut worker = worker.map_err(|error| {
            JudgeError::NotRun(format!("cannot start a process for it: {error}"))
        })?;
        worker.replies.get_mut().clock = Clock::start();
        if let Ok::<Result<Printed, JudgeError>, _>(result) =
            rmp_serde::from_read(&mut worker.replies)
        {
            let is_held_up = worker
                .replies
                .get_ref()
                .clock
                .is_held_up(self.engine.task.limits.time);
            if is_held_up && !self.is_busy && result.as_ref().is_ok_and(Printed::is_time_out) {
                self.is_busy = true;
                drop(worker);
                return self.receive();
            }
            self.awaited -= 1;
            if self.awaited > 0 {
                self.worker = Some(worker);
            } else if !worker.replies.get_ref().may_hold_memory {
                lock(&self.engine.pool.0).push(worker);
            }
            return result;
        }
        let mut watched = worker.replies.into_inner();
        let signal = watched.group.end().ok().and_then(|status| status.signal());
        let limit = match watched.passed {
            Some(StopReason::Load) => {
                return Err(JudgeError::NotRun(
                    self.engine.task.limits.reason(StopReason::Load),
                ));
            }
            Some(limit) => limit,
            // The worker may have died with earlier results unsent, so the cases are tried again
            // one at a time.
            None if self.awaited > 1 => {
                self.batch = 1;
                return self.receive();
            }
            // A refused allocation aborts, and a system short of memory kills.
            None if signal.is_some() => StopReason::Memory,
            None => {
                return Err(JudgeError::NotRun(
                    "Antgolf itself crashed on this entry: please report it".into(),
                ));
            }
        };
        Ok(Printed::new(String::new(), Ending::Stopped(limit)))
    }
}

impl Iterator for Exchange<'_> {
    type Item = Result<Printed, JudgeError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.jobs.front()?;
        let result = self.receive();
        self.jobs.pop_front();
        Some(result)
    }
}
