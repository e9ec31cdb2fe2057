//! How a table is read and its outputs compared: the keys of `challenge.toml` that are flags too.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::toml_file::unknown;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub layout: Option<Layout>,
    /// Take each input cell as plain text.
    pub text: bool,
    pub spaces: Option<Spaces>,
    pub compare: Option<Compare>,
    pub tolerance: Option<f64>,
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
        }
    }
}

/// A choice that users make by name, on the command line or in a `.toml`.
pub trait Named: Copy + 'static {
    const NAMES: &'static [&'static str];

    fn name(self) -> &'static str;
    fn from_name(name: &str) -> Option<Self>;
}

macro_rules! named {
    ($(#[$doc:meta])* $type:ident, $what:literal: $($(#[$meta:meta])* $variant:ident = $name:literal,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type {
            $($(#[$meta])* $variant,)*
        }

        impl Named for $type {
            const NAMES: &'static [&'static str] = &[$($name),*];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_str(self.name())
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                let name = String::deserialize(source)?;
                Self::from_name(&name)
                    .ok_or_else(|| de::Error::custom(unknown($what, &name, Self::NAMES)))
            }
        }
    };
}

named! {
    /// When an output passes.
    Compare, "comparison":
    Value = "value",
    Exact = "exact",
    Trimmed = "trimmed",
    Unordered = "unordered",
    Truthy = "truthy",
}

named! {
    /// The shape of a table.
    Layout, "layout":
    /// `input -> output`, with any arrow.
    Arrow = "arrow",
    /// `input : output`
    Colon = "colon",
    /// `input = output`
    Equals = "equals",
    Tab = "tab",
    /// `| input | output |`, the outer bars optional.
    Markdown = "markdown",
    /// Columns lined up with spaces.
    Columns = "columns",
    /// `input, output`, split at the last comma.
    Comma = "comma",
    /// `input. output`
    Numbered = "numbered",
    /// `Input:` and `Output:` labels.
    Blocks = "blocks",
    /// Inputs listed under truthy and falsy headings.
    Groups = "groups",
    /// An input on one line and its output below.
    Alternating = "alternating",
    /// A shell or REPL session.
    Transcript = "transcript",
    /// JSON Lines.
    Jsonl = "jsonl",
}

named! {
    /// What the spaces in an input cell separate.
    Spaces, "value":
    Args = "args",
    List = "list",
}

named! {
    /// How an entry in another language gets its inputs.
    InputMethod, "input method":
    Stdin = "stdin",
    Args = "args",
}
