//! Finds the shortest programs that pass a table.
