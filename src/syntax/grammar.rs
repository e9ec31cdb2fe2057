//! The one grammar of all three spellings.
//!
//! ```text
//! program = node*
//! node    = literal | command | modifier node{n} | grouper node{n}
//!         | opener node* (divider node*)? end
//! ```

use chumsky::input::ValueInput;
use chumsky::prelude::*;

use super::{Diagnostic, Literal, Node, NodeKind, Shape, Span, Token, Word};

/// Everything that walks a tree recurses this deep.
const MAX_NESTING: usize = 128;

type Extra = extra::Err<Problem>;

pub fn parse(tokens: Vec<(Token, Span)>) -> Result<Vec<Node>, Vec<Diagnostic>> {
    let length = tokens.last().map_or(0, |(_, span)| span.end);
    let tokens = close_blocks(tokens).map_err(|error| vec![error])?;
    let input = (tokens.as_slice()).map((length..length).into(), |(token, span)| (token, span));
    let (tree, problems) = program().parse(input).into_output_errors();
    let mut errors: Vec<Diagnostic> = problems.into_iter().map(|problem| problem.0).collect();
    errors.sort_by_key(|error| error.span.start);
    errors.truncate(Diagnostic::MOST);
    tree.filter(|_| errors.is_empty()).ok_or(errors)
}

/// Writes out the closers that one byte stood for or that were left off, and caps the nesting
/// before there is a deep tree to drop.
fn close_blocks(tokens: Vec<(Token, Span)>) -> Result<Vec<(Token, SimpleSpan)>, Diagnostic> {
    const OPEN_BLOCK: usize = usize::MAX;
    // For each unfinished node, how many operands it still needs.
    let mut unfinished: Vec<usize> = Vec::new();
    let mut blocks = 0;
    let mut closed = Vec::with_capacity(tokens.len());
    let length = tokens.last().map_or(0, |(_, span)| span.end);
    for (token, span) in tokens {
        let needs = match token {
            Token::Block => OPEN_BLOCK,
            Token::Group(count) => count,
            Token::Word(word) => match word.shape {
                Shape::Block(_) => OPEN_BLOCK,
                Shape::Modifier(count) => count,
                Shape::Plain | Shape::Constant(_) => 0,
            },
            _ => 0,
        };
        let (token, count) = match token {
            Token::EndAll => (Token::End, blocks.max(1)),
            token => (token, 1),
        };
        if token == Token::End {
            blocks -= count.min(blocks);
            for _ in 0..count {
                while unfinished.pop().is_some_and(|needs| needs != OPEN_BLOCK) {}
            }
        }
        if needs > 0 {
            blocks += usize::from(needs == OPEN_BLOCK);
            unfinished.push(needs);
        } else {
            while unfinished.pop_if(|needs| *needs == 1).is_some() {}
            if let Some(needs) = unfinished.last_mut().filter(|needs| **needs != OPEN_BLOCK) {
                *needs -= 1;
            }
        }
        if unfinished.len() > MAX_NESTING {
            let message = format!("over the source nesting limit of {MAX_NESTING}");
            return Err(Diagnostic::new(span, message, "nested too deeply"));
        }
        closed.extend(std::iter::repeat_n((token, span.into()), count));
    }
    let end = (Token::End, (length..length).into());
    closed.extend(std::iter::repeat_n(end, blocks));
    Ok(closed)
}

