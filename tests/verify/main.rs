//! `antgolf verify`, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod ant;
mod comparing;
mod languages;
mod random;
mod reports;
#[cfg(target_os = "linux")]
mod sandbox;
mod support;
#[cfg(unix)]
mod watch;
