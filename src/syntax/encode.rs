//! The shortest bytes for a tree.

use super::code_page::{self, BLOCK, DIVIDER, END, END_ALL, ESCAPE, GROUP_THREE, GROUP_TWO};
use super::{Literal, Node, NodeKind, Shape, Vocabulary, Word, packed};

pub fn encode(nodes: &[Node], vocabulary: &Vocabulary) -> Vec<u8> {
    Encoder(vocabulary).sequence(&pieces(nodes), Ending::Outermost, Ending::Final)
}

/// What follows a piece, which decides the closers that it needs.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// More code inside a block.
    Inner,
    /// More code outside every block, so one byte can close them all.
    Outermost,
    /// The byte that closes every block.
    Closing,
    /// The end of the program.
    Final,
}

impl Ending {
    /// The ways to end a block here: what follows the last piece of its body, and its closer.
    pub fn block_endings(self) -> &'static [(Self, Option<u8>)] {
        match self {
            Self::Inner => &[(Self::Inner, Some(END))],
            Self::Outermost => &[(Self::Inner, Some(END)), (Self::Closing, Some(END_ALL))],
            Self::Closing => &[(Self::Closing, None)],
            Self::Final => &[(Self::Final, None)],
        }
    }
}

/// Modifiers and groupers need no closer, so they are just bytes before their operands.
pub(super) enum Piece<'a> {
    Bytes(Vec<u8>),
    Literal(&'a Literal),
    Block(Vec<u8>, Vec<Piece<'a>>),
}

pub(super) fn pieces(nodes: &[Node]) -> Vec<Piece<'_>> {
    let mut all = Vec::new();
    for node in nodes {
        match &node.kind {
            NodeKind::Literal(literal) => all.push(Piece::Literal(literal)),
            NodeKind::Group(nodes) => all.extend(group(nodes)),
            NodeKind::Command(word, parts) if matches!(word.shape, Shape::Block(_)) => {
                let mut body = pieces(&parts[0]);
                if let Some(second) = parts.get(1).filter(|part| !part.is_empty()) {
                    body.push(Piece::Bytes(vec![DIVIDER]));
                    body.extend(pieces(second));
                }
                all.push(Piece::Block(word.code.bytes(), body));
            }
            NodeKind::Command(word, operands) => {
                all.push(Piece::Bytes(word.code.bytes()));
                all.extend(operands.iter().flat_map(|operand| group(operand)));
            }
        }
    }
    all
}

fn group(nodes: &[Node]) -> Vec<Piece<'_>> {
    let mut inner = pieces(nodes);
    match nodes.len() {
        1 => {}
        2 => inner.insert(0, Piece::Bytes(vec![GROUP_TWO])),
        3 => inner.insert(0, Piece::Bytes(vec![GROUP_THREE])),
        _ => return vec![Piece::Block(vec![BLOCK], inner)],
    }
    inner
}

/// One way to write a piece, at the end of the best way to write those before it.
#[derive(Clone)]
pub(super) struct Choice {
    bytes: Vec<u8>,
    /// The length of the whole run up to here.
    pub total: usize,
    /// Which form of the piece before it the run has.
    previous: usize,
    /// Whether a space must part it from the number before it.
    spaced: bool,
}

pub(super) struct Encoder<'a>(pub &'a Vocabulary);

/// The bytes of the best run of choices, from its last byte to its first.
pub(super) fn backwards<'a>(
    steps: impl DoubleEndedIterator<Item = &'a Vec<Choice>>,
) -> impl Iterator<Item = u8> {
    let chosen = steps.rev().scan(None, |pick: &mut Option<usize>, choices| {
        let best = || choices.iter().min_by_key(|choice| choice.total);
        let choice = pick.map(|pick| &choices[pick]).or_else(best)?;
        *pick = Some(choice.previous);
        Some(choice)
    });
    chosen.flat_map(|choice| {
        (choice.bytes.iter().rev().copied()).chain(choice.spaced.then_some(b' '))
    })
}

