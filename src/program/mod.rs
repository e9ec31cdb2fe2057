//! Compiles source in any spelling to a runnable program, and holds what editors need to show one.
//!
//! A `Program` has no syntax errors, and its tree, its instructions and its bytes all mean the
//! same.

mod advice;
mod convert;
pub mod editor;
mod error;
pub mod explain;
pub mod index;
mod names;
pub mod reference;
mod source;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::rc::Rc;

pub use crate::syntax::Diagnostic;
pub use advice::LOOK_IT_UP;
pub use convert::convert;
pub use error::{CompileError, RunError};
pub use names::Names;
pub use source::{MAX_SOURCE_BYTES, Spelling};

use crate::commands::VOCABULARY;
use crate::commands::lower::lower;
use crate::machine::{Body, Inputs, Limits, Machine};
use crate::syntax::{self, Node, code_page};
use crate::value::Value;

/// A compiled program. It stays on the thread that compiled it; compiling again is cheap.
pub struct Program {
    /// The text that spans point into.
    source: String,
    tree: Vec<Node>,
    body: Rc<Body>,
    bytes: OnceCell<Vec<u8>>,
}

/// What a run left behind.
pub struct Run {
    pub output: String,
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub stack: Vec<Value>,
    pub error: Option<RunError>,
}

impl Program {
    /// Takes the source exactly as given, so a file's final newline must be removed first.
    pub fn compile(source: impl AsRef<[u8]>, spelling: Spelling) -> Result<Self, CompileError> {
        Self::continuing(source.as_ref(), spelling, &mut Names::default())
    }

    /// A line of a longer program, which can use that program's names and add to them.
    pub(crate) fn continuing(
        source: &[u8],
        spelling: Spelling,
        names: &mut Names,
    ) -> Result<Self, CompileError> {
        let (source, bytes) = source::read(source, spelling)?;
        let tokens = match &bytes {
            Some(bytes) => syntax::byte_lexer::lex(bytes, &VOCABULARY),
            None => {
                let known = names.known();
                let mut tokens = syntax::word_lexer::lex(&source, &VOCABULARY, &known);
                advice::advise(&mut tokens, &source, &known);
                names.resolve(tokens)
            }
        };
        match syntax::nodes(&syntax::parse(tokens)).and_then(|tree| Ok((lower(&tree)?, tree))) {
            Ok((body, tree)) => Ok(Self {
                source,
                tree,
                body,
                bytes: bytes.map_or_else(OnceCell::new, OnceCell::from),
            }),
            Err(errors) => Err(CompileError {
                text: source,
                errors,
            }),
        }
    }

    /// The bytes that are scored: as written, or the shortest for a program in words.
    pub fn bytes(&self) -> &[u8] {
        self.bytes
            .get_or_init(|| syntax::encode(&self.tree, &VOCABULARY))
    }

    /// The byte count.
    pub fn score(&self) -> usize {
        self.bytes().len()
    }

    /// The bytes as they are posted.
    pub fn glyphs(&self) -> String {
        code_page::to_glyphs(self.bytes())
    }

    /// The program in words, on one line.
    pub fn words(&self) -> String {
        syntax::to_words(&self.tree)
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn tree(&self) -> &[Node] {
        &self.tree
    }

    pub(crate) fn body(&self) -> &Rc<Body> {
        &self.body
    }

    pub(crate) fn run(&self, inputs: &[Value], limits: &Limits) -> Run {
        let mut machine = Machine::new(Inputs::given(inputs.to_vec()), limits);
        let error = self.run_on(&mut machine, limits).err();
        Run {
            output: machine.output,
            stack: machine.state.stack,
            error,
        }
    }

    /// Runs to the end, implicit output included.
    pub(crate) fn run_on(&self, machine: &mut Machine, limits: &Limits) -> Result<(), RunError> {
        let _scope = limits.enforce();
        let ran = machine.execute(&self.body).and_then(|()| machine.finish());
        ran.map_err(RunError)
    }
}
