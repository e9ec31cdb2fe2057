//! Regular expressions that are compiled once, when first used.

/// Its argument is a format string, so that patterns can share parts.
macro_rules! regex {
    ($format:literal) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(&format!($format)).expect("a fixed pattern")
        });
        &*REGEX
    }};
}

pub(super) use regex;
