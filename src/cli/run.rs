//! `antgolf run`.

use std::cell::RefCell;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufWriter, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

use super::error::{CliError, CliResult, ExitResult};
use super::source::{ProgramSource, SourceFlags, run_failure};
use super::terminal;
use crate::machine::{Inputs, Limits, Machine};
use crate::value::{self, ByteSize, Cause, Fault, Limit, Value};

/// Run a program.
///
/// With no INPUT, each line of standard input is one input, read only when it is needed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antgolf run examples/collatz.antw 30000
  antgolf run -w 'map dup mul end sum' 10
  antgolf run -e 'M:*]S' 10
  antgolf run --slurp -w 'split-lines length' < README.md")]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// Take all of standard input, less its last newline, as one input
    #[arg(long)]
    slurp: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

/// A program and its inputs.
#[derive(clap::Args)]
pub struct ProgramArgs {
    /// A .ant, .antw or .antb file or -, unless -e or -w is given; then the inputs. An input that
    /// looks like a flag goes after --
    #[arg(value_name = "FILE|INPUT", allow_negative_numbers = true, value_hint = clap::ValueHint::FilePath)]
    arguments: Vec<String>,
    #[command(flatten)]
    source: SourceFlags,
    /// Take every input as text, even one that reads as a number or a list
    #[arg(long)]
    text: bool,
}

/// Hides a fraction's minus sign from clap. No real argument can hold a NUL.
const FRACTION_MARK: &str = "\0";

/// clap lets `-12` and `-2.5` through as inputs, but would take `-1/3` for flags.
pub fn mark_fractions(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = arguments.collect();
    if arguments
        .get(1)
        .is_some_and(|name| name == "run" || name == "explain" || name == "link")
    {
        for argument in &mut arguments {
            let text = argument
                .to_str()
                .filter(|text| text.starts_with('-') && text.contains('/'));
            if let Some(number) = text.filter(|text| value::read(text).is_some()) {
                *argument = format!("{FRACTION_MARK}{number}").into();
            }
        }
    }
    arguments
}

impl ProgramArgs {
    pub fn read(mut self) -> CliResult<(ProgramSource, Vec<Value>)> {
        let bare = |argument: String| argument.replace(FRACTION_MARK, "");
        let mut arguments = self.arguments.into_iter().map(bare);
        let flags = &mut self.source;
        (flags.glyphs, flags.words) = (flags.glyphs.take().map(bare), flags.words.take().map(bare));
        let source = flags.read(|| arguments.next().map(PathBuf::from))?;
        let inputs = arguments.zip(1..).map(|(argument, place)| {
            input(argument, self.text)
                .map_err(|fault| CliError::usage(format!("input {place}: {fault}")))
        });
        Ok((source, inputs.collect::<Result<_, _>>()?))
    }
}

#[derive(clap::Args, Default)]
pub struct LimitFlags {
    /// Stop after this many steps [default: no limit]
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// Memory for values, in bytes or with K, M or G [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<usize>,
    /// Output, in bytes or with K, M or G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_output: Option<usize>,
    /// Make the random commands repeatable
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl LimitFlags {
    pub fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            steps: self.max_steps,
            memory: self.max_memory.unwrap_or(default.memory),
            output: self.max_output.unwrap_or(default.output),
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
            ..default
        }
    }
}

pub fn parse_size(text: &str) -> Result<usize, &'static str> {
    text.parse().map(|ByteSize(bytes)| bytes)
}

pub fn run(args: Args) -> ExitResult {
    let (limits, is_text) = (args.limits.limits(), args.program.text);
    let (source, inputs) = args.program.read()?;
    let program = source.compile()?;
    let inputs = match inputs.is_empty() {
        true => Inputs::lazy(move || {
            let text = read_input(limits.memory, args.slurp)?;
            text.map(|text| input(text, is_text)).transpose()
        }),
        false if args.slurp => {
            let why = "--slurp takes the one input from standard input, so give no INPUT";
            return Err(CliError::usage(why));
        }
        false => Inputs::given(inputs),
    };
    let mut machine = Machine::new(inputs, &limits);
    let output = Rc::new(RefCell::new(StandardOutput::new()));
    let sink = Rc::clone(&output);
    machine.sink = Some(Box::new(move |text| sink.borrow_mut().write(text)));
    let ran = program.run_on(&mut machine, &limits);
    // The process is about to end, which frees a huge list faster than dropping it does.
    std::mem::forget(machine);
    let mut output = output.borrow_mut();
    if let Some(error) = output.error.take() {
        return terminal::written(Err(error)).map(|()| ExitCode::SUCCESS);
    }
    terminal::written(output.writer.flush())?;
    ran.map_err(|error| run_failure(&source.name, program.source(), &error))?;
    Ok(ExitCode::SUCCESS)
}

fn input(text: String, is_text: bool) -> value::Result<Value> {
    match is_text {
        true => Value::text(text),
        false => Value::from_owned_input(text),
    }
}

/// The next line of standard input, or all that is left of it.
fn read_input(memory: usize, is_whole: bool) -> value::Result<Option<String>> {
    let mut text = String::new();
    let mut bounded = io::stdin().lock().take((memory as u64).saturating_add(1));
    let read = match is_whole {
        true => bounded.read_to_string(&mut text),
        false => bounded.read_line(&mut text),
    };
    match read.map_err(|error| Fault::invalid(format!("cannot read standard input: {error}")))? {
        0 => return Ok(None),
        length if length > memory => return Err(Limit::Memory(memory).into()),
        _ => {}
    }
    if text.contains("\r\n") {
        text = text.replace("\r\n", "\n");
    }
    text.truncate(text.strip_suffix('\n').unwrap_or(&text).len());
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(Some(text))
}

/// Standard output, which is buffered only once a program has shown that it prints a lot,
/// so that a slow sequence appears as it is found.
struct StandardOutput {
    writer: BufWriter<io::Stdout>,
    unbuffered_writes: usize,
    error: Option<io::Error>,
}

impl StandardOutput {
    fn new() -> Self {
        let stdout = io::stdout();
        Self {
            unbuffered_writes: if stdout.is_terminal() {
                usize::MAX
            } else {
                2000
            },
            writer: BufWriter::with_capacity(1 << 16, stdout),
            error: None,
        }
    }

    fn write(&mut self, text: &str) -> value::Result<()> {
        self.unbuffered_writes = self.unbuffered_writes.saturating_sub(1);
        let mut written = self.writer.write_all(text.as_bytes());
        if self.unbuffered_writes > 0 {
            written = written.and_then(|()| self.writer.flush());
        }
        self.error = written.err();
        self.error
            .as_ref()
            .map_or(Ok(()), |_| Err(Cause::Interrupted.into()))
    }
}
