//! Runs one process under limits. The parent keeps the clock, so it knows why it stopped one.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::usage::Usage;
use crate::judge::calling::tokens;
use crate::judge::limits::{CaseLimits, Limit};
use crate::judge::reading::terms_in;

pub const TICK: Duration = Duration::from_millis(10);
/// Without a sandbox, a detached child can hold the pipes open for ever.
const LAST_WORDS: Duration = Duration::from_millis(500);
const KEPT_ERRORS: usize = 64 << 10;

pub struct Finished {
    pub output: Vec<u8>,
    pub errors: String,
    pub end: Result<ExitStatus, Limit>,
}

/// With `terms`, the process is stopped as at the output limit once it has printed more than that.
pub fn run(
    mut command: Command,
    input: Vec<u8>,
    limits: &CaseLimits,
    terms: Option<usize>,
) -> io::Result<Finished> {
    let (their_input, mut our_input) = pipe()?;
    let (our_output, their_output) = terms.and_then(|_| terminal()).map_or_else(pipe, Ok)?;
    let (our_errors, their_errors) = pipe()?;
    command
        .stdin(their_input)
        .stdout(their_output)
        .stderr(their_errors);
    // A file that the shell left open for us would be open for the entry too.
    #[cfg(unix)]
    close_fds::set_fds_cloexec_threadsafe(3, &[]);
    let mut group = Group::spawn(command)?;

    // An entry need not read its input, so a failed write means nothing.
    thread::Builder::new().spawn(move || drop(our_input.write_all(&input)))?;
    let (open, closed) = mpsc::channel::<()>();
    let output = Drain::start(our_output, limits.output, open.clone())?;
    let errors = Drain::start(our_errors, KEPT_ERRORS, open)?;

    let started = Instant::now();
    let mut measured = started;
    let stopped = loop {
        if closed.recv_timeout(TICK) == Err(RecvTimeoutError::Disconnected) && !group.has_ended()? {
            thread::sleep(TICK / 20);
        }
        if limits.is_interrupted() {
            break Some(Limit::Interrupt);
        } else if group.has_ended()? || output.has_overflowed() {
            break None;
        } else if started.elapsed() > limits.time {
            break Some(Limit::Time);
        } else if terms.is_some_and(|terms| output.has_more_terms_than(terms)) {
            break Some(Limit::Output);
        } else if measured.elapsed() >= TICK {
            measured = Instant::now();
            if let Some(limit) = Usage::of(group.leader.id()).excess(limits.memory) {
                break Some(limit);
            }
        }
    };
    let status = group.end()?;
    let _ = closed.recv_timeout(LAST_WORDS);
    let stopped = stopped.or(output.has_overflowed().then_some(Limit::Output));
    Ok(Finished {
        output: output.take(),
        errors: String::from_utf8_lossy(&errors.take()).into_owned(),
        end: stopped.map_or(Ok(status), Err),
    })
}

fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    // An entry may run as another user, and still open /dev/stdin.
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fchmod(&reader, rustix::fs::Mode::from_raw_mode(0o666));
    Ok((reader, writer))
}

/// Programs hold back what they print to a pipe until they end, which an endless one never does.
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

/// Reads a pipe to its end, and keeps the start.
#[derive(Default)]
struct Drain {
    kept: Mutex<Vec<u8>>,
    overflowed: AtomicBool,
}

impl Drain {
    /// `open` is dropped when the pipe closes.
    fn start(mut pipe: PipeReader, limit: usize, open: mpsc::Sender<()>) -> io::Result<Arc<Self>> {
        let drain = Arc::new(Self::default());
        let filled = Arc::clone(&drain);
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 1 << 16];
            loop {
                match pipe.read(&mut buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Ok(0) | Err(_) => break,
                    Ok(length) => filled.keep(&buffer[..length], limit),
                }
            }
            drop(open);
        })?;
        Ok(drain)
    }

    fn keep(&self, bytes: &[u8], limit: usize) {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let room = limit.saturating_sub(kept.len());
        kept.extend(&bytes[..bytes.len().min(room)]);
        self.overflowed
            .fetch_or(bytes.len() > room, Ordering::Relaxed);
    }

    fn has_overflowed(&self) -> bool {
        self.overflowed.load(Ordering::Relaxed)
    }

    fn has_more_terms_than(&self, terms: usize) -> bool {
        let kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(&kept);
        // What a function returns is read whole.
        !text.contains(tokens::MARK) && terms_in(&text).nth(terms).is_some()
    }

    fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.kept.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// A process and the group that it leads, all ended when this is dropped.
pub struct Group {
    pub leader: Child,
    is_reaped: bool,
}

impl Group {
    /// Takes the command, whose ends of the pipes must close here.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self {
            leader: command.spawn()?,
            is_reaped: false,
        })
    }

    /// Leaves the leader unreaped, so that its number cannot pass to a stranger before `end`.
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

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
