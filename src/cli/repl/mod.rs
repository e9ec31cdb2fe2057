//! `antgolf repl`.

mod calling;
mod challenge;
mod code;
mod complete;
mod console;
mod directives;
mod draft;
mod files;
mod golfing;
mod helper;
mod lines;
mod obey;
mod screen;
mod session;
mod view;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use self::console::{Console, Read};
use self::draft::Draft;
use self::lines::{Gatherer, Request};
use self::screen::Screen;
use self::session::Session;
use super::failure::{Done, Outcome};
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

pub fn run(args: Args) -> Outcome {
    let limits = args.limits.limits();
    // Each line has its own limits too; this one holds all that the lines leave, together.
    let _memory = Scope::enter(None, limits.memory, None, None);
    let screen = Screen::default();
    let mut session = Session {
        console: Console::open(),
        draft: Draft::new(screen.clone()),
        screen,
        spelling: Spelling::Words,
        limits,
        challenge: None,
        unflagged: None,
        case: None,

        is_over: false,
    };
    if session.console.is_interactive() {
        session.screen.print(GREETING);
    }
    session.await_interrupt();
    session.converse()?;
    session.screen.finish()?;
    Ok(ExitCode::SUCCESS)
}

impl Session {
    fn converse(&mut self) -> Done {
        let mut gatherer = Gatherer::default();
        while !self.has_ended() {
            let prompt = match self.spelling {
                _ if gatherer.is_waiting() => "  ...> ",
                Spelling::Words => "words> ",
                _ => "glyphs> ",
            };
            self.console.names = gatherer.names(self.draft.names());
            let text = match self.console.read(prompt, Some(self.spelling))? {
                Read::Text(text) => text,
                Read::Cancelled => {
                    // The lines of an open block are dropped, but the up arrow brings them back.
                    if let Some(Request::Code(code)) = gatherer.take() {
                        self.console.remember(&code);
                    }
                    continue;
                }
                Read::End => {
                    self.serve(gatherer.take());
                    break;
                }
            };
            // A paste arrives whole, and its code runs as one piece.
            for line in text.split('\n') {
                for request in gatherer.feed(line, self.spelling, self.draft.names()) {
                    self.serve(Some(request));
                }
            }
            let is_given_up = text.is_empty() && self.console.is_interactive();
            if is_given_up || !gatherer.is_open() {
                self.serve(gatherer.take());
            }
        }
        Ok(())
    }

    fn has_ended(&self) -> bool {
        let is_interrupted =
            (self.limits.interrupt.as_ref()).is_some_and(|flag| flag.load(Ordering::Relaxed));
        self.is_over || self.screen.is_closed() || is_interrupted && !io::stdin().is_terminal()
    }

    fn serve(&mut self, request: Option<Request>) {
        let Some(request) = request.filter(|_| !self.has_ended()) else {
            return;
        };
        let (Request::Code(text) | Request::Directive(text)) = &request;
        self.console.remember(text);
        self.await_interrupt();
        let done = match &request {
            Request::Code(code) => self.run_code(code),
            Request::Directive(line) => obey::obey(self, line),
        };
        done.unwrap_or_else(|failure| self.complain(failure));
    }
}
