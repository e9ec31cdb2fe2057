//! What the syntax needs to know about commands. The table itself is in `commands`.

use super::code_page::{self, PREFIX};

/// A command's byte, and whether the prefix byte comes before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Opcode {
    pub prefixed: bool,
    pub byte: u8,
}

impl Opcode {
    pub const COUNT: usize = 512;

    pub const fn of(glyphs: &str) -> Self {
        let prefixed = glyphs.as_bytes()[0] == PREFIX;
        let byte = code_page::known(code_page::nth_char(glyphs, prefixed as usize));
        Self { prefixed, byte }
    }

    pub fn index(self) -> usize {
        usize::from(self.prefixed) << 8 | usize::from(self.byte)
    }

    pub fn bytes(self) -> Vec<u8> {
        let prefix = self.prefixed.then_some(PREFIX);
        prefix.into_iter().chain([self.byte]).collect()
    }

    pub fn glyphs(self) -> String {
        code_page::to_glyphs(&self.bytes())
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    Plain,
    /// Stands for a literal, given here in words.
    Constant(&'static str),
    /// Opens a block, which the given word may divide in two.
    Block(Option<&'static str>),
    /// Takes this many of the nodes that follow.
    Modifier(usize),
}

#[derive(Debug, PartialEq)]
pub struct Word {
    pub code: Opcode,
    pub name: &'static str,
    pub shape: Shape,
}

impl Word {
    /// The block that `[` opens, in glyphs and in words alike.
    pub const LIST: Opcode = Opcode::of("[");
}

pub struct Vocabulary {
    by_code: Vec<Option<&'static Word>>,
    words: Vec<&'static Word>,
    constants: Vec<&'static Word>,
}

impl Vocabulary {
    pub fn new(words: Vec<&'static Word>) -> Self {
        let mut by_code = vec![None; Opcode::COUNT];
        for word in &words {
            by_code[word.code.index()] = Some(*word);
        }
        let mut constants = words.clone();
        constants.retain(|word| matches!(word.shape, Shape::Constant(_)));
        Self {
            by_code,
            words,
            constants,
        }
    }

    pub fn words(&self) -> impl Iterator<Item = &'static Word> {
        self.words.iter().copied()
    }

    pub fn by_code(&self, code: Opcode) -> Option<&'static Word> {
        self.by_code[code.index()]
    }

    /// The one-byte command that has this byte.
    pub fn by_byte(&self, byte: u8) -> Option<&'static Word> {
        self.by_code[usize::from(byte)]
    }

    /// The commands that stand for a literal, which is given in words.
    pub fn constants(&self, literal: &str) -> impl Iterator<Item = &'static Word> {
        let all = self.constants.iter().copied();
        all.filter(move |word| matches!(word.shape, Shape::Constant(own) if own == literal))
    }

    pub fn by_name(&self, name: &str) -> Option<&'static Word> {
        self.words().find(|word| word.name == name)
    }
}
