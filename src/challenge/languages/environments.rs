//! What in an interpreter's installation may be the user's own, and is kept from entries.

/// People make a virtual environment among a project's files and secrets. This marks one.
pub const VIRTUAL: &str = "pyvenv.cfg";
/// The parts of it that its programs need.
pub const OF_A_VIRTUAL_ONE: [&str; 5] =
    [VIRTUAL, "bin", "lib/python*", "lib/pypy*", "lib64/python*"];
/// How the names of settings start, and of the folders of other environments.
pub const PRIVATE: [&str; 3] = [".", "envs", "pkgs"];
