//! Regular expressions that are compiled once, when first used.

/// Its argument is a format string, so that patterns can share parts.
macro_rules! pattern {
    ($format:literal) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(&format!($format)).expect("a fixed pattern")
        });
        &*PATTERN
    }};
}

pub(super) use pattern;
