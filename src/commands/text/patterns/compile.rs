//! From a regular expression's syntax tree to steps. Classes and case are those of ASCII.

use std::ops::RangeInclusive;
use std::rc::Rc;

use regex_syntax::ast::{self, Ast, ClassAsciiKind, ClassSetItem, Flag, RepetitionRange};

/// The limit on a tree's size, with every counted repetition written out.
const MOST_NODES: usize = 1 << 13;

pub struct Pattern {
    pub steps: Vec<PatternStep>,
    pub forks: usize,
    /// Each group's name, if it has one. The first is the whole match.
    pub groups: Vec<Option<String>>,
}

pub enum PatternStep {
    Class(Rc<Class>),
    /// Tests the bytes on either side of the current place.
    Look(fn(Option<u8>, Option<u8>) -> bool),
    /// Notes the place as a group's start, or at an odd number its end.
    Save(usize),
    /// The fork's number, the step to try first, and the step to try if that fails.
    Fork(usize, usize, usize),
    Jump(usize),
    Match,
}

#[derive(Default)]
pub struct Class {
    ascii: u128,
    pub non_ascii: Vec<RangeInclusive<char>>,
    is_negated: bool,
}

impl Class {
    #[inline]
    pub fn has(&self, character: char) -> bool {
        self.is_negated
            != match character.is_ascii() {
                true => self.ascii >> u32::from(character) & 1 == 1,
                false => self
                    .non_ascii
                    .iter()
                    .any(|range| range.contains(&character)),
            }
    }

    fn add_range(&mut self, range: RangeInclusive<char>) {
        let ascii = range.clone().take_while(char::is_ascii);
        ascii.for_each(|character| self.ascii |= 1 << u32::from(character));
        self.non_ascii
            .extend(Some(range).filter(|it| !it.end().is_ascii()));
    }

    fn add_kind(&mut self, kind: &ClassAsciiKind, is_negated: bool) {
        let has: fn(&u8) -> bool = match kind {
            ClassAsciiKind::Alnum => u8::is_ascii_alphanumeric,
            ClassAsciiKind::Alpha => u8::is_ascii_alphabetic,
            ClassAsciiKind::Ascii => u8::is_ascii,
            ClassAsciiKind::Blank => |byte| b" \t".contains(byte),
            ClassAsciiKind::Cntrl => u8::is_ascii_control,
            ClassAsciiKind::Digit => u8::is_ascii_digit,
            ClassAsciiKind::Graph => u8::is_ascii_graphic,
            ClassAsciiKind::Lower => u8::is_ascii_lowercase,
            ClassAsciiKind::Print => |byte| (b' '..=b'~').contains(byte),
            ClassAsciiKind::Punct => u8::is_ascii_punctuation,
            ClassAsciiKind::Space => |byte| b" \t\n\x0b\x0c\r".contains(byte),
            ClassAsciiKind::Upper => u8::is_ascii_uppercase,
            ClassAsciiKind::Word => |&byte| is_word(Some(byte)),
            ClassAsciiKind::Xdigit => u8::is_ascii_hexdigit,
        };
        let bytes = (0..128).filter(|byte| has(byte) != is_negated);
        bytes.for_each(|byte| self.ascii |= 1 << byte);
        self.non_ascii
            .extend(is_negated.then_some('\u{80}'..=char::MAX));
    }

    fn add(&mut self, item: &ClassSetItem) -> Outcome {
        match item {
            ClassSetItem::Empty(_) => {}
            ClassSetItem::Literal(it) => self.add_range(it.c..=it.c),
            ClassSetItem::Range(it) => self.add_range(it.start.c..=it.end.c),
            ClassSetItem::Ascii(it) => self.add_kind(&it.kind, it.negated),
            ClassSetItem::Perl(it) => {
                let kind = match it.kind {
                    ast::ClassPerlKind::Digit => ClassAsciiKind::Digit,
                    ast::ClassPerlKind::Space => ClassAsciiKind::Space,
                    ast::ClassPerlKind::Word => ClassAsciiKind::Word,
                };
                self.add_kind(&kind, it.negated);
            }
            ClassSetItem::Union(all) => all.items.iter().try_for_each(|it| self.add(it))?,
            ClassSetItem::Unicode(_) => return Err(NO_UNICODE.into()),
            ClassSetItem::Bracketed(_) => return Err("a class cannot hold another".into()),
        }
        Ok(())
    }
}

