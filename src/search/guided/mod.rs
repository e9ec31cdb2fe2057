//! Tries programs in order of how likely they are. It works towards goals that are derived from the
//! answers, and solves a block's body as a problem of its own.
//!
//! It reaches much longer programs than the exhaustive pass, but it rules nothing out.

mod bodies;
mod body_shares;
mod examples;
mod goals;
mod patience;
mod problem;
mod round;
mod seen;
mod threads;
mod walk;

pub use examples::Examples;
pub use problem::Problem;
pub use round::Round;
pub use seen::Seen;
pub use threads::Guided;
pub use walk::Walker;
