//! What the REPL shows after a line, and on request.

use anstyle::Style;
use itertools::Itertools;

use super::{Done, Repl};
use crate::cli::failure::{FAILED, Failure};
use crate::cli::source::compile_failure;
use crate::cli::terminal::{self, Stream, counted};
use crate::cli::verify::evidence;
use crate::cube::{self, Size};
use crate::program::explain::{cut, fit_stack};
use crate::program::{CompileError, Program};
use crate::value::Value;

pub const GREETING: &str = concat!(
    "Antgolf ",
    env!("CARGO_PKG_VERSION"),
    ". Try  10 map dup mul end sum  or :help. Ctrl-D leaves.\n"
);

const LABEL_WIDTH: usize = 9;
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

pub fn row(label: &str, text: &str) -> String {
    let label = terminal::pad(label, LABEL_WIDTH);
    let row = format!(
        "{} {text}",
        Stream::Output.paint(Style::new().dimmed(), label)
    );
    match text {
        "" => format!("{}\n", row.trim_end()),
        _ => row + "\n",
    }
}

pub fn size(program: &Program) -> String {
    counted(program.bytes().len(), "byte", "bytes")
}

/// Cut to fit a row of this width. A long value on top also gives its length.
pub fn values(values: &[Value], width: usize) -> String {
    let room = width.saturating_sub(LABEL_WIDTH + 2);
    let Some(top) = values.last() else {
        return "(empty)".into();
    };
    let near_top = &values[values.len().saturating_sub(room / 2 + 1)..];
    let shown = |value: &Value| terminal::printable(&value.abridged(room));
    let shown = near_top.iter().map(shown).collect_vec();
    let line = fit_stack(&shown, room);
    let unit = match top {
        _ if !line.ends_with('…') => return line,
        Value::List(_) => "items",
        Value::Text(_) => "characters",
        _ => return line,
    };
    let length = format!(" ({} {unit})", top.length().unwrap_or_default());
    fit_stack(&shown, room.saturating_sub(length.len())) + &length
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
    let coloured = value.as_str().and_then(crate::cli::cube::coloured_net);
    repl.screen
        .print(&coloured.unwrap_or_else(|| plain_net(value, size)));
    Ok(())
}

fn cube_size(value: &Value) -> Option<Size> {
    let stickers = value.length().ok().filter(|_| !value.is_number())?;
    Size::from_stickers(stickers).ok()
}

/// For stickers that are not colours.
fn plain_net(value: &Value, size: Size) -> String {
    let stickers = match value.as_list() {
        Some(items) => items.iter().map(|item| item.abridged(5)).collect_vec(),
        None => (value.as_str().unwrap_or_default().chars().map(String::from)).collect(),
    };
    let stickers = stickers
        .iter()
        .map(|it| terminal::printable(it))
        .collect_vec();
    let width = stickers
        .iter()
        .map(|it| it.chars().count())
        .max()
        .unwrap_or(0);
    let cell = |place: Option<usize>| format!("{:>width$}", place.map_or("", |it| &stickers[it]));
    let line = |row: Vec<Option<usize>>| row.into_iter().map(cell).join(" ") + "\n";
    cube::net(size).into_iter().map(line).collect()
}
