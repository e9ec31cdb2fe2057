//! A thread as Markdown, as a saved page and as the API's JSON: its headings, code and question.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for extension in ["md", "html", "json"] {
        for (name, code, _) in antgolf::fuzzing::import(text, extension) {
            let (stem, _) = name.split_once('.').unwrap();
            assert!(!stem.is_empty() && stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'));
            assert!(code.len() <= 129 << 10);
        }
    }
});
