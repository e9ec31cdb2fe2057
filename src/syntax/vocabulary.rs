//! What the syntax needs to know about commands. The table itself is in `commands`.

use super::code_page::{self, PREFIX};

/// A command's byte, and whether the prefix byte comes before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Code {
    pub prefixed: bool,
    pub byte: u8,
}

impl Code {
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
    pub code: Code,
    pub name: &'static str,
    pub shape: Shape,
}

impl Word {
    /// The block that `[` opens, in glyphs and in words alike.
    pub const LIST: Code = Code::of("[");
}

pub struct Vocabulary {
    by_code: Vec<Option<&'static Word>>,
    words: Vec<&'static Word>,
}

impl Vocabulary {
    pub fn new(words: Vec<&'static Word>) -> Self {
        let mut by_code = vec![None; Code::COUNT];
        for word in &words {
            by_code[word.code.index()] = Some(*word);
        }
        Self { by_code, words }
    }

    pub fn words(&self) -> impl Iterator<Item = &'static Word> {
        self.words.iter().copied()
    }

    pub fn by_code(&self, code: Code) -> Option<&'static Word> {
        self.by_code[code.index()]
    }

    pub fn by_name(&self, name: &str) -> Option<&'static Word> {
        self.words().find(|word| word.name == name)
    }

    /// Of its names and some others, those most like a misspelt one, best first.
    pub fn nearest<'a>(&self, name: &str, others: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let name: String = name.chars().take(40).collect();
        let name = name.to_lowercase().replace('_', "-");
        let distance = |known: &str| match strsim::osa_distance(&name, known) {
            typos if typos <= name.len().div_ceil(3) => Some(2 * typos),
            _ if name.len() > 2 && known.contains(&name) => Some(3),
            _ if known.len() > 2 && name.starts_with(known) => Some(3),
            _ => None,
        };
        let known = others.chain(self.words().map(|word| -> &str { word.name }));
        let mut near: Vec<_> = (known.chain(code_page::KEYWORDS.map(|it| it.0)))
            .filter_map(|known| Some((distance(known)?, known)))
            .collect();
        // A typo is rarely in the first letter.
        let first = name.chars().next();
        near.sort_unstable_by_key(|&(distance, it)| (distance, it.chars().next() != first, it));
        let best = near.first().map_or(0, |&(distance, _)| distance);
        near.retain(|&(distance, _)| distance <= best + 1);
        near.into_iter().take(3).map(|(_, name)| name).collect()
    }
}
