//! Nodes hold what a program means, without how it was written. Making them finds its errors.

use super::{Diagnostic, Literal, Phrase, Shape, Span, Token, Tree, Word};

#[derive(Debug, Clone)]
pub struct Node {
    pub kind: NodeKind,
    /// The token that an error in running it points at.
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq)]
pub enum NodeKind {
    Literal(Literal),
    /// A command with the parts of its block, or a modifier with its operands.
    Command(&'static Word, Vec<Vec<Node>>),
    /// Several nodes that count as one.
    Group(Vec<Node>),
}

/// Where a node was written is no part of what it is.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

pub fn nodes(tree: &Tree) -> Result<Vec<Node>, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let nodes = row(&tree.phrases, &mut errors);
    errors.truncate(Diagnostic::MOST);
    errors.is_empty().then_some(nodes).ok_or(errors)
}

/// Outside an operand a group changes nothing, so groups are flattened here and cost no bytes.
fn row(phrases: &[Phrase], errors: &mut Vec<Diagnostic>) -> Vec<Node> {
    let mut flat = Vec::with_capacity(phrases.len());
    for phrase in phrases {
        flatten(node(phrase, errors), &mut flat);
    }
    flat
}

fn flatten(node: Node, flat: &mut Vec<Node>) {
    match node.kind {
        NodeKind::Group(inner) => inner.into_iter().for_each(|node| flatten(node, flat)),
        _ => flat.push(node),
    }
}

fn node(phrase: &Phrase, errors: &mut Vec<Diagnostic>) -> Node {
    if errors.len() < Diagnostic::MOST {
        errors.extend(fault(phrase));
    }
    let children = phrase.children.iter();
    let kind = match &phrase.token {
        Token::Literal(literal) => NodeKind::Literal(literal.clone()),
        Token::Word(word) => match word.shape {
            Shape::Block(divider) => block(word, divider.is_some(), &phrase.children, errors),
            _ => NodeKind::Command(word, children.map(|it| ungroup(node(it, errors))).collect()),
        },
        _ => NodeKind::Group(children.map(|it| node(it, errors)).collect()),
    };
    let span = phrase.span.clone();
    Node { kind, span }
}

fn block(
    word: &'static Word,
    has_two_parts: bool,
    body: &[Phrase],
    errors: &mut Vec<Diagnostic>,
) -> NodeKind {
    if has_two_parts {
        let mut parts = body.splitn(2, |phrase| phrase.token == Token::Divider);
        let parts = [(); 2].map(|()| row(parts.next().unwrap_or_default(), errors));
        return NodeKind::Command(word, parts.into());
    }
    let body = row(body, errors);
    let is_literal = |node: &Node| matches!(node.kind, NodeKind::Literal(_));
    if word.code != Word::LIST || !body.iter().all(is_literal) {
        return NodeKind::Command(word, vec![body]);
    }
    let items = body.into_iter().filter_map(|node| match node.kind {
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

/// The error in a phrase itself, if any. A divider that belongs to its block never comes here.
fn fault(phrase: &Phrase) -> Option<Diagnostic> {
    let (message, label) = match &phrase.token {
        Token::Error(error) => return Some(Diagnostic::clone(error)),
        Token::End | Token::EndAll => ("no block is open".into(), "closes nothing"),
        Token::Divider => (
            "`else` belongs once in an `if`, and `do` once in a `while`".into(),
            "not expected here",
        ),
        token if phrase.children.len() < token.operands() => {
            let name = match token {
                Token::Word(word) => format!("`{}`", word.name),
                _ => "this grouper".into(),
            };
            let wanted = ["a command or block", "two commands", "three commands"];
            let message = format!("{name} needs {} after it", wanted[token.operands() - 1]);
            (message, "nothing to apply it to")
        }
        _ => return None,
    };
    Some(Diagnostic::new(phrase.span.clone(), message, label))
}
