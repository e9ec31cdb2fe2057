//! What the REPL holds between lines, and what it shows after each.

use std::io::{self, IsTerminal};

use std::time::Duration;

use anstyle::AnsiColor;

use super::console::Console;
use super::draft::{Draft, interrupted};
use super::lines;
use super::screen::Screen;
use crate::challenge::{Challenge, Facts};
use crate::cli::failure::{Done, Failure};
use crate::cli::source::compile_failure;
use crate::cli::{interrupt, terminal};
use crate::judge::{CaseLimits, Cause, Judge, Tally, case_inputs};
use crate::machine::Limits;
use crate::program::{CompileError, LOOK_IT_UP, Names, Program, Spelling};
use crate::report::evidence;
use crate::report::stack::{LABEL_WIDTH, picture, row, values};
use crate::report::text::{counted, paint, printable};
use crate::syntax::code_page::to_glyphs;

/// For a case, after each line. Half-built programs are often very slow, and typing must go on.
const QUICK_LIMIT: Duration = Duration::from_millis(500);

pub struct Session {
    pub console: Console,
    pub screen: Screen,
    pub draft: Draft,
    /// Of the lines that are typed.
    pub spelling: Spelling,
    /// Their seed never changes, so running the program again gives the same stack.
    pub limits: Limits,
    pub challenge: Option<Challenge>,
    /// The same without the flags that it was opened with, if it had any.
    pub unflagged: Option<Challenge>,
    /// The index of the case that the inputs came from.
    pub case: Option<usize>,

    pub is_over: bool,
}

impl Session {
    /// With lines piped in, Ctrl-C is left to end the process, until a search has had to catch it.
    pub fn await_interrupt(&mut self) {
        if io::stdin().is_terminal() || self.limits.interrupt.is_some() {
            self.limits.interrupt = Some(interrupt::catch());
        }
    }

    pub fn complain(&self, failure: Failure) {
        self.screen.end_line();
        // With the reader gone, that is all that stopped the program.
        if !self.screen.is_closed() {
            failure.report();
        }
    }

    pub fn compile(&self, code: &str, names: &mut Names) -> Result<Program, Failure> {
        let source = match self.spelling {
            Spelling::Words => lines::glyphs_named(code, &names.known()),
            _ => code.into(),
        };
        let line = Program::continuing(source.as_bytes(), self.spelling, names);
        line.map_err(|error| syntax_errors(error, lines::likely_intent(code, self.spelling)))
    }

    pub fn run_code(&mut self, code: &str) -> Done {
        let mut names = self.draft.names().clone();
        let line = self.compile(code, &mut names)?;
        if line.tree().is_empty() {
            // A comment is kept, and changes nothing that is shown.
            return self.draft.append(&line, self.spelling);
        }
        if self.draft.stack().is_none() && self.draft.code().length() > 0 {
            // The program fails already, perhaps only for want of an input. That is not this line's doing.
            self.draft.append(&line, self.spelling)?;
            return self.rerun();
        }
        if self.draft.has_left() {
            terminal::note("Note: this does not run, as a `break` has ended the program.");
        }
        self.draft
            .extend(&line, names, self.spelling, &self.limits)?;
        self.show()
    }

    /// Makes other bytes the program. The comments stay, but bytes have no names.
    pub fn take_bytes(&mut self, bytes: &[u8]) -> Done {
        if !self.draft.names().known().is_empty() {
            terminal::note("Note: the names have become registers; :undo brings them back.");
        }
        self.draft
            .replace(self.draft.code().with_bytes(bytes)?, None);
        Ok(())
    }

    /// After a change of program or inputs, which stands even if the program now fails.
    pub fn rerun(&mut self) -> Done {
        if let Some((challenge, index)) = self.challenge.as_ref().zip(self.case) {
            let case = &challenge.table.cases[index];
            // Keys that do not fit the case fail it, and `:verify` says why.
            let inputs = case_inputs(case, &self.facts()).unwrap_or_else(|_| case.inputs());
            if inputs != self.draft.inputs() {
                self.draft.set_inputs(inputs);
            }
        }
        if let Err(failure) = self.draft.catch_up(self.spelling, &self.limits) {
            self.complain(failure);
        }
        self.show()
    }

