//! A cube and the ant's trail: as a net in text, as a picture and as figures.

mod figures;
pub mod net;
mod point;
mod scene;
pub mod svg;

pub use figures::Figures;
pub use scene::{Scene, too_large};
