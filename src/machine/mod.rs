//! Runs instructions on a stack, within limits.
