//! The lines of the REPL's program: as words, with their names and comments, and as bytes.
//!
//! Adding a line makes a new value and encodes the whole program again, so `:undo` need only keep
//! the old value.

use std::rc::Rc;

use itertools::Itertools;

use crate::cli::error::{CliError, CliResult};
use crate::cli::source::compile_failure;
use crate::commands::{self, VOCABULARY};
use crate::program::editor::{self, Document};
use crate::program::{MAX_SOURCE_BYTES, Names, Program, Spelling};
use crate::syntax::{self, Node, NodeKind, Token};

#[derive(Clone, Default)]
pub struct ProgramLines {
    lines: Vec<Rc<Line>>,
    /// The bytes that are shown and counted.
    pub bytes: Vec<u8>,
    /// The names have the registers that they would have in a file.
    pub names: Names,
    recurses: bool,
    has_names: bool,
    /// Whether a register is used by its own commands, and not through a name.
    uses_registers: bool,
    has_comments: bool,
    /// Whether the program was loaded or edited as words, so that its layout is the user's own.
    has_layout: bool,
}

struct Line {
    words: String,
    /// The text that ends the string and the blocks that the line leaves open.
    closers: String,
    tree: Vec<Node>,
}

impl ProgramLines {
    pub fn of(program: &Program, spelling: Spelling) -> CliResult<Self> {
        Ok(Self {
            has_layout: spelling == Spelling::Words,
            ..Self::default().with_line(program, spelling)?
        })
    }

    /// Replaces the code with other bytes, and keeps its comments above them.
    pub fn with_bytes(&self, bytes: &[u8]) -> CliResult<Self> {
        let (words, mut code) = (self.words(), Self::default());
        let comments = Document::new(&words, Spelling::Words).tree.comments;
        let comments = comments.into_iter().map(|span| &words[span]).join("\n");
        if !comments.is_empty() {
            code = code.with_line(&compile(comments, Spelling::Words)?, Spelling::Words)?;
        }
        code.with_line(&compile(bytes, Spelling::Bytes)?, Spelling::Bytes)
    }

    pub fn with_line(&self, line: &Program, spelling: Spelling) -> CliResult<Self> {
        let mut code = self.clone();
        code.push(line, spelling)?;
        if code.has_names {
            let (program, names) = code.compile_words()?;
            (code.bytes, code.names) = (program.bytes().into(), names);
        } else if line.tree().is_empty() {
            return Ok(code);
        } else if self.bytes.is_empty() {
            // Pasted golf code keeps its own bytes until there is something to join it to.
            code.bytes = line.bytes().into();
        } else {
            let tree = code.lines.iter().flat_map(|line| line.tree.clone());
            code.bytes = syntax::encode(&tree.collect_vec(), &VOCABULARY);
        }
        if code.bytes.len() > MAX_SOURCE_BYTES {
            // The compiler words the refusal.
            code.compile()?;
        }
        Ok(code)
    }

    /// Adds the line's words, and notes what they use.
    fn push(&mut self, line: &Program, spelling: Spelling) -> CliResult {
        let words = match spelling {
            Spelling::Words => line.source().to_owned(),
            _ => line.words(),
        };
        let (ended, known) = (format!("{words}\n"), self.names.known());
        let document = Document::continuing(&ended, Spelling::Words, &known);
        for phrase in document.tree.walk() {
            match &phrase.token {
                Token::Name { name, .. } if spelling != Spelling::Words => {
                    let why =
                        format!("your name `{name}` hides that command; rename it with :edit");
                    return Err(CliError::failed(why));
                }
                Token::Name { .. } => self.has_names = true,
                Token::Word(word) => self.uses_registers |= Names::may_clash_with(word),
                _ => {}
            }
        }
        self.recurses |= recurses(line.tree());
        self.has_comments |= !document.tree.comments.is_empty();
        let open = document.left_open();
        let closer = |opener| if opener == "block" { "\nend" } else { opener };
        self.lines.push(Rc::new(Line {
            closers: open.split_whitespace().rev().map(closer).collect(),
            tree: line.tree().to_vec(),
            words,
        }));
        Ok(())
    }

    /// Whether a new line can change what the earlier ones do: `recurse` runs it too, and names
    /// move out of the way of the registers that it uses.
    pub fn runs_as_a_whole(&self) -> bool {
        self.recurses || self.has_names && self.uses_registers
    }

    /// The lines as they were written, with glyphs put into words.
    fn words(&self) -> String {
        let closers = [""]
            .into_iter()
            .chain(self.lines.iter().map(|it| &*it.closers));
        let mut words = String::new();
        for (line, closers) in self.lines.iter().zip(closers) {
            let line_end = if words.is_empty() { "" } else { "\n" };
            words.extend([closers, line_end, &line.words]);
        }
        words
    }

    /// The words as written, if they hold more than their bytes do.
    pub fn written(&self) -> Option<String> {
        (self.has_layout || self.has_names_or_comments()).then(|| self.words())
    }

    pub fn has_names_or_comments(&self) -> bool {
        self.has_names || self.has_comments
    }

    /// What a `.antw` file should hold.
    pub fn laid_out(&self) -> CliResult<String> {
        (self.written()).map_or_else(|| Ok(editor::lay_out(&self.compile()?)), Ok)
    }

    /// The program has exactly the bytes that are shown and counted.
    pub fn compile(&self) -> CliResult<Program> {
        match self.has_names {
            true => self.compile_words().map(|it| it.0),
            false => compile(&self.bytes, Spelling::Bytes),
        }
    }

    fn compile_words(&self) -> CliResult<(Program, Names)> {
        let mut names = Names::default();
        match Program::continuing(self.words().as_bytes(), Spelling::Words, &mut names) {
            Ok(program) => Ok((program, names)),
            Err(error) => Err(compile_failure("program", &error)),
        }
    }
}

fn compile(source: impl AsRef<[u8]>, spelling: Spelling) -> CliResult<Program> {
    Program::compile(source, spelling).map_err(|error| compile_failure("program", &error))
}

fn recurses(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| match &node.kind {
        NodeKind::Literal(_) => false,
        NodeKind::Group(nodes) => recurses(nodes),
        NodeKind::Command(word, _) if word.name == "function" => false,
        NodeKind::Command(word, parts) => {
            commands::row(word).is_recursion() || parts.iter().any(|part| recurses(part))
        }
    })
}
