//! Standard output, shared by the REPL and the program that it runs.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use itertools::Itertools;

use crate::cli::error::CliResult;
use crate::cli::terminal;
use crate::machine::OutputSink;
use crate::report::text::printable_lines;
use crate::value::Cause;

#[derive(Clone, Default)]
pub struct Screen(Rc<RefCell<ScreenState>>);

#[derive(Default)]
struct ScreenState {
    is_mid_line: bool,
    error: Option<io::Error>,
}

impl Screen {
    /// `text` must already be safe for a terminal.
    pub fn print(&self, text: &str) {
        let mut state = self.0.borrow_mut();
        if state.error.is_none() && !text.is_empty() {
            state.error = terminal::write(terminal::adapted(text, &io::stdout()).as_bytes()).err();
            state.is_mid_line = !text.ends_with('\n');
        }
    }

    pub fn say(&self, message: impl AsRef<str>) {
        self.print(&(printable_lines(message.as_ref()) + "\n"));
    }

    /// A prompt would wipe out a line that a program left unfinished.
    pub fn end_line(&self) {
        if self.0.borrow().is_mid_line {
            self.print("\n");
        }
    }

    pub fn sink(&self) -> OutputSink {
        let screen = self.clone();
        Box::new(move |text| {
            screen.print(&text.split('\t').map(printable_lines).join("\t"));
            match screen.is_closed() {
                true => Err(Cause::Interrupted.into()),
                false => Ok(()),
            }
        })
    }

    pub fn is_closed(&self) -> bool {
        self.0.borrow().error.is_some()
    }

    pub fn finish(&self) -> CliResult {
        terminal::written(self.0.take().error.map_or(Ok(()), Err))
    }
}
