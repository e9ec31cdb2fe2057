//! A regular expression in a language's row.

use std::sync::OnceLock;

use regex_lite::Regex;
use serde::Deserialize;

/// A regular expression that is compiled on first use, since most are never used.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct LazyRegex {
    source: String,
    regex: OnceLock<Result<Regex, regex_lite::Error>>,
}

impl From<String> for LazyRegex {
    fn from(source: String) -> Self {
        Self {
            source,
            regex: OnceLock::new(),
        }
    }
}

impl LazyRegex {
    pub(super) fn regex(&self) -> Result<&Regex, &regex_lite::Error> {
        self.regex.get_or_init(|| Regex::new(&self.source)).as_ref()
    }

    pub fn remove_from(&self, text: &str) -> String {
        self.regex()
            .map_or(text.into(), |regex| regex.replace_all(text, "").into())
    }
}

#[cfg(feature = "native")]
impl LazyRegex {
    pub fn is_in(&self, text: &str) -> bool {
        self.regex().is_ok_and(|regex| regex.is_match(text))
    }

    /// The first group that takes part in each match.
    pub fn groups<'t>(&self, text: &'t str) -> Vec<regex_lite::Match<'t>> {
        let matches = self
            .regex()
            .into_iter()
            .flat_map(|regex| regex.captures_iter(text));
        matches
            .filter_map(|groups| groups.iter().skip(1).flatten().next())
            .collect()
    }

    pub fn remove_groups_from(&self, text: &str) -> String {
        let mut kept = text.to_owned();
        for group in self.groups(text).iter().rev() {
            kept.replace_range(group.range(), "");
        }
        kept
    }
}
