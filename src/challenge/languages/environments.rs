//! What in an interpreter's installation may be the user's own, and is kept from entries.

/// This file marks a virtual environment, which people often make among a project's files and
/// secrets.
pub const VENV_MARKER: &str = "pyvenv.cfg";
/// The only parts of a virtual environment that its programs need.
pub const VENV_PARTS: [&str; 5] = [
    VENV_MARKER,
    "bin",
    "lib/python*",
    "lib/pypy*",
    "lib64/python*",
];
/// Names that start like this are settings, or the folders of other environments.
pub const PRIVATE_PREFIXES: [&str; 3] = [".", "envs", "pkgs"];
