//! The one HTML parser, for tables and for threads.
//!
//! It gives tokens and builds no tree, so deep nesting costs nothing.

use html5gum::{DefaultEmitter, Token, Tokenizer};

pub enum Event {
    Open(Tag),
    /// The name of the element that closes.
    Close(String),
    Text(String),
}

pub struct Tag {
    pub name: String,
    attributes: Vec<(String, String)>,
}

impl Tag {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        Some(value)
    }

    /// Whether an attribute holds this word, among any others.
    #[cfg(feature = "native")]
    pub fn has(&self, name: &str, word: &str) -> bool {
        let words = self.attribute(name).unwrap_or_default();
        words.split_whitespace().any(|it| it == word)
    }
}

/// Returns the tags and the text, each with the offset at which it starts.
pub fn located_events(html: &str) -> impl Iterator<Item = (usize, Event)> {
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let tokens = Tokenizer::new_with_emitter(html, emitter).flatten();
    tokens.filter_map(move |token| match token {
        Token::StartTag(tag) => {
            let pairs = tag.attributes.iter();
            let attributes = pairs
                .map(|(key, value)| (string(key), string(value)))
                .collect();
            let name = string(&tag.name);
            Some((tag.span.start, Event::Open(Tag { name, attributes })))
        }
        Token::EndTag(tag) => Some((tag.span.start, Event::Close(string(&tag.name)))),
        Token::String(text) => Some((text.span.start, Event::Text(string(&text)))),
        _ => None,
    })
}

#[cfg(feature = "native")]
pub fn events(html: &str) -> impl Iterator<Item = Event> {
    located_events(html).map(|(_, event)| event)
}

pub fn is_heading(element: &str) -> bool {
    matches!(element.as_bytes(), [b'h', b'1'..=b'6'])
}

pub fn is_struck_out(element: &str) -> bool {
    matches!(element, "s" | "strike" | "del")
}

/// Whether an element's text is no part of the post, because it is struck out or is the page's own.
pub fn is_ignored(element: &str) -> bool {
    is_struck_out(element) || matches!(element, "script" | "style" | "title" | "button")
}

/// Spells out every character reference, such as `&#39;`.
#[cfg(feature = "native")]
pub fn unescape(text: &str) -> String {
    let text = text.replace('<', "&lt;");
    let texts = events(&text).filter_map(|event| match event {
        Event::Text(text) => Some(text),
        _ => None,
    });
    texts.collect()
}

/// Spells out only the references that a table's markup needs. Any other may be a case's data.
pub fn unescape_markup(text: &str) -> String {
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#124;", "|"),
        ("&nbsp;", " "),
        ("&amp;", "&"),
    ];
    let unescape = |text: String, (entity, plain)| text.replace(entity, plain);
    entities.into_iter().fold(text.to_owned(), unescape)
}
