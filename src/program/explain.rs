//! A program, one step a line.
