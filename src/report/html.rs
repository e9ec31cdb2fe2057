//! Users' text in HTML.

use super::text::readable;

/// Users' text as it must be written to stay text, on one line, in an element or a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    pulldown_cmark_escape::escape_html(&mut escaped, &readable(text))
        .expect("a string takes any text");
    escaped
}
