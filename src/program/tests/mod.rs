//! Tests that need the table, which the library keeps private.

mod properties;
mod table;
