//! What a link to Try It Online or Attempt This Online holds, whether well packed or not.
#![no_main]

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

libfuzzer_sys::fuzz_target!(|state: &[u8]| {
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(state).unwrap();
    let starts = ["tio.run/##", "tio.run/nexus/perl#", "tio.run/#code=", "ato.pxeger.com/run?1="];
    let start = starts[state.len() % starts.len()];
    for data in [&packer.finish().unwrap(), state] {
        let post = format!("<h1>Perl, 9 bytes</h1><a href='https://{start}{}'>", URL_SAFE_NO_PAD.encode(data));
        assert!(antgolf::fuzzing::import(&post, "html").len() <= 1);
    }
});
