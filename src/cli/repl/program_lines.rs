//! The lines of the program so far: as words, with their names and comments, and as bytes.
//!
//! Adding a line costs only that line, so a long piped session stays linear. With names the whole
//! program is compiled again, as their registers depend on every line.

use itertools::Itertools;

use crate::cli::error::{CliError, CliResult};
use crate::cli::source::compile_failure;
use crate::commands::{self, VOCABULARY};
use crate::program::editor::{self, Document};
use crate::program::{MAX_SOURCE_BYTES, Names, Program, Spelling};
use crate::syntax::{Encoding, Node, NodeKind, Token};

pub struct ProgramLines {
    lines: Vec<Line>,
    /// Pasted golf code keeps its own bytes until there is something to join it to.
    first: Vec<u8>,
    joined: Encoding,
    /// The names and, if there are any, the bytes that the whole program compiles to.
    named: (Names, Option<Vec<u8>>),
}

struct Line {
    words: String,
    /// The text that ends the string and the blocks that the line leaves open.
    closers: String,
    has_code: bool,
    /// What this line and all before it use.
    features: Features,
}

#[derive(Clone, Copy, Default)]
struct Features {
    recurses: bool,
    has_names: bool,
    /// Whether a register is used by its own commands, and not through a name.
    uses_registers: bool,
    has_comments: bool,
    /// Whether the program was loaded or edited as words, so that its layout is the user's own.
    has_layout: bool,
}

impl ProgramLines {
    pub fn empty() -> Self {
        Self {
            lines: Vec::new(),
            first: Vec::new(),
            joined: Encoding::new(&VOCABULARY),
            named: Default::default(),
        }
    }

    pub fn of(program: &Program, spelling: Spelling) -> CliResult<Self> {
        let mut code = Self::empty();
        code.push(program, spelling)?;
        code.lines[0].features.has_layout = spelling == Spelling::Words;
        Ok(code)
    }

    /// Replaces the code with other bytes, and keeps its comments above them.
    pub fn with_bytes(&self, bytes: &[u8]) -> CliResult<Self> {
        let (words, mut code) = (self.words(), Self::empty());
        let comments = Document::new(&words, Spelling::Words).tree.comments;
        let comments = comments.into_iter().map(|span| &words[span]).join("\n");
        if !comments.is_empty() {
            code.push(&compile(comments, Spelling::Words)?, Spelling::Words)?;
        }
        code.push(&compile(bytes, Spelling::Bytes)?, Spelling::Bytes)?;
        Ok(code)
    }

    /// On an error nothing is added.
    pub fn push(&mut self, program: &Program, spelling: Spelling) -> CliResult {
        let line = self.line(program, spelling)?;
        if line.has_code {
            if self.joined.lines() == 0 {
                self.first = program.bytes().into();
            }
            self.joined.push(program.tree());
        }
        self.lines.push(line);
        let fitting = self.place_names().and_then(|()| match self.length() {
            ..=MAX_SOURCE_BYTES => Ok(()),
            _ => self.compile().map(drop),
        });
        fitting.inspect_err(|_| self.pop())
    }

    fn line(&self, program: &Program, spelling: Spelling) -> CliResult<Line> {
        let words = match spelling {
            Spelling::Words => program.source().to_owned(),
            _ => program.words(),
        };
        let (ended, known) = (format!("{words}\n"), self.names().known());
        let document = Document::continuing(&ended, Spelling::Words, &known);
        let mut features = self.features();
        for phrase in document.tree.walk() {
            match &phrase.token {
                Token::Name { name, .. } if spelling != Spelling::Words => {
                    let why =
                        format!("your name `{name}` hides that command; rename it with :edit");
                    return Err(CliError::failed(why));
                }
                Token::Name { .. } => features.has_names = true,
                Token::Word(word) => features.uses_registers |= Names::may_clash_with(word),
                _ => {}
            }
        }
        features.recurses |= recurses(program.tree());
        features.has_comments |= !document.tree.comments.is_empty();
        let open = document.left_open();
        let closer = |opener| if opener == "block" { "\nend" } else { opener };
        Ok(Line {
            closers: open.split_whitespace().rev().map(closer).collect(),
            has_code: !program.tree().is_empty(),
            words,
            features,
        })
    }

    /// Gives the names the registers that they would have in a file.
    fn place_names(&mut self) -> CliResult {
        self.named = Default::default();
        if self.features().has_names {
            let (program, names) = self.compile_words()?;
            self.named = (names, Some(program.bytes().into()));
        }
        Ok(())
    }

    pub fn pop(&mut self) {
        if self.lines.pop().is_some_and(|line| line.has_code) {
            self.joined.pop();
        }
        if self.joined.lines() == 0 {
            self.first.clear();
        }
        // These lines have compiled before.
        let _ = self.place_names();
    }

    fn features(&self) -> Features {
        self.lines.last().map(|it| it.features).unwrap_or_default()
    }

    pub fn names(&self) -> &Names {
        &self.named.0
    }

    /// Whether a new line can change what the earlier ones do: `recurse` runs it too, and names
    /// move out of the way of the registers that it uses.
    pub fn runs_as_a_whole(&self) -> bool {
        let features = self.features();
        features.recurses || features.has_names && features.uses_registers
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
        (self.features().has_layout || self.has_names_or_comments()).then(|| self.words())
    }

    pub fn has_names_or_comments(&self) -> bool {
        self.features().has_names || self.features().has_comments
    }

    /// What a `.antw` file should hold.
    pub fn laid_out(&self) -> CliResult<String> {
        (self.written()).map_or_else(|| Ok(editor::lay_out(&self.compile()?)), Ok)
    }

    /// The bytes, unless they are those of the joined lines.
    fn own_bytes(&self) -> Option<&Vec<u8>> {
        (self.named.1.as_ref()).or((self.joined.lines() < 2).then_some(&self.first))
    }

    pub fn length(&self) -> usize {
        self.own_bytes()
            .map_or_else(|| self.joined.length(), Vec::len)
    }

    /// The last bytes, or all if there are no more than this.
    pub fn tail(&self, most: usize) -> Vec<u8> {
        match self.own_bytes() {
            Some(bytes) => bytes[bytes.len().saturating_sub(most)..].into(),
            None => self.joined.tail(most),
        }
    }

    /// The program has exactly the bytes that are shown and counted.
    pub fn compile(&self) -> CliResult<Program> {
        match self.features().has_names {
            true => self.compile_words().map(|it| it.0),
            false => compile(self.tail(usize::MAX), Spelling::Bytes),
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
