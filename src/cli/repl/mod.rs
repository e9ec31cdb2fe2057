//! `antgolf repl`: builds one program, line by line.
//!
//! The stack and the bytes that it shows are always those of the program that `:save` would write.
//! `console` reads a line, `lines` joins lines into a request, and `dispatch` carries out a
//! directive. Code goes to the `draft`, which runs it, and `state` shows the result.

mod challenge;
mod complete;
mod console;
mod directives;
mod dispatch;
mod draft;
mod files;
mod line_editor;
mod lines;
mod program_lines;
mod saved_keys;
mod screen;
mod searching;
mod state;
mod view;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use self::console::{Console, ReadLine};
use self::draft::Draft;
use self::lines::{PendingCode, Request};
use self::screen::Screen;
use self::state::Repl;
use super::error::{CliResult, ExitResult};
use super::run::LimitFlags;
use crate::program::Spelling;
use crate::value::meter::Scope;

const GREETING: &str = concat!(
    "Antgolf ",
    env!("CARGO_PKG_VERSION"),
    ". Try  10 map dup mul end sum  or :help. Ctrl-D leaves.\n"
);

/// Build a program line by line, watching its stack and its size
///
/// Lines are in words; :help lists what else the REPL can do. Lines can also be piped in.
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  antgolf repl
  printf '1 2 add\\n3 mul\\n' | antgolf repl")]
pub struct Args {
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: Args) -> ExitResult {
    let limits = args.limits.limits();
    // Each line has its own limits. This scope limits the memory that all the lines keep.
    let _memory = Scope::enter(None, limits.memory, None, None);
    let screen = Screen::default();
    let mut repl = Repl {
        console: Console::open(),
        draft: Draft::new(screen.clone()),
        screen,
        spelling: Spelling::Words,
        limits,
        challenge: None,
        unflagged: None,
        case: None,
        has_quit: false,
    };
    if repl.console.is_interactive() {
        repl.screen.print(GREETING);
    }
    repl.catch_interrupt();
    repl.read_lines()?;
    repl.screen.finish()?;
    Ok(ExitCode::SUCCESS)
}

impl Repl {
    fn read_lines(&mut self) -> CliResult {
        let mut pending = PendingCode::default();
        while !self.has_ended() {
            let prompt = match self.spelling {
                _ if pending.is_waiting() => "  ...> ",
                Spelling::Words => "words> ",
                _ => "glyphs> ",
            };
            self.console.names = pending.names(self.draft.names());
            let text = match self.console.read(prompt, Some(self.spelling))? {
                ReadLine::Text(text) => text,
                ReadLine::Cancelled => {
                    // The lines of an open block are dropped, but the up arrow brings them back.
                    if let Some(Request::Code(code)) = pending.take() {
                        self.console.remember(&code);
                    }
                    continue;
                }
                ReadLine::End => {
                    self.serve(pending.take());
                    break;
                }
            };
            // A paste arrives whole, and its code runs as one piece.
            for line in text.split('\n') {
                for request in pending.feed(line, self.spelling, self.draft.names()) {
                    self.serve(Some(request));
                }
            }
            let is_given_up = text.is_empty() && self.console.is_interactive();
            if is_given_up || !pending.is_open() {
                self.serve(pending.take());
            }
        }
        Ok(())
    }

    fn has_ended(&self) -> bool {
        let is_interrupted =
            (self.limits.interrupt.as_ref()).is_some_and(|flag| flag.load(Ordering::Relaxed));
        self.has_quit || self.screen.is_closed() || is_interrupted && !io::stdin().is_terminal()
    }

    fn serve(&mut self, request: Option<Request>) {
        let Some(request) = request.filter(|_| !self.has_ended()) else {
            return;
        };
        let (Request::Code(text) | Request::Directive(text)) = &request;
        self.console.remember(text);
        self.catch_interrupt();
        let done = match &request {
            Request::Code(code) => self.run_code(code),
            Request::Directive(line) => dispatch::run_directive(self, line),
        };
        done.unwrap_or_else(|failure| self.show_error(failure));
    }
}
