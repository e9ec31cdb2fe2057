//! Reading the editor's next message, whose text may not be valid Unicode.

use std::io::{self, BufRead, Read};
use std::sync::LazyLock;

use lsp_server::Message;
use regex_lite::{Captures, Regex};

/// `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    let mut length = None;
    loop {
        let mut line = String::new();
        if input.by_ref().take(1024).read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse().ok();
            }
            Some(_) => {}
            None => break,
        }
    }
    let length = length.ok_or_else(|| io::Error::other("a message has no Content-Length"))?;
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    let body = String::from_utf8_lossy(&body);
    let message = serde_json::from_str(&body);
    Ok(Some(message.or_else(|_| {
        serde_json::from_str(&without_lone_surrogates(&body))
    })?))
}

/// An editor that holds UTF-16 can send half of a pair. U+FFFD takes the same one column.
fn without_lone_surrogates(json: &str) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.").expect("a fixed pattern")
    });
    let mended = |escape: &Captures| match escape.get(1) {
        Some(_) => char::REPLACEMENT_CHARACTER.to_string(),
        None => escape[0].to_owned(),
    };
    ESCAPE.replace_all(json, mended).into_owned()
}
