//! Turns verdicts into ranks, points and totals. The order never depends on timing.

mod peers;
mod points;
pub(super) mod ranking;

pub use peers::{PeerTotal, Total, peer_totals, whole_if_it_is};
pub use points::{Standing, overall};
pub use ranking::Standings;
