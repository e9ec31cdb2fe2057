//! `antgolf contest`, hidden cases, and generators and checkers in other languages.

#[path = "../common/mod.rs"]
pub mod common;
#[path = "../verify/support.rs"]
pub mod support;

mod fixture;
mod hidden;
mod programs;
mod standings;
#[cfg(target_os = "linux")]
mod untrusted;
