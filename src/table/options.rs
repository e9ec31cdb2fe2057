//! How a table is read and its outputs compared: the keys of `challenge.toml` that are flags too.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::error::unknown;

/// The one list of the table options. Each field is a key, in kebab case.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Options {
    #[serde(deserialize_with = "choice")]
    pub layout: Option<Layout>,
    /// Take each input cell as plain text.
    pub text: bool,
    #[serde(deserialize_with = "choice")]
    pub spaces: Option<Spaces>,
    #[serde(deserialize_with = "choice")]
    pub compare: Option<Compare>,
    #[serde(deserialize_with = "tolerance")]
    pub tolerance: Option<f64>,
    /// A tolerance as a share of the expected number's size.
    #[serde(deserialize_with = "tolerance")]
    pub relative_tolerance: Option<f64>,
}

impl Options {
    /// These options, with `defaults` wherever they are silent.
    pub fn or(&self, defaults: &Self) -> Self {
        // `text` and `spaces` answer the same question, so either overrides both.
        let splitting = if self.text || self.spaces.is_some() {
            self
        } else {
            defaults
        };
        Self {
            layout: self.layout.or(defaults.layout),
            text: splitting.text,
            spaces: splitting.spaces,
            compare: self.compare.or(defaults.compare),
            tolerance: self.tolerance.or(defaults.tolerance),
            relative_tolerance: self.relative_tolerance.or(defaults.relative_tolerance),
        }
    }

    /// Every key, set or not.
    pub fn keys() -> Vec<String> {
        let fields = serde_json::json!(Self::default());
        let keys = fields.as_object().into_iter().flat_map(|it| it.keys());
        keys.cloned().collect()
    }

    /// The options that are set, as lines of `challenge.toml`.
    #[allow(dead_code, reason = "for the subcommands that write challenges")]
    pub fn to_toml(&self) -> String {
        let mut keys = toml::Table::try_from(self).expect("every option is a plain value");
        keys.retain(|_, value| value.as_bool() != Some(false));
        keys.to_string()
    }

    /// Why these options cannot hold together.
    pub fn contradiction(&self) -> Option<&'static str> {
        (self.text && self.spaces.is_some()).then_some("`text` and `spaces` cannot both be set")
    }
}

fn choice<'de, D: Deserializer<'de>, T: Named>(source: D) -> Result<Option<T>, D::Error> {
    let name = Option::<String>::deserialize(source)?;
    let choice = name.map(|name| T::from_name(&name)).transpose();
    choice.map_err(de::Error::custom)
}

fn tolerance<'de, D: Deserializer<'de>>(source: D) -> Result<Option<f64>, D::Error> {
    match Option::<f64>::deserialize(source)? {
        Some(amount) if !amount.is_finite() || amount < 0.0 => {
            Err(de::Error::custom("expected a number from 0 up"))
        }
        amount => Ok(amount),
    }
}

/// A choice that users make by name, on the command line or in a `.toml`.
pub trait Named: Copy + FromStr + Into<&'static str> + VariantNames + 'static {
    /// What a message calls the choice.
    const WHAT: &str;

    fn name(self) -> &'static str {
        self.into()
    }

    /// The error suggests the nearest name.
    fn from_name(name: &str) -> Result<Self, String> {
        let unknown = |_| unknown(Self::WHAT, name, Self::VARIANTS);
        name.parse().map_err(unknown)
    }

    fn deserialize_name<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Self::from_name(&String::deserialize(source)?).map_err(de::Error::custom)
    }
}

/// When an output passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Compare {
    Value,
    Exact,
    Trimmed,
    Unordered,
    Truthy,
}

impl Named for Compare {
    const WHAT: &str = "comparison";
}

/// The shape of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Layout {
    /// `input -> output`, with any arrow.
    Arrow,
    /// `input : output`
    Colon,
    /// `input = output`
    Equals,
    Tab,
    /// `| input | output |`, the outer bars optional.
    Markdown,
    /// Columns lined up with spaces.
    Columns,
    /// `input, output`, split at the last comma.
    Comma,
    /// `input. output`
    Numbered,
    /// `Input:` and `Output:` labels.
    Blocks,
    /// Inputs listed under truthy and falsy headings.
    Groups,
    /// An input on one line and its output below.
    Alternating,
    /// A shell or REPL session.
    Transcript,
    /// JSON Lines.
    Jsonl,
}

impl Named for Layout {
    const WHAT: &str = "layout";
}

/// What the spaces in an input cell separate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Spaces {
    Args,
    List,
}

impl Named for Spaces {
    const WHAT: &str = "value";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_written_as_the_keys_that_set_them() {
        let text = "layout = \"arrow\"\nrelative-tolerance = 0.5\n";
        let options: Options = toml::from_str(text).unwrap();
        assert_eq!(options.relative_tolerance, Some(0.5));
        assert_eq!(options.to_toml(), text);
    }
}
