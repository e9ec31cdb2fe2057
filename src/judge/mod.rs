//! Runs entries against a challenge and ranks them.
