//! The three spellings of a program, and the tree that they share.
