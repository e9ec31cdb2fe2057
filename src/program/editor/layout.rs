//! The layout of words. An author's line breaks stay; lines are indented by block, and a line that
//! is too long is broken at its outermost blocks.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::document::Document;
use crate::program::{MAX_SOURCE_BYTES, Program, Spelling};
use crate::syntax::{Literal, Phrase, Span, Token, unquote};

const WIDTH: usize = 80;
const INDENT: usize = 2;
/// Deeper blocks are indented no further, as they would have no room left.
const DEEPEST_INDENT: usize = 20;
/// A longer line does not push the comments of the lines around it.
const WIDEST_ALIGNED: usize = 60;

/// Lays out a program in words. Its bytes and its comments stay the same.
#[cfg(feature = "native")]
pub fn format(words: impl AsRef<[u8]>) -> Result<String, crate::program::CompileError> {
    Ok(laid_out(Program::compile(words, Spelling::Words)?.source()))
}

/// The program in words, on as many lines as it needs.
pub fn lay_out(program: &Program) -> String {
    laid_out(&program.words())
}

fn laid_out(text: &str) -> String {
    let tree = Document::new(text, Spelling::Words).tree;
    let mut items = Items {
        text,
        comments: &tree.comments,
        reached: 0,
        all: Vec::new(),
    };
    tree.phrases.iter().for_each(|it| items.add_phrase(it, 0));
    items.add_comments(text.len(), 0);
    let mut items = items.all;
    break_long_lines(&mut items);
    let laid_out = write(&items);
    // Indenting must not take a program over the size limit.
    match text.len().max(laid_out.len()) > MAX_SOURCE_BYTES {
        true => text.into(),
        false => laid_out,
    }
}

/// A token or a comment.
#[derive(Default)]
struct Item<'a> {
    text: Cow<'a, str>,
    depth: usize,
    /// The line breaks before it: two leave a blank line.
    breaks: usize,
    /// No space comes before it on a line.
    is_joined: bool,
    is_comment: bool,
    is_modifier: bool,
    /// For a block's opener, the items that divide and close it.
    boundaries: Vec<usize>,
}

impl Item<'_> {
    fn indent(&self) -> usize {
        self.depth.min(DEEPEST_INDENT) * INDENT
    }

    fn space(&self) -> usize {
        usize::from(!self.is_joined)
    }

    /// The columns that the item adds to a line that it does not start.
    fn width(&self) -> usize {
        self.space() + self.text.split('\n').next().unwrap_or_default().width()
    }
}

struct Items<'a> {
    text: &'a str,
    /// The comments that are still to be added.
    comments: &'a [Span],
    /// The end of the last item in the text.
    reached: usize,
    all: Vec<Item<'a>>,
}

impl<'a> Items<'a> {
    fn add_phrase(&mut self, phrase: &Phrase, depth: usize) {
        self.add_comments(phrase.span.start, depth);
        let head = self.add(&phrase.span, depth);
        let item = &mut self.all[head];
        // Left open, a string would swallow what an editor adds to the end of the file.
        if matches!(phrase.token, Token::Literal(Literal::Text(_))) && unquote(&item.text).is_none()
        {
            item.text = format!("{}{}", item.text, &item.text[..1]).into();
        }
        if phrase.is_fraction() {
            return;
        }
        item.is_modifier = phrase.token.operands() > 0;
        let inner = depth + usize::from(phrase.token.opens_block());
        for child in &phrase.children {
            match child.token {
                Token::Divider => self.add_boundary(head, &child.span, depth),
                _ => self.add_phrase(child, inner),
            }
        }
        if let Some(closer) = &phrase.closer {
            self.add_boundary(head, closer, depth);
        }
    }

    fn add_boundary(&mut self, opener: usize, span: &Span, depth: usize) {
        self.add_comments(span.start, depth + 1);
        let boundary = self.add(span, depth);
        self.all[opener].boundaries.push(boundary);
    }

    fn add_comments(&mut self, end: usize, depth: usize) {
        while let [comment, rest @ ..] = self.comments
            && comment.start < end
        {
            self.comments = rest;
            let index = self.add(comment, depth);
            self.all[index].is_comment = true;
        }
    }

