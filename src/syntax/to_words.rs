//! A tree written out in words.

use super::{Node, NodeKind, Shape, Word};

pub fn to_words(nodes: &[Node]) -> String {
    let mut words = Vec::new();
    write_nodes(nodes, &mut words);
    words.join(" ")
}

fn write_nodes(nodes: &[Node], words: &mut Vec<String>) {
    for node in nodes {
        match &node.kind {
            NodeKind::Literal(literal) => words.push(literal.to_string()),
            NodeKind::Group(nodes) => write_group(nodes, words),
            NodeKind::Command(word, parts) => write_command(word, parts, words),
        }
    }
}

fn write_command(word: &Word, parts: &[Vec<Node>], words: &mut Vec<String>) {
    match word.shape {
        // `10` reads better than `ten`, but `alphabet` better than its 26 letters.
        Shape::Constant(literal) if literal.len() <= 4 => words.push(literal.into()),
        Shape::Block(_) if word.code == Word::LIST => {
            words.push(format!("[{}]", to_words(&parts[0])));
        }
        Shape::Block(divider) => {
            words.push(word.name.into());
            write_nodes(&parts[0], words);
            if let Some((divider, second)) = divider.zip(parts.get(1).filter(|p| !p.is_empty())) {
                words.push(divider.into());
                write_nodes(second, words);
            }
            words.push("end".into());
        }
        _ => {
            words.push(word.name.into());
            parts.iter().for_each(|operand| write_group(operand, words));
        }
    }
}

fn write_group(nodes: &[Node], words: &mut Vec<String>) {
    if nodes.len() == 1 {
        return write_nodes(nodes, words);
    }
    words.push("block".into());
    write_nodes(nodes, words);
    words.push("end".into());
}