/// Accepts every token sequence, and reports what is wrong as it goes, so that one run finds
/// all the errors.
fn program<'a, I>() -> impl Parser<'a, I, Vec<Node>, Extra>
where
    I: ValueInput<'a, Token = Token, Span = SimpleSpan>,
{
    let divider = just(Token::Divider).to_span().map(SimpleSpan::into_range);
    let node = recursive(|node| {
        let literal = select! { Token::Literal(literal) => NodeKind::Literal(literal) };
        let command = select! {
            Token::Word(word @ Word { shape: Shape::Plain | Shape::Constant(_), .. }) =>
                NodeKind::Command(word, Vec::new())
        };
        let error = select! { Token::Error(error) => *error }.validate(|error, _, emitter| {
            emitter.emit(Problem(error));
            NodeKind::Group(Vec::new())
        });
        let atom = choice((literal, command, error)).map_with(|kind, extra| Node {
            kind,
            span: SimpleSpan::into_range(extra.span()),
        });

        let nodes = node.clone().repeated().collect::<Vec<Node>>();
        let opener = select! {
            Token::Block = extra => (None, extra.span()),
            Token::Word(word @ Word { shape: Shape::Block(_), .. }) = extra => (Some(word), extra.span()),
        };
        let later_parts = divider
            .clone()
            .then(nodes.clone())
            .repeated()
            .collect::<Vec<_>>();
        let block = (opener.then(nodes).then(later_parts))
            .then_ignore(just(Token::End))
            .validate(|(((word, span), first), later), _, emitter| {
                let allowed = word.is_some_and(|word: &Word| word.shape != Shape::Block(None));
                for (span, _) in later.iter().skip(allowed.into()) {
                    emitter.emit(stray_divider(Span::clone(span)));
                }
                let second = later.into_iter().next().map(|(_, nodes)| nodes);
                Node {
                    kind: block(word, first, allowed.then(|| second.unwrap_or_default())),
                    span: SimpleSpan::into_range(span),
                }
            });

        let taking = |count: usize| {
            let taker = select! {
                Token::Group(size) = extra if size == count => (None, extra.span()),
                Token::Word(word) = extra if word.shape == Shape::Modifier(count) => (Some(word), extra.span()),
            };
            let operands = node
                .clone()
                .repeated()
                .at_most(count)
                .collect::<Vec<Node>>();
            (taker.then(operands)).validate(move |((word, span), operands), _, emitter| {
                let span = SimpleSpan::into_range(span);
                if operands.len() < count {
                    emitter.emit(missing_operand(word, count, span.clone()));
                }
                let kind = match word {
                    Some(word) => {
                        NodeKind::Command(word, operands.into_iter().map(ungroup).collect())
                    }
                    None => NodeKind::Group(operands),
                };
                Node { kind, span }
            })
        };
        choice((atom, block, taking(1), taking(2), taking(3))).boxed()
    });

    let stray_end = just(Token::End).to_span().map(|span: SimpleSpan| {
        let error = Diagnostic::new(span.into_range(), "no block is open", "closes nothing");
        Problem(error)
    });
    let stray = (stray_end.or(divider.map(stray_divider))).validate(|problem, _, emitter| {
        emitter.emit(problem);
        None
    });
    let nodes = node.map(Some).or(stray).repeated().collect::<Vec<_>>();
    nodes.map(|nodes| flatten(nodes.into_iter().flatten()))
}

fn block(word: Option<&'static Word>, first: Vec<Node>, second: Option<Vec<Node>>) -> NodeKind {
    let Some(word) = word else {
        return NodeKind::Group(first);
    };
    let mut parts: Vec<Vec<Node>> = [first].into_iter().chain(second).map(flatten).collect();
    let is_literal = |node: &Node| matches!(node.kind, NodeKind::Literal(_));
    if word.code != Word::LIST || !parts[0].iter().all(is_literal) {
        return NodeKind::Command(word, parts);
    }
    let items = parts
        .remove(0)
        .into_iter()
        .filter_map(|node| match node.kind {
            NodeKind::Literal(literal) => Some(literal),
            _ => None,
        });
    NodeKind::Literal(Literal::List(items.collect()))
}

fn ungroup(node: Node) -> Vec<Node> {
    match node.kind {
        NodeKind::Group(nodes) => nodes,
        _ => vec![node],
    }
}

/// Outside an operand a group changes nothing, so it should cost nothing.
fn flatten(nodes: impl IntoIterator<Item = Node>) -> Vec<Node> {
    let mut flat = Vec::new();
    for node in nodes {
        match node.kind {
            NodeKind::Group(inner) => flat.extend(flatten(inner)),
            _ => flat.push(node),
        }
    }
    flat
}

fn stray_divider(span: Span) -> Problem {
    let message = "`else` belongs once in an `if`, and `do` once in a `while`";
    Problem(Diagnostic::new(span, message, "not expected here"))
}

fn missing_operand(word: Option<&Word>, count: usize, span: Span) -> Problem {
    let name = word.map_or("this grouper".into(), |word| format!("`{}`", word.name));
    let wanted = ["a command or block", "two commands", "three commands"][count - 1];
    let message = format!("{name} needs {wanted} after it");
    Problem(Diagnostic::new(span, message, "nothing to apply it to"))
}

struct Problem(Diagnostic);

impl<'a, I: Input<'a, Span = SimpleSpan>> chumsky::error::Error<'a, I> for Problem {}

impl<'a, I: Input<'a, Span = SimpleSpan>, L> chumsky::error::LabelError<'a, I, L> for Problem {
    fn expected_found<E: IntoIterator<Item = L>>(
        _: E,
        _: Option<chumsky::util::MaybeRef<'a, I::Token>>,
        span: SimpleSpan,
    ) -> Self {
        // Made for every alternative that is tried and dropped, so it must not allocate.
        Self(Diagnostic::new(
            span.into_range(),
            String::new(),
            "unexpected",
        ))
    }
}
