//! What the REPL shows after a line, and on request.

use super::{Done, Repl};
use crate::cli::failure::{FAILED, Failure};
use crate::cli::source::compile_failure;
use crate::program::{CompileError, Program};
use crate::report::evidence;
use crate::report::stack::{LABEL_WIDTH, cube_size, net, row, values};
use crate::report::text::{counted, cut};

pub const GREETING: &str = concat!(
    "Antgolf ",
    env!("CARGO_PKG_VERSION"),
    ". Try  10 map dup mul end sum  or :help. Ctrl-D leaves.\n"
);

const LARGEST_NET: usize = 20;

impl Repl {
    /// The stack comes last, next to the prompt.
    pub(super) fn show(&mut self) -> Done {
        let width = self.console.width();
        let room = width - LABEL_WIDTH - 1;
        let program = &self.draft.program;
        self.screen.end_line();
        let glyphs = cut(
            &program.glyphs().replace('\n', "⏎"),
            3 * width - LABEL_WIDTH - 1,
        );
        self.screen.print(&row(&size(program), &glyphs));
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
        Ok(())
    }
}

pub fn size(program: &Program) -> String {
    counted(program.bytes().len(), "byte", "bytes")
}

pub fn interrupted() -> Failure {
    // The return writes over the terminal's own `^C`.
    Failure::rendered(FAILED, "\rInterrupted.\n".into())
}

/// Few enough to leave the line on the screen. A hint that explains them all replaces their own.
pub fn syntax_errors(mut error: CompileError, hint: Option<&str>) -> Failure {
    error.errors.truncate(if hint.is_some() { 1 } else { 2 });
    for each in &mut error.errors {
        let own = each.help.take();
        let own = own.map(|help| help.replace("`antgolf commands ", "`:help "));
        each.help = hint.map(String::from).or(own);
    }
    compile_failure("line", &error)
}

pub fn program(repl: &mut Repl, _: &str) -> Done {
    let program = &repl.draft.program;
    repl.screen.print(&row(&size(program), &program.glyphs()));
    repl.screen.print(&row("words", &program.words()));
    Ok(())
}

pub fn output(repl: &mut Repl, _: &str) -> Done {
    repl.draft.print_output(&repl.limits)?;
    repl.screen.end_line();
    Ok(())
}

/// The inputs lie beneath the stack, so a cube among them counts too.
pub fn cube(repl: &mut Repl, _: &str) -> Done {
    let stack = repl.draft.stack().unwrap_or_default().iter().rev();
    let sized = |value| Some((value, cube_size(value)?));
    let (value, size) = (stack.chain(repl.draft.inputs()).find_map(sized))
        .ok_or_else(|| Failure::failed("there is no cube on the stack; try  3 \"R U\" twist"))?;
    if size.layers() > LARGEST_NET {
        return Err(Failure::failed(format!(
            "nets are drawn here up to size {LARGEST_NET}"
        )));
    }
    repl.screen.print(&net(value, size));
    Ok(())
}
