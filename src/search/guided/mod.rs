//! The search for likely programs: in order of cost, towards goals worked back from the answers, and
//! with a block's body as a problem of its own. It reaches far, and proves nothing.

mod bodies;
mod body_shares;
mod clues;
mod goals;
mod lessons;
mod problem;
mod round;
mod seen;
mod threads;
mod walk;

pub use lessons::Lessons;
pub use problem::Problem;
pub use round::Round;
pub use seen::Seen;
pub use threads::Guided;
pub use walk::Walker;
