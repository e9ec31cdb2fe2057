//! Putting code at the cursor so that it stays code.

use super::document::Document;
use crate::program::Spelling;
use crate::syntax::Span;

/// The text with `code` in place of the selection, and the cursor after it. The code goes after
/// any token or comment that the cursor is in, and a literal that is open is closed first.
pub fn insert(text: &str, spelling: Spelling, selection: Span, code: &str) -> (String, usize) {
    let rest = [&text[..selection.start], &text[selection.end..]].concat();
    let (before, after) = rest.split_at(token_end(&rest, spelling, selection.start));
    let is_words = spelling == Spelling::Words;
    let gap = |next: Option<char>| match next {
        Some(next) if is_words && !next.is_whitespace() => " ",
        _ => "",
    };
    let joints: &[&str] = match is_words {
        true => &[gap(before.chars().next_back()), "\n", "\" ", "' "],
        false => &["", "\"", "»", "«", "₣", "║", " ", "  "],
    };
    let joint = joints
        .iter()
        .find(|joint| takes_code(&[before, joint].concat(), spelling));
    let start = [before, joint.unwrap_or(&joints[0]), code].concat();
    let cursor = start.len();
    (start + gap(after.chars().next()) + after, cursor)
}

/// Whether a command that followed this text would be one, and no part of a literal or a comment.
pub(super) fn takes_code(text: &str, spelling: Spelling) -> bool {
    let command = if spelling == Spelling::Words {
        " dup"
    } else {
        ":"
    };
    let longer = [text, command].concat();
    let start = longer.len() - command.trim_start().len();
    let document = Document::new(&longer, spelling);
    document.tree.walk().any(|it| it.span.start == start)
}

fn token_end(text: &str, spelling: Spelling, cursor: usize) -> usize {
    let tree = Document::new(text, spelling).tree;
    let closers = tree.walk().filter_map(|it| it.closer.as_ref());
    let mut spans = tree
        .walk()
        .map(|it| &it.span)
        .chain(closers)
        .chain(&tree.comments);
    let around = spans.find(|span| span.start < cursor && cursor < span.end);
    around.map_or(cursor, |span| span.end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_lands_after_whatever_is_open() {
        for (marked, spelling, expected) in [
            ("1‸", Spelling::Words, "1 sum"),
            ("du‸p add", Spelling::Words, "dup sum add"),
            ("1 # wh‸y\n2", Spelling::Words, "1 # why\nsum\n2"),
            ("1 # why ‸", Spelling::Words, "1 # why \nsum"),
            ("\"a b‸", Spelling::Words, "\"a b\" sum"),
            ("'a‸b' 2", Spelling::Words, "'ab' sum 2"),
            ("12‸", Spelling::Glyphs, "12S"),
            ("\"ab‸", Spelling::Glyphs, "\"ab\"S"),
            ("₣t‸є", Spelling::Glyphs, "₣tє₣S"),
            ("»ab‸", Spelling::Glyphs, "»ab»S"),
            ("#‸μ2", Spelling::Glyphs, "#μS2"),
        ] {
            let cursor = marked.find('‸').unwrap();
            let code = if spelling == Spelling::Words {
                "sum"
            } else {
                "S"
            };
            let (text, end) = insert(&marked.replace('‸', ""), spelling, cursor..cursor, code);
            assert_eq!(text, expected);
            assert!(text[..end].ends_with(code));
        }
    }
}
