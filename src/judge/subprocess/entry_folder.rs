//! The temporary folder that holds an entry's code.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// A folder that the sandbox's user can write to, inside one that other users cannot enter.
pub struct EntryFolder(tempfile::TempDir);

impl EntryFolder {
    pub fn new() -> io::Result<Self> {
        let folder = Self(tempfile::Builder::new().prefix("antgolf-").tempdir()?);
        set_mode(folder.0.path(), 0o700)?;
        fs::create_dir(folder.path())?;
        set_mode(&folder.path(), 0o777)?;
        fs::write(folder.accounts(), accounts())?;
        set_mode(&folder.accounts(), 0o644)?;
        Ok(folder)
    }

    pub fn unwritable(error: &io::Error) -> String {
        let folder = std::env::temp_dir();
        format!(
            "cannot write a temporary file in {} ({error}): make room there, or set TMPDIR",
            folder.display()
        )
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("entry")
    }

    pub fn accounts(&self) -> PathBuf {
        self.0.path().join("passwd")
    }

    pub fn write(&self, name: &str, content: &[u8]) -> io::Result<()> {
        let file = self.path().join(name);
        fs::write(&file, content)?;
        set_mode(&file, 0o644)
    }
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}

/// A stand-in for /etc/passwd: some interpreters do not start for a user who has no name.
fn accounts() -> String {
    #[cfg(unix)]
    let own = rustix::process::getuid().as_raw();
    #[cfg(not(unix))]
    let own = 0;
    format!("nobody:x:65534:65534::/tmp:/bin/sh\ngolfer:x:{own}:{own}::/tmp:/bin/sh\n")
}
