//! The program's own names, which its bytes have lost.

use std::collections::HashSet;

use crate::program::Program;
use crate::program::names::is_register;
use crate::syntax::{Node, NodeKind};

/// For each use of a register, in order, the `name` or `=name` that it was written as.
pub fn of_registers(program: &Program) -> Vec<Option<String>> {
    let mut written = Vec::new();
    collect(program.tree(), program.source(), &mut written);
    let set = written.iter().filter_map(|it| it.strip_prefix('='));
    let names: HashSet<&str> = set.filter(|name| !name.is_empty()).collect();
    let name = |text: &&str| {
        let is_name = names.contains(text.trim_start_matches('='));
        is_name.then(|| text.to_string())
    };
    written.iter().map(name).collect()
}

fn collect<'a>(nodes: &[Node], source: &'a str, written: &mut Vec<&'a str>) {
    for node in nodes {
        match &node.kind {
            NodeKind::Literal(_) => {}
            NodeKind::Group(inner) => collect(inner, source, written),
            NodeKind::Command(word, parts) => {
                written.extend(is_register(word).then(|| &source[node.span.clone()]));
                parts.iter().for_each(|it| collect(it, source, written));
            }
        }
    }
}