fn is_word(byte: Option<u8>) -> bool {
    byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

const NO_UNICODE: &str = "there are no Unicode classes";

type Outcome = Result<(), String>;

/// An error says what is wrong with the pattern.
pub fn compile(source: &str) -> Result<Pattern, String> {
    let parse = |source: &str| ast::parse::Parser::new().parse(source).map_err(Box::new);
    let tree = match parse(source) {
        // The parser refuses `a(?i)*`, but here it repeats the `a`, so the flags are moved after
        // it.
        Err(error) if *error.kind() == ast::ErrorKind::RepetitionMissing => {
            let misplaced =
                regex_lite::Regex::new(r"((?:\(\?[a-zA-Z-]+\))+)((?:[*+?]|\{[\d, ]*\})+)");
            parse(
                &misplaced
                    .expect("a fixed pattern")
                    .replace_all(source, "$2$1"),
            )
        }
        tree => tree,
    };
    let tree = tree.map_err(|error| error.kind().to_string())?;
    let mut compiler = PatternCompiler {
        pattern: Pattern {
            steps: vec![PatternStep::Save(0)],
            forks: 0,
            groups: vec![None],
        },
        flags: 0,
        nodes: 0,
    };
    compiler.node(&tree)?;
    compiler
        .pattern
        .steps
        .extend([PatternStep::Save(1), PatternStep::Match]);
    Ok(compiler.pattern)
}

struct PatternCompiler {
    pattern: Pattern,
    /// A bit for each flag that is set.
    flags: u8,
    nodes: usize,
}

impl PatternCompiler {
    fn has(&self, flag: Flag) -> bool {
        self.flags >> flag as u8 & 1 == 1
    }

    fn set(&mut self, flags: &ast::Flags) {
        for item in &flags.items {
            if let ast::FlagsItemKind::Flag(flag) = item.kind {
                let is_set = flags.flag_state(flag) == Some(true);
                self.flags = self.flags & !(1 << flag as u8) | u8::from(is_set) << flag as u8;
            }
        }
    }

    /// Gives the step's place.
    fn emit(&mut self, step: PatternStep) -> usize {
        self.pattern.steps.push(step);
        self.pattern.steps.len() - 1
    }

    /// Makes the step at a place choose between more of something and what follows it.
    fn fork(&mut self, place: usize, more: usize, is_greedy: bool) {
        let Pattern { steps, forks, .. } = &mut self.pattern;
        steps[place] = match is_greedy {
            true => PatternStep::Fork(*forks, more, steps.len()),
            false => PatternStep::Fork(*forks, steps.len(), more),
        };
        *forks += 1;
    }

    fn class(&mut self, item: &ClassSetItem, is_negated: bool) -> Outcome {
        const LOWER: u128 = ((1 << 26) - 1) << b'a';
        let mut class = Class {
            is_negated,
            ..Class::default()
        };
        class.add(item)?;
        if self.has(Flag::CaseInsensitive) {
            class.ascii |= (class.ascii & LOWER) >> 32 | (class.ascii << 32) & LOWER;
        }
        self.nodes += class.non_ascii.len() / 8;
        self.emit(PatternStep::Class(class.into()));
        Ok(())
    }

    fn node(&mut self, node: &Ast) -> Outcome {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            return Err("it is too large with its repetitions written out".into());
        }
        match node {
            Ast::Empty(_) => {}
            Ast::Flags(it) => self.set(&it.flags),
            Ast::Literal(it) => self.class(&ClassSetItem::Literal((**it).clone()), false)?,
            Ast::ClassPerl(it) => self.class(&ClassSetItem::Perl((**it).clone()), false)?,
            Ast::ClassUnicode(_) => return Err(NO_UNICODE.into()),
            Ast::ClassBracketed(it) => match &it.kind {
                ast::ClassSet::Item(item) => self.class(item, it.negated)?,
                ast::ClassSet::BinaryOp(_) => return Err("classes cannot be combined".into()),
            },
            Ast::Dot(_) => {
                let line_ends = 1 << b'\n' | u128::from(self.has(Flag::CRLF)) << b'\r';
                self.emit(PatternStep::Class(Rc::new(Class {
                    ascii: line_ends * u128::from(!self.has(Flag::DotMatchesNewLine)),
                    non_ascii: Vec::new(),
                    is_negated: true,
                })));
            }
            Ast::Assertion(it) => drop(self.emit(self.look(&it.kind))),
            Ast::Concat(all) => all.asts.iter().try_for_each(|it| self.node(it))?,
            Ast::Alternation(all) => self.alternatives(&all.asts)?,
            Ast::Repetition(it) => self.repetition(it)?,
            Ast::Group(it) => self.group(it)?,
        }
        Ok(())
    }

    fn look(&self, kind: &ast::AssertionKind) -> PatternStep {
        use ast::AssertionKind::*;
        const CR: Option<u8> = Some(b'\r');
        const LF: Option<u8> = Some(b'\n');
        PatternStep::Look(
            match (kind, self.has(Flag::MultiLine), self.has(Flag::CRLF)) {
                (StartText, ..) | (StartLine, false, _) => |before, _| before.is_none(),
                (EndText, ..) | (EndLine, false, _) => |_, after| after.is_none(),
                (StartLine, _, false) => |before, _| matches!(before, None | LF),
                (EndLine, _, false) => |_, after| matches!(after, None | LF),
                (StartLine, ..) => |a, b| matches!(a, None | CR | LF) && (a, b) != (CR, LF),
                (EndLine, ..) => |a, b| matches!(b, None | CR | LF) && (a, b) != (CR, LF),
                (WordBoundary, ..) => |a, b| is_word(a) != is_word(b),
                (NotWordBoundary, ..) => |a, b| is_word(a) == is_word(b),
                (WordBoundaryStart | WordBoundaryStartAngle, ..) => {
                    |a, b| !is_word(a) && is_word(b)
                }
                (WordBoundaryEnd | WordBoundaryEndAngle, ..) => |a, b| is_word(a) && !is_word(b),
                (WordBoundaryStartHalf, ..) => |before, _| !is_word(before),
                (WordBoundaryEndHalf, ..) => |_, after| !is_word(after),
            },
        )
    }

    fn alternatives(&mut self, all: &[Ast]) -> Outcome {
        let mut exits = Vec::new();
        for earlier in &all[..all.len() - 1] {
            let choice = self.emit(PatternStep::Match);
            self.node(earlier)?;
            exits.push(self.emit(PatternStep::Match));
            self.fork(choice, choice + 1, true);
        }
        self.node(&all[all.len() - 1])?;
        let steps = &mut self.pattern.steps;
        (exits.into_iter()).for_each(|exit| steps[exit] = PatternStep::Jump(steps.len()));
        Ok(())
    }

    fn repetition(&mut self, repetition: &ast::Repetition) -> Outcome {
        use ast::RepetitionKind::{OneOrMore, Range, ZeroOrMore, ZeroOrOne};
        let (least, most) = match repetition.op.kind {
            ZeroOrOne => (0, Some(1)),
            ZeroOrMore => (0, None),
            OneOrMore => (1, None),
            Range(RepetitionRange::Exactly(count)) => (count, Some(count)),
            Range(RepetitionRange::AtLeast(least)) => (least, None),
            Range(RepetitionRange::Bounded(least, most)) => (least, Some(most)),
        };
        let is_greedy = repetition.greedy != self.has(Flag::SwapGreed);
        let (mut choices, mut last_copy) = (Vec::new(), 0);
        for copy in 0..most.unwrap_or(least.max(1)) {
            choices.extend((copy >= least).then(|| self.emit(PatternStep::Match)));
            last_copy = self.pattern.steps.len();
            self.node(&repetition.ast)?;
        }
        if most.is_none() {
            let again = self.emit(PatternStep::Match);
            self.fork(again, last_copy, is_greedy);
        }
        (choices.into_iter()).for_each(|choice| self.fork(choice, choice + 1, is_greedy));
        Ok(())
    }

    fn group(&mut self, group: &ast::Group) -> Outcome {
        let (outer_flags, index) = (self.flags, group.capture_index().map(|it| it as usize));
        let groups = &mut self.pattern.groups;
        groups.resize(groups.len().max(index.unwrap_or(0) + 1), None);
        match &group.kind {
            ast::GroupKind::NonCapturing(flags) => self.set(flags),
            ast::GroupKind::CaptureName { name, .. } => {
                groups[name.index as usize] = Some(name.name.clone());
            }
            ast::GroupKind::CaptureIndex(_) => {}
        }
        (self.pattern.steps).extend(index.map(|index| PatternStep::Save(2 * index)));
        self.node(&group.ast)?;
        (self.pattern.steps).extend(index.map(|index| PatternStep::Save(2 * index + 1)));
        self.flags = outer_flags;
        Ok(())
    }
}
