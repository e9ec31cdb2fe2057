//! Finds the shortest bytes for a tree.

use super::code_page::{self, BLOCK, DIVIDER, END, END_ALL, ESCAPE, GROUP_THREE, GROUP_TWO};
use super::{Literal, Node, NodeKind, Shape, Vocabulary, Word, packed};

pub fn encode(nodes: &[Node], vocabulary: &Vocabulary) -> Vec<u8> {
    Encoder(vocabulary).sequence(&units(nodes), Ending::Outermost, Ending::Final)
}

/// What follows a command or a literal, which decides the closers that it needs.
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
    /// The ways to end a block here: what follows the last unit of its body, and its closer.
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
pub(super) enum Unit<'a> {
    Bytes(Vec<u8>),
    Literal(&'a Literal),
    Block(Vec<u8>, Vec<Unit<'a>>),
}

pub(super) fn units(nodes: &[Node]) -> Vec<Unit<'_>> {
    let mut all = Vec::new();
    for node in nodes {
        match &node.kind {
            NodeKind::Literal(literal) => all.push(Unit::Literal(literal)),
            NodeKind::Group(nodes) => all.extend(group(nodes)),
            NodeKind::Command(word, parts) if matches!(word.shape, Shape::Block(_)) => {
                let mut body = units(&parts[0]);
                if let Some(second) = parts.get(1).filter(|part| !part.is_empty()) {
                    body.push(Unit::Bytes(vec![DIVIDER]));
                    body.extend(units(second));
                }
                all.push(Unit::Block(word.code.bytes(), body));
            }
            NodeKind::Command(word, operands) => {
                all.push(Unit::Bytes(word.code.bytes()));
                all.extend(operands.iter().flat_map(|operand| group(operand)));
            }
        }
    }
    all
}

fn group(nodes: &[Node]) -> Vec<Unit<'_>> {
    let mut inner = units(nodes);
    match nodes.len() {
        1 => {}
        2 => inner.insert(0, Unit::Bytes(vec![GROUP_TWO])),
        3 => inner.insert(0, Unit::Bytes(vec![GROUP_THREE])),
        _ => return vec![Unit::Block(vec![BLOCK], inner)],
    }
    inner
}

/// One way to write a unit, at the end of the best way to write those before it.
#[derive(Clone)]
pub(super) struct EncodedUnit {
    bytes: Vec<u8>,
    /// The length of the whole run up to here.
    pub total: usize,
    /// Which form of the unit before it the run has.
    previous: usize,
    /// Whether a space must part it from the number before it.
    spaced: bool,
}

pub(super) struct Encoder<'a>(pub &'a Vocabulary);

/// The bytes of the best run of choices, from its last byte to its first.
pub(super) fn backwards<'a>(
    steps: impl DoubleEndedIterator<Item = &'a Vec<EncodedUnit>>,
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
    /// Picks a form for each unit together, as a longer form may save the space before a digit.
    fn sequence(&self, units: &[Unit<'_>], between: Ending, last: Ending) -> Vec<u8> {
        let mut steps: Vec<Vec<EncodedUnit>> = Vec::with_capacity(units.len());
        for (unit, place) in units.iter().zip(1..) {
            let ending = if place == units.len() { last } else { between };
            steps.push(self.choices(unit, ending, steps.last()));
        }
        let mut bytes: Vec<u8> = backwards(steps.iter()).collect();
        bytes.reverse();
        bytes
    }

    pub fn choices(
        &self,
        unit: &Unit<'_>,
        ending: Ending,
        before: Option<&Vec<EncodedUnit>>,
    ) -> Vec<EncodedUnit> {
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
            EncodedUnit {
                total: total + bytes.len(),
                bytes,
                previous,
                spaced,
            }
        };
        self.forms(unit, ending).into_iter().map(choice).collect()
    }

    /// The ways to write a unit. Ties go to the first, so the most readable comes first.
    fn forms(&self, unit: &Unit<'_>, ending: Ending) -> Vec<Vec<u8>> {
        match unit {
            Unit::Bytes(bytes) => vec![bytes.clone()],
            Unit::Block(opener, body) => self.block(opener, body, ending),
            Unit::Literal(literal) => self.literal(literal, ending),
        }
    }

    fn block(&self, opener: &[u8], body: &[Unit<'_>], ending: Ending) -> Vec<Vec<u8>> {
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
                let items: Vec<_> = items.iter().map(Unit::Literal).collect();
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

/// A quoted string, without its closing quote.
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
