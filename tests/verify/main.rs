//! `antgolf verify`, through the real binary.

#[path = "../common/mod.rs"]
pub mod common;

mod ant;
mod comparing;
mod kinds;
mod languages;
#[cfg(target_os = "linux")]
mod limits;
mod random;
mod reports;
#[cfg(target_os = "linux")]
mod sandbox;
mod support;
#[cfg(target_os = "linux")]
mod verdicts;
#[cfg(unix)]
mod watch;
