//! Stretches of a program at any depth, and the program with other code in place of one.

use std::ops::Range;
use std::rc::Rc;

use crate::commands::VOCABULARY;
use crate::machine::{Action, Body, Command, Instruction};
use crate::search::code::{call, uses};
use crate::syntax::{Node, NodeKind, encode};

/// The most nodes in a stretch.
const LONGEST: usize = 8;

#[derive(Clone)]
pub struct Stretch {
    /// For each command that it is inside, outermost first: its place, and which of its parts.
    path: Vec<(usize, usize)>,
    nodes: Range<usize>,
    /// Whether the program ends with it.
    pub is_last: bool,
    /// How many bytes the stretch takes up in the program.
    pub bytes: usize,
}

/// Removes a tree's groups, so that its nodes match its instructions one for one.
pub fn ungrouped(nodes: &[Node]) -> Vec<Node> {
    let flat = nodes.iter().flat_map(|node| match &node.kind {
        NodeKind::Group(inner) => ungrouped(inner),
        NodeKind::Literal(_) => vec![node.clone()],
        NodeKind::Command(word, parts) => vec![Node {
            kind: NodeKind::Command(word, parts.iter().map(|part| ungrouped(part)).collect()),
            span: node.span.clone(),
        }],
    });
    flat.collect()
}

/// Lists every stretch, with `bytes` left at zero.
pub fn stretches(tree: &[Node]) -> Vec<Stretch> {
    let mut all = Vec::new();
    collect(tree, &mut Vec::new(), true, &mut all);
    all
}

fn collect(nodes: &[Node], path: &mut Vec<(usize, usize)>, is_last: bool, all: &mut Vec<Stretch>) {
    for (start, node) in nodes.iter().enumerate() {
        let ends = start + 1..=nodes.len().min(start + LONGEST);
        all.extend(ends.map(|end| Stretch {
            path: path.clone(),
            nodes: start..end,
            is_last: is_last && end == nodes.len(),
            bytes: 0,
        }));
        let NodeKind::Command(_, parts) = &node.kind else {
            continue;
        };
        for (place, part) in parts.iter().enumerate() {
            let is_last_part = parts[place + 1..].iter().all(Vec::is_empty);
            path.push((start, place));
            let ends_program = is_last && start + 1 == nodes.len() && is_last_part;
            collect(part, path, ends_program, all);
            path.pop();
        }
    }
}

impl Stretch {
    pub fn is_outermost(&self) -> bool {
        self.path.is_empty()
    }

    /// The shortest bytes of the program with these nodes in the stretch's place.
    pub fn replaced(&self, tree: &[Node], nodes: &[Node]) -> Vec<u8> {
        let mut tree = tree.to_vec();
        let mut row = &mut tree;
        for &(place, part) in &self.path {
            match &mut row[place].kind {
                NodeKind::Command(_, parts) => row = &mut parts[part],
                _ => unreachable!("a path leads through commands"),
            }
        }
        row.splice(self.nodes.clone(), nodes.iter().cloned());
        encode(&tree, &VOCABULARY)
    }

    /// How many of the program's instructions can run once for all replacements.
    pub fn settled(&self, program: &Body) -> usize {
        let first = self.path.first().map_or(self.nodes.start, |step| step.0);
        if uses(program, Command::is_recursion) {
            0
        } else {
            first
        }
    }

    #[cfg(test)]
    pub fn nodes<'a>(&self, tree: &'a [Node]) -> &'a [Node] {
        let inner = |row: &'a [Node], &(place, part): &(usize, usize)| match &row[place].kind {
            NodeKind::Command(_, parts) => &parts[part][..],
            _ => unreachable!("a path leads through commands"),
        };
        &self.path.iter().fold(tree, inner)[self.nodes.clone()]
    }

    pub fn instructions<'a>(&self, program: &'a Body) -> &'a [Instruction] {
        let inner = |body: &'a Body, &(place, part): &(usize, usize)| -> &'a Body {
            let call = body.instructions[place].call();
            &call.expect("a path leads through commands").operands[part]
        };
        &self.path.iter().fold(program, inner).instructions[self.nodes.clone()]
    }

    /// Makes `code` the program without its first instructions, and with these in the stretch's place.
    pub fn put(&self, code: &mut Rc<Body>, program: &Body, skip: usize, new: &[Instruction]) {
        self.put_at(0, code, program, skip, new);
    }

    fn put_at(
        &self,
        depth: usize,
        code: &mut Rc<Body>,
        body: &Body,
        skip: usize,
        new: &[Instruction],
    ) {
        let old = body.instructions.as_slice();
        let mut join = |gone: Range<usize>, middle: &[Instruction]| {
            Body::refill(code, [&old[skip..gone.start], middle, &old[gone.end..]]);
        };
        let Some(&(place, part)) = self.path.get(depth) else {
            return join(self.nodes.clone(), new);
        };
        let Action::Call(outer) = &old[place].action else {
            unreachable!("a path leads through commands");
        };
        let mut operands = outer.operands.clone();
        let inner = &outer.operands[part];
        self.put_at(depth + 1, &mut operands[part], inner, 0, new);
        join(place..place + 1, &[call(outer.command, operands)]);
    }
}
