//! `antgolf repl`.

mod challenge;
mod complete;
mod console;
mod directives;
mod draft;
mod files;
mod golfing;
mod helper;
mod lines;
mod screen;
mod view;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use self::console::{Console, Read};
use self::draft::Draft;
use self::lines::{Gatherer, Request};
use self::screen::Screen;
use super::failure::{Failure, Outcome};
use super::run::LimitFlags;

use super::{interrupt, terminal};
use crate::challenge::Challenge;
use crate::machine::Limits;
use crate::program::{Program, Spelling};
use crate::value::meter::Scope;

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

type Done = Result<(), Failure>;

struct Repl {
    console: Console,
    screen: Screen,
    draft: Draft,
    /// Of the lines that are typed.
    spelling: Spelling,
    /// Their seed never changes, so running the program again gives the same stack.
    limits: Limits,
    challenge: Option<Challenge>,
    /// The index of the case that the inputs came from.
    case: Option<usize>,
    /// The last file loaded or saved.
    file: Option<PathBuf>,
    is_over: bool,
}

pub fn run(args: Args) -> Outcome {
    let limits = args.limits.limits();
    // Each line has its own limits too; this one holds all that the lines leave, together.
    let _memory = Scope::enter(None, limits.memory, None, None);
    let screen = Screen::default();
    let mut repl = Repl {
        console: Console::open(),
        draft: Draft::new(screen.clone())?,
        screen,
        spelling: Spelling::Words,
        limits,
        challenge: None,
        case: None,
        file: None,
        is_over: false,
    };
    if repl.console.is_interactive() {
        repl.screen.print(view::GREETING);
    }
    repl.converse()?;
    repl.screen.finish()?;
    Ok(ExitCode::SUCCESS)
}

impl Repl {
    fn converse(&mut self) -> Done {
        let mut gatherer = Gatherer::default();
        while !self.has_ended() {
            let prompt = match self.spelling {
                _ if gatherer.is_waiting() => "  ...> ",
                Spelling::Words => "words> ",
                _ => "glyphs> ",
            };
            let text = match self.console.read(prompt, Some(self.spelling))? {
                Read::Text(text) => text,
                Read::Cancelled => {
                    gatherer = Gatherer::default();
                    continue;
                }
                Read::End => {
                    self.serve(gatherer.take());
                    break;
                }
            };
            // A paste arrives whole, and its code runs as one piece.
            for line in text.split('\n') {
                for request in gatherer.feed(line, self.spelling) {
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
        self.is_over || self.screen.is_closed() || is_interrupted && !self.console.is_interactive()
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
            Request::Directive(line) => directives::obey(self, line),
        };
        done.unwrap_or_else(|failure| self.complain(failure));
    }

    /// In a pipe, Ctrl-C is left to end the process, until a search has had to catch it.
    fn await_interrupt(&mut self) {
        if self.console.is_interactive() || self.limits.interrupt.is_some() {
            self.limits.interrupt = Some(interrupt::catch());
        }
    }

    fn complain(&self, failure: Failure) {
        self.screen.end_line();
        // With the reader gone, that is all that stopped the program.
        if !self.screen.is_closed() {
            failure.report();
        }
    }

    fn compile(&self, code: &str) -> Result<Program, Failure> {
        let line = match self.spelling {
            Spelling::Words => Program::compile(lines::glyphs_named(code), Spelling::Words),
            spelling => Program::compile(code, spelling),
        };
        line.map_err(|error| view::syntax_errors(error, lines::likely_intent(code, self.spelling)))
    }

    fn run_code(&mut self, code: &str) -> Done {
        let line = self.compile(code)?;
        if line.tree().is_empty() {
            return Ok(());
        }
        if self.draft.has_left() {
            terminal::note("Note: this does not run, as a `break` has ended the program.");
        }
        self.draft.extend(&line, self.spelling, &self.limits)?;
        self.show()
    }

    /// After a change of program or inputs, which stands even if the program now fails.
    fn rerun(&mut self) -> Done {
        if let Err(failure) = self.draft.catch_up(self.spelling, &self.limits) {
            self.complain(failure);
        }
        self.show()
    }
}
