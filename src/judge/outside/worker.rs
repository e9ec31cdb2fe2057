//! Antgolf entries run in copies of this program, which can be ended whatever they are doing. So
//! the limits hold even where a command fails to watch them, and a crash costs one case.

use std::collections::VecDeque;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{ExitStatusExt, parent_id};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::clock::{Clock, MOST_LIMITS};
use super::process::{Group, TICK};
use super::request::{self, Request};
use super::usage::Usage;
use crate::challenge::Facts;
use crate::judge::limits::{CaseLimits, Limit};
use crate::judge::runner::{Engine, Job, Results};
use crate::judge::verdict::{Ending, Printed, Unfit};

/// The hidden subcommand that runs [`serve`].
pub const SUBCOMMAND: &str = "judge-worker";
/// How long past its limit a program is left to stop itself, which spares starting a new worker.
const GRACE: Duration = Duration::from_millis(250);
/// Cases go out together, as a round trip costs more than most of them.
const BATCH: usize = 256;

/// Answers requests until standard input closes.
pub fn serve() -> io::Result<()> {
    static REPLIES: Mutex<Option<BufWriter<UnixStream>>> = Mutex::new(None);
    fn reply(write: impl FnOnce(&mut BufWriter<UnixStream>) -> io::Result<()>) -> io::Result<()> {
        REPLIES
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .as_mut()
            .map_or(Ok(()), write)
    }
    let socket = UnixStream::from(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?);
    *REPLIES.lock().unwrap_or_else(PoisonError::into_inner) =
        Some(BufWriter::new(socket.try_clone()?));
    // The parent must know which case is taking long, and a worker must not outlive it.
    let parent = parent_id();
    std::thread::Builder::new().spawn(move || {
        while parent_id() == parent && reply(Write::flush).is_ok() {
            std::thread::sleep(TICK);
        }
        std::process::exit(0);
    })?;
    let (mut requests, mut server) = (BufReader::new(socket), request::Server::default());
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
pub struct Workers(Mutex<Vec<Worker>>);

struct Worker {
    replies: BufReader<Watched>,
}

/// A worker's socket, whose reads give up when the worker passes a limit.
struct Watched {
    socket: UnixStream,
    group: Group,
    limits: CaseLimits,
    /// For the case that is being waited for.
    clock: Clock,
    passed: Option<Limit>,
    /// It has worked for long enough to hold memory that would count against the next entry.
    is_worn: bool,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        while self.passed.is_none() {
            match self.socket.read(buffer) {
                Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
                read => return read,
            }
            self.is_worn |= self.clock.elapsed() > 10 * TICK;
            // The meter counts values alone, so the process gets a margin for all else.
            let memory = self
                .limits
                .memory
                .saturating_add(self.limits.memory / 4 + (32 << 20));
            let usage = Usage::of(self.group.leader.id());
            self.passed = (self.limits.is_interrupted().then_some(Limit::Interrupt))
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
        let group = Group::spawn(command)?;
        let limits = CaseLimits::default();
        let watched = Watched {
            socket,
            group,
            limits,
            clock: Clock::start(),
            passed: None,
            is_worn: false,
        };
        Ok(Self {
            replies: BufReader::new(watched),
        })
    }
}

pub struct InWorkers<'a> {
    pub workers: &'a Workers,
    pub bytes: &'a [u8],
    /// Compile these words, and run nothing.
    pub is_words: bool,
    pub facts: Facts,
    pub limits: &'a CaseLimits,
}

impl Engine for InWorkers<'_> {
    fn run_each<'a>(&'a self, jobs: Vec<Job<'a>>) -> Results<'a> {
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
    engine: &'a InWorkers<'a>,
    /// Those that have no result yet.
    jobs: VecDeque<Job<'a>>,
    worker: Option<Worker>,
    /// How many of them the worker has.
    awaited: usize,
    batch: usize,
    /// The machine is busy, so the worker's own clock would stop it too soon.
    is_busy: bool,
}

impl Exchange<'_> {
    fn send(&mut self) -> io::Result<Worker> {
        let InWorkers {
            workers,
            bytes,
            is_words,
            facts,
            limits,
        } = self.engine;
        let idle = workers
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .pop();
        let mut worker = idle.map_or_else(Worker::start, Ok)?;
        self.awaited = self.jobs.len().min(self.batch);
        let own = CaseLimits {
            time: limits.time * if self.is_busy { 2 * MOST_LIMITS } else { 1 },
            ..(*limits).clone()
        };
        let mut request = Request::new(bytes, facts, &own, self.jobs.iter().take(self.awaited));
        request.is_words = *is_words;
        let watched = worker.replies.get_mut();
        watched.limits = (*limits).clone();
        watched
            .socket
            .write_all(&rmp_serde::to_vec(&request).map_err(io::Error::other)?)?;
        Ok(worker)
    }

    fn receive(&mut self) -> Result<Printed, Unfit> {
        let worker = self.worker.take().map_or_else(|| self.send(), Ok);
        let mut worker = worker
            .map_err(|error| Unfit::NotRun(format!("cannot start a process for it: {error}")))?;
        worker.replies.get_mut().clock = Clock::start();
        if let Ok::<Result<Printed, Unfit>, _>(result) = rmp_serde::from_read(&mut worker.replies) {
            let is_held_up = worker
                .replies
                .get_ref()
                .clock
                .is_held_up(self.engine.limits.time);
            if is_held_up && !self.is_busy && result.as_ref().is_ok_and(Printed::is_time_out) {
                self.is_busy = true;
                drop(worker);
                return self.receive();
            }
            self.awaited -= 1;
            if self.awaited > 0 {
                self.worker = Some(worker);
            } else if !worker.replies.get_ref().is_worn {
                self.engine
                    .workers
                    .0
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(worker);
            }
            return result;
        }
        let mut watched = worker.replies.into_inner();
        let signal = watched.group.end().ok().and_then(|status| status.signal());
        let limit = match watched.passed {
            Some(Limit::Load) => return Err(Unfit::NotRun(self.engine.limits.reason(Limit::Load))),
            Some(limit) => limit,
            // It may have died with earlier results unsent, so the cases are tried singly.
            None if self.awaited > 1 => {
                self.batch = 1;
                return self.receive();
            }
            // A refused allocation aborts, and a system short of memory kills.
            None if signal.is_some() => Limit::Memory,
            None => {
                return Err(Unfit::NotRun(
                    "Antgolf itself crashed on this entry: please report it".into(),
                ));
            }
        };
        Ok(Printed::new(String::new(), Ending::Stopped(limit)))
    }
}

impl Iterator for Exchange<'_> {
    type Item = Result<Printed, Unfit>;

    fn next(&mut self) -> Option<Self::Item> {
        self.jobs.front()?;
        let result = self.receive();
        self.jobs.pop_front();
        Some(result)
    }
}
