//! Where lines come from: the line editor in a terminal, or else standard input as it is.

use std::fs;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use rustyline::error::ReadlineError;
use rustyline::history::{FileHistory, History};
use rustyline::{ColorMode, CompletionType, Config, Editor};

use super::line_editor::LineHelper;
use crate::challenge::file;
use crate::cli::error::{CliError, CliResult};
use crate::cli::terminal;
use crate::program::Spelling;

const HISTORY_LINES: usize = 2000;
const LONGEST_LINE_MIB: u64 = 16;
const DEFAULT_WIDTH: usize = 80;

pub enum ReadLine {
    /// One line, or all the lines of a paste.
    Text(String),
    /// Ctrl-C.
    Cancelled,
    End,
}

pub struct Console {
    editor: Option<Editor<LineHelper, FileHistory>>,
    /// The names that the next line may use.
    pub names: Vec<String>,
    /// The history's file, which is given up after its first error.
    history: Option<PathBuf>,
}

impl Console {
    pub fn open() -> Self {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let editor = is_terminal.then(|| editor().ok()).flatten();
        let mut console = Self {
            history: editor.as_ref().and_then(|_| history_path()),
            editor,
            names: Vec::new(),
        };
        console.with_history(|editor, path| match editor.load_history(path) {
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(()),
            loaded => loaded,
        });
        console
    }

    pub fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    pub fn width(&self) -> usize {
        let columns = terminal::width().filter(|_| self.is_interactive());
        columns.map_or(DEFAULT_WIDTH, |columns| columns.clamp(30, 300))
    }

    /// With no spelling the line is not code, and gets no colours, hints or completion.
    pub fn read(&mut self, prompt: &str, spelling: Option<Spelling>) -> CliResult<ReadLine> {
        self.edit(prompt, "", spelling)
    }

    /// As [`Self::read`], with some text already typed.
    pub fn edit(
        &mut self,
        prompt: &str,
        text: &str,
        spelling: Option<Spelling>,
    ) -> CliResult<ReadLine> {
        let room = self.width().saturating_sub(prompt.len());
        let unreadable = |why: String| CliError::usage(format!("cannot read a line: {why}"));
        let Some(editor) = &mut self.editor else {
            return read_piped().map_err(|error| unreadable(error.to_string()));
        };
        let names = self.names.clone();
        editor.set_helper(spelling.map(|spelling| LineHelper {
            spelling,
            names,
            room,
        }));
        match editor.readline_with_initial(prompt, (text, "")) {
            Ok(text) => Ok(ReadLine::Text(
                text.replace("\r\n", "\n").replace('\r', "\n"),
            )),
            Err(ReadlineError::Interrupted) => Ok(ReadLine::Cancelled),
            Err(ReadlineError::Eof) => Ok(ReadLine::End),
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                terminal::note("\nThat was not UTF-8, so the line is dropped.");
                Ok(ReadLine::Cancelled)
            }
            Err(error) => Err(unreadable(error.to_string())),
        }
    }

    /// Adds to the history and saves it at once, so that a killed REPL loses nothing.
    pub fn remember(&mut self, text: &str) {
        if let Some(editor) = &mut self.editor {
            // Adding to a history in memory cannot fail.
            let _ = editor.add_history_entry(text);
        }
        self.with_history(|_, path| append(path, text));
    }

    fn with_history(
        &mut self,
        work: impl FnOnce(&mut Editor<LineHelper, FileHistory>, &PathBuf) -> rustyline::Result<()>,
    ) {
        if let (Some(editor), Some(path)) = (&mut self.editor, &self.history)
            && let Err(error) = work(editor, path)
        {
            let path = path.display();
            terminal::warn(format!("history is not saved: {path}: {error}"));
            self.history = None;
        }
    }
}

fn editor() -> rustyline::Result<Editor<LineHelper, FileHistory>> {
    let config = Config::builder()
        .max_history_size(HISTORY_LINES)?
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .color_mode(match terminal::has_colour(&io::stdout()) {
            true => ColorMode::Enabled,
            false => ColorMode::Disabled,
        });
    Editor::with_config(config.build())
}

/// The line editor would rewrite a full history in place, and lose it on a full disk.
fn append(path: &Path, text: &str) -> rustyline::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut history = FileHistory::new();
    history.set_max_len(HISTORY_LINES)?;
    if path.exists() {
        history.load(&path)?;
    }
    // A device must not be replaced, and the history may be a link to /dev/null.
    if history.add(text)? && (path.is_file() || !path.exists()) {
        let draft = tempfile::NamedTempFile::new_in(folder)?;
        history.save(draft.path())?;
        match path.exists() {
            true => file::replace(&path, fs::read(draft.path())?)?,
            // Only its owner can read a temporary file, which suits a history.
            false => drop(draft.persist(&path).map_err(io::Error::from)?),
        }
    }
    Ok(())
}

fn history_path() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    let state = folders.state_dir().unwrap_or_else(|| folders.data_dir());
    Some(state.join("antgolf").join("history"))
}

fn read_piped() -> io::Result<ReadLine> {
    let mut line = Vec::new();
    let mut bounded = io::stdin().lock().take(LONGEST_LINE_MIB << 20);
    if bounded.read_until(b'\n', &mut line)? == 0 {
        return Ok(ReadLine::End);
    }
    if bounded.limit() == 0 {
        return Err(io::Error::other(format!("over {LONGEST_LINE_MIB} MiB")));
    }
    line.pop_if(|byte| *byte == b'\n');
    line.pop_if(|byte| *byte == b'\r');
    Ok(match String::from_utf8(line) {
        Ok(line) => ReadLine::Text(line.trim_start_matches('\u{feff}').into()),
        Err(_) => {
            CliError::failed("a line is not UTF-8, and was dropped").report();
            ReadLine::Cancelled
        }
    })
}
