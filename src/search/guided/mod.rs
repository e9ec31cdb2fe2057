//! The search for likely programs: in order of cost, towards goals worked back from the answers, and
//! with a block's body as a problem of its own. It reaches far, and proves nothing.

mod bodies;
mod clues;
mod goals;
mod lessons;
mod problem;
mod rounds;
mod seen;
mod walk;

pub use lessons::Lessons;
pub use problem::Problem;
pub use rounds::Guided;
pub use seen::Seen;
pub use walk::{Round, Walker};
