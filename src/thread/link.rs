//! What a link to an online interpreter holds. Nothing is fetched.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::challenge::Facts;

/// The most that a link may inflate to.
const MAX_KIB: u64 = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// The site's name for the language, or else the language and its version.
    pub language: String,
    pub code: Vec<u8>,
    pub flags: Vec<String>,
    pub header: String,
    pub footer: String,
    pub input: String,
    pub arguments: Vec<String>,
}

/// Returns an entry's link, or an empty one if it has none that can be read.
pub fn of(facts: &Facts) -> Link {
    let link = facts.link.as_deref().and_then(read);
    link.and_then(Result::ok).unwrap_or_default()
}

/// Decodes a link. Returns `None` if it is not to a known interpreter.
pub fn read(address: &str) -> Option<Result<Link, String>> {
    let (host, rest) = address.split_once("://")?.1.split_once(['/', '?'])?;
    let host = host.to_lowercase();
    let query = |key: &str| {
        let mut pairs = rest
            .split(['?', '#', '&'])
            .filter_map(|pair| pair.split_once('='));
        pairs
            .find(|pair| pair.0 == key)
            .map(|pair| unescaped(pair.1))
    };
    let after_hash = || Some(unescaped(rest.rsplit_once('#')?.1));
    let whole = |link: Option<Link>| link.ok_or_else(damaged);
    Some(match host.as_str() {
        "ato.pxeger.com" => {
            let (data, is_first) = match query("1") {
                Some(data) => (data, false),
                None => (query("0")?, true),
            };
            inflated(&data).and_then(|state| whole(attempt_this_online(&state, is_first)))
        }
        _ if host == "tio.run" || host.ends_with("tryitonline.net") => {
            let (before, data) = (rest.rsplit_once('#')?.0, after_hash()?);
            // The older forms name the language in the address.
            let named = before.trim_start_matches("nexus/").trim_matches('#');
            let named = Some(named).filter(|it| !it.is_empty());
            let language = named
                .or(host.strip_suffix(".tryitonline.net"))
                .unwrap_or_default();
            match before {
                _ if data.starts_with("code=") => in_base64(language, query, utf8),
                "" => return None,
                _ => inflated(&data).and_then(|state| {
                    let language = (before != "#").then_some(language);
                    let has_header = !before.starts_with("nexus/");
                    whole(try_it_online(&state, language, has_header))
                }),
            }
        }
        "ethproductions.github.io" | "petershaggynoble.github.io"
            if rest.to_lowercase().starts_with("japt") =>
        {
            let language = format!("japt {}", query("v").unwrap_or_default());
            let latin_1 = |bytes: &[u8]| bytes.iter().map(|&byte| char::from(byte)).collect();
            query("code")?;
            in_base64(&language, query, latin_1)
        }
        "vyxal.pythonanywhere.com" => {
            let state = decoded(&after_hash()?).ok();
            whole(state.and_then(|state| vyxal(&state)))
        }
        // Vyxal 3 is never run, so only the version is taken from its link.
        "vyxal.github.io" => Ok(Link {
            language: "vyxal 3".into(),
            ..Link::default()
        }),
        _ => return None,
    })
}

