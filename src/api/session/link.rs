//! Links to the playground: `SITE#1.DATA`, where 1 is the format's version and DATA is a
//! [`Session`] as JSON, in zlib, in URL-safe base64. zlib's checksum shows a damaged link.
//!
//! Links are posted for good: keys may be added, but none may change its meaning.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::Session;

const VERSION: u32 = 1;
/// The most that a link unpacks to, in MiB.
const MAX_MIB: u64 = 4;

impl Session {
    pub fn link(&self, site: &str) -> Result<String, String> {
        let json = self.to_json().to_string();
        if json.len() as u64 > MAX_MIB << 20 {
            return Err(format!("a link holds at most {MAX_MIB} MiB"));
        }
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
        let packed = packer
            .write_all(json.as_bytes())
            .and_then(|()| packer.finish());
        let data = URL_SAFE_NO_PAD.encode(packed.map_err(|error| error.to_string())?);
        let site = site.split('#').next().unwrap_or_default();
        Ok(format!("{site}#{VERSION}.{data}"))
    }

    /// `fragment` is what follows a link's `#`.
    pub fn open(fragment: &str) -> Result<Self, String> {
        const DAMAGED: &str = "this link is cut off or damaged, so it cannot be opened.";
        // The end of a sentence is often copied along.
        let fragment = fragment.trim_end_matches(['.', ',', ')']);
        let (version, data) = fragment.split_once('.').ok_or(DAMAGED)?;
        match version.parse() {
            Ok(VERSION) => {}
            Ok(later) if later > VERSION => {
                return Err("this link was made by a later release than this playground.".into());
            }
            _ => return Err(DAMAGED.into()),
        }
        let packed = URL_SAFE_NO_PAD.decode(data).or(Err(DAMAGED))?;
        let mut json = Vec::new();
        let mut unpacker = ZlibDecoder::new(&packed[..]).take((MAX_MIB << 20) + 1);
        unpacker.read_to_end(&mut json).or(Err(DAMAGED))?;
        if unpacker.limit() == 0 {
            return Err(format!(
                "this link holds more than {MAX_MIB} MiB, so it was not opened."
            ));
        }
        serde_json::from_slice(&json).map_err(|error| match error.is_data() {
            true => format!("this link cannot be opened: {error}."),
            false => DAMAGED.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::{Program, Spelling};
    use crate::value::Value;

    fn fragment(session: &Session) -> String {
        session.link("").unwrap()[1..].to_owned()
    }

    #[test]
    fn a_link_opens_as_its_session_and_no_part_of_it_opens() {
        let program = Program::compile("add # both", Spelling::Words).unwrap();
        let inputs = ["a b", "", "12", "x\ny", " z"].map(Value::from);
        let mut session = Session::of(&program, Spelling::Words, &inputs);
        session.options.insert("tolerance".into(), 1e-6.into());
        assert_eq!(session.inputs, "a b\n\"\"\n\"12\"\n\"x\\ny\"\n\" z\"");
        let whole = fragment(&session);
        assert_eq!(Session::open(&whole).unwrap().to_json(), session.to_json());
        for length in 0..whole.len() {
            let error = Session::open(&whole[..length]).unwrap_err();
            assert!(error.contains("cut off"), "{length}: {error}");
        }
        assert!(
            Session::open("2.abc")
                .unwrap_err()
                .contains("later release")
        );
    }

    #[test]
    fn a_small_link_cannot_unpack_without_bound() {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&vec![b' '; 5 << 20]).unwrap();
        let data = URL_SAFE_NO_PAD.encode(packer.finish().unwrap());
        let error = Session::open(&format!("1.{data}")).unwrap_err();
        assert!(error.contains("more than 4 MiB"), "{error}");
    }
}