    fn add(&mut self, span: &Span, depth: usize) -> usize {
        let (gap, text) = (
            &self.text[self.reached..span.start],
            &self.text[span.clone()],
        );
        let count = |line_end: char| gap.matches(line_end).count();
        let mut item = Item {
            text: if text.starts_with('#') {
                text.trim_end()
            } else {
                text
            }
            .into(),
            depth,
            ..Item::default()
        };
        if let Some(last) = self.all.last_mut() {
            item.breaks = count('\n').max(count('\r')).min(2);
            if gap.contains(',') && !last.is_comment {
                last.text += ",";
            }
            item.is_joined = last.text == "[" || text == "]";
        }
        self.reached = span.end;
        self.all.push(item);
        self.all.len() - 1
    }
}

/// Afterwards a line that is still too long holds one token, so a second pass changes nothing.
fn break_long_lines(items: &mut [Item]) {
    // For each item, the last token on its line, and the width from it to the end of that.
    let mut rest = vec![(0, 0); items.len()];
    for (index, item) in items.iter().enumerate().rev() {
        let is_last = item.text.contains('\n')
            || (items.get(index + 1)).is_none_or(|next| next.breaks > 0 || next.is_comment);
        let (last, width) = if is_last { (index, 0) } else { rest[index + 1] };
        rest[index] = (last, width + item.width());
    }
    let mut column = 0;
    for index in 0..items.len() {
        let (item, last) = (&items[index], rest[index].0);
        // From its first character to the last of a later item, or to the end of the line.
        let width_to = |end: usize| {
            let beyond = if end < last { rest[end + 1].1 } else { 0 };
            rest[index].1 - beyond - item.space()
        };
        let boundaries = item.boundaries.clone();
        let block_width = boundaries.last().map(|&closer| width_to(closer));
        // A short list moves to the next line whole, and a modifier goes with its operand.
        let needed = block_width
            .filter(|&width| item.text == "[" && item.indent() + width <= WIDTH)
            .unwrap_or_else(|| width_to(index + usize::from(item.is_modifier)));
        let is_crowded = !item.is_comment && column + item.space() + needed > WIDTH;
        let starts_line = index == 0 || item.breaks > 0 || is_crowded;
        let start = if starts_line {
            item.indent()
        } else {
            column + item.space()
        };
        column = match item.text.rsplit_once('\n') {
            Some((_, last_line)) => last_line.width(),
            None => start + item.text.width(),
        };
        items[index].breaks = item.breaks.max(starts_line.into());
        if block_width.is_some_and(|width| start + width > WIDTH) {
            let sides = boundaries.iter().flat_map(|&it| [it, it + 1]);
            for side in sides.chain([index + 1]).filter(|&side| side <= last) {
                items[side].breaks = 1;
            }
        }
    }
}

/// The comments beside the code of one paragraph start in one column.
fn write(items: &[Item]) -> String {
    let paragraph = |items: &[Item]| {
        let lines = items.chunk_by(|_, next| next.breaks == 0).map(line);
        let lines: Vec<(String, Option<&str>)> = lines.collect();
        let width = |code: &str| code.rsplit('\n').next().unwrap_or_default().width();
        let commented = lines.iter().filter(|(_, comment)| comment.is_some());
        let widths = commented.map(|(code, _)| width(code));
        let column = widths.filter(|&it| it <= WIDEST_ALIGNED).max().unwrap_or(0);
        let lines = lines.iter().map(|(code, comment)| match comment {
            Some(comment) => {
                let gap = " ".repeat(column.saturating_sub(width(code)) + 2);
                format!("{code}{gap}{comment}")
            }
            None => code.clone(),
        });
        itertools::join(lines, "\n")
    };
    let paragraphs = items.chunk_by(|_, next| next.breaks < 2).map(paragraph);
    itertools::join(paragraphs, "\n\n")
}

/// The indented code, and the comment beside it.
fn line<'a>(items: &'a [Item]) -> (String, Option<&'a str>) {
    let mut code = " ".repeat(items[0].indent()) + &items[0].text;
    for item in &items[1..] {
        if item.is_comment {
            return (code, Some(&item.text));
        }
        code.extend([if item.is_joined { "" } else { " " }, &item.text]);
    }
    (code, None)
}
