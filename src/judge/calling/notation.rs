//! Values as other languages print them: `(1, 2)`, `[ 'a' ]`, `{1 2} {3 4}`, `array([1L])`.

use crate::challenge::forms::{list, text};
use crate::challenge::languages::Lists;
use crate::syntax::unquote;
use crate::value::{MAX_NESTING, Value};

/// Rewrites a language's own brackets, separators and quotes as the usual ones.
pub fn translated(printed: &str, lists: &Lists) -> String {
    let noise = lists.noise.as_ref();
    let printed = noise.map_or(printed.into(), |it| it.remove_from(printed));
    let Some([open, between, close]) = &lists.prints else {
        return printed;
    };
    // Every other part is inside quotes.
    let parts = printed.split(|c| Some(c) == lists.quote).enumerate();
    let part = |(place, part): (usize, &str)| match place % 2 {
        0 if lists.quote.is_none() && part.contains(['"', '\'']) => part.into(),
        0 => part
            .replace(open, "[")
            .replace(between, ",")
            .replace(close, "]"),
        _ => text(part).literal(),
    };
    parts.map(part).collect()
}

/// The values in a text, unless its brackets or quotes do not close. Bare words stay text.
pub fn read(printed: &str) -> Option<Vec<Value>> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    // The open lists, each with whether it is a constructor's brackets, as in `array(…)`, which add
    // no depth.
    let mut open: Vec<(Vec<Value>, bool)> = vec![(Vec::new(), false)];
    let mut rest = printed.trim_start_matches(is_gap);
    while !rest.is_empty() && open.len() <= MAX_NESTING {
        let length = rest.find(|c| is_gap(c) || "()[]{}".contains(c));
        let (word, after) = rest.split_at(length.unwrap_or(rest.len()));
        if rest.starts_with(['"', '\'']) {
            let (string, after) = unquote(rest)?;
            open.last_mut()?.0.push(text(string));
            rest = after;
        } else if after.starts_with(['(', '[', '{']) && word.chars().all(char::is_alphabetic) {
            open.push((Vec::new(), !word.is_empty()));
            rest = &after[1..];
        } else if word.is_empty() {
            let value = match open.pop()? {
                (items, true) if items.len() == 1 && items[0].is_list() => items[0].clone(),
                (items, _) => list(items),
            };
            open.last_mut()?.0.push(value);
            rest = &after[1..];
        } else {
            let bare = word.strip_suffix(['L', 'n']).filter(|digits| {
                digits.ends_with(|c: char| c.is_ascii_digit())
                    && digits
                        .bytes()
                        .all(|byte| byte.is_ascii_digit() || byte == b'-')
            });
            open.last_mut()?.0.push(text(bare.unwrap_or(word)));
            rest = after;
        }
        rest = rest.trim_start_matches(is_gap);
    }
    open.pop()
        .filter(|_| open.is_empty())
        .map(|(values, _)| values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_languages_brackets_are_a_list() {
        for (printed, meant) in [
            ("(1, 2)", r#"[["1", "2"]]"#),
            ("[ 'a b', \"c\" ]\n", r#"[["a b", "c"]]"#),
            ("{1 2} {}", r#"[["1", "2"], []]"#),
            ("array([7L, -8n])", r#"[["7", "-8"]]"#),
            ("set()", "[[]]"),
        ] {
            assert_eq!(list(read(printed).unwrap()).literal(), meant);
        }
        for broken in ["[1", "1]", "'a", &"[".repeat(100_000)] {
            assert!(read(broken).is_none());
        }
    }
}
