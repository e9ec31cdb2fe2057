//! Strings. A short one lives inside its value, and allocates nothing.

mod builder;
mod edits;
mod long;
mod marks;
mod short;
mod string;

pub use builder::TextBuilder;
pub use long::Long;
pub use short::Short;
pub use string::Text;
