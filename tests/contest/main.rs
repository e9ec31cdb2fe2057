//! `antgolf contest`, hidden cases, and generators and checkers in other languages.

#[path = "../common/mod.rs"]
mod common;
#[allow(
    dead_code,
    unused_imports,
    reason = "shared with the tests of `verify`"
)]
#[path = "../verify/support.rs"]
mod support;

mod hidden;
mod host;
mod programs;
mod standings;
#[cfg(target_os = "linux")]
mod untrusted;
