//! Strings. A string of up to eight bytes always lives inside its value, and allocates nothing.

mod builder;
mod edits;
mod long;
mod offsets;
mod short;
mod string;

pub use builder::TextBuilder;
pub use long::Long;
pub use short::Short;
pub use string::Text;
