//! How a table is read and its outputs compared: the keys of `challenge.toml` that are flags too.

use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, de};
use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::error::unknown;

/// The table options. Each field but the last is a key of `challenge.toml`, in kebab case.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Options {
    #[serde(deserialize_with = "choice")]
    pub kind: Option<Kind>,
    /// The only lines that are read.
    pub lines: Option<LineRange>,
    /// One case, with holes for its cells.
    pub pattern: Option<String>,
    /// The first case's two cells, as they stand in the table.
    pub first_input: Option<String>,
    pub first_output: Option<String>,
    /// What stands between an output's alternatives.
    pub alternatives: Option<String>,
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
    /// Each decimal may be off by a unit in its last place, and by no more than any tolerance.
    pub rounded: bool,
    /// The text comes from a challenge folder. It is then read whole, and an input is split only if
    /// `spaces` says so.
    #[serde(skip)]
    pub is_stored: bool,
}

impl Options {
    /// Returns these options, with `defaults` for any that are not set.
    pub fn or(&self, defaults: &Self) -> Self {
        // `text` and `spaces` answer the same question, so either overrides both.
        let has_splitting = self.text || self.spaces.is_some();
        let splitting = if has_splitting { self } else { defaults };
        // Likewise, any one of `layout`, `pattern` and the first case overrides all three.
        let shape = if self.has_shape() { self } else { defaults };
        Self {
            kind: self.kind.or(defaults.kind),
            lines: self.lines.or(defaults.lines),
            alternatives: self.alternatives.clone().or(defaults.alternatives.clone()),
            text: splitting.text,
            spaces: splitting.spaces,
            compare: self.compare.or(defaults.compare),
            tolerance: self.tolerance.or(defaults.tolerance),
            relative_tolerance: self.relative_tolerance.or(defaults.relative_tolerance),
            // A new tolerance turns off the default's `rounded`, which would narrow it.
            rounded: self.rounded || defaults.rounded && !self.has_tolerance(),
            is_stored: self.is_stored || defaults.is_stored,
            ..shape.shape()
        }
    }

    /// Whether the table's shape is given, so that it need not be guessed.
    pub fn has_shape(&self) -> bool {
        self.shape() != Self::default()
    }

    /// Only the options that give the shape.
    pub fn shape(&self) -> Self {
        Self {
            layout: self.layout,
            pattern: self.pattern.clone(),
            first_input: self.first_input.clone(),
            first_output: self.first_output.clone(),
            ..Self::default()
        }
    }

    pub fn kind(&self) -> Kind {
        self.kind.unwrap_or_default()
    }

    /// The layout that is named, or that a pattern implies.
    pub fn given_layout(&self) -> Option<Layout> {
        match self.pattern {
            Some(_) => Some(Layout::Pattern),
            None => self.layout,
        }
    }

    pub fn has_tolerance(&self) -> bool {
        self.rounded || self.tolerance.or(self.relative_tolerance).is_some()
    }

    /// The options that are set, as lines of `challenge.toml`.
    #[cfg(feature = "native")]
    pub fn to_toml(&self) -> String {
        let mut keys = toml::Table::try_from(self).expect("every option is a plain value");
        keys.retain(|_, value| value.as_bool() != Some(false));
        keys.to_string()
    }

    /// Says why these options cannot be used together, if they cannot.
    pub fn contradiction(&self) -> Option<&'static str> {
        if self.layout.is_some() && self.layout != self.given_layout() {
            return Some("`layout` and `pattern` cannot both be set");
        }
        if self.first_input.is_some() != self.first_output.is_some() {
            return Some("`first-input` and `first-output` go together, so set both");
        }
        (self.text && self.spaces.is_some()).then_some("`text` and `spaces` cannot both be set")
    }
}

/// Expands `\n` and `\t`, as line breaks and tabs are hard to type in a shell.
pub fn unescaped(text: &str) -> String {
    let part = |part: &str| part.replace("\\n", "\n").replace("\\t", "\t");
    text.split("\\\\").map(part).join("\\")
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
}

/// What a challenge asks for.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// An output for each input.
    #[default]
    Cases,
    /// One text, with no input.
    Fixed,
    /// The terms of a sequence. Each case is a place, from 1, and its term.
    Sequence,
    /// One of a case's outputs, chosen at random.
    Random,
}

impl Named for Kind {
    const WHAT: &str = "kind";
}

/// `3-10`, `3-` or `-10`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct LineRange {
    first: usize,
    last: Option<usize>,
}

impl LineRange {
    pub fn new(first: usize, last: usize) -> Self {
        Self {
            first,
            last: Some(last),
        }
    }

    pub fn contains(self, line: usize) -> bool {
        line >= self.first && self.last.is_none_or(|last| line <= last)
    }
}

impl TryFrom<String> for LineRange {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let wrong = "expected a range of lines, such as 3-10 or 3-";
        let (first, last) = text.split_once('-').unwrap_or((&text, &text));
        let bound = |text: &str| {
            let text = Some(text.trim()).filter(|it| !it.is_empty());
            text.map(str::parse).transpose().map_err(|_| wrong)
        };
        let (first, last) = (bound(first)?.unwrap_or(1), bound(last)?);
        let range = Self { first, last };
        range.contains(first).then_some(range).ok_or(wrong)
    }
}

impl From<LineRange> for String {
    fn from(LineRange { first, last }: LineRange) -> Self {
        let last = last.map_or(String::new(), |last| last.to_string());
        format!("{first}-{last}")
    }
}

/// How an entry's output is compared with the expected one.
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
    /// A sentence that recurs, with the inputs and then the output in it.
    Sentences,
    /// JSON Lines.
    Jsonl,
    /// As a spreadsheet saves it.
    Csv,
    /// As the `pattern` option says.
    Pattern,
    /// Outputs alone, in a challenge of a kind that has no inputs.
    Plain,
}

impl Layout {
    /// Whether this layout's marks are rare outside tables. Prose and pictures often fit the other
    /// layouts by chance.
    pub fn is_marked(self) -> bool {
        matches!(
            self,
            Self::Arrow | Self::Blocks | Self::Groups | Self::Transcript
        )
    }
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