    /// The stack comes last, next to the prompt.
    pub fn show(&mut self) -> Done {
        let width = self.console.width();
        let room = width - LABEL_WIDTH - 1;
        self.screen.end_line();
        // Of a long program the end is shown, as that is what has changed.
        let code = self.draft.code();
        let (lead, most) = match code.length() > room + 2 * width {
            true => ("…", room - 1),
            false => ("", usize::MAX),
        };
        let glyphs = to_glyphs(&code.tail(most)).replace('\n', "⏎");
        let size = counted(code.length(), "byte", "bytes");
        self.screen.print(&row(&size, &format!("{lead}{glyphs}")));
        if let Some(progress) = self.progress() {
            self.screen.print(&row("cases", &progress));
        }
        let inputs = self.draft.inputs();
        if let Some((challenge, index)) = self.challenge.as_ref().zip(self.case) {
            let output = evidence::one_line(&challenge.table.cases[index].output, room / 2 - 4);
            let inputs = values(inputs, width.saturating_sub(output.chars().count() + 3));
            let label = format!("case {}", index + 1);
            self.screen
                .print(&row(&label, &format!("{inputs} → {output}")));
        } else if !inputs.is_empty() {
            self.screen.print(&row("input", &values(inputs, width)));
        }
        let stack = match self.draft.stack() {
            Some(stack) => values(stack, width),
            None => "(the program did not finish)".into(),
        };
        self.screen.print(&row("stack", &stack));
        if let Some([.., top]) = self.draft.stack() {
            for line in picture(top, room) {
                self.screen.print(&row("", &line));
            }
        }
        Ok(())
    }

    /// The keys that the program is judged by: those of the file that was loaded. Where they only do
    /// what the challenge's flags have done already, that is not done twice.
    pub fn facts(&self) -> Facts {
        let own = &self.draft.origin.facts;
        let bare = Facts {
            gather: false,
            forms: Vec::new(),
            ..own.clone()
        };
        match self.challenge.as_ref().zip(self.unflagged.as_ref()) {
            Some((flagged, plain))
                if bare != *own && have_same_inputs((plain, own), (flagged, &bare)) =>
            {
                bare
            }
            _ => own.clone(),
        }
    }

    pub fn challenge(&self) -> Result<&Challenge, Failure> {
        let missing = || Failure::usage("first open a challenge, with :challenge PATH or :table");
        self.challenge.as_ref().ok_or_else(missing)
    }

    /// Within the challenge's own time limit, or a shorter one.
    pub fn tally(&self, time: Option<Duration>) -> Result<Tally, Failure> {
        let challenge = self.challenge()?;
        let mut limits = CaseLimits::of(&challenge.settings);
        limits.time = time.map_or(limits.time, |time| time.min(limits.time));
        limits.interrupt = self.limits.interrupt.clone();
        let judge = Judge::new(challenge, limits)?;
        let tally = judge.program(&self.draft.code().compile()?, &self.facts());
        match judge.limits.is_interrupted() {
            true => Err(interrupted()),
            false => Ok(tally),
        }
    }

    /// Such as `3 of 15 pass`, and the first case that does not, if that is news.
    fn progress(&self) -> Option<String> {
        self.challenge.as_ref()?;
        let Ok(tally) = self.tally(Some(QUICK_LIMIT)) else {
            return Some("not checked; :verify checks them".into());
        };
        let is_shown = self
            .case
            .and_then(|index| tally.failure(index + 1))
            .is_some();
        let remark = match tally.failures.first().and_then(|it| it.case) {
            _ if tally.failures.iter().any(|it| it.cause == Cause::Time) => {
                " quickly; :verify allows more time".into()
            }
            Some(first) if !is_shown => format!("; :case {first} fails"),
            _ => String::new(),
        };
        Some(score(&tally) + &printable(&remark))
    }
}

pub fn score(tally: &Tally) -> String {
    let total = tally.total();
    let colour = match tally.is_pass() {
        true => AnsiColor::Green,
        false => AnsiColor::Yellow,
    };
    let score = format!("{} of {total} pass", tally.passed);
    paint(colour.on_default(), score)
}

/// Few enough to leave the line on the screen. A hint that explains them all replaces their own.
fn syntax_errors(mut error: CompileError, hint: Option<&str>) -> Failure {
    error.errors.truncate(if hint.is_some() { 1 } else { 2 });
    for each in &mut error.errors {
        let own = each.help.take();
        let own = own.map(|help| match help == LOOK_IT_UP {
            true => "`:help QUERY` finds commands by meaning".into(),
            false => help,
        });
        each.help = hint.map(String::from).or(own);
    }
    compile_failure("line", &error)
}

/// Whether a program gets the same inputs on every case of both.
pub fn have_same_inputs(one: (&Challenge, &Facts), other: (&Challenge, &Facts)) -> bool {
    let (cases, others) = (&one.0.table.cases, &other.0.table.cases);
    cases.len() == others.len()
        && (cases.iter().zip(others)).all(|(a, b)| case_inputs(a, one.1) == case_inputs(b, other.1))
}
