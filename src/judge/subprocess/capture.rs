//! Reads a pipe to its end, and keeps the start.

use std::io::{self, PipeReader, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex};
use std::thread;

use super::lock;
use crate::judge::calling::harness_output::MARK;
use crate::judge::output_text::terms_in;

/// A harness in a session prints this on both outputs after each call, then a status and a newline.
const END: &[u8] = b"\x1e\x1f";

#[derive(Default)]
pub struct Capture {
    kept: Mutex<Vec<u8>>,
    overflowed: AtomicBool,
}

impl Capture {
    /// `waker` gets a message when a call may have ended, and is dropped when the pipe closes.
    pub fn start(
        mut pipe: PipeReader,
        limit: usize,
        waker: SyncSender<()>,
    ) -> io::Result<Arc<Self>> {
        let capture = Arc::new(Self::default());
        let filled = Arc::clone(&capture);
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 1 << 16];
            loop {
                match pipe.read(&mut buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Ok(0) | Err(_) => break,
                    Ok(length) => {
                        filled.keep(&buffer[..length], limit);
                        if filled.has_ended_a_call() {
                            let _ = waker.try_send(());
                        }
                    }
                }
            }
        })?;
        Ok(capture)
    }

    fn keep(&self, bytes: &[u8], limit: usize) {
        let mut kept = lock(&self.kept);
        let room = limit.saturating_sub(kept.len());
        kept.extend(&bytes[..bytes.len().min(room)]);
        self.overflowed
            .fetch_or(bytes.len() > room, Ordering::Relaxed);
    }

    pub fn has_overflowed(&self) -> bool {
        self.overflowed.load(Ordering::Relaxed)
    }

    pub fn has_more_terms_than(&self, terms: usize) -> bool {
        let kept = lock(&self.kept);
        let text = String::from_utf8_lossy(&kept);
        // What a function returns is read whole.
        !text.contains(MARK) && terms_in(&text).nth(terms).is_some()
    }

    pub fn has_ended_a_call(&self) -> bool {
        end_of_call(&lock(&self.kept)).is_some()
    }

    /// What one call of a session printed, and its exit status.
    pub fn take_call(&self) -> (Vec<u8>, i32) {
        let mut printed = self.take();
        let (length, status) = end_of_call(&printed).unwrap_or((printed.len(), 1));
        printed.truncate(length);
        (printed, status)
    }

    pub fn take(&self) -> Vec<u8> {
        std::mem::take(&mut lock(&self.kept))
    }
}

/// Where the mark stands that ends this output, and the status after it.
fn end_of_call(printed: &[u8]) -> Option<(usize, i32)> {
    let line = printed.strip_suffix(b"\n")?;
    let digits = line
        .iter()
        .rev()
        .take(3)
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let (before, status) = line.split_at(line.len() - digits);
    Some((
        before.strip_suffix(END)?.len(),
        str::from_utf8(status).ok()?.parse().ok()?,
    ))
}
