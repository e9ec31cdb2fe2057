//! What the REPL holds between lines, and what it shows after each.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anstyle::AnsiColor;

use super::console::Console;
use super::draft::{Draft, interrupted};
use super::lines;
use super::screen::Screen;
use crate::challenge::{Challenge, Facts};
use crate::cli::error::{CliError, CliResult};
use crate::cli::source::compile_failure;
use crate::cli::{interrupt, terminal};
use crate::judge::{CaseLimits, FailureCause, Judge, Tally, case_inputs};
use crate::machine::Limits;
use crate::program::{CompileError, LOOK_IT_UP, Names, Program, Spelling};
use crate::report::evidence;
use crate::report::stack::{LABEL_WIDTH, picture, row, values};
use crate::report::style::paint;
use crate::report::text::{counted, printable};
use crate::syntax::code_page::to_glyphs;

/// The time for each case after a line. Half-built programs are often slow, and typing must go on.
const QUICK_LIMIT: Duration = Duration::from_millis(500);

pub struct Repl {
    pub console: Console,
    pub screen: Screen,
    pub draft: Draft,
    /// The spelling of the lines that are typed.
    pub spelling: Spelling,
    /// The seed never changes, so running the program again gives the same stack.
    pub limits: Limits,
    pub challenge: Option<Challenge>,
    /// The challenge as it reads without its table flags, if it was opened with any.
    pub unflagged: Option<Challenge>,
    /// The index of the case that the inputs came from.
    pub case: Option<usize>,
    pub has_quit: bool,
}

impl Repl {
    /// With lines piped in, Ctrl-C is left to end the process, until a search has had to catch it.
    pub fn catch_interrupt(&mut self) {
        if io::stdin().is_terminal() || self.limits.interrupt.is_some() {
            self.limits.interrupt = Some(interrupt::catch());
        }
    }

    pub fn show_error(&self, failure: CliError) {
        self.screen.end_line();
        // If the output's pipe is closed, that is what stopped the program, and it is no error.
        if !self.screen.is_closed() {
            failure.report();
        }
    }

    pub fn compile(&self, code: &str, names: &mut Names) -> CliResult<Program> {
        let source = match self.spelling {
            Spelling::Words => lines::glyphs_to_names(code, &names.known()),
            _ => code.into(),
        };
        let line = Program::continuing(source.as_bytes(), self.spelling, names);
        line.map_err(|error| syntax_errors(error, lines::likely_mistake(code, self.spelling)))
    }

    pub fn run_code(&mut self, code: &str) -> CliResult {
        let mut names = self.draft.names().clone();
        let line = self.compile(code, &mut names)?;
        if line.tree().is_empty() {
            // A comment is kept, and changes nothing that is shown.
            return self.draft.append(&line, self.spelling);
        }
        if self.draft.stack().is_none() && self.draft.code().length() > 0 {
            // The program fails before this line, perhaps for want of an input, so the line stays.
            self.draft.append(&line, self.spelling)?;
            return self.rerun();
        }
        if self.draft.has_ended_early() {
            terminal::note("Note: this does not run, as a `break` has ended the program.");
        }
        self.draft
            .extend(&line, names, self.spelling, &self.limits)?;
        self.show()
    }

    /// Makes other bytes the program. The comments stay, but bytes have no names.
    pub fn take_bytes(&mut self, bytes: &[u8]) -> CliResult {
        if !self.draft.names().known().is_empty() {
            terminal::note("Note: the names have become registers; :undo brings them back.");
        }
        self.draft
            .replace(self.draft.code().with_bytes(bytes)?, None);
        Ok(())
    }

    /// Runs the program after a change to it or its inputs. The change stands even if it fails.
    pub fn rerun(&mut self) -> CliResult {
        if let Some((challenge, index)) = self.challenge.as_ref().zip(self.case) {
            let case = &challenge.table.cases[index];
            // Keys that do not fit the case fail it, and `:verify` says why.
            let inputs = case_inputs(case, &self.facts()).unwrap_or_else(|_| case.inputs());
            if inputs != self.draft.inputs() {
                self.draft.set_inputs(inputs);
            }
        }
        if let Err(failure) = self.draft.catch_up(self.spelling, &self.limits) {
            self.show_error(failure);
        }
        self.show()
    }

    /// Shows the bytes, the cases and the inputs, and then the stack, next to the prompt.
    pub fn show(&mut self) -> CliResult {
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

    /// The program is judged by the keys of the file that was loaded. Keys that only repeat what
    /// the table's flags have done are left out, so that no input is changed twice.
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

    pub fn challenge(&self) -> CliResult<&Challenge> {
        let missing = || CliError::usage("first open a challenge, with :challenge PATH or :table");
        self.challenge.as_ref().ok_or_else(missing)
    }

    /// Judges the program within the challenge's time limit, or within `time` if that is shorter.
    pub fn tally(&self, time: Option<Duration>) -> CliResult<Tally> {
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

    /// Says how many cases pass, and names the first failure unless the case on show fails.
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
            _ if tally
                .failures
                .iter()
                .any(|it| it.cause == FailureCause::Time) =>
            {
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

/// Shows at most two errors, so that the line stays on the screen. `hint` replaces their help.
fn syntax_errors(mut error: CompileError, hint: Option<&str>) -> CliError {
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
