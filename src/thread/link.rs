//! The code inside a link to Try It Online or Attempt This Online. Nothing is fetched.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde::Deserialize;
use serde::de::IgnoredAny;

/// What a link may inflate to.
const MOST_KIB: u64 = 256;

#[derive(Debug, Default, PartialEq)]
pub struct Link {
    pub code: Vec<u8>,
    pub flags: Vec<String>,
}

/// `None` for a link to anywhere else.
pub fn read(address: &str) -> Option<Result<Link, String>> {
    let address = percent_encoding::percent_decode_str(address).decode_utf8_lossy();
    let (host, rest) = address.split_once("://")?.1.split_once('/')?;
    if host == "ato.pxeger.com" {
        let data = rest.strip_prefix("run?1=")?.split('&').next()?;
        return Some(
            inflated(data).and_then(|state| attempt_this_online(&state).ok_or_else(damaged)),
        );
    }
    if host != "tio.run" && !host.ends_with("tryitonline.net") {
        return None;
    }
    let (before, data) = rest.rsplit_once('#')?;
    if let Some(code) = data.strip_prefix("code=") {
        let code = decoded(code.split('&').next()?);
        return Some(code.map(|code| Link {
            code,
            flags: Vec::new(),
        }));
    }
    // The code follows the language and the header, but comes first in the older form.
    let place = match before {
        "#" => 2,
        _ if before.starts_with("nexus/") => 0,
        _ => return None,
    };
    Some(inflated(data).and_then(|state| try_it_online(&state, place).ok_or_else(damaged)))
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
        flate2::read::DeflateDecoder::new(packed.as_slice()).take((MOST_KIB << 10) + 1);
    inflater.read_to_end(&mut state).map_err(|_| damaged())?;
    match inflater.limit() {
        0 => Err(format!(
            "its link inflates to over {MOST_KIB} KiB, and was not read"
        )),
        _ => Ok(state),
    }
}

fn try_it_online(state: &[u8], place: usize) -> Option<Link> {
    let state = state.split(|&byte| byte == 0xf5).next()?;
    let mut sections = state
        .split(|&byte| byte == 0xfe)
        .map(|section| section.split(|&byte| byte == 0xff));
    let code = sections.next()?.nth(place)?.to_vec();
    let flags = sections
        .flat_map(|items| items.skip(1))
        .map(|flag| String::from_utf8_lossy(flag).into_owned());
    Some(Link {
        code,
        flags: flags.collect(),
    })
}

fn attempt_this_online(state: &[u8]) -> Option<Link> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Field {
        Text(String),
        Other(IgnoredAny),
    }
    let mut reader = rmp_serde::Deserializer::from_read_ref(state);
    reader.set_max_depth(8);
    let fields = Vec::<Field>::deserialize(&mut reader).ok()?;
    let text = |place: usize| match fields.get(place)? {
        Field::Text(text) => Some(text.as_str()),
        Field::Other(_) => None,
    };
    Some(Link {
        code: match text(5)? {
            "base64" => decoded(text(4)?).ok()?,
            _ => text(4)?.into(),
        },
        flags: serde_json::from_str(text(1)?).unwrap_or_default(),
    })
}