fn unescaped(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn utf8(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn damaged() -> String {
    "its link is damaged".into()
}

fn decoded(data: &str) -> Result<Vec<u8>, String> {
    let standard = data
        .trim_end_matches('=')
        .replace(['@', '-'], "+")
        .replace('_', "/");
    STANDARD_NO_PAD.decode(standard).map_err(|_| damaged())
}

fn inflated(data: &str) -> Result<Vec<u8>, String> {
    let (packed, mut state) = (decoded(data)?, Vec::new());
    let mut inflater =
        flate2::read::DeflateDecoder::new(packed.as_slice()).take((MAX_KIB << 10) + 1);
    inflater.read_to_end(&mut state).map_err(|_| damaged())?;
    match inflater.limit() {
        0 => Err(format!(
            "its link inflates to over {MAX_KIB} KiB, and was not read"
        )),
        _ => Ok(state),
    }
}

/// Reads a link that has each part in base 64, under its own key.
fn in_base64(
    language: &str,
    query: impl Fn(&str) -> Option<String>,
    decode: fn(&[u8]) -> String,
) -> Result<Link, String> {
    let part = |data: &str| decoded(data).map(|bytes| decode(&bytes));
    let optional = |key| {
        query(key)
            .and_then(|data| part(&data).ok())
            .unwrap_or_default()
    };
    let arguments = query("args").unwrap_or_default();
    Ok(Link {
        language: language.into(),
        code: part(&query("code").unwrap_or_default())?.into(),
        flags: optional("flags")
            .split_whitespace()
            .map(Into::into)
            .collect(),
        header: optional("header"),
        footer: optional("footer"),
        input: optional("input"),
        arguments: arguments.split_terminator('+').flat_map(part).collect(),
    })
}

/// The oldest links name the `language` in the address, and some have no header and no footer.
fn try_it_online(state: &[u8], language: Option<&str>, has_header: bool) -> Option<Link> {
    let state = state.split(|&byte| byte == 0xf5).next()?;
    let mut sections = state
        .split(|&byte| byte == 0xfe)
        .map(|section| section.split(|&byte| byte == 0xff));
    let mut fields = sections.next()?;
    let language = match language {
        Some(name) => name.to_owned(),
        None => utf8(fields.next()?),
    };
    let mut field = |is_there: bool| is_there.then(|| fields.next()).flatten();
    Some(Link {
        language,
        header: field(has_header).map(utf8).unwrap_or_default(),
        code: field(true)?.to_vec(),
        footer: field(has_header).map(utf8).unwrap_or_default(),
        input: field(true).map(utf8).unwrap_or_default(),
        arguments: fields.map(utf8).collect(),
        flags: sections.flat_map(|items| items.skip(1)).map(utf8).collect(),
    })
}

/// The first form of these links has no flags and no arguments.
fn attempt_this_online(state: &[u8], is_first: bool) -> Option<Link> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Field {
        Text(String),
        Other(IgnoredAny),
    }
    let mut reader = rmp_serde::Deserializer::from_read_ref(state);
    reader.set_max_depth(8);
    let mut fields = Vec::<Field>::deserialize(&mut reader).ok()?;
    if is_first && fields.len() == 9 {
        fields.insert(7, Field::Text(String::new()));
        fields.insert(1, Field::Text(String::new()));
    }
    let text = |place: usize| match fields.get(place) {
        Some(Field::Text(text)) => Some(text.as_str()),
        _ => None,
    };
    let words = |place| serde_json::from_str(text(place)?).ok();
    Some(Link {
        language: text(0)?.into(),
        flags: words(1).unwrap_or_default(),
        header: text(2).unwrap_or_default().into(),
        code: match text(5)? {
            "base64" => decoded(text(4)?).ok()?,
            _ => text(4)?.into(),
        },
        footer: text(6).unwrap_or_default().into(),
        arguments: words(8).unwrap_or_default(),
        input: text(9).unwrap_or_default().into(),
    })
}

/// The link's flags are left out, as they mostly say how to run a table of cases.
fn vyxal(state: &[u8]) -> Option<Link> {
    let [_, header, code, footer, input]: [String; 5] = serde_json::from_slice(state).ok()?;
    Some(Link {
        language: "vyxal 2".into(),
        code: code.into(),
        header,
        footer,
        arguments: input.lines().map(Into::into).collect(),
        ..Link::default()
    })
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn packed(state: &[u8]) -> String {
        let mut deflater = flate2::write::DeflateEncoder::new(Vec::new(), Default::default());
        deflater.write_all(state).unwrap();
        STANDARD_NO_PAD.encode(deflater.finish().unwrap())
    }

    #[test]
    fn each_form_of_link_gives_its_parts() {
        let ato = |fields: &[&str]| packed(&rmp_serde::to_vec(fields).unwrap()).replace('+', "-");
        let first = ato(&[
            "ruby", "H", "utf-8", "p 1", "utf-8", "F", "utf-8", "in", "utf-8",
        ]);
        let second = ato(&[
            "ruby", "", "H", "utf-8", "p 1", "utf-8", "F", "utf-8", "", "in", "utf-8",
        ]);
        for address in [
            format!(
                "https://tio.run/##{}",
                packed(b"ruby\xffH\xffp 1\xffF\xffin")
            ),
            format!("https://tio.run/#ruby#{}", packed(b"H\xffp 1\xffF\xffin")),
            format!("https://ato.pxeger.com/run?0={first}"),
            format!("https://ato.pxeger.com/run?1={second}"),
            "http://ruby.tryitonline.net/#code=cCAx&header=SA&footer=Rg&input=aW4".into(),
        ] {
            let link = read(&address).unwrap().unwrap();
            let parts = [
                link.language,
                link.header,
                utf8(&link.code),
                link.footer,
                link.input,
            ];
            assert_eq!(parts, ["ruby", "H", "p 1", "F", "in"], "{address}");
        }
    }
}
