//! The least that starting a Rust program can cost.

fn main() {}
