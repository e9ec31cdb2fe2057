//! Shows a cube and the ant's trail: as a net in text, as a picture and as figures.
//!
//! All three are made from one `Scene`, so they cannot disagree.

mod figures;
pub mod net;
mod point;
mod scene;
pub mod svg;

pub use figures::CubeFigures;
pub use scene::{Scene, too_large};