impl Encoder<'_> {
    /// Picks a form for each piece together, as a longer form may save the space before a digit.
    fn sequence(&self, pieces: &[Piece<'_>], between: Ending, last: Ending) -> Vec<u8> {
        let mut steps: Vec<Vec<Choice>> = Vec::with_capacity(pieces.len());
        for (piece, place) in pieces.iter().zip(1..) {
            let ending = if place == pieces.len() { last } else { between };
            steps.push(self.choices(piece, ending, steps.last()));
        }
        let mut bytes: Vec<u8> = backwards(steps.iter()).collect();
        bytes.reverse();
        bytes
    }

    pub fn choices(
        &self,
        piece: &Piece<'_>,
        ending: Ending,
        before: Option<&Vec<Choice>>,
    ) -> Vec<Choice> {
        let choice = |bytes: Vec<u8>| {
            let options = before
                .into_iter()
                .flatten()
                .enumerate()
                .map(|(previous, choice)| {
                    let spaced = would_merge(&choice.bytes, bytes[0]);
                    (choice.total + usize::from(spaced), previous, spaced)
                });
            let (total, previous, spaced) = options.min().unwrap_or_default();
            Choice {
                total: total + bytes.len(),
                bytes,
                previous,
                spaced,
            }
        };
        self.forms(piece, ending).into_iter().map(choice).collect()
    }

    /// The most readable first, as ties go to the first.
    fn forms(&self, piece: &Piece<'_>, ending: Ending) -> Vec<Vec<u8>> {
        match piece {
            Piece::Bytes(bytes) => vec![bytes.clone()],
            Piece::Block(opener, body) => self.block(opener, body, ending),
            Piece::Literal(literal) => self.literal(literal, ending),
        }
    }

    fn block(&self, opener: &[u8], body: &[Piece<'_>], ending: Ending) -> Vec<Vec<u8>> {
        let form = |&(last, closer): &(Ending, Option<u8>)| {
            let body = self.sequence(body, Ending::Inner, last);
            [opener, &body, closer.as_slice()].concat()
        };
        ending.block_endings().iter().map(form).collect()
    }

    fn literal(&self, literal: &Literal, ending: Ending) -> Vec<Vec<u8>> {
        let closed = |mut bytes: Vec<u8>| {
            if ending != Ending::Final {
                bytes.push(bytes[0]);
            }
            bytes
        };
        let mut forms = match literal {
            Literal::Number(digits) => number(digits),
            Literal::Text(text) => characters(text)
                .into_iter()
                .chain([closed(quoted(text))])
                .collect(),
            Literal::List(items) => {
                let items: Vec<_> = items.iter().map(Piece::Literal).collect();
                self.block(&Word::LIST.bytes(), &items, ending)
            }
        };
        if !matches!(literal, Literal::List(items) if !items.is_empty()) {
            let spelt = literal.to_string();
            forms.splice(..0, self.0.constants(&spelt).map(|word| word.code.bytes()));
        }
        forms.extend(packed::pack(literal).map(closed));
        forms
    }
}

/// Whether a byte would be read as more of the form before it.
pub fn would_merge(form: &[u8], next: u8) -> bool {
    match (form[0], next) {
        (b'0'..=b'9' | b'_' | b'.', b'0'..=b'9') => form != b"0",
        (b'0'..=b'9' | b'_', b'.') => !form.contains(&b'.'),
        _ => false,
    }
}

fn number(digits: &str) -> Vec<Vec<u8>> {
    let sign = if digits.starts_with('-') { "_" } else { "" };
    let size = digits.trim_start_matches('-');
    let size = match size.split_once('.') {
        Some((whole, places)) => {
            let places = if places == "5" { "" } else { places };
            format!("{}.{places}", whole.trim_start_matches('0'))
        }
        None if digits == "-1" => String::new(),
        None => size.into(),
    };
    let value = digits.parse::<u64>().ok().filter(|&value| value > 100);
    let short = value.and_then(|value| (0..=255).find(|&b| packed::short_number(b) == value));
    let short = short.map(|byte| vec![code_page::SHORT_NUMBER, byte]);
    [format!("{sign}{size}").into_bytes()]
        .into_iter()
        .chain(short)
        .collect()
}

fn characters(text: &str) -> Option<Vec<u8>> {
    let bytes: Vec<u8> = text
        .chars()
        .take(3)
        .map(code_page::byte)
        .collect::<Option<_>>()?;
    match bytes[..] {
        [only] => Some(vec![b'\'', only]),
        [first, second] => Some(vec![b'`', first, second]),
        _ => None,
    }
}

/// Without the closing quote.
fn quoted(text: &str) -> Vec<u8> {
    let mut bytes = vec![b'"'];
    for character in text.chars() {
        match code_page::byte(character) {
            Some(special @ (ESCAPE | b'"')) => bytes.extend([ESCAPE, special]),
            Some(byte) => bytes.push(byte),
            None => {
                bytes.push(ESCAPE);
                bytes.extend(format!("{:x};", u32::from(character)).bytes());
            }
        }
    }
    bytes
}
