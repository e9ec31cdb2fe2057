//! Runs one process under limits. The parent keeps the clock, so it knows why it stopped one.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::clock::Clock;
use super::usage::Usage;
use crate::judge::limits::{CaseLimits, StopReason};

pub const TICK: Duration = Duration::from_millis(10);
/// Without a sandbox, a detached child can hold the pipes open for ever.
const PIPE_GRACE: Duration = Duration::from_millis(500);
const KEPT_ERRORS: usize = 64 << 10;

pub struct Finished {
    pub output: Vec<u8>,
    pub errors: String,
    /// The exit status, in which a signal counts as 128 and its number.
    pub end: Result<i32, StopReason>,
}

/// Runs a command to its end. With `terms`, it is stopped as at the output limit once it has
/// printed more terms than that.
pub fn run(
    command: Command,
    input: Vec<u8>,
    limits: &CaseLimits,
    terms: Option<usize>,
) -> io::Result<Finished> {
    let (mut process, pipe) = Process::start(command, limits, terms.is_some())?;
    write_in_background(pipe, input)?;
    let stopped = process.wait(limits, |it| {
        terms.is_some_and(|terms| it.output.has_more_terms_than(terms))
    })?;
    process.finish(stopped)
}

/// A process that answers one line after another.
pub struct HarnessSession {
    process: Process,
    pipe: PipeWriter,
}

impl HarnessSession {
    pub fn start(command: Command, limits: &CaseLimits) -> io::Result<Self> {
        let (process, pipe) = Process::start(command, limits, false)?;
        Ok(Self { process, pipe })
    }

    /// Sends one line and waits for the answer. Gives the session back, unless the process has
    /// ended.
    pub fn ask(mut self, line: &str, limits: &CaseLimits) -> io::Result<(Finished, Option<Self>)> {
        write_in_background(self.pipe.try_clone()?, line.into())?;
        let has_answered =
            |it: &Process| it.output.has_ended_a_call() && it.errors.has_ended_a_call();
        let stopped = self.process.wait(limits, has_answered)?;
        if !has_answered(&self.process) {
            return Ok((self.process.finish(stopped)?, None));
        }
        let (output, status) = self.process.output.take_call();
        let errors = String::from_utf8_lossy(&self.process.errors.take_call().0).into_owned();
        let end = Ok(status);
        Ok((
            Finished {
                output,
                errors,
                end,
            },
            Some(self),
        ))
    }
}

/// An entry need not read its input, so a failed write means nothing.
fn write_in_background(mut pipe: PipeWriter, input: Vec<u8>) -> io::Result<()> {
    thread::Builder::new().spawn(move || drop(pipe.write_all(&input)))?;
    Ok(())
}

struct Process {
    group: ProcessGroup,
    output: Arc<Capture>,
    errors: Arc<Capture>,
    /// Has a message when a call may have ended, and is closed when both outputs are.
    wake_ups: mpsc::Receiver<()>,
}

impl Process {
    /// Starts the process, and gives the pipe to its standard input.
    fn start(
        mut command: Command,
        limits: &CaseLimits,
        is_endless: bool,
    ) -> io::Result<(Self, PipeWriter)> {
        let (their_input, our_input) = pipe()?;
        let (our_output, their_output) =
            is_endless.then(terminal).flatten().map_or_else(pipe, Ok)?;
        let (our_errors, their_errors) = pipe()?;
        command
            .stdin(their_input)
            .stdout(their_output)
            .stderr(their_errors);
        // A file that the shell left open for us would be open for the entry too.
        #[cfg(unix)]
        close_fds::set_fds_cloexec_threadsafe(3, &[]);
        let group = ProcessGroup::spawn(command)?;
        let (waker, wake_ups) = mpsc::sync_channel(1);
        let process = Self {
            group,
            output: Capture::start(our_output, limits.output, waker.clone())?,
            errors: Capture::start(our_errors, KEPT_ERRORS, waker)?,
            wake_ups,
        };
        Ok((process, our_input))
    }

    /// Waits until the process ends, passes a limit, or has printed enough, which counts as the
    /// output limit.
    fn wait(
        &mut self,
        limits: &CaseLimits,
        is_enough: impl Fn(&Self) -> bool,
    ) -> io::Result<Option<StopReason>> {
        let (mut clock, mut measured) = (Clock::start(), Instant::now());
        loop {
            let is_closed = self.wake_ups.recv_timeout(TICK) == Err(RecvTimeoutError::Disconnected);
            if is_closed && !self.group.has_ended()? {
                thread::sleep(TICK / 20);
            }
            if limits.is_interrupted() {
                return Ok(Some(StopReason::Interrupt));
            } else if self.group.has_ended()? || self.output.has_overflowed() {
                return Ok(None);
            } else if is_enough(self) {
                return Ok(Some(StopReason::Output));
            } else if measured.elapsed() >= TICK {
                measured = Instant::now();
                let usage = Usage::of(self.group.leader.id());
                if let Some(limit) = clock
                    .look(&usage, limits.time)
                    .or_else(|| usage.excess(limits.memory))
                {
                    return Ok(Some(limit));
                }
            }
        }
    }

    fn finish(mut self, stopped: Option<StopReason>) -> io::Result<Finished> {
        let status = self.group.end()?;
        let until = Instant::now() + PIPE_GRACE;
        while Instant::now() < until && self.wake_ups.recv_timeout(PIPE_GRACE).is_ok() {}
        let stopped = stopped.or(self.output.has_overflowed().then_some(StopReason::Output));
        Ok(Finished {
            output: self.output.take(),
            errors: String::from_utf8_lossy(&self.errors.take()).into_owned(),
            end: stopped.map_or(Ok(as_in_a_shell(status)), Err),
        })
    }
}

fn as_in_a_shell(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(1)
}

fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    // An entry may run as another user, and still open /dev/stdin.
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fchmod(&reader, rustix::fs::Mode::from_raw_mode(0o666));
    Ok((reader, writer))
}

/// Opens a pseudo-terminal. Programs buffer their output to a pipe until they end, which an endless
/// one never does.
fn terminal() -> Option<(PipeReader, PipeWriter)> {
    #[cfg(target_os = "linux")]
    {
        use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let ours = openpt(flags).ok()?;
        unlockpt(&ours).ok()?;
        let theirs = ioctl_tiocgptpeer(&ours, flags).ok()?;
        Some((ours.into(), theirs.into()))
    }
    #[cfg(not(target_os = "linux"))]
    None
}

/// A process and the group that it leads, all ended when this is dropped.
pub struct ProcessGroup {
    pub leader: Child,
    is_reaped: bool,
}

impl ProcessGroup {
    /// Consumes the command, so that this process's copies of the child's pipe ends are closed.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self {
            leader: command.spawn()?,
            is_reaped: false,
        })
    }

    /// Does not reap the leader, so that its id cannot pass to another process before `end` kills
    /// the group.
    #[cfg(unix)]
    fn has_ended(&mut self) -> io::Result<bool> {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.leader)), peek)?.is_some())
    }

    #[cfg(not(unix))]
    fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.leader.try_wait()?.is_some())
    }

    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if !std::mem::replace(&mut self.is_reaped, true) {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
            }
            let _ = self.leader.kill();
        }
        self.leader.wait()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
