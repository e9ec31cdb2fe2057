//! The lines of the program so far, as bytes. Adding a line costs only that line.

use crate::cli::failure::Failure;
use crate::cli::source::compile_failure;
use crate::commands::{self, VOCABULARY};
use crate::program::{MAX_SOURCE_BYTES, Names, Program, Spelling};
use crate::syntax::{Encoding, Node, NodeKind, byte_lexer};

#[derive(Clone)]
pub struct Code {
    /// Pasted golf code keeps its own bytes until there is something to join it to.
    first: Vec<u8>,
    joined: Encoding,
    /// How many lines come before the first that runs the whole program again.
    recursion: Option<usize>,
    /// Each time that they changed, with how many lines there then were. Never empty.
    names: Vec<(usize, Names)>,
}

impl Code {
    pub fn empty() -> Self {
        Self {
            first: Vec::new(),
            joined: Encoding::new(&VOCABULARY),
            recursion: None,
            names: vec![(0, Names::of_lines())],
        }
    }

    pub fn of(bytes: &[u8]) -> Result<Self, Failure> {
        let mut code = Self::empty();
        code.push(&compile(bytes)?, Names::of_lines())
            .map(|()| code)
    }

    /// On an error nothing is added.
    pub fn push(&mut self, line: &Program, mut names: Names) -> Result<(), Failure> {
        let before = self.joined.lines();
        if line.tree().is_empty() {
            return Ok(());
        }
        if before == 0 {
            self.first = line.bytes().into();
        }
        self.recursion = (self.recursion).or_else(|| recurses(line.tree()).then_some(before));
        self.joined.push(line.tree());
        names.reserve(&byte_lexer::lex(line.bytes(), &VOCABULARY));
        if names != *self.names() {
            self.names.push((before + 1, names));
        }
        if self.length() > MAX_SOURCE_BYTES {
            let too_long = self.compile().map(drop);
            self.pop();
            return too_long;
        }
        Ok(())
    }

    pub fn pop(&mut self) {
        self.joined.pop();
        self.names.pop_if(|(lines, _)| *lines > self.joined.lines());
        self.recursion
            .take_if(|before| *before == self.joined.lines());
        if self.joined.lines() == 0 {
            self.first.clear();
        }
    }

    pub fn names(&self) -> &Names {
        &self.names[self.names.len() - 1].1
    }

    pub fn recurses(&self) -> bool {
        self.recursion.is_some()
    }

    pub fn length(&self) -> usize {
        match self.joined.lines() {
            0 | 1 => self.first.len(),
            _ => self.joined.length(),
        }
    }

    /// The last bytes, or all if there are no more than this.
    pub fn tail(&self, most: usize) -> Vec<u8> {
        match self.joined.lines() {
            0 | 1 => self.first[self.first.len().saturating_sub(most)..].into(),
            _ => self.joined.tail(most),
        }
    }

    /// From the very bytes that are shown and counted.
    pub fn compile(&self) -> Result<Program, Failure> {
        compile(&self.tail(usize::MAX))
    }
}

fn compile(bytes: &[u8]) -> Result<Program, Failure> {
    Program::compile(bytes, Spelling::Bytes).map_err(|error| compile_failure("program", &error))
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
