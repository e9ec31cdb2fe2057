//! The table of commands, one file a theme.
